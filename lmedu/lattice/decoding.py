"""Search a lattice, and read paths and columns from the trellis that the search leaves."""

import heapq
import itertools
import math
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lmedu import limits
from lmedu.errors import InputError
from lmedu.language.arrays import START, UNKNOWN, Floats, Ids
from lmedu.lattice.bloom import filters_of
from lmedu.lattice.candidates import MARKERS, Lattice, too_many_candidates
from lmedu.lattice.paths import Node, Path, Step, Way
from lmedu.lattice.shortlist import Scorer
from lmedu.lattice.spelling import NEW_WORD_LOG10_PROB
from lmedu.lattice.viterbi import CANDIDATE, NOT_IN_MODEL, Trellis, extend_all, fill
from lmedu.ngram import Model
from lmedu.ngram.table import EMPTY
from lmedu.results import frozen

UNKNOWN_LOG10_PROB = -100.0  # SRILM's: a zero would make all paths through the word equal

Choice: TypeAlias = tuple[int, float]  # a candidate, and the model's log10 probability for it


def search(
    model: Model,
    lattice: Lattice,
    *,
    lm_weight: float = 1.0,
    map_weight: float = 1.0,
    eos: bool = True,
) -> "Search":
    """Find the words that maximise lm_weight log10 P(words) + map_weight log10 P(typed | words).

    With `eos`, </s> is one more candidate, in a position of its own after the line.
    """
    if not (0 <= lm_weight < math.inf and 0 <= map_weight < math.inf):
        raise InputError("the weights of the model and of the map must be numbers from 0 up")
    length = len(lattice.tokens)
    words, starts, ends, probs = lattice.words, lattice.starts, lattice.ends, lattice.probs
    if eos:
        words = (*words, "</s>")
        starts = np.concatenate((starts, [length]))
        ends = np.concatenate((ends, [length + 1]))
        probs = np.concatenate((probs, [1.0]))
        length += 1
    if (ends[:-1] > ends[1:]).any():
        order = np.argsort(ends, kind="stable")
        words = tuple(words[i] for i in order.tolist())
        starts, ends, probs = starts[order], ends[order], probs[order]
    _check_pairs(starts, ends, length)
    with np.errstate(divide="ignore"):
        log10_probs = frozen(np.log10(probs))
    candidates = _numbered(model, words, lattice.new_words)
    candidates["start"] = starts
    candidates["end"] = ends
    candidates["map_score"] = map_weight * log10_probs if map_weight else 0.0
    lm = Scorer(model.table, filters_of(model.index), float(lm_weight))
    trellis = fill(lm, frozen(candidates), model.start, length)
    frozen(trellis.nodes)
    frozen(trellis.first)
    return Search(
        model, lattice, lm_weight, map_weight, eos, words, log10_probs, candidates, trellis
    )


def _check_pairs(starts: Ids, ends: Ids, length: int) -> None:
    """The work grows with the number of pairs of candidates that can follow each other."""
    if len(starts) ** 2 > limits.LATTICE_PAIRS:
        ending = np.bincount(ends, minlength=length + 1)
        if ending[starts].sum() > limits.LATTICE_PAIRS:
            raise too_many_candidates()


def _numbered(model: Model, words: tuple[str, ...], new_words: frozenset[str]) -> NDArray[np.void]:
    """Candidates with the model's word numbers. A word that it never predicts gets a low score."""
    ids = model.vocabulary.ids(words)
    never = (ids == UNKNOWN) | (ids == START)
    if not model.flat:  # the unigrams of a flat model are only placeholders
        never |= ~(model.levels[0].log10_prob[ids] > -np.inf)  # a word without an entry has NaN
    if_zero = np.where(never, UNKNOWN_LOG10_PROB, -np.inf)
    for i in np.flatnonzero(ids == UNKNOWN).tolist():
        if words[i] not in MARKERS:
            ids[i] = NOT_IN_MODEL
        if words[i] in new_words:
            if_zero[i] = NEW_WORD_LOG10_PROB
    candidates = np.zeros(len(words), CANDIDATE)
    candidates["word"] = ids
    candidates["if_zero"] = if_zero
    return candidates


