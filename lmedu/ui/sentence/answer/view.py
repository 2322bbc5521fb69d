"""*Check my answer*: the visitor's number beside ours, and the reason for any difference."""

import streamlit as st

from lmedu.figures.ngram.answers import answer_bars
from lmedu.i18n import _
from lmedu.ngram import Formula
from lmedu.text import escape
from lmedu.ui.kit import controls, screen, show, state, views
from lmedu.ui.kit.parsers import Within
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.sentence import terms
from lmedu.ui.sentence.answer import asking, finding
from lmedu.ui.sentence.choices import Choices
from lmedu.ui.sentence.settings import Row

SHOWN_LINES, SHOWN_WORDS = 12, 100  # a training text that is small enough to count by hand


def view() -> views.View:
    words = terms.of("token", "n-gram", "smoothing", "perplexity") | {
        _("Convention"): _(
            "a choice on which correct books and tools differ, such as whether V counts `<s>`."
        ),
        _("V and N"): _(
            "V is the size of the vocabulary: the number of different tokens that can be "
            "predicted. In a perplexity, N is the number of tokens that were scored."
        ),
    }
    question = _("Why is my number different?")
    return views.View(_("Check my answer"), question, _draw, words, opened_by=asking.VALUES)


def follow_released_link() -> None:
    """Released links name this view as one of the checks of a test text."""
    values = state.work().values
    if values.get("check") == "different":
        state.reset("check")
        was_open = values.get("tab", "test") in ("data", "test")
        if was_open or "mine" in values:
            state.put("asked", "perplexity")
        if was_open:
            state.put("tab", "answer")


def kind_control(row: Row) -> str:
    with row.last:
        return controls.choice(
            "asked", _("What to check"), asking.KINDS, resets=("of", "mine", "bar")
        )


def _draw() -> None:
    row = Row(has_last=True)
    kind = kind_control(row)
    if screen.is_phone():
        box, results = row.last, st.container()
    else:
        box, results = st.columns([3, 8], gap="medium")
    asked = asking.draw(row.choices, kind, row.first, box)
    views.about(ngram_models.conventions(row.choices.model()))
    if kind in asking.NAMED_ON_A_LINE:
        with box, views.given("training"):
            _training_text(row.choices)
    with results:
        if not (found := finding.found(row.choices, asked)):
            return
        views.answer(found.answer)
        ours = next(bar.value for bar in found.bars if bar.kind == "ours")
        views.quantity("ours", ours, _("our answer"))
        selected = _bars(found)
    _working(found, selected)


def _training_text(choices: Choices) -> None:
    corpus = choices.corpus()
    if corpus is None:
        st.markdown(_("A model from a file has no counts, so few explanations can be tried."))
    elif len(corpus) > SHOWN_LINES or len(corpus.ids) > SHOWN_WORDS:
        sizes = {"sentences": len(corpus), "words": len(corpus.ids)}
        st.markdown(_("Trained on {sentences:,} sentences, {words:,} tokens in all.", **sizes))
    else:
        st.markdown(_("**The training text**"))
        lines = "\n".join(" ".join(words) for words in corpus)
        st.code(lines, language=None, wrap_lines=True, height="content" if len(corpus) < 7 else 200)


def _bars(found: finding.Finding) -> int:
    """Draw them, and return the selected one."""
    bars = found.bars[: screen.pick(5, 4, 5)]
    selected = state.get("bar", found.opening, Within(int, 0, len(bars) - 1))
    figure = answer_bars(bars, selected, screen.pick(125, 88, 56), screen.pick(22, 25, 17))
    show.chart("answers", figure, on_click=lambda point: state.put("bar", point["customdata"]))
    return selected


def _working(found: finding.Finding, selected: int) -> None:
    ours = next(place for place, bar in enumerate(found.bars) if bar.kind == "ours")
    formulas = [(_("Ours"), one) for one in found.workings[ours]]
    if selected != ours:
        formulas += [(_("This way"), one) for one in found.workings[selected]]
    _show_formulas(formulas)
    if found.advice:
        with views.result("advice"):
            st.markdown(" ".join(map(show.markdown, found.advice)))
    if found.printed:
        show.exports()["check.txt"] = found.printed.encode
        show.exports()["check.csv"] = lambda: show.as_csv(found.frame)


def _show_formulas(formulas: list[tuple[str, Formula]]) -> None:
    """As many of the last ones as there is room for. One with several fractions takes two lines."""
    is_long = any(formula.template.count(r"\frac") > 1 for _label, formula in formulas)
    room = 1 if is_long else screen.pick(3, 2, 1)
    for place, (label, formula) in enumerate(formulas[-room:], 1):
        name, *stages = ngram_models.stages(formula)
        if not screen.is_phone():
            name = rf"{escape.latex(label)}\quad {name}"
        elif len(stages) > 1:
            name += f" = {stages.pop(0)}"
        show.formula(f"working-{place}", name, *stages)
