"""Boxes, arrows and words as traces, for the figures that are diagrams.

One trace for all the boxes of a style is many times quicker to build than a shape for each.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from lmedu.figures.theme import GREY, INK

Trace = dict[str, Any]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, right, top, bottom

LIGHT_BLUES = [[0, "#F4F9FC"], [1, "#6DB2DC"]]  # dark digits can be read on every shade
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False}
THIN_MARGIN = {"l": 2, "r": 2, "t": 2, "b": 2}
TINT, SHADE, CLEAR = "#DCECF6", "#F2F2F2", "rgba(0,0,0,0)"


def boxes(corners: Iterable[Box], fill: str, line: str, width: float = 1.5, **style: Any) -> Trace:
    xs: list[float | None] = []
    ys: list[float | None] = []
    for left, right, top, bottom in corners:
        xs += [left, right, right, left, left, None]
        ys += [top, top, bottom, bottom, top, None]
    outline = {"color": line, "width": width, **style}
    return scatter(xs, ys, mode="lines", fill="toself", fillcolor=fill, line=outline)


def lines(pairs: Iterable[tuple[Point, Point]], colour: str, width: float, **style: Any) -> Trace:
    """A line between each pair. Without any, one gap keeps the trace in the legend."""
    points = [point for start, end in pairs for point in (start, end, (None, None))]
    xs, ys = ([point[axis] for point in points] or [None] for axis in (0, 1))
    return scatter(xs, ys, mode="lines", line={"color": colour, "width": width, **style})


def arrows(pairs: Iterable[tuple[Point, Point]], colour: str = GREY, width: float = 1.5) -> Trace:
    shafts = lines(pairs, colour, width)
    sizes = [0, 8 + 2 * width, 0] * (len(shafts["x"]) // 3)
    head = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": sizes,
        "color": colour,
        "opacity": 1,
        "line": {"width": 0},
    }
    return shafts | {"mode": "lines+markers", "marker": head} if sizes else shafts


def words(labels: Sequence[tuple[float, float, str]], colour: str = INK, **style: Any) -> Trace:
    """Text at (x, y). It must be escaped already."""
    xs, ys, texts = ([label[part] for label in labels] for part in range(3))
    return scatter(xs, ys, mode="text", text=texts, textfont={"color": colour}, **style)


def targets(points: Sequence[tuple[float, float, str]], size: int = 44) -> Trace:
    """Unseen markers that report a click with their id: heatmaps and text do not."""
    xs, ys, ids = ([point[part] for point in points] for part in range(3))
    marker = {"size": size, "symbol": "square", "color": CLEAR}
    return scatter(
        xs, ys, mode="markers", marker=marker, customdata=[[i] for i in ids], hoverinfo="none"
    )


def scatter(xs: Sequence[Any], ys: Sequence[Any], **style: Any) -> Trace:
    # A click selects one point, and plotly would fade all the others.
    steady = {"unselected": {"marker": {"opacity": 1}, "textfont": style.get("textfont", {})}}
    return {"type": "scatter", "x": xs, "y": ys, "hoverinfo": "skip", **steady, **style}


def heatmap(xs: Sequence[float], ys: Sequence[float], shares: Any, gap: int = 3) -> Trace:
    """Cells shaded from 0 to 1. NaN leaves a cell white."""
    scale = {"colorscale": LIGHT_BLUES, "zmin": 0, "zmax": 1, "showscale": False}
    cells = {"x": list(xs), "y": list(ys), "z": shares, "xgap": gap, "ygap": gap}
    return {"type": "heatmap", "hoverinfo": "skip", **cells, **scale}


def axis(low: float, high: float, **settings: Any) -> dict[str, Any]:
    return {
        "range": [low, high],
        "showgrid": False,
        "zeroline": False,
        "showline": False,
        "ticks": "",
        "ticklabelstandoff": 5,
    } | settings
