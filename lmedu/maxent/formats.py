"""Model files: our own, and OpenNLP's plain text, which is one item a line.

GIS
1            a correction constant that old versions divided scores by
1.0          a slack weight that is no longer used
K            then K outcomes
G            then G groups "n y1 y2 ...": the next n predicates have weights for these outcomes
P            then P predicates, then their weights, predicate by predicate
"""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from lmedu import limits
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.contexts import NUMBER
from lmedu.maxent.indexing import MAX_WEIGHTS
from lmedu.maxent.model import MAX_WEIGHT, Model
from lmedu.text.archive import ZIP_MAGIC, damaged, read_archive, write_archive
from lmedu.text.files import (
    Source,
    Target,
    Upload,
    limit_of,
    name_of,
    read_bytes,
    read_lines,
    writing,
)
from lmedu.text.splitting import TOKENISATIONS, Tokenisation

KIND, VERSION = "maxent", 1
JAR_MANIFEST, BINARY_MAGIC = b"manifest.properties", b"\x00\x03GIS"


def save(model: Model, path: Target) -> None:
    """Write lmedu's own file, which also says how to read a context."""
    settings = {
        "predicates": model.predicates,
        "outcomes": model.outcomes,
        "tokens": model.tokens,
        "real_valued": model.real_valued,
        "slack_weight": model.slack_weight,
    }
    pairs = np.flatnonzero(model.is_feature)
    arrays = {"pairs": pairs, "weights": model.weights.take(pairs)}
    write_archive(path, KIND, VERSION, settings, arrays)


def load(source: Source) -> Model:
    """Open a model file of ours or an OpenNLP plain-text model, whichever it is."""
    data = read_bytes(source, limits.TEXT)
    file = Upload(name_of(source), data, limit_of(source, limits.TEXT))  # a pipe reads only once
    if data.startswith(BINARY_MAGIC) or data[30:].startswith(JAR_MANIFEST):
        raise InputError(
            "{file} is a binary OpenNLP model; only OpenNLP's plain-text format can be read",
            file=file.name,
        )
    if not data.startswith(ZIP_MAGIC):
        return read_opennlp(file)
    archive = read_archive(file, KIND, VERSION)
    settings = archive.settings
    try:
        predicates, outcomes = _names(settings["predicates"]), _names(settings["outcomes"])
        pairs, values = archive.arrays["pairs"], archive.arrays["weights"]
        shape = len(predicates), len(outcomes)
        if shape[1] < 2 or shape[0] * shape[1] > MAX_WEIGHTS or pairs.shape != values.shape:
            raise ValueError
        if settings["tokens"] not in (None, *TOKENISATIONS):
            raise ValueError
        weights, is_feature = np.zeros(shape), np.zeros(shape, dtype=bool)
        weights.put(pairs, values)
        is_feature.put(pairs, True)
        reading = settings["tokens"], bool(settings["real_valued"])
        slack_weight = float(settings["slack_weight"])
        return Model(predicates, outcomes, weights, is_feature, *reading, slack_weight)
    except (LookupError, TypeError, ValueError):
        raise damaged(file) from None


def _names(names: Sequence[str]) -> tuple[str, ...]:
    if len(set(names)) < len(names) or not all(isinstance(name, str) for name in names):
        raise ValueError
    return tuple(names)


def write_opennlp(model: Model, path: Target) -> None:
    """Write OpenNLP's plain text. It gives the same probabilities, also with a slack feature."""
    for name in (*model.outcomes, *model.predicates):
        if not name or name != name.strip(" \t") or "\n" in name or "\r" in name:
            raise InputError(
                "OpenNLP's format cannot hold the name {name!r}, which is empty, padded or has a "
                "line break; rename it",
                name=name,
            )
    order = np.lexsort(np.packbits(model.is_feature, axis=1).T)  # equal rows become neighbours
    is_feature = model.is_feature[order]
    groups = []
    for pattern, members in groupby(row.tobytes() for row in is_feature):
        outcomes = np.flatnonzero(np.frombuffer(pattern, dtype=bool))
        groups.append(" ".join(map(str, [len(list(members)), *outcomes])))
    lines = ["GIS", "1", "1.0"]
    for section in (model.outcomes, groups, [model.predicates[row] for row in order]):
        lines += [str(len(section)), *section]
    lines += map(repr, model.weights[order][is_feature].tolist())
    with writing(path) as file:
        file.write("\n".join([*lines, ""]).encode())


