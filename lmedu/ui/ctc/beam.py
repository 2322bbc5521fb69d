"""The *Beam* view: beam search one frame at a time, and where it lost the best text."""

import math
from dataclasses import replace
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from lmedu import ctc, figures
from lmedu.ctc.beam import split
from lmedu.ctc.beam.steps import Candidate
from lmedu.ctc.paths import show_prob
from lmedu.figures.ctc import beam as ctc_beam
from lmedu.figures.ctc import parts as ctc_parts
from lmedu.i18n import _
from lmedu.text import escape
from lmedu.ui.ctc import choices, editor, quantities, results, setting, sides, terms
from lmedu.ui.ctc.setting import Setting
from lmedu.ui.kit import cache, controls, layout, screen, show, state, stepping, views

START = Candidate((), 0.0, -math.inf, kept=True)


def view() -> views.View:
    question = _("What does a search lose if it keeps only a few prefixes?")
    opened_by = ("width", "split")
    return views.View(_("Beam"), question, _draw, terms.of_beam(), opened_by, steps=("step",))


def _draw() -> None:
    places = sides.split(controls=3)
    preset_place, width_place = places.controls[:2]
    if screen.is_phone():  # the one control in sight is the one that this view is about
        preset_place, width_place = width_place, preset_place
    with preset_place:
        choices.choose_preset()
    with width_place:
        choices.choose_width()
    with places.controls[2]:
        controls.switch("split", _("CMU's beam"))
    now = setting.current()
    # Judged against this matrix's own best text: a preset's reference may be another.
    found = results.diagnose(now.beam, now.exact.labelling)
    views.answer(_where_they_part(now) if now.is_split else _verdict(now, found))
    quantities.of_beam(found)
    quantities.of_greedy(results.greedy(now.y))
    quantities.of_best(now.exact)
    _small_print(now)
    steps = _steps(now)
    at_once = screen.pick(5, 4, 3) if editor.fits(now.y) else screen.pick(4, 3, 2)
    with places.figure, stepping.stepper("step", len(steps)) as stepper:
        stepper.bar()
        stepper.chart(
            "beam",
            lambda index: _lattice(now, index, _selected(steps[index]).labelling, at_once),
            on_click=choices.selector("node"),
            height=screen.pick(380, 325, 340),
        )
        stepper.caption(lambda index: _caption(steps[index], found, now.min_prob))
        stepper.part(lambda index: _formulas(now, steps, index))
        with places.matrix:
            sides.stepped_matrix(now.y, stepper)
            st.caption(
                _(
                    "**b**: paths that end in a blank. **n**: in the last label, k. **e**: paths "
                    "that can add k now."
                )
            )
            layout.prose(
                _(
                    "After each frame, only the likeliest prefixes are **kept**, as many as the "
                    "beam's width. The others are **pruned**. Click a box for its sums."
                )
            )
    show.exports()["trace.txt"] = lambda: "\n".join(map(str, steps)).encode()


def _steps(now: Setting) -> list[ctc.BeamStep]:
    return results.beam_steps(now.y, now.width, now.min_prob, now.is_split)


def _where_they_part(now: Setting) -> str:
    """The split beam, beside the usual one of the same width."""
    usual = replace(now, is_split=False)
    show_text = partial(ctc_parts.tail, now.y.alphabet)
    texts = {
        name: f"{escape.markdown(show_text(best.labelling, 20))} ({show_prob(best.log_beam)})"
        for name, best in (("split", now.beam[0]), ("usual", usual.beam[0]))
    }
    answers = _("This beam says {split}, and the usual one {usual}.", **texts)
    if (parting := split.first_difference(_steps(usual), _steps(now))) is None:
        return f"{answers} " + _("They keep the same masses until the last frame.")
    frame, prefix = parting
    return f"{answers} " + _(
        "They part at **frame {frame}**, where only the usual one keeps all of {prefix}.",
        frame=frame,
        prefix=escape.markdown(show_text(prefix.labelling, 10)),
    )


def _verdict(now: Setting, found: ctc.Diagnosis) -> str:
    texts = [one.symbols if now.y.is_small else one.text for one in (found.answer, found.reference)]
    answer, best = (escape.markdown(name) for name in ctc_parts.excerpts(texts, 30))
    values = {"answer": answer, "best": best, "width": now.width, "frame": found.frame}
    values |= {"p": show_prob(found.answer_score), "q": show_prob(found.reference_score)}
    assert isinstance(found.answer, ctc.BeamHypothesis)
    kept = show_prob(found.answer.log_beam)  # the number in the figure
    is_whole = kept == values["p"]
    if found.verdict != "search error" and now.exact.proved:
        if is_whole:
            return _(
                "Width {width} finds the best text, {answer}, and keeps all of its **{p}**.",
                **values,
            )
        return _(
            "Width {width} finds the best text, {answer}, but keeps only **{kept}** of its {p}.",
            kept=kept,
            **values,
        )
    if not is_whole:
        values["p"] = _("{kept} kept of {p}", kept=kept, p=values["p"])
    if found.verdict == "search error" and found.frame:
        return _(
            "Width {width} says {answer} ({p}); the better text {best} ({q}) was lost at "
            "**frame {frame}**.",
            **values,
        )
    if found.verdict == "search error":
        return _("Width {width} says {answer} ({p}), and misses {best} (**{q}**).", **values)
    return _("Width {width} says {answer}, with **{p}**; no better text is known.", **values)


