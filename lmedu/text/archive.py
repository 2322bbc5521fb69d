"""lmedu's own model files: a versioned `.npz` of arrays and JSON settings, without pickles."""

import contextlib
import io
import json
import unicodedata
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.files import GZIP_MAGIC, Source, limit_of, name_of, read_bytes
from lmedu.text.output import Target, writing

ZIP_MAGIC = b"PK\x03\x04"
HEADER = "lmedu.json"
NAME_ENCODINGS = ("utf-8", "gb18030")  # of the names in a zip from macOS, and from Chinese Windows


@dataclass(frozen=True)
class Archive:
    """What a model file holds. Its reader still has to check that the parts fit together."""

    version: int
    settings: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


def write_archive(
    target: Target,
    kind: str,
    version: int,
    settings: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
) -> None:
    """Write a model of this `kind`. Equal models give equal bytes."""
    header = json.dumps({"kind": kind, "version": version, "settings": settings})
    with writing(target) as file, zipfile.ZipFile(_forwards_only(file), "w") as archive:
        archive.writestr(zipfile.ZipInfo(HEADER), header)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_archive(source: Source, kind: str, version: int) -> Archive:
    """Read a model of this `kind`, whose format is `version` or older."""
    name = name_of(source)
    file = name if _is_plain_file(source) else io.BytesIO(read_bytes(source))
    try:
        with zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            limits.check_size(name, size, limit_of(source, limits.MODEL))
            header = json.loads(archive.read(HEADER))
            _check_header(name, header, kind, version)
            arrays = {
                member.removesuffix(".npy"): np.lib.format.read_array(archive.open(member))
                for member in archive.namelist()
                if member != HEADER
            }
            return Archive(header["version"], dict(header["settings"]), arrays)
    except InputError:
        raise
    except Exception:  # zipfile and NumPy raise a dozen kinds of error on damaged bytes
        raise damaged(source) from None


def damaged(source: Source) -> InputError:
    """The error for a model file that does not hold what it should."""
    return InputError(
        "{file} is damaged, or is not an lmedu model file; copy it again or train a new one",
        file=name_of(source),
    )


def _check_header(name: str, header: dict[str, Any], kind: str, version: int) -> None:
    if header["kind"] != kind:
        raise InputError(
            "{file} holds a model of the kind {found}; choose one of the kind {wanted}",
            file=name,
            found=str(header["kind"]),
            wanted=kind,
        )
    if header["version"] > version:
        raise InputError("{file} was written by a newer lmedu; upgrade to open it", file=name)


def _is_plain_file(source: Source) -> bool:
    if not isinstance(source, str | Path) or not Path(source).is_file():
        return False
    with Path(source).open("rb") as file:
        return file.read(2) != GZIP_MAGIC


def _forwards_only(file: Any) -> Any:
    """Hide `seek`, which gzip and pipes offer but cannot do, so that zipfile streams."""
    return SimpleNamespace(write=file.write, flush=file.flush)


def path_in_zip(member: zipfile.ZipInfo) -> str:
    """The path as a person would type it, with forward slashes. macOS stores é as two codes."""
    path = member.filename
    if not member.flag_bits & 0x800:  # the zip does not say how its names are encoded
        for encoding in NAME_ENCODINGS:
            with contextlib.suppress(UnicodeError):
                path = member.filename.encode("cp437").decode(encoding)
                break
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def paths_in(data: bytes) -> list[str]:
    """The files in a zip. Other data has none, and nor has a damaged zip: its reader says so."""
    if not data.startswith(ZIP_MAGIC):
        return []
    try:
        return [path_in_zip(member) for member in zipfile.ZipFile(io.BytesIO(data)).infolist()]
    except Exception:  # zipfile raises many kinds of error on damaged bytes
        return []
