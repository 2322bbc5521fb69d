"""The words whose vectors point most nearly the same way as a query."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmedu.i18n import Phrase, _
from lmedu.jit import kernel
from lmedu.results import Tabular, frozen
from lmedu.subword.matrices import TINY, Floats, lengths_of

if TYPE_CHECKING:
    import pandas as pd

BATCH = 256  # words whose rough cosines are summed together


class Neighbor(NamedTuple):
    word: str
    cosine: float


@dataclass(frozen=True, eq=False)
class Neighbors(Tabular):
    """Words by falling cosine. Iterating gives (word, cosine) pairs."""

    words: tuple[str, ...]
    cosines: Floats
    notices: tuple[Phrase, ...] = ()

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Neighbor]:
        return map(Neighbor, self.words, self.cosines.tolist())

    def __getitem__(self, rank: int) -> Neighbor:
        return Neighbor(self.words[rank], float(self.cosines[rank]))

    def __str__(self) -> str:
        return "\n".join(f"{word} {cosine:g}" for word, cosine in self)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({_("word"): self.words, _("cosine"): self.cosines})


class Index:
    """An exact search that reads a quarter of the memory that a plain one would.

    A copy of the unit vectors, rounded to one byte a number, gives every cosine to within `error`.
    Only the words that could then still be among the best have theirs computed exactly.
    """

    def __init__(self, vectors: Floats) -> None:
        """`vectors` are scaled in place: a large model's take gigabytes."""
        self.lengths = frozen(lengths_of(vectors))
        units: Floats = np.divide(vectors, np.maximum(self.lengths, TINY)[:, None], out=vectors)
        self.units, self.error = frozen(units), 1e-5
        self.scale = np.float32(127 / max(units.max(), -units.min(), 1e-3))
        self.rounded = np.zeros((-(-len(units) // BATCH), units.shape[1], BATCH), np.int8)
        for batch, rounded in enumerate(self.rounded):
            exact = units[batch * BATCH : (batch + 1) * BATCH]
            whole: Floats = np.rint(exact * self.scale)
            rounded[:, : len(whole)] = whole.T
            self.error = max(self.error, float(lengths_of(whole / self.scale - exact).max()) + 1e-5)

    def nearest(self, query: Floats, k: int, skip: Sequence[int]) -> tuple[list[int], Floats]:
        """The `k` rows nearest to the unit vector `query`, except `skip`, and their cosines."""
        wanted = min(k + len(skip), len(self.units))
        rough = np.zeros((len(self.rounded), BATCH), np.float32)
        _rough_cosines(self.rounded, query / self.scale, rough)
        scores = rough.ravel()[: len(self.units)]
        bar = np.partition(scores, -wanted)[-wanted] - 2 * self.error
        close = np.flatnonzero(scores >= bar)
        cosines = self.units[close] @ query
        ranked = np.argsort(-cosines, kind="stable")[:wanted].tolist()
        best = [index for index in ranked if close[index] not in skip][:k]
        return close[best].tolist(), frozen(cosines[best])


@kernel(allocates=False, reorder=True)
def _rough_cosines(rounded: NDArray[np.int8], query: Floats, cosines: Floats) -> None:
    for batch in range(len(rounded)):
        totals = cosines[batch]
        for j in range(len(query)):
            weight, numbers = query[j], rounded[batch, j]
            for word in range(BATCH):
                totals[word] += weight * np.float32(numbers[word])
