"""What a view shows in place of a part that needs an extra.

A preset that needs one is always listed, so its link means the same on every computer.
"""

import contextlib
from collections.abc import Iterator, Sequence

import streamlit as st

from lmedu.i18n import _
from lmedu.text.extras import Extra
from lmedu.ui.kit import controls, server, state


class Absent(Exception):
    """The screen needs an extra that is not installed. No other example may stand in for it."""

    def __init__(self, extra: Extra, title: str, values: Sequence[str]) -> None:
        self.extra, self.title, self.values = extra, title, values


def listed(title: object, extra: Extra | None) -> str:
    """A preset's entry in a list."""
    if extra is None or extra.is_installed():
        return str(title)
    return _("{preset} (not installed)", preset=title)


def require(extra: Extra | None, title: object, *values: str) -> None:
    """End the view unless the preset called `title` can be opened.

    `values` name those of the link that choose the preset or belong to it. A button resets them.
    """
    if extra and not extra.is_installed():
        raise Absent(extra, str(title), values)


@contextlib.contextmanager
def asking_for_what_is_absent() -> Iterator[None]:
    """In place of the rest of a view, say which extra it needs."""
    try:
        yield
    except Absent as absent:
        needs = _(
            "**“{preset}” cannot be shown without the extra “{name}”.**",
            preset=absent.title,
            name=absent.extra.name,
        )
        with st.container(key="missing", width=640):
            st.warning(needs)
            ask_for(absent.extra)
            leave = controls.key("without-it")
            st.button(_("Go on without it"), leave, on_click=state.reset, args=tuple(absent.values))


def ask_for(extra: Extra) -> None:
    """The one command that adds it. It holds a path, which is not for an audience."""
    if server.is_shared():
        st.caption(
            _("This needs the extra “{name}”. Only the server's owner can add it.", name=extra.name)
        )
        return
    if state.presenting():
        st.caption(
            _("This needs the extra “{name}”. Press Exit to see how to add it.", name=extra.name)
        )
        return
    st.caption(_("This needs the extra “{name}”. Run this, and start again:", name=extra.name))
    st.code(extra.install_command(), language=None, wrap_lines=True)
