"""Byte-pair encoding (Sennrich, Haddow and Birch, 2016): how most large language models cut text.

Every word starts as its characters or its bytes, after a space that marks its beginning. The
commonest pair of neighbours is merged into one piece, again and again. A new word is cut by making
the same merges in the same order. Of equally common pairs, the first in byte order is taken.

GPT-2 also splits off digits and punctuation first. Here the words are the corpus's own.
"""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.results import Tabular
from lmedu.steps import run_to_end
from lmedu.text import Corpus
from lmedu.text.pieces import readable

if TYPE_CHECKING:
    import pandas as pd

Word = tuple[bytes, ...]  # its pieces, each in UTF-8
Pair = tuple[bytes, bytes]

RIVALS, SOURCES = 6, 3  # how many pairs and words a merge remembers
LONGEST_WORD = 1000  # characters; a merge rewrites whole words, so a longer one would be slow


class Merge(NamedTuple):
    """One step of learning, and its working.

    rivals    the commonest pairs at this step with their counts, `pair` first
    sources   the words that gave most of its count: the word, its count, and the pairs in it
    """

    pair: Pair
    rivals: tuple[tuple[Pair, int], ...]
    sources: tuple[tuple[str, int, int], ...]

    @property
    def frequency(self) -> int:
        return self.rivals[0][1]

    @property
    def piece(self) -> str:
        """The new piece."""
        return readable(b"".join(self.pair))

    def __str__(self) -> str:
        return f"{' + '.join(spelled(self.pair))} = {self.piece}"


@dataclass(frozen=True, eq=False, repr=False)
class Merges(Tabular):
    """A tokeniser: the `merges` in the order in which they were learned."""

    merges: tuple[Merge, ...]
    from_bytes: bool

    def __len__(self) -> int:
        return len(self.merges)

    def __repr__(self) -> str:
        return f"Merges({len(self):,} merges of {'bytes' if self.from_bytes else 'characters'})"

    def cut(self, word: str) -> tuple[str, ...]:
        """The pieces of one word. ␣ is the space in front of it."""
        return list(self.explain(word).values())[-1]

    def explain(self, word: str) -> dict[int, tuple[str, ...]]:
        """The word's pieces after 0 merges, and after each merge that changes them."""
        pieces = first_pieces(word, self.from_bytes)
        history = {0: pieces}
        number = 0
        while number := self._next_merge(pieces, after=number):
            pieces = merged(pieces, self.merges[number - 1].pair)
            history[number] = pieces
        return {number: spelled(pieces) for number, pieces in history.items()}

    def _next_merge(self, pieces: Word, after: int) -> int:
        """The number of the next merge that changes `pieces`, or 0 if there is none.

        A word has few pairs and the merges are many, so the pairs are looked up.
        """
        numbers = (self._numbers.get(pair, 0) for pair in itertools.pairwise(pieces))
        return min((number for number in numbers if number > after), default=0)

    @cached_property
    def _numbers(self) -> dict[Pair, int]:
        """A merge leaves none of its pair behind, so no pair is learned twice."""
        return {merge.pair: number for number, merge in enumerate(self.merges, 1)}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            (number, *spelled(merge.pair), merge.frequency)
            for number, merge in enumerate(self.merges, 1)
        ]
        return pd.DataFrame(
            rows, columns=[_("merge"), _("left piece"), _("right piece"), _("count")]
        )


def learn_merges(corpus: Corpus, merges: int = 1000, from_bytes: bool = False) -> Merges:
    """Learn so many merges, or fewer if every word has become one piece."""
    return run_to_end(merge_steps(corpus, merges, from_bytes))


def merge_steps(corpus: Corpus, count: int, from_bytes: bool) -> Generator[float, None, Merges]:
    """Count the pairs, merge the commonest, and repeat. It yields the share that is done."""
    if count < 0:
        raise InputError("the number of merges is {count}; choose 0 or more", count=count)
    pairs = PairCounts(word_counts(corpus), from_bytes)
    merges: list[Merge] = []
    while len(merges) < count and (commonest := pairs.commonest(RIVALS)):
        best, _frequency = commonest[0]
        merges.append(Merge(best, commonest, pairs.sources(best)))
        pairs.merge(best)
        yield len(merges) / count
    return Merges(tuple(merges), from_bytes)


