"""A text made ready for one model: its words as the model's numbers, with sentence markers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from lmedu.language.arrays import START, UNKNOWN, Ids, Positions
from lmedu.language.predictor import WordPredictor
from lmedu.language.stream import BREAK, DROP, Stream, pad
from lmedu.language.vocabulary import Words, as_words
from lmedu.results import frozen
from lmedu.text import Corpus


@dataclass(frozen=True)
class SentenceOptions:
    """How a sentence is prepared for scoring."""

    start: bool = True  # put <s> in front, unless it is there
    end: bool = True  # put </s> behind, unless it is there
    reverse: bool = False
    noise: Words = ()  # words to leave out, like SRILM's pauses
    lower: bool = False
    skip_unknown: bool = False  # an unknown word costs nothing, even if <unk> has a probability
    bare: bool = False  # score every token as it stands, pauses and a leading <s> too

    BARE: ClassVar["SentenceOptions"]

    def __post_init__(self) -> None:
        object.__setattr__(self, "noise", as_words(self.noise))

    def numbers(self, model: WordPredictor, vocab: tuple[str, ...]) -> Ids:
        """The model's number for each word of a text."""
        noise = {*self.noise, *(() if self.bare else model.rules.pauses)}
        if self.lower or model.vocabulary.lower:
            vocab = tuple(map(str.lower, vocab))
            noise = set(map(str.lower, noise))
        numbers = model.vocabulary.ids_in_bulk(model.vocabulary.in_own_case(vocab, model.tokens))
        if self.skip_unknown:
            numbers[numbers == UNKNOWN] = BREAK
        if not noise.isdisjoint(vocab):
            numbers[[word in noise for word in vocab]] = DROP
        return numbers

    def start_markers(self, model: WordPredictor) -> int:
        return len(model.opening) if self.start else 0

    def end_markers(self, model: WordPredictor) -> int:
        return len(model.opening) if self.end else 0

    def pad(self, model: WordPredictor, corpus: Corpus, numbers: Ids) -> Stream:
        starts = self.start_markers(model)
        ends = self.end_markers(model)
        return pad(corpus, numbers, model.vocabulary, starts, ends, self.reverse)


SentenceOptions.BARE = SentenceOptions(start=False, end=False, bare=True)


@dataclass(frozen=True, eq=False)
class MarkedText:
    """Sentence i is scored at the positions of `stream` from `firsts[i]` up to `stops[i]`.

    `numbers` has the model's number for each word of `corpus.vocab`.
    """

    model: WordPredictor
    corpus: Corpus
    options: SentenceOptions
    numbers: Ids
    stream: Stream
    firsts: Positions

    @property
    def stops(self) -> Positions:
        return self.stream.breaks[1:]

    @cached_property
    def positions(self) -> Positions:
        """The scored positions."""
        lengths = self.stops - self.firsts
        shifts = np.repeat(self.stops - np.cumsum(lengths), lengths)
        return np.arange(len(shifts)) + shifts

    def sentence_of(self, positions: Positions) -> NDArray[np.intp]:
        return self.stops.searchsorted(positions, side="right")

    def context_lengths(self, positions: Positions) -> NDArray[np.int64]:
        """How many words of context the model could use at these positions."""
        before = positions - self.stream.breaks[self.sentence_of(positions)] - 1
        return np.minimum(before, self.model.context_limit)

    def contexts(self, positions: Positions) -> Iterator[tuple[str, ...]]:
        """The words that the model sees in front of each of these positions."""
        vocab = self.model.vocab
        starts = positions - self.context_lengths(positions)
        for start, stop in zip(starts.tolist(), positions.tolist()):
            words = self.stream.words[start:stop].tolist()
            yield tuple([vocab[UNKNOWN if word == BREAK else word] for word in words])


def mark(model: WordPredictor, corpus: Corpus, options: SentenceOptions) -> MarkedText:
    """Number the words and add the markers. The markers that open a sentence are not scored."""
    numbers = options.numbers(model, corpus.vocab)
    stream = options.pad(model, corpus, numbers)
    begins = stream.breaks[:-1] + 1
    if model.rules.pads_fully or options.bare:
        firsts = begins + options.start_markers(model)
    else:  # the text may have a <s> of its own
        has_words = begins < stream.breaks[1:]
        has_start = has_words & (stream.words.take(begins, mode="clip") == START)
        firsts = np.where(has_start, begins + 1, begins)
    return MarkedText(model, corpus, options, numbers, stream, frozen(firsts))
