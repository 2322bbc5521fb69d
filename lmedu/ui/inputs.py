"""The visitor's own data: pasted, uploaded or, on their own computer, opened by path."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from lmedu import limits
from lmedu.i18n import _
from lmedu.text import Tokenisation, Upload, escape
from lmedu.ui import controls, server, state


def data(
    name: str,
    label: str,
    *,
    placeholder: str | None = None,
    resets: Sequence[str] = (),
    help: str | None = None,
) -> Upload | None:
    """A box to paste into, above an upload. The file wins while there is one."""
    if name not in state.work().files:
        controls.lines(
            name + state.PASTED, label, placeholder=placeholder, resets=resets, help=help
        )
        upload(name, _("or upload a file"), resets=resets, labelled=False)
    else:
        upload(name, label, resets=resets)
    return given(name)


def given(name: str) -> Upload | None:
    """What `data` or `upload` would return, for use where the control is not drawn."""
    if name in state.work().files:
        return state.work().files[name]
    pasted = state.get(name + state.PASTED, "", str)
    if not pasted.strip():
        return None
    # The byte order mark settles the encoding, which typed text should never have to reveal.
    return Upload(_("pasted text"), pasted.encode("utf-8-sig", "replace"), server.data_limit())


def upload(
    name: str,
    label: str,
    *,
    resets: Sequence[str] = (),
    help: str | None = None,
    labelled: bool = True,
) -> Upload | None:
    """A file that stays with the page until it is removed."""
    files, widget = state.work().files, controls.key(f"{name}.file")

    def store() -> None:
        if file := st.session_state.get(widget):
            files[name] = Upload(file.name, file.getvalue(), server.data_limit())
            state.reset(*resets)

    def remove() -> None:
        files.pop(name, None)
        state.reset(*resets)

    if name in files:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(_("{label}: {file}", label=label, file=escape.markdown(files[name].name)))
            st.button(_("Remove"), controls.key(f"{name}.remove"), on_click=remove)
    else:
        st.file_uploader(
            label,
            key=widget,
            on_change=store,
            help=help,
            max_upload_size=server.data_limit() // limits.MB,
            label_visibility="visible" if labelled else "collapsed",
        )
    return files.get(name)


def path(name: str, label: str) -> Path | None:
    """A file too large to upload. Only the person at this computer is asked for one.

    It is kept out of the link, so that following a link never opens a local file.
    """
    if not server.is_shared():
        widget = controls.key(f"{name}.path")
        st.text_input(label, key=widget, persist_state="session")
    return given_path(name)


def given_path(name: str) -> Path | None:
    """What `path` would return, for use where the control is not drawn."""
    typed = st.session_state.get(controls.key(f"{name}.path"), "").strip().strip("\"'")
    return Path(typed).expanduser().absolute() if typed and not server.is_shared() else None


def tokenisation(
    name: str, default: Tokenisation = "prose", resets: Sequence[str] = ()
) -> Tokenisation:
    """How to cut the visitor's text into tokens."""
    return controls.choice(name, _("Split the text"), tokenisations(), default, resets=resets)


def tokenisations() -> dict[Tokenisation, str]:
    return {
        "prose": _("as prose (English or Chinese)"),
        "spaces": _("at spaces, a sentence a line"),
        "characters": _("by character"),
    }
