"""The matrix with a path through it, and each text as the sum of its paths."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.analysis.scoring import align
from lmedu.ctc.paths import Listed, show_prob
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import BLUE, GREY, INK, VERMILION, WHITE
from lmedu.i18n import _
from lmedu.text import escape

WINDOW = 36  # frames
ROWS = 11
BARS = 5
FAINT_VERMILION = "#F3CDB0"
SEGMENTS = 15
THINNEST = 0.012  # of the longest bar; thinner paths share one part


def emission_matrix(
    y: ctc.Emissions,
    path: Sequence[int] | None = None,
    first: int = 0,
    height: int = theme.HEIGHT,
    at_once: int = WINDOW,
) -> go.Figure:
    """`at_once` frames from frame `first`, with the greedy path ringed and `path` drawn over it.

    Of a large alphabet, only the symbols that matter in these frames are shown.
    """
    frames = range(first, min(first + at_once, len(y)))
    greedy = y.probs[frames].argmax(axis=1).tolist()
    drawn = [path[t] for t in frames] if path else []
    symbols = _active_symbols(y, frames, {*greedy, *drawn})
    row_of = {k: row for row, k in enumerate(symbols)}
    cells, xs = y.probs[np.ix_(frames, symbols)].T, [t + 1 for t in frames]
    labelled = len(frames) <= 8 and len(symbols) <= 8
    shaded = np.where(cells > 0, cells, np.nan)
    traces = [shapes.heatmap(xs, range(len(symbols)), shaded, 3 if labelled else 1)]
    rings = [(x - 0.45, x + 0.45, row_of[k] - 0.45, row_of[k] + 0.45) for x, k in zip(xs, greedy)]
    ring = shapes.boxes(rings, shapes.CLEAR, VERMILION, 3 if labelled else 1.5)
    traces.append(ring | {"name": _("greedy path")})
    if drawn:
        steps = [(x, row_of[k], y.alphabet.glyphs[k]) for x, k in zip(xs, drawn)]
        traces.append(_path_line(steps) if labelled else _path_letters(steps))
    digits = [
        (xs[column], row - 0.05 * labelled, f"{value:.3g}")
        for (row, column), value in np.ndenumerate(cells)
        if labelled or not value
    ]
    traces.append(shapes.words(digits, showlegend=False))
    names = [escape.chart(parts.clipped(y.alphabet.glyphs[k], 12)) for k in symbols]
    return theme.figure(
        traces,
        height=height,
        showlegend=True,
        legend=shapes.LEGEND,
        xaxis=shapes.axis(
            xs[0] - 0.5, xs[-1] + 0.5, title={"text": _("frame")}, dtick=1 if len(xs) <= 8 else 5
        ),
        yaxis=shapes.axis(len(symbols) - 0.5, -0.5, tickvals=list(row_of.values()), ticktext=names),
    )


def _path_line(steps: list[tuple[int, int, str]]) -> shapes.Trace:
    xs, ys = [x for x, _row, _glyph in steps], [row + 0.28 for _x, row, _glyph in steps]
    style = {"line": {"color": INK, "width": 2}, "marker": {"size": 10, "color": INK}}
    return shapes.scatter(xs, ys, mode="lines+markers", name=_("selected path"), **style)


def _path_letters(steps: list[tuple[int, int, str]]) -> shapes.Trace:
    """Over many frames a line would only zigzag to the blank, so the path is spelt in place."""
    letters = [(x, row, f"<b>{escape.chart(s if len(s) == 1 else '•')}</b>") for x, row, s in steps]
    return shapes.words(letters, name=_("selected path"))


def _active_symbols(y: ctc.Emissions, frames: range, used: set[int]) -> list[int]:
    """The blank, then the others; many are put in the order in which they are heard."""
    window = y.probs[frames]
    peaks = window.max(axis=0)
    if len(peaks) <= 8:
        return sorted(range(len(peaks)), key=lambda k: k != y.blank)
    likely = [k for k in np.argsort(-peaks)[:ROWS].tolist() if peaks[k] >= 0.05]
    heard = {k: np.argmax(window[:, k] >= peaks[k] / 2) for k in {*likely, *used} - {y.blank}}
    # The space goes last: its glyph hangs low, and would touch the name of a row below it.
    return [y.blank, *sorted(heard, key=lambda k: (k == y.alphabet.delimiter, heard[k], k))]


def text_bars(
    texts: ctc.Distribution | Sequence[ctc.Transcript],
    selected: tuple[int, int] | None = None,
    height: int = theme.HEIGHT,
    narrow: bool = False,
) -> go.Figure:
    """A bar for each text, likeliest first, cut into its paths. `selected` is (text, path).

    Where paths are too many to list, a bar has two parts: its best path, and all the others.
    Greedy's text is pointed out. `narrow` leaves more of the width to the numbers.
    """
    shown = shown_texts(texts) if isinstance(texts, ctc.Distribution) else texts
    top, greedy = shown[0].log_prob, ctc.greedy(shown[0].emissions)
    traces, labels, totals = [], [], []
    for rank, (text, name) in enumerate(zip(shown, bar_names(shown))):
        is_greedy = text.labelling == greedy.labelling
        shares, paths = _segments(text, top)
        traces.append(_bar(rank, shares, paths, is_rival=is_greedy and rank > 0))
        tag = "  ← " + _("greedy") if is_greedy else ""
        labels.append((0, rank - 0.47, f"<b>{escape.chart(name)}</b>{tag}"))
        totals.append((sum(shares), rank, f"  <b>{show_prob(text.log_prob)}</b>"))
        if selected and selected[0] == rank:
            part = min(selected[1], len(shares) - 1)
            box = (sum(shares[:part]), sum(shares[: part + 1]), rank - 0.26, rank + 0.26)
            traces.append(shapes.boxes([box], shapes.CLEAR, INK, 3))
    traces.append(shapes.words([*labels, *totals], textposition="middle right", cliponaxis=False))
    return theme.figure(
        traces,
        height=height,
        barmode="overlay",
        margin={"l": 8, "r": 8, "t": 4, "b": 4},
        xaxis=shapes.axis(-0.01, 1.3 if narrow else 1.22, visible=False),
        yaxis=shapes.axis(max(len(shown), 2.5) - 0.65, -0.72, visible=False),
    )


def _bar(rank: int, shares: list[float], paths: list[str], is_rival: bool) -> shapes.Trace:
    marker = {"color": GREY if rank else BLUE, "line": {"color": WHITE, "width": 1.5}}
    if is_rival:  # hatched faintly, so that the paths can be read on it
        marker = theme.hatched(FAINT_VERMILION) | {"line": {"color": VERMILION, "width": 1.5}}
    fitting = [path * (share > 0.024 * len(path) + 0.02) for path, share in zip(paths, shares)]
    return {
        "type": "bar",
        "orientation": "h",
        "x": shares,
        "y": [rank] * len(shares),
        "base": np.cumsum([0, *shares[:-1]]).tolist(),
        "width": 0.5,
        "marker": marker,
        "unselected": {"marker": {"opacity": 1}},
        "customdata": [[f"{rank + 1}.{i + 1}"] for i in range(len(shares))],
        "hoverinfo": "none",
        "text": [escape.chart(path) for path in fitting] + [""] * (len(shares) - len(paths)),
        "textfont": {"color": INK if is_rival else WHITE},
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "constraintext": "none",
    }


def shown_texts(distribution: ctc.Distribution) -> list[Listed]:
    """The likeliest few, and greedy's text in any case."""
    greedy = ctc.greedy(distribution[0].emissions).labelling
    rest = [text for text in distribution.texts[BARS - 1 :] if text.labelling == greedy]
    return [*distribution.texts[: BARS - 1], *(rest or distribution.texts[BARS - 1 : BARS])]


