"""The loops that turn lines of text into examples for `update`.

                 input rows                       targets
    skipgram     the centre word's                each word in its window
    cbow         those of the window's words      the centre word
    supervised   the line's words and n-grams     one of the line's labels

Threads run these loops on different lines and write to the same weights without locks (Hogwild).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel, prefetch
from lmedu.subword.ragged import Ragged
from lmedu.subword.sampling import draw, random_bits
from lmedu.subword.updates import CACHE_LINE, ONE, ZERO, Records, loss_of, update

HIERARCHICAL, NEGATIVE_SAMPLING, SOFTMAX, ONE_VS_ALL = 1, 2, 3, 4  # as in fastText's files


class Loss(NamedTuple):
    kind: int
    negatives: int
    noise: NDArray[np.uint32]  # for negative sampling
    paths: Ragged  # for the hierarchical softmax


class Schedule(NamedTuple):
    """The learning rate at the first token, its fall per token, and how often it is looked up."""

    rate: float
    fall: float
    every: int


class Desk(NamedTuple):
    """One thread's random state and working space, which ends up holding its last example."""

    random: NDArray[np.uint64]
    words: NDArray[np.int32]
    rows: NDArray[np.uint32]
    visits: Records
    target_starts: NDArray[np.int64]
    scratch: Records


class Windows(NamedTuple):
    """A text prepared for skipgram or cbow."""

    lines: Ragged
    word_rows: Ragged
    keep: NDArray[np.int64]  # per word: 2^32 x P(an occurrence survives subsampling)
    drift: NDArray[np.float32]
    window: int
    skipgram: bool


class Labelled(NamedTuple):
    """A text prepared for the classifier."""

    lines: Ragged
    word_rows: Ragged
    ngram_rows: Ragged  # per line
    labels: Ragged  # per line


@kernel(allocates=False)
def train_windows(
    inputs: Records,
    outputs: Records,
    text: Windows,
    first: int,
    stop: int,
    schedule: Schedule,
    loss: Loss,
    desk: Desk,
) -> tuple[float, int]:
    """Learn from the lines `first` up to `stop`. Return the summed loss and how many targets."""
    words, state, starts = desk.words, desk.random, text.lines.starts
    total, learned, use_softmax = 0.0, 0, loss.kind == SOFTMAX
    for line in range(first, stop):
        rate, length = rate_after(starts[line] - starts[first], schedule), 0
        for position in range(starts[line], starts[line + 1]):  # subsample
            words[length] = text.lines.values[position]
            length += random_bits(state)[0] < text.keep[words[length]]
        for centre in range(length if length > 1 else 0):
            radius = 1 + ((random_bits(state)[0] * text.window) >> 32)
            rows = targets = visits = 0
            for position in range(max(0, centre - radius), min(length, centre + radius + 1)):
                if (position == centre) == text.skipgram:
                    rows = list_rows(inputs, text.word_rows, words[position], desk.rows, rows)
                else:
                    visits = list_visits(outputs, loss, words[position], state, desk.visits, visits)
                    targets += 1
                    desk.target_starts[targets] = visits
            drift = text.drift[words[centre]]
            update(
                inputs, outputs, desk.rows[:rows], desk.visits, desk.target_starts[: targets + 1],
                rate, ONE, drift, use_softmax, desk.scratch,
            )  # fmt: skip
            total += loss_of(desk.visits[:visits], use_softmax)
            learned += targets
    return total, learned


@kernel(allocates=False)
def train_labelled(
    inputs: Records,
    outputs: Records,
    text: Labelled,
    first: int,
    stop: int,
    schedule: Schedule,
    loss: Loss,
    desk: Desk,
) -> tuple[float, int]:
    """As `train_windows`, with one example a line, whose rows share the gradient between them."""
    state, starts = desk.random, text.lines.starts
    total, learned, use_softmax = 0.0, 0, loss.kind == SOFTMAX
    for line in range(first, stop):
        labels = text.labels.values[text.labels.starts[line] : text.labels.starts[line + 1]]
        rows = list_rows(inputs, text.ngram_rows, line, desk.rows, 0)
        for position in range(starts[line], starts[line + 1]):
            word = int(np.int64(text.lines.values[position]))
            rows = list_rows(inputs, text.word_rows, word, desk.rows, rows)
        if rows == 0 or len(labels) == 0:
            continue
        label = labels[(random_bits(state)[0] * len(labels)) >> 32]
        visits = desk.target_starts[1] = list_visits(outputs, loss, label, state, desk.visits, 0)
        if loss.kind == ONE_VS_ALL:
            for label in labels:
                desk.visits[label]["wanted"] = 1
        update(
            inputs, outputs, desk.rows[:rows], desk.visits, desk.target_starts[:2],
            rate_after(starts[line] - starts[first], schedule), ONE / np.float32(rows), ZERO,
            use_softmax, desk.scratch,
        )  # fmt: skip
        total += loss_of(desk.visits[:visits], use_softmax)
        learned += 1
    return total, learned


@kernel(inline=True, allocates=False)
def list_rows(
    inputs: Records, lists: Ragged, index: int, rows: NDArray[np.uint32], count: int
) -> int:
    """Append one of `lists` to `rows[:count]`, and return the new count."""
    for position in range(lists.starts[index], lists.starts[index + 1]):
        rows[count] = lists.values[position]
        fetch(inputs, rows[count])
        count += 1
    return count


@kernel(inline=True, allocates=False)
def list_visits(
    outputs: Records,
    loss: Loss,
    target: int,
    state: NDArray[np.uint64],
    visits: Records,
    count: int,
) -> int:
    """Append the output rows that the loss asks about `target`, and return the new count."""
    if loss.kind == NEGATIVE_SAMPLING:  # yes to the target, no to a few random words
        size = 1 + loss.negatives
    elif loss.kind == HIERARCHICAL:  # left or right at each node above the target
        size = loss.paths.starts[target + 1] - loss.paths.starts[target]
    else:  # yes to the target, no to every other row
        size = len(outputs)
    for index in range(size):
        if loss.kind == NEGATIVE_SAMPLING:
            row, wanted = np.int64(target), index == 0
            while not wanted and row == target:
                row = np.int64(draw(loss.noise, state))
        elif loss.kind == HIERARCHICAL:
            turn = np.int64(loss.paths.values[loss.paths.starts[target] + index])
            row, wanted = turn >> 1, bool(turn & 1)
        else:
            row, wanted = np.int64(index), index == target
        visit = visits[count + index]
        visit["row"], visit["wanted"] = row, wanted
        fetch(outputs, visit["row"])
    return count + size


@kernel(inline=True, allocates=False)
def fetch(vectors: Records, row: np.uint32) -> None:
    """Start loading a row from memory, so that it has arrived when `update` wants it."""
    numbers = vectors[row]["x"]
    for line in range(len(numbers) // CACHE_LINE):
        prefetch(numbers, line * CACHE_LINE)


@kernel(inline=True, allocates=False)
def rate_after(tokens: int, schedule: Schedule) -> np.float32:
    return np.float32(schedule.rate - schedule.fall * (tokens - tokens % schedule.every))
