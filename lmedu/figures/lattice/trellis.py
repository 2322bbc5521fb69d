"""The trellis of a search: the typed line across, and under each token the words for it."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import plotly.graph_objects as go

from lmedu.figures import shapes, theme
from lmedu.figures.lattice import labels, placing
from lmedu.figures.theme import BLUE, GREY, INK, PALE, VERMILION, WHITE
from lmedu.i18n import _
from lmedu.lattice import Node, Path, Search
from lmedu.text import escape

HALF_HEIGHT = 0.43
GAP_LETTERS = 7  # between two boxes, for the arrows; at most a third of a position


class Scene(NamedTuple):
    """One moment of a search.

    upto      the last column that is filled
    selected  the number of the node in focus
    traced    how many nodes of the best path are marked, from its end
    rival     another path to mark, which is called `rival_name`
    losers    the nodes from which a worse way leads into the selected one
    ahead     how many positions after it should be in sight too
    """

    upto: int
    selected: int
    traced: int = 0
    rival: Path | None = None
    rival_name: str = ""
    losers: tuple[int, ...] = ()
    ahead: int = 0


def trellis(search: Search, scene: Scene, room: float = 100, rows: int = 5) -> go.Figure:
    """As much of the trellis as fits `room` letters and `rows` boxes. It says what it omits."""
    grid = _Grid(search, scene, room, rows)
    filled = [node for node in grid.nodes if node.step.end <= scene.upto]
    waiting = [node for node in grid.nodes if node.step.end > scene.upto]
    best = [node for node in filled if node.number in search.backtrace[: scene.traced]]
    rival = [node for node in grid.rival if node in filled]
    apart = [node for node in rival if node.number not in search.backtrace]
    selected = grid.selected
    # Among boxes of many widths, the arrows of all columns would cross the words.
    pointing = [n for n in filled if not grid.has_spans or n.step.end == scene.upto]
    losing = [search.node(number) for number in scene.losers if number in grid.rows]
    rival_name = {"name": escape.chart(scene.rival_name), "showlegend": bool(scene.rival)}
    traces = [
        shapes.boxes(map(grid.box, waiting), WHITE, PALE),
        shapes.boxes(map(grid.box, filled), WHITE, GREY, 1),
        shapes.boxes(map(grid.box, best), shapes.TINT, BLUE, 2),
        shapes.boxes([grid.box(selected)], shapes.CLEAR, INK, 3),
        shapes.lines((grid.link(selected, node) for node in losing), GREY, 1, dash="dot"),
        grid.pointers((node for node in pointing if node not in best), GREY, 1)
        | {"name": _("back-pointer"), "showlegend": True},
        grid.pointers([selected] if selected not in best else [], INK, 2),
        grid.pointers(best, BLUE, 3) | {"name": _("best path"), "showlegend": True},
        shapes.boxes(
            (grid.box(node, 0.05) for node in apart), shapes.CLEAR, VERMILION, 2, dash="dash"
        ),
        shapes.lines(grid.along(rival), VERMILION, 2, dash="dash") | rival_name,
        shapes.words([(*grid.middle(node), grid.caption(node)) for node in filled]),
        shapes.words([(*grid.middle(node), grid.word(node)) for node in waiting], GREY),
        shapes.words(grid.omitted(), GREY),
        shapes.targets([(*grid.middle(node), str(node.number)) for node in filled], 40),
    ]
    bottom = grid.height - (0.05 if grid.omitted() else 0.4)
    return theme.figure(
        [{"showlegend": False} | trace for trace in traces],
        height=90 + 50 * rows,
        showlegend=True,
        legend=shapes.LEGEND | {"y": 0, "yanchor": "top"},
        margin={"l": 2, "r": 2, "t": 24, "b": 26},
        xaxis=grid.axis(),
        yaxis=shapes.axis(bottom, -0.52, visible=False),
    )


class _Grid:
    """The nodes in sight, and the coordinates and labels of each."""

    def __init__(self, search: Search, scene: Scene, room: float, rows: int) -> None:
        self.search = search
        self.selected = search.node(scene.selected)
        self.positions = placing.window(search, self.selected, room, scene.ahead)
        self.has_spans = placing.has_spans(search, self.positions)
        self.letters = room / len(self.positions)
        self.inset = min(1 / 3, GAP_LETTERS / self.letters) / 2
        self.rival = placing.nodes_of(search, scene.rival, self.positions) if scene.rival else []
        best = placing.nodes_of(search, search.best, self.positions) if search.best else []
        before = search.node(self.selected.previous or 0)
        wanted = [self.selected, *best, *self.rival, before]
        placed = placing.place(search, self.positions, wanted, rows)
        self.nodes = [node for node, _row in placed]
        self.rows = {node.number: row for node, row in placed}
        self.height = max(3, 1 + max(self.rows.values()))

    def box(self, node: Node, margin: float = 0.0) -> shapes.Box:
        start = max(placing.span(node).start, self.positions.start)
        inset = self.inset - 12 * margin / self.letters
        row, half = self.rows[node.number], HALF_HEIGHT + margin
        return start + inset, node.step.end - inset, row - half, row + half

    def middle(self, node: Node) -> shapes.Point:
        left, right, _top, _bottom = self.box(node)
        return (left + right) / 2, self.rows[node.number]

    def link(self, node: Node, before: Node) -> tuple[shapes.Point, shapes.Point]:
        """From a node back to one before it. One that is omitted stands under its column."""
        start = self.box(node)[0], self.rows[node.number]
        if before.step.end <= self.positions.start:
            return start, (self.positions.start, self.rows[node.number])
        return start, (
            before.step.end - self.inset,
            self.rows.get(before.number, self.height - 0.3),
        )

    def pointers(self, nodes: Iterable[Node], colour: str, width: float) -> shapes.Trace:
        pairs = [(node, node.previous) for node in nodes if node.previous is not None]
        links = [self.link(node, self.search.node(previous)) for node, previous in pairs]
        return shapes.arrows(links, colour, width)

    def along(self, nodes: list[Node]) -> list[tuple[shapes.Point, shapes.Point]]:
        """A path's links, set a little lower, so that back-pointers do not cover them."""
        links = (self.link(node, before) for before, node in pairwise(nodes))
        return [((x, y + 0.2), (to_x, to_y + 0.2)) for (x, y), (to_x, to_y) in links]

    def word(self, node: Node) -> str:
        return escape.chart(labels.clipped(node.step.word, self._room(node)))

    def caption(self, node: Node) -> str:
        """The word over its score. What else the model remembers stands before it, in grey."""
        spare = self._room(node) - labels.width(node.step.word) - 1
        earlier = " ".join(node.context[:-1])
        if earlier and spare >= 2:
            ending = labels.ending(earlier, spare)
            earlier = f'<span style="color:{GREY}">{escape.chart(ending)}</span> '
        else:
            earlier = ""
        return f"{earlier}<b>{self.word(node)}</b><br>{labels.score(node.step.score)}"

    def _room(self, node: Node) -> float:
        left, right, _top, _bottom = self.box(node)
        return max(4, (right - left) * self.letters)

    def omitted(self) -> list[tuple[float, float, str]]:
        """Under each column, how many of its nodes are not drawn."""
        drawn = Counter(node.step.end for node in self.nodes)
        notes = []
        for position in self.positions:
            if count := len(placing.column(self.search, position + 1)) - drawn[position + 1]:
                more = _("{count} more", count=count) if self.letters > 11 else f"+{count}"
                notes.append((position + 0.5, self.height - 0.27, more))
        return notes

    def axis(self) -> dict[str, object]:
        """The typed tokens. Dots show that the line goes on."""
        tokens = dict(enumerate(self.search.lattice.tokens))
        names = [labels.clipped(tokens.get(at, ""), self.letters - 3) for at in self.positions]
        if self.positions.start > 0:
            names[0] = f"… {names[0]}"
        if self.positions.stop < len(tokens):
            names[-1] = f"{names[-1]} …"
        return shapes.axis(
            self.positions.start,
            self.positions.stop,
            side="top",
            automargin=False,
            tickangle=0,
            tickvals=[position + 0.5 for position in self.positions],
            ticktext=[f"<b>{escape.chart(name)}</b>" for name in names],
        )
