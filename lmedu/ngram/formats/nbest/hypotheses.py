"""The three formats in which SRILM keeps a recogniser's hypotheses.

acoustic lm length words...                       in log10
(score) words...                                  NBestList1.0, in bytelogs
(score) word ( st: 0.1 et: 0.4 g: -9 a: -80 ) ... NBestList2.0: times, and bytelogs for each word
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from lmedu.errors import InputError
from lmedu.language.rescoring import LN_10, Hypothesis
from lmedu.text.extra_lines import tell_comments
from lmedu.text.files import Source, name_of, read_text

BYTELOG = 1024 / 10000.5 / LN_10  # the unit of SRI's Decipher recogniser, in log10
NUMBER = r"(?:[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|-inf)"
THREE_FIELDS = re.compile(rf"({NUMBER})\s+({NUMBER})\s+([0-9]{{1,9}})(?:\s+|$)")
IN_BRACKETS = re.compile(rf"\(({NUMBER})\)(?:\s+|$)")
TIMED_UNIT = re.compile(
    rf"(\S+)\s+\(\s+st:\s+({NUMBER})\s+et:\s+({NUMBER})\s+g:\s+{NUMBER}\s+a:\s+({NUMBER})\s+\)\s*"
)
HAS_TIMES = re.compile(r"\S+\s+\(\s+st:")
HEADERS = ("NBestList1.0", "NBestList2.0")
COMMENT = "##"


class Line(NamedTuple):
    """A line of a file, without the spaces around it."""

    file: str
    number: int
    text: str

    @property
    def place(self) -> dict[str, object]:
        return {"file": self.file, "line": self.number}


@dataclass(frozen=True)
class Positions:
    """Where a file's hypotheses stood. `escapes[i]` was in front of hypothesis `breaks[i]`."""

    name: str
    numbers: list[int]
    escapes: list[str]
    breaks: list[int]

    @property
    def blocks(self) -> list[slice]:
        """The hypotheses before, between and after the escape lines."""
        return [slice(*pair) for pair in zip([0, *self.breaks], [*self.breaks, len(self.numbers)])]

    def place(self, hypothesis: int) -> dict[str, object]:
        """The file and line of a hypothesis, for a message."""
        return {"file": self.name, "line": self.numbers[hypothesis]}


def read_hypotheses(
    source: Source, escape: str | None, totals: bool = False
) -> tuple[Positions, list[Hypothesis]]:
    """Every line of a file in SRILM's formats, for `-rescore`, which keeps their order."""
    name = name_of(source)
    texts = read_text(source).split("\n")
    positions = Positions(name, [], [], [])
    comments = 0
    hypotheses: list[Hypothesis] = []
    for number, text in enumerate(texts, 1):
        line = Line(name, number, text.strip())
        if escape and text.startswith(escape):
            positions.escapes.append(text)
            positions.breaks.append(len(hypotheses))
        elif line.text.startswith(HEADERS):
            if len(hypotheses) > max(positions.breaks[-1:], default=0):
                raise InputError(
                    "{file}, line {line}: another utterance's list begins here, and the output "
                    "would join the two; add -escape NBestList to keep the lines between them",
                    **line.place,
                )
        elif line.text.startswith(COMMENT):
            comments += 1
        elif line.text:
            positions.numbers.append(number)
            hypotheses.append(parse_srilm(line, number == len(texts), totals))
    if not hypotheses:
        raise no_hypotheses(name)
    tell_comments(name, comments)
    return positions, hypotheses


def parse_srilm(line: Line, is_unfinished: bool, totals: bool = False) -> Hypothesis:
    """The hypothesis on a line. `is_unfinished` says that no line feed follows it.

    NBestList2.0 gives the acoustic score apart. `totals` asks for the score in brackets, which
    includes the old language model's, so that the caller can take that out.
    """
    log10_score = math.inf
    words = ""
    if found := IN_BRACKETS.match(line.text):
        bytelogs = float(found[1])
        words = line.text[found.end() :]
        if HAS_TIMES.match(words):
            words, acoustic = _timed_words(words, line)
            bytelogs = bytelogs if totals else acoustic
        log10_score = bytelogs * BYTELOG
    elif found := THREE_FIELDS.match(line.text):
        log10_score = float(found[1])
        words = line.text[found.end() :]
        if is_unfinished and len(words.split()) < int(found[3]):
            raise InputError(
                "{file}, line {line}: the file ends before the words that this line counts; "
                "it was cut short, so copy or write it again",
                **line.place,
            )
    if not log10_score <= 1e30:
        raise InputError(
            "{file}, line {line}: a hypothesis is an acoustic score, a language model score, "
            "a word count and then the words, or else (score) and the words; correct that line",
            **line.place,
        )
    return Hypothesis(words, log10_score * LN_10)  # type: ignore[arg-type]


def _timed_words(units: str, line: Line) -> tuple[str, float]:
    """The words, and the sum of their acoustic scores.

    A word may be followed by its phones and their states. These lie inside the word's time, and
    their scores are part of its score.
    """
    words = []
    acoustic = 0.0
    word_end = -math.inf
    at = 0
    while at < len(units):
        unit = TIMED_UNIT.match(units, at)
        if unit is None:
            raise InputError(
                "{file}, line {line}: in NBestList2.0, each word is followed by "
                "( st: start et: end g: score a: score ); correct that line",
                **line.place,
            )
        start = float(unit[2])
        end = float(unit[3])
        at = unit.end()
        if max(start, end) > word_end:
            words.append(unit[1])
            acoustic += float(unit[4])
            word_end = end
    return " ".join(words), acoustic


def no_hypotheses(name: str) -> InputError:
    return InputError("{file} has no hypotheses; put one on each line", file=name)
