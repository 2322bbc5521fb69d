"""What surrounds every page: navigation, language, the link and the toolbar."""

import contextlib
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lmedu import i18n, notices
from lmedu.i18n import Phrase
from lmedu.ui.app import frame, toolbar, warm_up
from lmedu.ui.kit import file_notices, state
from lmedu.ui.kit import show as elements
from lmedu.ui.lessons import panel, playing
from lmedu.ui.pages import PAGES


@state.kept_at_hand()
def show(folder: Path) -> None:
    """Draw the page that the address asks for."""
    state.read_settings()
    i18n.language.set(state.language())
    page = st.navigation(_menus(folder), position="hidden" if state.presenting() else "top")
    st.set_page_config(page_title=f"{page.title} · lmedu", layout="wide")
    name = page.url_path or "home"
    in_chinese = {listed.name: listed.in_chinese for listed in PAGES if state.language() == "zh"}
    is_arriving = not state.visit().page
    state.enter(name, in_chinese.get(name, {}))
    playing.arrange(is_arriving)
    frame.draw()
    corner = st.container(key="toolbar", horizontal=True, vertical_alignment="center")
    above = st.container(key="link-notice")
    for_lesson = panel.place()
    elements.exports().clear()
    state.visit().begin_drawing()
    file_notices.start()
    view = st.container(key="view") if for_lesson else contextlib.nullcontext()
    with view, warm_up.paused(), elements.problems(), notices.listening(file_notices.add):
        page.run()
    state.write_link()
    state.remember()
    if for_lesson:
        playing.note_what_was_drawn()
        with for_lesson:
            panel.draw()
    with corner:
        toolbar.draw()
    if damaged := state.visit().damaged:
        message = Phrase(
            "Part of this link is damaged, so the default is used for {names}.",
            names=", ".join(damaged),
        )
        above.warning(elements.markdown(message))


def _menus(folder: Path) -> dict[str, list[StreamlitPage]]:
    """The pages, by their group in the top bar."""
    if st.session_state.get("language_of_pages") != state.language():
        st.session_state["pages"] = _pages(folder)  # kept, since each one asks the disk
        st.session_state["language_of_pages"] = state.language()
    groups = {page.name: str(page.group or "") for page in PAGES}
    menus: dict[str, list[StreamlitPage]] = {}
    for name, page in state.menu().items():
        menus.setdefault(groups.get(name, ""), []).append(page)
    return menus


def _pages(folder: Path) -> dict[str, StreamlitPage]:
    titles = {"home": Phrase("Home")} | {page.name: page.title for page in PAGES}
    titles["lessons"] = Phrase("Lessons")
    titles["data"] = Phrase("All your data")
    return {
        name: st.Page(
            folder / f"{name}.py", title=str(title), url_path=name, default=name == "home"
        )
        for name, title in titles.items()
    }
