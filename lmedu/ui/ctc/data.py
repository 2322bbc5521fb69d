"""The *Your data* view: a matrix and its labels, what was recognised, and the diagnosis."""

import streamlit as st

from lmedu import ctc
from lmedu.ctc.detection.questions import QUOTED_READINGS
from lmedu.ctc.detection.written import place
from lmedu.ctc.paths import show_prob
from lmedu.errors import InputError
from lmedu.figures.ctc import parts as ctc_parts
from lmedu.i18n import Phrase, _
from lmedu.text import escape
from lmedu.ui.ctc import choices, reading, results, setting
from lmedu.ui.ctc.setting import Setting
from lmedu.ui.kit import cache, controls, inputs, layout, screen, server, show, state, views
from lmedu.ui.kit.items import Contents

SENT = 20  # hypotheses handed to the rescoring page
AS_A_LIST = {"preset": "list", "columns": "score text", "scores": "log", "blank_lines": "ignore"}


def view() -> views.View:
    return views.View(_("Your data"), _("What does your own matrix say?"), draw, scrolls=True)


def draw() -> None:
    given, found = st.columns(2, gap="large")
    with given:
        matrix_inputs()
    with found:
        choices.choose_search(two_rows=True)
        now = setting.current()
        views.answer(_answer_of(now))
        recognised(now.y)
        _diagnosis(now)
    with found if screen.is_phone() else given:
        _to_rescoring(now)


def _answer_of(now: Setting) -> str:
    text = escape.markdown(ctc_parts.clipped(now.answer.text, 60) or _("(empty)"))
    return _(
        "It says {text}, with probability **{p}**.", text=text, p=show_prob(now.answer.log_prob)
    )


def matrix_inputs() -> None:
    """The controls that `reading.own_matrix` reads."""
    resets = reading.MATRIX.resets
    matrix, labels = st.columns([3, 2])
    with matrix:
        label = _("Matrix: .npy, JSON, CSV or xlsx")
        inputs.data(reading.MATRIX, label, placeholder="-, A\n0.7, 0.3\n0.6, 0.4")
    with labels:
        label = _("Labels: a list, or vocab.json")
        inputs.data(reading.LABELS, label, placeholder="<pad>\n|\nA")
    _answers(resets)
    infer = _("recognise it")
    scale, frames, blank = st.columns(3)
    with scale:
        controls.choice("scale", _("The numbers are"), reading.scales(), resets=resets)
    with frames:
        controls.choice("frames", _("The frames are"), reading.orientations(), resets=resets)
    with blank:
        about = _("Count the symbols from 0. The last is also -1.")
        controls.line(
            "blank", _("The blank's column"), placeholder=infer, resets=resets, help=about
        )
    skip, language, _spare = st.columns(3)
    with skip:
        about = _("Columns that are not symbols, such as a time. Count from 1, or type none.")
        controls.line("skip", _("Columns to skip"), placeholder=infer, resets=resets, help=about)
    with language:
        about = _("For a vocab.json that holds several languages: a code such as eng.")
        label = _("The labels' language")
        controls.line("vocabulary", label, placeholder=infer, resets=resets, help=about)


def _answers(resets: tuple[str, ...]) -> None:
    """If the reader asks a question, a button for each reading that it quotes."""
    try:
        if reading.MATRIX.is_filled:
            reading.own_matrix()
    except ctc.AmbiguousInput as question:
        for choice in question.choices[:QUOTED_READINGS]:
            flag = f"--{question.setting} {choice.typed}"
            phrase = Phrase("Use {flag}, which reads “{text}”", flag=flag, text=choice.text)
            st.button(
                show.markdown(phrase),
                controls.key(f"answer.{choice.typed}"),
                on_click=_answer,
                args=(question.setting, choice.typed, resets),
            )
    except InputError:
        pass  # it is shown where the matrix is used


def _answer(name: str, value: str, resets: tuple[str, ...]) -> None:
    state.reset(*resets)
    state.put("vocabulary" if name == "language" else name, value)


def recognised(y: ctc.Emissions) -> None:
    st.markdown(
        _(
            "Read as **{scale}**: {frames:,} frames in **{orientation}**, {symbols:,} symbols, and "
            "the blank {name} in **{place}**, counting from 0.",
            scale=reading.scales()[y.scale],
            frames=len(y),
            orientation=reading.orientations()[y.frames],
            symbols=len(y.labels),
            name=escape.markdown(y.labels[y.blank] or "–"),
            place=place("columns" if y.frames == "rows" else "rows", y.blank),
        )
    )
    st.text(ctc_parts.clipped(" ".join(y.alphabet.glyphs[:100]), 160))


def _diagnosis(now: Setting) -> None:
    reference = controls.line("reference", _("Reference: what was really said"), now.reference)
    if not reference.strip():
        layout.prose(_("Give the reference to learn whether the search or the model is to blame."))
        return
    with show.problems():
        found = results.diagnose(now.result, reference)
        (st.success if found.verdict == "correct" else st.warning)(show.markdown(found.explanation))
        show.table("diagnosis", found.to_frame())
        rates = {"wer": found.word_errors.rate, "cer": found.character_errors.rate}
        if now.y.alphabet.has_spaces:
            note = _(
                "Scores are natural logs. Word error rate {wer:.1%}; character error rate "
                "{cer:.1%}.",
                **rates,
            )
        else:
            note = _("Scores are natural logs. Character error rate {cer:.1%}.", **rates)
        layout.note(note)
        for notice in found.reference.notices:
            layout.note(show.markdown(notice))


def _to_rescoring(now: Setting) -> None:
    if st.button(_("Rescore the best texts with a language model"), controls.key("rescore")):
        listed = Contents.pasted(_nbest(now.y), server.data_limit())
        values = AS_A_LIST | {"list.file": state.workspace().add("nbest", listed).reference}
        values["reference"] = state.get("reference", now.reference, str)
        layout.open_page("rescoring", values)


@cache.cached
def _nbest(y: ctc.Emissions) -> str:
    best = ctc.beam_search(y, 64, results.LABEL_CUT).distinct(SENT)
    return "\n".join(f"{min(h.log_prob, -1e-6):.6f} {h.text}" for h in best)
