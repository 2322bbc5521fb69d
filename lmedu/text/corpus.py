"""A corpus: sentences of numbered words, in two flat arrays."""

import hashlib
import itertools
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.results import frozen
from lmedu.text.files import Source, name_of
from lmedu.text.sentences import is_wrapped, sentence_lines, unwrapped
from lmedu.text.splitting import Tokenisation, looks_unspaced, spaced
from lmedu.text.tagged import read_untagged, untagged


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentence i is the words `vocab[j]` for j in `ids[starts[i]:starts[i + 1]]`.

    No sentence is empty, and every word of `vocab` occurs. `tokens` says how the text was cut,
    so that a typed sentence can be cut the same way.
    """

    vocab: tuple[str, ...]
    ids: NDArray[np.int32]
    starts: NDArray[np.int64]
    tokens: Tokenisation = "spaces"

    def __post_init__(self) -> None:
        # Compiled code does not check bounds, so a wrong number here would crash the program.
        ids = _numbers_up_to(len(self.vocab) - 1, self.ids, "ids")
        starts = _numbers_up_to(len(ids), self.starts, "starts")
        if not len(starts) or starts[0] or starts[-1] != len(ids) or np.any(np.diff(starts) < 0):
            raise InputError(
                "the starts of a corpus must rise from 0 to {count}, the number of its ids",
                count=len(ids),
            )
        object.__setattr__(self, "ids", frozen(np.ascontiguousarray(ids, np.int32)))
        object.__setattr__(self, "starts", frozen(np.ascontiguousarray(starts, np.int64)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        words = np.array(self.vocab, object)[self.ids].tolist()
        return (tuple(words[a:b]) for a, b in itertools.pairwise(self.starts.tolist()))

    @overload
    def __getitem__(self, which: int) -> tuple[str, ...]: ...
    @overload
    def __getitem__(self, which: slice) -> "Corpus": ...
    def __getitem__(self, which: int | slice) -> "tuple[str, ...] | Corpus":
        if isinstance(which, slice):
            return self.select(np.arange(len(self))[which])
        index = range(len(self))[which]
        return tuple(self.vocab[i] for i in self.ids[self.starts[index] : self.starts[index + 1]])

    def __repr__(self) -> str:
        return (
            f"Corpus({len(self):,} sentences, {len(self.ids):,} words, {len(self.vocab):,} types)"
        )

    @cached_property
    def digest(self) -> str:
        """Equal for corpora with equal contents, so it can name a cached result."""
        digest = hashlib.sha256(f"{self.tokens} {len(self)} {' '.join(self.vocab)}".encode())
        digest.update(self.ids.data)
        digest.update(self.starts.data)
        return digest.hexdigest()

    def select(self, sentences: NDArray[np.integer]) -> "Corpus":
        """The corpus of the sentences with these indices."""
        lengths = np.diff(self.starts)[sentences]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        shifts = np.repeat(self.starts[:-1][sentences] - starts[:-1], lengths)
        ids = self.ids[np.arange(starts[-1]) + shifts]
        occurs = np.bincount(ids, minlength=len(self.vocab)) > 0
        renumbered = np.cumsum(occurs, dtype=np.int32) - 1
        vocab = tuple(itertools.compress(self.vocab, occurs.tolist()))
        return Corpus(vocab, renumbered[ids], starts, self.tokens)

    def split(self, held_out: float = 0.1, seed: int = 0) -> "tuple[Corpus, Corpus]":
        """Training and held-out parts: the second has a random share `held_out` of sentences."""
        if not 0 < held_out < 1:
            raise InputError(
                "the held-out share is {share}; choose one between 0 and 1", share=held_out
            )
        if len(self) < 2:
            raise InputError("one sentence cannot be split into two parts; add more text")
        count = min(max(1, round(held_out * len(self))), len(self) - 1)
        shuffled = np.random.default_rng(seed).permutation(len(self))
        return self.select(np.sort(shuffled[count:])), self.select(np.sort(shuffled[:count]))


def _numbers_up_to(largest: int, given: ArrayLike, field: str) -> NDArray[np.int64]:
    numbers = np.asarray(given)
    if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise InputError("the {field} of a corpus must be one row of whole numbers", field=field)
    if numbers.size and (numbers.min() < 0 or numbers.max() > largest):
        place = int(np.argmax((numbers < 0) | (numbers > largest)))
        raise InputError(
            "{field}[{place}] of the corpus is {value}; it must be from 0 to {largest}",
            field=field,
            place=place,
            value=int(numbers[place]),
            largest=largest,
        )
    return numbers


def read(source: Source, tokens: Tokenisation = "spaces") -> Corpus:
    """The corpus in a file: plain or gzipped, in any common encoding, with tags or without."""
    data = read_untagged(source)
    if tokens == "spaces":
        return from_spaced(data, name=name_of(source))
    return from_text(data.decode(), tokens, name_of(source))


def parse(string: str, tokens: Tokenisation = "spaces") -> Corpus:
    """The corpus in a string."""
    return from_text(untagged(string.encode(errors="replace"), "text").decode(), tokens)


def from_text(string: str, tokens: Tokenisation, name: str = "text") -> Corpus:
    """The corpus in a text that is taken as it stands: no tags are looked for."""
    if tokens == "prose" and is_wrapped(string):
        tell(
            Phrase(
                "{file} has sentences that run over several lines, so its long lines were joined. "
                "To keep two lines apart, end the first with a full stop.",
                file=name,
            )
        )
        string = unwrapped(string)
    lines = sentence_lines(string) if tokens == "prose" else string
    return from_spaced(spaced(lines, tokens).encode(errors="replace"), tokens, name)


def from_spaced(data: bytes, tokens: Tokenisation = "spaces", name: str = "text") -> Corpus:
    """The corpus in UTF-8 `data` that has a sentence a line and spaces between its tokens."""
    from lmedu.text.tokens import number_tokens  # numba is slow to import, and often not needed

    numbered = number_tokens(data)
    vocab = tuple(numbered.vocab())
    # Runs of neighbours: every n-th token alone could be the same column of each line.
    sample = np.concatenate([part[:50] for part in np.array_split(numbered.ids, 20)])
    if tokens == "spaces" and looks_unspaced(vocab[i] for i in sample.tolist()):
        raise InputError(
            "{file} looks like Chinese without spaces, so each clause would be one word; "
            "split it as prose or by character, or put spaces between the words",
            file=name,
        )
    starts = numbered.line_starts
    return Corpus(vocab, numbered.ids, starts[np.diff(starts, append=-1) != 0], tokens)


def as_spelled_in(vocab: Container[str], word: str) -> str:
    """`word` with its accents composed or not, whichever way `vocab` has it."""
    if word in vocab:
        return word
    forms = (unicodedata.normalize("NFC", word), unicodedata.normalize("NFD", word))
    return next((form for form in forms if form in vocab), word)
