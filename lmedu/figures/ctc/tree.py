"""Exact search as a growing tree of prefixes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import plotly.graph_objects as go

from lmedu import ctc
from lmedu.ctc.exact.prefix import Prefix
from lmedu.ctc.exact.results import Child
from lmedu.ctc.paths import show_prob
from lmedu.figures import shapes, theme
from lmedu.figures.ctc import parts
from lmedu.figures.theme import BLUE, GREY, INK, WHITE
from lmedu.i18n import _
from lmedu.text import escape

STEPS_AT_ONCE = 2
ROWS, TALL_ROWS = 6, 3  # so many boxes of two lines, or of three, fit above each other
CHILDREN = 3
HALF_WIDTH, HALF_HEIGHT = 0.43, 0.45


@dataclass
class _Node:
    labelling: ctc.Labelling
    appears: int  # the step that first shows it
    child: Child | None = None
    prefix: Prefix | None = None
    expanded: int | None = None
    children: list["_Node"] = field(default_factory=list)
    x: float = 0.0
    y: float = 0.0


def prefix_tree(
    steps: Sequence[ctc.PrefixStep], upto: int | None = None, narrow: bool = False
) -> go.Figure:
    """The tree after step `upto`, counted from 0; by default, the last.

    A long search is shown a few steps at a time, with each prefix's most promising children.
    `narrow` gives each number a line of its own, however tall that makes the tree.
    """
    upto = len(steps) - 1 if upto is None else upto
    page = parts.page_of(upto, STEPS_AT_ONCE, len(steps))
    chunk = steps if _fits_at_once(steps) else [steps[i] for i in page]
    nodes, rows = _grow(chunk)
    now = steps[upto]
    gap = "<br>" if narrow or rows <= TALL_ROWS else "  "
    visible = [node for node in nodes if node.appears <= now.number]
    edges = [
        ((node.x + HALF_WIDTH, node.y), (child.x - HALF_WIDTH, child.y))
        for node in visible
        for child in node.children
        if child.appears <= now.number
    ]
    traces = [shapes.arrows(edges) | {"showlegend": False}]
    traces += _boxes(visible, now)
    captions = shapes.words([(n.x, n.y, _caption(n, now, gap)) for n in visible])
    clicks = [(n.x, n.y, parts.node_id(n.labelling)) for n in visible if _is_at(n, now)]
    traces += [trace | {"showlegend": False} for trace in (captions, shapes.targets(clicks, 60))]
    return theme.figure(
        traces,
        height=50 + max(rows, 2) * (76 if now.bound == "classic" else 52),
        showlegend=True,
        legend=shapes.LEGEND,
        xaxis=shapes.axis(-0.5, max(2, *(node.x for node in nodes)) + 0.5, visible=False),
        yaxis=shapes.axis(max(rows, 2) - 0.5, -0.5, visible=False),
    )


def _fits_at_once(steps: Sequence[ctc.PrefixStep]) -> bool:
    if len(steps) > 6:
        return False
    nodes, rows = _grow(steps)
    depth = max(node.x for node in nodes)
    return (depth <= 2 and rows <= ROWS) or (depth == 3 and rows <= TALL_ROWS)


def _boxes(nodes: list["_Node"], now: ctc.PrefixStep) -> list[shapes.Trace]:
    styles = {
        "current": (WHITE, INK, 3.5, "solid", _("this step")),
        "best": ("#B5D8EE", BLUE, 3.5, "solid", _("★ best so far")),
        "open": (shapes.TINT, BLUE, 1.5, "solid", _("open")),
        "expanded": (WHITE, GREY, 1, "solid", _("expanded")),
        "pruned": (shapes.SHADE, GREY, 1.5, "dot", _("pruned")),
    }
    corners: dict[str, list[shapes.Box]] = {fate: [] for fate in styles}
    for n in nodes:
        box = (n.x - HALF_WIDTH, n.x + HALF_WIDTH, n.y - HALF_HEIGHT, n.y + HALF_HEIGHT)
        corners[_fate(n, now)].append(box)
    return [
        shapes.boxes(corners[fate], fill, line, width, dash=dash) | {"name": name}
        for fate, (fill, line, width, dash, name) in styles.items()
    ]


def _grow(steps: Sequence[ctc.PrefixStep]) -> tuple[list[_Node], int]:
    """Every node of these steps in its final place, and the number of rows that they take."""
    nodes: dict[ctc.Labelling, _Node] = {}
    roots = []
    for step in steps:
        labelling = step.prefix.labelling
        if labelling not in nodes:
            nodes[labelling] = _Node(labelling, step.number)
            roots.append(nodes[labelling])
        node = nodes[labelling]
        node.prefix, node.expanded = step.prefix, step.number
        promising = sorted(step.children, key=lambda child: -child.log_bound)[:CHILDREN]
        for child in sorted(promising, key=lambda child: child.label):
            longer = (*labelling, child.label)
            nodes[longer] = _Node(longer, step.number, child, child.prefix)
            node.children.append(nodes[longer])
    rows = 0
    for root in roots:
        rows = _place(root, 0, rows)
    return list(nodes.values()), rows


def _place(node: _Node, depth: int, row: int) -> int:
    """Give each leaf a row, and put a parent midway between its children."""
    node.x, node.y = depth, row
    for child in node.children:
        row = _place(child, depth + 1, row)
    if not node.children:
        return row + 1
    node.y = (node.children[0].y + node.children[-1].y) / 2
    return row


def _is_at(node: _Node, now: ctc.PrefixStep) -> bool:
    """Whether this step computed the node's masses."""
    return node.expanded == now.number or (node.appears == now.number and now.bound == "classic")


def _fate(node: _Node, now: ctc.PrefixStep) -> str:
    if node.expanded == now.number:
        return "current"
    if node.labelling == now.best.labelling:
        return "best"
    if node.expanded is not None and node.expanded < now.number:
        return "expanded"
    return "open" if node.child and now.is_open(node.child) else "pruned"


def _caption(node: _Node, now: ctc.PrefixStep, gap: str) -> str:
    name = escape.chart(parts.tail(now.emissions.alphabet, node.labelling))
    lines = [f"<b>{name}</b>" + " ★" * (node.labelling == now.best.labelling)]
    if now.bound == "classic" and node.prefix:
        lines.append(_("exactly {p}", p=_exactly(now.emissions, node.prefix)))
    if node.child:
        bound = show_prob(node.child.log_bound)
        lines.append(_("longer {p}", p=bound) if now.bound == "classic" else f"≤ {bound}")
    if len(lines) == 3:
        return f"{lines[0]}{gap}{lines[1]}<br>{lines[2]}"
    return "<br>".join(lines)


def _exactly(y: ctc.Emissions, prefix: Prefix) -> str:
    """A large search does not follow masses that are too small to matter."""
    shown = show_prob(prefix.log_exactly)
    return "≈ 0" if shown == "0" and not y.is_small else shown
