"""The view *Your data*: examples to train on, how they are read, and downloads."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from lmedu import maxent
from lmedu.i18n import _
from lmedu.maxent import Events
from lmedu.text import Upload, escape
from lmedu.ui.kit import inputs, layout, screen, show, views
from lmedu.ui.maxent import background, opened, presets, reading, runs, settings


def view() -> views.View:
    question = _("What does it learn from your examples?")
    return views.View(_("Your data"), question, draw, scrolls=True)


def draw() -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        inputs.data(
            reading.EXAMPLES,
            _("A table with a label in each row, or an events file"),
            placeholder="spam,Claim your prize\nham,See you at six",
        )
    file = reading.EXAMPLES.given()
    with right:
        is_unreadable = file is not None and not _read(file)
        if file is None:
            _explain_formats()
    name = presets.title()
    views.answer(
        _("*Fit it by hand*, *GIS*, *Classify* and the downloads now use: **{name}**.", name=name)
    )
    # On a phone the columns are stacked, and how the file is read must come right after it.
    below = right if screen.is_phone() else left
    preset, advanced = below.columns([2, 1], vertical_alignment="bottom")
    with preset:
        presets.control()
    with advanced:
        settings.advanced(with_smoothing=True)
    if not is_unreadable or presets.chosen() != "own":
        with below, show.problems():
            if run := background.finished(presets.data(), settings.chosen()):
                _downloads(run)
    opened.draw()


def _read(file: Upload) -> bool:
    """Whether the file could be read. If not, the message stands right under the controls."""
    with show.problems():
        reading.draw_controls(file)
        events = runs.read(reading.chosen(file))
        _preview(events)
        if events.layout:
            layout.note(" ".join(map(show.markdown, events.notices)))
        return True
    return False


def _explain_formats() -> None:
    layout.prose(
        _(
            "**A table** may be CSV, TSV or Excel, in English or Chinese, with or without "
            "a header. Beside its labels it has a column of messages, or columns of "
            "features such as sky and wind.\n\n**An events file** has one event a line: "
            "the outcome, then its predicates, with spaces between them."
        )
    )
    _preview(runs.events_of(presets.data().source))


def _preview(events: Events) -> None:
    counts = np.bincount(events.labels)
    commonest = np.argsort(-counts, kind="stable")[:6]
    shares = ", ".join(
        f"{escape.markdown(events.outcomes[y][:30])} × {counts[y]:,}" for y in commonest
    )
    st.markdown(_("**{count:,} events:** {shares}", count=len(events), shares=shares))
    rows = [
        (int(events.lines[event]), events.outcomes[label][:30], events.context(event)[:80])
        for event, label in enumerate(events.labels[:4])
    ]
    show.table("preview", pd.DataFrame(rows, columns=[_("Line"), _("Outcome"), _("Context")]))


def _downloads(run: runs.Run) -> None:
    fit = run.fit
    with st.container(horizontal=True):
        show.download(_("Model"), "maxent.npz", partial(maxent.save, fit.model))
        write = partial(maxent.write_opennlp, fit.model)
        show.download(_("Model for OpenNLP"), "maxent.bin", partial(write, binary=True))
        show.download(_("The same as plain text"), "maxent.txt", write)
        show.download(
            _("Observed and expected counts"),
            "counts.csv",
            lambda file: file.write(show.as_csv(fit.counts())),
        )
    if run.held_out:
        layout.note(_("To train on every example, set the held-out share to 0 under Advanced."))
