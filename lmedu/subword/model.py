"""What word vectors and classifiers share: a word's vector is the mean of its rows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.results import frozen
from lmedu.subword.dictionary import Dictionary
from lmedu.subword.index import Index
from lmedu.subword.matrices import Floats, Matrix, mean_rows, sound, unit
from lmedu.subword.neighbors import Neighbors
from lmedu.subword.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """`inputs` has a row per word and stored bucket, `outputs` a row per word or label.

    A `.vec` file has no outputs.
    """

    dictionary: Dictionary
    inputs: Matrix
    outputs: Matrix | None
    notices: tuple[Phrase, ...] = ()

    def __post_init__(self) -> None:
        for matrix in (self.inputs, self.outputs):
            if isinstance(matrix, np.ndarray):
                frozen(matrix)

    @property
    def settings(self) -> Settings:
        return self.dictionary.settings

    @property
    def words(self) -> tuple[str, ...]:
        """The vocabulary, most frequent first."""
        return self.dictionary.words

    @property
    def dim(self) -> int:
        return self.settings.dim

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}({self.settings.model}, {len(self.words):,} words, dim {self.dim})"

    def __contains__(self, word: object) -> bool:
        """Is `word` in the vocabulary? One that is not may still have a vector."""
        return word in self.dictionary.ids

    def __getitem__(self, word: str) -> Floats:
        vector: Floats = self.word_vectors([word])[0]
        return vector

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """For each word, the mean of its own row (if it has one) and the rows of its pieces."""
        return mean_rows(self.inputs, self.dictionary.word_rows(words))

    def word_matrix(self) -> Floats:
        """The vector of every word in the vocabulary."""
        return mean_rows(self.inputs, self.dictionary.vocabulary_rows)

    def output_matrix(self) -> Floats:
        return sound(self.stored_outputs()[:])

    def stored_outputs(self) -> Matrix:
        if self.outputs is None:
            raise InputError("a .vec file has no output matrix; open the model's .bin file instead")
        return self.outputs

    def cosine(self, word: str, other: str) -> float:
        """The cosine of two words' vectors; 0 if either has none."""
        first, second = unit(self.word_vectors([word, other]))
        return float(first @ second)

    def neighbors(self, word: str, k: int = 10) -> Neighbors:
        """The `k` words of the vocabulary that are nearest to `word`, which need not be in it."""
        direction = self._direction(word)
        found = self.nearest(direction, k, skip=[word])
        return found if found or direction.any() else replace(found, notices=(_no_vector(word),))

    def analogies(self, a: str, b: str, c: str, k: int = 10) -> Neighbors:
        """The words nearest to a - b + c, each scaled to length 1: king - man + woman."""
        directions = {word: self._direction(word) for word in (a, b, c)}
        found = self.nearest(directions[a] - directions[b] + directions[c], k, skip=[a, b, c])
        missing = tuple(_no_vector(word) for word in directions if not directions[word].any())
        return replace(found, notices=missing)

    def nearest(self, vector: Floats, k: int = 10, skip: Collection[str] = ()) -> Neighbors:
        """The `k` words whose vectors have the highest cosine with `vector`; none if it is 0."""
        check_k(k)
        vector = np.asarray(vector, np.float32)
        if vector.shape != (self.dim,) or not np.isfinite(length := np.sqrt(vector @ vector)):
            raise InputError("a query must be a vector of {dim} finite numbers", dim=self.dim)
        if length == 0:
            return Neighbors((), frozen(vector[:0]))
        ids = self.dictionary.ids
        rows, cosines = self.index.nearest(vector / length, k, [ids[w] for w in skip if w in ids])
        return Neighbors(tuple([self.words[row] for row in rows]), cosines)

    @cached_property
    def index(self) -> Index:
        return Index(self.word_matrix())

    def _direction(self, word: str) -> Floats:
        row = self.dictionary.ids.get(word)
        return unit(self[word]) if row is None else self.index.units[row]


def _no_vector(word: str) -> Phrase:
    return Phrase(
        "{word} has no vector: it is not in the vocabulary and has no trained piece.", word=word
    )


def check_k(k: int) -> None:
    if k < 1:
        raise InputError("k is {k}; ask for at least 1", k=k)
