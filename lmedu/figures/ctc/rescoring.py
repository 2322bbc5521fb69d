"""Rescoring at one weight: how likely each hypothesis is, before and after."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import BLUE, VERMILION
from lmedu.i18n import _
from lmedu.text import escape

if TYPE_CHECKING:
    from lmedu import ngram

BARS = 4
LONGEST_BAR = 0.68  # of a column, which leaves room for the number


def score_bars(
    rescoring: "ngram.Rescoring",
    reference: str | None = None,
    texts: Sequence[str] = (),
    height: int = theme.HEIGHT,
    letters: int = 56,
) -> go.Figure:
    """The share of probability of the best few hypotheses: by sound alone, and after rescoring.

    The recogniser's first choice is always among them, and the rows keep the list's order. `texts`
    gives the hypotheses as the recogniser wrote them. A label has room for so many `letters`.
    A last line counts the hypotheses that have no bar, and gives their share.
    """
    best = rescoring.ranking[:BARS].tolist()
    first = int(np.argmax(rescoring.acoustic))
    shown = sorted(best if first in best else [*best[:-1], first])
    before = rescoring.reweighted(0, 0).shares[shown]
    after = rescoring.shares[shown]
    scale = LONGEST_BAR / max(before.max(), after.max())
    written = [texts[i] if texts else rescoring.hypotheses[i].text for i in shown]
    labels = [
        (0.0, row - 0.42, f"<b>#{i + 1}</b>  {name}")
        for row, (i, name) in enumerate(zip(shown, _marked(written, reference, letters)))
    ]
    columns = [
        (_("by sound alone"), before, "#ABABAB", first),
        (_("after rescoring"), after, BLUE, best[0]),
    ]
    others = len(rescoring.shares) - len(shown)
    traces = []
    for left, (name, shares, colour, winner) in enumerate(columns):
        lengths = (scale * shares).tolist()
        traces.append(_bars(left, lengths, shown) | {"name": name, "marker": {"color": colour}})
        labels.append((left, -0.95, f"<b>{name}</b>"))
        for row, i in enumerate(shown):
            number = (
                f" <b>{_percent(shares[row])} ★</b>" if i == winner else f" {_percent(shares[row])}"
            )
            labels.append((left + lengths[row], row, number))
        if others:
            share = _percent(1 - shares.sum())
            rest = _("{count:,} more: {share}", count=others, share=share)
            labels.append((left, len(shown) - 0.45, f"<i>{rest}</i>"))
    traces.append(shapes.words(labels, textposition="middle right", cliponaxis=False))
    return theme.figure(
        traces,
        height=height,
        barmode="overlay",
        hovermode="y",
        margin=shapes.THIN_MARGIN,
        xaxis=shapes.axis(0, 2, visible=False),
        yaxis=shapes.axis(max(len(shown), 3) - (0.25 if others else 0.7), -1.2, visible=False),
    )


def _bars(left: int, lengths: list[float], numbers: list[int]) -> shapes.Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "base": left,
        "x": lengths,
        "y": list(range(len(lengths))),
        "width": 0.36,
        "customdata": [[number + 1] for number in numbers],
        "hoverinfo": "none",
    }


def _percent(share: float) -> str:
    return "&lt; 0.01%" if share < 1e-4 else f"{100 * share:.3g}%"


def _marked(texts: list[str], reference: str | None, letters: int) -> list[str]:
    """Where the texts differ, with wrong words underlined and the errors counted."""
    if max(map(len, texts)) <= letters:
        context = letters
    else:
        context = 1 if max(map(len, parts.excerpts(texts, 200))) <= letters else 0
    return [
        _label(text, excerpt, reference, letters)
        for text, excerpt in zip(texts, parts.differing(texts, context))
    ]


def _label(
    text: str, excerpt: list[tuple[int, str] | None], reference: str | None, letters: int
) -> str:
    errors = ctc.errors(reference, text) if reference else None
    wrong = errors.wrong_words(text) if errors else set()
    if len(text) <= letters and not wrong:
        excerpt = [(-1, text)] if text else []
    style = f"color:{VERMILION};text-decoration:underline"
    shown = []
    for number, word in (item or (-1, "…") for item in excerpt):
        letters -= len(word) + 1
        if letters < -1:
            shown.append("…")
            break
        word = escape.chart(word)
        shown.append(f'<span style="{style}">{word}</span>' if number in wrong else word)
    label = (" " if " " in text else "").join(shown) or _("(empty)")
    if errors is None:
        return label
    # After the text, the mark could land under the second column's heading.
    return f"<b>✗ {errors.count}</b>  {label}" if errors.count else f"<b>✓</b>  {label}"
