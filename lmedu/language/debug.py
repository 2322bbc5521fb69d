"""SRILM's debug print: level 1 has sentences, 2 tokens too, 3 adds sums, and 4 ranks instead."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmedu.i18n import Phrase
from lmedu.language.arrays import UNKNOWN, Floats, Ids
from lmedu.language.predictor import TOLERANCE
from lmedu.language.printing import NOTHING, Lines, Printer
from lmedu.language.ranks import RANKS_LEVEL, Ranks
from lmedu.language.scoring import NO_TAG, Scores
from lmedu.language.stats import Stats
from lmedu.language.stream import BREAK

PUNCTUATION = ("\tp(", "|", "", "...)", ")", "\t=", "[", "]", "/", "*")
BLOCK = 1 << 16  # about this many tokens are printed at a time


class TokenPrinter:
    """Prints `p( word | context ) = [2gram] probability [ log10 ]` for many tokens at once."""

    def __init__(self, scores: Scores) -> None:
        self.scores = scores
        model = scores.model
        # Only the words that occur are prepared, so a large vocabulary does not slow a short trace.
        occurs = np.zeros(len(model.vocab), np.bool_)
        occurs[scores.stream.words] = True
        occurs[UNKNOWN] = True
        tags = scores.tag_names
        words = [model.vocab[word] for word in np.flatnonzero(occurs).tolist()]
        self._cells = np.cumsum(occurs) - 1 + len(PUNCTUATION) + len(tags)
        self._printer = Printer([*PUNCTUATION, *tags, *words])

    def words_at(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        words = self.scores.stream.words[positions]
        return np.where(words == BREAK, cell(""), self._cells[words])

    def lines(
        self,
        positions: NDArray[np.int64],
        context: list[Any],
        level: int,
        weights: Floats | None = None,
    ) -> Lines:
        """`context` is the columns between the bar and the equals sign."""
        scores = self.scores
        log10_probs = scores.log10_probs[positions]
        tags = scores.tags(positions)
        columns: list[Any] = [
            cell("\tp("),
            self.words_at(positions),
            cell("|"),
            *context,
            cell("\t="),
            np.where(tags == NO_TAG, NOTHING, len(PUNCTUATION) + tags),
        ]
        columns += [10**log10_probs, cell("["), log10_probs]
        separators = b" " * len(columns)
        if weights is not None:
            shown = weights != 1
            columns += [np.where(shown, cell("*"), NOTHING), np.where(shown, weights, np.nan)]
            separators += b"\0 "
        ending: list[Any] = (
            [cell("]"), cell("/"), scores.prob_sums(positions)] if level == 3 else [cell("]")]
        )
        separators += b" " * (len(ending) - 1) + b"\n"
        return self._printer.lines([*columns, *ending], separators)


def cell(punctuation: str) -> int:
    return PUNCTUATION.index(punctuation)


class SentencePrinter:
    """Prints a text's sentences, each with its tokens and totals."""

    def __init__(self, scores: Scores, level: int) -> None:
        self.scores = scores
        self.level = level
        self._words = Printer(scores.corpus.vocab)

    @cached_property
    def _tokens(self) -> TokenPrinter:
        return TokenPrinter(self.scores)

    @cached_property
    def _ranks(self) -> Ranks:
        return Ranks(self.scores, self.scores.positions)

    def totals(self, stats: Stats, first: int, stop: int) -> str:
        """The print of `stats`, which are the totals of these sentences."""
        if self.level < RANKS_LEVEL:
            return stats.summary()
        return stats.summary() + self._ranks.summary(self._positions(first, stop), stats.sentences)

    def _positions(self, first: int, stop: int) -> NDArray[np.int64]:
        positions = self.scores.positions
        breaks = self.scores.stream.breaks
        return positions[slice(*positions.searchsorted(breaks[[first, stop]]))]

    def chunks(self, first: int, stop: int) -> Iterator[bytes]:
        """The print of these sentences, a few thousand at a time."""
        breaks = self.scores.stream.breaks
        while self.level > 0 and first < stop:
            until = min(stop, int(breaks.searchsorted(breaks[first] + BLOCK)))
            yield self._print(first, until)
            first = until

    def _print(self, first: int, stop: int) -> bytes:
        scores = self.scores
        columns = [column[first:stop].tolist() for column in scores.columns.values()]
        rule = scores.model.rules.leaves_out_zeros
        totals = [
            f"{self.totals(Stats(rule, *row), sentence, sentence + 1)}\n".encode()
            for sentence, row in enumerate(zip(*columns), first)
        ]
        parts = [self._sentences(first, stop), totals]
        if self.level >= 2:
            parts.insert(1, self._token_lines(first, stop))
        return b"".join(part for sentence in zip(*parts) for part in sentence)

    def _sentences(self, first: int, stop: int) -> list[bytes]:
        starts = self.scores.corpus.starts[first : stop + 1]
        ids: Ids = self.scores.corpus.ids[starts[0] : starts[-1]]
        lines = _grouped(self._words.lines([ids], b" "), starts - starts[0])
        return [line[:-1] + b"\n" for line in lines]

    def _token_lines(self, first: int, stop: int) -> list[bytes]:
        scores = self.scores
        firsts = scores.firsts[first:stop]
        stops = scores.stops[first:stop]
        positions = self._positions(first, stop)
        starts = np.concatenate([[0], np.cumsum(stops - firsts)])
        dots = np.full(len(positions), cell("...)"))
        dots[starts[:-1][stops > firsts]] = cell(")")
        context = [self._tokens.words_at(positions - 1), dots]
        return _grouped(self._tokens.lines(positions, context, self.level), starts)


def _grouped(lines: Lines, starts: NDArray[np.int64]) -> list[bytes]:
    """The text of lines `starts[i]` to `starts[i + 1]`, for each i."""
    text = bytes(lines.text)
    bounds = lines.starts[starts].tolist()
    return [text[start:stop] for start, stop in itertools.pairwise(bounds)]


def sum_warnings(scores: Scores, positions: NDArray[np.int64]) -> tuple[Phrase, ...]:
    """A warning if the distribution at any of these positions does not sum to 1."""
    sums = scores.prob_sums(positions)
    errors = np.abs(sums - 1)
    if not (errors > TOLERANCE).any():
        return ()
    worst = int(errors.argmax())
    warning = Phrase(
        "The probabilities do not sum to 1 at {count:,} of the tokens; "
        "after the context {context} they sum to {total:.7g}.",
        count=int((errors > TOLERANCE).sum()),
        context=" ".join(next(scores.contexts(positions[[worst]]))) or "()",
        total=float(sums[worst]),
    )
    return (warning,)
