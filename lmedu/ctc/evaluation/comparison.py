"""Two systems on one test set. Equal totals can hide very different answers."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lmedu.ctc.analysis.error_rates import compared
from lmedu.ctc.arrays import Integers
from lmedu.ctc.evaluation.decoding import Outcome
from lmedu.ctc.evaluation.results import Evaluation
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.language.comparison.bootstrap import Interval, paired_bootstrap
from lmedu.results import Tabular, frozen

if TYPE_CHECKING:
    import pandas as pd


def compare(first: Evaluation, second: Evaluation, seed: int = 0) -> "Comparison":
    """The first error rate less the second, with a 95% interval. Utterances are paired by name."""
    if (first.unit, first.normalise) != (second.unit, second.normalise):
        raise InputError("the two systems were counted in different ways; use one normalisation")
    index_of = {outcome.name: index for index, outcome in enumerate(second.outcomes)}
    if alone := index_of.keys() ^ {outcome.name for outcome in first.outcomes}:
        raise InputError(
            "only one of the two systems has the utterance {name} ({count:,} such in all); read "
            "both with the same references",
            name=min(alone),
            count=len(alone),
        )
    order = [index_of[outcome.name] for outcome in first.outcomes]
    paired = tuple(second.outcomes[index] for index in order)
    for one, other in zip(first.outcomes, paired, strict=True):
        if _differ(first, one.reference, other.reference):
            raise InputError(
                "the two systems have different references for {name}; read both with the same "
                "references",
                name=one.name,
            )
    errors = frozen(second.errors.each[order])
    interval = paired_bootstrap(first.errors.each, errors, first.errors.lengths, seed=seed)
    return Comparison(first, second, paired, errors, interval)


def _differ(evaluation: Evaluation, one: str, other: str) -> bool:
    how = evaluation.unit, evaluation.normalise
    return one != other and list(compared(one, *how)) != list(compared(other, *how))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """`second_outcomes` and `second_errors` are in the order of the first system's outcomes."""

    first: Evaluation
    second: Evaluation
    second_outcomes: tuple[Outcome, ...]
    second_errors: Integers
    interval: Interval

    @cached_property
    def gaps(self) -> Integers:
        """For each utterance, the first system's errors less the second's."""
        return frozen(self.first.errors.each - self.second_errors)

    @cached_property
    def disagreements(self) -> list[int]:
        """The indices of the utterances with different answers, the widest gap first."""
        pairs = enumerate(zip(self.first.outcomes, self.second_outcomes, strict=True))
        different = [i for i, (one, other) in pairs if _differ(self.first, one.text, other.text)]
        return sorted(different, key=lambda index: -abs(self.gaps[index]))

    @property
    def first_better(self) -> int:
        return int(np.count_nonzero(self.gaps < 0))

    @property
    def second_better(self) -> int:
        return int(np.count_nonzero(self.gaps > 0))

    def report(self, top: int = 10) -> str:
        interval = self.interval
        difference = f"first - second = {100 * interval.difference:+.1f} points"
        if interval.is_known:
            bounds = f"{100 * interval.low:+.1f} to {100 * interval.high:+.1f}"
            meaning = "more than chance" if interval.excludes_zero else "it could be chance"
            if interval.excludes_zero and not interval.has_enough_items:
                meaning = "too few utterances differ to rule out chance"
            difference += f" (95% interval {bounds}: {meaning})"
        lines = [f"first:  {self.first.errors}", f"second: {self.second.errors}", difference]
        lines.append(
            f"they disagree on {len(self.disagreements)} of {len(self.gaps)} utterances: the first "
            f"is better on {self.first_better}, and the second on {self.second_better}"
        )
        errors = self.first.errors.each
        for index in self.disagreements[:top]:
            one, other = self.first.outcomes[index], self.second_outcomes[index]
            lines.append(f"{one.name}  {errors[index]} against {self.second_errors[index]}")
            lines += [f"  said:   {one.reference}", f"  first:  {one.text}"]
            lines.append(f"  second: {other.text}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.report()

    def __repr__(self) -> str:
        return f"Comparison({self.interval})"

    def to_frame(self) -> "pd.DataFrame":
        """A row for each disagreement."""
        import pandas as pd

        columns = {
            _("utterance"): [outcome.name for outcome in self.first.outcomes],
            _("reference"): [outcome.reference for outcome in self.first.outcomes],
            _("first system"): [outcome.text for outcome in self.first.outcomes],
            _("second system"): [outcome.text for outcome in self.second_outcomes],
            _("errors of the first"): self.first.errors.each,
            _("errors of the second"): self.second_errors,
        }
        return pd.DataFrame(columns).iloc[self.disagreements].reset_index(drop=True)
