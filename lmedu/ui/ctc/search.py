"""The *Prefix search* view: exact search, an expansion at a time."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from lmedu import ctc, figures
from lmedu.ctc.exact.prefix import Prefix
from lmedu.ctc.paths import show_prob
from lmedu.figures.ctc import parts as ctc_parts
from lmedu.i18n import _
from lmedu.text import escape
from lmedu.ui.ctc import beam, choices, edits, quantities, reading, results, setting, sides, terms
from lmedu.ui.ctc.setting import Setting, latex_prob
from lmedu.ui.kit import cache, controls, layout, screen, show, state, stepping, views

FRAMES = 4  # of a prefix's masses, written out at once
LISTED = 6


def view() -> views.View:
    question = _("How can a search prove which text is best?")
    opened_by = ("bound", "budget", "detail")
    return views.View(
        _("Prefix search"), question, _draw, terms.of_prefix_search(), opened_by, steps=("step",)
    )


def _draw() -> None:
    places = sides.split(controls=3)
    with places.controls[0]:
        choices.choose_preset()
    now = setting.current()
    with places.controls[1]:
        details = {"tree": _("Tree"), "bounds": _("Bounds"), "sums": _("Sums")}
        detail = controls.choice("detail", _("Show"), details, style="buttons")
    with places.controls[2]:
        _advanced(now)
    steps, result = results.exact_search(now.y, now.bound, now.budget)
    views.answer(_verdict(steps[-1], result))
    quantities.of_search(steps[-1], result)
    if now.y.is_small:
        views.about(beam.brute_force_check(result))
    else:
        views.about(_("A matrix this large starts with greedy's text as the best so far."))
    edits.history().keep_search_finished(len(steps))
    with places.figure, stepping.stepper("step", len(steps)) as stepper:
        stepper.bar()
        if detail == "tree":
            stepper.chart(
                "tree",
                lambda index: _tree(now, index, screen.is_phone()),
                on_click=choices.selector("node"),
                height=screen.pick(390, 340, 380),
            )
        elif detail == "bounds":
            stepper.part(lambda index: show.table("children", _children(steps[index])))
        else:
            stepper.part(lambda index: _sums(steps[index]))
        stepper.caption(lambda index: _caption(steps, index, result))
        stepper.part(lambda index: _total(steps[index]))
        with places.matrix:
            sides.stepped_matrix(now.y, stepper, lambda index: _peak(steps[index].prefix))
            layout.prose(_lesson(now))
    show.exports()["trace.txt"] = lambda: "\n".join(map(str, steps)).encode()


def _advanced(now: Setting) -> None:
    place = st.popover(_("Advanced"), key=controls.key("advanced"), on_change="rerun")
    if not place.open:
        return
    with place:
        default, resets = setting.default_bound(now.y), reading.SELECTION
        controls.choice(
            "bound", _("Bound"), setting.bounds(), default, style="buttons", resets=resets
        )
        choices.choose_budget()


def _verdict(last: ctc.PrefixStep, result: ctc.Decoded) -> str:
    values = {"best": escape.markdown(_name(last, result.labelling)), "steps": last.number}
    values["p"] = show_prob(result.log_prob)
    if result.proved:
        return _(
            "It drops each beginning (prefix) that cannot win: step {steps:,} proves {best}, "
            "with **{p}**.",
            **values,
        )
    return _(
        "The budget ends at step {steps:,}, before a proof; the best text found is {best}, with "
        "**{p}**.",
        **values,
    )


def _lesson(now: Setting) -> str:
    if now.bound == "classic":
        return _(
            "Each prefix has the probability of **exactly** that text, and the total of all "
            "**longer** texts that begin with it. If that total cannot beat the best text so far, "
            "none of them can."
        )
    return _(
        "Looking ahead caps the probability of **any one** text that begins with a prefix. If the "
        "cap cannot beat the best text so far, the prefix is pruned."
    )


@cache.cached_per_language
def _tree(now: Setting, index: int, narrow: bool) -> go.Figure:
    return figures.prefix_tree(results.exact_search(now.y, now.bound, now.budget)[0], index, narrow)


def _name(step: ctc.PrefixStep, labelling: ctc.Labelling, letters: int = 16) -> str:
    return ctc_parts.tail(step.emissions.alphabet, labelling, letters)


def _caption(steps: list[ctc.PrefixStep], index: int, result: ctc.Decoded) -> str:
    step = steps[index]
    if step.stop:
        return _ending(step, result)
    values = {
        "prefix": escape.markdown(_name(step, step.prefix.labelling)),
        "best": escape.markdown(_name(step, step.best.labelling)),
        "p": show_prob(step.best.log_prob),
    }
    if index == 0:
        return _(
            "Start from the empty prefix and try each label; the best text so far is {best}, "
            "with {p}.",
            **values,
        )
    if step.best is not steps[index - 1].best:
        return _(
            "Expand {prefix}, the most promising open prefix: {best} is the new best text, with "
            "{p}.",
            **values,
        )
    return _(
        "Expand {prefix}, the most promising open prefix: the best text is still {best}, with {p}.",
        **values,
    )


def _children(step: ctc.PrefixStep) -> pd.DataFrame:
    best, rows = show_prob(step.best.log_prob), []
    for child in sorted(step.children, key=lambda child: -child.log_bound)[:LISTED]:
        bound = show_prob(child.log_bound)
        if step.is_open(child):
            fate = _("open: {bound} > {best}", bound=bound, best=best)
        else:
            fate = _("pruned: {bound} ≤ {best}", bound=bound, best=best)
        rows.append((_name(step, (*step.prefix.labelling, child.label), 10), fate))
    rows = rows or [(_("every label"), _("pruned: none can pass {best}", best=best))]
    return pd.DataFrame(rows, columns=[_("prefix"), _("its bound against the best")])


def _ending(step: ctc.PrefixStep, result: ctc.Decoded) -> str:
    values = {"p": show_prob(result.log_prob), "rest": show_prob(step.log_rest)}
    if result.proved:
        return _(
            "**Proved.** The best text has {p}, and the most promising prefix left can reach "
            "only {rest}.",
            **values,
        )
    return _(
        "**Budget spent.** The best text found has {p}, but an open prefix might reach {rest}.",
        **values,
    )


def _selected(step: ctc.PrefixStep) -> Prefix:
    """The prefix that was clicked, if this step scored it; otherwise the likeliest that it did."""
    scored = [step.prefix, *(child.prefix for child in step.children if child.prefix)]
    clicked = state.get("node", "", str)
    named = [prefix for prefix in scored if ctc_parts.node_id(prefix.labelling) == clicked]
    return max(named or scored, key=lambda prefix: prefix.log_exactly)


def _total(step: ctc.PrefixStep) -> None:
    prefix, frames = _selected(step), len(step.emissions)
    if prefix.log_exactly == -np.inf and not step.emissions.is_small:
        return  # a large search does not follow masses that are too small to matter
    ends = {"b": _("ends in a blank"), "n": _("ends in its label")}
    sums = [rf"\underbrace{{{x}_{{{frames}}}}}_{{{escape.latex(end)}}}" for x, end in ends.items()]
    if screen.is_phone():  # each stage has its own line there, which would touch these words
        sums[-1] += r"\rule[-2.4em]{0pt}{0pt}"
    # The empty prefix has one path, all blanks. Its total is known even if b is too small to store.
    masses = prefix.after(frames) if prefix.parent else (prefix.log_exactly, -np.inf)
    show.formula(
        "exactly",
        f"P({escape.latex(_name(step, prefix.labelling, 8))})",
        " + ".join(sums),
        " + ".join(map(latex_prob, masses)),
        latex_prob(prefix.log_exactly),
    )


def _sums(step: ctc.PrefixStep) -> None:
    """The selected prefix's two masses at each frame, each with its sum written out."""
    show.formula(
        "recurrence",
        r"b_t = y_t(\text{–})\,(b_{t-1} + n_{t-1}) \qquad n_t = y_t(k)\,(e_{t-1} + n_{t-1})",
    )
    prefix = _selected(step)
    name = _name(step, prefix.labelling, 10)
    with st.container(key=f"ctc-sums-{step.number}"):
        show.table("masses", _working(step.emissions, prefix, name), screen.pick(320, 280, 360))


