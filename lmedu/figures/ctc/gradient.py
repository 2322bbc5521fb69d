"""The gradient of the CTC loss: frames across, symbols down."""

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import INK, WHITE
from lmedu.text import escape

FRAMES, SYMBOLS = 6, 7
SIGNED = [[0, "#6DB2DC"], [0.5, WHITE], [1, "#EBA673"]]
ROUNDING = 1e-12  # what is left when a probability and its occupancy are equal


def gradient_table(
    scored: ctc.Score, cell: tuple[int, int] | None = None, at_once: int = FRAMES
) -> go.Figure:
    """d loss / d logit in `at_once` frames around `cell`, which is a frame and a symbol.

    Of a large alphabet, only the symbols with the steepest gradient in these frames are shown.
    """
    y = scored.emissions
    t, k = cell or (0, y.blank)
    frames = parts.page_of(t, at_once, len(y))
    steepest = np.argsort(-np.abs(scored.gradient[frames]).max(axis=0), kind="stable").tolist()
    shown = steepest[:SYMBOLS] if k in steepest[:SYMBOLS] else [*steepest[: SYMBOLS - 1], k]
    symbols = sorted(shown, key=lambda symbol: (symbol != y.blank, symbol))
    rows = range(len(symbols))
    cells = scored.gradient[np.ix_(frames, symbols)]
    places = [(frame + 1, row) for frame in frames for row in rows]
    shades = shapes.heatmap([frame + 1 for frame in frames], rows, cells.T)
    traces = [
        shades | {"colorscale": SIGNED, "zmin": -1},
        shapes.boxes([parts.ring(t + 1, symbols.index(k))], shapes.CLEAR, INK, 3.5),
        shapes.words([(*place, signed(value)) for place, value in zip(places, cells.flat)]),
        shapes.targets([(x, row, f"{x}.{symbols[row] + 1}") for x, row in places], 36),
    ]
    names = [escape.chart(parts.clipped(y.alphabet.glyphs[symbol], 12)) for symbol in symbols]
    return theme.figure(
        traces,
        height=110 + 42 * max(len(symbols), 3),
        xaxis=parts.frame_axis(frames),
        yaxis=shapes.axis(len(symbols) - 0.5, -0.5, tickvals=list(rows), ticktext=names),
    )


def signed(value: float) -> str:
    return "0" if abs(value) < ROUNDING else f"{value:+.3g}"
