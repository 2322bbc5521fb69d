"""The Viterbi search over candidate words, each of which covers one position or several.

A node is a candidate together with the context that the model is in after it: a row of the
n-gram table. Paths that reach the same node have the same future, so only the best one is kept.
A column therefore does not grow with the line, and the time is linear in the line's length.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmedu import limits
from lmedu.jit import kernel
from lmedu.language.arrays import Floats, Ids
from lmedu.lattice.candidates import too_many_candidates
from lmedu.lattice.shortlist import Notes, Scorer, blank_notes, quick_lookup, shortlist
from lmedu.ngram.table import EMPTY

CANDIDATE = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("word", np.int32),  # its number in the model, or NOT_IN_MODEL
        ("map_score", np.float64),  # the map's weight * log10 P(typed | word)
        ("if_zero", np.float64),  # the log10 probability to use where the model gives zero
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("candidate", np.int32),
        ("context", np.int32),
        ("previous", np.int32),  # the back-pointer: the node before it on its best path
        ("lm_log10_prob", np.float64),  # of its word, after that node
        ("score", np.float64),  # of that whole path
    ],
    align=True,
)
NOT_IN_MODEL = NONE = -1


class Trellis(NamedTuple):
    """The nodes that end at position p are `nodes[first[p]:first[p + 1]]`. Node 0 is <s>."""

    nodes: NDArray[np.void]
    first: Ids
    slots: Ids  # a hash table from a context to its node, twice as long as `nodes`


@kernel(allocates=False)
def viterbi(lm: Scorer, candidates: NDArray[np.void], trellis: Trellis, notes: Notes) -> int:
    """Fill the trellis and return its number of nodes, or NONE if it has too little room.

    score(node) = max over previous nodes of
                  score(previous) + weight * log10 P(word | previous context) + map score

    The candidates are sorted by their ends, so a column is complete before it is extended.
    The shortlist has the nodes that end where the candidate starts, without those that must lose.
    """
    nodes, first, slots = trellis
    count = 1
    column = 0
    for c in range(len(candidates)):
        candidate = candidates[c]
        while column < candidate["end"]:
            column += 1
            first[column] = count
        own = count  # this candidate's nodes start here
        listed = shortlist(lm, nodes, first, candidate, notes)
        for previous in notes.chosen[:listed]:
            log10_prob, added, context = extend(lm, nodes[previous]["context"], candidate)
            score = nodes[previous]["score"] + added
            if score == -np.inf:
                continue
            slot = _find_slot(nodes, slots, own, context)
            if slots[slot] < own:  # the first path into this context
                if count == len(nodes):
                    return NONE
                slots[slot] = count
                count += 1
            elif score <= nodes[slots[slot]]["score"]:
                continue
            node = nodes[slots[slot]]
            node["candidate"] = c
            node["context"] = context
            node["previous"] = previous
            node["lm_log10_prob"] = log10_prob
            node["score"] = score
    for later in range(column + 1, len(first)):
        first[later] = count
    return count


@kernel(inline=True, allocates=False)
def extend(lm: Scorer, context: Any, candidate: Any) -> tuple[float, float, Any]:
    """Return log10 P(word | context), what the candidate adds to a score, and the next context."""
    log10_prob = -np.inf
    after = np.int32(EMPTY)
    if candidate["word"] != NOT_IN_MODEL:
        log10_prob, row = quick_lookup(lm, context, candidate["word"])
        after = lm.table[row]["next"]
    if log10_prob == -np.inf:
        log10_prob = candidate["if_zero"]
    lm_score = lm.weight * log10_prob if lm.weight else 0.0  # 0 * -inf would be NaN
    return log10_prob, lm_score + candidate["map_score"], after


@kernel(inline=True, allocates=False)
def _find_slot(nodes: NDArray[np.void], slots: Ids, own: int, context: Any) -> Any:
    """The slot of this context's node, or a free one. A node before `own` counts as free."""
    mask = len(slots) - 1  # the length is a power of two
    slot = context & mask
    while slots[slot] >= own and nodes[slots[slot]]["context"] != context:
        slot = (slot + 1) & mask
    return slot


def fill(lm: Scorer, candidates: NDArray[np.void], start: int, length: int) -> Trellis:
    """Run the search from the context `start` over `length` positions."""
    room = min(1 << (2 * len(candidates)).bit_length(), limits.LATTICE_NODES)
    while True:
        nodes = np.empty(room, NODE)
        nodes[0] = NONE, start, NONE, 0.0, 0.0
        trellis = Trellis(nodes, np.zeros(length + 2, np.int32), np.zeros(2 * room, np.int32))
        count = viterbi(lm, candidates, trellis, blank_notes(room))
        if count != NONE:
            return Trellis(nodes[:count], trellis.first, np.zeros(0, np.int32))
        if room == limits.LATTICE_NODES:
            raise too_many_candidates()
        room = min(4 * room, limits.LATTICE_NODES)


def extend_all(lm: Scorer, contexts: Any, candidates: Any) -> tuple[Floats, Floats, Ids]:
    """`extend` for many contexts and one candidate, or for one context and many candidates."""
    contexts, candidates = np.broadcast_arrays(np.asarray(contexts, np.int32), candidates)
    results = np.empty(len(contexts)), np.empty(len(contexts)), np.empty(len(contexts), np.int32)
    _extend_all(lm, contexts.copy(), candidates.copy(), *results)
    return results


@kernel(allocates=False)
def _extend_all(
    lm: Scorer, contexts: Ids, candidates: Any, log10_probs: Floats, added: Floats, after: Ids
) -> None:
    for i in range(len(contexts)):
        log10_probs[i], added[i], after[i] = extend(lm, contexts[i], candidates[i])
