"""Reading a file, a pipe or an upload, as bytes or as text."""

import contextlib
import errno
import gzip
import hashlib
import io
import mmap
import os
import platform
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, TypeAlias

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.decoding import decode
from lmedu.text.options import ReadOptions, in_force

GZIP_MAGIC = b"\x1f\x8b"
USUAL_EXPANSION = 20  # gzipped text expands three to five times
BLOCK = 4 * limits.MB


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory. `limit` caps its size, also once expanded."""

    name: str
    data: bytes = field(repr=False)
    limit: int = limits.MODEL
    options: ReadOptions | None = None

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


Source: TypeAlias = str | os.PathLike[str] | Upload  # "-" is standard input


def name_of(source: Source) -> str:
    """What to call `source` in a message."""
    return source.name if isinstance(source, Upload) else os.fspath(source)


@contextlib.contextmanager
def at_line(source: Source, line: int) -> Iterator[None]:
    """Add the place to an error about one line."""
    try:
        yield
    except InputError as error:
        raise InputError(
            "{file}, line {line}: {problem}", file=name_of(source), line=line, problem=error.phrase
        ) from None


def limit_of(source: Source, limit: int) -> int:
    """`limit`, or an upload's own if that is lower."""
    return min(limit, source.limit) if isinstance(source, Upload) else limit


def is_named_as_table(source: Source) -> bool:
    return suffix_of(source) in (".csv", ".tsv", ".xlsx")


def suffix_of(source: Source) -> str:
    return Path(name_of(source).lower().removesuffix(".gz")).suffix


def options_of(source: Source) -> ReadOptions:
    """What the user has said about `source`: for this upload, or else for all files."""
    return source.options if isinstance(source, Upload) and source.options else in_force.get()


def in_memory(source: Source, data: bytes, limit: int = limits.TEXT) -> Upload:
    """`data` in place of `source`, with its name, limit and options. A pipe reads only once."""
    return Upload(name_of(source), data, limit_of(source, limit), options_of(source))


def read_bytes(source: Source, limit: int = limits.TEXT) -> bytes:
    """The contents of `source`, expanded if they are gzipped."""
    name, limit = name_of(source), limit_of(source, limit)
    try:
        if isinstance(source, Upload):
            data = source.data
        elif name == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed; name a file in its place")
            data = _read_stream(sys.stdin.buffer, name, limit)
        elif Path(name).is_file():
            limits.check_size(name, Path(name).stat().st_size, limit)
            data = Path(name).read_bytes()
        else:
            with Path(name).open("rb") as pipe:
                data = _read_stream(pipe, name, limit)
        limits.check_size(name, len(data), limit)
        for _layer in range(2):  # a web server may gzip a .gz file again
            if data.startswith(GZIP_MAGIC):
                data = _expanded(data, name, limit)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(
            "{file} is a damaged or incomplete gzip file; copy or download it again", file=name
        ) from None
    except OSError as error:
        if error.errno == errno.EBADF:
            raise  # a closed standard input has no path to check
        raise InputError(
            "{file} cannot be read ({reason}); check the path", file=name, reason=error.strerror
        ) from None
    return data


def mapped(file: IO[bytes]) -> bytes | mmap.mmap:
    """The contents of an open file, fetched from the disk only as they are used.

    Windows lets no one replace a mapped file, so there a file that fits in memory is read.
    """
    if platform.system() == "Windows" and os.fstat(file.fileno()).st_size <= limits.TEXT:
        return Path(file.name).read_bytes()
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _expanded(data: bytes, name: str, limit: int) -> bytes:
    with contextlib.suppress(InputError):
        usual = min(limit, USUAL_EXPANSION * len(data))
        return _read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), name, usual)
    # Seeking keeps nothing, so a small file that expands past the limit takes no memory.
    packed = gzip.GzipFile(fileobj=io.BytesIO(data))
    limits.check_size(name, packed.seek(limit + 1), limit)
    packed.rewind()
    return _read_stream(packed, name, limit)


def _read_stream(stream: IO[bytes] | gzip.GzipFile, name: str, limit: int) -> bytes:
    kept = io.BytesIO()
    while block := stream.read(BLOCK):
        kept.write(block)
        limits.check_size(name, kept.tell(), limit)
    return kept.getvalue()


def to_utf8(data: bytes, source: Source) -> bytes:
    """The text in `data`, which came from `source`, as UTF-8 with lines that end in a line feed."""
    return decode(data, name_of(source), options_of(source).encoding)


def read_utf8(source: Source, limit: int = limits.TEXT) -> bytes:
    """The text of `source` as UTF-8, whatever its encoding and line endings."""
    return to_utf8(read_bytes(source, limit), source)


def read_text(source: Source, limit: int = limits.TEXT) -> str:
    """The same text as a string."""
    return read_utf8(source, limit).decode()


def read_lines(source: Source, limit: int = limits.TEXT) -> list[str]:
    """Every line, blank ones too. Only a line feed ends one, unlike in `str.splitlines`."""
    text = read_text(source, limit)
    return text.removesuffix("\n").split("\n") if text else []
