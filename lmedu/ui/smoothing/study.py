"""The training and held-out text on which the page measures perplexity."""

import contextlib
import threading
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

from lmedu import ngram
from lmedu.i18n import Phrase
from lmedu.language.arrays import UNKNOWN
from lmedu.ngram.explain.comparison import Comparison, comparison_steps
from lmedu.ngram.explain.gamma import GammaCurve, choose_gamma
from lmedu.samples.chinese_texts import TEXTS, chinese_text
from lmedu.text import Corpus
from lmedu.ui.kit import cache
from lmedu.ui.ngram import jobs as ngram_jobs
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.ngram.models import Settings
from lmedu.ui.smoothing.choices import Choices
from lmedu.ui.smoothing.presets import BOOK, PRESETS, parts_of, union

TOO_SMALL = (BOOK, "glasses")  # these presets have no text to hold out
ON_UNION = Phrase(
    "Measured on the State of the Union addresses, with a tenth of the sentences held out."
)
ON_DAILY = Phrase(
    "Measured on the People's Daily of January 1998, with its last twentieth held out."
)
ON_PAIR = Phrase("Measured on this training text and its held-out text.")

_one_large_curve = threading.Lock()  # each needs hundreds of megabytes while it is worked out


@dataclass(frozen=True)
class Study:
    """`settings` has the convention, and a rule for unknown words that gives each a probability.

    If the two texts are parts of a `whole`, its vocabulary is used, so V is that of the table.
    *Pruning* opens on the `trigram`, or else on the likeliest one that goes.
    """

    training: Corpus
    held_out: Corpus
    settings: Settings
    description: Phrase
    whole: Corpus | None = None
    trigram: tuple[str, ...] = ()


def real_study(convention: str = "textbook", unk: int = 2) -> Study:
    return Study(*union(), Settings(convention=convention, unk=unk), ON_UNION)


def study_of(choices: Choices) -> Study:
    convention = choices.listed.convention
    unk = choices.listed.unk
    if choices.preset in TOO_SMALL:
        return real_study()
    if choices.preset == "union":
        return real_study(convention, max(1, unk))
    corpus = choices.corpus()
    if choices.preset in TEXTS:
        settings = Settings(convention=convention, unk=max(1, unk))
        later = chinese_text(choices.preset, held_out=True)
        return Study(corpus, later, settings, ON_DAILY, trigram=PRESETS[choices.preset].trigram)
    if (held_out := choices.held_out()) is None:
        settings = Settings(convention=convention, unk=unk)
        training, held_out = parts_of(corpus)
        description = Phrase(
            "Measured on {held:,} of your {total:,} sentences, held out from training. "
            "You can paste a held-out text in *Your data*.",
            held=len(held_out),
            total=len(corpus),
        )
        return Study(training, held_out, settings, description, whole=corpus)
    is_preset = choices.preset != "own"
    settings = Settings(convention=convention, unk=unk if is_preset else max(1, unk))
    return Study(corpus, held_out, settings, ON_PAIR)


def counts_of(study: Study, order: int) -> ngram.Counts:
    if study.whole is None:
        return ngram_models.counted(study.training, replace(study.settings, order=order))
    return _counts_of_part(study, order)


@cache.cached
def _counts_of_part(study: Study, order: int) -> ngram.Counts:
    return ngram.count(study.training, order, **counting(study.settings, study.whole))


def counting(settings: Settings, whole: Corpus | None) -> dict[str, Any]:
    """The arguments of `ngram.count`."""
    if whole is None:
        return {"convention": settings.convention, **settings.counting}
    known = ngram_models.counted(whole, settings).vocabulary
    return {
        "convention": settings.convention,
        "vocabulary": known.words[3:],
        "open_vocabulary": bool(known.events[UNKNOWN]),
    }


def curve_of(study: Study, order: int) -> GammaCurve | None:
    """Perplexity against γ, or None while a progress bar stands in for that."""
    if study.description is ON_UNION:  # the view opens on this, and `warm_up` has it ready
        return _curve(study, order)
    return ngram_jobs.result_of(_curve_steps, study, order, words=len(study.training.ids))


def _curve_steps(study: Study, order: int) -> Generator[float, None, GammaCurve]:
    counts_of(study, order)
    yield 0.5
    return _curve(study, order)


@cache.cached
def _curve(study: Study, order: int) -> GammaCurve:
    counts = counts_of(study, order)
    is_large = len(study.training.ids) > ngram_models.LARGE
    with _one_large_curve if is_large else contextlib.nullcontext():
        return choose_gamma(counts, study.training, study.held_out, order)


def comparison_of(study: Study) -> Comparison | None:
    """Every method at orders 1 to 3, or None while a progress bar stands in for that."""
    arguments = study.training, study.held_out, study.settings, study.whole
    words = len(study.training.ids)
    return ngram_jobs.result_of(_compare, *arguments, words=words)


def _compare(
    training: Corpus, held_out: Corpus, settings: Settings, whole: Corpus | None
) -> Generator[float, None, Comparison]:
    return comparison_steps(training, held_out, (1, 2, 3), **counting(settings, whole))
