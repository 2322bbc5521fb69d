"""Check my answer: find the first number that differs, and the convention or mistake behind it."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.predictor import TOLERANCE
from lmedu.ngram.checking import search
from lmedu.ngram.checking.changes import Change
from lmedu.ngram.checking.questions import Probabilities
from lmedu.ngram.checking.readings import Function, Reading, function_of, readings_of
from lmedu.ngram.checking.result import Check
from lmedu.ngram.checking.trainer import Trainer
from lmedu.ngram.checking.variant import Variant
from lmedu.ngram.checking.verdict import judge
from lmedu.ngram.conventions import Convention
from lmedu.ngram.model import Model
from lmedu.ngram.smoothing.method import Smoothing
from lmedu.ngram.training import train
from lmedu.steps import run_to_end
from lmedu.text import Corpus, parse

SUMMED_CONTEXTS = 10
WAYS_TO_COUNT = 10  # the variants of one model count its text in at most so many ways
BEST_FIRST = ("same", "convention", "model", "mistake", "unclear", "unexplained")


def check(
    mine: Any,
    training: Corpus | str,
    test: Corpus | str | None = None,
    order: int | None = None,
    smoothing: Smoothing | None = None,
    convention: str | Convention = "textbook",
    **counting: Any,
) -> Check:
    """Compare `mine` with the model of `training`. It is one of:

    a model, or a function prob(word, context)   asked about each token of `test`
    a number, or a string such as "3/14"         for a `test` such as "P(Sam | am)", that
                                                 probability; for "P(I am Sam)", the sentence's;
                                                 for a text, its perplexity
    a table: a dictionary, a file or its text    n-grams and their probabilities

    Without `order` or `smoothing`, the usual ones are tried, and the result names the best.
    `counting` is what `train` takes, such as `unk_cutoff`.
    """
    for given in (training, test):
        if not isinstance(given, Corpus | str | None):
            raise InputError(
                "a corpus is needed, not a {kind}; make one with text.parse or text.read",
                kind=type(given).__name__,
            )
    text = search.without_markers(parse(training) if isinstance(training, str) else training)
    if isinstance(mine, Model):
        order = order or mine.order
        smoothing = smoothing or mine.smoothing
    prob = function_of(mine)
    readings = readings_of(mine, train(text, 1, **counting), test, order)
    if order and smoothing:
        lm = train(text, order, smoothing, convention, **counting)
        result = run_to_end(check_steps(readings, lm, text))
    else:
        results = []
        trainer = Trainer(kept=WAYS_TO_COUNT)
        for reading in readings:
            models = (
                train(text, n, method, convention, **counting)
                for n in ([order] if order else _orders(reading, smoothing, prob is not None))
                for method in ([smoothing] if smoothing else search.SMOOTHINGS)
            )
            results.append(_compare_with_best(reading, models, text, trainer))
        trainer.forget()
        result = _best(results)
    if prob and not result.is_right:
        result = replace(result, notices=_sums(prob, result, text))
    return result


def check_steps(
    readings: Sequence[Reading], lm: Model, text: Corpus | None
) -> Generator[float, None, Check]:
    """Work the answer out in every usual way, and see which of them gives the same numbers."""
    results = []
    for reading in readings:
        found = yield from search.variant_steps(reading.question, lm, text)
        results.append(compare(reading, lm, found.variants))
        if _settles(results[-1]):
            break
    return _best(results)


def compare(reading: Reading, lm: Model, variants: Sequence[Variant]) -> Check:
    """The verdict, once the `variants` of `lm` are worked out."""
    verdict, found = judge(reading.given, variants)
    name = search.model_name(lm.order, lm.smoothing)
    single = tuple(one for one in variants if len(one.changes) == 1)
    return Check(verdict, tuple(found), name, lm.order, *reading, variants[0], single)


def _settles(result: Check) -> bool:
    """Whether the answer is right, or is our own number with too few digits to be sure."""
    return bool(result.is_right or result.given.agree_if_cut(result.reference).all())


def _best(results: Sequence[Check]) -> Check:
    """The likeliest question comes first, and gives way only if the answer does not settle it."""
    if _settles(results[0]):
        return results[0]
    return min(results, key=lambda one: BEST_FIRST.index(one.verdict))


def _orders(reading: Reading, smoothing: Smoothing | None, is_function: bool) -> Sequence[int]:
    if isinstance(reading.question, Probabilities) and not is_function:
        return [max(map(len, reading.question.ngrams))]
    weights = getattr(smoothing, "weights", None)
    return [len(weights)] if weights else search.ORDERS


def _compare_with_best(
    reading: Reading, models: Iterable[Model], text: Corpus, trainer: Trainer
) -> Check:
    """No model was named, so each is as good as any other, and all their variants compete."""
    question, given = reading
    pooled: list[Variant] = []
    plain: list[Check] = []
    origin: dict[Variant, Check] = {}
    for lm in models:
        steps = search.variant_steps(question, lm, text, with_other_models=False, trainer=trainer)
        variants = run_to_end(steps).variants
        if len(given.values) > 1:  # the others are needed only to judge a single number
            variants = (variants[0], *(one for one in variants if given.agree_if_cut(one).all()))
        result = compare(reading, lm, variants)
        if result.verdict == "same" and given.is_precise:
            return result
        plain.append(result)
        pooled += variants
        origin |= dict.fromkeys(variants, result)
    nearest = min(plain, key=_distance)
    verdict, found = judge(given, [nearest.reference, *pooled])
    best = origin[found[0]] if found else nearest
    named = (
        one if origin[one] is best else one.after(Change("model", origin[one].model))
        for one in found
    )
    return replace(best, verdict=verdict, explanations=tuple(named))


def _distance(result: Check) -> tuple[int, float]:
    """First how many numbers differ, and then how far."""
    with np.errstate(all="ignore"):
        gaps = np.abs(np.log(result.reference.values / result.given.values))
    differs = ~result.given.agree(result.reference)
    return int(differs.sum()), float(np.nan_to_num(gaps[differs], nan=1e9, posinf=1e9).sum())


def _sums(prob: Function, result: Check, text: Corpus) -> tuple[Phrase, ...]:
    """Whether a function is a distribution at all. A convention may give <s> and <unk> a share."""
    assert isinstance(result.question, Probabilities)
    contexts = list(dict.fromkeys(ngram[:-1] for ngram in result.question.ngrams))
    if (result.given.values < 0).any():
        return ()
    for context in contexts[:SUMMED_CONTEXTS]:
        total = math.fsum(prob(word, context) for word in ("</s>", *text.vocab))
        if abs(total - 1) > TOLERANCE:
            notice = Phrase(
                "After {context}, your probabilities of the training words and {end} add up to "
                "{total:.5g}.",
                context=" ".join(context),
                end="</s>",
                total=total,
            )
            return (notice,)
    return (Phrase("Your probabilities sum to 1, so this may be a sound model of another kind."),)
