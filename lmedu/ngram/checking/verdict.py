"""Deciding which variant explains an answer, without guessing.

An answer that a convention also gives is never called a mistake. It is not called right either, if
a mistake gives it with as few changes. Then it is unclear, and so is a number with so few digits
that several explanations fit.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lmedu.language.arrays import Floats
from lmedu.ngram.checking.changes import END_NOT_IN_V, ONLY_UNSEEN, START_IN_V
from lmedu.ngram.checking.variant import SINGLE_PRECISION, Variant
from lmedu.text.typed import TypedNumber

Verdict = Literal["same", "convention", "model", "mistake", "unclear", "unexplained"]
ENOUGH_DIGITS = 3
NEARBY = 0.25  # variants within this share of a number show how crowded its surroundings are
MOST_BY_CHANCE = 0.2  # the expected number of variants that fit a number that nothing explains


@dataclass(frozen=True, eq=False)
class Given:
    """Somebody's numbers, each with the worth of its last digit."""

    numbers: tuple[TypedNumber, ...]
    values: Floats
    units: Floats

    @classmethod
    def of(cls, numbers: Sequence[TypedNumber]) -> "Given":
        values = np.array([number.value for number in numbers])
        units = np.array([number.unit for number in numbers])
        # A bare 0 or 1 is not a rounded 0.4 or 0.6. It is as precise as the numbers around it.
        is_bare = (units == 1) & np.isin(values, (0, 1))
        others = units[~is_bare & (units > 0)]
        units[is_bare] = others.min() if len(others) else 0.0
        return cls(tuple(numbers), values, units)

    @property
    def is_precise(self) -> bool:
        """Many rough numbers say as much as one precise number."""
        return sum(number.digits for number in self.numbers) >= ENOUGH_DIGITS

    def agree(self, variant: Variant) -> NDArray[np.bool_]:
        """Which of the numbers are the variant's, rounded."""
        return np.isclose(variant.values, self.values, SINGLE_PRECISION, self.units / 2)

    def fits(self, variant: Variant) -> bool:
        if len(self.values) == 1:  # the same test, but quick enough for many thousand variants
            value = float(self.values[0])
            slack = self.units[0] / 2 + SINGLE_PRECISION * abs(value)
            return variant.value == value or abs(variant.value - value) <= slack < math.inf
        return bool(self.agree(variant).all())

    def agree_if_cut(self, variant: Variant) -> NDArray[np.bool_]:
        """Like `agree`, but the last digits may have been dropped, as in 0.666 for 2/3."""
        with np.errstate(invalid="ignore"):
            dropped = (variant.values - self.values) * np.where(self.values < 0, -1, 1)
        return self.agree(variant) | ((dropped > 0) & (dropped < self.units * (1 - 1e-6)))

    def is_exactly(self, variant: Variant) -> bool:
        return bool(np.allclose(variant.values, self.values, SINGLE_PRECISION, 0))


def simplest(variants: Iterable[Variant]) -> list[Variant]:
    """The variants that are not a simpler one with needless changes added."""
    kept: list[Variant] = []
    for variant in sorted(variants, key=lambda one: one.cost):
        changes = set(variant.changes)
        if not any(changes.issuperset(simpler.changes) for simpler in kept):
            kept.append(variant)
    return kept


def judge(given: Given, variants: Sequence[Variant]) -> tuple[Verdict, list[Variant]]:
    """The verdict, and the variants that could explain the answer. `variants[0]` is our own."""
    ours = variants[0]
    if given.is_exactly(ours) or (given.is_precise and given.fits(ours)):
        return "same", [ours]
    if given.fits(ours):  # the model that was asked for gives it, so no other is a rival
        variants = [one for one in variants if all(c.kind != "model" for c in one.changes)]
    fitting = [one for one in variants if given.fits(one)]
    if not any(one.cost <= 1 for one in fitting):
        simple = (one for one in variants if one.cost <= (1 if fitting else 2))
        fitting += [one for one in simple if not one.is_mistake and given.agree_if_cut(one).all()]
    if not fitting:
        return "unexplained", []
    best = min(fitting, key=lambda one: (one.cost, one.is_mistake))
    rivals = _rivals(best, fitting, given)
    found = [best, *rivals]
    differing = [one for one in rivals if not one.equals(best)]
    if best.is_mistake:
        is_clear = not differing and all(one.is_mistake for one in rivals)
    else:
        is_clear = not differing or (given.is_precise and not any(x.is_mistake for x in differing))
    if not is_clear or _expected_by_chance(given, best, variants) > MOST_BY_CHANCE:
        return "unclear", sorted(found, key=lambda one: not given.is_exactly(one))
    alike = [one for one in found[1:] if one.is_mistake == best.is_mistake]
    mistakes = [] if best.is_mistake else _mistakes_as_simple(best, fitting)
    if _kind(best) != "same" and any(_casts_doubt(one, best) for one in mistakes):
        return "unclear", [mistakes[0], best, *mistakes[1:], *alike]
    return _kind(best), [best, *mistakes[:1], *alike]


def _mistakes_as_simple(best: Variant, fitting: Sequence[Variant]) -> list[Variant]:
    """The mistakes that fit with no more changes than `best` has. The commonest comes first."""
    mistakes = [one for one in fitting if one.is_mistake and len(one.changes) <= len(best.changes)]
    return simplest(sorted(mistakes, key=lambda one: END_NOT_IN_V not in one.changes))


def _casts_doubt(mistake: Variant, right: Variant) -> bool:
    """Two right answers are far commoner than the mistakes that give them too.

    Jurafsky and Martin's V is as usual as ours, and their 3/14 also comes of dividing by the count
    of the word. And smoothing only the unseen n-grams gives the MLE of every seen one.
    """
    if ONLY_UNSEEN in mistake.changes and _kind(right) == "model":
        return False
    return set(right.changes) - set(mistake.changes) != {START_IN_V}


def _kind(variant: Variant) -> Verdict:
    kinds = {change.kind for change in variant.changes}
    if "mistake" in kinds:
        return "mistake"
    if "model" in kinds:
        return "model"
    return "convention" if kinds else "same"


def _rivals(best: Variant, fitting: Sequence[Variant], given: Given) -> list[Variant]:
    """The other explanations that are about as simple. Against a mistake, any convention counts."""
    most = best.cost if given.is_precise and given.fits(best) else max(best.cost + 1, 2)
    return simplest(
        one
        for one in fitting
        if one.changes != best.changes
        and (one.cost <= most or (best.is_mistake and _kind(one) == "convention"))
        and not (one.equals(best) and set(one.changes) > set(best.changes))
    )


def _expected_by_chance(given: Given, best: Variant, variants: Sequence[Variant]) -> float:
    """How many variants as simple as `best` would fit some other number with so few digits."""
    value = abs(float(given.values[0]))
    if len(given.values) > 1 or not 0 < value < math.inf:
        return 0.0
    nearby = {
        f"{one.value:.7g}"
        for one in variants
        if one.cost <= best.cost and abs(one.value - best.value) <= NEARBY * value
    }
    return (len(nearby) - 1) * float(given.units[0]) / (2 * NEARBY * value)
