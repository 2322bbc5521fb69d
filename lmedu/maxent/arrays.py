"""Types of array, and fast operations on tables that have one column for each outcome.

NumPy is slow along very short rows. So a table with few outcomes is stored column by
column, and these functions work on one column at a time.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
FEW_OUTCOMES = 4
CACHE_LINE = 8  # numbers


def memory_order(outcomes: int) -> Literal["C", "F"]:
    """Whether a table is stored row by row ("C") or column by column ("F")."""
    return "C" if outcomes > FEW_OUTCOMES else "F"


def zeros(rows: int, outcomes: int) -> Floats:
    """The table begins where a line of the processor's cache does, so rows span fewer lines."""
    size = rows * outcomes
    memory = np.zeros(size + CACHE_LINE)
    first = -memory.ctypes.data // memory.itemsize % CACHE_LINE
    return memory[first : first + size].reshape((rows, outcomes), order=memory_order(outcomes))


def cells(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    """The positions of these entries in `table.ravel("K")`, the table as it is stored."""
    return np.ravel_multi_index((rows, columns), shape, order=memory_order(shape[1]))


def row_sums(table: Floats) -> Floats:
    """The same as table.sum(axis=1), but faster."""
    return np.asarray(np.einsum("ij->i", table))


def row_maxima(table: Floats) -> tuple[Floats, Ints]:
    """Each row's largest number, and the first column that holds it."""
    rows, outcomes = table.shape
    if outcomes > FEW_OUTCOMES:
        best = table.argmax(axis=1)
        return table[np.arange(rows), best], best
    largest = table.max(axis=1)
    best = np.zeros(rows, dtype=np.int64)
    still_below = np.ones(rows, dtype=bool)
    for column in table.T[:-1]:
        still_below &= column < largest
        best += np.where(still_below, 1, 0)  # go to the next column until it is found
    return largest, best
