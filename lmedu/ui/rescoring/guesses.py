"""The *Two guesses* view: the recogniser's first guess beside another, and one score in full."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu import figures
from lmedu.figures.ctc import parts as ctc_parts
from lmedu.i18n import _
from lmedu.samples.chinese_texts import TEXTS
from lmedu.ui import pages
from lmedu.ui.kit import cache, controls, layout, screen, show, state, views
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.rescoring import formulas, hearing, panel, quantities, setting, texts, verdict
from lmedu.ui.rescoring.setting import Proposals, Setting

CHOICES = 10
NOTICE_HEIGHT = 90


def view() -> views.View:
    question = str(pages.called("rescoring").question)
    terms = panel.terms() | {
        _("Unknown word"): _(
            "A word that the language model never saw. It gets the model's probability for "
            "`<unk>`, or 0.001 if there is none, and each of its letters costs c more."
        ),
        _("Zero"): _(
            "A known word that the model gives probability 0 in its place. It gets 10⁻¹⁰ instead, "
            "so that the other words can still rank the guesses."
        ),
    }
    return views.View(_("Two guesses"), question, _draw, terms)


def _draw() -> None:
    panel.draw()
    now = setting.current()
    views.answer(verdict.sentence(now))
    quantities.of_winner(now)
    views.about(
        _(
            "Guesses are numbered by their sound. A bar is a guess's share of the whole list: "
            "e to the power of its score, divided by the sum for all guesses. ★ marks the winner. "
            "Wrong words are underlined, and ✗ counts them. Scores are natural logs, so the "
            "model's base-10 logs are multiplied by 2.303. It scores the end of the sentence too."
        )
    )
    notices = verdict.notices(now)
    show.notices(notices)
    height = screen.pick(365, 335, 250) - screen.pick(NOTICE_HEIGHT, NOTICE_HEIGHT, 0) * bool(
        notices
    )
    bars, pair = st.columns(2, gap="medium")
    with bars:
        show.chart("ranking", _bars(now, height, screen.pick(64, 50, 36)), on_click=_select)
    with pair:
        number = _chooser(now)
        folded = _fold(now)
        if state.asking():
            texts.draw_candidates(now.proposals.texts, height - 50)
        else:
            with folded or nullcontext():
                texts.draw_pair(now, number, height - 50)
    with folded or nullcontext():
        formulas.score(now, number)
    show.exports()["rescoring.csv"] = lambda: show.as_csv(now.rescoring.to_frame())


def _fold(now: Setting) -> DeltaGenerator | None:
    """On a phone, the button that plays the sound leaves no room for the texts and the formula."""
    if screen.is_phone() and hearing.has_sound(now) and not state.asking():
        return st.expander(_("The guesses in full, and the score"))
    return None


@cache.cached_per_language
def _bars(now: Setting, height: int, letters: int) -> go.Figure:
    return figures.score_bars(now.rescoring, now.reference, now.proposals.texts, height, letters)


def _select(point: Mapping[str, Any]) -> None:
    if point.get("customdata"):
        state.put("hypothesis", point["customdata"][0])


def _chooser(now: Setting) -> int:
    """The selected guess, by default the winner, with a button that traces it."""
    numbers = tuple(dict.fromkeys([*now.rescoring.ranking[:CHOICES].tolist(), 0]))
    names = _names(now.proposals, tuple(sorted(numbers)))
    with views.result("chooser"), st.container(key="unlabelled-guess", horizontal=True):
        number = controls.choice("hypothesis", _("Guess to show"), names, numbers[0] + 1) - 1
        hearing.draw(now, number)
        _open_trace(now, number)
    return number


@cache.cached_per_language
def _names(proposals: Proposals, numbers: tuple[int, ...]) -> dict[int, str]:
    short = ctc_parts.excerpts([proposals.texts[i] for i in numbers], 130, context=0)
    return {i + 1: f"#{i + 1}  {text}" for i, text in zip(numbers, short)}


def _open_trace(now: Setting, number: int) -> None:
    """Open the sentence page on the same model."""
    presets = {"own": "model", "chinese": "fable"} | {name: name for name in TEXTS}
    values: dict[str, object] = {
        "preset": presets.get(now.model, "union"),
        "sentence": ngram_models.as_typed(now.rescoring.sentences[number], now.lm.tokens),
        "order": now.lm.order,
    }
    if now.model == "own":
        values |= {"model.file": setting.MODEL.reference, "model.tokens": now.lm.tokens}
    layout.go_to("trace", _("Trace it word by word"), "sentence", values)
