"""The few previous nodes that a candidate has to be tried after. Leaving out the rest is exact.

If no n-gram ends in a node's last word and the candidate, the model backs off to the unigram:

    log10 P(word | context) = all back-off weights of the context + log10 P(word)

All such paths reach the same node, and only the first term differs. It does not depend on the
word, so it is added up once for each node, and only the best of these nodes is tried.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel, prefetch
from lmedu.language.arrays import Ids
from lmedu.lattice.bloom import Filters, fingerprint, may_hold
from lmedu.ngram.table import EMPTY, Table, find_child, home, lookup


class Scorer(NamedTuple):
    """The language model as the kernels take it."""

    table: Table
    filters: Filters
    weight: float


NOTE = np.dtype(
    [
        ("fraction", np.uint64),  # with `bits`, the fingerprint of the node's last word
        ("bits", np.uint64),
        ("backed_off", np.float64),  # its score with all back-off weights of its context
    ]
)


class Notes(NamedTuple):
    """What is worked out once for each node, and room for a shortlist."""

    of_node: NDArray[np.void]
    taken: Ids  # one number: how many nodes have their note
    chosen: Ids


def blank_notes(room: int) -> Notes:
    return Notes(np.empty(room, NOTE), np.zeros(1, np.int32), np.empty(room, np.int32))


@kernel(inline=True, allocates=False)
def shortlist(lm: Scorer, nodes: NDArray[np.void], first: Ids, candidate: Any, notes: Notes) -> int:
    """Put the nodes that may be the best before a candidate in `notes.chosen`. Return how many."""
    begin, stop = first[candidate["start"]], first[candidate["start"] + 1]
    if candidate["if_zero"] > -np.inf:  # that number may replace the sum above, so try them all
        for node in range(begin, stop):
            notes.chosen[node - begin] = node
        return int(stop - begin)

    _take_notes(lm, nodes, stop, notes)
    word = candidate["word"]
    prefetch(lm.table, find_child(lm.table, EMPTY, word))
    seen_before = lm.filters.blocks[lm.filters.starts[word] : lm.filters.starts[word + 1]]
    count = 0
    best: Any = np.uint32(begin)  # unsigned, which spares a check for negative indexes
    best_score = -np.inf
    for node in range(np.uint32(begin), np.uint32(stop)):
        note = notes.of_node[node]
        if may_hold(seen_before, note["fraction"], note["bits"]):
            notes.chosen[count] = node
            count += 1
            _fetch_ngrams(lm.table, nodes[node]["context"], word)
        elif note["backed_off"] > best_score:
            best, best_score = node, note["backed_off"]
    notes.chosen[count] = best
    return count + int(best_score > -np.inf)


@kernel(inline=True, allocates=False)
def quick_lookup(lm: Scorer, context: Any, word: Any) -> tuple[float, int]:
    """The same as `lookup`, but it does not search for n-grams that the filter rules out."""
    fraction, bits = fingerprint(lm.table[context]["word"])
    seen_before = lm.filters.blocks[lm.filters.starts[word] : lm.filters.starts[word + 1]]
    if may_hold(seen_before, fraction, bits):
        return lookup(lm.table, context, word)
    log10_prob, unigram = lookup(lm.table, EMPTY, word)
    return _all_weights(lm.table, context) + log10_prob, unigram


@kernel(inline=True, allocates=False)
def _all_weights(table: Table, context: Any) -> float:
    """The sum of the log10 back-off weights, from `context` down to the unigram."""
    log10_weight = 0.0
    while context != EMPTY:
        log10_weight += table[context]["log10_weight"]
        context = table[context]["suffix"]
    return log10_weight


@kernel(inline=True, allocates=False)
def _take_notes(lm: Scorer, nodes: NDArray[np.void], stop: Any, notes: Notes) -> None:
    for node in range(notes.taken[0], stop):
        note = notes.of_node[node]
        context = nodes[node]["context"]
        note["fraction"], note["bits"] = fingerprint(lm.table[context]["word"])
        lm_score = lm.weight * _all_weights(lm.table, context) if lm.weight else 0.0
        note["backed_off"] = nodes[node]["score"] + lm_score
        notes.taken[0] = node + 1


@kernel(inline=True, allocates=False)
def _fetch_ngrams(table: Table, context: Any, word: Any) -> None:
    """Ask early for the rows that the lookup will read, since memory is slow."""
    while context != EMPTY:
        row = home(table, context, word)
        prefetch(table, row)
        prefetch(table, row + 2)  # a search often runs on into the next cache line
        context = table[context]["suffix"]
