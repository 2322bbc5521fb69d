"""The classifier: P(y|x) = softmax over y of sum_p x[p] * weight[p, y]."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.maxent.arrays import Floats
from lmedu.maxent.counts.rows import BLOCK_CELLS
from lmedu.maxent.evaluation import Evaluation, evaluate, has_evidence
from lmedu.maxent.events.ambiguity import check_plain, likely_tokens
from lmedu.maxent.events.contexts import BIAS, FIELD, Context, predicates_of
from lmedu.maxent.events.events import Events, make_events
from lmedu.maxent.events.layout import Layout
from lmedu.maxent.prediction import Explanation, Prediction
from lmedu.maxent.softmax import softmax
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
    slack_weight: float = 0.0  # only for information: `weights` already includes its effect
    layout: Layout | None = None  # of the table that it learned from
    knows_reading: bool = True  # OpenNLP's files do not say how a context is read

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

    @cached_property
    def likely_tokens(self) -> Tokenisation:
        """For a model that has no `tokens`: the splitting that fits its predicates."""
        return likely_tokens(self.predicates)

    def reading(self, tokens: Tokenisation | None, real_valued: bool | None) -> "Model":
        """The same model with another way to read a context. None leaves a setting as it is."""
        if tokens is None and real_valued is None:
            return self
        tokens = tokens or self.tokens
        real_valued = self.real_valued if real_valued is None else real_valued
        if real_valued and (tokens or self.layout):
            raise InputError("words and the cells of a table have no values; drop --real-valued")
        return replace(self, tokens=tokens, real_valued=real_valued, knows_reading=True)

    def predict(self, context: Context) -> Prediction:
        """Each outcome's probability, given a string, a list of predicates, or {name: value}.

        A model of feature columns also takes a row, as {heading: cell}.
        """
        return self.explain(context).prediction

    def predict_all(self, contexts: Iterable[Context]) -> Iterator[Prediction]:
        """`predict` for each context in turn, with one sparse product for each batch."""
        remaining = iter(contexts)
        size = max(1, min(BATCH, BLOCK_CELLS // len(self.outcomes)))
        while events := make_events(
            (("", self._read(context)) for context in islice(remaining, size)),
            tokens=self.tokens,
            real_valued=self.real_valued,
            bias=BIAS in self.rows,
        ):
            x = events.matrix_for(self.rows)
            table, _, best = softmax(x @ self.weights)
            rows = zip(frozen(table), best.tolist(), has_evidence(x, self.rows))
            for probs, outcome, evident in rows:
                yield Prediction(self.outcomes, probs, self.outcomes[outcome] if evident else None)

    def explain(self, context: Context) -> Explanation:
        """Classify one context, and keep what each predicate adds to each score.

        score[y] = sum over the known predicates p of x[p] * weight[p, y]
        P(y|x)   = softmax(score)[y]
        """
        known, unknown = self._look_up(context)
        values = np.array(list(known.values()), dtype=np.float64)
        weights = self.weights[[self.rows[name] for name in known]]
        contributions = values[:, None] * weights
        scores = contributions.sum(axis=0, keepdims=True)
        probs, _, best = softmax(scores)
        has_known_predicate = any(value > 0 and name != BIAS for name, value in known.items())
        decision = self.outcomes[best[0]] if has_known_predicate else None
        prediction = Prediction(self.outcomes, frozen(probs[0]), decision)
        return Explanation(tuple(known), values, contributions, unknown, prediction)

    def _look_up(self, context: Context) -> tuple[dict[str, float], tuple[str, ...]]:
        """The value of each predicate that the model knows, and the names of the others."""
        context = self._read(context)
        has_bias = BIAS in self.rows
        names, values = predicates_of(context, self.tokens, self.real_valued, has_bias)
        known: dict[str, float] = {}
        for name, value in zip(names, values, strict=True):
            if name in self.rows:  # the values of a repeated predicate are added
                known[name] = known.get(name, 0.0) + value
        unknown = tuple(dict.fromkeys(name for name in names if name not in known))
        return known, unknown

    def evaluate(self, events: Events) -> Evaluation:
        """Compare the likeliest outcome of each event with its true one."""
        return evaluate(self._reread(events), self.rows, self.outcomes, self.weights)

    def _read(self, context: Context) -> Context:
        if self.layout and self.layout.features:
            return self.layout.predicates(context, self.tokens, self.rows)
        if not self.knows_reading and not isinstance(context, Mapping):
            is_typed = isinstance(context, str)
            context = FIELD.findall(context) if isinstance(context, str) else list(context)
            check_plain(context, self.rows, self.likely_tokens if is_typed else "spaces")
        return context

    def _reread(self, events: Events) -> Events:
        """`events` as this model would have read them."""
        wanted = self.layout.feature_headings if self.layout else ()
        if events.layout and not set(wanted) <= set(events.layout.feature_headings):
            raise InputError(
                "{file} was read without some of the model's columns ({headings}); give the "
                "model to the reader, as in read_labelled(file, model=model)",
                file=events.name,
                headings=", ".join(wanted[:30]),
            )
        if not (self.knows_reading or events.has_typed_labels or events.real_valued):
            check_plain(events.predicates, self.rows, self.likely_tokens)
        cut_otherwise = self.tokens and events.texts and self.tokens != events.tokens
        lacks_values = self.real_valued and not (events.real_valued or events.texts)
        if not (cut_otherwise or lacks_values or (wanted and not events.layout)):
            return events
        contexts = (self._read(events.context(event)) for event in range(len(events)))
        outcomes = (events.outcomes[label] for label in events.labels)
        examples = zip(outcomes, contexts, strict=True)
        again = make_events(examples, tokens=self.tokens, real_valued=self.real_valued, bias=False)
        return replace(again, name=events.name, notices=events.notices, layout=events.layout)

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
