"""SRILM's `-debug 4`: how often the word that came was among the model's 1, 5 or 10 likeliest."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from lmedu.language.arrays import END, UNKNOWN, Floats
from lmedu.language.scoring import Scores

RANKS_LEVEL = 4
CUTS = (1, 5, 10)
TIE = 3e-6  # SRILM takes probabilities that are closer than this to be equal
ENOUGH = 2 * max(CUTS)  # with this many words as likely or likelier, a word is past every cut


class Ranks:
    """A word's rank is the number of likelier words, plus half of those as likely, itself included.

    Its loss is 1 - p; an unknown word without a probability has none.
    """

    def __init__(self, scores: Scores, positions: NDArray[np.int64]) -> None:
        model = scores.model
        words = scores.stream.words

        @functools.cache
        def likeliest(context: tuple[str, ...]) -> Floats:
            probs = model.distribution(context)[model.events]
            return -np.partition(-probs, min(ENOUGH, len(probs)) - 1)[:ENOUGH]

        probs = 10**scores.log10_probs
        self.ranks = np.zeros(len(words), np.int64)
        for position, context in zip(positions.tolist(), scores.contexts(positions)):
            ahead = likeliest(context) - probs[position]
            ties = np.count_nonzero(np.abs(ahead) < TIE)
            self.ranks[position] = np.count_nonzero(ahead >= TIE) + ties // 2
        self.losses = np.where((words == UNKNOWN) & (probs == 0), 0.0, np.maximum(1 - probs, 0))
        self.is_end = words == END

    def summary(
        self, positions: NDArray[np.int64], sentences: int, counts: NDArray[np.int64] | None = None
    ) -> str:
        """SRILM's two lines for these positions, each of which occurs `counts` times."""
        counts = np.ones(len(positions), np.int64) if counts is None else counts
        if not (tokens := int(counts.sum())):
            return ""
        words = tokens - sentences
        losses = self.losses[positions]
        first = f"{words} words,"
        second = f"{tokens} words+sents,"
        for cut in CUTS:
            hits = counts * (self.ranks[positions] < cut)
            share = hits[~self.is_end[positions]].sum() / words if words > 0 else 0
            first += f" rank{cut}= {share:.16g}"
            second += f" rank{cut}wSent= {hits.sum() / tokens:.16g}"
        quadratic = math.sqrt(counts @ losses**2 / tokens)
        absolute = counts @ losses / tokens
        return f"{first}\n{second} qloss= {quadratic:.16g} absloss= {absolute:.16g}\n"
