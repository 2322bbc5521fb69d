"""The paired bootstrap: would another test set of this size give the same difference?

It fits any measure that is a ratio of two sums over the items of a test set, such as bits per
byte, or word errors per word.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lmedu.errors import InputError
from lmedu.language.generation import random_numbers

SAMPLES = 2000
BLOCK = 1 << 20  # about this many items are drawn at a time


@dataclass(frozen=True)
class Interval:
    """The first system's ratio less the second's, and where `level` of the resampled ones lie.

    `low` and `high` are NaN if there is only one item, or if a total is infinite.
    """

    difference: float
    low: float
    high: float
    level: float
    differing: int = 0  # the items on which the two systems differ

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.low)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def has_enough_items(self) -> bool:
        """With too few, even a fair coin would often favour the same system on all of them."""
        return 2 * 0.5**self.differing < 1 - self.level

    def __str__(self) -> str:
        if not self.is_known:
            return f"{self.difference:+.4g} (no interval)".replace("+nan", "undefined")
        bounds = f"{self.low:+.4g} to {self.high:+.4g}"
        return f"{self.difference:+.4g} ({self.level:.0%} interval {bounds})"


def paired_bootstrap(
    first: ArrayLike,
    second: ArrayLike,
    sizes: ArrayLike,
    *,
    samples: int = SAMPLES,
    level: float = 0.95,
    seed: int = 0,
) -> Interval:
    """The interval of (Σ first - Σ second) / Σ sizes. Each array has a number for each item.

    A sample draws as many items as there are, with replacement. Both systems get the same items,
    so an item that is hard for both does not widen the interval.
    """
    first, second, sizes = (np.asarray(values, np.float64) for values in (first, second, sizes))
    if sizes.ndim != 1 or not first.shape == second.shape == sizes.shape or not sizes.sum() > 0:
        raise InputError("give three lists of the same length, with sizes that sum to more than 0")
    if samples < 1 or not 0 < level < 1:
        raise InputError("choose 1 or more samples, and a level between 0 and 1")
    difference = (float(first.sum()) - float(second.sum())) / float(sizes.sum())
    items = len(sizes)
    if items < 2 or not math.isfinite(difference):
        return Interval(difference, math.nan, math.nan, level)
    random = random_numbers(seed)
    gaps = first - second
    ratios = []
    at_once = max(1, BLOCK // items)
    for done in range(0, samples, at_once):
        drawn = random.integers(items, size=(min(at_once, samples - done), items))
        totals = sizes[drawn].sum(axis=1)
        ratios.append(gaps[drawn].sum(axis=1)[totals > 0] / totals[totals > 0])
    low, high = np.quantile(np.concatenate(ratios), [(1 - level) / 2, (1 + level) / 2])
    return Interval(difference, float(low), float(high), level, int(np.count_nonzero(gaps)))
