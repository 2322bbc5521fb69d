"""Figures for the maximum-entropy classifier: curves over iterations, and bars at one moment."""

from lmedu.figures.maxent.bars import confusion, expected_counts, fairest_guess, word_votes
from lmedu.figures.maxent.curves import accuracy_curve, likelihood, trainer_race, weight_paths

__all__ = [
    "accuracy_curve",
    "confusion",
    "expected_counts",
    "fairest_guess",
    "likelihood",
    "trainer_race",
    "weight_paths",
    "word_votes",
]
