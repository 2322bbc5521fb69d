"""A word's character n-grams ("pieces") and their hashes, exactly as fastText makes them.

Bojanowski, Grave, Joulin and Mikolov, "Enriching Word Vectors with Subword Information" (2017).
`where` is wrapped as `<where>`, and its pieces of length 3 are `<wh whe her ere re>`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmedu.jit import kernel
from lmedu.subword.ragged import Ragged, starts_of

END_OF_LINE = "</s>"
FNV_START, FNV_PRIME = 2166136261, 16777619
STAND_INS = {0xDC00 + byte: 0x10FE00 + byte for byte in range(128, 256)}
STRAY_BYTES = {stand_in: byte for byte, stand_in in STAND_INS.items()}


class Span(NamedTuple):
    """A piece, the character of `<word>` at which it starts, and its 32-bit hash."""

    text: str
    start: int
    hash: int


@kernel(allocates=False)
def hash_pieces(
    letters: NDArray[np.int8],
    word_starts: NDArray[np.int64],
    min_n: int,
    max_n: int,
    hashes: NDArray[np.uint32],
    piece_starts: NDArray[np.int64],
    spans: NDArray[np.int64] | None = None,
) -> None:
    """Hash every run of `min_n` to `max_n` characters in each wrapped word, left to right.

    `letters` is UTF-8. Word w's hashes end up in `hashes[piece_starts[w] : piece_starts[w + 1]]`.
    """
    count = 0
    for word in range(len(word_starts) - 1):
        first, last = word_starts[word], word_starts[word + 1]
        for start in range(first, last):
            if continues(letters[start]):
                continue
            value, stop, length = FNV_START, start, 0
            while stop < last and length < max_n:
                value, stop = mix(value, letters[stop]), stop + 1
                if stop < last and continues(letters[stop]):
                    continue
                length += 1
                bare_bracket = length == 1 and (start == first or stop == last)
                if length >= min_n and not bare_bracket:
                    hashes[count] = value
                    if spans is not None:  # compiled away when nobody is watching
                        spans[count, 0], spans[count, 1] = start, stop
                    count += 1
        piece_starts[word + 1] = count


@kernel(inline=True, allocates=False)
def mix(value: int, byte: np.int8) -> int:
    """One step of FNV-1a, on a *signed* byte: a slip that every fastText file relies on."""
    return int((value ^ np.int64(byte)) * FNV_PRIME) & 0xFFFFFFFF


@kernel(inline=True, allocates=False)
def continues(byte: np.int8) -> bool:
    """Is this UTF-8 byte (10xxxxxx) inside a character, not at its start?"""
    return bool(byte < -64)


@kernel(allocates=False)
def hash_words(
    letters: NDArray[np.int8], word_starts: NDArray[np.int64], hashes: NDArray[np.uint32]
) -> None:
    for word in range(len(hashes)):
        value = FNV_START
        for position in range(word_starts[word], word_starts[word + 1]):
            value = mix(value, letters[position])
        hashes[word] = value


def split(word: str, min_n: int = 3, max_n: int = 6) -> list[Span]:
    """The pieces of one word, in fastText's order, repeats included."""
    data = _wrapped(word)
    spans = np.empty((len(data) * max(0, max_n - min_n + 1), 2), np.int64)
    hashes, _ = _hash([data], min_n, max_n, spans)
    return [
        Span(decode(data[start:stop]), len(decode(data[:start])), value)
        for (start, stop), value in zip(spans[: len(hashes)].tolist(), hashes.tolist(), strict=True)
    ]


def piece_hashes(words: Sequence[str], min_n: int, max_n: int) -> Ragged:
    """The hashes of each word's pieces, their 32 bits held as int32."""
    hashes, starts = _hash([_wrapped(word) for word in words], min_n, max_n, None)
    return Ragged(hashes.view(np.int32), starts)


def piece_buckets(words: Sequence[str], min_n: int, max_n: int, buckets: int) -> Ragged:
    """bucket = hash mod the number of buckets, for each word's pieces."""
    if max_n == 0 or buckets == 0:
        return Ragged(np.empty(0, np.int32), np.zeros(len(words) + 1, np.int64))
    hashes, starts = piece_hashes(words, min_n, max_n)
    return Ragged((hashes.view(np.uint32) % np.uint32(buckets)).view(np.int32), starts)


def word_ngram_buckets(words: Sequence[str], lines: Ragged, longest: int, buckets: int) -> Ragged:
    """The buckets of each line's runs of 2 to `longest` words. `lines` holds indices of `words`.

    H(w1 ... wn) = 116049371 H(w1 ... wn-1) + hash(wn)   mod 2^64, each hash read as signed.
    """
    if longest < 2 or buckets == 0:
        return Ragged(np.empty(0, np.int32), np.zeros_like(lines.starts))
    hashes = np.empty(len(words), np.uint32)
    hash_words(*_joined([encode(word) for word in words]), hashes)
    values = hashes.view(np.int32).astype(np.uint64)[lines.values]
    found = np.full((len(values), longest - 1), -1, np.int32)  # by first word, then by length
    running, owners = values, lines.owners()
    for extra in range(1, min(longest, len(values))):
        running = running[:-1] * np.uint64(116049371) + values[extra:]
        same_line = owners[:-extra] == owners[extra:]
        found[:-extra, extra - 1] = np.where(same_line, (running % buckets).astype(np.int32), -1)
    return Ragged(found.ravel(), lines.starts * (longest - 1)).keep(found.ravel() >= 0)


def encode(word: str) -> bytes:
    data = word.encode("utf-8", "surrogateescape")
    has_stand_in = 0xF4 in data  # the first byte of each
    return word.translate(STRAY_BYTES).encode("utf-8", "surrogateescape") if has_stand_in else data


def decode(data: bytes) -> str:
    """fastText's words need not be valid UTF-8. A stray byte becomes a private-use character,
    which any page or table can hold and which `encode` turns back."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("utf-8", "surrogateescape").translate(STAND_INS)


def _wrapped(word: str) -> bytes:
    return b"" if word == END_OF_LINE else b"<" + encode(word) + b">"


def _joined(words: list[bytes]) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    return np.frombuffer(b"".join(words), np.int8), starts_of([len(word) for word in words])


def _hash(
    words: list[bytes], min_n: int, max_n: int, spans: NDArray[np.int64] | None
) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    letters, word_starts = _joined(words)
    hashes = np.empty(len(letters) * max(0, max_n - min_n + 1), np.uint32)  # an upper bound
    starts = np.zeros_like(word_starts)
    hash_pieces(letters, word_starts, min_n, max_n, hashes, starts, spans)
    return hashes[: starts[-1]], starts
