"""The random choices of training, and the tables behind each loss."""

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel
from lmedu.subword.ragged import Ragged, ragged

TWO_TO_32 = 1 << 32


@kernel(inline=True, allocates=False)
def random_bits(state: NDArray[np.uint64]) -> tuple[int, int]:
    """Two random numbers below 2^32, from Marsaglia's xorshift generator."""
    bits = state[0]
    bits ^= bits << np.uint64(13)
    bits ^= bits >> np.uint64(7)
    bits ^= bits << np.uint64(17)
    state[0] = bits
    return int(np.int64(bits >> np.uint64(32))), int(np.int64(bits & np.uint64(0xFFFFFFFF)))


@kernel(inline=True, allocates=False)
def draw(noise: NDArray[np.uint32], state: NDArray[np.uint64]) -> int:
    """Draw a word from a `noise_table`: pick a slot, then toss that slot's biased coin."""
    position, coin = random_bits(state)
    slot = (position * len(noise)) >> 32
    alias = np.int64(noise[slot, 1])
    return int(slot if coin < noise[slot, 0] else alias)


def noise_table(counts: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Walker's alias table for p(word) ∝ count^0.5. Row w is (2^32 x P(stay at w), other word)."""
    weights = np.sqrt(counts)
    shares = (weights * len(weights) / weights.sum()).tolist()
    stay, alias = [1.0] * len(shares), list(range(len(shares)))
    poor = [word for word, share in enumerate(shares) if share < 1]
    rich = [word for word, share in enumerate(shares) if share >= 1]
    while poor and rich:
        taker, giver = poor.pop(), rich[-1]
        stay[taker], alias[taker] = shares[taker], giver
        shares[giver] -= 1 - shares[taker]
        if shares[giver] < 1:
            poor.append(rich.pop())
    return np.column_stack([np.multiply(stay, TWO_TO_32 - 1), alias]).astype(np.uint32)


def keep_probability(frequency: NDArray[np.float64], threshold: float) -> NDArray[np.float64]:
    """P(an occurrence is kept) = min(1, sqrt(t / f) + t / f): frequent words teach little."""
    ratio = threshold / frequency
    return np.minimum(1.0, np.sqrt(ratio) + ratio)


def huffman_paths(counts: NDArray[np.int64]) -> Ragged:
    """Each leaf's way up fastText's Huffman tree, as 2 x inner node + (1 if it lies to the right).

    `counts` falls, so the rarest unused leaf is the last one, and inner nodes are born in order.
    """
    leaves = len(counts)
    weights = np.maximum(counts, 1).tolist()
    turn_above = [0] * (2 * leaves - 1)
    leaf, inner = leaves - 1, leaves
    for node in range(leaves - 1):
        total = 0
        for side in (0, 1):
            if leaf >= 0 and (inner == len(weights) or weights[leaf] < weights[inner]):
                child, leaf = leaf, leaf - 1
            else:
                child, inner = inner, inner + 1
            turn_above[child] = 2 * node + side
            total += weights[child]
        weights.append(total)
    paths: list[list[int]] = [[] for _ in turn_above]
    for child in reversed(range(2 * leaves - 2)):
        paths[child] = [turn_above[child], *paths[leaves + turn_above[child] // 2]]
    return ragged(paths[:leaves])