@dataclass(frozen=True, eq=False)
class Search:
    """A finished search, with its working. Paths with probability zero are left out."""

    model: Model = field(repr=False)
    lattice: Lattice = field(repr=False)
    lm_weight: float
    map_weight: float
    eos: bool
    _words: tuple[str, ...] = field(repr=False)
    _map_log10_probs: Floats = field(repr=False)
    _candidates: NDArray[np.void] = field(repr=False)
    _trellis: Trellis = field(repr=False)

    @property
    def length(self) -> int:
        """The number of the last column: one for each token, and one for </s>."""
        return len(self._trellis.first) - 2

    @property
    def reached(self) -> int:
        """The last column that any path reaches. If that is not `length`, there is no path."""
        return int(np.flatnonzero(np.diff(self._trellis.first))[-1])

    def column(self, position: int) -> tuple[Node, ...]:
        """The nodes whose word ends after `position` tokens, best first. Column 0 is <s>."""
        nodes = map(self.node, self._numbers(range(self.length + 1)[position]))
        return tuple(sorted(nodes, key=lambda node: -node.step.score))

    def node(self, number: int) -> Node:
        candidate, row, previous, lm_log10_prob, _ = self._trellis.nodes[number].item()
        context: tuple[str, ...] = ()
        while row != EMPTY:
            context = (self.model.vocab[self.model.table[row]["word"]], *context)
            row = self.model.table[row]["context"]
        if number == 0:
            return Node(0, None, context, Step("<s>", 0, 0, 0.0, 0.0, 0.0, 0.0))
        before = float(self._trellis.nodes[previous]["score"])
        return Node(number, previous, context, self._step((candidate, lm_log10_prob), before))

    def ways_into(self, number: int) -> tuple[Way, ...]:
        """The way of the node's back-pointer, and then the ways that lost, from the best down."""
        ways = zip(*(column.tolist() for column in self._ways(number))) if number else ()
        return tuple(Way(self.node(before), *terms) for before, *terms in ways)

    def is_fixed(self, word: str) -> bool:
        """Whether the model never predicts `word`, which then costs the same after any word."""
        return bool(_numbered(self.model, (word,), frozenset())["if_zero"][0] > -np.inf)

    @cached_property
    def backtrace(self) -> tuple[int, ...]:
        """The numbers of the best path's nodes, from the last one back to <s>."""
        last = self._numbers(self.length)
        if not last:
            return ()
        numbers = [last[int(self._trellis.nodes["score"][last.start :].argmax())]]
        previous = self._trellis.nodes["previous"]
        while numbers[-1] != 0:
            numbers.append(previous.item(numbers[-1]))
        return tuple(numbers)

    @cached_property
    def best(self) -> Path | None:
        if not self.backtrace:
            return None
        nodes = self._trellis.nodes[list(self.backtrace[-2::-1])]
        return self._path(list(zip(nodes["candidate"].tolist(), nodes["lm_log10_prob"].tolist())))

    @cached_property
    def greedy(self) -> Path | None:
        """From left to right, take the word that adds the most. None if that cannot go on."""
        by_start: dict[int, list[int]] = {}
        for candidate, start in enumerate(self._candidates["start"].tolist()):
            by_start.setdefault(start, []).append(candidate)
        choices = []
        context = self.model.start
        position = 0
        while position < self.length:
            options = by_start.get(position, [])
            log10_probs, added, after = extend_all(self._lm, context, self._candidates[options])
            if not (added > -np.inf).any():
                return None
            best = int(added.argmax())
            choices.append((options[best], float(log10_probs[best])))
            context = int(after[best])
            position = int(self._candidates[options[best]]["end"])
        return self._path(choices)

    def forcing(self, word: str, start: int) -> "Search":
        """The search among the paths that have `word` at position `start`."""
        lattice = self.lattice.forcing(word, start)
        return search(
            self.model, lattice, lm_weight=self.lm_weight, map_weight=self.map_weight, eos=self.eos
        )

    def nbest(self, n: int) -> tuple[Path, ...]:
        """The `n` best paths, best first, or all of them if there are fewer.

        An entry of the queue is a fixed ending and the node before it. The back-pointers give
        its best beginning. Each other way into a node of that beginning makes a new entry.
        """
        nodes = self._trellis.nodes
        arrival = itertools.count()  # of equal scores, the earlier entry comes first
        queue: list[tuple[float, int, int, list[Choice], int, list[Choice]]] = [
            (-nodes[last]["score"], next(arrival), last, [], 0, [])
            for last in self._numbers(self.length)
        ]
        heapq.heapify(queue)
        other_ways = cache(self._other_ways)  # the paths share most of their nodes
        paths: list[Path] = []
        while queue and len(paths) < n:
            cost, _, number, parent, shared, changed = heapq.heappop(queue)
            backwards = parent[:shared] + changed
            still_wanted = n - len(paths) - 1
            while number != 0:
                for loss, other, choice in other_ways(number, n - 1)[:still_wanted]:
                    entry = cost + loss, next(arrival), other, backwards, len(backwards), [choice]
                    heapq.heappush(queue, entry)
                candidate, _, number, lm_log10_prob, _ = nodes[number].item()
                backwards.append((candidate, lm_log10_prob))
            paths.append(self._path(backwards[::-1]))
        return tuple(paths)

    def _other_ways(self, number: int, limit: int) -> list[tuple[float, int, Choice]]:
        """The next best steps into a node: how much each loses, and the node that it comes from."""
        candidate, _, _, _, score = self._trellis.nodes[number].item()
        before, log10_probs, _, scores = self._ways(number)
        return [
            (score - float(scores[way]), int(before[way]), (candidate, float(log10_probs[way])))
            for way in range(1, min(len(before), limit + 1))
        ]

    def _ways(self, number: int) -> tuple[Ids, Floats, Floats, Floats]:
        """The fields of `ways_into`, as arrays. The search kept only one way, so try them again."""
        nodes = self._trellis.nodes
        candidate, context, previous, _, _ = nodes[number].item()
        before = np.array(self._numbers(self._candidates[candidate]["start"]), np.int32)
        log10_probs, added, after = extend_all(
            self._lm, nodes["context"][before], self._candidates[candidate : candidate + 1]
        )
        scores = nodes["score"][before] + added
        ways = np.flatnonzero((after == context) & (scores > -np.inf))
        ways = ways[np.lexsort((-scores[ways], before[ways] != previous))]
        return before[ways], log10_probs[ways], added[ways], scores[ways]

    @property
    def _lm(self) -> Scorer:
        return Scorer(self.model.table, filters_of(self.model.index), float(self.lm_weight))

    def _numbers(self, position: int) -> range:
        return range(self._trellis.first[position], self._trellis.first[position + 1])

    def _step(self, choice: Choice, before: float) -> Step:
        candidate, lm_log10_prob = choice
        start, end, _, map_score, _ = self._candidates.item(candidate)
        lm_score = self.lm_weight * lm_log10_prob if self.lm_weight else 0.0
        score = before + (lm_score + map_score)
        map_log10_prob = self._map_log10_probs.item(candidate)
        word = self._words[candidate]
        return Step(word, start, end, before, lm_log10_prob, map_log10_prob, score)

    def _path(self, choices: list[Choice]) -> Path:
        steps = []
        score = 0.0
        for choice in choices:
            steps.append(self._step(choice, score))
            score = steps[-1].score
        words = tuple(step.word for step in steps if step.start < len(self.lattice.tokens))
        return Path(words, score, tuple(steps))
