"""One sentence, token by token."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from lmedu.i18n import Phrase, _
from lmedu.language.arrays import UNKNOWN, Positions
from lmedu.language.debug import SentencePrinter, sum_warnings
from lmedu.language.latex import as_fraction, decimal, show_fraction
from lmedu.language.predictor import WordPredictor
from lmedu.language.scoring import Scores
from lmedu.language.stats import Stats
from lmedu.language.stream import BREAK
from lmedu.results import Tabular

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Token:
    """`word` is as it was written. The model scored it as `known_as`, after `context`."""

    word: str
    known_as: str
    context: tuple[str, ...]
    log10_prob: float
    unknown: bool
    model: WordPredictor = field(repr=False)

    @property
    def prob(self) -> float:
        return float(10**self.log10_prob)

    @property
    def surprisal(self) -> float:
        """In bits."""
        return 0.0 - self.log10_prob * math.log2(10)

    @property
    def zero(self) -> bool:
        return self.log10_prob == -math.inf


@dataclass(frozen=True, eq=False)
class Trace(Stats, Tabular):
    """A sentence's totals and its tokens. `str()` is SRILM's `-debug 2`."""

    scores: Scores = field(repr=False)

    @classmethod
    def of(cls, scores: Scores) -> Self:
        """The trace of the one sentence that was scored."""
        return cls(**vars(scores.stats()), scores=scores)

    @property
    def model(self) -> WordPredictor:
        return self.scores.model

    @property
    def sentence(self) -> tuple[str, ...]:
        return self.scores.corpus[0]

    @property
    def prob(self) -> float:
        return float(10**self.log10_prob)

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return self.tokens_at(self.scores.positions)

    def tokens_at(self, positions: Positions) -> tuple[Token, ...]:
        scores = self.scores
        model = scores.model
        # Padding again, with new numbers for the unknown words, finds how each was written.
        fresh = len(model.vocab) + np.arange(len(scores.numbers), dtype=np.int32)
        numbers = np.where(np.isin(scores.numbers, [UNKNOWN, BREAK]), fresh, scores.numbers)
        written = scores.options.pad(model, scores.corpus, numbers).words
        tokens = []
        for at, context in zip(positions.tolist(), scores.contexts(positions)):
            typed = int(written[at]) - len(model.vocab)
            is_unknown = typed >= 0
            known_as = model.vocab[UNKNOWN if is_unknown else written[at]]
            word = scores.corpus.vocab[typed] if is_unknown else known_as
            log10_prob = float(scores.log10_probs[at])
            tokens.append(Token(word, known_as, context, log10_prob, is_unknown, model))
        return tuple(tokens)

    @property
    def product(self) -> str:
        """The chain rule with the numbers put in, in LaTeX: in fractions, if they are simple."""
        probs = [token.prob for token in self.tokens if not (token.zero and self.leaves_out_zeros)]
        fractions = [f for prob in probs if (f := as_fraction(prob, 200)) is not None]
        exact = math.prod(fractions, start=Fraction(1))
        is_simple = len(fractions) == len(probs)
        factors = map(show_fraction, fractions) if is_simple else (decimal(p, 3) for p in probs)
        chain = r" \times ".join(f"({one})" if r"\times" in one else one for one in factors) or "1"
        if is_simple and exact.denominator < 10**7:
            return f"{chain} = {show_fraction(exact)}"
        if self.is_impossible:
            return f"{chain} = 0"
        too_small = self.log10_prob < -300
        result = f"10^{{{self.log10_prob:.1f}}}" if too_small else decimal(self.prob, 3)
        return rf"{chain} \approx {result}"

    @cached_property
    def notices(self) -> tuple[Phrase, ...]:
        """A notice that names the first token that has no probability."""
        if not len(self.scores.zeros):
            return ()
        (token,) = self.tokens_at(self.scores.zeros[:1])
        if token.unknown:
            return (
                Phrase(
                    "{word} is not in the vocabulary, so it has no probability.", word=token.word
                ),
            )
        ngram = " ".join([*token.context, token.word])
        return (Phrase("The model gives {ngram} probability 0.", ngram=ngram),)

    @property
    def warnings(self) -> tuple[Phrase, ...]:
        """A warning if a distribution that was used does not sum to 1."""
        return sum_warnings(self.scores, self.scores.positions)

    def debug(self, level: int = 2) -> str:
        """SRILM's print at this level, from 1 to 4."""
        printed = b"".join(SentencePrinter(self.scores, level).chunks(0, 1)).decode()
        return (printed or self.summary()).rstrip("\n")

    def __str__(self) -> str:
        return self.debug()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            (t.word, " ".join(t.context), t.prob, t.log10_prob, t.surprisal) for t in self.tokens
        ]
        names = [_("word"), _("context"), _("probability"), "log10", _("bits")]
        return pd.DataFrame(rows, columns=names)
