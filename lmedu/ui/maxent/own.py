"""The *Your data* tab: events or labelled text to train on, a model to inspect, and downloads."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from lmedu import maxent
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.maxent import Events
from lmedu.maxent.labelled import Layout, find_layout
from lmedu.text import Upload, escape
from lmedu.text.splitting import looks_unspaced
from lmedu.ui import cache, controls, inputs, layout, show
from lmedu.ui.maxent import runs
from lmedu.ui.maxent.settings import OF_THE_DATA

OF_THE_FILE = ("preset", "format", "label", "text", "header", "bias", *OF_THE_DATA)
FORMATS = ("table", "events", "real")
MAX_COLUMNS = 50

_layout = cache.cached(lambda file, label, text: find_layout(runs.table_in(file), label, text))


def reading(file: Upload) -> runs.Reading:
    """How the tab's controls say to read the file; they need not be on the screen."""
    kind = _format(file)
    bias = controls.switched("bias", kind == "table")
    if kind != "table":
        return runs.Reading(file, real_valued=kind == "real", bias=bias)
    tokens = controls.chosen("tokens", inputs.tokenisations())
    return runs.Reading(file, _chosen_layout(file), tokens, bias=bias)


def _format(file: Upload) -> str:
    return controls.chosen("format", dict.fromkeys(FORMATS), _likely_format(file))


@cache.cached
def _likely_format(file: Upload) -> str:
    if ".events" in file.name.lower():
        return "events"
    try:
        table = runs.table_in(file)
    except InputError:
        return "table"  # reading it will show the error
    rows = [" ".join(row) for row in table.rows[:100]]
    spaced = table.delimiter == " " and not looks_unspaced(" ".join(rows).split())
    return "events" if spaced or all(row.count("=") > 1 for row in rows) else "table"


def _columns(file: Upload) -> dict[int, str]:
    first = runs.table_in(file).rows[0][:MAX_COLUMNS]
    return {number: f"{number}: {cell[:30]}" for number, cell in enumerate(first, start=1)}


def _chosen_layout(file: Upload) -> Layout:
    likely, columns = _layout(file, None, None), _columns(file)
    label = controls.chosen("label", columns, likely.label + 1)
    text = controls.chosen("text", columns, _layout(file, label, None).text + 1)
    header = controls.switched("header", _layout(file, label, text).header)
    return Layout(header, label - 1, text - 1)


def draw(run: runs.Run | None) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        file = inputs.data(
            "data",
            _("A table with a label and a text in each row, or an events file"),
            placeholder="spam,Claim your prize\nham,See you at six",
            resets=OF_THE_FILE,
        )
    with right:
        if file:
            with show.problems():
                _how_to_read(file)
                _preview(runs.events_of(reading(file)))
        else:
            layout.prose(
                _(
                    "**A table** may be CSV, TSV or Excel, in English or Chinese, with or without "
                    "a header.\n\n**An events file** has one event a line: the outcome, then its "
                    "predicates, with spaces between them.\n\nThe whole page then shows your data."
                )
            )
            if run:
                _preview(runs.events_of(run.data.source))
    if run:
        _downloads(run)


def _how_to_read(file: Upload) -> None:
    labels = _("Labelled text"), _("Events"), _("Events with name=value")
    formats = dict(zip(FORMATS, labels))
    kind = controls.choice(
        "format", _("Read it as"), formats, _format(file), style="buttons", resets=OF_THE_DATA
    )
    with st.container(horizontal=True):
        controls.switch("bias", _("Add a bias"), kind == "table", resets=OF_THE_DATA)
        if kind != "table":
            return
        header_place = st.container()
    first, second, third = st.columns([2, 2, 3])
    columns, likely = _columns(file), _layout(file, None, None)
    with first:
        resets = ("text", "header", *OF_THE_DATA)
        label = controls.choice(
            "label", _("Label column"), columns, likely.label + 1, resets=resets
        )
    with second:
        default = _layout(file, label, None).text + 1
        controls.choice("text", _("Text column"), columns, default, resets=OF_THE_DATA)
    with third:
        inputs.tokenisation("tokens", resets=OF_THE_DATA)
    with header_place:
        header = _chosen_layout(file).header
        controls.switch("header", _("The first row is a header"), header, resets=OF_THE_DATA)


def _preview(events: Events) -> None:
    counts = np.bincount(events.labels)
    commonest = np.argsort(-counts, kind="stable")[:6]
    shares = ", ".join(
        f"{escape.markdown(events.outcomes[y][:30])} {counts[y]:,}" for y in commonest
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
        show.download(
            _("Model for OpenNLP"), "maxent.txt", partial(maxent.write_opennlp, fit.model)
        )
        show.download(
            _("Observed and expected counts"),
            "counts.csv",
            lambda file: file.write(show.as_csv(fit.counts())),
        )
    if run.held_out:
        layout.note(_("To train on every event, set the held-out share to 0 under Advanced."))
