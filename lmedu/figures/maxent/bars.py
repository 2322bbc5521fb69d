"""One moment of a maximum-entropy model: its counts, a decision, its mistakes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmedu.figures import theme
from lmedu.figures.ngram.labels import word_label
from lmedu.i18n import _
from lmedu.maxent import Evaluation, Explanation, Fit, Iteration, Solution

MAX_BARS, MAX_CELLS, MAX_LABEL = 10, 8, 24


def expected_counts(
    fit: Fit,
    iteration: Iteration | None = None,
    features: Sequence[int] | None = None,
    selected: int | None = None,
) -> go.Figure:
    """Each feature's expected count as a bar, and its observed count as the mark to reach."""
    now = iteration or fit.at(fit.iterations)
    features = list(fit.telling_features(6) if features is None else features)
    observed, expected = now.observed[features], now.expected[features]
    labels = [feature_label(fit, feature) for feature in features]
    labels = [f"<b>▸ {text}</b>" if f == selected else text for f, text in zip(features, labels)]
    bars = _bars(expected, {"color": theme.BLUE}) | {"opacity": 0.5}  # so that marks show on it
    target = {"symbol": "line-ns", "size": 17, "line": {"color": theme.INK, "width": 4}}
    marks = {"x": observed, "mode": "markers", "marker": target, "name": _("observed")}
    numbers = {
        "x": np.maximum(observed, expected),
        "mode": "text",
        "text": [
            f"  {theme.figures3(e)} / {theme.figures3(o)}" for e, o in zip(expected, observed)
        ],
        "textposition": "middle right",
        "showlegend": False,
        "cliponaxis": False,
    }
    # The untrained counts are the furthest off, so this axis holds still from step to step.
    right = 1.45 * max(observed.max(), expected.max(), fit.first.expected[features].max())
    return theme.figure(
        [bars | {"name": _("expected"), "unselected": {"marker": {"opacity": 1}}}, marks, numbers],
        xaxis={"title": {"text": _("Count in the training examples")}, "range": [0, right]},
        yaxis=_rows(labels),
        showlegend=True,
    )


def word_votes(
    explanation: Explanation, outcome: str | None = None, rival: str | None = None
) -> go.Figure:
    """What each predicate adds to ln(P(outcome) / P(rival)); by default, of the best two."""
    if outcome is None or rival is None:
        outcome, rival = explanation.rivals
    votes = explanation.votes(outcome, rival)
    labels, values = [_short(name) for name in votes], list(votes.values())
    if len(values) >= MAX_BARS:
        shown = MAX_BARS - 2
        labels[shown:] = [_("{count} others", count=len(values) - shown)]
        values[shown:] = [sum(values[shown:])]
    total = _("total")
    labels, signed = [*labels, f"<b>{total}</b>"], np.array([*values, sum(values)])
    traces = [
        _bars(signed[side], marker)
        | {"y": np.flatnonzero(side), "name": _("for {outcome}", outcome=_short(name))}
        | {"text": [f"{value:+#.3g}" for value in signed[side]], "textposition": "outside"}
        | {"constraintext": "none", "cliponaxis": False}
        for side, marker, name in [
            (signed < 0, theme.hatched(), rival),
            (signed >= 0, {"color": theme.BLUE}, outcome),
        ]
    ]
    room = 0.25 * float(np.abs(signed).max()) or 1.0
    limits = [min(signed.min(), 0) - room, max(signed.max(), 0) + room]
    return theme.figure(
        traces,
        xaxis={"title": {"text": _("Contribution to the log odds")}, "range": limits},
        yaxis=_rows(labels),
        barmode="overlay",
        showlegend=True,
        height=120 + 26 * max(len(labels), 4),
    )


def confusion(evaluation: Evaluation) -> go.Figure:
    """True outcomes down, predicted across; the commonest eight, if there are more."""
    kept = np.sort(np.argsort(-evaluation.support, kind="stable")[:MAX_CELLS])
    counts = evaluation.confusion[np.ix_(kept, kept)]
    labels = [_short(evaluation.outcomes[outcome]) for outcome in kept]
    cells = {
        "type": "heatmap",
        "z": np.where(counts, counts, np.nan),
        "zmin": 0,
        "colorscale": theme.BLUES,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
        "hoverinfo": "skip",
    }
    numbers = [
        {"x": column, "y": row, "text": f"{count:,}"}
        | {"font": {"color": theme.WHITE if count > 0.7 * counts.max() else theme.INK}}
        for (row, column), count in np.ndenumerate(counts)
    ]
    across = {"range": [-0.5, len(kept) - 0.5], "title": {"text": _("Predicted")}}
    return theme.figure(
        [cells],
        xaxis=_rows(labels) | across,
        yaxis=_rows(labels) | {"title": {"text": _("True outcome")}},
        annotations=numbers,
    )


def fairest_guess(solution: Solution, sideways: bool = False) -> go.Figure:
    """The maximum-entropy distribution, against the uniform one."""
    uniform, places = 1 / len(solution.outcomes), list(range(len(solution.outcomes)))
    across, along = ("y", "x") if sideways else ("x", "y")
    bars = {
        "type": "bar",
        "orientation": "h" if sideways else "v",
        along: solution.probs,
        "customdata": places,
        "marker": {"color": theme.BLUE},
        "text": [theme.figures3(prob) for prob in solution.probs],
        "textposition": "auto",
        "insidetextanchor": "start",
        "hoverinfo": "none",
        "showlegend": False,
    }
    level = {across: [-0.5, len(places) - 0.5], along: [uniform] * 2, "name": _("uniform")}
    line = {"mode": "lines", "line": {"color": theme.GREY, "dash": "dot"}, "zorder": -1}
    labels = [_short(name) for name in solution.outcomes]
    top = max(0.4, 1.15 * solution.probs.max())
    axes: dict[str, Any] = {
        f"{across}axis": _rows(labels) if sideways else {"tickvals": places, "ticktext": labels},
        f"{along}axis": {"title": {"text": _("Probability")}, "range": [0, top]},
    }
    return theme.figure([bars, level | line | {"hoverinfo": "skip"}], showlegend=True, **axes)


def feature_label(fit: Fit, feature: int) -> str:
    return " → ".join(_short(name) for name in fit.features.name(feature) if name)


def _short(name: str) -> str:
    return word_label(name, MAX_LABEL)


def _bars(values: Any, marker: dict[str, Any]) -> dict[str, Any]:
    return {"type": "bar", "orientation": "h", "x": values, "marker": marker, "width": 0.6}


def _rows(labels: list[str]) -> dict[str, Any]:
    """An axis with one label a row, from the top. Positions keep equal labels apart."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels}
    return ticks | {
        "ticklabelstandoff": 6,
        "range": [len(labels) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
    }
