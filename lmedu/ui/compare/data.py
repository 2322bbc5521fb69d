"""*Your data*: a text, a model, a table or a transformer for each side, and texts to test on."""

import streamlit as st

from lmedu.i18n import _
from lmedu.neural.loading import CAUSAL
from lmedu.ui.compare import sentence, terms, work
from lmedu.ui.compare.candidates import EXAMPLES
from lmedu.ui.compare.plans import NAMES
from lmedu.ui.compare.row import TEST, Pair
from lmedu.ui.compare.sides import NETWORK, Side
from lmedu.ui.kit import controls, inputs, layout, show, state, views
from lmedu.ui.neural import offered


def view() -> views.View:
    words = terms.of("surprisal", "per byte", "unknown", "transformer")
    question = _("Which of your own models is less surprised?")
    return views.View(_("Your data"), question, _draw, words, scrolls=True)


def _draw() -> None:
    pair = Pair()
    with pair.row():
        typed = pair.sentence_box()
    for_result = st.container()
    for name, side, column in zip(NAMES, pair.sides, st.columns(2, gap="medium")):
        with column, show.problems():
            _side(name, side)
    for_test, for_labelled = st.columns(2, gap="medium")
    with for_test:
        inputs.data(TEST, _("A test set, a sentence a line"))
        if TEST.is_filled:
            with show.problems():
                pair.test_lines()  # so that the reader's notices appear under the file
    with for_labelled:
        label = _("Labelled texts, for *Which model wrote it?*")
        inputs.data(EXAMPLES, label, placeholder="label,text\nA,we like tea\nB,they drink coffee")
        layout.note(
            _("The labels A and B test the two models. Other labels each get a model of their own.")
        )
    with for_result, show.problems():
        if comparison := work.result_of(work.compared, pair.plans(), (typed,)):
            views.answer(sentence.answer(sentence.aligned(comparison, 0)))
            terms.small_print(comparison)


def _side(name: str, side: Side) -> None:
    kinds = {
        "text": _("Text"),
        "ngram": _("Model file"),
        "table": _("Table"),
        "hub": _("Transformer"),
    }
    usual = side.choice if side.choice in kinds else "text"
    label = _("Make model {name} from", name=name)
    kind = controls.choice(f"from.{side.name}", label, kinds, usual, style="buttons")
    if kind == "text":
        inputs.data(side.slot(kind), _("Train on your own text"))
    elif kind == "ngram":
        inputs.upload(
            side.slot(kind), _("A model: ARPA, gzipped or not, or .npz"), may_be_large=True
        )
    elif kind == "table":
        example = "context,word,probability\n<s>,tea,1\ntea,tea,1/4\ntea,</s>,3/4"
        inputs.data(side.slot(kind), _("Table of probabilities"), placeholder=example)
    elif typed := offered.name_box(f"{side.name}.hub", CAUSAL):
        state.put(side.name, NETWORK + typed)
        st.rerun()
    if kind == side.choice:
        layout.note(_("Its settings are behind the button {name} above.", name=name))
