"""Counting n-grams by sorting their positions, one word at a time and without comparisons.

If the positions of the (k-1)-grams are in order, dealing them out by the word in front of each
puts the k-grams in order too. Equal n-grams then stand together, and a run's length is a count.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel, prefetch
from lmedu.ngram.stream import BREAK
from lmedu.ngram.table import AHEAD, Ids, fixed
from lmedu.results import frozen

DEALT = np.dtype([("position", np.int32), ("suffix", np.int32)])


@dataclass(frozen=True, eq=False)
class Counted:
    """The n-grams of one length, sorted by their words' numbers.

    `prefix` and `suffix` index the level below: the n-gram without its last or its first word.
    The unigram level lists the whole vocabulary.
    """

    prefix: Ids
    suffix: Ids
    word: Ids
    count: NDArray[np.integer]

    def __post_init__(self) -> None:
        for array in vars(self).values():
            frozen(array)

    def __len__(self) -> int:
        return len(self.word)


def count_levels(stream: Ids, vocab_length: int, order: int) -> tuple[Counted, ...]:
    """Count the n-grams of every length up to `order`."""
    frequencies = tally(stream, vocab_length)
    piles = np.cumsum(frequencies, dtype=np.int32) - frequencies  # where each word's pile starts
    empty, every_word = np.zeros(vocab_length, np.int32), np.arange(vocab_length, dtype=np.int32)
    levels = [Counted(empty, empty, every_word, frequencies)]
    # The empty n-gram occurs after every word.
    positions = np.arange(1, len(stream) + 1, dtype=np.int32)
    runs = np.array([len(stream)], np.int32)
    dealt, firsts = np.empty(len(stream), DEALT), every_word
    for length in range(1, order + 1):
        tops = piles.copy()
        _deal(fixed(stream, np.int32), positions, fixed(runs, np.int32), tops, dealt)
        first, suffix, runs = (np.empty(len(stream), np.int32) for _ in range(3))
        found = _gather(dealt, piles, tops, positions, first, suffix, runs)
        for array in (first, suffix, runs):
            array.resize(found, refcheck=False)
        if length > 1:
            below = levels[-1]
            prefix = below.prefix[suffix]
            _find_prefixes(first, prefix, fixed(firsts, np.int32), below.suffix)
            levels.append(Counted(prefix, suffix, below.word[suffix], runs))
            firsts = first
        else:
            runs = frequencies  # unlike the runs found, these include the words that never occur
    return tuple(levels)


def tally(ids: Ids, length: int) -> Ids:
    """`np.bincount` without its 64-bit copy of `ids`. Negative numbers are skipped."""
    counts = np.zeros(length, np.int32)
    _tally(fixed(ids, np.int32), counts)
    return counts


@kernel(allocates=False)
def _tally(ids: Ids, counts: Ids) -> None:
    for i in range(len(ids)):
        if ids[i] >= 0:
            counts[ids[i]] += 1


@kernel(allocates=False)
def _deal(stream: Ids, positions: Ids, runs: Ids, tops: Ids, dealt: NDArray[np.void]) -> None:
    """Put each occurrence of each n-gram on the pile of the word in front of it."""
    at, last = 0, len(positions) - 1
    for ngram in range(len(runs)):
        for _ in range(runs[ngram]):
            prefetch(stream, positions[min(at + 2 * AHEAD, last)] - 1)
            position = positions[at] - 1
            word = stream[position]
            if word != BREAK:
                top = tops[word]
                dealt[top]["position"], dealt[top]["suffix"] = position, ngram
                tops[word] = top + 1
            at += 1


@kernel(allocates=False)
def _gather(
    dealt: NDArray[np.void],
    piles: Ids,
    tops: Ids,
    positions: Ids,
    first: Ids,
    suffix: Ids,
    runs: Ids,
) -> int:
    """Pick the piles up in order, and return how many different n-grams they hold."""
    at, ngram, run = 0, -1, 0
    for word in range(len(piles)):
        previous = -1
        for i in range(piles[word], tops[word]):
            is_new = dealt[i]["suffix"] != previous
            previous = dealt[i]["suffix"]
            ngram, run = ngram + is_new, 1 if is_new else run + 1
            first[ngram], suffix[ngram], runs[ngram] = word, previous, run
            positions[at] = dealt[i]["position"]
            at += 1
    return ngram + 1


@kernel(allocates=False)
def _find_prefixes(first: Ids, middle: Ids, first_below: Ids, suffix_below: Ids) -> None:
    """Replace each n-gram's middle by its prefix: its first word + its middle, one level down.

    Both levels are sorted, so one walk along them finds every prefix.
    """
    prefix = 0
    for i in range(len(first)):
        while first_below[prefix] != first[i] or suffix_below[prefix] != middle[i]:
            prefix += 1
        middle[i] = prefix
