"""Rescoring at each weight: the hypotheses' scores, and the errors that result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.analysis.best_weights import ErrorRange, fewest_errors
from lmedu.ctc.analysis.tuning import WinningRange, envelope
from lmedu.figures import shapes, theme
from lmedu.figures.theme import BLUE, GREY, INK
from lmedu.i18n import _

if TYPE_CHECKING:
    from lmedu import ngram

MAX_WEIGHT = 6.0
AXIS_ENDS = (0.15, 0.5, 1.5, 6.3)  # few, so that the axis mostly holds still as the weight moves
BACKGROUND_LINES = 30
LABEL_ROOM = 0.13  # the share of an axis that one label needs
TICK_ROOM = 0.2  # the same for a weight such as 0.00314, on a phone


def winners(rescoring: "ngram.Rescoring") -> list[WinningRange]:
    """Which hypothesis wins at each weight from 0 up, at this rescoring's bonus."""
    at_zero = rescoring.reweighted(0, rescoring.bonus).scores
    return [span for span in envelope(at_zero, rescoring.lm_log_prob) if span.start < span.stop]


def score_lines(
    rescoring: "ngram.Rescoring", height: int = theme.HEIGHT, errors: Sequence[ErrorRange] = ()
) -> go.Figure:
    """A line for each hypothesis, with the winner's in blue, and under them the `errors`.

    Scores are measured from the recogniser's first choice, or all the lines would fall together.
    """
    first = int(np.argmax(rescoring.acoustic))
    spans = [span for span in winners(rescoring) if span.start < MAX_WEIGHT]
    needed = max(1.1 * spans[-1].start, rescoring.weight)
    right = next((end for end in AXIS_ENDS if end >= needed), 1.05 * needed)
    spans = [span for span in winners(rescoring) if span.start < right]

    def scores_at(weight: float) -> list[float]:
        scores = rescoring.reweighted(weight, rescoring.bonus).scores
        return list(map(float, scores - scores[first]))

    at_left = scores_at(0)
    at_right = scores_at(right)

    def lines(numbers: Sequence[int], colour: str, width: float) -> shapes.Trace:
        ends = (((0, at_left[i]), (right, at_right[i])) for i in numbers)
        return shapes.lines(ends, colour, width)

    named = list(dict.fromkeys([first, *(span.winner for span in spans)]))
    corners = [span.start for span in spans] + [right]
    highest = [max(scores_at(weight)) for weight in corners]
    low = min(at_left[i] for i in named)
    extent = max(max(highest) - low, 1.0)
    ends = _spread([(at_right[i], i) for i in named], LABEL_ROOM * extent, low - 0.1 * extent)
    top = max(*highest, ends[-1][0])
    now = max(scores_at(rescoring.weight))
    names = [(right, y, f" #{i + 1}") for y, i in ends]
    traces = [
        lines(rescoring.ranking[:BACKGROUND_LINES].tolist(), theme.PALE, 1),
        lines(named, GREY, 1.3),
        shapes.scatter(corners, highest, mode="lines+markers", line={"color": BLUE, "width": 4}),
        shapes.scatter(
            [rescoring.weight], [now], mode="markers", marker={"color": INK, "size": 13}
        ),
        shapes.words(names, textposition="middle right", cliponaxis=False),
    ]
    title = {"text": _("score − score of #{n}", n=first + 1)}
    layout: dict[str, Any] = {
        "xaxis": _weight_axis(corners),
        "yaxis": shapes.axis(low - 0.15 * extent, top + 0.1 * extent, title=title),
        "shapes": [_full_height("line", rescoring.weight, rescoring.weight, line={"dash": "dot"})],
    }
    if errors:
        _add_errors(traces, layout, errors, right)
    return theme.figure(traces, height=height, margin={"l": 8, "r": 44, "t": 8, "b": 8}, **layout)


