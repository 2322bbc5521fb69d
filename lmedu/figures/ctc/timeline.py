"""The words, the matrix, the spectrogram and the waveform, on one axis of time."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmedu import ctc
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import BLUE, GREY, INK, VERMILION, WHITE
from lmedu.i18n import _
from lmedu.sound import Sound, spectrum
from lmedu.text import escape

Letter = tuple[float, int, str]  # its time, its row and its text

COLUMNS = 400  # of the waveform and the spectrogram
ROWS = 24  # of the matrix, besides the symbols of the path
WORD_ROWS = 2  # neighbours take turns, so that long words do not overlap
LETTERS, NARROW_LETTERS = (62, 9), (36, 6)  # how many fit across and down the matrix
# The bottom and the top of each part, as shares of the height.
WITH_SOUND = {"y": (0.83, 1), "y2": (0.39, 0.81), "y3": (0.15, 0.37), "y4": (0, 0.14)}
WITHOUT_SOUND = {"y": (0.83, 1), "y2": (0, 0.81)}


def timeline(
    alignment: ctc.Alignment,
    clip: Sound | None,
    frames: range,
    selected: range | None = None,
    wrong: Collection[int] = (),
    height: int = theme.HEIGHT,
    narrow: bool = False,
) -> go.Figure:
    """These `frames`, with the `selected` ones outlined. `wrong` numbers the misheard words.

    The axis is in seconds. Without a `clip`, nothing says how long a frame is, so it counts frames.
    `narrow` writes the names of the parts on them, and not beside them.
    """
    unit, shift = (alignment.frame_seconds, 0.0) if clip else (1.0, 0.5)
    edges = [frame * unit + shift for frame in range(len(alignment.path) + 1)]
    start, end = edges[frames.start], edges[frames.stop]
    matrix, rows = _matrix(alignment, frames, edges, narrow)
    traces = [*_words(alignment, frames, edges, wrong, narrow), *matrix]
    ranges = {"y": (WORD_ROWS - 0.3, -0.5), "y2": (rows + 0.2, -1)}
    if clip:
        traces += _sound(clip, start, end)
        ranges |= {"y3": (0, clip.rate / 2), "y4": (-1, 1)}
    domains = WITH_SOUND if clip else WITHOUT_SOUND
    names = {"y2": _("matrix"), "y3": _("spectrogram"), "y4": _("waveform")}
    if narrow:
        del names["y2"]  # it would cover letters
    layout = {
        f"yaxis{name[1:]}": shapes.axis(*ranges[name], domain=domain, visible=False)
        for name, domain in domains.items()
    }
    ticks: dict[str, Any] = (
        {"ticksuffix": " " + _("s")} if clip else {"tickprefix": _("frame") + " "}
    )
    if not clip and len(frames) <= 8:
        ticks["dtick"] = 1
    return theme.figure(
        traces,
        height=height,
        margin={"l": 16 if narrow else 88, "r": 8, "t": 4, "b": 24},
        xaxis=shapes.axis(start, end, anchor=list(domains)[-1], tickangle=0, nticks=8, **ticks),
        annotations=[_name(names[y], domains[y], narrow) for y in domains if y in names],
        shapes=[_outline(edges[selected.start], edges[selected.stop])] if selected else [],
        **layout,
    )


def _words(
    alignment: ctc.Alignment,
    frames: range,
    edges: Sequence[float],
    wrong: Collection[int],
    narrow: bool,
) -> list[shapes.Trace]:
    bars: dict[bool, list[shapes.Box]] = {False: [], True: []}
    names = []
    for number, word in enumerate(alignment.words):
        if word.first < frames.stop and word.stop > frames.start:
            left, right = edges[max(word.first, frames.start)], edges[min(word.stop, frames.stop)]
            row = number % WORD_ROWS
            bars[number in wrong].append((left, right, row + 0.42, row + 0.52))
            name = escape.chart(parts.clipped(word.text, 16)) + " ✗" * (number in wrong)
            names.append(((left + right) / 2, row, name))
    return [
        shapes.boxes(bars[False], BLUE, BLUE, 0.5),
        shapes.boxes(bars[True], VERMILION, VERMILION, 0.5),
        _written(names, 12 if narrow else 16) | {"cliponaxis": False},
    ]


def _matrix(
    alignment: ctc.Alignment, frames: range, edges: Sequence[float], narrow: bool
) -> tuple[list[shapes.Trace], int]:
    """The rows are too thin to be named, so each label of the path is written on its cell."""
    y = alignment.score.emissions
    peaks = y.probs[frames].max(axis=0)
    likely = [k for k in np.argsort(-peaks)[:ROWS].tolist() if peaks[k] >= 0.05]
    used = {y.blank, *likely, *alignment.path[frames.start : frames.stop]}
    symbols = sorted(used, key=lambda k: (k != y.blank, k != y.alphabet.delimiter, y.labels[k]))
    times = edges[frames.start : frames.stop + 1]
    cells = y.probs[np.ix_(frames, symbols)].T.round(2)
    letters = [
        ((edges[label.first] + edges[label.stop]) / 2, symbols.index(k), escape.chart(label.text))
        for label, k in zip(alignment.labels, alignment.score.labelling)
        if label.first in frames and k != y.alphabet.delimiter
    ]
    across, down = NARROW_LETTERS if narrow else LETTERS
    letters = _moved_apart(letters, (times[-1] - times[0]) / across, (len(symbols) + 1) / down)
    written = _written(letters, 11 if narrow else 14)
    traces = [shapes.heatmap(times, range(len(symbols)), cells, gap=0), written]
    return [trace | {"yaxis": "y2"} for trace in traces], len(symbols)


def _written(texts: Sequence[Letter], size: int) -> shapes.Trace:
    """Time fixes the room for these, so they cannot grow on a projector as other text does."""
    return shapes.words(texts) | {"textfont": {"color": INK, "size": size}}


def _moved_apart(letters: Sequence[Letter], width: float, height: float) -> list[Letter]:
    """A letter that would touch an earlier one goes a little to the right."""
    placed: list[Letter] = []
    for x, row, text in letters:
        ends = [left + width for left, other, _text in placed if abs(other - row) < height]
        placed.append((max([x, *ends]), row, text))
    return placed


def _sound(clip: Sound, start: float, end: float) -> list[shapes.Trace]:
    edges = np.linspace(start, end, COLUMNS + 1)
    times = ((edges[:-1] + edges[1:]) / 2).round(4)
    level = spectrum.spectrogram(clip, times)
    frequencies = np.linspace(0, clip.rate / 2, len(level)).tolist()
    white = max(-spectrum.RANGE_DB, float(np.median(level)) - 10)  # so that noise stays light
    shades = {"colorscale": [[0, WHITE], [1, INK]], "zmin": white, "zmax": 0}
    picture = shapes.heatmap(times.tolist(), frequencies, level.astype(np.int8), gap=0) | shades
    low, high = spectrum.outline(clip, edges)
    heights = np.concatenate([high, low[::-1]]) / (np.abs(clip.samples).max() or 1)
    ys = heights.astype(float).round(2).tolist()
    style = {"mode": "lines", "fill": "toself", "fillcolor": GREY}
    there_and_back = [*times.tolist(), *times[::-1].tolist()]
    wave = shapes.scatter(there_and_back, ys, line={"color": GREY, "width": 0.5}, **style)
    return [picture | {"yaxis": "y3"}, wave | {"yaxis": "y4"}]


def _name(text: str, domain: tuple[float, float], narrow: bool) -> dict[str, Any]:
    beside = {"x": 0, "xshift": -4, "y": sum(domain) / 2, "font": {"color": GREY}}
    on_top = {"x": 1, "y": domain[1], "yanchor": "top", "font": {"color": GREY, "size": 10}}
    place = on_top | {"bgcolor": "rgba(255,255,255,0.7)", "borderpad": 0} if narrow else beside
    return {"text": text, "xref": "paper", "yref": "paper", "xanchor": "right", **place}


def _outline(left: float, right: float) -> dict[str, Any]:
    place = {"x0": left, "x1": right, "yref": "paper", "y0": 0, "y1": 0.82}
    return {"type": "rect", "line": {"color": INK, "width": 1.5}, **place}
