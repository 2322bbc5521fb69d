"""A page is a row of views, and one is shown at a time.

A view is a question, a one-sentence answer, at most four controls, a figure and a formula. It fits
one screen. On a phone the figure follows the answer and one control, and the rest is folded.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu.i18n import _
from lmedu.lessons.model import Quantity
from lmedu.ui.kit import controls, extras, inputs, screen, show, state


@dataclass(frozen=True)
class View:
    """`label` stands in the row of views, and `question` is the title.

    terms       the meaning of each technical word that the view uses
    opened_by   a link that names no view opens this one if it has one of these values
    scrolls     whether it is long, and so scrolls inside a box of its own
    steps       values that other views use for steps of their own; coming from one resets them
    code        for the *Code* view: which of its subjects to open on, by the view that is left
    """

    label: str
    question: str
    draw: Callable[[], object]
    terms: Mapping[str, str] = field(default_factory=dict)
    opened_by: Sequence[str] = ()
    scrolls: bool = False
    steps: Sequence[str] = ()
    code: Mapping[str, str] = field(default_factory=dict)


def page(views: Mapping[str, View], opening: str | None = None) -> None:
    """Draw the row and the open view, by default the first. Its id is the link's `tab`."""
    name = _open_view(views, opening or next(iter(views)))
    with _row(views, name), show.problems():
        heading(views[name].question, views[name].terms)
        box = st.container(key="long-view" if views[name].scrolls else "one-screen")
        with box, inputs.asking_for_what_is_missing(), extras.asking_for_what_is_absent():
            views[name].draw()


def answer(sentence: str) -> None:
    """Put the view's answer, in Markdown, right under its question. Call it once."""
    st.session_state["answer_place"].markdown(sentence)


def about(markdown: str) -> None:
    """Add small print, such as the conventions in force, behind the view's `terms`."""
    place, said = st.session_state["about_place"], st.session_state["about_said"]
    if place and markdown not in said:  # a view without terms has no place for it
        said.add(markdown)
        place.markdown(markdown)


def quantity(name: str, value: float | str, label: str) -> None:
    """Publish what the view has computed, so that a lesson can ask for it.

    Teachers write `name` in their files, so it never changes. `label` says what it is.
    """
    if isinstance(value, str):
        quantities()[name] = Quantity(str(value), label)
    elif not math.isnan(value):
        quantities()[name] = Quantity(float(value), label)


def quantities() -> dict[str, Quantity]:
    """What the open view has published."""
    return state.visit().quantities


def control_row(*widths: float) -> list[DeltaGenerator]:
    """A place for each control. On a phone only the first is in sight."""
    if not screen.is_phone():
        return list(st.columns(widths, vertical_alignment="bottom"))
    first = st.container()
    if len(widths) == 1:
        return [first]
    folded = st.expander(_("More settings"))
    return [first, *(folded.container() for _width in widths[1:])]


def result(name: str) -> DeltaGenerator:
    """Text that gives the answer away. *Ask first* hides it, like charts, formulas and tables."""
    return st.container(key=f"result-{name}")


def given(name: str) -> DeltaGenerator:
    """What the room needs in order to guess. *Ask first* leaves all of it in sight."""
    return st.container(key=f"given-{name}")


def _open_view(views: Mapping[str, View], opening: str) -> str:
    values = state.work().values
    if "tab" not in values:
        for name, view in views.items():
            if not values.keys().isdisjoint(view.opened_by):
                values["tab"] = name
                break
    open_view = controls.chosen("tab", views, opening)
    state.note_subject("tab", open_view)  # or another subject in the link could choose the view
    return open_view


def _row(views: Mapping[str, View], open_view: str) -> DeltaGenerator:
    labels = {name: view.label for name, view in views.items()}
    widget = controls.key(f"tab.{state.language()}")
    if st.session_state.get(widget) != labels[open_view]:
        st.session_state[widget] = labels[open_view]

    last_stepped = controls.key("last-stepped")
    if views[open_view].steps:
        st.session_state[last_stepped] = open_view

    def store() -> None:
        chosen = next(name for name in labels if labels[name] == st.session_state[widget])
        if chosen != st.session_state.get(last_stepped, chosen):
            state.reset(*views[chosen].steps)
        if subject := views[chosen].code.get(open_view):
            state.put("code", subject)
        state.put("tab", chosen)

    tabs = st.tabs(list(labels.values()), key=widget, on_change=store)
    return tabs[list(labels).index(open_view)]


def heading(question: str, terms: Mapping[str, str] | None = None) -> None:
    """The title, and the places for `answer` and `about`. Only a page without views calls it."""
    state.visit().heading = question
    st.session_state.update(about_place=None, about_said=set())
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(question, anchor=False)
        if terms:
            label = _("Notes") if screen.is_phone() else _("Words and notes")
            notes = st.session_state["about_place"] = st.popover(
                label, type="tertiary", key="about"
            )
            notes.markdown("\n\n".join(f"**{term}**: {meaning}" for term, meaning in terms.items()))
    # The answer depends on the controls below, so its place is kept; `st.empty` would flicker.
    st.session_state["answer_place"] = st.container(key="answer")
