"""The ways into a lesson: a page's *Try this*, the home page, and the list of all lessons."""

import html

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu.i18n import _
from lmedu.lessons import catalogue
from lmedu.lessons.model import Lesson
from lmedu.text import Upload
from lmedu.ui.kit import controls, show, state, uploads, views
from lmedu.ui.kit.items import Contents
from lmedu.ui.lessons import in_room, mine, panel, playing, progress, shelf

ON_HOME = 2  # lessons


def try_this() -> views.View:
    """The built-in lesson that has the open page's name."""
    return views.View(_("Try this"), _("Can you predict it?"), _contents, scrolls=True)


def _contents() -> None:
    name = state.visit().page
    lesson = catalogue.built_in(name)
    views.answer(
        _("This page's lesson asks you to predict, and marks your answers.") + " " + _size(lesson)
    )
    _start_button(name, "start", is_primary=True)
    half = (len(lesson.screens) + 1) // 2
    columns = st.columns(2)
    for index, screen in enumerate(lesson.screens):
        columns[index // half].button(
            f"{index + 1}\\. {screen.title}",
            controls.key(f"screen.{index + 1}"),
            on_click=playing.start,
            args=(name, index),
            type="tertiary",
            icon=":material/help:" if screen.question else ":material/visibility:",
        )


def on_home() -> DeltaGenerator:
    """Returns its row, which has room for a note."""
    with (row := st.container(horizontal=True, vertical_alignment="center")):
        st.markdown(_("Or take a lesson:"), width="content")
        for name in shelf.built_in_order()[:ON_HOME]:
            title = catalogue.built_in(name).title
            st.button(title, controls.key(f"start.{name}"), on_click=playing.start, args=[name])
        st.page_link(state.menu()[playing.OWN_PAGE], label=_("All lessons"))
    return row


def listing() -> None:
    """The teacher's lesson and the visitor's own come first."""
    st.html(f"<style>{panel.styles()}</style>")
    titles = state.workspace().titles()
    own = {item.reference: titles[item] for item in shelf.uploaded()}
    ids = dict.fromkeys([shelf.given_id(), *own, *shelf.built_in_order()])
    rows = st.container(gap="xsmall")  # so that all built-in lessons fit on a projector
    for lesson_id in filter(None, ids):
        row = rows.container(horizontal=True, vertical_alignment="center", wrap=False)
        with row, show.problems():
            lesson = shelf.lesson_called(lesson_id)
            _start_button(lesson_id, f"start.{lesson_id}")
            facts = filter(None, [own.get(lesson_id), _size(lesson), _room_note(lesson_id)])
            title = f"<b>{html.escape(lesson.title)}</b><br>{html.escape(' · '.join(facts))}"
            st.html(f'<div class="lesson-text lesson-offer">{title}</div>')


def _room_note(lesson_id: str) -> str:
    if not (room := in_room.with_class(lesson_id)):
        return ""
    return _("Its room is open.") if room.is_open else _("Its room has results.")


def upload() -> None:
    uploads.box("lesson", _("Open a lesson: a Markdown file, or a zip with its data"), _take)


def _take(file: Contents) -> None:
    shelf.read(Upload(file.name, file.data, file.limit))  # one with mistakes is not kept
    playing.start(mine.keep_upload(file).reference)


def _start_button(lesson_id: str, name: str, is_primary: bool = False) -> None:
    st.button(
        _("Go on") if progress.of(lesson_id).index else _("Start"),
        controls.key(name),
        on_click=playing.start,
        args=[lesson_id],
        type="primary" if is_primary else "secondary",
    )


def _size(lesson: Lesson) -> str:
    questions = sum(screen.question is not None for screen in lesson.screens)
    return _(
        "Screens: {screens}. Questions: {questions}.",
        screens=len(lesson.screens),
        questions=questions,
    )
