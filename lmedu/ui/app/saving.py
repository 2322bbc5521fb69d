"""The controls that save a visitor's work as a file, and open such a file."""

from functools import partial

import streamlit as st

from lmedu import limits
from lmedu.i18n import _
from lmedu.text import Upload
from lmedu.ui.app import saved
from lmedu.ui.kit import server, show, state, uploads
from lmedu.ui.kit.items import Contents
from lmedu.ui.kit.state import Work
from lmedu.ui.kit.workspace import Remembered


def controls(name: str = "saved") -> None:
    work = saved.Saved(state.visit().page, state.all_pages(), state.workspace().items)
    show.download(_("Save your work"), "lmedu-work.zip", partial(saved.write, work), name=name)
    uploads.box(name, _("Open saved work"), _open, limit=limits.saved_work(server.is_shared()))
    if page := st.session_state.pop("opened_page", None):
        state.visit().page = ""  # so that this screen's link does not overrule the saved state
        st.switch_page(state.menu()[page])


def _open(file: Contents) -> None:
    """Its data joins the workspace, and its pages take the place of those here."""
    work = saved.read(Upload(file.name, file.data, file.limit), server.data_limit())
    state.workspace().add_all(work.items)
    for page in work.pages.keys() & state.menu():
        values = work.pages[page]
        state.visit().pages[page] = Work(dict(values), unchecked=set(values))
        state.workspace().pages[page] = Remembered(values, {})
    st.session_state["opened_page"] = work.page if work.page in state.menu() else "data"
