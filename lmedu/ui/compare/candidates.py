"""The models that may have written a text: A and B, or one for each label of some examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmedu import language, maxent
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language import LanguageModel
from lmedu.language.comparison.authorship import Accuracy, Attribution
from lmedu.language.comparison.cost import size
from lmedu.samples import compare as samples
from lmedu.steps import Steps
from lmedu.text import Upload
from lmedu.text.corpus import from_text
from lmedu.ui.compare import work
from lmedu.ui.compare.plans import NAMES, Plans, models_of, scores_end
from lmedu.ui.compare.work import Lines
from lmedu.ui.kit import cache
from lmedu.ui.kit.slots import Slot
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.ngram.models import Settings

Pairs = tuple[tuple[str, str], ...]  # (label, text)

EXAMPLES = Slot("labelled", "examples", ("among", "own"), ("prior", "message"))
SETS = {
    "sides": (Phrase("Models A and B"), ""),
    "languages": (Phrase("Four languages"), "the station is near"),
    "spam": (Phrase("Spam or not"), "Call now to claim your prize"),
    "spam-zh": (Phrase("Spam or not, Chinese"), "恭喜您中奖了，请点击领取"),
}
PER_LABEL = Settings(3, "witten-bell", unk=1)  # on characters, so that it suits every script
HELD_OUT = 5  # one in so many of a label's examples
MOST_LABELS = 30


@dataclass(frozen=True, eq=False)
class Training:
    """The texts of each label. The cache knows this object without going through them all."""

    texts: dict[str, list[str]]

    @cached_property
    def bytes(self) -> int:
        return sum(size(line) for lines in self.texts.values() for line in lines)


NO_TRAINING = Training({})


@dataclass(frozen=True, eq=False)
class Scored:
    """`bits[m, i]` is the cost of text i under model m. Any priors can be applied afterwards."""

    names: tuple[str, ...]
    texts: Lines
    bits: np.ndarray

    def answers(self, priors: tuple[float, ...]) -> tuple[Attribution, ...]:
        columns = zip(self.texts, self.bits.T)
        return tuple(Attribution.of(line, self.names, priors, bits) for line, bits in columns)

    def accuracy(self, labels: tuple[str, ...], priors: tuple[float, ...]) -> Accuracy:
        return Accuracy(self.names, labels, self.answers(priors))


def scored(plans: Plans, lines: Lines, training: Training) -> Steps[Scored]:
    """By the models of the `plans`, or else by one for each label of `training`."""
    models = models_of(plans) if plans else per_label(training)
    yield 0.0
    # A text with no words stays as it is, so that every label keeps its text.
    prepared = work.as_scored(list(models.values()), lines, plans)
    lines = tuple(own or line for own, line in zip(prepared, lines))
    return Scored(tuple(models), lines, language.compare(models, lines, end=scores_end(plans)).bits)


def per_label(training: Training) -> Mapping[str, LanguageModel]:
    return {label: _trained("\n".join(lines)) for label, lines in training.texts.items()}


def by_label(pairs: Pairs) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    for label, line in pairs:
        texts.setdefault(label, []).append(line)
    return texts


@cache.cached
def split(source: Upload | str) -> tuple[Training, Pairs]:
    """The texts to train on, and the pairs to test on, from a file or one of the `SETS`."""
    pairs = read_pairs(source) if isinstance(source, Upload) else samples.labelled(source)
    texts = by_label(pairs)
    if not 2 <= len(texts) <= MOST_LABELS:
        raise InputError(
            "the number of different labels is {count:,}; give from 2 to {most}",
            count=len(texts),
            most=MOST_LABELS,
        )
    numbered = [(n, label, line) for label in texts for n, line in enumerate(texts[label], 1)]
    training = tuple((label, line) for n, label, line in numbered if n % HELD_OUT)
    test = tuple((label, line) for n, label, line in numbered if not n % HELD_OUT)
    return Training(by_label(training)), test


def held_out(plans: Plans) -> Pairs:
    """A labelled set for A and B, if they were trained on different presets."""
    if not all(plan.sample for plan in plans):
        return ()
    first, second = (samples.held_out(plan.sample) for plan in plans)
    if first == second:
        return ()
    return tuple((name, line) for name, lines in zip(NAMES, (first, second)) for line in lines)


@cache.cached
def read_pairs(source: Upload) -> Pairs:
    events = maxent.read_labelled(source)
    if events.tokens is None:
        raise InputError(
            "{file} has no column of texts; give a label and a text a row", file=source.name
        )
    pairs = zip(events.labels.tolist(), (" ".join(line.split()) for line in events.texts))
    return tuple((events.outcomes[label], line) for label, line in pairs if line)


@cache.cached
def _trained(lines: str) -> LanguageModel:
    return ngram_models.trained(from_text(lines, "characters"), PER_LABEL)
