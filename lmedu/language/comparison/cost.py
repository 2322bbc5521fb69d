"""The bits that a model needs to write down a text exactly, whatever its tokens are.

A model pays -log2 P for each token. It also pays for all that it does not predict, at 8 bits a
byte, as if that were stored without compression. So it gains nothing by knowing fewer words, or by
leaving out capitals and punctuation.
"""

import math
from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.language.arrays import UNKNOWN, Floats, Positions
from lmedu.language.lines import Text, as_lines
from lmedu.language.marking import SentenceOptions
from lmedu.language.model import LanguageModel
from lmedu.language.models.joining import Models, check_models
from lmedu.language.rescoring import UNKNOWN_LOG10_PROB
from lmedu.language.stream import corpus_of
from lmedu.results import frozen

Cut = Callable[[str], tuple[str, ...]]  # a line into tokens

BYTE = 8  # bits
UNKNOWN_BITS = -UNKNOWN_LOG10_PROB * math.log2(10)  # for <unk>, where a model gives it 0
SUMS_CHECKED = 4
MARKERS = ("<s>", "</s>")


@dataclass(frozen=True)
class Cost:
    """The bits for some text, in three parts.

    tokens      -log2 P of the model's tokens; infinite if it gives a known word probability 0
    spelling    the letters of its unknown words, and a byte to end each of them
    restoring   the characters that its way of cutting drops or changes
    """

    tokens: float
    spelling: float
    restoring: float

    @property
    def bits(self) -> float:
        return self.tokens + self.spelling + self.restoring


@dataclass(frozen=True, eq=False)
class Reading:
    """One model's costs for some lines. Line i has the tokens from `starts[i]` to `starts[i + 1]`.

    `token_bits`, `spelling_bits` and `is_unknown` have an entry for each token, the end markers
    included. `restoring_bits` has one for each line. `largest_sum` is the largest sum of the
    model's probabilities after a few of the contexts: above 1, its costs are too low.
    """

    model: LanguageModel
    cut: Cut = field(repr=False)
    largest_sum: float
    starts: Positions = field(repr=False)
    token_bits: Floats = field(repr=False)
    spelling_bits: Floats = field(repr=False)
    is_unknown: NDArray[np.bool_] = field(repr=False)
    restoring_bits: Floats = field(repr=False)

    def __post_init__(self) -> None:
        for array in list(vars(self).values())[3:]:
            frozen(array)

    @staticmethod
    def joined(parts: Sequence["Reading"]) -> "Reading":
        """One model's readings of some lines, and of the lines after them, as one."""
        lengths = np.concatenate([np.diff(part.starts) for part in parts])
        names = ("token_bits", "spelling_bits", "is_unknown", "restoring_bits")
        arrays = {name: np.concatenate([vars(part)[name] for part in parts]) for name in names}
        largest_sum = max(part.largest_sum for part in parts)
        starts = np.append(0, lengths.cumsum())
        return Reading(parts[0].model, parts[0].cut, largest_sum, starts, **arrays)

    @property
    def line_bits(self) -> Floats:
        lines = len(self.restoring_bits)
        line_of = np.repeat(np.arange(lines), np.diff(self.starts))
        own = np.bincount(line_of, self.token_bits + self.spelling_bits, minlength=lines)
        return np.asarray(own + self.restoring_bits)

    @property
    def cost(self) -> Cost:
        parts = (self.token_bits, self.spelling_bits, self.restoring_bits)
        return Cost(*(float(part.sum()) for part in parts))


def read(model: LanguageModel, cut: Cut, lines: tuple[str, ...], end: bool) -> Reading:
    """Score all the lines in one call. Each ends with one marker, whatever the convention."""
    sentences = [tuple(token for token in cut(x) if is_scored(model, token)) for x in lines]
    ending = ("</s>",) if end else ()
    corpus = corpus_of([sentence + ending for sentence in sentences])
    scores = model.score(corpus, SentenceOptions(end=False))
    token_bits = 0.0 - scores.log10_probs[scores.positions] * math.log2(10)
    unknown = scores.numbers == UNKNOWN
    spelling = np.zeros(len(corpus.vocab))
    for word in np.flatnonzero(unknown).tolist():
        if corpus.vocab[word] != "</s>":  # NLTK's unigram model does not know it
            spelling[word] = BYTE * (size(model.join([corpus.vocab[word]])) + 1)
    is_unknown = unknown[corpus.ids]
    token_bits[is_unknown & np.isinf(token_bits)] = UNKNOWN_BITS
    lost = (lost_characters(line, model.join(words)) for line, words in zip(lines, sentences))
    restoring = np.array([BYTE * size("".join(counts.elements())) for counts in lost], np.float64)
    sample = scores.positions[:: len(scores.positions) // SUMS_CHECKED + 1]
    sums = [float(model.distribution(context).sum()) for context in scores.contexts(sample)]
    largest = max(sums, default=1.0)
    return Reading(
        model, cut, largest, corpus.starts, token_bits, spelling[corpus.ids], is_unknown, restoring
    )


def cut_among(model: LanguageModel, models: Iterable[LanguageModel]) -> Cut:
    """Models of prose share their Chinese words, so that they get the tokens of their mixture."""
    if model.tokens != "prose":
        return model.cut
    known = ChainMap(*(other.vocabulary.index for other in models if other.cuts_like(model)))
    return partial(model.vocabulary.cut, tokens="prose", known=known)


def is_scored(model: LanguageModel, token: str) -> bool:
    """A model leaves out its pauses, and markers in the middle of a line. They count as dropped."""
    return token not in MARKERS and token not in model.rules.pauses


def lost_characters(line: str, joined: str) -> Counter[str]:
    """The characters of `line` that are missing when its tokens are `joined` again."""
    return Counter() if line == joined else Counter(line) - Counter(joined)


def size(string: str) -> int:
    """In bytes of UTF-8."""
    return len(string.encode(errors="replace"))


def plain_lines(text: Text) -> tuple[str, ...]:
    """The lines, without any markers around them: each model adds its own."""
    return tuple(line.removeprefix("<s> ").removesuffix(" </s>").strip() for line in as_lines(text))


def named(models: Models) -> Mapping[str, LanguageModel]:
    """Models without names are numbered from 1."""
    if isinstance(models, LanguageModel):
        models = [models]
    if not isinstance(models, Mapping):
        models = {str(number): model for number, model in enumerate(models, 1)}
    check_models(list(models.values()))
    if len(models) < 2:
        raise InputError("there is only one model; give two or more, each with a name")
    return MappingProxyType(dict(models))
