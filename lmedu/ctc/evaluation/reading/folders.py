"""The files in a folder or a zip, each read only when it is needed.

Only a manifest that is itself on the disk can name a path. One that was uploaded, or that lies in
a zip, is matched with the names in the same zip, and so can open nothing else.
"""

import io
import os
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC, path_in_zip
from lmedu.text.files import Source, Upload, in_memory, limit_of, name_of

File = Callable[[], Source]
Files = dict[str, File]  # by their paths inside the folder, with forward slashes


def files_in(source: Source) -> Files | None:
    """The files in a folder or a zip, or None if `source` is neither."""
    if isinstance(source, Upload):
        return (
            _in_zip(source, io.BytesIO(source.data)) if source.data.startswith(ZIP_MAGIC) else None
        )
    path = Path(source)
    if path.is_dir():
        inside = (Path(place, name) for place, _folders, names in os.walk(path) for name in names)
        named = {file.relative_to(path).as_posix(): file for file in inside}
        return {name: partial(Path, named[name]) for name in sorted(named) if _is_shown(name)}
    return _in_zip(source, path) if start_of(path).startswith(ZIP_MAGIC) else None


def start_of(source: Source, size: int = 8) -> bytes:
    """The first bytes of a file. One that cannot be read has none; its reader says why."""
    if isinstance(source, Upload):
        return source.data[:size]
    try:
        with Path(source).open("rb") as file:
            return file.read(size)
    except OSError:
        return b""


def _is_shown(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return not any(part.startswith((".", "__MACOSX", "~$")) and part != ".." for part in parts)


def _in_zip(source: Source, file: Path | io.BytesIO) -> Files | None:
    name = name_of(source)
    try:
        archive = zipfile.ZipFile(file)
    except Exception:  # zipfile raises many kinds of error on damaged bytes
        raise _damaged(name) from None
    members = {path_in_zip(member): member for member in archive.infolist()}
    if "[Content_Types].xml" in members:  # a workbook
        return None
    if any(path.endswith("/data.pkl") for path in members):
        raise InputError(
            "{file} is a torch file, which could run code; save its tensors with numpy.savez",
            file=name,
        )
    expanded = sum(member.file_size for member in archive.infolist())
    limits.check_size(name, expanded, limit_of(source, limits.MODEL))
    shown = [path for path in sorted(members) if _is_shown(path) and not path.endswith("/")]
    return {path: partial(_member, source, archive, members[path]) for path in shown}


def _member(source: Source, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Upload:
    name = path_in_zip(member)
    try:
        with archive.open(member) as file:
            data = file.read(member.file_size)  # no more than was counted, whatever is stored
    except MemoryError:
        raise
    except Exception:  # damaged, locked with a password, or packed in an unknown way
        raise _damaged(f"{name_of(source)}/{name}") from None
    inside = in_memory(source, data, limits.MODEL)
    return Upload(name, data, inside.limit, inside.options)


def _damaged(name: str) -> InputError:
    return InputError(
        "{file} is damaged or locked; make the zip again, without a password", file=name
    )


def beside(manifest: Path, path: str) -> Path:
    """The file that a manifest on the disk names. The set may have been moved since."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    places = [manifest.parent / path, Path(path)]
    places += [manifest.parent.joinpath(*parts[first:]) for first in range(len(parts))]
    # Unlike `Path.is_file`, this does not fail on a name that is too long.
    return next(filter(os.path.isfile, places), places[0])
