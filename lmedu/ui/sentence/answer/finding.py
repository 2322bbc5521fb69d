"""Running the check, and keeping only what the screen shows of it."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lmedu import i18n, ngram
from lmedu.figures.ngram.answers import AnswerBar
from lmedu.i18n import Phrase, _
from lmedu.ngram.checking.answers import number_of
from lmedu.ngram.checking.check import check_steps
from lmedu.ngram.checking.readings import of_entries, of_sentence, readings_of
from lmedu.ngram.checking.result import Check
from lmedu.ngram.checking.variant import Variant
from lmedu.text import Corpus
from lmedu.ui.kit import show, state
from lmedu.ui.ngram import jobs as ngram_jobs
from lmedu.ui.sentence.answer.asking import Asked
from lmedu.ui.sentence.choices import Choices

if TYPE_CHECKING:
    import pandas as pd

OTHERS = 3  # bars besides the visitor's and ours
TRAININGS = 10  # about as much work as training so many times
STAND_IN = "1"  # before there is an answer, any number gives ours and its variants


@dataclass(frozen=True)
class Finding:
    """A check holds on to many models' numbers, so the cache gets this in its place.

    `workings[i]` are the formulas behind `bars[i]`, and the bar `opening` is selected at first.
    """

    answer: str
    advice: tuple[Phrase, ...]
    bars: tuple[AnswerBar, ...]
    workings: tuple[tuple[ngram.Formula, ...], ...]
    opening: int
    printed: str
    frame: "pd.DataFrame"


def found(choices: Choices, asked: Asked) -> Finding | None:
    """None while a progress bar stands in for it."""
    text = choices.corpus()
    words = TRAININGS * sum(len(one.ids) for one in (text, asked.test) if one)
    question = (asked.entries, asked.test, asked.number, asked.sentence)
    arguments = (choices.model(), text, *question, state.language())
    return ngram_jobs.result_of(_finding_steps, *arguments, words=words)


def _finding_steps(
    lm: ngram.Model,
    text: Corpus | None,
    entries: tuple[tuple[tuple[str, ...], str], ...],
    test: Corpus | None,
    number: str,
    sentence: tuple[str, ...],
    language: str,
) -> Generator[float, None, Finding]:
    i18n.language.set(language)  # a background job has a thread of its own
    if entries:
        readings = [of_entries([(one, number_of(typed or STAND_IN)) for one, typed in entries])]
    elif sentence:
        readings = [of_sentence(sentence, number_of(number or STAND_IN), lm)]
    else:
        readings = readings_of(number_of(number or STAND_IN).text, lm, test, lm.order)
    check = yield from check_steps(readings, lm, text)
    return _finding(check, Asked(entries, test, number).is_answered)


def _finding(check: Check, is_answered: bool) -> Finding:
    explanations = [one for one in check.explanations if one.changes and is_answered]
    others = explanations[:OTHERS] or _usual(check)
    digits = check.digits if is_answered else 4

    def bar(kind: str, label: str, value: float) -> AnswerBar:
        return AnswerBar(kind, label, value, f"{value:.{digits}g}".replace("inf", "∞"))

    bars = [bar("ours", _("Ours: {model}", model=check.model), check.ours)]
    bars += [bar(*_named(one), float(one.values[check.index])) for one in others]
    workings = [_working(one, check.index) for one in (check.reference, *others)]
    if not is_answered:
        answer = Phrase(
            "For {quantity} we have **{ours:s}**. Give your answer, and see why it differs.",
            quantity=check.quantity,
            ours=bars[0].written,
        )
        said = show.markdown(answer)
        return Finding(said, (), tuple(bars), tuple(workings), 0, "", check.to_frame())
    yours = AnswerBar("yours", _("Yours"), check.mine, check.given.numbers[check.index].text)
    return Finding(
        answer=f"**{show.markdown(check.conclusion)}** {show.markdown(check.difference)}",
        advice=check.advice,
        bars=(yours, *bars),
        workings=((), *workings),
        opening=2 if explanations else 1,
        printed=str(check),
        frame=check.to_frame(),
    )


def _usual(check: Check) -> list[Variant]:
    """Some conventions and mistakes whose numbers differ, and can be drawn on one scale."""
    by_value: dict[str, Variant] = {}
    for variant in check.single_changes:
        value = float(variant.values[check.index])
        is_near = not 0 < check.ours < math.inf or 1 / 20 < value / check.ours < 5
        is_new = all(variant.changes != one.changes for one in by_value.values())
        is_other_model = variant.changes[0].kind == "model"
        if is_near and is_new and not is_other_model and not math.isclose(value, check.ours):
            by_value.setdefault(f"{value:.4g}", variant)
    right = [one for one in by_value.values() if not one.is_mistake]
    wrong = [one for one in by_value.values() if one.is_mistake]
    return [*right[: OTHERS - 1], *wrong][:OTHERS]


def _named(variant: Variant) -> tuple[str, str]:
    if variant.is_mistake:
        return "mistake", _("✗ Mistake: {changes}", changes=variant)
    if any(change.kind == "model" for change in variant.changes):
        return "model", _("Another model: {changes}", changes=variant)
    return "convention", _("✓ Convention: {changes}", changes=variant)


def _working(variant: Variant, index: int) -> tuple[ngram.Formula, ...]:
    first_token = [variant.first_token()] if variant.first_token else []
    return (*first_token, variant.working(index))
