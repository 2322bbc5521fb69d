"""A lesson's own files: those beside it on the disk, or in its zip. It can reach no others."""

import contextlib
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC, path_in_zip
from lmedu.text.files import Source, Upload, limit_of, name_of, read_bytes

MAIN = "lesson.md"  # the lesson, in a zip that has several Markdown files
SUFFIXES = (".md", ".markdown")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


@dataclass
class Folder:
    """`find` gives the bytes at a path inside, or None.

    names   the other files of a zip
    taken   the files that were asked for so far
    """

    lesson: Upload
    limit: int
    find: Callable[[PurePosixPath], bytes | None]
    names: tuple[str, ...] = ()
    taken: dict[str, bytes] = field(default_factory=dict)

    def take(self, name: str) -> bytes:
        if name not in self.taken:
            if not is_inside(name):
                raise InputError(
                    "{file} is hidden, or outside the lesson's folder; put the file beside the "
                    "lesson, and give its name alone",
                    file=name[:200],
                )
            contents = self.find(PurePosixPath(name.replace("\\", "/")))
            if contents is None:
                raise InputError(
                    "{file} is not in the lesson's folder; put it beside the lesson, and upload "
                    "the two as one zip",
                    file=name[:200],
                )
            size = len(contents) + sum(map(len, self.taken.values()))
            limits.check_size(self.lesson.name, size, self.limit)
            self.taken[name] = contents
        return self.taken[name]


def is_inside(name: str) -> bool:
    """Whether the path stays inside a folder, and out of its hidden parts, on every system."""
    path = PureWindowsPath(name)
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not (path.anchor or is_hidden or ":" in name or "\0" in name)


def folder_of(source: Source, limit: int) -> Folder:
    """`limit` is for the lesson and its files together, once they are expanded."""
    name, limit = name_of(source), limit_of(source, limit)
    data = read_bytes(source, limit)
    if data.startswith(ZIP_MAGIC):
        return _zipped(name, data, limit)
    lesson = Upload(name, data, limit)
    if isinstance(source, Upload):
        return Folder(lesson, limit, lambda _path: None)
    home = Path(source).absolute().parent.resolve()
    return Folder(lesson, limit, lambda path: _on_disk(home, path, limit))


def _on_disk(home: Path, path: PurePosixPath, limit: int) -> bytes | None:
    with contextlib.suppress(OSError, RuntimeError):
        file = (home / path).resolve()  # a symbolic link may lead out of the folder
        if file.is_relative_to(home) and file.is_file():
            limits.check_size(str(path), file.stat().st_size, limit)
            return file.read_bytes()
    return None


def _zipped(name: str, data: bytes, limit: int) -> Folder:
    with _unzipping(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
    limits.check_size(name, sum(member.file_size for member in archive.infolist()), limit)
    members = {
        PurePosixPath(path_in_zip(member)): member
        for member in archive.infolist()
        if is_inside(member.filename) and not member.filename.endswith("/")
    }
    main = _main_file(name, list(members))

    def find(path: PurePosixPath) -> bytes | None:
        member = members.get(main.parent / unicodedata.normalize("NFC", str(path)))
        if member is None:
            return None
        with _unzipping(name):
            # Only these two are expanded piece by piece, so that a false size does no harm.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            return archive.open(member).read(member.file_size + 1)

    lesson = Upload(main.name, find(PurePosixPath(main.name)) or b"", limit)
    others = [path for path in members if path != main and path.is_relative_to(main.parent)]
    return Folder(lesson, limit, find, tuple(str(path.relative_to(main.parent)) for path in others))


def _main_file(name: str, paths: list[PurePosixPath]) -> PurePosixPath:
    found = [path for path in paths if path.suffix.lower() in SUFFIXES]
    found = [path for path in found if path.stem.lower() != "readme"] or found
    found = [path for path in found if path.name.lower() == MAIN] or found
    if len(found) != 1:
        raise InputError(
            "{file} holds {count} Markdown files; zip one lesson with its data, or call the "
            "lesson {main}",
            file=name,
            count=len(found),
            main=MAIN,
        )
    return found[0]


@contextlib.contextmanager
def _unzipping(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise InputError(
            "{file} is damaged, has a password, or is packed in an unusual way; make the zip again",
            file=name,
        ) from None
