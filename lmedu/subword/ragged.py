"""Many lists of different lengths in two flat arrays: a word's rows, a line's words."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Ragged(NamedTuple):
    """List i is `values[starts[i] : starts[i + 1]]`."""

    values: NDArray[np.int32]
    starts: NDArray[np.int64]

    @property
    def lengths(self) -> NDArray[np.int64]:
        return self.starts[1:] - self.starts[:-1]

    def at(self, index: int) -> NDArray[np.int32]:
        return self.values[self.starts[index] : self.starts[index + 1]]

    def owners(self) -> NDArray[np.int32]:
        """The number of the list that holds each value."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), self.lengths)

    def totals(self, amounts: NDArray[Any]) -> NDArray[np.int64]:
        """Add up one whole number per value, list by list."""
        filled = self.lengths > 0
        totals = np.zeros(len(filled), np.int64)
        totals[filled] = np.add.reduceat(amounts, self.starts[:-1][filled], dtype=np.int64)
        return totals

    def keep(self, wanted: NDArray[np.bool_]) -> "Ragged":
        """The same lists without the values that are not wanted."""
        if wanted.all():
            return self
        return Ragged(self.values[wanted], starts_of(self.totals(wanted)))

    def prepend(self, firsts: NDArray[np.int32]) -> "Ragged":
        """One more value at the front of each list."""
        return self._insert(self.starts[:-1], firsts)

    def append(self, last: int) -> "Ragged":
        """The same value at the end of each list."""
        return self._insert(self.starts[1:], last)

    def _insert(self, places: NDArray[np.int64], values: NDArray[np.int32] | int) -> "Ragged":
        return Ragged(
            np.insert(self.values, places, values), self.starts + np.arange(len(self.starts))
        )


def ragged(lists: Sequence[Sequence[int]]) -> Ragged:
    values = np.fromiter(chain.from_iterable(lists), np.int32)
    return Ragged(values, starts_of([len(items) for items in lists]))


def starts_of(lengths: NDArray[np.int64] | Sequence[int]) -> NDArray[np.int64]:
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts
