"""Beam search as a lattice: frames across, ranks down."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.beam.steps import Candidate
from lmedu.ctc.paths import show_prob
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import BLUE, GREY, INK, WHITE
from lmedu.i18n import _
from lmedu.text import escape

FRAMES, KEPT, PRUNED = 5, 4, 2
HALF = 0.39  # of a box's width


def beam_lattice(
    steps: Sequence[ctc.BeamStep],
    upto: int | None = None,
    selected: ctc.Labelling | None = None,
    at_once: int = FRAMES,
) -> go.Figure:
    """The beam up to step `upto`, counted from 0, with `at_once` frames in sight.

    Two arrows into one box are a merge.
    """
    upto = len(steps) - 1 if upto is None else upto
    # Pages overlap by a frame, so that the current one always has its sources beside it.
    first = max(0, min((upto - 1) // (at_once - 1) * (at_once - 1), len(steps) - at_once))
    frames = range(first, min(first + at_once, len(steps)))
    columns = {t + 1: shown_candidates(steps[t]) for t in frames}
    rows = max(map(len, columns.values()))
    placed = [(x, y, c) for x in columns if x <= upto + 1 for y, c in enumerate(columns[x])]
    alphabet = steps[0].emissions.alphabet
    captions = []
    for step in steps[first : upto + 1]:
        x, column = step.frame, columns[step.frame]
        names = parts.told_apart(alphabet, [candidate.labelling for candidate in column], 7)
        for y, (name, candidate) in enumerate(zip(names, column)):
            mass = show_prob(candidate.log_mass)
            captions.append((x, y - 0.06, f"<b>{escape.chart(name)}</b>  {mass}"))
        lost = max(0.0, round(-math.expm1(step.log_kept), 12))
        captions.append((x, rows - 0.1, _("lost so far: {p:.3g}", p=lost)))
    current = [(x, y, c) for x, y, c in placed if x == upto + 1]
    ring = [_box(x, y) for x, y, c in current if c.labelling == selected]
    unnamed = [
        *_sources(placed),
        shapes.boxes(ring, shapes.CLEAR, INK, 3.5),
        shapes.words(captions),
        shapes.targets([(x, y, parts.node_id(c.labelling)) for x, y, c in current]),
    ]
    return theme.figure(
        [*_boxes(placed), *(trace | {"showlegend": False} for trace in unnamed)],
        height=110 + 52 * rows,
        showlegend=True,
        legend=shapes.LEGEND,
        xaxis=shapes.axis(
            first + 0.55,
            first + max(len(frames), 2) + 0.45,
            tickvals=list(columns),
            ticktext=[_("frame {number}", number=number) for number in columns],
        ),
        yaxis=shapes.axis(rows + 0.2, -0.55, visible=False),
    )


def shown_candidates(step: ctc.BeamStep) -> list[Candidate]:
    return step.kept(KEPT) + step.pruned(PRUNED)


def _box(x: float, y: float) -> shapes.Box:
    return x - HALF, x + HALF, y - 0.42, y + 0.42


def _boxes(placed: list[tuple[int, int, Candidate]]) -> list[shapes.Trace]:
    """A strip along the bottom of each box splits its mass by how the paths end."""
    in_blank, in_label = [], []
    for x, y, candidate in placed:
        split = x - HALF + 2 * HALF * math.exp(candidate.log_blank - candidate.log_mass)
        in_blank.append((x - HALF, split, y + 0.28, y + 0.42))
        in_label.append((split, x + HALF, y + 0.28, y + 0.42))
    kept, pruned = ([_box(x, y) for x, y, c in placed if c.kept == fate] for fate in (True, False))
    return [
        shapes.boxes(kept, WHITE, BLUE) | {"name": _("kept")},
        shapes.boxes(pruned, theme.PALE, GREY, dash="dot") | {"name": _("pruned")},
        shapes.boxes(in_blank, "#A9D1EA", BLUE, 0) | {"name": _("ends in a blank")},
        shapes.boxes(in_label, BLUE, BLUE, 0) | {"name": _("ends in its label")},
    ]


def _sources(placed: list[tuple[int, int, Candidate]]) -> list[shapes.Trace]:
    """A prefix gets mass from itself and from its parent, if they were kept a frame earlier."""
    row_of = {(x, c.labelling): y for x, y, c in placed if c.kept}
    single, merging = [], []
    for x, y, candidate in placed:
        origins = {(x - 1, candidate.labelling), (x - 1, candidate.labelling[:-1])}
        pairs = [((x - 1 + HALF, row_of[o]), (x - HALF, y)) for o in sorted(origins) if o in row_of]
        if len(pairs) == 2:
            merging += pairs
        else:
            single += pairs
    return [shapes.arrows(single, GREY, 1), shapes.arrows(merging, INK, 2)]
