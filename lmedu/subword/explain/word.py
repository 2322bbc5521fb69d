"""Why a word has its vector: its pieces, their rows, and the words that trained each row."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from lmedu.i18n import _
from lmedu.results import Tabular, frozen
from lmedu.subword.dictionary import ABSENT
from lmedu.subword.matrices import Floats, lengths_of, take_rows
from lmedu.subword.model import Model
from lmedu.subword.pieces import split

if TYPE_CHECKING:
    import pandas as pd

Status = Literal["word", "seen", "shared", "untrained"]
TEACHERS = 8  # the most that are listed for one piece


class Part(NamedTuple):
    text: str
    start: int
    bucket: int | None
    row: int


@dataclass(frozen=True)
class Piece:
    """One row of a word's mean.

    word        the word's own row, which only vocabulary words have
    seen        a piece of some vocabulary words; they trained it, and are its `teachers`
    shared      never seen, but its bucket was trained by other pieces, those of its `teachers`
    untrained   no vocabulary word uses its bucket: zeros in lmedu, its random start in fastText
    """

    text: str
    start: int  # in the characters of `<word>`
    bucket: int | None
    status: Status
    teachers: tuple[str, ...]  # the most frequent ones
    teacher_count: int


@dataclass(frozen=True, eq=False)
class WordPieces(Tabular):
    """A word's vector is the mean of `vectors`, which has a row for each of its `pieces`."""

    word: str
    pieces: tuple[Piece, ...]
    vectors: Floats

    @property
    def known(self) -> bool:
        return bool(self.pieces) and self.pieces[0].status == "word"

    @property
    def is_learned(self) -> bool:
        """If not, training met none of its pieces, and any vector comes from hash collisions."""
        return any(piece.status in ("word", "seen") for piece in self.pieces)

    @property
    def vector(self) -> Floats:
        """v = (z_1 + ... + z_n) / n, and the zero vector if n = 0."""
        total = self.vectors.sum(axis=0)
        mean: Floats = total / np.float32(max(1, len(self.pieces)))
        return mean

    def without(self, indices: Collection[int]) -> "WordPieces":
        """The same word with these pieces switched off."""
        kept = [index for index in range(len(self.pieces)) if index not in indices]
        pieces = tuple(self.pieces[index] for index in kept)
        return WordPieces(self.word, pieces, frozen(self.vectors[kept]))

    def __str__(self) -> str:
        return "\n".join(
            f"{p.text}\t{'-' if p.bucket is None else p.bucket}\t{p.status}\t{' '.join(p.teachers)}"
            for p in self.pieces
        )

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {
                _("piece"): [piece.text for piece in self.pieces],
                _("bucket"): pd.array([piece.bucket for piece in self.pieces], "Int64"),
                _("status"): [status_name(piece.status) for piece in self.pieces],
                _("length of its vector"): lengths_of(self.vectors),
                _("words that use it"): [piece.teacher_count for piece in self.pieces],
                _("taught by"): [" ".join(piece.teachers) for piece in self.pieces],
            }
        )


def word_parts(model: Model, word: str) -> tuple[list[Part], Floats]:
    """The rows whose mean is the vector of `word`, and their vectors."""
    dictionary = model.dictionary
    settings = model.settings
    word = model.spelled(word)
    parts = [Part(word, 0, None, dictionary.ids[word])] if word in dictionary.ids else []
    if settings.has_pieces:
        buckets = dictionary.piece_buckets([word]).values
        spans = split(word, settings.min_n, settings.max_n)
        rows = dictionary.bucket_rows(buckets)
        parts += [
            Part(span.text, span.start, bucket, row)
            for span, bucket, row in zip(spans, buckets.tolist(), rows.tolist(), strict=True)
            if row != ABSENT or not dictionary.pruned
        ]
    return parts, frozen(take_rows(model.inputs, np.array([part.row for part in parts])))


def explain_word(model: Model, word: str) -> WordPieces:
    """The rows of `word`, with the words that trained each. This searches the vocabulary."""
    word = model.spelled(word)
    parts, vectors = word_parts(model, word)
    users = _users(model, [part.row for part in parts])
    return WordPieces(word, tuple(_piece(part, users.get(part.row, [])) for part in parts), vectors)


def status_name(status: Status) -> str:
    return {
        "word": _("the word's own row"),
        "seen": _("seen in training"),
        "shared": _("shares a trained bucket"),
        "untrained": _("untrained"),
    }[status]


def _users(model: Model, rows: list[int]) -> dict[int, list[str]]:
    """The vocabulary words that use each of `rows`, most frequent first."""
    everyone = model.dictionary.vocabulary_rows
    found = np.flatnonzero(np.isin(everyone.values, rows))
    owners = np.searchsorted(everyone.starts, found, side="right") - 1
    users: dict[int, list[str]] = {}
    for row, owner in dict.fromkeys(
        zip(everyone.values[found].tolist(), owners.tolist(), strict=True)
    ):
        users.setdefault(row, []).append(model.words[owner])
    return users


def _piece(part: Part, users: list[str]) -> Piece:
    teachers = [user for user in users if part.text in f"<{user}>"]
    status: Status = "seen" if teachers else "shared" if users else "untrained"
    if part.bucket is None:
        status = "word"
    teachers = teachers or users
    return Piece(*part[:3], status, tuple(teachers[:TEACHERS]), len(teachers))
