"""Small parts of a view: prose, notes, a published number, and the way to another page."""

import functools
from collections.abc import Callable, Mapping
from typing import ParamSpec

import streamlit as st

from lmedu import i18n, notices
from lmedu.i18n import _
from lmedu.ui.kit import controls, file_notices, show, state

P = ParamSpec("P")


def prose(markdown: str) -> None:
    """Explanation that a lecturer would say aloud, so present mode leaves it out."""
    if _is_read():
        st.markdown(markdown)


def note(markdown: str) -> None:
    """Small print, such as the conventions in force. Present mode leaves it out."""
    if _is_read():
        st.caption(markdown)


def _is_read() -> bool:
    """Prose and notes may give an answer away, so they also wait until a question is answered."""
    return not (state.presenting() or state.asking())


def published(citation: str, printed: str, computed: float) -> None:
    """Set a number from a book beside ours; the tick means that they agree to its digits."""
    decimals = len(printed.partition(".")[2])
    agrees = abs(computed - float(printed)) <= 0.5001 * 10**-decimals
    note(
        _(
            "{citation}: printed {printed}, computed {computed:.4g} {mark}",
            citation=citation,
            printed=printed,
            computed=computed,
            mark="✓" if agrees else "✗",
        )
    )


def fragment(draw: Callable[P, None], every: float | None = None) -> Callable[P, None]:
    """Let a part of the page rerun alone when its own controls change, or `every` few seconds."""

    @functools.wraps(draw)
    def in_language(*args: P.args, **kwargs: P.kwargs) -> None:
        i18n.language.set(state.language())  # a lone rerun has a thread of its own
        with show.problems(), notices.listening(file_notices.add):
            draw(*args, **kwargs)

    return st.fragment(in_language, run_every=every)


def go_to(
    name: str,
    label: str,
    page: str,
    values: Mapping[str, object],
) -> None:
    """A button that opens another page with these values."""
    if st.button(label, key=controls.key(name)):
        open_page(page, values)


def open_page(page: str, values: Mapping[str, object]) -> None:
    state.load(values, page)
    st.switch_page(state.menu()[page])
