"""The totals of a scored text, and the perplexities that follow from them."""

import math
from dataclasses import dataclass, fields


@dataclass(frozen=True, eq=False)
class Stats:
    """perplexity = 10 ^ (-log10_prob / N), where N counts the words and the end markers.

    `perplexity1` leaves the end markers out of N. Either is NaN when N is not positive.
    """

    leaves_out_zeros: bool
    sentences: int
    words: int
    scored: int  # words and end markers
    oovs: int  # unknown words that got no probability
    zero_probs: int  # known words that got none
    finite_log10_prob: float  # of all the other tokens

    @property
    def stats(self) -> "Stats":
        """These totals alone."""
        return Stats(*(getattr(self, field.name) for field in fields(Stats)))

    @property
    def is_impossible(self) -> bool:
        return bool(self.oovs or self.zero_probs) and not self.leaves_out_zeros

    @property
    def log10_prob(self) -> float:
        return -math.inf if self.is_impossible else self.finite_log10_prob

    @property
    def finite_perplexity(self) -> float:
        """The perplexity of the tokens that have a probability: SRILM's."""
        return self._per(self.scored)

    @property
    def perplexity(self) -> float:
        return math.inf if self.is_impossible else self._per(self.scored)

    @property
    def perplexity1(self) -> float:
        return math.inf if self.is_impossible else self._per(self.words)

    @property
    def entropy(self) -> float:
        """Bits a token: the base-2 logarithm of the perplexity."""
        return math.log2(self.perplexity) if self.perplexity else -math.inf

    def _per(self, tokens: int) -> float:
        tokens -= self.oovs + self.zero_probs
        if tokens <= 0:
            return math.nan
        exponent = -self.finite_log10_prob / tokens
        return 10**exponent if exponent < 308 else math.inf

    def summary(self) -> str:
        """SRILM's two lines."""
        first = f"{self.sentences} sentences, {self.words} words, {self.oovs} OOVs\n"
        if not self.scored:
            return first
        perplexities = f"ppl= {self.perplexity:.7g} ppl1= {self.perplexity1:.7g}"
        return (
            f"{first}{self.zero_probs} zeroprobs, logprob= {self.log10_prob:.7g} "
            f"{perplexities.replace('nan', 'undefined')}\n"
        )

    def __str__(self) -> str:
        return self.summary().rstrip("\n")
