"""Two models mixed with any weight, in the bits per byte of `compare`.

A model's probability of a word that it does not know is what `compare` charges it: that of <unk>,
times that of the spelling. So the ends of the curve are the two models alone. `Mixture` takes this
tiny probability as 0, which matters only at the ends, or where the other model gives 0 too.
"""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

import numpy as np

from lmedu.errors import InputError
from lmedu.language.arrays import Floats
from lmedu.language.comparison.cost import named, plain_lines
from lmedu.language.comparison.totals import Comparison, comparing
from lmedu.language.lines import Text
from lmedu.language.model import LanguageModel
from lmedu.language.models.fitting import em_weights
from lmedu.language.models.joining import Models, leading_model
from lmedu.results import frozen

NO_GAIN = 1e-4  # bits per byte; less is only rounding
WEIGHTS = [step / 100 for step in range(101)]


@dataclass(frozen=True, eq=False)
class MixingCurve:
    """`alone` compares two models of the same tokens. A weight is the first model's."""

    alone: Comparison

    @cached_property
    def bits(self) -> Floats:
        """`[m, t]` is the cost of token t under model m, with its spelling if it is unknown."""
        readings = self.alone.readings.values()
        return frozen(np.array([own.token_bits + own.spelling_bits for own in readings]))

    @property
    def fixed_bits(self) -> float:
        """For the characters that both models drop. No weight changes them."""
        return self.alone.totals[0].restoring

    @property
    def bytes(self) -> int:
        return self.alone.totals[0].bytes

    @cached_property
    def steps(self) -> tuple[float, ...]:
        """The weight at each step of EM. It needs only the ratio of a token's probabilities."""
        ratios = np.exp2(self.bits.min(axis=0) - self.bits)
        return tuple(float(weights[0]) for weights in em_weights(ratios))

    @property
    def best(self) -> float:
        return self.steps[-1]

    @property
    def first_ahead(self) -> float:
        """The share of the tokens to which the first model gives the higher probability."""
        first, second = self.bits
        return float(np.mean(first < second))

    def mixed_bits(self, weight: float) -> Floats:
        """-log2(weight * P_1 + (1 - weight) * P_2) of each token, added as logarithms."""
        with np.errstate(divide="ignore"):
            first, second = np.log2([[weight], [1 - weight]]) - self.bits
        return np.asarray(0.0 - np.logaddexp2(first, second))

    def token_bits(self, weight: float) -> float:
        return float(self.mixed_bits(weight).sum())

    def bits_per_byte(self, weight: float) -> float:
        return (self.token_bits(weight) + self.fixed_bits) / self.bytes

    @cached_property
    def points(self) -> Mapping[float, float]:
        """The bits per byte at each of the `WEIGHTS`."""
        return MappingProxyType({weight: self.bits_per_byte(weight) for weight in WEIGHTS})

    def gain_from_unknown_words(self, model: int) -> float:
        """The share of the best mixture's gain over `model` on words that only the other knows."""
        savings = self.bits[model] - self.mixed_bits(self.best)
        gain = float(savings.sum())
        if not NO_GAIN < gain / self.bytes < math.inf:
            return 0.0
        is_unknown = [reading.is_unknown for reading in self.alone.readings.values()]
        on_unknown = float(savings[is_unknown[model] & ~is_unknown[1 - model]].sum())
        return min(1.0, max(0.0, on_unknown / gain))


def mixing(
    models: Models, held_out: Text, *, end: bool = True, parts: int = 1
) -> Generator[float, None, MixingCurve]:
    """The curve of two `models` that cut text alike. It yields the share that is done."""
    models = named(models)
    pair = list(models.values())
    leading_model(pair)  # refuses models that cannot be mixed
    lines = [_without_pauses(line, pair) for line in plain_lines(held_out)]
    curve = MixingCurve((yield from comparing(models, lines, end=end, parts=parts)))
    if np.isinf(curve.bits).all(axis=0).any():
        raise InputError(
            "both models give probability 0 to some tokens, so every mixture does; smooth "
            "one of them"
        )
    return curve


def _without_pauses(line: str, models: Sequence[LanguageModel]) -> str:
    """If only one model leaves out a word as a pause, a mixture leaves it out for both."""
    first, second = models
    if not (pauses := set(first.rules.pauses) ^ set(second.rules.pauses)):
        return line
    tokens = first.cut(line)
    kept = [token for token in tokens if token not in pauses]
    return line if len(kept) == len(tokens) else first.join(kept)
