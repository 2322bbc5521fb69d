"""Events as a sparse matrix, and the softmax that turns its scores into probabilities."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from lmedu.maxent.gis import Floats

Ints = NDArray[np.int64]
BLOCK_CELLS = 2_000_000  # scores held at once, whatever the number of events
FEW_OUTCOMES = 8


class Softmax(NamedTuple):
    """P(y|x) = odds / total for each row, where the best outcome has odds 1."""

    odds: Floats  # (rows, outcomes)
    total: Floats  # (rows,)
    log_z: Floats  # (rows,): ln P(y|x) = score - log_z
    best: Ints  # (rows,): a tie goes to the first outcome


def softmax(scores: Floats) -> Softmax:
    """Exponentiate each row after subtracting its largest score, so that nothing overflows.

    `scores` is (rows, outcomes), and may be overwritten.
    """
    rows, outcomes = scores.shape
    best = scores.argmax(axis=1)
    top = scores.take(np.arange(0, rows * outcomes, outcomes) + best)
    if outcomes <= FEW_OUTCOMES:  # NumPy is slow along short rows; make the columns contiguous
        scores = np.asfortranarray(scores)
    scores -= top[:, None]
    odds = np.exp(scores, out=scores)
    total = np.einsum("ij->i", odds)
    return Softmax(odds, total, top + np.log(total), best)


@dataclass(frozen=True, eq=False)
class Rows:
    """One row an event: its predicates' values, its outcome, and how often it occurred."""

    x: csr_array  # (rows, predicates)
    labels: Ints
    counts: Floats

    @cached_property
    def transposed(self) -> csc_array:
        return self.x.T

    def predict(self, weights: Floats) -> tuple[Softmax, Floats]:
        """The model's distribution for each row, and ln P of the row's own outcome."""
        scores = self.x @ weights
        own = scores.take(np.arange(0, scores.size, scores.shape[1]) + self.labels)
        distribution = softmax(scores)
        return distribution, own - distribution.log_z

    def blocks(self, outcomes: int) -> Iterator["Rows"]:
        """The same rows, in runs whose scores take no more memory than the weights do."""
        size = max(BLOCK_CELLS // outcomes, self.x.shape[1], 1)
        if len(self.labels) <= size:
            yield self
            return
        for start in range(0, len(self.labels), size):
            run = slice(start, start + size)
            yield Rows(self.x[run], self.labels[run], self.counts[run])

    def merged(self) -> "Rows":
        """Identical rows once each, with their counts added: less work, the same sums."""
        first = first_equal_row(self.x, self.labels)
        kept = np.flatnonzero(first == np.arange(len(first)))
        if len(kept) == len(first):
            return self
        counts = np.bincount(first, self.counts).astype(np.float64)
        return Rows(self.x[kept], self.labels[kept], counts[kept])


def first_equal_row(x: csr_array, labels: Ints) -> Ints:
    """For each row, the first row with the same label and values, in any order."""
    # Whole-number multipliers keep the sums exact, so the order within a row does not matter.
    random = np.random.default_rng(0).integers(1, 2**42, x.shape[1] + 1).astype(np.float64)
    fingerprints = x @ random[1:] + labels * random[0]
    _, firsts, group = np.unique(fingerprints, return_index=True, return_inverse=True)
    first = firsts[group]
    # Equal fingerprints only suggest equal rows.
    copies = np.flatnonzero(first != np.arange(len(first)))
    differences = np.diff((x[copies] - x[first[copies]]).indptr)
    unequal = copies[(differences > 0) | (labels[copies] != labels[first[copies]])]
    first[unequal] = unequal
    return first
