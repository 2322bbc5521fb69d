"""Each item with its name, size, how it was read, a download and a delete button."""

from collections.abc import Callable
from functools import partial
from typing import IO

import streamlit as st

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.text import escape
from lmedu.text.options import ReadOptions
from lmedu.ui.kit import controls, inputs, show, state, views, workspace
from lmedu.ui.kit.items import KINDS, Item, name_in
from lmedu.ui.kit.links import FILE
from lmedu.ui.ngram import kept


def draw() -> None:
    mine = state.workspace()
    if not mine.items:
        views.answer(_("Nothing is here yet. What you paste, upload or train on any page will be."))
        return
    views.answer(
        _(
            "They take {used} of your {limit}. Every page offers what fits it, after its presets.",
            used=show.size(mine.size),
            limit=show.size(workspace.room_for_one()),
        )
    )
    for item, title in mine.titles().items():
        _row(item, title)
    with st.popover(_("Delete everything"), type="tertiary"):
        st.button(_("Yes, delete all my data"), controls.key("clear"), on_click=_clear)


def _row(item: Item, title: str) -> None:
    is_recipe = item.contents.form == "recipe"
    size = _("trained when it is needed") if is_recipe else show.size(item.size)
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        with st.container(gap=None):
            st.markdown(f"{escape.markdown(title)} · {KINDS[item.kind]} · {size}")
            st.caption(_how_it_was_read(item))
        if write := _writer(item):
            show.download(_("Download"), item.contents.name, write, name=item.id)
        with st.popover(_("Delete"), key=controls.key(f"ask.{item.id}")):
            gone = [item, *state.workspace().needing(item)]
            if len(gone) > 1:
                st.markdown(_("The n-gram models of this text go with it. Download them first."))
            delete = state.workspace().delete
            st.button(
                _("Yes, delete it"), controls.key(f"delete.{item.id}"), on_click=delete, args=gone
            )


def _how_it_was_read(item: Item) -> str:
    if item.origin:
        page = escape.markdown("/" + item.origin.partition(".")[0])
        return _("It follows the settings of {page}, which trained it.", page=page)
    said = [show.markdown(notice) for notice in item.notices]
    settings = [
        _setting(name, value)
        for name, value in item.reading.items()
        if value not in ("", "auto") and not name.startswith("reference")
    ]
    read = _("Read with {settings}", settings=" ".join(settings[:8]))
    return " ".join([read if settings else _("Read with the usual settings."), *said])


def _setting(name: str, value: str) -> str:
    splits = {str(way): label for way, label in inputs.tokenisations().items()}
    if name.endswith("tokens") and value in splits:
        return _("the text split {how}", how=splits[value])
    shown = name_in(value) if name.endswith(FILE) else value[:40]
    return escape.markdown(f"{name.removesuffix(FILE)}: {shown}")


def _writer(item: Item) -> Callable[[IO[bytes]], object] | None:
    if item.contents.form != "recipe":
        return lambda file: file.write(item.contents.data)
    try:
        return partial(_save, kept.training(item.contents.upload(ReadOptions())))
    except InputError as error:
        st.caption(show.markdown(error.phrase))
        return None


def _save(train: Callable[[], ngram.Model], file: IO[bytes]) -> None:
    ngram.save(train(), file)


def _clear() -> None:
    state.workspace().clear()
    state.visit().pages.clear()
