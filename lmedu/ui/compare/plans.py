"""How to get the model of one side. A plan is small, so it can be the key of a cached result."""

from pathlib import Path
from typing import NamedTuple

from lmedu.language import LanguageModel
from lmedu.samples import compare as samples
from lmedu.text import Corpus, Tokenisation, Upload
from lmedu.ui.kit import cache
from lmedu.ui.neural import networks
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.ngram.models import Settings

NAMES = ("A", "B")
LARGE = 1_000_000  # bytes of text; more is handled in the background


class Plan(NamedTuple):
    """An n-gram model to train on a `sample` or a `source`, a model file, or a transformer.

    opened    the model in `source`, if that is a model file or a table
    network   the transformer; beside a text, the one whose pieces the text is cut into
    contexts  whether a table has them in its rows or its columns, if the visitor said
    """

    sample: str = ""
    source: Upload | Path | None = None
    tokens: Tokenisation = "prose"
    settings: Settings = Settings()
    opened: LanguageModel | None = None
    network: str = ""
    contexts: str | None = None

    @property
    def is_transformer(self) -> bool:
        return not self.sample and self.source is None

    @property
    def is_slow(self) -> bool:
        if self.network:
            return True
        if isinstance(self.source, Upload) and self.opened is None:
            return len(self.source.data) > LARGE
        is_real = self.sample in samples.REAL
        return is_real and not cache.is_kept(_trained, self.sample, self.tokens, self.settings)

    def model(self) -> LanguageModel:
        if self.opened is not None:
            return self.opened
        if self.is_transformer:
            return networks.transformer(self.network)
        tokens = networks.transformer(self.network).tokens if self.network else self.tokens
        if self.source is None:
            return _trained(self.sample, tokens, self.settings)
        return ngram_models.trained(ngram_models.read_corpus(self.source, tokens), self.settings)


Plans = tuple[Plan, ...]


def models_of(plans: Plans) -> dict[str, LanguageModel]:
    return {name: plan.model() for name, plan in zip(NAMES, plans)}


def has_transformer(plans: Plans) -> bool:
    return any(plan.is_transformer for plan in plans)


def scores_end(plans: Plans) -> bool:
    """A transformer's end token closes a document, so it would be unfair after one sentence."""
    return not has_transformer(plans)


@cache.cached
def _trained(sample: str, tokens: Tokenisation, settings: Settings) -> LanguageModel:
    return ngram_models.trained(_sample(sample, tokens), settings)


@cache.cached
def _sample(name: str, tokens: Tokenisation) -> Corpus:
    return samples.corpus(name, tokens)
