"""What the CTC figures share: short names for long texts, and the frames of a table."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from lmedu import ctc
from lmedu.figures.shapes import Box, axis
from lmedu.i18n import _


def tail(alphabet: ctc.Alphabet, labelling: ctc.Labelling, letters: int = 7) -> str:
    """A prefix by its last few letters, which is where it differs from its rivals."""
    shown = alphabet.show(labelling[-letters - 1 :])
    return "…" + shown[-letters:] if len(shown) > letters else shown or _("(empty)")


def differing(texts: Sequence[str], context: int = 1) -> list[list[tuple[int, str] | None]]:
    """Each text's numbered words, with None for a long stretch that all the texts share."""
    compare = ctc.word_errors if any(" " in text for text in texts) else ctc.character_errors
    placed, contested = [], set()
    for text in texts:
        position, words = 0, []
        for edit in compare(texts[0], text).edits:
            if edit.kind != "equal":
                contested |= set(
                    range(position - context, position + context + bool(edit.reference))
                )
            words += [(position - 0.5 * (not edit.reference), edit.heard)] * bool(edit.heard)
            position += bool(edit.reference)
        placed.append(words)
    contested = contested or set(range(6))
    excerpts = []
    for words in placed:
        excerpt: list[tuple[int, str] | None] = []
        runs = groupby(enumerate(words), lambda item: item[1][0] % 1 or item[1][0] in contested)
        for wanted, run in runs:
            numbered = [(number, word) for number, (_position, word) in run]
            excerpt += numbered if wanted or len(numbered) < 2 else [None]
        excerpts.append(excerpt)
    return excerpts


def excerpts(texts: Sequence[str], letters: int = 44, context: int = 1) -> list[str]:
    """Short texts whole; long ones cut down to where they differ."""
    if max(map(len, texts)) <= letters // 2:
        return [text or _("(empty)") for text in texts]
    gap = " " if any(" " in text for text in texts) else ""
    short = [gap.join(w[1] if w else "…" for w in words) for words in differing(texts, context)]
    return [clipped(text, letters) or _("(empty)") for text in short]


def changes(before: str, after: str, most: int = 2) -> list[tuple[str, str]]:
    """The first few stretches that differ, each as it was and as it is."""
    spaced = " " in before + after
    edits = (ctc.word_errors if spaced else ctc.character_errors)(before, after).edits
    runs = [list(run) for same, run in groupby(edits, lambda e: e.kind == "equal") if not same]

    def joined(pieces: Iterable[str]) -> str:
        return clipped((" " * spaced).join(filter(None, pieces)), 20) or _("(empty)")

    pairs = [(joined(e.reference for e in run), joined(e.heard for e in run)) for run in runs]
    return pairs[:most] + [("…", "…")] * (len(pairs) > most)


def told_apart(
    alphabet: ctc.Alphabet, labellings: Sequence[ctc.Labelling], letters: int
) -> list[str]:
    """Each prefix by its tail, led by where it parts from an earlier one that ends alike."""
    tails, names = [tail(alphabet, labelling, letters) for labelling in labellings], []
    for number, (labelling, name) in enumerate(zip(labellings, tails)):
        twin = labellings[tails.index(name)]
        if tails.index(name) < number:
            at = next((i for i, (a, b) in enumerate(zip(labelling, twin)) if a != b), 0)
            parting = alphabet.show(labelling[max(0, at - 2) : at + 2])[: letters // 2]
            name = parting + tail(alphabet, labelling, letters // 2)
        names.append(name)
    return names


def node_id(labelling: ctc.Labelling) -> str:
    """A prefix's name in a link or a click: its labels, or a checksum of many."""
    spelt = "-".join(map(str, labelling))
    return f"p{spelt}" if len(labelling) <= 8 else f"c{zlib.crc32(spelt.encode()):x}"


def clipped(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def page_of(index: int, size: int, count: int) -> range:
    """The run of `size` items that holds `index`. It holds still as a stepper moves in it."""
    first = max(0, min(index // size * size, count - size))
    return range(first, min(first + size, count))


def frame_axis(frames: range) -> dict[str, Any]:
    """A column for each of a few frames, which are counted from 0 and shown from 1."""
    numbers = [frame + 1 for frame in frames]
    names = [_("frame {number}", number=number) for number in numbers]
    return axis(numbers[0] - 0.5, numbers[-1] + 0.5, tickvals=numbers, ticktext=names, tickangle=0)


def ring(x: float, y: float) -> Box:
    """The outline of a table's cell."""
    return x - 0.47, x + 0.47, y - 0.44, y + 0.44
