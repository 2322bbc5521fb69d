"""*Where it comes from*: the model's probability for one step of a path, and the text behind it."""

import pandas as pd
import streamlit as st

from lmedu import ngram
from lmedu.figures.lattice import labels
from lmedu.i18n import _
from lmedu.lattice import Search
from lmedu.text import Corpus, escape
from lmedu.ui.kit import cache, controls, screen, show, stepping, views
from lmedu.ui.lattice import formulas, search, terms, verdict, ways
from lmedu.ui.lattice.reading import Decoded
from lmedu.ui.lattice.row import Row
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.sentence import origin, quantities

Words = tuple[str, ...]  # the last is predicted from those before it

WAYS, STEPS, OCCURRENCES, AROUND = 10, 100, 10, 3  # the most that are shown of each


def view() -> views.View:
    label, question = _("Where it comes from"), _("Where does this probability come from?")
    words = terms.of("score", "n-gram", "smoothing", "back-off")
    return views.View(label, question, _draw, words, opened_by=("ngram",))


def _draw() -> None:
    row = Row()
    if (now := row.decoded()) is None:
        return
    steps = _steps(now)
    if not steps:
        views.answer(verdict.sentence(now))
        return
    for_choice, for_log = st.columns([1, 2], vertical_alignment="bottom")
    with for_choice:
        options = {name: name for name in steps}
        words, log10_prob = steps[
            controls.choice("ngram", _("Step of a path"), options, resets=["rung"])
        ]
    if now.search.is_fixed(words[-1]):
        answer = _(
            "The model does not know {word}, so it gets a fixed log₁₀ P of **{value}**.",
            word=escape.markdown(words[-1]),
            value=labels.score(log10_prob),
        )
        views.answer(answer)
        return
    token = _token(now.request.lm, words)
    corpus = row.choices.corpus()
    views.answer(origin.summary(token))
    views.about(origin.legend(is_trained=corpus is not None))
    quantities.of_token(token)
    with for_log:
        logged = rf"\log_{{10}} {token.prob:.3g}"
        show.formula("log", r"\log_{10} P", logged, formulas.number(token.log10_prob))
    rungs = token.ladder.rungs
    with stepping.stepper("rung", len(rungs), seconds=3) as stepper:
        if len(rungs) > 1:
            stepper.bar()
        stepper.part(lambda index: _rung(token, corpus, index))


def _steps(now: Decoded) -> dict[str, tuple[Words, float]]:
    """The ways into the selected node, and then the steps of the best path and of its rival."""
    found, order = now.search, now.request.lm.order
    node = search.current(found)
    steps = [
        ((*ways.history(found, way.before), node.step.word), way.lm_log10_prob)
        for way in ways.into(found, node.number)[:WAYS]
    ]
    for path in filter(None, (found.best, now.rival)):
        words = tuple(step.word for step in path.steps[:STEPS])
        for end, step in enumerate(path.steps[:STEPS], 1):
            steps.append((words[max(0, end - order) : end], step.lm_log10_prob))
    return {_name(found, words): (words, log10_prob) for words, log10_prob in steps}


def _name(found: Search, words: Words) -> str:
    return " ".join(("<s>", *words)[-found.model.order :])


@cache.cached
def _token(lm: ngram.Model, words: Words) -> ngram.Token:
    sentence = words[:-1] if words[-1] == "</s>" else words
    return lm.explain(sentence).tokens[len(words) - 1]


def _rung(token: ngram.Token, corpus: Corpus | None, index: int) -> None:
    rung = token.ladder.rungs[index]
    show.formula(f"rung-{index + 1}", *ngram_models.stages(rung.formula))
    height = screen.pick(170, 120, 300)
    if corpus is None or token.model.counts is None:
        show.table("rungs", token.ladder.to_frame().dropna(axis="columns"), height)
        return
    counts, words = token.model.counts.whole, (*rung.context, rung.word)
    named = escape.markdown(" ".join(words))
    st.markdown(
        _("The count of {ngram} in the text is {count:,}.", ngram=named, count=counts.count(words))
    )
    if len(places := _places(counts, corpus, words)):
        show.table("places", places, height)


@cache.cached_per_language
def _places(counts: ngram.Counts, corpus: Corpus, words: Words) -> pd.DataFrame:
    rows = [
        (number + 1, " ".join(sentence[max(0, start - AROUND) : stop + AROUND]))
        for number, sentence, start, stop in counts.occurrences(corpus, words, OCCURRENCES)
    ]
    return pd.DataFrame(rows, columns=[_("sentence"), _("the words round it")])
