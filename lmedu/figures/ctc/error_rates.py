"""The error rate of a test set, and its parts."""

from typing import NamedTuple

import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.evaluation.results import Share
from lmedu.figures import shapes, theme
from lmedu.i18n import _

LONGEST_BAR = 0.72  # of the axis, which leaves room for the number
FEWEST_ROWS = 8  # so that a few bars do not grow thick
PART = "#ABABAB"


class Bar(NamedTuple):
    name: str
    label: str
    share: Share


def percent(rate: float) -> str:
    return f"{theme.figures3(100 * rate)}%".replace("-", "−")


def verdicts() -> dict[str, str]:
    return {
        "correct": _("correct"),
        "search error": _("search error"),
        "model error": _("model error"),
        "not in the list": _("not in the list"),
        "failed": _("failed"),
    }


def bars(result: ctc.Evaluation, second: ctc.Evaluation | None = None) -> list[Bar]:
    """All are shares of the same length, but for a last one that counts characters."""
    errors = result.errors
    totals = {"words": _("word error rate"), "characters": _("character error rate")}
    counted: list[tuple[str, str, int]] = [(result.unit, totals[result.unit], errors.count)]
    if second:
        counted.append(("second", _("second system"), second.errors.count))
    counted += [
        ("substituted", _("substituted"), errors.substitutions),
        ("deleted", _("deleted"), errors.deletions),
        ("inserted", _("inserted"), errors.insertions),
    ]
    for verdict, cause in result.causes.items():
        if verdict != "correct":
            counted.append((verdict, verdicts()[verdict], cause.errors))
    if result.unknown_and_known:
        counted.append(("unknown", _("words the LM lacks"), result.unknown_and_known[0].errors))
    if result.oracle:
        counted.append(("oracle", _("oracle"), result.oracle.errors))
    found = [Bar(name, label, Share(count, errors.length)) for name, label, count in counted]
    if result.unit == "words":
        share = Share(result.characters.count, result.characters.length)
        found.append(Bar("characters", totals["characters"], share))
    return found


def error_bars(
    result: ctc.Evaluation,
    second: ctc.Evaluation | None = None,
    selected: str | None = None,
    height: int = theme.HEIGHT,
) -> go.Figure:
    """The error rate, split by kind and by cause, and the rate of a `second` system."""
    shown = bars(result, second)
    rows = _rows([bar.name for bar in shown], result.unit)
    end = max(*(100 * bar.share.rate for bar in shown), 1) / LONGEST_BAR
    markers = {
        result.unit: {"color": theme.BLUE},
        "second": theme.hatched(),
        "oracle": theme.hollow(theme.BLUE),
    }
    traces = []
    labels, numbers = [], []
    for bar, row in zip(shown, rows, strict=True):
        style = "<b>{}</b>" if bar.name == selected else "{}"
        traces.append(_bar(bar, row, markers.get(bar.name, {"color": PART})))
        labels.append(style.format(bar.label))
        numbers.append((100 * bar.share.rate, row, " " + style.format(percent(bar.share.rate))))
    traces.append(shapes.words(numbers, textposition="middle right", cliponaxis=False))
    return theme.figure(
        traces,
        height=height,
        barmode="overlay",
        hovermode="y",
        margin=shapes.THIN_MARGIN,
        xaxis=shapes.axis(0, end, visible=False),
        yaxis=shapes.axis(max(rows[-1], FEWEST_ROWS) + 0.5, -0.5, tickvals=rows, ticktext=labels),
    )


def _rows(names: list[str], unit: str) -> list[float]:
    """A gap stands before each way of splitting the errors."""
    causes = [name for name in names if name in verdicts()]
    firsts = {"substituted", *causes[:1], "unknown", "oracle", "characters"} - {unit}
    rows = [0.0]
    for name in names[1:]:
        rows.append(rows[-1] + (1.4 if name in firsts else 1))
    return rows


def _bar(bar: Bar, row: float, marker: dict[str, object]) -> shapes.Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "name": bar.label,
        "x": [100 * bar.share.rate],
        "y": [row],
        "width": 0.7,
        "marker": marker,
        "customdata": [[bar.name]],
        "hoverinfo": "none",
    }