def _weight_axis(corners: list[float]) -> dict[str, Any]:
    """Ticks where the winner changes, and at the ends, as far as there is room."""
    right = corners[-1]
    ticks: list[float] = []
    for weight in [*reversed(corners[1:-1]), 0, right]:
        if all(abs(weight - tick) > TICK_ROOM * right for tick in ticks):
            ticks.append(weight)
    return {
        "range": [0, right],
        "title": {"text": _("language model weight α")},
        "tickvals": ticks,
        "ticktext": [f"{tick:.3g}" for tick in ticks],
        "ticks": "outside",
        "tickangle": 0,
    }


def _add_errors(
    traces: list[shapes.Trace], layout: dict[str, Any], errors: Sequence[ErrorRange], right: float
) -> None:
    """A staircase under the lines, and a shade over the weights that make the fewest."""
    shown = [span._replace(stop=min(span.stop, right)) for span in errors if span.start < right]
    xs = [x for span in shown for x in (span.start, span.stop)]
    ys = [span.errors for span in shown for _end in range(2)]
    counts = [
        ((span.start + span.stop) / 2, span.errors, f"<b>{span.errors}</b>")
        for span in shown
        if span.stop - span.start > LABEL_ROOM / 4 * right
    ]
    line = {"color": theme.VERMILION, "width": 2}
    traces.append(shapes.scatter(xs, ys, mode="lines", line=line, yaxis="y2"))
    traces.append(shapes.words(counts, textposition="top center", cliponaxis=False, yaxis="y2"))
    extent = max(max(ys) - min(ys), 1)
    layout["xaxis"]["anchor"] = "y2"
    layout["yaxis"]["domain"] = [0.34, 1]
    layout["yaxis2"] = shapes.axis(
        min(ys) - 0.2 * extent,
        max(ys) + 0.6 * extent,
        domain=[0, 0.28],
        title={"text": _("errors")},
        showticklabels=False,
    )
    shade = {"fillcolor": shapes.TINT, "layer": "below", "line": {"width": 0}}
    layout["shapes"] += [
        _full_height("rect", span.start, min(span.stop, right), **shade)
        for span in fewest_errors(list(errors))
        if span.start < right
    ]


def _full_height(kind: str, left: float, right: float, **style: object) -> dict[str, object]:
    return {"type": kind, "x0": left, "x1": right, "yref": "paper", "y0": 0, "y1": 1, **style}


def _spread(labels: list[tuple[float, int]], gap: float, floor: float) -> list[tuple[float, int]]:
    """Move labels up until none overlaps. A line that leaves by the bottom gets none."""
    placed: list[tuple[float, int]] = []
    for y, number in sorted(label for label in labels if label[0] >= floor):
        placed.append((max(y, placed[-1][0] + gap) if placed else y, number))
    return placed


def error_map(grid: ctc.ErrorGrid, worst: float | None = None, height: int = 290) -> go.Figure:
    """The errors at each weight and bonus. Fewer is darker, and the fewest are bold."""
    fewest = grid.errors.min()
    span = max((worst or grid.errors.max()) - fewest, 1)
    xs, ys = range(len(grid.weights)), range(len(grid.bonuses))
    counts = [
        (x, y, f"<b>{count:g}</b>" if count == fewest else f"{count:g}")
        for (y, x), count in np.ndenumerate(grid.errors)
    ]

    def ticks(values: Sequence[float], title: str) -> dict[str, object]:
        shown = {"tickvals": list(range(len(values))), "ticktext": [f"{v:g}" for v in values]}
        return shapes.axis(-0.5, len(values) - 0.5, title={"text": title}, **shown)

    return theme.figure(
        [shapes.heatmap(xs, ys, 1 - (grid.errors - fewest) / span), shapes.words(counts)],
        height=height,
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
        xaxis=ticks(grid.weights, _("language model weight α")),
        yaxis=ticks(grid.bonuses, _("word bonus β")),
    )
