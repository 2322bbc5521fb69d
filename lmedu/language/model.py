"""A language model: one abstract probability, P(word | context), and all that follows from it.

This is the idea of SRILM's `LM` class and of NLTK's `LanguageModel`.
"""

from typing import Any

import numpy as np

from lmedu.language import generation
from lmedu.language.evaluation import Evaluation
from lmedu.language.marking import SentenceOptions, mark
from lmedu.language.pile import Pile, draw_pile
from lmedu.language.prediction import Prediction
from lmedu.language.predictor import WordPredictor, log10
from lmedu.language.sampling import Reshaping, Sampling
from lmedu.language.scoring import Scores
from lmedu.language.stream import BREAK, corpus_of, skipped_notices, without_lines
from lmedu.language.trace import Trace
from lmedu.language.vocabulary import Words
from lmedu.text import Corpus


class LanguageModel(WordPredictor):
    """A subclass defines `word_prob(word, context)`, and needs nothing else.

    For speed it may also answer in bulk: `score` for a whole corpus, and `distribution`,
    `prob_sum` or `draw_word` for a whole context.
    """

    def score(self, corpus: Corpus, options: SentenceOptions) -> Scores:
        """log10 P(token | the tokens before it), for every token of `corpus`."""
        text = mark(self, corpus, options)
        log10_probs = np.zeros(len(text.stream.words))
        for position, context in zip(text.positions.tolist(), text.contexts(text.positions)):
            word = int(text.stream.words[position])
            if word != BREAK:  # an unknown word that `options` says to skip
                log10_probs[position] = log10(self.checked_prob(word, context))
        return Scores.of(text, log10_probs)

    def explain(self, sentence: Words, **options: Any) -> Trace:
        """Score one sentence, token by token. `options` are those of `SentenceOptions`."""
        words = self.cut(sentence.strip(" ") if isinstance(sentence, str) else sentence)
        return Trace.of(self.score(corpus_of([words]), SentenceOptions(**options)))

    def evaluate(self, corpus: Corpus, **options: Any) -> Evaluation:
        """Score a text. `options` may set start, end, reverse, noise and lower."""
        skipped = self.rules.comments + self.rules.state_tags
        kept = without_lines(corpus, skipped)
        remarks = skipped_notices(corpus, skipped) if kept is not corpus else ()
        return Evaluation.of(
            self.score(self.in_own_tokens(kept), SentenceOptions(**options)), remarks
        )

    def predict(self, context: Words = (), k: int = 7) -> Prediction:
        """The `k` likeliest next words."""
        context = self.cut(context)
        probs = self.distribution(context)
        return Prediction.of(self.visible_context(context), self.vocab, probs, k)

    def generate(
        self,
        seed: int | np.random.Generator = 0,
        max_words: int = 100,
        prefix: Words = (),
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
    ) -> generation.Generation:
        """Draw a sentence that goes on from `prefix`; with `max_words=1`, just the next word."""
        sampling = Sampling(temperature, top_k, top_p)
        return generation.generate(self, seed, max_words, self.cut(prefix), sampling)

    def pile(
        self,
        context: Words = (),
        draws: int = 1000,
        seed: int | np.random.Generator = 0,
        k: int = 7,
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
    ) -> Pile:
        """Draw the word after `context` many times, and count the `k` likeliest words apart."""
        sampling = Sampling(temperature, top_k, top_p)
        random = generation.random_numbers(seed)
        return draw_pile(self, self.cut(context), draws, random, sampling, k)

    def reshape(
        self,
        context: Words = (),
        k: int = 7,
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
    ) -> Reshaping:
        """What each of these settings does to the `k` likeliest words after `context`."""
        sampling = Sampling(temperature, top_k, top_p)
        context = self.cut(context)
        probs = self.distribution_to_draw_from(context)
        return Reshaping.of(self.visible_context(context), self.vocab, probs, sampling, k)
