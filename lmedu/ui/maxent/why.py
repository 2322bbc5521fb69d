"""The view *Why maximum entropy?*: five translations of "in", and facts that can change."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lmedu import maxent
from lmedu.figures import maxent as figures
from lmedu.figures.theme import BLUE, figures3, tinted
from lmedu.i18n import _
from lmedu.maxent import Constraint, Solution
from lmedu.samples.maxent import BERGER, TRANSLATIONS
from lmedu.text import escape
from lmedu.ui.kit import cache, controls, layout, screen, show, state, views
from lmedu.ui.kit.parsers import Within
from lmedu.ui.maxent import quantities

OFFERED = (*BERGER, Constraint(("pendant",), 0.1))
# Well above rounding error, so that every processor stops at the same iteration.
THRESHOLD = 1e-12
CITATION = "Berger, Della Pietra & Della Pietra (1996), p(dans) = 3/20"

_bars = cache.cached_per_language(figures.fairest_guess)


@cache.cached
def solved(constraints: tuple[Constraint, ...], c: float | None) -> Solution:
    return maxent.maximize_entropy(TRANSLATIONS, constraints, c=c, threshold=THRESHOLD)


def view() -> views.View:
    meanings = {
        _("Entropy"): _(
            "How flat a distribution is: the sum of −p ln p, in nats. The flattest distribution "
            "that fits the facts assumes nothing else."
        ),
        _("Softmax"): _(
            "Each fact has a weight λ. A phrase gets e to the sum of the weights of the facts that "
            "name it, divided by the total Z for all phrases."
        ),
        "GIS": _(
            "Generalised iterative scaling finds the weights. It divides every step by C; the safe "
            "C is the most facts that name one phrase."
        ),
    }
    facts = [f"fact{number}" for number in range(1, len(OFFERED) + 1)]
    names = [fact + ending for fact in facts for ending in ("", ".words", ".target")]
    question = _("French for “in” is dans, en, à, au cours de or pendant. How likely is each?")
    return views.View(_("Why maximum entropy?"), question, draw, meanings, (*names, "c", "phrase"))


def draw() -> None:
    switches, step_size, editor = views.control_row(7, 3.9, 1.5)
    offered = [_fact(number, offer) for number, offer in enumerate(OFFERED, start=1)]
    with switches, st.container(horizontal=True, gap="small"):
        used = [_switch(number, fact) for number, fact in enumerate(offered, start=1)]
    with step_size:
        sizes = {0.0: _("safe"), 8.0: "8", 2.0: "2", 1.0: "1", 0.25: "0.25"}
        c = controls.choice("c", _("Divide each training step by C"), sizes, style="buttons")
    with editor:
        _editor()
    constraints = tuple(fact for fact, is_used in zip(offered, used) if is_used)
    solution = solved(constraints, c or None)
    views.answer(_answer(solution))
    quantities.of_solution(solution)
    _charts(solution, c)
    _working(solution, controls.chosen("phrase", dict.fromkeys(TRANSLATIONS)))
    if constraints == BERGER[:1] and solution.stop == "converged" and not state.presenting():
        layout.published(CITATION, "0.15", solution["dans"])
    show.exports()["fairest.csv"] = lambda: show.as_csv(solution.to_frame())


def _fact(number: int, offer: Constraint) -> Constraint:
    typed = state.get(f"fact{number}.words", " + ".join(offer.outcomes), str)
    share = state.get(f"fact{number}.target", offer.target, Within(float, 0.0, 1.0))
    return Constraint(_phrases(typed[: controls.LINE_LENGTH]), share)


def _phrases(typed: str) -> Sequence[str]:
    """`à` may be typed as `a`."""
    phrases = (" ".join(part.lower().split()) for part in re.split("[+,，＋]", typed))
    return tuple("à" if phrase in ("a", "a\u0300") else phrase for phrase in phrases if phrase)


def _switch(number: int, fact: Constraint) -> bool:
    is_valid = fact.outcomes and set(fact.outcomes) <= set(TRANSLATIONS)
    label = str(fact) if is_valid else _("Fact {number}", number=number)
    return controls.switch(f"fact{number}", label, number == 1)


def _editor() -> None:
    box = st.popover(_("Edit the facts"), key=controls.key("facts"), on_change="rerun")
    if not box.open:
        return
    with box:
        for number, offer in enumerate(OFFERED, start=1):
            words, target = st.columns([3, 2])
            with words:
                label = _("Fact {number}: these phrases", number=number)
                controls.line(f"fact{number}.words", label, " + ".join(offer.outcomes))
            with target:
                name = f"fact{number}.target"
                controls.number(name, _("add up to"), offer.target, 0.0, 1.0, 0.05)
        controls.choice("phrase", _("Phrase in the formula"), {word: word for word in TRANSLATIONS})


def _answer(solution: Solution) -> str:
    values = {"count": len(solution.log_likelihood), "c": solution.c}
    if solution.stop == "diverged":
        return _(
            "**Diverged** at iteration {count}: with C = {c:g} the steps overshoot, and the bars "
            "do not meet the facts.",
            **values,
        )
    if solution.stop == "max_iterations":
        return _("**Not settled** after {count:,} iterations with C = {c:g}.", **values)
    return _(
        "The fairest guess is the flattest one that fits the facts: its entropy is "
        "**{entropy:.4f}** of at most ln 5 = {most:.4f}, found in {count} steps with C = {c:g}.",
        entropy=solution.entropy,
        most=math.log(len(TRANSLATIONS)),
        **values,
    )


def _charts(solution: Solution, c: float) -> None:
    def select(point: Mapping[str, Any]) -> None:
        if point.get("customdata") in range(len(TRANSLATIONS)):
            state.put("phrase", TRANSLATIONS[int(point["customdata"])])

    height = screen.pick(385, 350, 260)
    shows_steps = bool(c and solution.constraints)
    places = st.columns(2 if shows_steps else 1, gap="medium")
    with places[0]:
        show.chart("fairest", _bars(solution, sideways=screen.is_phone()), select, height)
    if shows_steps:
        with places[1]:
            show.chart("steps", _steps(solution.constraints, c), height=height)


@cache.cached_per_language
def _steps(constraints: tuple[Constraint, ...], c: float) -> go.Figure:
    """The first iterations with this C, beside those with the safe one."""
    solutions = solved(constraints, None), solved(constraints, c)
    figure = figures.trainer_race({f"C = {run.c:g}": run.log_likelihood[:12] for run in solutions})
    return figure.update_layout(xaxis_title=_("Iteration"), yaxis_title=_("Mean log-likelihood"))


def _working(solution: Solution, word: str) -> None:
    left, prob = f"p({escape.latex(word)})", solution[word]
    if not prob or abs(solution.log_z) > 20:
        show.formula("fairest", left, figures3(prob))
        return
    weights = [
        weight
        for weight, constraint in zip(solution.weights, solution.constraints)
        if word in constraint.outcomes
    ]
    exponent = " ".join(f"{weight:+.3f}" for weight in weights).lstrip("+") or "0"
    numbers = rf"\frac{{e^{{{exponent}}}}}{{{math.exp(solution.log_z):.4g}}}"
    weights_of_facts = escape.latex(_("sum of the weights of its facts"))
    total = escape.latex(_("total for all phrases"))
    symbols = rf"\frac{{\exp({weights_of_facts})}}{{{total}}}"
    show.formula("fairest", left, symbols, numbers, tinted(figures3(prob), BLUE))
