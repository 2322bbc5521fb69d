"""One step of stochastic gradient descent, shared by skipgram, cbow and the classifier.

An example is some input rows and one or more targets. Whatever the loss, a target becomes a list
of *visits*: an output row, and the probability (1 or 0) that we want it to predict.

A vector is a record whose one field, "x", is a fixed-size array. Its length is then part of its
type, so that the compiler turns `dot` and `add` into a few vector instructions with no loop.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel

Records = NDArray[Any]

VISIT = np.dtype([("row", np.uint32), ("wanted", np.float32), ("predicted", np.float32)])
CACHE_LINE = 16  # float32 numbers
ZERO, ONE = np.float32(0), np.float32(1)
SIGMOID_EDGE, SIGMOID_STEPS = np.float32(16), np.float32(32)
SIGMOID = (1 / (1 + np.exp(-np.arange(-16 * 32, 16 * 32 + 2) / 32))).astype(np.float32)
SMALLEST_PROB = 1e-5  # in the reported loss, as in fastText


@kernel(allocates=False, reorder=True)
def update(
    inputs: Records,
    outputs: Records,
    rows: NDArray[np.uint32],
    visits: Records,
    target_starts: NDArray[np.int64],
    rate: np.float32,
    share: np.float32,
    drift: np.float32,
    use_softmax: bool,
    scratch: Records,
) -> None:
    """Learn from one example. For each target in turn, with h the mean of the input rows:

        step = rate x (wanted - predicted)         for each visited output row
        gradient = sum of step x output row
        output row += step x h
        input row += share x gradient              for each input row

    The input rows are read once and written once. In between, h moves by `drift` x gradient,
    just as their mean would have.
    """
    hidden, gradient, change = scratch[0], scratch[1], scratch[2]
    clear(hidden)
    clear(change)
    for row in rows:
        add(hidden, ONE / np.float32(len(rows)), inputs[row])
    for target in range(len(target_starts) - 1):
        asked = visits[target_starts[target] : target_starts[target + 1]]
        for visit in asked:
            score = dot(outputs[visit["row"]], hidden)
            visit["predicted"] = score if use_softmax else sigmoid(score)
        if use_softmax:
            softmax(asked)
        clear(gradient)
        for visit in asked:
            step = rate * (visit["wanted"] - visit["predicted"])
            add(gradient, step, outputs[visit["row"]])
            add(outputs[visit["row"]], step, hidden)
        add(hidden, drift, gradient)
        add(change, ONE, gradient)
    for row in rows:
        add(inputs[row], share, change)


@kernel(allocates=False)
def loss_of(visits: Records, use_softmax: bool) -> float:
    """-ln of the probability that the visits gave to what was wanted."""
    loss, likelihood = 0.0, 1.0
    for visit in visits:
        if visit["wanted"] == 1 or not use_softmax:
            likelihood *= max(1 - abs(float(visit["wanted"] - visit["predicted"])), SMALLEST_PROB)
            if likelihood < 1e-300:  # one logarithm for many visits, taken before underflow
                loss, likelihood = loss - math.log(likelihood), 1.0
    return loss - math.log(likelihood)


@kernel(inline=True, allocates=False, reorder=True)
def sigmoid(score: np.float32) -> np.float32:
    """1 / (1 + e^-score), interpolated in a table; 0 and 1 beyond its edges."""
    if not abs(score) < SIGMOID_EDGE:  # NaN too, which must never become an index
        return ONE if score > 0 else ZERO
    position = (score + SIGMOID_EDGE) * SIGMOID_STEPS
    slot = np.uint32(position)
    below, above = SIGMOID[slot], SIGMOID[slot + np.uint32(1)]
    return np.float32(below + (position - np.float32(slot)) * (above - below))


@kernel(inline=True, allocates=False)
def softmax(visits: Records) -> None:
    """Turn the scores in "predicted" into probabilities that sum to 1."""
    highest, total = visits[0]["predicted"], ZERO
    for visit in visits:
        highest = max(highest, visit["predicted"])
    for visit in visits:  # the floor keeps clear of subnormal numbers, which are very slow
        visit["predicted"] = np.exp(max(visit["predicted"] - highest, np.float32(-30)))
        total += visit["predicted"]
    for visit in visits:
        visit["predicted"] /= total


@kernel(inline=True, allocates=False, reorder=True)
def dot(a: Any, b: Any) -> np.float32:
    total = ZERO
    for j in range(len(a["x"])):
        total += a["x"][j] * b["x"][j]
    return total


@kernel(inline=True, allocates=False, reorder=True)
def add(vector: Any, scale: np.float32, other: Any) -> None:
    for j in range(len(vector["x"])):
        vector["x"][j] += scale * other["x"][j]


@kernel(inline=True, allocates=False)
def clear(vector: Any) -> None:
    for j in range(len(vector["x"])):
        vector["x"][j] = 0


def zero_vectors(count: int, dim: int) -> Records:
    """Vectors that start on a cache line and are padded to a whole number of lines.

    The padding stays zero. The compiler does not vectorise 32 or 48 numbers, so those become 64.
    """
    width = -(-dim // CACHE_LINE) * CACHE_LINE
    width = width if width == CACHE_LINE else max(width, 64)
    numbers = np.zeros(count * width + CACHE_LINE, np.float32)
    skip = -(numbers.ctypes.data // 4) % CACHE_LINE
    return numbers[skip : skip + count * width].view([("x", np.float32, (width,))])


def drifts(rows: NDArray[np.int32], owners: NDArray[np.int32]) -> NDArray[np.float32]:
    """How far each word's mean moves when 1 is added to each of its rows: 1, unless rows repeat.

    A row listed m times gets the change m times and counts m times: drift = sum(m^2) / sum(m).
    """
    pairs, repeats = np.unique((owners.astype(np.int64) << 32) | rows, return_counts=True)
    squares = np.bincount(pairs >> 32, weights=repeats**2)
    return (squares / np.bincount(owners)).astype(np.float32)
