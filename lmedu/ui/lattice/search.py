"""The *Search* view: Viterbi a column a step, and then the back-trace a word a step."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from lmedu.figures.lattice import Scene, labels, placing
from lmedu.i18n import _
from lmedu.lattice import Node, Search
from lmedu.text import escape
from lmedu.ui.kit import cache, controls, layout, screen, show, state, stepping, views
from lmedu.ui.lattice import drawing, formulas, terms, verdict, ways
from lmedu.ui.lattice.presets import TEXTS
from lmedu.ui.lattice.reading import Decoded
from lmedu.ui.lattice.row import Choices, Row

WAYS_SHOWN = 30


def view() -> views.View:
    words = terms.of("candidate", "score", "viterbi", "back-pointer", "greedy", "longest", "box")
    return views.View(_("Search"), _("Which words did they mean?"), _draw, words)


def _draw() -> None:
    row = Row()
    if (now := row.decoded()) is None:
        return
    views.answer(verdict.sentence(now))
    lines = verdict.details(now, row.choices)
    with stepping.stepper("step", count_steps(now.search), seconds=2) as stepper:
        for_figure, for_ways = st.columns([7, 3.1])
        with for_figure:
            stepper.chart(
                "trellis",
                lambda index: drawing.trellis(now.search, _scene(now, index), lines),
                on_click=_select,
                height=drawing.height(lines),
            )
        if screen.is_phone():  # the buttons and the sum come right after the figure
            _steps(stepper, now)
            for_ways = st.container()
        with for_ways, st.container(key="lattice-ways"):
            stepper.part(lambda index: _ways(now, selected(now.search, index), lines))
        if not screen.is_phone():
            _steps(stepper, now)
    if not lines:
        _background(row.choices)
    node = selected(now.search, stepper.index)
    _publish(now, node)
    show.exports()["column.csv"] = lambda: show.as_csv(_column(now, node.step.end))


def _steps(stepper: stepping.Stepper, now: Decoded) -> None:
    for_bar, for_buttons = st.columns([7, 3.1], vertical_alignment="center")
    with for_bar:
        stepper.bar()
    with for_buttons, st.container(horizontal=True, key="lattice-buttons", gap="xsmall"):
        st.button(_("Where P comes from"), controls.key("explain"), on_click=_open_origin)
        st.button(_("Force it"), controls.key("force"), on_click=_force, args=(now.search,))
    stepper.caption(lambda index: _caption(now, index))
    stepper.part(lambda index: formulas.of_node(now, selected(now.search, index)))


def _open_origin() -> None:
    state.reset("ngram")
    state.put("tab", "origin")


def _force(search: Search) -> None:
    step = current(search).step
    if step.end and step.start < len(search.lattice.tokens):
        state.put("position", step.start + 1)
        state.put("word", step.word)
    state.put("tab", "force")


# The steps


@cache.cached
def _filled(search: Search) -> list[int]:
    """The columns at which a candidate ends, as far as a path reaches."""
    ends = {*search.lattice.ends.tolist(), search.length}
    return sorted(end for end in ends if end <= search.reached) or [0]


def _traced(search: Search) -> range:
    """For each step of the back-trace, how many nodes it has marked. </s> needs no step."""
    return range(2 if search.eos else 1, len(search.backtrace))


def count_steps(search: Search) -> int:
    return len(_filled(search)) + len(_traced(search))


def _moment(search: Search, index: int) -> tuple[int, int]:
    """The last column that is filled at this step, and the number of nodes traced back."""
    filled = _filled(search)
    if index < len(filled):
        return filled[index], 0
    return search.length, _traced(search)[index - len(filled)]


def selected(search: Search, index: int) -> Node:
    """The node that was clicked at this step; or else the one that the step is about."""
    upto, traced = _moment(search, index)
    step, _dot, place = state.get("node", "", str).partition(".")
    if step == str(index + 1) and (clicked := _node_at(search, place, upto)):
        return clicked
    if traced:
        return search.node(search.backtrace[traced - 1])
    columns = (placing.column(search, position) for position in range(upto, -1, -1))
    return next(filter(None, columns))[0]


def current(search: Search) -> Node:
    return selected(search, stepping.index_of("step", count_steps(search)))


def _node_at(search: Search, number: str, upto: int) -> Node | None:
    try:
        node = search.node(abs(int(number)))
    except (ValueError, IndexError, OverflowError):
        return None
    return node if node.step.end <= upto else None


def _select(point: Mapping[str, Any]) -> None:
    if isinstance(point.get("step"), int) and point.get("customdata"):
        state.put("step", point["step"] + 1)
        state.put("node", f"{point['step'] + 1}.{point['customdata'][0]}")


def _scene(now: Decoded, index: int) -> Scene:
    upto, traced = _moment(now.search, index)
    if traced == len(now.search.backtrace) - 1:
        traced += 1  # the last step reaches <s>
    node = selected(now.search, index)
    losers = () if traced else ways.into(now.search, node.number)[1:WAYS_SHOWN]
    numbers = tuple(way.before.number for way in losers)
    return Scene(upto, node.number, traced, now.rival, now.rival_name, numbers)


def _caption(now: Decoded, index: int) -> str:
    search = now.search
    node = selected(search, index)
    if node.previous is None:
        return _("Every path begins at `<s>`, with a score S of 0.")
    _upto, traced = _moment(search, index)
    count = len(ways.into(search, node.number))
    values = {"word": _named(now, node), "before": _named(now, search.node(node.previous))}
    if traced and node.number == search.backtrace[traced - 1]:
        if node.previous:
            return _(
                "**Back-trace:** the best path has {word}, which points to {before}.", **values
            )
        return _("**Back-trace:** {word} points to `<s>`, so the best path is complete.", **values)
    if taken := _greedys_way(now, node):
        return _(
            "The best way into {word} is from {before}. Greedy took {taken}, and cannot go back.",
            taken=_named(now, taken),
            **values,
        )
    if count > 1:
        return _(
            "{count:,} ways lead into {word}. The best is from {before}, so only that one is kept.",
            count=count,
            **values,
        )
    column = placing.column(search, node.step.end)
    if len(column) > 1 and node == column[0]:
        return _(
            "{word} leads for now, but a later word may change that. So none of the {count:,} "
            "is dropped.",
            count=len(column),
            **values,
        )
    return _("One way leads into {word}: from {before}.", **values)


def _greedys_way(now: Decoded, node: Node) -> Node | None:
    """The node from which greedy comes to this one, if that is not the best way."""
    if now.rival is None or now.request.task == "unspaced":
        return None
    nodes = placing.nodes_of(now.search, now.rival, range(node.step.start - 1, node.step.end))
    is_worse = len(nodes) == 2 and nodes[1] == node and nodes[0].number != node.previous
    return nodes[0] if is_worse else None


def _named(now: Decoded, node: Node) -> str:
    return escape.markdown(labels.ending(ways.name(node, now.join), 16))


# Beside the figure


def _ways(now: Decoded, node: Node, lines_above: int) -> None:
    found = ways.into(now.search, node.number)
    if not found:
        return
    st.markdown(_("Ways into {word}", word=_named(now, node)))
    headings = [_("from"), _("its S"), _("adds"), _("new S")]
    rows = [
        (ways.name(way.before, now.join), way.before.step.score, way.added, way.score)
        for way in found
    ]
    shown = [
        [labels.ending(name, screen.pick(14, 10, 14)), *_sum(*scores)]
        for name, *scores in rows[:WAYS_SHOWN]
    ]
    shown[0][-1] = f"✓ {shown[0][-1]}"
    if len(rows) > WAYS_SHOWN:
        shown.append([_("{count} more", count=len(rows) - WAYS_SHOWN), "", "", ""])
    show.table("ways", pd.DataFrame(shown, columns=headings), drawing.height(lines_above) - 60)
    show.exports()["ways.csv"] = lambda: show.as_csv(pd.DataFrame(rows, columns=headings))


def _sum(before: float, added: float, score: float) -> list[str]:
    decimals = labels.decimals_for(labels.total, before, added)
    return [labels.score(before, decimals), labels.score(added, decimals), labels.score(score)]


def _column(now: Decoded, position: int) -> pd.DataFrame:
    rows = [
        {"node": ways.name(node), "from": ways.name(now.search.node(node.previous or 0))}
        | node.step._asdict()
        for node in now.search.column(position)
    ]
    return pd.DataFrame(rows)


def _background(choices: Choices) -> None:
    """What a beginner needs in order to follow the example."""
    notes = [terms.of_task(choices.task)]
    if choices.model in TEXTS and TEXTS[choices.model].is_small:
        corpus = TEXTS[choices.model].corpus()
        gap = "" if corpus.tokens == "characters" else " "
        sentences = " · ".join(gap.join(sentence) for sentence in corpus)
        notes.append(_("The model has read: {sentences}", sentences=sentences))
    layout.note("  \n".join(notes))


def _publish(now: Decoded, node: Node) -> None:
    views.quantity("word", node.step.word, _("the selected word"))
    views.quantity("score", node.step.score, _("the score of the best path into it"))
    views.quantity("ways", len(ways.into(now.search, node.number)), _("the number of ways into it"))
    if node.previous is not None:
        before = now.search.node(node.previous).step.word
        views.quantity("previous_word", before, _("the word that its back-pointer points to"))