def _small_print(now: Setting) -> None:
    winner, greedy = results.first_of(now.beam), results.greedy(now.y)
    notes = [
        _(
            "Greedy says {greedy}, with probability {p}.",
            greedy=escape.markdown(ctc_parts.tail(now.y.alphabet, greedy.labelling, 30)),
            p=show_prob(greedy.log_prob),
        )
    ]
    if now.y.is_small:
        notes.append(brute_force_check(winner))
    if now.width > ctc_beam.KEPT:
        notes.append(_("The best {shown} of the beam are shown.", shown=ctc_beam.KEPT))
    if now.min_prob:
        notes.append(_("Symbols under {cut:g} are not tried.", cut=now.min_prob))
    views.about("\n\n".join([*notes, _lower_bound(winner)]))


def _lower_bound(winner: ctc.Transcript) -> str:
    assert isinstance(winner, ctc.BeamHypothesis)
    return _(
        "The beam's score for its winner, {bound}, is a lower bound. Over all its paths, the "
        "text has {p}.",
        bound=show_prob(winner.log_beam),
        p=show_prob(winner.log_prob),
    )


def _selected(step: ctc.BeamStep) -> Candidate:
    """The prefix that was clicked, if this frame has it; otherwise the leader."""
    shown, clicked = ctc_beam.shown_candidates(step), state.get("node", "", str)
    return next((one for one in shown if ctc_parts.node_id(one.labelling) == clicked), shown[0])


@cache.cached_per_language
def _lattice(now: Setting, index: int, selected: ctc.Labelling, at_once: int) -> go.Figure:
    return figures.beam_lattice(_steps(now), index, selected, at_once)


def _caption(step: ctc.BeamStep, found: ctc.Diagnosis, min_prob: float) -> str:
    def name(candidate: Candidate) -> str:
        return escape.markdown(ctc_parts.tail(step.emissions.alphabet, candidate.labelling, 10))

    leader, pruned = step.kept(1)[0], step.pruned(1)
    values = {"frame": step.frame, "leader": name(leader), "p": show_prob(leader.log_mass)}
    if step.frame == found.frame:
        return _(
            "**Frame {frame} loses the better text**: too many of its paths are now pruned for it "
            "to win.",
            **values,
        )
    if step.frame == len(step.emissions):
        return _lower_bound(found.answer)
    row = step.emissions.probs[step.frame - 1]
    if not pruned and row[row < min_prob].any():
        return _(
            "After frame {frame}, {leader} leads with {p}; only the paths with a symbol under "
            "{cut:g} were lost.",
            cut=min_prob,
            **values,
        )
    if not pruned:
        return _(
            "After frame {frame}, {leader} leads with {p}; nothing had to be pruned.", **values
        )
    return _(
        "After frame {frame}, {leader} leads with {p}; the beam is full, so {loser} is pruned "
        "with all its paths, {q}.",
        loser=name(pruned[0]),
        q=show_prob(pruned[0].log_mass),
        **values,
    )


def _before_pruning(step: ctc.BeamStep, part: Candidate) -> Candidate:
    """A split beam may keep one of a prefix's two masses, and prune the other."""
    parts = [one for one in step.kept() + step.pruned() if one.labelling == part.labelling]
    log_blank, log_label = max(one.log_blank for one in parts), max(one.log_label for one in parts)
    return part._replace(log_blank=log_blank, log_label=log_label)


def _formulas(now: Setting, steps: list[ctc.BeamStep], index: int) -> None:
    step = steps[index]
    new = _before_pruning(step, _selected(step))
    before = steps[index - 1].kept() if index else [START]
    kept = {candidate.labelling: candidate for candidate in before}
    nothing = Candidate((), -math.inf, -math.inf, kept=False)
    old, parent = (
        kept.get(labelling, nothing) for labelling in (new.labelling, new.labelling[:-1])
    )
    row = now.y.probs[step.frame - 1]

    def emitted(k: int) -> str:
        return setting.latex_prob(math.log(row[k])) if row[k] and row[k] >= now.min_prob else "0"

    b, n = setting.latex_prob(old.log_blank), setting.latex_prob(old.log_label)
    numbers = rf"{emitted(now.y.blank)} \times ({b} + {n})"
    show.formula("blank", "b'", r"y(\text{–})\,(b + n)", numbers, setting.latex_prob(new.log_blank))
    if new.labelling:
        k = new.labelling[-1]
        enter = parent.log_blank if parent.labelling[-1:] == (k,) else parent.log_mass
        numbers = rf"{emitted(k)} \times ({setting.latex_prob(enter)} + {n})"
        show.formula("label", "n'", r"y(k)\,(e + n)", numbers, setting.latex_prob(new.log_label))


def brute_force_check(found: ctc.Transcript) -> str:
    y = found.emissions
    best = results.distribution(y)[0]
    return _(
        "Check: adding up all {paths:,} paths gives {text}, with {p} {mark}",
        paths=len(y.labels) ** len(y),
        text=escape.markdown(best.symbols or _("(empty)")),
        p=show_prob(best.log_prob),
        mark="✓" if math.isclose(best.prob, found.prob) else _("✗ The search missed it."),
    )
