"""Files to bytes and text, and files written whole or not at all."""

import codecs
import contextlib
import gzip
import hashlib
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, TypeAlias, cast

import chardet

from lmedu import limits
from lmedu.errors import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252", "big5"]
GZIP_MAGIC = b"\x1f\x8b"
USUAL_EXPANSION = 20  # gzipped text expands three to five times
BLOCK = 4 * limits.MB
ASCII_EVIDENCE = 200_000  # bytes; without a high byte, the rest can tell chardet nothing new


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory. `limit` caps its size, also once expanded."""

    name: str
    data: bytes = field(repr=False)
    limit: int = limits.MODEL

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


Source: TypeAlias = str | os.PathLike[str] | Upload  # "-" is standard input
Target: TypeAlias = str | os.PathLike[str] | IO[bytes]  # "-" is standard output


def name_of(source: Source) -> str:
    """What to call `source` in a message."""
    return source.name if isinstance(source, Upload) else os.fspath(source)


def limit_of(source: Source, limit: int) -> int:
    """`limit`, or an upload's own if that is lower."""
    return min(limit, source.limit) if isinstance(source, Upload) else limit


def read_bytes(source: Source, limit: int = limits.TEXT) -> bytes:
    """The contents of `source`, expanded if they are gzipped."""
    name, limit = name_of(source), limit_of(source, limit)
    try:
        if isinstance(source, Upload):
            data = source.data
        elif name == "-":
            data = _read_stream(sys.stdin.buffer, name, limit)
        elif Path(name).is_file():
            limits.check_size(name, Path(name).stat().st_size, limit)
            data = Path(name).read_bytes()
        else:
            with Path(name).open("rb") as pipe:
                data = _read_stream(pipe, name, limit)
        limits.check_size(name, len(data), limit)
        if data.startswith(GZIP_MAGIC):
            data = _expanded(data, name, limit)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(
            "{file} is a damaged or incomplete gzip file; copy or download it again", file=name
        ) from None
    except OSError as error:
        raise InputError(
            "{file} cannot be read ({reason}); check the path", file=name, reason=error.strerror
        ) from None
    return data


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


def to_utf8(data: bytes, name: str) -> bytes:
    """The text in `data` as UTF-8, with every line ending in a bare line feed."""
    evidence = ASCII_EVIDENCE if data.isascii() else len(data)
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=evidence)
    encoding = (found["encoding"] or "").lower()
    try:
        if encoding == "windows-1252" and is_mostly_utf8(data):
            data.decode()  # a flawed UTF-8 file must not pass for gibberish in Windows-1252
        # chardet has checked all but an unfinished last character, so UTF-8 needs no copying.
        if not (encoding in ("ascii", "utf-8") and data[-1:].isascii()):
            data = data.decode(encoding).encode()
    except UnicodeDecodeError as flaw:
        raise InputError(
            "{file}, line {line}: a character is cut short or in another encoding than the rest; "
            "correct it, or save the file again as UTF-8",
            file=name,
            line=data.count(b"\n", 0, flaw.start) + 1,
        ) from None
    except LookupError:
        raise InputError(
            "{file} is not text in a known encoding; save it as plain text in UTF-8", file=name
        ) from None
    if b"\xef" in data:  # files that were joined keep their byte order marks
        data = data.replace(b"\n" + codecs.BOM_UTF8, b"\n")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")
    return data


def is_mostly_utf8(data: bytes) -> bool:
    """Whether the bytes that continue a UTF-8 character far outnumber those that fit none."""
    stray = continuing = 0
    for start in range(0, len(data), BLOCK):
        block = data[start : start + BLOCK]
        text = block.decode(errors="ignore")
        sound = len(text.encode())
        stray, continuing = stray + len(block) - sound, continuing + sound - len(text)
    return 2 * stray <= continuing


def read_utf8(source: Source, limit: int = limits.TEXT) -> bytes:
    """The text of `source` as UTF-8, whatever its encoding and line endings."""
    return to_utf8(read_bytes(source, limit), name_of(source))


def read_text(source: Source, limit: int = limits.TEXT) -> str:
    """The same text as a string."""
    return read_utf8(source, limit).decode()


def read_lines(source: Source, limit: int = limits.TEXT) -> list[str]:
    """Every line, blank ones too. Only a line feed ends one, unlike in `str.splitlines`."""
    text = read_text(source, limit)
    return text.removesuffix("\n").split("\n") if text else []


@contextlib.contextmanager
def writing(target: Target) -> Iterator[IO[bytes]]:
    """Open `target` so that it ends up whole or untouched. A name ending in .gz is gzipped."""
    if not isinstance(target, str | os.PathLike):
        yield target
    elif os.fspath(target) in ("-", "/dev/stdout"):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        path = Path(target)
        try:
            is_stream = str(path).startswith(("/dev/fd/", "/dev/stderr"))
            is_device = is_stream or (path.exists() and not path.is_file())
            with path.open("wb") if is_device else _replacing(path.resolve()) as file:
                if path.suffix == ".gz":
                    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as packed:
                        yield cast(IO[bytes], packed)
                else:
                    yield file
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(
                "{file} cannot be written ({reason}); choose another place or free some space",
                file=str(path),
                reason=error.strerror or str(error),
            ) from None


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a write-protected file is not replaced
                shutil.copymode(path, draft)  # a private file stays private
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
