"""What a page's picker stands for: a preset's text, the visitor's own text, or their model file."""

from collections.abc import Mapping
from typing import Protocol

from lmedu import ngram
from lmedu.text import Corpus, Source, Tokenisation
from lmedu.ui.ngram import kept, models
from lmedu.ui.ngram.models import Settings


class Preset(Protocol):
    def corpus(self) -> Corpus: ...


def corpus(
    name: str, presets: Mapping[str, Preset], source: Source | None, tokens: Tokenisation
) -> Corpus | None:
    """The training text. The visitor's is called "own", and a model from a file has none."""
    if source is None:
        return presets[name].corpus()
    return models.read_corpus(source, tokens) if name == "own" else None


def model(text: Corpus | None, settings: Settings, source: Source | None) -> ngram.Model:
    """A model trained on `text`, or else the one in the file `source`."""
    if text is not None:
        return models.trained(text, settings)
    assert source is not None
    return kept.opened(source)