def word_counts(corpus: Corpus) -> dict[str, int]:
    """No pair spans two words, so each different word is handled once."""
    counts = np.bincount(corpus.ids, minlength=len(corpus.vocab))
    return dict(zip(corpus.vocab, counts.tolist()))


def first_pieces(word: str, from_bytes: bool) -> Word:
    """A space, and then the word's characters or bytes. A Chinese character has three bytes."""
    if len(word) > LONGEST_WORD or len(word.encode(errors="replace").split()) != 1:
        raise InputError(
            "{word} is not one word of at most {limit:,} characters; cut the text into words first",
            word=word[:40],
            limit=LONGEST_WORD,
        )
    spaced = " " + word.strip(" ")
    if from_bytes:
        return tuple(bytes([byte]) for byte in spaced.encode(errors="replace"))
    return tuple(character.encode(errors="replace") for character in spaced)


def spelled(pieces: Word) -> tuple[str, ...]:
    """The pieces as they are shown, in the same way as a real tokeniser's."""
    return tuple(map(readable, pieces))


def merged(word: Word, pair: Pair) -> Word:
    """`word` with each occurrence of `pair` joined into one piece, from left to right."""
    left, right = pair
    pieces: list[bytes] = []
    for piece in word:
        if piece == right and pieces and pieces[-1] == left:
            pieces[-1] = left + right
        else:
            pieces.append(piece)
    return tuple(pieces)


class PairCounts:
    """`counts[pair]` is how often two pieces stand side by side in the whole text.

    Counting everything again after each merge would be slow. So `holders[pair]` lists the words
    that had the pair, and only those are counted again.
    """

    def __init__(self, frequencies: Mapping[str, int], from_bytes: bool) -> None:
        self.frequencies = frequencies
        self.pieces = {word: first_pieces(word, from_bytes) for word in frequencies}
        self.counts: Counter[Pair] = Counter()
        self.holders: defaultdict[Pair, set[str]] = defaultdict(set)
        for word, pieces in self.pieces.items():
            for pair in itertools.pairwise(pieces):
                self.counts[pair] += frequencies[word]
                self.holders[pair].add(word)
        self._heap = sorted((-count, pair) for pair, count in self.counts.items())

    def commonest(self, k: int) -> tuple[tuple[Pair, int], ...]:
        """The `k` commonest pairs. The heap also holds outdated counts, which are dropped here."""
        found: dict[Pair, int] = {}
        while self._heap and len(found) < k:
            negated, pair = heapq.heappop(self._heap)
            if self.counts[pair] == -negated:
                found[pair] = -negated
        for pair, count in found.items():
            heapq.heappush(self._heap, (-count, pair))
        return tuple(found.items())

    def merge(self, best: Pair) -> None:
        """Join `best` in every word that has it, and bring the counts up to date."""
        changes: defaultdict[Pair, int] = defaultdict(int)
        for word in self.holders.pop(best):
            before = self.pieces[word]
            after = self.pieces[word] = merged(before, best)
            for pair in itertools.pairwise(before):
                changes[pair] -= self.frequencies[word]
            for pair in itertools.pairwise(after):
                changes[pair] += self.frequencies[word]
                self.holders[pair].add(word)
        for pair, change in changes.items():
            self.counts[pair] += change
            if change and self.counts[pair]:
                heapq.heappush(self._heap, (-self.counts[pair], pair))

    def sources(self, pair: Pair) -> tuple[tuple[str, int, int], ...]:
        """The words that add most to the count of `pair`."""
        return tuple(heapq.nsmallest(SOURCES, self._in_words(pair), key=_largest_share))

    def _in_words(self, pair: Pair) -> Iterator[tuple[str, int, int]]:
        for word in self.holders[pair]:
            if times := list(itertools.pairwise(self.pieces[word])).count(pair):
                yield word, self.frequencies[word], times


def _largest_share(source: tuple[str, int, int]) -> tuple[int, str]:
    word, frequency, times = source
    return -frequency * times, word
