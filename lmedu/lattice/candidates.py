"""The words that a typed line may stand for: a lattice, and how a map or a keypad fills one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import TypeAlias

import numpy as np

from lmedu import limits
from lmedu.errors import InputError
from lmedu.language.arrays import Floats, Ids, fixed
from lmedu.language.vocabulary import Words, as_words

Map: TypeAlias = Mapping[str, Mapping[str, float]]  # map[token][word] = P(token | word)
Candidate: TypeAlias = tuple[str, int, int, float]  # word, start, end, P(typed | word)

UNKNOWN_WORD = "<unk>"
MARKERS = ("<s>", "</s>", UNKNOWN_WORD)
KEYS = ("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz")
DIGITS = {ord(letter): str(digit) for digit, key in enumerate(KEYS, 2) for letter in key}


@dataclass(frozen=True, eq=False)
class Lattice:
    """`words[i]` is a candidate for `tokens[starts[i]:ends[i]]`. `probs[i]` is P(typed | word).

    `new_words` are the candidates that come from no dictionary, and are taken as they were typed.
    """

    tokens: tuple[str, ...]
    words: tuple[str, ...]
    starts: Ids
    ends: Ids
    probs: Floats
    new_words: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_size(len(self.tokens), len(self.words))
        for name, dtype in ("starts", np.int32), ("ends", np.int32), ("probs", np.float64):
            object.__setattr__(self, name, fixed(np.array(getattr(self, name)), dtype))
        same_length = len(self.words) == len(self.starts) == len(self.ends) == len(self.probs)
        if not same_length or not self._has_valid_spans():
            raise InputError(
                "a candidate lies outside the line; give each 0 <= start < end <= {length}",
                length=len(self.tokens),
            )
        if not (np.isfinite(self.probs) & (self.probs >= 0)).all():
            raise InputError("a candidate's probability is not a number from 0 up; correct it")

    def _has_valid_spans(self) -> bool:
        inside = (self.starts >= 0) & (self.ends <= len(self.tokens))
        return bool((inside & (self.starts < self.ends)).all())

    @staticmethod
    def of(
        tokens: Iterable[str], candidates: Iterable[Candidate], new_words: Iterable[str] = ()
    ) -> "Lattice":
        """A lattice of any candidates, each given as (word, start, end, probability)."""
        words, *numbers = list(zip(*candidates)) or [(), (), (), ()]
        starts, ends, probs = map(np.array, numbers)
        return Lattice(tuple(tokens), words, starts, ends, probs, frozenset(new_words))

    def forcing(self, word: str, start: int) -> "Lattice":
        """The same lattice, in which every path has `word` at position `start`."""
        is_word = np.array([one == word for one in self.words], np.bool_)
        chosen = is_word & (self.starts == start)
        if not chosen.any():
            raise InputError(
                "{word} is not a candidate at position {start}; choose one that is",
                word=word,
                start=start,
            )
        keep = chosen | (self.starts > start) | (self.ends <= start)
        words = tuple(compress(self.words, keep))
        starts, ends, probs = self.starts[keep], self.ends[keep], self.probs[keep]
        return Lattice(self.tokens, words, starts, ends, probs, self.new_words)


def check_size(tokens: int, candidates: int = 0) -> None:
    """Refuse a line that is past the limits."""
    if tokens > limits.LATTICE_TOKENS:
        raise InputError(
            "the line has more than {limit:,} tokens or letters, which is the limit; "
            "put each sentence on a line of its own",
            limit=limits.LATTICE_TOKENS,
        )
    if candidates > limits.LATTICE_CANDIDATES:
        raise too_many_candidates()


def too_many_candidates() -> InputError:
    return InputError(
        "the line has too many candidates to search; "
        "use a shorter line, fewer words for each token, or a lower order"
    )


def from_map(typed: Words, word_map: Map) -> Lattice:
    """One position for each token. A token that is not in the map stands for <unk>."""
    tokens = without_markers(as_words(typed))
    columns = [_meanings(token, word_map) for token in tokens]
    sizes = list(map(len, columns))
    check_size(len(tokens), sum(sizes))
    words: list[str] = []
    probs: list[float] = []
    for meanings in columns:
        words.extend(meanings)
        probs.extend(meanings.values())
    starts = np.repeat(np.arange(len(tokens), dtype=np.int32), sizes)
    return Lattice(tokens, tuple(words), starts, starts + 1, np.fromiter(probs, np.float64))


def without_markers(tokens: tuple[str, ...]) -> tuple[str, ...]:
    """A line may already have its <s> and </s>, and the search must not add them again."""
    start = 1 if tokens[:1] == ("<s>",) else 0
    end = -1 if tokens[-1:] == ("</s>",) else None
    return tokens[start:end]


def _meanings(token: str, word_map: Map) -> Mapping[str, float]:
    """As in SRILM, a marker always stands for itself, and the map may add words for <unk>."""
    if token in MARKERS:
        return {token: 1.0, **word_map.get(token, {})}
    return word_map[token] if token in word_map else _meanings(UNKNOWN_WORD, word_map)


def keypad_digits(text: str) -> str:
    """The keys that type `text` on a phone: "good" is 4663. Other characters stay as they are."""
    return text.lower().translate(DIGITS)


def keypad_map(vocab: Iterable[str]) -> Map:
    """For each sequence of keys, the words of `vocab` that it types."""
    word_map: dict[str, dict[str, float]] = {}
    for word in vocab:
        if word not in MARKERS:
            word_map.setdefault(keypad_digits(word), {})[word] = 1.0
    return word_map
