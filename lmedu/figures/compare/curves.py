"""A difference with its interval, and a mixture's cost as its weight moves."""

import math
from typing import Any

import plotly.graph_objects as go

from lmedu.figures import theme
from lmedu.figures.ngram.labels import heading, number
from lmedu.i18n import _
from lmedu.language.comparison.bootstrap import Interval
from lmedu.language.comparison.curve import MixingCurve


def gap_interval(gap: Interval) -> go.Figure:
    """A's bits per byte less B's, beside the line of no difference. The interval must be known."""
    reach = 1.2 * max(abs(gap.low), abs(gap.high)) or 1.0
    line: dict[str, Any] = {
        "type": "scatter",
        "mode": "lines",
        "x": [gap.low, gap.high],
        "y": [0, 0],
    }
    line |= {"line": {"color": theme.GREY, "width": 4}, "hoverinfo": "skip"}
    sides = [(0, "left", _("← A is better")), (1, "right", _("B is better →"))]
    labels = [
        {"x": x, "xref": "paper", "xanchor": anchor, "y": 0.9, "text": text}
        for x, anchor, text in sides
    ]
    return theme.figure(
        [line, _point(gap.difference, 0, theme.INK, "circle")],
        annotations=[heading(_("A − B, with its 95% interval")), *labels],
        xaxis={"range": [-reach, reach], "zeroline": True, "zerolinewidth": 2, "nticks": 5},
        yaxis={"visible": False, "range": [-0.6, 1.5]},
    )


def mixing(curve: MixingCurve, weight: float) -> go.Figure:
    """Bits per byte for each weight of A, with this `weight` and EM's best marked."""
    costs = curve.points
    finite = {at: cost for at, cost in costs.items() if math.isfinite(cost)}
    line: dict[str, Any] = {
        "type": "scatter",
        "mode": "lines",
        "x": list(finite),
        "y": list(finite.values()),
    }
    line |= {"line": {"color": theme.GREY, "width": 3}, "hoverinfo": "none"}
    least, here = curve.bits_per_byte(curve.best), curve.bits_per_byte(weight)
    traces = [line, _point(curve.best, least, theme.GREEN, "diamond")]
    labels = [_label(curve.best, least, _("EM's best: {bits}", bits=number(least)), -20)]
    if math.isfinite(here):
        traces.append(_point(weight, here, theme.BLUE, "circle"))
        labels.append(_label(weight, here, f"<b>{number(here)}</b>", 20))
    highest = max(least, *finite.values())
    room = 0.3 * (highest - least) or 0.1
    for end in sorted({0.0, 1.0} - {weight}):
        is_finite = end in finite
        text = number(costs[end]) if is_finite else "↑ ∞"
        labels.append(_label(end, costs[end] if is_finite else highest, text, 12))
    ticks = [_("0: only B"), "0.25", "0.5", "0.75", _("1: only A")]
    return theme.figure(
        traces,
        annotations=labels,
        margin={"l": 8, "r": 24, "t": 8, "b": 8},
        xaxis={
            "title": _("the weight λ of A"),
            "range": [-0.03, 1.03],
            "tickvals": [0, 0.25, 0.5, 0.75, 1],
            "ticktext": ticks,
            "zeroline": False,
        },
        yaxis={
            "title": _("bits per byte"),
            "range": [least - room, highest + room],
            "zeroline": False,
        },
    )


def _point(x: float, y: float, colour: str, symbol: str) -> dict[str, Any]:
    marker = {"color": colour, "size": 14, "symbol": symbol}
    trace = {"type": "scatter", "mode": "markers", "x": [x], "y": [y]}
    return trace | {"marker": marker, "hoverinfo": "none"}


def _label(x: float, y: float, text: str, shift: int) -> dict[str, Any]:
    anchor = "left" if x < 0.2 else "right" if x > 0.8 else "center"
    return {"x": x, "y": y, "text": text, "yshift": shift, "xanchor": anchor}
