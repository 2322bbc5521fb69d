"""Paths, and the texts that they collapse to.

A path picks one symbol for every frame, and its probability is their product. Many paths give
the same labelling, whose probability is their sum: so the best path need not be the best answer.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, product
from typing import TYPE_CHECKING

from lmedu.ctc import band, forward
from lmedu.ctc.alphabet import Labelling
from lmedu.ctc.emissions import LISTABLE_PATHS, Emissions
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.results import Tabular

if TYPE_CHECKING:
    import pandas as pd

Path = tuple[int, ...]


def collapse(path: Iterable[int], blank: int = 0) -> Labelling:
    """Merge repeats, then drop blanks: `AA–A` gives `AA`."""
    return tuple(symbol for symbol, _run in groupby(path) if symbol != blank)


def greedy(y: Emissions) -> "BestPath":
    """Take the likeliest symbol of every frame. In a tie, the lowest column wins."""
    path = tuple(y.probs.argmax(axis=1).tolist())
    return BestPath(y, collapse(path, y.blank), path)


def distribution(y: Emissions) -> "Distribution":
    """List every path of a small matrix under the labelling that it collapses to."""
    if not y.is_small:
        raise InputError(
            "{symbols} symbols in {frames} frames make more than {limit:,} paths; search instead",
            symbols=len(y.labels),
            frames=len(y),
            limit=LISTABLE_PATHS,
        )
    rows = y.probs.tolist()
    groups = defaultdict(list)
    for path in product(range(len(y.labels)), repeat=len(y)):
        prob = math.prod(row[symbol] for row, symbol in zip(rows, path, strict=True))
        if prob > 0:
            groups[collapse(path, y.blank)].append((path, prob))
    texts = [
        Listed(y, labelling, tuple(sorted(paths, key=lambda pair: -pair[1])))
        for labelling, paths in groups.items()
    ]
    return Distribution(tuple(sorted(texts, key=lambda text: -text.prob)))


@dataclass(frozen=True)
class Transcript(Tabular):
    """A labelling of a matrix. Its exact probability is computed when first asked for."""

    emissions: Emissions = field(repr=False)
    labelling: Labelling

    @property
    def text(self) -> str:
        return self.emissions.alphabet.text(self.labelling)

    @property
    def symbols(self) -> str:
        """The labelling label by label, word delimiters included."""
        return self.emissions.alphabet.show(self.labelling)

    @cached_property
    def log_prob(self) -> float:
        """The natural log of the sum over all the labelling's paths."""
        return forward.log_prob(self.emissions, self.labelling)

    @property
    def prob(self) -> float:
        return math.exp(self.log_prob)

    def __str__(self) -> str:
        return f'"{self.text}"  P = {show_prob(self.log_prob)}  ln P = {self.log_prob:.6g}'

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({_("text"): [self.text], "P": self.prob, "ln P": self.log_prob})


@dataclass(frozen=True)
class Answer(Transcript):
    """A labelling that a decoder found in the matrix. Its paths lie close together."""

    @cached_property
    def total(self) -> band.Total:
        return band.total(self.emissions, self.labelling)

    @cached_property
    def log_prob(self) -> float:
        return self.total.log_prob


@dataclass(frozen=True)
class BestPath(Answer):
    """Greedy decoding's answer. `prob` counts all its paths, `path_log_prob` only this one."""

    path: Path

    @property
    def path_log_prob(self) -> float:
        return float(self.emissions.log_probs[range(len(self.path)), self.path].sum())


@dataclass(frozen=True)
class Listed(Transcript):
    """A labelling with each of its paths and that path's probability, likeliest first."""

    paths: tuple[tuple[Path, float], ...]

    @cached_property
    def log_prob(self) -> float:
        return math.log(math.fsum(prob for _path, prob in self.paths))


@dataclass(frozen=True)
class Distribution(Tabular):
    """Every labelling that has a path, likeliest first. Their probabilities sum to 1."""

    texts: tuple[Listed, ...]

    def __getitem__(self, rank: int) -> Listed:
        return self.texts[rank]

    def __len__(self) -> int:
        return len(self.texts)

    def __str__(self) -> str:
        return "\n".join(f"{text}  paths = {len(text.paths)}" for text in self.texts)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(text.symbols, text.prob, len(text.paths)) for text in self.texts]
        return pd.DataFrame(rows, columns=[_("text"), "P", _("paths")])


def show_prob(log_prob: float, digits: int = 3) -> str:
    """A probability written from its log, even one too small for a float, such as 7.36e-332."""
    if log_prob > -700 or log_prob == -math.inf:
        prob = float(f"{math.exp(log_prob):.12g}")  # so 0.06845 rounds one way, however summed
        return f"{prob:.{digits}g}"
    exponent, fraction = divmod(log_prob / math.log(10), 1)
    return f"{10**fraction:.{digits}g}e{exponent:.0f}"
