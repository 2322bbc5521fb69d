"""The word-similarity test: do cosines rank pairs of words as people's scores do?

As in fastText's `eval.py`, unseen words get vectors from their pieces, and a pair is dropped only
if a word has no vector at all. Models can thus be scored on different pairs: compare `used` too.
"""

import math
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.results import Tabular, frozen
from lmedu.subword.matrices import Floats, lengths_of, unit
from lmedu.subword.model import Model
from lmedu.text.corpus import as_spelled_in
from lmedu.text.files import Source
from lmedu.text.tables import Table, parse_number, read_table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of words, each with a score for how alike they are."""

    first: tuple[str, ...]
    second: tuple[str, ...]
    scores: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Similarity(Tabular):
    """Spearman's rho between scores and cosines. It is NaN where there is nothing to rank."""

    pairs: Pairs
    cosines: Floats
    scored: NDArray[np.bool_]  # both words have a vector
    seen: NDArray[np.bool_]  # both are in the vocabulary

    @property
    def rho(self) -> float:
        return self.rho_among(self.scored)

    @property
    def used(self) -> int:
        return int(self.scored.sum())

    def rho_among(self, chosen: NDArray[np.bool_]) -> float:
        return spearman(self.pairs.scores[chosen], self.cosines[chosen])

    def groups(self) -> list[tuple[float, int]]:
        """(rho, pairs) for all pairs used, those of seen words, and those with an unseen one."""
        groups = (self.scored, self.scored & self.seen, self.scored & ~self.seen)
        return [(self.rho_among(group), int(group.sum())) for group in groups]

    def __str__(self) -> str:
        rows = zip(("all", "seen", "unseen"), self.groups(), strict=True)
        lines = [f"{name}\trho {100 * rho:.1f}\tpairs {count}" for name, (rho, count) in rows]
        return "\n".join([*lines, f"dropped\t{len(self.scored) - self.used} of {len(self.scored)}"])

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        names = [_("all pairs with vectors"), _("both words seen"), _("with an unseen word")]
        rhos, counts = zip(*self.groups(), strict=True)
        return pd.DataFrame({_("group"): names, _("Spearman's rho"): rhos, _("pairs"): counts})


def evaluate_pairs(model: Model, pairs: Pairs) -> Similarity:
    """Score `model`. A word that it lacks is looked up in lower case, as `eval.py` does to all."""
    words = [_spelled(model, word) for word in pairs.first + pairs.second]
    first, second = np.split(unit(model.word_vectors(words)), 2)
    known = np.array([word in model for word in words]).reshape(2, -1)
    return Similarity(
        pairs,
        frozen((first * second).sum(axis=1)),
        frozen((lengths_of(first) > 0) & (lengths_of(second) > 0)),
        frozen(known[0] & known[1]),
    )


def spearman(a: NDArray[np.floating], b: NDArray[np.floating]) -> float:
    """The correlation of ranks; ties share their mean rank. (scipy.stats is slow to import.)"""
    ranks = []
    for values in (a, b):
        _, group, ties = np.unique(values, return_inverse=True, return_counts=True)
        if len(ties) < 2:
            return math.nan
        ranks.append((np.cumsum(ties) - (ties - 1) / 2)[group])
    return float(np.asarray(np.corrcoef(ranks))[0, 1])


def read_pairs(source: Source) -> Pairs:
    """Read rows of word, word, score. A header, `#` comments and further columns are skipped."""
    return pairs_from(read_table(source))


def pairs_from(table: Table, columns: tuple[int, int, int] | None = None) -> Pairs:
    """The pairs in these `columns` of a table: word, word, score."""
    first, second, score = columns or guess_columns(table)
    rows = [
        (line, row[first], row[second], row[score])
        for line, row in zip(table.lines, table.rows, strict=True)
        if not (row[0].startswith("#") and parse_number(row[score]) is None)
    ]
    if len(rows) > 1 and rows[0][3] and parse_number(rows[0][3]) is None:
        rows = rows[1:]  # the header
    scores = [parse_number(row[3]) for row in rows]
    for (line, *cells), value in zip(rows, scores, strict=True):
        if not all(cells) or value is None or not math.isfinite(value):
            raise InputError(
                "{file}, line {line}: expected two words and a score but found {found}; "
                "complete the line or delete it",
                file=table.name,
                line=line,
                found=" | ".join(cells)[:80],
            )
    if not rows:
        raise _no_pairs(table)
    return Pairs(tuple(r[1] for r in rows), tuple(r[2] for r in rows), frozen(np.array(scores)))


def guess_columns(table: Table) -> tuple[int, int, int]:
    """The first two columns of words, and the first column of numbers after them (or before)."""
    sample = table.rows[-100:]
    words: list[int] = []
    numbers: list[int] = []
    for column, cells in enumerate(zip(*sample, strict=True)):
        filled = [parse_number(cell) is not None for cell in cells if cell]
        if 2 * len(filled) >= len(cells):
            (numbers if 2 * sum(filled) >= len(filled) else words).append(column)
    if len(words) < 2 or not numbers:
        raise _no_pairs(table)
    return words[0], words[1], next((n for n in numbers if n > words[1]), numbers[-1])


def _spelled(model: Model, word: str) -> str:
    """The first form of `word` that the model has, or else the plainest."""
    plain = unicodedata.normalize("NFKC", word)  # accents composed, no full-width letters
    forms = (as_spelled_in(model, form) for form in (word, plain, plain.lower()))
    return next((form for form in forms if form in model), plain.lower())


def _no_pairs(table: Table) -> InputError:
    return InputError(
        "{file} has no word pairs; give two words and a score on each line", file=table.name
    )
