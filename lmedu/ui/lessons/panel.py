"""The column beside the view: the screen's text, its question, and the way on."""

import html
import json
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.lessons.marking import key_of
from lmedu.lessons.model import Question, Screen
from lmedu.ui.kit import show, state, views
from lmedu.ui.lessons import in_room, shelf
from lmedu.ui.lessons import playing as player
from lmedu.ui.lessons import question as questions
from lmedu.ui.lessons.playing import Playing
from lmedu.ui.room import presenter
from lmedu.ui.room.rooms import Room


def place() -> DeltaGenerator | None:
    """Call it before the page, so that the panel is above the view on a phone."""
    if "lesson" not in state.visit().settings:
        return None
    playing = player.current()
    panel = views.given("lesson")
    with panel:
        st.html(f"<style>{styles()}{_layout(playing)}</style>")
    return panel


@cache
def styles(name: str = "text") -> str:
    """By default those of a lesson's text, its choices and its marks."""
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")


def _layout(playing: Playing | None) -> str:
    if not (playing and playing.is_in_sight and playing.page != player.OWN_PAGE):
        return ""
    layout = styles("beside") + (styles("projected") if state.presenting() else "")
    if playing.is_open:
        invitation = json.dumps(_("Answer the question to see this."), ensure_ascii=False)
        layout += styles("open") + f"html:root {{ --invitation: {invitation} }}"
    return layout


def draw() -> None:
    """Call it after the page, whose quantities the question may need."""
    try:
        playing = player.in_address()
    except InputError as error:
        st.error(show.markdown(error.phrase))
        _leave_button()
        return
    if playing and not playing.is_in_sight:
        _way_back(playing)
    elif playing:
        room = in_room.publish(playing)
        _moves(playing)
        for notice in shelf.notices_on(playing.id) if playing.index == 0 else ():
            st.info(show.markdown(notice))
        if playing.screen:
            _screen(playing, playing.screen, room)


def _way_back(playing: Playing) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        label = _("Back to the lesson")
        st.button(label, "lesson-return", on_click=playing.go, args=[playing.index], type="primary")
        _leave_button()


def _leave_button() -> None:
    st.button(_("Leave the lesson"), "lesson-leave", on_click=player.leave, type="tertiary")


def _moves(playing: Playing) -> None:
    index, count = playing.index, len(playing.lesson.screens)
    steps = playing.screen.steps if playing.screen else None
    # keys.js reads these, to count the clicker's steps on each screen.
    for_clicker = f'data-opening="{state.visit().openings}"'
    for_clicker += "" if steps is None else f' data-steps="{steps}"'
    position = f"{index + 1} / {count}" if playing.screen else _("Results")
    with st.container(
        key="lesson-moves", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        back, onward = [index - 1], [index + 1]
        st.button(_("Back"), "lesson-back", on_click=playing.go, args=back, disabled=not index)
        st.html(f'<div class="lesson-position" {for_clicker}>{position}</div>')
        st.button(
            _("Results") if index == count - 1 else _("Next"),
            "lesson-next",
            on_click=playing.go,
            args=onward,
            disabled=not playing.screen,
            type="secondary" if playing.is_open else "primary",
        )
        in_room.menu(playing)


def _screen(playing: Playing, screen: Screen, room: Room | None) -> None:
    tag = "h2" if screen.page else "h1"
    st.html(f'<{tag} class="lesson-title">{html.escape(screen.title)}</{tag}>')
    if not (room and room.poll and room.poll.has_histogram):  # which needs the space
        questions.prose(screen.text, playing.lesson.files)
    if screen.question:
        _question(playing, screen.question, room)
    elif room:
        presenter.count(room)
    if playing.is_open:
        st.button(_("Show the answer"), "lesson-reveal", on_click=playing.reveal, type="tertiary")
    with st.container(key="lesson-ways", horizontal=True, vertical_alignment="center"):
        if screen.page:
            label = _("Back to the lesson's setting")
            st.button(
                label, "lesson-reset", on_click=playing.go, args=[playing.index], type="tertiary"
            )
        _leave_button()


def _question(playing: Playing, question: Question, room: Room | None) -> None:
    questions.prose(question.text, style="lesson-question")
    if not (key := playing.key):
        _say_why_there_is_no_key(playing, question)
    elif room and room.poll and (playing.is_open or room.poll.has_histogram):
        presenter.poll(room, room.poll)
        questions.prose("" if playing.is_open else question.why)
    elif playing.is_open:
        questions.form(question, key.kind, f"answer{playing.index + 1}", playing.answer)
    else:
        with show.problems():  # the teacher may have changed the kind of answer since
            questions.feedback(question, key, playing.attempt.given)


def _say_why_there_is_no_key(playing: Playing, question: Question) -> None:
    if state.visit().is_waiting:
        st.caption(_("You can answer once the view is computed at the lesson's setting."))
        return
    with show.problems():
        key_of(question, playing.attempt.quantities)
