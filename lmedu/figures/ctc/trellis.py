"""The forward trellis: frames across, the text's states down."""

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.figures import theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import INK, VERMILION
from lmedu.i18n import _
from lmedu.text import escape

FRAMES, STATES = 6, 9


def forward_trellis(
    scored: ctc.Score, cell: tuple[int, int] | None = None, alignment: ctc.Alignment | None = None
) -> go.Figure:
    """The part of the trellis around `cell`, a (frame, state), with arrows from its predecessors.

    Each frame is shaded against its own largest cell. The cells of `alignment` are ringed.
    """
    t, s = cell or (len(scored.emissions) - 1, len(scored.states) - 1)
    frames, states = trellis_window(scored, t, s)
    cells = scored.log_forward[np.ix_(frames, states)]
    peaks = np.maximum(scored.log_forward[frames].max(axis=1, keepdims=True), -1e300)
    shares = np.where(cells > -np.inf, np.exp(cells - peaks), np.nan)
    places = [(f + 1, state) for f in frames for state in states]
    traces = [parts.heatmap([f + 1 for f in frames], states, shares.T)]
    if alignment:
        rings = [_ring(f + 1, int(alignment.visited[f])) for f in frames]
        named = {"name": _("forced alignment"), "showlegend": True}
        traces.append(parts.boxes(rings, parts.CLEAR, VERMILION, 2.5, dash="dash") | named)
    sources = scored.predecessors(s) if t else []
    unnamed = [
        parts.boxes([_ring(t + 1, s)], parts.CLEAR, INK, 3.5),
        parts.arrows(
            [((t + 0.36, before), (t + 0.64, s + 0.14 * (before - s))) for before in sources],
            INK,
            2,
        ),
        parts.words([(*place, parts.prob(value)) for place, value in zip(places, cells.flat)]),
        parts.targets([(x, state, f"{x}.{state + 1}") for x, state in places], 36),
    ]
    glyphs = scored.emissions.alphabet.glyphs
    labels = (escape.chart(parts.clipped(glyphs[scored.states[i]], 12)) for i in states)
    names = [f"{i + 1}:  <b>{label}</b>" for i, label in zip(states, labels)]
    return theme.figure(
        [*traces, *(trace | {"showlegend": False} for trace in unnamed)],
        height=110 + 42 * max(len(states), 3),
        showlegend=True,
        legend=parts.LEGEND,
        xaxis=parts.axis(frames[0] + 0.5, frames[-1] + 1.5, title=_("frame"), dtick=1),
        yaxis=parts.axis(states[-1] + 0.5, states[0] - 0.5, tickvals=list(states), ticktext=names),
    )


def trellis_window(scored: ctc.Score, frame: int, state: int) -> tuple[range, range]:
    """The frames and states to show, so that a cell has its predecessors in view."""

    def around(index: int, size: int, before: int, count: int) -> range:
        stride = size - before
        first = max(0, min((index - before) // stride * stride, count - size))
        return range(first, min(first + size, count))

    return around(frame, FRAMES, 1, len(scored.emissions)), around(
        state, STATES, 2, len(scored.states)
    )


def _ring(x: float, y: float) -> parts.Box:
    return x - 0.47, x + 0.47, y - 0.44, y + 0.44
