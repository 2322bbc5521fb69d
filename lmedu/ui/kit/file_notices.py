"""What the readers say about a visitor's file, shown under that file.

A page may read a file before or after it draws the file's box, so both are recorded here.
"""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu.i18n import Phrase
from lmedu.text.archive import paths_in
from lmedu.ui.kit import show
from lmedu.ui.kit.items import Item


@dataclass
class _Screen:
    said: dict[str, Phrase] = field(default_factory=dict)  # by their text, so each shows once
    places: dict[str, DeltaGenerator] = field(default_factory=dict)  # by the name of the file
    items: dict[str, Item] = field(default_factory=dict)  # likewise


def start() -> None:
    """Call it before the page is drawn."""
    st.session_state["file_notices"] = _Screen()


def add(notice: Phrase) -> None:
    """The listener for `lmedu.notices`."""
    screen = st.session_state["file_notices"]
    if str(notice) not in screen.said:
        screen.said[str(notice)] = notice
        _show(screen, notice)


def place(file: str, item: Item | None) -> None:
    """Show the notices about `file` here, and keep them with its item for *All your data*.

    Those about the files inside a zip belong to the zip.
    """
    screen = st.session_state["file_notices"]
    names = {file, *(paths_in(item.contents.data) if item else ())}
    screen.places |= dict.fromkeys(names, st.container())
    if item:
        screen.items |= dict.fromkeys(names, item)
        item.notices = []
    for notice in screen.said.values():
        if _file_of(notice) in names:
            _show(screen, notice)


def _show(screen: _Screen, notice: Phrase) -> None:
    file = _file_of(notice)
    if file in screen.places:
        screen.places[file].info(show.markdown(notice))
    if file in screen.items:
        screen.items[file].notices.append(notice)


def _file_of(notice: Phrase) -> str:
    return str(notice.values.get("file"))
