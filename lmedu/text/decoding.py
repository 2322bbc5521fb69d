"""Bytes to text: one encoding and one kind of line end, whatever the file was saved with."""

import codecs
import re

import chardet

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.options import Remedy

# The encodings that people save in, by Python's name and by the name that editors show.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "gb18030": "GB18030 (GBK)",
    "big5hkscs": "Big5",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "cp949": "EUC-KR",
    "cp874": "Windows-874",
    **{f"cp{number}": f"Windows-{number}" for number in range(1250, 1259)},
    "iso8859-2": "ISO-8859-2",
    "koi8-r": "KOI8-R",
}
# chardet judges from this many bytes, around the first that is not ASCII. So a flaw elsewhere in a
# large file is reported, and does not make the whole file pass for another encoding.
EVIDENCE = 8192
ESCAPE, CTRL_Z = b"\x1b", b"\x1a"  # these start a colour code, and end a file from DOS
COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*[mK]")
WORD_BEYOND_ASCII = re.compile(r"[a-zA-Z]{0,12}+[^\x00-\x7f]\w{0,12}")


def decode(data: bytes, name: str, encoding: str | None = None) -> bytes:
    """The text in `data` as plain UTF-8. `encoding` is the user's word for what is not Unicode."""
    text = _as_utf8(data, name, encoding).rstrip(CTRL_Z)
    if ESCAPE in text:
        text = COLOUR_CODE.sub(b"", text)
    if b"\r" in text:
        text = _with_line_feeds(text, name)
    if b"\xef" in text:  # files that were joined keep their byte order marks
        text = text.replace(b"\n" + codecs.BOM_UTF8, b"\n")
    return text


def _as_utf8(data: bytes, name: str, named: str | None) -> bytes:
    found = chardet.detect(
        _evidence(data),
        include_encodings=[*ENCODINGS, "utf-8-sig", "ascii"],
        max_bytes=EVIDENCE,
        compat_names=False,
    )["encoding"]
    if found == "ascii":
        return data
    encoding = found if found and found.startswith("utf") else named or found
    if encoding is None:
        raise InputError(
            "{file} is not text in a known encoding; save it as plain text in UTF-8", file=name
        )
    try:
        text = data.decode(encoding)
        converted = data if encoding == "utf-8" else text.encode()
    except UnicodeError as flaw:
        raise InputError(
            "{file}, line {line}: a character is cut short, or is not in {encoding}; correct it, "
            "or save the file again as UTF-8",
            file=name,
            line=data.count(b"\n", 0, getattr(flaw, "start", 0)) + 1,
            encoding=ENCODINGS.get(encoding, encoding),
        ) from None
    if encoding in ENCODINGS and encoding != named and converted != data:
        example = WORD_BEYOND_ASCII.search(text) or re.search(r"\S{1,24}", text)
        tell(
            Phrase(
                "{file} was read as {encoding}, which gives words such as {example}. If that looks "
                "wrong, {remedy}. What lmedu writes is UTF-8.",
                file=name,
                encoding=ENCODINGS[encoding],
                example=example[0] if example else "",
                remedy=Remedy(
                    Phrase("name its encoding with --encoding"),
                    Phrase("choose its encoding under “How to read it”"),
                ),
            )
        )
    return converted


def _evidence(data: bytes) -> bytes:
    """The part of `data` that shows its encoding, without codes that chardet takes for binary."""
    first = None if data.isascii() else re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() // 32 - 1) * 32 if first else 0  # even, for UTF-16
    return data[start : start + 2 * EVIDENCE].replace(ESCAPE, b" ").replace(CTRL_Z, b" ")


def _with_line_feeds(text: bytes, name: str) -> bytes:
    """CR LF ends a line. A lone CR does too, in a file where it is the usual line end.

    Among lines that end in LF, a lone CR is a space between words, as in SRILM and fastText.
    """
    text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    returns = text.count(b"\r", 0, -1)  # the end of the last line says nothing about the others
    feeds = text.count(b"\n", 0, -1)
    ends_lines = returns >= feeds
    if returns and feeds:
        tell(
            Phrase(
                "{file} mixes two kinds of line end. Its {count:,} CR characters were read as "
                "{meaning}.",
                file=name,
                count=returns,
                meaning=Phrase("line ends") if ends_lines else Phrase("spaces inside a line"),
            )
        )
    return text.replace(b"\r", b"\n" if ends_lines else b" ")
