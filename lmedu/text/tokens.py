"""Bytes to numbered tokens in one pass, without a Python object per token."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel

SPACES = b" \t\r\n"  # not U+00A0 or U+3000, which `str.split` would also cut at
LINE_FEED = 10

# A hash table of the words so far. A word of up to 7 bytes is its own key; a longer one is
# hashed, and then compared with its spelling. Key 0 marks a free slot.
SLOT = np.dtype([("key", np.uint64), ("id", np.int32), ("spelling", np.uint32)])
HASHED = np.uint64(1 << 63)
MIXER = np.uint64(0x9E3779B97F4A7C15)
BYTE, HALF = np.uint64(8), np.uint64(32)

# Where the scan stands, so that it can pause while the table grows.
POSITION, TOKENS, LINES, WORDS, SPELLED = range(5)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Line i holds `ids[line_starts[i]:line_starts[i + 1]]`; blank lines are kept.

    `vocab` lists the distinct tokens in order of first appearance.
    """

    vocab: list[bytes]
    ids: NDArray[np.int32]
    line_starts: NDArray[np.int64]


def number_tokens(data: bytes, separators: bytes = SPACES) -> Tokens:
    """Cut `data` at `separators` and at line feeds, and give equal tokens equal numbers."""
    separates = np.zeros(256, np.bool_)
    separates[[*separators, LINE_FEED]] = True
    # Sized for the worst case: pages that are never written cost no memory.
    ids = np.empty(len(data) // 2 + 1, np.int32)
    spellings = np.empty(len(data) + 1, np.uint8)
    line_starts = np.zeros(data.count(b"\n") + 2, np.int64)
    slots, scan = np.zeros(1024, SLOT), np.zeros(5, np.int64)
    text = np.frombuffer(bytes(data), np.uint8)
    while not _scan(text, separates, slots, spellings, ids, line_starts, scan):
        larger = np.zeros(4 * len(slots), SLOT)
        _move_slots(slots, larger)
        slots = larger
    lines = scan[LINES] + (data[-1:] not in (b"", b"\n"))
    line_starts[lines] = scan[TOKENS]
    ids.resize(scan[TOKENS], refcheck=False)
    vocab = spellings[: scan[SPELLED]].tobytes().split(b"\n")[:-1]
    return Tokens(vocab, ids, line_starts[: lines + 1])


@kernel(allocates=False)
def _scan(
    text: NDArray[np.uint8],
    separates: NDArray[np.bool_],
    slots: NDArray[np.void],
    spellings: NDArray[np.uint8],
    ids: NDArray[np.int32],
    line_starts: NDArray[np.int64],
    scan: NDArray[np.int64],
) -> bool:
    """Number tokens until the text ends (True) or the table is half full (False)."""
    at, tokens, lines, words, spelled = scan[0], scan[1], scan[2], scan[3], scan[4]
    while at < len(text) and 2 * words < len(slots):
        if separates[text[at]]:
            if text[at] == LINE_FEED:
                lines += 1
                line_starts[lines] = tokens
            at += 1
            continue
        start, packed, mixed = at, np.uint64(1), np.uint64(0)
        while at < len(text) and not separates[text[at]]:
            packed = packed << BYTE | text[at]
            mixed = (mixed ^ text[at]) * MIXER
            at += 1
        key = packed if at - start < 8 else mixed | HASHED
        slot = _home(key, slots)
        while slots[slot]["key"] and not (
            slots[slot]["key"] == key
            and (key < HASHED or _spells(spellings, slots[slot]["spelling"], text, start, at))
        ):
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]["key"]:
            slots[slot]["key"], slots[slot]["id"], slots[slot]["spelling"] = key, words, spelled
            for i in range(at - start):
                spellings[spelled + i] = text[start + i]
            spellings[spelled + at - start] = LINE_FEED
            words, spelled = words + 1, spelled + at - start + 1
        ids[tokens] = slots[slot]["id"]
        tokens += 1
    scan[0], scan[1], scan[2], scan[3], scan[4] = at, tokens, lines, words, spelled
    return bool(at == len(text))


@kernel(inline=True, allocates=False)
def _home(key: np.uint64, slots: NDArray[np.void]) -> np.int64:
    return np.int64((key ^ key >> HALF) * MIXER >> HALF) & (len(slots) - 1)


@kernel(inline=True, allocates=False)
def _spells(
    spellings: NDArray[np.uint8], first: int, text: NDArray[np.uint8], start: int, end: int
) -> bool:
    for i in range(end - start):
        if spellings[first + i] != text[start + i]:
            return False
    return bool(spellings[first + end - start] == LINE_FEED)


@kernel(allocates=False)
def _move_slots(old: NDArray[np.void], new: NDArray[np.void]) -> None:
    for entry in old:
        if entry["key"]:
            slot = _home(entry["key"], new)
            while new[slot]["key"]:
                slot = (slot + 1) & (len(new) - 1)
            new[slot] = entry
