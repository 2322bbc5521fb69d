"""*Force a word*: the best path that has a chosen word, and what that costs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from lmedu.figures import theme
from lmedu.figures.lattice import Scene, labels, placing
from lmedu.i18n import _
from lmedu.lattice import Path, Search, Step
from lmedu.text import escape
from lmedu.ui.kit import controls, layout, screen, show, state, views
from lmedu.ui.lattice import differences, drawing, formulas, reading, terms, verdict
from lmedu.ui.lattice.reading import Decoded
from lmedu.ui.lattice.row import Row

PATHS = 10


def view() -> views.View:
    words = terms.of("candidate", "score", "box")
    question = _("What does it cost to insist on another word?")
    return views.View(_("Force a word"), question, _draw, words, opened_by=("position", "word"))


def _draw() -> None:
    row = Row()
    if (now := row.decoded()) is None:
        return
    search, best = now.search, now.search.best
    lines = verdict.details(now, row.choices)
    if best is None:
        views.answer(verdict.sentence(now))
        return
    for_figure, beside = st.columns([7, 3.1])
    with beside:
        word, start = _choose(now, best)
        _best_paths(now, best, drawing.height(lines) - 40)
    forced = reading.forced(search, word, start)
    views.answer(_answer(now, best, forced, word))
    with for_figure:
        scene = _scene(search, forced, start)
        figure = drawing.trellis(search, scene, lines)
        show.chart("forced", figure, partial(_force, search), drawing.height(lines) + 30)
    if forced:
        _cost(now, best, forced)
    layout.note(_("Click a box to force its word. The words round it are then chosen again."))


def _choose(now: Decoded, best: Path) -> tuple[str, int]:
    lattice, usual = now.search.lattice, _first_difference(now, best)
    starts = sorted(set(lattice.starts.tolist()))
    places = {start + 1: f"{start + 1}. {lattice.tokens[start]}" for start in starts}
    left, right = st.columns(2)
    with left:
        position = controls.choice(
            "position", _("Position"), places, usual.start + 1, resets=["word"]
        )
    words = [lattice.words[i] for i in (lattice.starts == position - 1).nonzero()[0].tolist()]
    on_path = (step.word for step in (usual, *best.steps) if step.start == position - 1)
    with right:
        word = controls.choice(
            "word", _("Word"), {word: word for word in words}, next(on_path, None)
        )
    state.note_subject("position", position)
    state.note_subject("word", word)
    return word, position - 1


def _first_difference(now: Decoded, best: Path) -> Step:
    """Where the rival leaves the best path; or else where the second best path does."""
    others = filter(None, (now.rival, *reading.best_paths(now.search, PATHS)))
    steps = (step for other in others for step in differences.differing(other, best))
    return next(steps, best.steps[0])


def _force(search: Search, point: Mapping[str, Any]) -> None:
    try:
        step = search.node(int(point["customdata"][0])).step
    except (ValueError, LookupError, TypeError):  # a click on a figure that has been replaced
        return
    if step.end and step.start < len(search.lattice.tokens):
        state.put("position", step.start + 1)
        state.put("word", step.word)


def _scene(search: Search, forced: Path | None, start: int) -> Scene:
    path = forced or search.best
    assert path is not None
    step = next(step for step in path.steps if step.end > start)
    (focus,) = placing.nodes_of(search, path, range(step.end - 1, step.end))
    return Scene(search.length, focus.number, len(search.backtrace), forced, _("forced"), ahead=2)


def _answer(now: Decoded, best: Path, forced: Path | None, word: str) -> str:
    named = escape.markdown(labels.clipped(word, 16))
    if forced is None:
        return _("Every path with {word} here has probability **0**.", word=named)
    if forced.words == best.words:
        return _("The best path has {word} here already, so it costs **0**.", word=named)
    return _(
        "With {word}, the best path is {path}. That costs **{cost}**.",
        word=named,
        path=escape.markdown(differences.excerpt(forced, best, now.join, screen.pick(70, 44, 70))),
        cost=labels.score(best.score - forced.score),
    )


def _cost(now: Decoded, best: Path, forced: Path) -> None:
    cost = best.score - forced.score
    views.quantity("forced_text", now.text(forced), _("the best words with the forced one"))
    views.quantity("forced_score", forced.score, _("their score"))
    views.quantity("cost", cost, _("how much lower that score is than the best"))
    best_score = theme.tinted(f"S({escape.latex(_('best path'))})", theme.BLUE)
    forced_score = theme.tinted(f"S({escape.latex(_('forced'))})", theme.VERMILION)
    decimals = labels.decimals_for(labels.total, best.score, -forced.score)
    terms = formulas.number(best.score, decimals), formulas.bracketed(forced.score, decimals)
    numbers = " - ".join(terms)
    name = escape.latex(_("cost"))
    show.formula("cost", name, f"{best_score} - {forced_score}", numbers, formulas.number(cost))
    if cost and now.search.lm_weight == now.search.map_weight == 1:  # then S is a log probability
        ratio = rf"P({escape.latex(_('best path'))}) \,/\, P({escape.latex(_('forced'))})"
        exponent = formulas.number(cost, labels.decimals_for(_times, cost))
        show.formula("ratio", ratio, f"10^{{{exponent}}}", _times(cost))


def _times(cost: float) -> str:
    return escape.latex(theme.figures3(10**cost)) if cost < 6 else ""


def _best_paths(now: Decoded, best: Path, height: int) -> None:
    paths = reading.best_paths(now.search, PATHS)
    headings = [_("the best paths"), "S"]
    room = screen.pick(32, 22, 32)
    shown = [
        (differences.excerpt(path, best, now.join, room), labels.score(path.score))
        for path in paths
    ]
    with st.container(key="lattice-ways"):
        show.table("best-paths", pd.DataFrame(shown, columns=headings), height)
    whole = pd.DataFrame([(now.text(path), path.score) for path in paths], columns=headings)
    show.exports()["best-paths.csv"] = lambda: show.as_csv(whole)
