"""The look of every figure: Okabe-Ito colours with fixed meanings, legible in greyscale."""

import math
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

BLUE = "#0072B2"  # the model, or the winner
VERMILION = "#D55E00"  # smoothed, borrowed or rival; hatched, so that it survives greyscale
GREY = "#595959"  # observed or pruned
GREEN = "#009E73"  # a third series
INK = "#1A1A1A"
PALE = "#E3E6E9"
WHITE = "#FFFFFF"
BLUES = [[0, "#F1F7FB"], [1, BLUE]]

FONT_SIZE = 15
HEIGHT = 320

_AXIS = {
    "automargin": True,
    "gridcolor": PALE,
    "linecolor": GREY,
    "zerolinecolor": GREY,
    "fixedrange": True,
    "title": {"standoff": 8},
}
_TEMPLATE = go.layout.Template(
    layout={
        "colorway": [BLUE, VERMILION, GREEN, GREY],
        "xaxis": _AXIS | {"showgrid": False},
        "yaxis": _AXIS,
        "annotationdefaults": {"showarrow": False},
    }
).to_plotly_json()


def figure(traces: Sequence[Any], *, height: int = HEIGHT, **layout: Any) -> go.Figure:
    """A figure of `traces` in the house style. `layout` takes plotly's layout settings.

    Leave font sizes unset, so that present mode can enlarge them all at once.
    """
    house = {
        "template": _TEMPLATE,
        "height": height,
        "font": {"family": "Source Sans, sans-serif", "size": FONT_SIZE, "color": INK},
        "margin": {"l": 8, "r": 8, "t": 28, "b": 8},
        "paper_bgcolor": WHITE,
        "plot_bgcolor": WHITE,
        "showlegend": False,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    titled = {name: _with_full_title(setting) for name, setting in layout.items()}
    return _unchecked(list(traces), house | titled)


def _with_full_title(setting: Any) -> Any:
    has_short_title = isinstance(setting, dict) and isinstance(setting.get("title"), str)
    return setting | {"title": {"text": setting["title"]}} if has_short_title else setting


def _unchecked(traces: list[Any], layout: dict[str, Any]) -> go.Figure:
    """Plotly's checks take a third of a page's time, so only the tests run them here.

    The checks would also expand short forms such as `marker_color`, so write settings in full.
    """
    built = go.Figure(traces, layout, _validate=False)
    for part in (built, built.layout, *built.data):
        part._validate = True  # later changes, such as a reader's own, are checked as usual
    return built


def hatched(colour: str = VERMILION, shape: str = "/") -> dict[str, Any]:
    """The marker of a hatched bar."""
    pattern = {"shape": shape, "fgcolor": colour, "bgcolor": WHITE, "solidity": 0.35, "size": 8}
    return {"color": colour, "pattern": pattern, "line": {"color": colour, "width": 1.5}}


def hollow(colour: str = GREY) -> dict[str, Any]:
    """The marker of a bar that is only an outline."""
    return {"color": WHITE, "line": {"color": colour, "width": 2}}


def figures3(value: float) -> str:
    """`value` to three significant figures; whole numbers and those from 1,000 stay whole."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) < 1e9 and (abs(value) >= 99.95 or value == round(value)):
        return f"{round(value):,}"
    return f"{value:#.3g}"


def tinted(latex: str, colour: str) -> str:
    """A term of a formula, in the colour that it has in the figure."""
    return rf"\textcolor{{{colour}}}{{{latex}}}"
