"""Under *Your data*: a model that was trained elsewhere."""

from dataclasses import replace

import streamlit as st

from lmedu import maxent
from lmedu.i18n import _
from lmedu.maxent import BIAS, Model
from lmedu.text import Upload
from lmedu.ui import cache, controls, inputs, show
from lmedu.ui.maxent import classify, own, runs

_load = cache.cached(maxent.load)


@cache.cached
def _read_as(file: Upload, reading: str) -> Model:
    model = _load(file)
    tokens = (model.tokens or "prose") if reading == "table" else None
    return replace(model, tokens=tokens, real_valued=reading == "real")


def draw() -> None:
    label = _("A trained model to inspect: lmedu's, or OpenNLP's plain text")
    file = inputs.upload("model", label, resets=("model.format", "model.message"))
    if not file:
        return
    model = _load(file)
    st.markdown(
        _(
            "It has {predicates:,} predicates and {outcomes:,} outcomes.",
            predicates=len(model.predicates),
            outcomes=len(model.outcomes),
        )
    )
    likely = "real" if model.real_valued else "table" if BIAS in model.rows else "events"
    left, right = st.columns([3, 2], gap="medium")
    with left:
        sample = " ".join([name for name in model.predicates[:4] if name != BIAS][:3])
        message = controls.line("model.message", _("A message, or predicates"), sample)
    with right:
        kinds = {"table": _("A message"), "events": _("Predicates"), "real": "name=value"}
        default = "table" if model.tokens else likely
        reading = controls.choice("model.format", _("Read it as"), kinds, default, style="buttons")
    model = _read_as(file, reading)
    with show.problems():
        classify.decision(model, message, "model-votes")
    if data := inputs.given("data"):
        st.markdown(_("**This model on your data**"))
        classify.mistakes(model, runs.events_of(own.reading(data)), "model-mistakes")
