"""What comes next: the likeliest words, and sentences drawn from the whole distribution."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.ngram.inspection import followers
from lmedu.ngram.table import END, Floats
from lmedu.results import Tabular

if TYPE_CHECKING:
    import pandas as pd

    from lmedu.ngram.model import Model

ATTEMPTS = 20  # a huge back-off weight would have nearly every draw made again


@dataclass(frozen=True)
class Prediction(Tabular):
    """The likeliest `words` after `context`; all others have `rest`, and all together `total`.

    `unseen` is the probability of the words that never followed this context.
    """

    context: tuple[str, ...]
    words: tuple[str, ...]
    probs: tuple[float, ...]
    rest: float
    total: float
    unseen: float

    def __str__(self) -> str:
        return "\n".join(f"{word}\t{prob:.7g}" for word, prob in zip(self.words, self.probs))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({_("word"): self.words, _("probability"): self.probs})


@dataclass(frozen=True)
class Strip:
    """A distribution laid along 0 to 1, likeliest word first, and where the `draw` fell on it."""

    words: tuple[str, ...]
    probs: tuple[float, ...]
    rest: float
    draw: float


@dataclass(frozen=True)
class GenerationStep:
    """`word` was drawn after `context`; the draw fell `within` this far across its share."""

    context: tuple[str, ...]
    word: str
    prob: float
    within: float
    model: "Model" = field(repr=False, compare=False)

    def strip(self, k: int = 7) -> Strip:
        """Sorting the words moves each one's share, and the draw moves with its word."""
        probs = _drawable(self.model, self.context)
        probs /= probs.sum()
        word, top = self.model.word_id(self.word), _likeliest(probs, k)
        in_front = probs[probs > probs[word]].sum() + probs[word] * np.sum(
            probs[:word] == probs[word]
        )
        words = tuple(self.model.vocab[i] for i in top.tolist())
        rest = float(np.delete(probs, top).sum())
        draw = float(in_front + self.within * probs[word])
        return Strip(words, tuple(probs[top].tolist()), rest, draw)


@dataclass(frozen=True)
class Generation(Tabular):
    """A drawn sentence. It has `ended` if the end marker was drawn before the cap on its length."""

    words: tuple[str, ...]
    steps: tuple[GenerationStep, ...] = field(repr=False)
    ended: bool

    def __str__(self) -> str:
        return " ".join(self.words)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(" ".join(step.context), step.word, step.prob) for step in self.steps]
        return pd.DataFrame(rows, columns=[_("context"), _("word"), _("probability")])


def predict(model: "Model", context: tuple[str, ...], k: int) -> Prediction:
    probs, ids = model.distribution(context), model.resolve(context)[1]
    top = _likeliest(probs, k)
    if model.counts:
        level, span = model.counts.levels[len(ids)], model.counts.span(ids)
        seen = level.word[span][level.count[span] > 0]
    else:
        seen = followers(model, context)
    return Prediction(
        context=tuple(model.vocab[word] for word in ids),
        words=tuple(model.vocab[word] for word in top.tolist()),
        probs=tuple(probs[top].tolist()),
        rest=float(np.delete(probs, top).sum()),
        total=float(probs.sum()),
        unseen=float(np.delete(probs, seen).sum()),
    )


def generate(
    model: "Model", seed: int | np.random.Generator, max_words: int, prefix: tuple[str, ...]
) -> Generation:
    """Draw word after word, each from the distribution after those before it."""
    if not isinstance(seed, np.random.Generator) and seed < 0:
        raise InputError("the seed is {seed}; choose a whole number from 0 up", seed=seed)
    random, history = np.random.default_rng(seed), [*model.opening, *prefix]
    steps: list[GenerationStep] = []
    while len(steps) < max_words:
        context = tuple(history[max(0, len(history) - model.order + 1) :])
        word, prob = _draw(model, context, random)
        steps.append(GenerationStep(context, model.vocab[word], prob, random.random(), model))
        if word == END:
            return Generation(tuple(history[len(model.opening) :]), tuple(steps), ended=True)
        history.append(model.vocab[word])
    return Generation(tuple(history[len(model.opening) :]), tuple(steps), ended=False)


def _drawable(model: "Model", context: tuple[str, ...]) -> Floats:
    probs = model.distribution(context)
    if not probs.any():
        raise InputError(
            "no word can follow {context} in this model; begin with other words, or smooth it",
            context=" ".join(context),
        )
    return probs


def _draw(
    model: "Model", context: tuple[str, ...], random: np.random.Generator
) -> tuple[int, float]:
    """A word and its probability, without working out the whole distribution.

    Choose a context on the back-off path by its weight times what it stores, then one of its
    words. A word that a longer context stores has had its chance there, so that draw is made again.
    """
    answering, state = model.locate(context)
    index, rows = answering.index, answering.index.suffixes(state)
    offers, weight, total, totals = list(map(index.laid_out, rows)), 1.0, 0.0, []
    for row, (_words, ends) in zip(rows, offers):
        total += weight * (ends[-1] if len(ends) else 0.0)
        totals.append(total)
        weight *= 10 ** index.table[row]["log10_weight"]
    for _attempt in range(ATTEMPTS if total > 0 else 0):
        level = _pick(totals, random)
        words, ends = offers[level]
        word = int(words[_pick(ends, random)])
        log10_prob, ngram = index.step(state, word)
        if index.table[ngram]["context"] == rows[level] and model.events[word]:
            return word, 10**log10_prob
    probs = _drawable(model, context)
    word = _pick(probs.cumsum(), random)
    return word, float(probs[word])


def _pick(ends: Sequence[float] | Floats, random: np.random.Generator) -> int:
    """Shares lie end to end, and end at `ends`. Which one does a random point fall in?"""
    return bisect.bisect_left(ends, (1 - random.random()) * ends[-1])


def _likeliest(probs: Floats, k: int) -> NDArray[np.intp]:
    """The `k` likeliest possible words; of equally likely ones, the first in the vocabulary."""
    k = min(k, len(probs))
    if k <= 0:
        return np.zeros(0, np.intp)
    candidates = np.flatnonzero((probs >= np.partition(probs, -k)[-k]) & (probs > 0))
    return candidates[np.argsort(-probs[candidates], kind="stable")[:k]]