def read_opennlp(
    source: Source, *, tokens: Tokenisation | None = None, real_valued: bool = False
) -> Model:
    """Read OpenNLP's plain text, which does not say how a context is to be read."""
    lines = _Lines(source)
    if lines.left == 0 or lines.take(1) != ["GIS"]:
        raise InputError(
            "{file} is neither an lmedu maxent model nor an OpenNLP plain-text model, whose first "
            "line is GIS; give a file that training wrote",
            file=lines.name,
        )
    if lines.numbers(1) != [1]:
        raise lines.error(Phrase("a correction constant of 1, as in current OpenNLP"))
    lines.numbers(1)
    outcomes = lines.names(least=2)
    groups = [lines.group(len(outcomes)) for _ in range(lines.count())]
    predicates = lines.names(least=1)
    if sum(size for size, _ in groups) != len(predicates):
        raise lines.error(Phrase("as many predicates as the groups announce"))
    if len(predicates) * len(outcomes) > MAX_WEIGHTS:
        raise lines.error(Phrase("at most {limit:,} predicates × outcomes", limit=MAX_WEIGHTS))
    weights = np.zeros((len(predicates), len(outcomes)))
    is_feature, row = np.zeros(weights.shape, dtype=bool), 0
    for size, columns in groups:
        values = np.reshape(lines.numbers(size * len(columns)), (size, len(columns)))
        weights[row : row + size, columns], is_feature[row : row + size, columns] = values, True
        row += size
    if lines.left:
        lines.take(1)
        raise lines.error(Phrase("the end of the file"))
    return Model(predicates, outcomes, weights, is_feature, tokens, real_valued)


class _Lines:
    """The lines that are not blank, taken in order."""

    def __init__(self, source: Source) -> None:
        self.name, self.taken = name_of(source), 0
        stripped = [line.strip(" \t") for line in read_lines(source)]
        self.lines = list(filter(None, stripped))
        self.places = [number for number, line in enumerate(stripped, start=1) if line]

    @property
    def left(self) -> int:
        return len(self.lines) - self.taken

    def error(self, expected: Phrase) -> InputError:
        return InputError(
            "{file}, line {line}: expected {expected}; export the model again",
            file=self.name,
            line=self.places[self.taken - 1],
            expected=expected,
        )

    def take(self, count: int) -> list[str]:
        if count > self.left:
            raise InputError("{file} ends too early; copy or export it again", file=self.name)
        self.taken += count
        return self.lines[self.taken - count : self.taken]

    def count(self, least: int = 1) -> int:
        (line,) = self.take(1)
        if not re.fullmatch(r"[0-9]{1,10}", line) or int(line) < least:
            raise self.error(Phrase("a count of at least {least}", least=least))
        return int(line)

    def names(self, least: int) -> tuple[str, ...]:
        names = self.take(self.count(least))
        if len(set(names)) < len(names):
            raise self.error(Phrase("a list of names that are all different"))
        return tuple(names)

    def numbers(self, count: int) -> list[float]:
        lines = self.take(count)
        for index, line in enumerate(lines):
            if not (NUMBER.fullmatch(line) and abs(float(line)) <= MAX_WEIGHT):
                self.taken += index + 1 - count
                raise self.error(Phrase("a finite number"))
        return list(map(float, lines))

    def group(self, outcomes: int) -> tuple[int, list[int]]:
        fields = self.take(1)[0].split()
        if fields and all(re.fullmatch(r"[0-9]{1,10}", field) for field in fields):
            size, *columns = map(int, fields)
            if len(set(columns)) == len(columns) and max(columns, default=0) < outcomes:
                return size, columns
        raise self.error(Phrase("a count, then outcome numbers below {limit}", limit=outcomes))
