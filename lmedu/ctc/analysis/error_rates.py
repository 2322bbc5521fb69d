"""Word and character error rates: the fewest edits that turn the reference into a text.

Case and punctuation are not heard, so by default they do not count, in the text or in the
reference. The normalisation "case" ignores only case, and "none" is jiwer's default.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from lmedu.ctc.alphabet import READ_OUT, SPACE_BY_HAN
from lmedu.i18n import _
from lmedu.results import Tabular
from lmedu.text.splitting import CHINESE, HAN

if TYPE_CHECKING:
    import pandas as pd

Unit = Literal["words", "characters"]
Normalisation = Literal["standard", "case", "none"]

# A run of punctuation. These marks belong to their word: it's, 3.5, 9:30, -5.
PUNCTUATION = (
    r"(?:(?!(?<=[\p{L}\p{M}])(?<!\p{Han})['’]\p{L}|(?<=\d)[.,:]\d|(?<!\S)-\d)"
    rf"[\p{{P}}--[{READ_OUT}]])+"
)
INITIALS = re.compile(rf"(?<=\b[^\W\d{HAN}])\.(?=[^\W\d{HAN}]\b)")  # U.S. is one word
SPACED_CHINESE = re.compile(f"[{HAN}] [{HAN}]")


class Edit(NamedTuple):
    """One aligned pair, as written. An insertion has no `reference`, and a deletion no `heard`."""

    kind: str  # equal, replace, insert or delete
    reference: str
    heard: str


@dataclass(frozen=True)
class Errors(Tabular):
    """A text aligned with its reference. Several can be added."""

    edits: tuple[Edit, ...]
    unit: Unit

    def _count(self, kind: str) -> int:
        return sum(edit.kind == kind for edit in self.edits)

    @property
    def substitutions(self) -> int:
        return self._count("replace")

    @property
    def insertions(self) -> int:
        return self._count("insert")

    @property
    def deletions(self) -> int:
        return self._count("delete")

    @property
    def count(self) -> int:
        return len(self.edits) - self._count("equal")

    @property
    def length(self) -> int:
        """Of the reference."""
        return len(self.edits) - self.insertions

    @property
    def rate(self) -> float:
        """Errors for each unit of the reference. Insertions can take it past 1."""
        return error_rate(self.count, self.length)

    def wrong_words(self, text: str) -> set[int]:
        """Which of `text`'s words, or characters if it has no spaces, hold an error."""
        wrong = [edit.kind != "equal" for edit in self.edits if edit.heard.strip()]
        owners = list(range(len(wrong)))
        if self.unit == "characters" and " " in text:
            owners = [number for number, word in enumerate(_words(text)) for _letter in word]
        return {owner for owner, is_wrong in zip(owners, wrong) if is_wrong}

    def __add__(self, other: "Errors") -> "Errors":
        return Errors(self.edits + other.edits, self.unit)

    def __str__(self) -> str:
        edits = self.substitutions, self.deletions, self.insertions
        return show_rate(self.unit, edits, self.length)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(e.reference, e.heard, e.kind == "equal") for e in self.edits]
        return pd.DataFrame(rows, columns=[_("reference"), _("heard"), _("right")])


def error_rate(count: int, length: int) -> float:
    return count / length if length else math.inf if count else 0.0


def show_rate(unit: Unit, edits: tuple[int, int, int], length: int) -> str:
    substituted, deleted, inserted = edits
    return (
        f"{'WER' if unit == 'words' else 'CER'} {error_rate(sum(edits), length):.1%} = "
        f"({substituted} substituted + {deleted} deleted + {inserted} inserted) / {length}"
    )


def errors(reference: str, text: str) -> Errors:
    """By word; but by character for Chinese, where people disagree on what a word is."""
    by_character = CHINESE.search(reference)
    return (character_errors if by_character else word_errors)(reference, text)


def word_errors(reference: str, text: str) -> Errors:
    """Compare word by word."""
    return aligned(reference, text, "words")


def character_errors(reference: str, text: str) -> Errors:
    """Compare character by character. Spaces count, except beside Chinese characters."""
    return aligned(reference, text, "characters")


def compared(text: str, unit: Unit, normalise: Normalisation) -> Sequence[str]:
    """The words or the characters of `text`, in the form in which they are compared."""
    if normalise == "none":
        return _cut(text, unit, normalise)
    if normalise == "standard" and (text.isascii() or not CHINESE.search(text)):
        if unit == "words":
            return list(chain.from_iterable(map(_compared_words, text.split())))
        if text.isascii():
            return " ".join(compared(text, "words", normalise))
    return [each.casefold() for each in _cut(text, unit, normalise)]


@lru_cache(maxsize=1 << 16)
def _compared_words(token: str) -> tuple[str, ...]:
    """A test set repeats its words, so each is cleaned only once."""
    words = [token] if token.isascii() and token.isalpha() else _words(token)
    return tuple(word.casefold() for word in words)


def _cut(text: str, unit: Unit, normalise: Normalisation) -> Sequence[str]:
    if normalise == "standard":
        return _words(text) if unit == "words" else _characters(text)
    if unit == "characters":
        return text.strip()
    return [word for word in re.sub(r"\s\s+", " ", text).strip().split(" ") if word]


def _words(text: str) -> list[str]:
    """The words without their punctuation. Chinese that has no spaces gains none."""
    text = INITIALS.sub("", unicodedata.normalize("NFC", text))
    spaced = " ".join(_punctuation().sub(" ", text).split())
    if not SPACED_CHINESE.search(text):
        spaced = re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", spaced)
    return spaced.replace("’", "'").split()


@cache
def _punctuation() -> Any:
    import regex  # unlike `re`, it knows Unicode's classes

    return regex.compile(PUNCTUATION, regex.VERSION1)


def _characters(text: str) -> list[str]:
    return list(SPACE_BY_HAN.sub("", " ".join(_words(text))))


def _as_written(units: list[str], text: str) -> list[str]:
    """`units` with their punctuation again, to show. A mark goes with the unit that it touches."""
    if not _punctuation().search(text):
        return units
    expected = [(i, letter) for i, unit in enumerate(units) for letter in unit.strip()]
    written = [unit if unit.isspace() else "" for unit in units]
    found = 0
    for chunk in unicodedata.normalize("NFC", text).split() if expected else ():
        owner = expected[min(found, len(expected) - 1)][0]
        for letter in chunk:
            if found < len(expected) and letter.replace("’", "'") == expected[found][1]:
                owner = expected[found][0]
                found += 1
            written[owner] += letter
    return written


def aligned(reference: str, text: str, unit: Unit, normalise: Normalisation = "standard") -> Errors:
    from rapidfuzz.distance import Levenshtein

    said = list(_cut(reference, unit, normalise))
    heard = list(_cut(text, unit, normalise))
    if normalise == "standard":
        said = _as_written(said, reference)
        heard = _as_written(heard, text)
    keys = compared(reference, unit, normalise), compared(text, unit, normalise)
    edits = []
    for block in Levenshtein.opcodes(*keys):
        wanted = said[block.src_start : block.src_end]
        got = heard[block.dest_start : block.dest_end]
        edits += [Edit(block.tag, *pair) for pair in zip_longest(wanted, got, fillvalue="")]
    return Errors(tuple(edits), unit)
