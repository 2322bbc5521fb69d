"""Six questions, each the way into a page."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

from lmedu.figures import sketches
from lmedu.i18n import _
from lmedu.ui import home, layout

layout.question(_("How do classic language models work?"))(
    _("Pick a question. Each opens on a solved example, and every number opens into its formula.")
)

cards: list[tuple[str, str, str, Callable[[], go.Figure]]] = [
    (
        "sentence",
        _("How likely is this sentence?"),
        _("A sentence's probability is a chain of count ratios, and one weak link decides it."),
        sketches.sentence,
    ),
    (
        "smoothing",
        _("Who pays for the unseen words?"),
        _("Smoothing moves a fixed budget, and add-one moves far too much."),
        sketches.smoothing,
    ),
    (
        "ctc",
        _("Why is the best path not the best answer?"),
        _("In CTC, many paths collapse to one text, and their probabilities add."),
        sketches.ctc,
    ),
    (
        "rescoring",
        _("Can the language model fix what was misheard?"),
        _("The recogniser proposes and the language model re-ranks; too much of it drops words."),
        sketches.rescoring,
    ),
    (
        "maxent",
        _("What is the fairest guess that fits the facts?"),
        _("Maximum-entropy training pushes expected feature counts onto the observed ones."),
        sketches.maxent,
    ),
    (
        "subword",
        _("How can a word it never saw have neighbours?"),
        _("A word is the average of its pieces. That rescues typos, and makes false friends."),
        sketches.subword,
    ),
]
for column, card in zip(st.columns(3) + st.columns(3), cards):
    with column:
        home.card(*card)

layout.note(_("The Chinese translation and the made-up samples are model-written."))
