"""The lesson that the visitor is writing. It is a file in their workspace, like any other."""

import io
from pathlib import PurePath

import streamlit as st

from lmedu import ngram, notices
from lmedu.i18n import _
from lmedu.lessons.links import Link
from lmedu.lessons.writing import Manuscript
from lmedu.text import Upload
from lmedu.text.options import ReadOptions
from lmedu.ui.kit import controls, server, show, slots, state, uploads
from lmedu.ui.kit.items import Contents, Item
from lmedu.ui.kit.links import FILE, PASTED
from lmedu.ui.lessons import shelf
from lmedu.ui.ngram import kept

STEM = "my-lesson"
SHORT_TEXT = 500  # characters; a longer pasted text becomes a file of the lesson


def keep_upload(file: Contents) -> Item:
    """Keep an uploaded lesson as the new version of the one that has its name, if there is one."""
    stem = PurePath(file.name).stem
    earlier = shelf.called(stem)
    if earlier and stem != STEM:
        return shelf.replace(earlier, file)
    added = state.workspace().add(shelf.KIND, file)
    if earlier:  # it was written here, and may have screens that were never downloaded
        shelf.hand_over(earlier.reference, added.reference)
    return added


def item() -> Item | None:
    """A file that was downloaded from here can be uploaded again, to go on with it."""
    return shelf.called(STEM)


def manuscript() -> Manuscript:
    found = item()
    if not found:
        return Manuscript.called(_("My lesson"))
    with notices.collected():  # the lesson's first screen shows them
        return Manuscript.of(found.contents.upload(ReadOptions()))


def packed(written: Manuscript) -> Upload:
    return written.packed(STEM, server.data_limit())


def keep(written: Manuscript) -> None:
    file = packed(written)
    Manuscript.of(file)  # refuses one that would be too large to open again
    contents = Contents(file.name, file.data, file.limit)
    if found := item():
        shelf.replace(found, contents)
    else:
        state.workspace().add(shelf.KIND, contents)


def this_screen() -> tuple[Link, dict[str, Upload]]:
    """The open page's link, and its data files. Data that the view did not use stays private."""
    values, data = {}, {}
    for name, value in state.work().values.items():
        if not name.endswith((FILE, PASTED)):
            values[name] = value
        elif name in state.visit().used:
            found = state.workspace().find(value)
            if found and 0 < len(found.contents.text) <= SHORT_TEXT:
                values[name.removesuffix(FILE) + PASTED] = found.contents.text
            elif file := _as_file(found) if found else slots.found(value, ""):
                data[name] = file
    if state.visit().used:  # the author may edit this data, but not that of a preset
        subjects = state.visit().subjects
        values |= {name: shown for name, shown in subjects.items() if not values.get(name)}
    return Link(state.visit().page, values), data


def _as_file(found: Item) -> Upload:
    contents = found.contents
    if contents.form != "recipe":
        return Upload(contents.name, contents.data)
    file = io.BytesIO()
    ngram.save(kept.opened(contents.upload(ReadOptions())), file)
    return Upload(contents.name, file.getvalue())


def download_button(name: str) -> None:
    if found := item():
        contents = found.contents
        label = _("Download my lesson")
        show.download(label, contents.name, lambda file: file.write(contents.data), name)


def editor() -> None:
    """The Markdown itself. It is kept with its mistakes, which the list of lessons names."""
    st.markdown(
        _(
            "**To write one:** set up any screen, open *Share*, and choose *Add this screen to my "
            "lesson*."
        )
    )
    if not item():
        return
    written = manuscript()

    def take(text: str) -> None:
        uploads.attempt("mine", lambda: keep(Manuscript(text, written.files)))

    if len(written.text) <= controls.LONGEST_TYPED:
        controls.text_box("mine", _("My lesson, as Markdown"), written.text, take, height=300)
    uploads.show_refusal("mine")
    download_button("mine")
