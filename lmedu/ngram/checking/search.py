"""Trying every variant of a model, and of the models that it could be mistaken for."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from lmedu.errors import InputError
from lmedu.i18n import Phrase, _
from lmedu.language.stream import corpus_of
from lmedu.ngram.checking.changes import Change
from lmedu.ngram.checking.other_tools import Training, trainings
from lmedu.ngram.checking.questions import Question, WholeText
from lmedu.ngram.checking.trainer import Trainer
from lmedu.ngram.checking.variant import Variant
from lmedu.ngram.checking.verdict import Given, simplest
from lmedu.ngram.explain.comparison import METHODS
from lmedu.ngram.model import Model
from lmedu.ngram.smoothing.absolute import AbsoluteDiscount
from lmedu.ngram.smoothing.katz import Katz
from lmedu.ngram.smoothing.kneser_ney import KneserNey
from lmedu.ngram.smoothing.lidstone import MLE, Laplace, Lidstone
from lmedu.ngram.smoothing.linear import Interpolated
from lmedu.ngram.smoothing.method import Smoothing
from lmedu.ngram.smoothing.witten_bell import WittenBell
from lmedu.results import Tabular
from lmedu.steps import run_to_end
from lmedu.text import Corpus
from lmedu.text.typed import read_number

if TYPE_CHECKING:
    import pandas as pd

ORDERS = (2, 3, 1)  # the commonest in homework come first
SMOOTHINGS = (
    Laplace(),
    MLE(),
    *map(Lidstone, (0.5, 0.1, 0.05, 0.01, 0.001)),
    Interpolated(),
    AbsoluteDiscount(),
    WittenBell(),
    KneserNey(),
    Katz(),
)
METHOD_OF: dict[type, str] = {
    Laplace: "add-one",
    Interpolated: "interpolated",
    WittenBell: "witten-bell",
    KneserNey: "kneser-ney",
    Katz: "katz",
}


@dataclass(frozen=True)
class Variants(Tabular):
    """The model's own comes first, and then the simplest."""

    variants: tuple[Variant, ...]

    def matching(self, printed: str, k: int = 5) -> "Variants":
        """The simplest ways to get `printed`, to as many digits as it has."""
        number = read_number(printed)
        if number.value < 0:
            raise InputError(
                "{typed} is not a perplexity; type a number such as 14.34", typed=printed
            )
        given = Given.of([number])
        return Variants(tuple(simplest(filter(given.fits, self.variants))[:k]))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(str(variant), variant.value) for variant in self.variants]
        return pd.DataFrame(rows, columns=[_("what differs"), _("result")])


def perplexity_variants(lm: Model, test: Corpus, training: Corpus | None = None) -> Variants:
    """Every usual way to get a number for `test`. With `training`, it also trains others."""
    return run_to_end(variant_steps(WholeText(test), lm, training, with_other_models=False))


def variant_steps(
    question: Question,
    lm: Model,
    text: Corpus | None,
    with_other_models: bool = True,
    trainer: Trainer | None = None,
) -> Generator[float, None, Variants]:
    """Every variant of the answer, yielding the share that is done."""
    if text is not None and not lm.convention.pads_fully:
        text = without_markers(text)
    trainer = trainer or Trainer(kept=1)  # models with the same counts mostly follow each other
    planned = list(trainings(lm, text, trainer))
    if with_other_models and text is not None:
        planned += _other_models(lm, text, trainer)
    found: list[Variant] = []
    for done, training in enumerate(planned, 1):
        is_own = not any(change.kind == "model" for change in training.changes)
        found += (one for one in question.variants(training) if is_own or not one.is_mistake)
        yield done / len(planned)
    return Variants(tuple(sorted(found, key=lambda variant: variant.cost)))


def model_name(order: int, smoothing: Smoothing | None) -> Phrase:
    name: Phrase | str = str(smoothing or "ARPA")
    if isinstance(smoothing, MLE):
        name = Phrase("no smoothing")
    elif isinstance(smoothing, AbsoluteDiscount):
        name = Phrase("{name}, D = {amount:g}", name=METHODS["absolute"], amount=smoothing.discount)
    elif type(smoothing) in METHOD_OF:
        name = METHODS[METHOD_OF[type(smoothing)]]
    return Phrase("{n}-gram, {smoothing}", n=order, smoothing=name)


def _other_models(lm: Model, text: Corpus, trainer: Trainer) -> Iterator[Training]:
    """Another smoothing, or another order: right in itself, but not what was asked for."""
    others = [(lm.order, one) for one in SMOOTHINGS if one != lm.smoothing]
    if lm.smoothing and not isinstance(lm.smoothing, Interpolated):  # its weights fix the order
        others += [(order, lm.smoothing) for order in ORDERS if order != lm.order]
    for order, smoothing in others:
        change = Change("model", model_name(order, smoothing))
        yield Training((change,), partial(trainer.train, text, order, smoothing, lm.convention))


def without_markers(text: Corpus) -> Corpus:
    """A text that was typed with its <s> and </s>, without them. Each variant adds its own."""
    if "<s>" not in text.vocab and "</s>" not in text.vocab:
        return text
    sentences = [tuple(word for word in line if word not in ("<s>", "</s>")) for line in text]
    bare = corpus_of([sentence for sentence in sentences if sentence])
    return Corpus(bare.vocab, bare.ids, bare.starts, text.tokens)
