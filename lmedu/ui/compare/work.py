"""What the views compute. With a transformer or a large text, it waits in the queue of jobs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.language import LanguageModel, fit_mix
from lmedu.language.comparison.cost import size
from lmedu.language.comparison.curve import MixingCurve, mixing
from lmedu.language.comparison.totals import Comparison, comparing
from lmedu.language.models.fitting import FittedMixture
from lmedu.samples.chinese_texts import plain
from lmedu.samples.compare import CHINESE
from lmedu.steps import Steps, run_to_end
from lmedu.ui.compare.plans import LARGE, Plans, has_transformer, models_of, scores_end
from lmedu.ui.kit import cache, jobs, server
from lmedu.ui.neural import download

Result = TypeVar("Result")
Lines = tuple[str, ...]

OWN_BYTES, SHARED_BYTES = 200 * 1024, 50 * 1024  # of text that a transformer is given at once
BYTES_A_PART, MOST_PARTS = 3000, 50


def result_of(
    work: Callable[..., Steps[Result]],
    plans: Plans,
    lines: Lines,
    *more: object,
    name: str = "work",
    training_bytes: int = 0,
) -> Result | None:
    """`work(plans, lines, *more)`; or None, with a download button or progress in its place.

    `training_bytes` is the size of any text in `more` that models are trained on.
    """
    for network in dict.fromkeys(plan.network for plan in plans if plan.network):
        if not download.is_ready(download.Download(network)):
            return None
    length = sum(map(size, lines))
    if has_transformer(plans):
        _check_length(length)
    if length + training_bytes > LARGE or any(plan.is_slow for plan in plans):
        return jobs.result_of(name, work, plans, lines, *more, waiting=_progress)
    jobs.withdraw(name)
    return _finished(work, plans, lines, *more)


def compared(plans: Plans, lines: Lines) -> Steps[Comparison]:
    models = models_of(plans)
    yield 0.0
    scored = as_scored(list(models.values()), lines, plans)
    return (yield from comparing(models, scored, end=scores_end(plans), parts=_parts(lines)))


def mixed(plans: Plans, lines: Lines) -> Steps[MixingCurve]:
    models = _to_mix(plans)
    yield 0.0
    scored = as_scored(models, lines, plans)
    return (yield from mixing(models, scored, end=scores_end(plans), parts=_parts(lines)))


def fitted(plans: Plans, lines: Lines) -> Steps[FittedMixture]:
    models = _to_mix(plans)
    yield 0.0
    return fit_mix(models, as_scored(models, lines, plans), end=scores_end(plans))


def _to_mix(plans: Plans) -> list[LanguageModel]:
    first, second = models = list(models_of(plans).values())
    if first.cuts_like(second):
        return models
    if has_transformer(plans):
        raise InputError(
            "A and B cut text into different tokens, so they cannot be mixed; beside a "
            "transformer, choose a text and train on the transformer's pieces"
        )
    raise InputError(
        "A and B cut text into different tokens, so they cannot be mixed; press their buttons "
        "above, and split both in the same way"
    )


def _parts(lines: Lines) -> int:
    return min(MOST_PARTS, 1 + sum(map(len, lines)) // BYTES_A_PART)


def as_scored(models: Sequence[LanguageModel], lines: Lines, plans: Plans) -> Lines:
    """If every model ignores capitals and punctuation, these are left out, and nobody pays."""
    if any(plan.sample in CHINESE for plan in plans) and not has_transformer(plans):
        lines = tuple(map(plain, lines))  # these texts have none, even by character
    elif all(model.tokens == "prose" for model in models):
        lines = tuple(models[0].join(models[0].cut(line)) for line in lines)
    if not any(map(str.strip, lines)):
        raise InputError("the text has no words; give at least one sentence")
    return lines


def _check_length(length: int) -> None:
    limit = SHARED_BYTES if server.is_shared() else OWN_BYTES
    if length > limit:
        raise InputError(
            "here a transformer reads at most {limit:,.0f} kB, and this text has {size:,.0f} kB; "
            "shorten it, or use language.compare in Python",
            limit=limit / 1024,
            size=length / 1024,
        )


def _progress(done: list[float]) -> None:
    st.progress(
        max(done, default=0.0), _("Running the models…") if done else _("Opening the models…")
    )


@cache.cached
def _finished(work: Callable[..., Steps[Result]], *arguments: object) -> Result:
    return run_to_end(work(*arguments))
