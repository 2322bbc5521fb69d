"""Scatter plots of word vectors: a flat map, and cosines against given scores."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from lmedu.figures.theme import (
    BLUE,
    GREY,
    VERMILION,
    figure,
    hollow,
)
from lmedu.i18n import _
from lmedu.subword.explain.word_map import ListMap, Projection, WordMap
from lmedu.subword.similarity.evaluation import Similarity
from lmedu.text import escape

SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
DISTANCES = (8, 24, 44, 68, 96, 130)  # pixels between a point and its label, in order of preference
ALONG_A_LINE = np.linspace(0.1, 1, 10)[:, None, None]  # where a label's line is tested
CROSSING = 10  # a line through another label is as bad as an overlap of so many square pixels
MOST_PAIRS = 5000  # in each group of a scatter plot; more would make the page slow
LEADER = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": GREY, "standoff": 6}


class Room(NamedTuple):
    """The pixels that a map will have. Its labels are placed so that they do not overlap there."""

    width: int = 830
    height: int = 450
    font_size: int = 15


ROOM = Room()
Group = tuple[Sequence[int], str, dict[str, Any]]  # positions of words, their name and their marker


def word_map(flat: WordMap, room: Room = ROOM) -> go.Figure:
    """A word and its neighbours in two dimensions; the truly nearest are filled."""
    positions = range(len(flat.words))
    groups: list[Group] = [
        (positions[1 : 1 + flat.checked], _("truly nearest"), {"color": BLUE, "size": 12}),
        (positions[1 + flat.checked :], _("other neighbours"), hollow() | {"size": 10}),
        ([0], _("the word"), {"color": VERMILION, "size": 18, "symbol": "star"}),
    ]
    return _map(flat, groups, room)


def list_map(flat: ListMap, room: Room = ROOM) -> go.Figure:
    """Any words in two dimensions; those in the vocabulary are filled."""
    known = [position for position, is_known in enumerate(flat.known) if is_known]
    unknown = [position for position, is_known in enumerate(flat.known) if not is_known]
    groups: list[Group] = [
        (known, _("in the vocabulary"), {"color": BLUE, "size": 12}),
        (unknown, _("from its pieces only"), hollow(VERMILION) | {"size": 10}),
    ]
    return _map(flat, groups, room)


def _map(flat: Projection, groups: Sequence[Group], room: Room) -> go.Figure:
    low, high = flat.points.min(axis=0), flat.points.max(axis=0)
    margin = (high - low) * (0.15, 0.1) + 1e-3
    low, high = low - margin, high + margin
    plot = np.array([room.width - 3 * room.font_size, room.height - 6 * room.font_size])
    offsets = _label_offsets(flat.words, (flat.points - low) / (high - low) * plot, plot, room)
    traces = [
        {
            "type": "scatter",
            "x": flat.points[list(members), 0].tolist(),
            "y": flat.points[list(members), 1].tolist(),
            "text": [escape.chart(flat.words[member]) for member in members],
            "name": name,
            "mode": "markers",
            "marker": marker,
            "hoverinfo": "skip",
        }
        for members, name, marker in groups
    ]
    labels = [
        {"text": escape.chart(word), "x": x, "y": y, "ax": right, "ay": -up} | LEADER
        for word, (x, y), (right, up) in zip(flat.words, flat.points.tolist(), offsets)
    ]
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False, "showline": True}
    across, up = np.transpose([low, high]).tolist()
    return figure(
        traces,
        height=room.height,
        showlegend=True,
        annotations=labels,
        xaxis=bare | {"title": _("first principal component"), "range": across},
        yaxis=bare | {"title": _("second principal component"), "range": up},
    )


def similarity_scatter(result: Similarity) -> go.Figure:
    """Each pair's given score against its cosine. The legend says if some pairs are left out."""
    names = np.array([*map("{} / {}".format, result.pairs.first, result.pairs.second)], object)
    traces = []
    for group, name, marker in (
        (result.seen, _("both words seen"), {"color": BLUE}),
        (~result.seen, _("with an unseen word"), {"color": VERMILION, "symbol": "x"}),
    ):
        chosen = np.flatnonzero(group & result.scored)
        if len(chosen) > MOST_PAIRS:
            name = _(
                "{group}: the first {shown:,} of {count:,} pairs",
                group=name,
                shown=MOST_PAIRS,
                count=len(chosen),
            )
            chosen = chosen[:MOST_PAIRS]
        points = go.Scatter(
            x=result.pairs.scores[chosen],
            y=result.cosines[chosen],
            name=name,
            mode="markers",
            marker=marker | {"size": 8, "opacity": 0.7},
            hoverinfo="text",
            hovertext=[escape.chart(pair) for pair in names[chosen]],
        )
        traces.append(points)
    return figure(
        traces, showlegend=True, xaxis={"title": _("given score")}, yaxis={"title": _("cosine")}
    )


def _label_offsets(
    words: Sequence[str], points: np.ndarray, plot: np.ndarray, room: Room
) -> list[list[float]]:
    """For each label in turn, the nearest place that covers least. All lengths are in pixels."""
    boxes = [(*point, 6, 6) for point in points]  # centre, half width, half height
    offsets = []
    for word, point in zip(words, points):
        ems = sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.52 for letter in word)
        half = np.array([ems, 1.2]) * room.font_size / 2 + (2, 0)
        spots = point + np.vstack([SIDES * (half + distance) for distance in DISTANCES])
        spots = np.clip(spots, half, plot - half)
        taken = np.array(boxes)
        overlap = np.maximum(0, half + taken[:, 2:] - np.abs(spots[:, None] - taken[:, :2]))
        lines = point + ALONG_A_LINE * (spots - point)
        labels = taken[len(points) :]
        crossed = (np.abs(lines[:, :, None] - labels[:, :2]) < labels[:, 2:]).all(axis=3)
        cost = overlap.prod(axis=2).sum(axis=1) + CROSSING * crossed.any(axis=0).sum(axis=1)
        best = spots[cost.argmin()]
        offsets.append((best - point).tolist())
        boxes.append((*best, *half))
    return offsets
