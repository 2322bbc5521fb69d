"""An ARPA file's structure: its header, and a section of entries for each order."""

import re
from dataclasses import dataclass

import numpy as np

from lmedu.errors import InputError
from lmedu.ngram.arpa_entries import BAD_NUMBER, DONE, TOO_MANY, read_section
from lmedu.ngram.conventions import MAX_ORDER
from lmedu.ngram.table import Floats, Ids

MARKERS = b"<s> </s> <unk> "
LARGEST_LOG10 = 30  # a few such weights multiplied must not overflow


@dataclass
class Section:
    log10_prob: Floats
    log10_weight: Floats
    lines: Ids
    words: Ids  # (entries, length)


class Parser:
    """Walks through the file. `sections` fills as it goes, and `words` with what they spell."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data if data.endswith(b"\n") else data + b"\n", name
        self.sections: list[Section] = []
        self._words = np.empty(len(MARKERS) + len(self.data), np.uint8)
        self._words[: len(MARKERS)], self._written = list(MARKERS), [len(MARKERS)]
        header = re.search(rb"^[ \t]*\\data\\[ \t\r]*$", self.data, re.MULTILINE)
        if not header:
            raise InputError(
                "{file} has no line {heading}, so it is not an ARPA model; "
                "choose one written by ngram-count or lmplz",
                file=name,
                heading="\\data\\",
            )
        if self.data.startswith((b"iARPA", b"qARPA")):
            raise InputError(
                "{file} is in one of IRSTLM's own formats, whose numbers are not ARPA's; "
                "convert it with compile-lm --text=yes",
                file=name,
            )
        self.at, self.line = header.end() + 1, self.data.count(b"\n", 0, header.end()) + 2
        for length, size in enumerate(self._read_sizes(), 1):
            self._expect(f"\\{length}-grams:")
            self._read_entries(length, size)
        self._expect("\\end\\")

    def words(self, order: int) -> memoryview:
        """The markers, and then the words of every entry up to this order, between spaces."""
        return self._words[: self._written[order]].data

    def _peek(self) -> bytes:
        """The next line that is not blank, or nothing at the end of the file."""
        while self.at < len(self.data):
            end = self.data.index(b"\n", self.at)
            if found := self.data[self.at : end].strip():
                return found
            self._advance()
        return b""

    def _advance(self) -> None:
        self.at, self.line = self.data.index(b"\n", self.at) + 1, self.line + 1

    def _read_sizes(self) -> list[int]:
        sizes: list[int] = []
        while found := re.fullmatch(rb"ngram\s+(\d{1,9})\s*=\s*(\d{1,18})", self._peek()):
            if int(found[1]) != len(sizes) + 1:
                break
            if len(sizes) == MAX_ORDER:
                raise InputError(
                    "{file}, line {line}: the highest order is {limit}; use a smaller model",
                    file=self.name,
                    line=self.line,
                    limit=MAX_ORDER,
                )
            sizes.append(int(found[2]))
            self._advance()
        if not sizes or self._peek().startswith(b"ngram"):
            raise self._unexpected(f"ngram {len(sizes) + 1}=COUNT")
        return sizes

    def _expect(self, heading: str) -> None:
        if self._peek() != heading.encode():
            raise self._unexpected(heading)
        self._advance()

    def _unexpected(self, wanted: str) -> InputError:
        if not self._peek():
            return InputError(
                "{file}, line {line}: the file ends before {wanted}; it was cut short, "
                "so copy or write it again",
                file=self.name,
                line=self.line - 1,
                wanted=wanted,
            )
        return InputError(
            "{file}, line {line}: expected {wanted} but found {found}; correct that line",
            file=self.name,
            line=self.line,
            wanted=wanted,
            found=self._peek()[:60].decode(errors="replace"),
        )

    def _read_entries(self, length: int, size: int) -> None:
        room = min(size, len(self.data) // 4)  # a header can claim anything
        log10_prob, log10_weight, lines = np.empty(room), np.empty(room), np.empty(room, np.int32)
        status, found, self.at, self.line, written = read_section(
            np.frombuffer(self.data, np.uint8),
            self.at,
            self.line,
            length,
            log10_prob,
            log10_weight,
            lines,
            self._words,
            self._written[-1],
        )
        self._written.append(written)
        place = {"file": self.name, "line": self.line, "length": length}
        if status != TOO_MANY and self.at >= len(self.data) - 1:
            self.at, self.line = len(self.data), self.line + (status != DONE)
            raise self._unexpected("\\end\\")
        if status == TOO_MANY or (status == DONE and found < size):
            raise InputError(
                "{file}, line {line}: the header promises {size:,} {length}-grams, but the "
                "section has a different number; correct the header or write the file again",
                size=size,
                **place,
            )
        if status == DONE and size:
            largest = np.maximum(log10_prob, log10_weight)
            if largest.max() > LARGEST_LOG10:
                status, place["line"] = BAD_NUMBER, int(lines[largest.argmax()])
        if status != DONE:
            raise InputError(
                "{file}, line {line}: a {length}-gram entry is a log10 probability, {length} "
                "word(s) and perhaps a log10 back-off weight; correct that line",
                **place,
            )
        self.sections.append(Section(log10_prob, log10_weight, lines, np.empty(0, np.int32)))
