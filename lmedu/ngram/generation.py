"""What comes next: the likeliest words, and sentences drawn from the whole distribution."""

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

STRIDE = 512  # a draw first finds its stretch of this many words, and then its word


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
        probs = _drawable(model, context)
        word, within = _draw(probs, random.random())
        steps.append(GenerationStep(context, model.vocab[word], float(probs[word]), within, model))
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


def _draw(probs: Floats, draw: float) -> tuple[int, float]:
    """Lay `probs` end to end. Which one is `draw` of the way along, and how far into it?"""
    stretch, draw = _pick(np.add.reduceat(probs, np.arange(0, len(probs), STRIDE)), draw)
    word, within = _pick(probs[stretch * STRIDE : (stretch + 1) * STRIDE], draw)
    return stretch * STRIDE + word, within


def _pick(shares: Floats, draw: float) -> tuple[int, float]:
    ends = shares.cumsum()
    point = min(draw * ends[-1], np.nextafter(ends[-1], 0))
    chosen = int(ends.searchsorted(point, side="right"))
    return chosen, max(0.0, float(1 - (ends[chosen] - point) / shares[chosen]))


def _likeliest(probs: Floats, k: int) -> NDArray[np.intp]:
    """The `k` likeliest possible words; of equally likely ones, the first in the vocabulary."""
    k = min(k, len(probs))
    if k <= 0:
        return np.zeros(0, np.intp)
    candidates = np.flatnonzero((probs >= np.partition(probs, -k)[-k]) & (probs > 0))
    return candidates[np.argsort(-probs[candidates], kind="stable")[:k]]
