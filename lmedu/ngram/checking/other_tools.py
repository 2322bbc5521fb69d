"""The models that other programs would train on the same text, and their probabilities."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lmedu.language.arrays import UNKNOWN
from lmedu.ngram.checking import changes as known
from lmedu.ngram.checking.additive import additive_variants
from lmedu.ngram.checking.changes import Changes
from lmedu.ngram.checking.lower_orders import lower_order_variants
from lmedu.ngram.checking.tokens import Tokens
from lmedu.ngram.checking.trainer import Trainer
from lmedu.ngram.checking.variant import Variant
from lmedu.ngram.model import Model
from lmedu.ngram.smoothing.absolute import AbsoluteDiscount
from lmedu.ngram.smoothing.formula import Formula
from lmedu.ngram.smoothing.kneser_ney import KneserNey
from lmedu.ngram.smoothing.lidstone import Lidstone
from lmedu.ngram.smoothing.linear import Interpolated
from lmedu.ngram.smoothing.method import Smoothing
from lmedu.ngram.smoothing.witten_bell import WittenBell
from lmedu.text import Corpus


@dataclass(frozen=True)
class Training:
    """`build()` trains a model. It is not kept, since a dozen large models would fill the memory.

    with_mistakes   whether wrong formulas are tried on its counts
    """

    changes: Changes
    build: Callable[[], Model]
    with_mistakes: bool = False

    def probabilities(self, tokens: Tokens) -> Iterator[Variant]:
        """Every formula for the tokens that its model scored. The model's own comes first."""
        for variant in self._formulas(tokens):
            yield variant.after(*self.changes)

    def _formulas(self, tokens: Tokens) -> Iterator[Variant]:
        model = tokens.model
        estimator = model.estimator
        spelling = tokens.spelling

        def working(token: int) -> Formula:
            return self.build().ladder(*spelling[token]).formula

        if estimator and isinstance(model.smoothing, Lidstone):
            gamma = model.smoothing.gamma
            yield from additive_variants(tokens, estimator.counts, gamma, self.with_mistakes)
        else:
            yield Variant((), tokens.probs, working)
        if estimator and model.order > 1 and model.convention.name == "textbook":
            yield from lower_order_variants(tokens, estimator, self.with_mistakes)


def trainings(lm: Model, text: Corpus | None, trainer: Trainer) -> Iterator[Training]:
    """`lm` itself comes first. Without its training `text` there are no others."""
    yield Training((), lambda: lm, with_mistakes=True)
    if text is None or lm.smoothing is None:
        return
    words = tuple(word for word in text.vocab if word in lm)
    is_cut = len(words) < len(text.vocab)
    is_open = is_cut or (bool(lm.events[UNKNOWN]) and not lm.convention.pads_fully)
    retrain = partial(
        trainer.train,
        text,
        lm.order,
        smoothing=lm.smoothing,
        convention=lm.convention,
        vocabulary=words if is_cut else None,
        open_vocabulary=bool(lm.events[UNKNOWN]),
        lower=lm.vocabulary.lower,
    )
    for name, change in known.RETRAINED.items():
        if name != lm.convention.name and (name != "srilm" or lm.order > 2):
            build = partial(retrain, convention=name, open_vocabulary=is_open or name == "nltk")
            yield Training((change,), build)
    for changes, settings in _countings(lm, text, is_cut):
        yield Training(
            changes, partial(retrain, **settings), with_mistakes=changes == (known.OPEN,)
        )
    for changes, settings in _smoothings(lm, lm.smoothing):
        yield Training(changes, partial(retrain, **settings), with_mistakes=True)


def _countings(lm: Model, text: Corpus, is_cut: bool) -> Iterator[tuple[Changes, dict[str, Any]]]:
    if not lm.events[UNKNOWN]:
        yield (known.OPEN,), {"open_vocabulary": True}
    elif not lm.convention.pads_fully:
        yield (known.CLOSED,), {"open_vocabulary": False, "vocabulary": None}
    if not is_cut:
        yield (known.RARE_UNKNOWN,), {"unk_cutoff": 2, "open_vocabulary": True}
    if not lm.vocabulary.lower and any(word != word.lower() for word in text.vocab):
        yield (known.LOWER_CASE,), {"lower": True}
    if not lm.convention.pads_fully:
        no_markers = known.NO_MARKERS if lm.order > 1 else known.BAG_OF_WORDS
        yield (no_markers,), {"start": False, "end": False}
        if lm.order > 1:
            yield (known.NEVER_ENDS,), {"end": False}


def _smoothings(lm: Model, own: Smoothing) -> Iterator[tuple[Changes, dict[str, Any]]]:
    """The details that the name of a smoothing leaves open."""
    if isinstance(own, Interpolated) and own.weights and len(own.weights) == lm.order:
        yield (known.WEIGHTS_REVERSED,), {"smoothing": Interpolated(own.weights[::-1])}
    if not isinstance(own, AbsoluteDiscount | KneserNey | WittenBell):
        return
    other_way = known.BACKS_OFF if own.interpolate else known.INTERPOLATES
    methods: list[tuple[Changes, Smoothing]] = [
        ((), own),
        ((other_way,), replace(own, interpolate=not own.interpolate)),
    ]
    if isinstance(own, KneserNey) and own.discount is None:
        discounts = known.ONE_DISCOUNT.items()
        methods += [((change,), replace(own, discount=amount)) for amount, change in discounts]
    plain = replace(lm.convention, smooths_unigrams=False)
    for changes, method in methods:
        if changes:
            yield changes, {"smoothing": method}
        if lm.convention.smooths_unigrams:
            yield (*changes, known.PLAIN_UNIGRAMS), {"smoothing": method, "convention": plain}
