"""The model and the sentence that every view of the page shows."""

from dataclasses import dataclass

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.samples import chinese_texts
from lmedu.text import Corpus, Source, Tokenisation
from lmedu.ui.kit import cache
from lmedu.ui.kit.slots import Slot
from lmedu.ui.ngram import kept, picked
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.ngram.models import Settings
from lmedu.ui.sentence.presets import PRESETS, SMALL, as_plain_words

SETTINGS = ("order", "smoothing", "gamma", "discount", "weights", "convention", "unk")
FOLLOWERS = ("token", "rung", "step")  # positions, which a new sentence or model resets
NEW_PRESET = ("sentence", "model.tokens", *SETTINGS, *FOLLOWERS)
OWN = Settings(2, "kneser-ney")
TRAIN = Slot("train", "text", ("preset", "own"), FOLLOWERS, reading=("tokens",))
MODEL = Slot("model", "ngram", ("preset", "model"), FOLLOWERS, answers=("model.tokens",))


@dataclass(frozen=True)
class Choices:
    """`source` is the visitor's text (preset "own") or model file (preset "model").

    `tokens` is how that text is cut, or how the model's was if its file does not say.
    """

    preset: str
    settings: Settings
    source: Source | None = None
    tokens: Tokenisation = "prose"
    sentence: str = ""

    def corpus(self) -> Corpus | None:
        return picked.corpus(self.preset, PRESETS, self.source, self.tokens)

    def model(self) -> ngram.Model:
        lm = picked.model(self.corpus(), self.settings, self.source)
        return _read_as(lm, self.settings.convention, self.tokens) if self.preset == "model" else lm

    def asks_tokens(self) -> bool:
        """Whether the model comes from a file that names no way of cutting but at spaces."""
        if self.preset != "model" or self.source is None:
            return False
        return kept.opened(self.source).tokens == "spaces"

    def read(self, typed: str) -> str:
        """What the model is given for this typed text."""
        if self.preset == "daily-characters":
            return chinese_texts.plain(typed)
        return as_plain_words(typed) if self.preset in SMALL else typed

    def trace(self) -> ngram.Trace:
        if (corpus := self.corpus()) is None:
            trace = _trace(self.model(), self.sentence)
        else:
            trace = ngram_models.traced(corpus, self.settings, self.read(self.sentence))
        if not trace.words:
            raise InputError("the sentence has no words; type one above")
        return trace

    def first_place(self, trace: ngram.Trace) -> int:
        """The index of the token that is selected at first, on every screen.

        A zero decides the whole sentence. The last token would leave the clicker nothing to do.
        """
        preset = PRESETS.get(self.preset)
        if preset and preset.opens_on_weakest and self.sentence == preset.sentence:
            return weakest(trace)
        return next((place for place, token in enumerate(trace.tokens[:-1]) if token.zero), 0)


def weakest(trace: ngram.Trace) -> int:
    """The index of the least likely token; of equals, the first."""
    costs = [round(token.surprisal, 9) for token in trace.tokens]
    return costs.index(max(costs))


@cache.cached
def _read_as(lm: ngram.Model, convention: str, tokens: Tokenisation) -> ngram.Model:
    if lm.tokens == "spaces" and tokens != "spaces":
        lm = lm.with_tokens(tokens)
    return lm if lm.convention.name == convention else lm.with_convention(convention)


@cache.cached
def _trace(lm: ngram.Model, sentence: str) -> ngram.Trace:
    return lm.explain(ngram_models.sentence_words(lm, sentence))