def _peak(prefix: Prefix) -> int:
    """The frame at which most paths have spelt this prefix."""
    return prefix.first + int(np.argmax(prefix.masses.max(axis=1))) if len(prefix.masses) else 0


def _working(y: ctc.Emissions, prefix: Prefix, name: str) -> pd.DataFrame:
    first = max(0, min(_peak(prefix) - 2, len(y) - FRAMES))
    rows = []
    for t in range(first, first + FRAMES) if len(y) > 8 else range(len(y)):
        # A large search stores a negligible mass as 0, so each row is worked out from its terms.
        log_b, log_n = prefix.after(t)
        log_enter = prefix.entering(t)
        new_b = show_prob(y.log_probs[t, y.blank] + np.logaddexp(log_b, log_n))
        new_n = show_prob(y.log_probs[t, prefix.label] + np.logaddexp(log_enter, log_n))
        b, n, enter = map(show_prob, (log_b, log_n, log_enter))
        in_blank = f"{y.probs[t, y.blank]:.3g} × ({b} + {n}) = {new_b}"
        in_label = f"{y.probs[t, prefix.label]:.3g} × ({enter} + {n}) = {new_n}"
        rows.append((t + 1, in_blank, in_label if prefix.parent else "0"))
    ends = [_("b: ends in a blank"), _("n: ends in its label")]
    return pd.DataFrame(rows, columns=[_("frame"), *(f"{name}, {end}" for end in ends)])