def bar_names(texts: Sequence[ctc.Transcript]) -> list[str]:
    """A long text is named by how it differs from the best."""
    if max(len(text.symbols) for text in texts) <= 24:
        return [text.symbols or _("(empty)") for text in texts]
    best = texts[0].text
    return [_("the best text"), *(_changes(best, text.text) for text in texts[1:])]


def _changes(best: str, other: str) -> str:
    pairs = parts.changes(best, other)
    named = ", ".join("…" if before == "…" else f"{before} → {after}" for before, after in pairs)
    return parts.clipped(named, 40) or _("the same, but for spaces")


def _segments(text: ctc.Transcript, top: float) -> tuple[list[float], list[str]]:
    """Each part's length, the longest bar being 1, and the names of the parts that are paths."""
    whole = math.exp(text.log_prob - top)
    if isinstance(text, Listed):
        shares = [prob / math.exp(top) for _path, prob in text.paths[: SEGMENTS - 1]]
        shares = shares[: max(1, sum(share >= THINNEST for share in shares))]
        glyphs = text.emissions.alphabet.glyphs
        names = [" ".join(glyphs[k] for k in path) for path, _prob in text.paths[: len(shares)]]
        return shares + [whole - sum(shares)] * (len(text.paths) > len(shares)), names
    best = math.exp(align(text).log_prob - top)
    return [best, max(whole - best, 0.0)], [""]
