"""Figures of n-gram models."""

from lmedu.figures.ngram.budget import budget_bars, count_grid
from lmedu.figures.ngram.methods import (
    gamma_curve,
    left_neighbours,
    own_and_borrowed,
    perplexity_by_order,
)
from lmedu.figures.ngram.sentence import hit_rates, next_words, surprisal, word_draw

__all__ = [
    "budget_bars",
    "count_grid",
    "gamma_curve",
    "hit_rates",
    "left_neighbours",
    "next_words",
    "own_and_borrowed",
    "perplexity_by_order",
    "surprisal",
    "word_draw",
]
