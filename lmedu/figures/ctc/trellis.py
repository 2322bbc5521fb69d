"""The trellis of one text: frames across, the text's states down."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.arrays import Floats
from lmedu.ctc.paths import show_prob
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import INK, VERMILION
from lmedu.i18n import _
from lmedu.text import escape

FRAMES, STATES = 6, 7

Cell = tuple[int, int]  # a frame and a state, counted from 0


def forward_trellis(
    scored: ctc.Score,
    cell: Cell | None = None,
    alignment: ctc.Alignment | None = None,
    at_once: int = FRAMES,
) -> go.Figure:
    """`at_once` frames of the forward table around `cell`, with arrows from its predecessors.

    Each frame is shaded against its own largest cell. The cells of `alignment` are ringed.
    """
    t, s = cell or (len(scored.emissions) - 1, len(scored.states) - 1)
    window = _window(scored, (t, s), at_once)
    sources = [(t - 1, before) for before in scored.predecessors(s) if t]
    return _table(scored, scored.log_forward[window[0]], window, [(t, s), *sources], alignment)


def backward_trellis(
    scored: ctc.Score,
    cell: Cell = (0, 0),
    alignment: ctc.Alignment | None = None,
    at_once: int = FRAMES,
) -> go.Figure:
    """Like `forward_trellis`, but a cell is the sum of its successors in the next frame."""
    t, s = cell
    frames, states = len(scored.emissions), len(scored.states)
    # The window is the forward one, seen from the other end.
    across, down = _window(scored, (frames - 1 - t, states - 1 - s), at_once)
    window = (
        range(frames - across.stop, frames - across.start),
        range(states - down.stop, states - down.start),
    )
    sources = [(t + 1, later) for later in scored.successors(s) if t + 1 < frames]
    return _table(scored, scored.log_backward[window[0]], window, [cell, *sources], alignment)


def occupancy_trellis(
    scored: ctc.Score,
    cell: Cell = (0, 0),
    alignment: ctc.Alignment | None = None,
    at_once: int = FRAMES,
) -> go.Figure:
    """Like `forward_trellis`, with the share of the text's probability that passes each cell."""
    window = _window(scored, cell, at_once)
    with np.errstate(divide="ignore"):
        return _table(scored, np.log(scored.occupancy[window[0]]), window, [cell], alignment)


def _table(
    scored: ctc.Score,
    log_rows: Floats,
    window: tuple[range, range],
    marked: Sequence[Cell],
    alignment: ctc.Alignment | None,
) -> go.Figure:
    """`log_rows` are the window's frames. `marked` is a cell, then those that it sums."""
    frames, states = window
    (t, s), *sources = marked
    cells = log_rows[:, states]
    peaks = np.maximum(log_rows.max(axis=1, keepdims=True), -1e300)
    shares = np.where(cells > -np.inf, np.exp(cells - peaks), np.nan)
    places = [(f + 1, state) for f in frames for state in states]
    traces = [shapes.heatmap([f + 1 for f in frames], states, shares.T)]
    if alignment:
        rings = [parts.ring(f + 1, int(alignment.visited[f])) for f in frames]
        named = {"name": _("the text's likeliest path"), "showlegend": True}
        traces.append(shapes.boxes(rings, shapes.CLEAR, VERMILION, 2.5, dash="dash") | named)
    arrows = [
        ((t + 1 + 0.64 * (f - t), state), (t + 1 + 0.36 * (f - t), s + 0.14 * (state - s)))
        for f, state in sources
    ]
    unnamed = [
        shapes.boxes([parts.ring(t + 1, s)], shapes.CLEAR, INK, 3.5),
        shapes.arrows(arrows, INK, 2),
        shapes.words([(*place, show_prob(value)) for place, value in zip(places, cells.flat)]),
        shapes.targets([(x, state, f"{x}.{state + 1}") for x, state in places], 36),
    ]
    glyphs = scored.emissions.alphabet.glyphs
    labels = (escape.chart(parts.clipped(glyphs[scored.states[i]], 12)) for i in states)
    names = [f"{i + 1}:  <b>{label}</b>" for i, label in zip(states, labels)]
    return theme.figure(
        [*traces, *(trace | {"showlegend": False} for trace in unnamed)],
        height=110 + 42 * max(len(states), 3),
        showlegend=True,
        legend=shapes.LEGEND,
        xaxis=parts.frame_axis(frames),
        yaxis=shapes.axis(
            states[-1] + 0.5,
            states[0] - 0.5,
            title={"text": _("state")},
            tickvals=list(states),
            ticktext=names,
        ),
    )


def _window(scored: ctc.Score, cell: Cell, at_once: int) -> tuple[range, range]:
    """The frames and states to show, so that a cell has its predecessors in view."""

    def around(index: int, size: int, before: int, count: int) -> range:
        stride = size - before
        first = max(0, min((index - before) // stride * stride, count - size))
        return range(first, min(first + size, count))

    frames = around(cell[0], at_once, 1, len(scored.emissions))
    return frames, around(cell[1], STATES, 2, len(scored.states))
