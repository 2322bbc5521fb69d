"""Re-ranking a recogniser's hypotheses with a language model.

score = acoustic + weight * ln P(words) + bonus * (number of words),  all in natural logs

SRILM leaves an unknown word out, which favours the hypotheses that have one. Here it is charged.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.i18n import Phrase, _
from lmedu.ngram.conventions import SRILM
from lmedu.ngram.lines import Lines, read_lines
from lmedu.ngram.model import Model
from lmedu.ngram.scoring import Reading, score
from lmedu.ngram.stream import corpus_of
from lmedu.ngram.table import Floats
from lmedu.ngram.vocabulary import as_words
from lmedu.results import Tabular, frozen
from lmedu.text import Source

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN_LOG10_PROB = -10.0
LN_10 = math.log(10)
BYTELOG = 1024 / 10000.5 / LN_10  # the unit of SRI's Decipher recogniser, in log10
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|-inf"
THREE_FIELDS = re.compile(rf"({NUMBER}) (?:{NUMBER}) ([0-9]{{1,9}})")
IN_BRACKETS = re.compile(rf"\(({NUMBER})\)")
HEADERS = ("NBestList1.0",)


@dataclass(frozen=True)
class Hypothesis:
    """Something that may have been said, and the natural log of its acoustic score."""

    words: tuple[str, ...]
    acoustic: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", as_words(self.words))

    @property
    def text(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class NBestList:
    """The hypotheses of one utterance. `title` is the escape line in front of them, if any."""

    title: str
    hypotheses: tuple[Hypothesis, ...]


@dataclass(frozen=True, eq=False)
class Rescoring(Tabular):
    """Every array is in the order of `hypotheses`. `penalised` counts tokens of probability 0."""

    hypotheses: tuple[Hypothesis, ...]
    acoustic: Floats
    lm_log_prob: Floats
    lengths: NDArray[np.int64]
    penalised: NDArray[np.int64]
    weight: float
    bonus: float
    notices: tuple[Phrase, ...] = ()

    def __post_init__(self) -> None:
        if not math.isfinite(self.weight + self.bonus):
            raise InputError("the weight and the bonus must be finite; choose ordinary numbers")
        for array in (self.acoustic, self.lm_log_prob, self.lengths, self.penalised):
            frozen(array)

    @property
    def scores(self) -> Floats:
        language = self.weight * self.lm_log_prob if self.weight else 0.0
        return self.acoustic + language + self.bonus * self.lengths

    @property
    def ranking(self) -> NDArray[np.intp]:
        """The indices of the hypotheses, best first."""
        return np.argsort(-self.scores, kind="stable")

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[int(self.ranking[0])]

    def reweighted(self, weight: float, bonus: float = 0.0) -> "Rescoring":
        return replace(self, weight=weight, bonus=bonus)

    def __str__(self) -> str:
        scores = self.scores
        return "\n".join(f"{scores[i]:.7g}\t{self.hypotheses[i].text}" for i in self.ranking)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {
            _("hypothesis"): [hypothesis.text for hypothesis in self.hypotheses],
            _("acoustic"): self.acoustic,
            _("language model"): self.lm_log_prob,
            _("words"): self.lengths,
            _("score"): self.scores,
        }
        return pd.DataFrame(columns).iloc[self.ranking]


def rescore(
    hypotheses: Iterable[Hypothesis],
    lm: Model,
    weight: float = 1.0,
    bonus: float = 0.0,
    unknown_log10_prob: float = UNKNOWN_LOG10_PROB,
    **reading: Any,
) -> Rescoring:
    """Score each hypothesis. A token that `lm` gives no probability costs `unknown_log10_prob`."""
    hypotheses = tuple(hypotheses)
    if not hypotheses:
        raise InputError("there are no hypotheses to rescore; give at least one")
    columns = score(lm, corpus_of([h.words for h in hypotheses]), Reading(**reading)).columns
    penalised = (columns["oovs"] + columns["zero_probs"]).astype(np.int64)
    penalties = np.where(penalised > 0, unknown_log10_prob, 0.0) * penalised
    notice = Phrase(
        "Unknown words and zeros ({count:,} in all) each cost a log10 probability of {penalty:g}.",
        count=int(penalised.sum()),
        penalty=unknown_log10_prob,
    )
    return Rescoring(
        hypotheses,
        acoustic=np.array([hypothesis.acoustic for hypothesis in hypotheses], np.float64),
        lm_log_prob=LN_10 * (columns["finite_log10_prob"] + penalties),
        lengths=columns["words"].astype(np.int64),
        penalised=penalised,
        weight=weight,
        bonus=bonus,
        notices=(notice,) if penalised.any() else (),
    )


def read_nbest(source: Source, escape: str | None = None) -> tuple[NBestList, ...]:
    """The lists in a file of `acoustic lm length words...` in log10, or `(bytelog) words...`."""
    lines, hypotheses = read_hypotheses(source, escape)
    titled = zip(["", *lines.escapes], (tuple(hypotheses[block]) for block in lines.blocks))
    return tuple(NBestList(title, found) for title, found in titled if found)


def read_hypotheses(source: Source, escape: str | None) -> tuple[Lines, list[Hypothesis]]:
    lines, hypotheses = read_lines(source, escape, SRILM.comments + HEADERS), []
    for number, fields in enumerate(lines.corpus):
        log10_score = math.inf
        if found := IN_BRACKETS.fullmatch(fields[0]):
            log10_score, fields = float(found[1]) * BYTELOG, fields[1:]
        elif found := THREE_FIELDS.fullmatch(" ".join(fields[:3])):
            log10_score, fields = float(found[1]), fields[3:]
            is_unfinished = number == len(lines.corpus) - 1 and not lines.data.endswith(b"\n")
            if is_unfinished and len(fields) < int(found[2]):
                raise InputError(
                    "{file}, line {line}: the file ends before the words that this line counts; "
                    "it was cut short, so copy or write it again",
                    **lines.place(number),
                )
        if log10_score > 1e30:
            raise InputError(
                "{file}, line {line}: a hypothesis is an acoustic score, a language model score, "
                "a word count and then the words, or else (score) and the words; correct that line",
                **lines.place(number),
            )
        hypotheses.append(Hypothesis(fields, log10_score * LN_10))
    if not hypotheses:
        raise InputError("{file} has no hypotheses; put one on each line", file=lines.name)
    return lines, hypotheses
