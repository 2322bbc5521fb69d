"""The classifier: P(y|x) = softmax over y of sum_p x[p] * weight[p, y]."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.maxent.contexts import BIAS, Context, predicates_of
from lmedu.maxent.evaluation import Evaluation, evaluate, has_evidence
from lmedu.maxent.events import Events, make_events
from lmedu.maxent.gis import Floats
from lmedu.maxent.prediction import Explanation, Prediction
from lmedu.maxent.rows import BLOCK_CELLS, softmax
from lmedu.results import Tabular, frozen
from lmedu.text.splitting import Tokenisation

if TYPE_CHECKING:
    import pandas as pd

MAX_WEIGHT = 1e150
BATCH = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Model(Tabular):
    """A table of weights, and how to read a context that is given as a string."""

    predicates: tuple[str, ...]
    outcomes: tuple[str, ...]
    weights: Floats  # (predicates, outcomes), natural logarithms
    is_feature: NDArray[np.bool_]  # the pairs that have a weight of their own; the others are 0
    tokens: Tokenisation | None = None  # how a message is cut into words; None for predicates
    real_valued: bool = False
    slack_weight: float = 0.0  # for the record: `weights` already has it folded in

    def __post_init__(self) -> None:
        if not -MAX_WEIGHT <= self.weights.min() <= self.weights.max() <= MAX_WEIGHT:
            raise InputError(
                "a weight is NaN, infinite or beyond {limit:g}; train with values closer to 1",
                limit=MAX_WEIGHT,
            )
        frozen(self.weights)
        frozen(self.is_feature)

    def __repr__(self) -> str:
        return f"<maxent model: {len(self.predicates):,} predicates, {len(self.outcomes)} outcomes>"

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each predicate's row in `weights`."""
        return {name: row for row, name in enumerate(self.predicates)}

    def predict(self, context: Context) -> Prediction:
        """Each outcome's probability, given a string, a list of predicates, or {name: value}."""
        return self.explain(context).prediction

    def predict_all(self, contexts: Iterable[Context]) -> Iterator[Prediction]:
        """`predict` for each context in turn, with one sparse product for each batch."""
        remaining, size = iter(contexts), max(1, min(BATCH, BLOCK_CELLS // len(self.outcomes)))
        while events := make_events(
            (("", context) for context in islice(remaining, size)),
            tokens=self.tokens,
            real_valued=self.real_valued,
            bias=BIAS in self.rows,
        ):
            x = events.matrix_for(self.rows)
            odds, total, _, best = softmax(x @ self.weights)
            rows = zip(frozen(odds / total[:, None]), best.tolist(), has_evidence(x, self.rows))
            for probs, outcome, evident in rows:
                yield Prediction(self.outcomes, probs, self.outcomes[outcome] if evident else None)

    def explain(self, context: Context) -> Explanation:
        """Each known predicate adds value * weight to each outcome's score."""
        names, values = predicates_of(context, self.tokens, self.real_valued, BIAS in self.rows)
        known: dict[str, float] = {}
        for name, value in zip(names, values, strict=True):
            if name in self.rows:  # a repeated predicate adds up
                known[name] = known.get(name, 0.0) + value
        amounts = np.array(list(known.values()), dtype=np.float64)
        contributions = amounts[:, None] * self.weights[[self.rows[name] for name in known]]
        odds, total, _, best = softmax(contributions.sum(axis=0, keepdims=True))
        evident = any(value > 0 and name != BIAS for name, value in known.items())
        prediction = Prediction(
            self.outcomes,
            probs=frozen(odds[0] / total[0]),
            best=self.outcomes[best[0]] if evident else None,
        )
        unknown = tuple(dict.fromkeys(name for name in names if name not in known))
        return Explanation(
            tuple(known), frozen(amounts), frozen(contributions), unknown, prediction
        )

    def evaluate(self, events: Events) -> Evaluation:
        """Compare the likeliest outcome of each event with its true one."""
        return evaluate(events, self.rows, self.outcomes, self.weights)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows, columns = np.nonzero(self.is_feature)
        return pd.DataFrame(
            {
                "predicate": [self.predicates[row] for row in rows],
                "outcome": [self.outcomes[column] for column in columns],
                "weight": self.weights[rows, columns],
            }
        )
