"""The code behind *Check my answer*, and the same check in a notebook."""

import streamlit as st

from lmedu.i18n import _
from lmedu.ngram.checking import check, search, verdict
from lmedu.ui.kit import code_view
from lmedu.ui.kit.code_view import Step
from lmedu.ui.ngram import code as ngram_code
from lmedu.ui.sentence.answer import asking, finding, view
from lmedu.ui.sentence.settings import Row


def draw() -> None:
    row = Row(has_last=True)
    choices = row.choices
    kind = view.kind_control(row)
    box = row.last if kind in asking.NAMED_ON_A_LINE else st.container()
    asked = asking.draw(choices, kind, row.first, box)
    corpus = choices.corpus()
    if corpus is None or not asked.is_answered:
        st.info(_("Choose a training text and give your answer, to see the code that checks it."))
        return
    if not (found := finding.found(choices, asked)):
        return
    imports, reading = ngram_code.reading(corpus, choices.source, choices.preset)
    if asked.test:
        typed = "\n".join(map(" ".join, asked.test))
        arguments = f"{asked.number!r}, corpus, text.parse({typed!r})"
        imports += "" if "text" in imports else ", text"
    elif asked.sentence:
        words = [word for word in asked.sentence if word not in ("<s>", "</s>")]
        question = f"P(<s> {choices.model().join(words)} </s>)"
        arguments = f"{asked.number!r}, corpus, {question!r}"
    else:
        arguments = f"{dict(asked.entries)!r}, corpus, None"
    settings = choices.settings
    options = {"convention": settings.convention} | settings.counting
    listed = ", ".join(f"{name}={value!r}" for name, value in options.items())
    snippet = (
        f"from lmedu import {imports}\n\ncorpus = {reading}\n"
        f"smoothing = ngram.{settings.smoothing!r}\n"
        f"print(ngram.check({arguments}, {settings.order}, smoothing, {listed}))"
    )
    code_view.draw(_steps(), snippet, found.printed)


def _steps() -> list[Step]:
    return [
        Step(
            check.check_steps,
            _("The same numbers are worked out in many ways, and compared with yours."),
            {"readings": _("what your answer may be the answer to"), "lm": _("our model")},
        ),
        Step(
            search.variant_steps,
            _("Each way is a variant: our model, with some conventions or mistakes."),
            {"planned": _("the models that other programs would train on this text")},
        ),
        Step(
            verdict.judge,
            _("The simplest variant that fits is the explanation, unless others fit as well."),
            {
                "given": _("your numbers, each with its precision"),
                "cost": _("1 for each convention, and 2 for each mistake"),
            },
        ),
    ]
