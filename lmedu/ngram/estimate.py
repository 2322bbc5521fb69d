"""From a smoothing's split to probabilities and back-off weights that sum to 1.

interpolated   P(w | h) = own(h, w) + reserved(h) P(w | h')     for every word
backed off     P(w | h) = own(h, w)                             if (h, w) is kept
                        = weight(h) P(w | h')                   if not

Both are stored in the second form. h' is h without its oldest word; below unigrams stands the
uniform distribution. Training runs this on all contexts, and `explain` again on just one.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lmedu.ngram.smoothing import Rows, Smoothing
from lmedu.ngram.table import Floats

ROUNDING = 1e-10  # a mass this small may be nothing but rounding error


@dataclass(frozen=True)
class Method:
    """How one order is estimated. A mass below `negligible` counts as none, as in SRILM."""

    smoothing: Smoothing
    min_count: int
    negligible: float
    is_unigram: bool


@dataclass(frozen=True)
class Shares:
    """An estimate with its working: three arrays by n-gram, and the others by context."""

    prob: Floats
    own: Floats
    kept: NDArray[np.bool_]
    total: Floats  # T, with any increase that `_make_room` needed
    mix: Floats  # the shorter context's weight in the kept n-grams; 0 when backing off
    left: Floats  # 1 - the probability of the kept words
    room: Floats  # 1 - their probability after the shorter context
    weight: Floats  # left / room
    scale: Floats  # not 1 only where no word can take the mass that is left


def rows_of(context: NDArray[np.intp], count: Floats, contexts: int, vocab_size: int) -> Rows:
    """N-grams with these counts, where `context` numbers their contexts from 0."""
    total, types = (np.bincount(context, values, contexts) for values in (count, count > 0))
    # A context that nothing followed keeps nothing; its total of 1 only avoids 0 / 0.
    return Rows(context, count, np.maximum(total, 1.0), types.astype(np.float64), vocab_size)


def estimate(method: Method, rows: Rows, lower: Floats) -> Shares:
    """Share out each context's probability. `lower` is each n-gram's P(w | h')."""
    own, reserved = _split(method.smoothing, rows)
    kept = (rows.count >= method.min_count) & (own > 0)
    room = 1 - rows.sum(lower * kept)
    dropped = np.zeros_like(room) if kept.all() else rows.sum(own * ~kept)
    mixes = np.full(len(room), method.smoothing.interpolate)
    if method.is_unigram and kept.sum() == rows.vocab_size:
        mixes[:] = True  # no word is unseen, so all share what was set aside
    coarse = 0.0 if method.is_unigram else method.negligible
    if method.smoothing.discounts or method.min_count > 1:
        has_unseen = rows.types < rows.vocab_size
        if coarse:
            mixes &= ~has_unseen | (dropped + reserved * room >= coarse)
        rows, own, reserved = _make_room(method, rows, own, reserved, dropped, has_unseen & ~mixes)

    mix = reserved * mixes
    for_unseen = dropped + (reserved - mix)
    left = for_unseen + mix * room
    weight = mix + for_unseen / np.maximum(room, ROUNDING)
    # Where a side of left / room vanishes, the ratio says nothing; plain interpolation needs none.
    needs_ratio = ~mixes | (dropped > 0) | bool(coarse)
    no_room, none_left = (needs_ratio & (mass < max(coarse, ROUNDING)) for mass in (room, left))
    weight[none_left], weight[no_room] = 0.0, 1.0
    prob, scale = own + mix[rows.context] * lower, np.ones_like(room)
    if (stranded := no_room & ~none_left).any():
        scale[stranded] = 1 / (1 - left[stranded])
        prob *= scale[rows.context]
    if not kept.all():
        prob = np.where(kept, prob, weight[rows.context] * lower)
    return Shares(prob, own, kept, rows.total, mix, left, room, weight, scale)


def _split(smoothing: Smoothing, rows: Rows) -> tuple[Floats, Floats]:
    own, reserved = smoothing.split(rows)
    own[rows.count == 0], reserved[rows.types == 0] = 0.0, 1.0
    return own, reserved


def _make_room(
    method: Method,
    rows: Rows,
    own: Floats,
    reserved: Floats,
    dropped: Floats,
    needs_some: NDArray[np.bool_],
) -> tuple[Rows, Floats, Floats]:
    """Add 1 to the total of each context that set nothing aside, until it has (SRILM's rule)."""
    while (full := needs_some & (reserved + dropped < max(method.negligible, ROUNDING))).any():
        # On a huge total one is too little to notice, and steps of one would take for ever.
        steps = np.maximum(1, np.floor(rows.total * max(method.negligible, ROUNDING) / 1000))
        rows = replace(rows, total=rows.total + full * steps)
        own, _ = _split(method.smoothing, rows)
        reserved = np.where(full, 1 - rows.sum(own), reserved)
    return rows, own, reserved
