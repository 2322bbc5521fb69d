"""The probability of each token of a text, and from those, by the chain rule, of each sentence."""

import functools
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lmedu.language.arrays import END, START, UNKNOWN, Floats, Positions
from lmedu.language.marking import MarkedText
from lmedu.language.stats import Stats
from lmedu.language.stream import Stream, corpus_of
from lmedu.results import frozen

OOV_TAG = "[OOV]"
NO_TAG = -1


def chain_rule(log10_probs: Floats, zeros: Positions, sentence_starts: Positions) -> Floats:
    """Return each sentence's log10 probability, without its tokens of probability 0.

    P(w1 … wm) = P(w1 | <s>) * P(w2 | <s> w1) * … * P(</s> | <s> w1 … wm)

    The logarithm turns this product into a sum. The factors that are 0 are counted apart,
    because the convention decides whether they make the sentence impossible.
    """
    terms = log10_probs.copy()
    terms[zeros] = 0.0
    return np.add.reduceat(terms, sentence_starts)  # one sum for each sentence


@dataclass(frozen=True, eq=False)
class Scores(MarkedText):
    """A log10 probability for every position of a marked text.

    Positions that are not scored (breaks, and the markers that open a sentence) have 0.
    A model that knows more about each position returns a subclass.
    """

    log10_probs: Floats

    @classmethod
    def of(cls, text: MarkedText, log10_probs: Floats, **more: Any) -> Self:
        marked = {field.name: getattr(text, field.name) for field in fields(MarkedText)}
        return cls(**marked, log10_probs=frozen(log10_probs), **more)

    def span(self, sentence: int) -> slice:
        """The positions of this sentence, with the break in front of it."""
        sentence = range(len(self.corpus))[sentence]
        return slice(*self.stream.breaks[sentence : sentence + 2].tolist())

    def of_sentence(self, sentence: int) -> Self:
        """The scores of one sentence alone. The model is not asked again."""
        span = self.span(sentence)
        corpus = corpus_of([self.corpus[sentence]])
        words = self.stream.words[span]
        return replace(
            self,
            corpus=corpus,
            numbers=self.options.numbers(self.model, corpus.vocab),
            stream=Stream(words, np.array([0, len(words)], np.int64)),
            firsts=self.firsts[[sentence]] - span.start,
            log10_probs=self.log10_probs[span],
        )

    @cached_property
    def zeros(self) -> Positions:
        """The positions of probability zero."""
        return np.flatnonzero(self.log10_probs == -np.inf)

    @cached_property
    def columns(self) -> dict[str, NDArray[np.int64] | Floats]:
        """The fields of `Stats`, with an entry for each sentence."""
        count = len(self.corpus)
        tokens = self.stops - self.firsts
        if self.model.rules.pads_fully:
            sentences = np.ones(count, np.int64)
            ends = sentences * self.options.end_markers(self.model)
        else:  # as in SRILM, only a sentence with an end marker is counted
            sentences = ends = (self.stream.words[self.stops - 1] == END).astype(np.int64)
        is_oov = self.stream.words[self.zeros] == UNKNOWN
        return {
            "sentences": sentences,
            "words": tokens - ends,
            "scored": tokens,
            "oovs": np.bincount(self.sentence_of(self.zeros[is_oov]), minlength=count),
            "zero_probs": np.bincount(self.sentence_of(self.zeros[~is_oov]), minlength=count),
            "finite_log10_prob": chain_rule(self.log10_probs, self.zeros, self.stream.breaks[:-1]),
        }

    def stats(self, sentences: slice = slice(None)) -> Stats:
        totals = [column[sentences].sum().item() for column in self.columns.values()]
        return Stats(self.model.rules.leaves_out_zeros, *totals)

    def marginal_log10_probs(self) -> Floats:
        """The probability of each sentence's words anywhere in a text: SRILM's `contextProb`.

        A leading <s> is as likely as </s>, and words that are never predicted are left out.
        """
        model = self.model
        never_predicted = self.zeros[~model.events[self.stream.words[self.zeros]]]
        log10_probs = chain_rule(self.log10_probs, never_predicted, self.stream.breaks[:-1])
        first_words = self.stream.words.take(self.firsts, mode="clip")
        has_start = (first_words == START) & ~model.events[START]
        return log10_probs + np.where(has_start, model.log10_prob("</s>"), 0.0)

    def prob_sums(self, positions: Positions) -> Floats:
        """The sum over the vocabulary of the distribution at each of these positions."""
        prob_sum = functools.cache(self.model.prob_sum)
        return np.array([prob_sum(context) for context in self.contexts(positions)])

    @property
    def tag_names(self) -> list[str]:
        """What the debug print may write in front of a probability, to say where it came from."""
        return [OOV_TAG]

    def tags(self, positions: Positions) -> NDArray[np.int64]:
        """For each of these positions, an index into `tag_names`, or NO_TAG."""
        is_oov = (self.stream.words[positions] == UNKNOWN) & ~self.model.events[UNKNOWN]
        return np.where(is_oov, 0, NO_TAG)
