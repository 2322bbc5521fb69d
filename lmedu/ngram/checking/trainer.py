"""Training many models on one text, without counting it again for each smoothing."""

from functools import lru_cache
from typing import Any

from lmedu.ngram.conventions import Convention
from lmedu.ngram.counting.counts import count
from lmedu.ngram.model import Model
from lmedu.ngram.smoothing.method import Smoothing
from lmedu.ngram.training import train
from lmedu.text import Corpus


class Trainer:
    """It keeps only the last `kept` counts, since those of a large text take much memory."""

    def __init__(self, kept: int) -> None:
        self._count = lru_cache(kept)(count)

    def train(
        self,
        text: Corpus,
        order: int,
        smoothing: Smoothing,
        convention: str | Convention,
        **counting: Any,
    ) -> Model:
        return train(self._count(text, order, convention, **counting), order, smoothing)

    def forget(self) -> None:
        """Free the counts. A result holds on to its trainer, to show a formula when asked."""
        self._count.cache_clear()
