"""Work on several n-gram models: at once on a small text, and in the background on a large one."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from lmedu.i18n import _
from lmedu.steps import Steps, run_to_end
from lmedu.ui.kit import cache, jobs
from lmedu.ui.ngram.models import LARGE

Result = TypeVar("Result")
Work = Callable[..., Steps[Result]]


def result_of(work: Work[Result], *arguments: Hashable, words: int) -> Result | None:
    """What `work(*arguments)` returns, or None while a progress bar stands in for it."""
    if words <= LARGE:
        return _finished(work, *arguments)
    return jobs.result_of(work.__name__, work, *arguments, waiting=training_bar)


def training_bar(done: list[float]) -> None:
    st.progress(max(done, default=0.0), _("Training the models…"))


@cache.cached
def _finished(work: Work[Result], *arguments: Hashable) -> Result:
    return run_to_end(work(*arguments))
