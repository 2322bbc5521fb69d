"""Read a matrix (.npy, JSON, CSV, xlsx), or one pasted as NumPy or torch prints it."""

import contextlib
import io
import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from lmedu import limits
from lmedu.ctc.detection.scales import Scale
from lmedu.ctc.detection.written import Frames, Labels, Names, Vocabularies, Written, as_labels
from lmedu.ctc.emissions import Emissions
from lmedu.ctc.formats.labels import (
    in_language,
    is_json,
    json_vocabularies,
    parse_json,
    read_vocabularies,
)
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import data_in
from lmedu.text.files import Source, Upload, in_memory, name_of, read_bytes, to_utf8

NPY_MAGIC = b"\x93NUMPY"
PRINTED = re.compile(r"\s*([\w.]+\()?\[\s*\[")
MATRIX_KEYS: dict[str, Scale | None] = {
    "probs": "prob",
    "log_probs": "log",
    "logits": "logit",
    "emissions": None,
    "matrix": None,
}


def read_emissions(
    source: Source,
    labels: Source | Labels | None = None,
    blank: int | None = None,
    scale: Scale | None = None,
    frames: Frames | None = None,
    *,
    skip: Sequence[int] | None = None,
    language: str | None = None,
    names: Names | None = None,
) -> Emissions:
    """The matrix in a file. `labels` is a file too, or a list; a table's header will also do.

    `language` chooses among the vocabularies of a file that has one for each language.
    `names` says which labels to use if the matrix's file has some that differ from `labels`.
    """
    if names not in (None, "matrix", "labels"):
        raise InputError("names must be “matrix” or “labels”, not “{names}”", names=names)
    name, data = name_of(source), read_bytes(source, 8 * limits.MATRIX_CELLS)
    given = {} if names == "matrix" else _vocabularies(labels)
    if data.startswith(ZIP_MAGIC) and re.search(rb"\.npy|data\.pkl", data[:200]):
        raise InputError("{file} is an archive; save the matrix alone, with numpy.save", file=name)
    if data.startswith(NPY_MAGIC):
        found = {"values": read_npy(data, name)}
    else:
        found = as_written(in_memory(source, data, limits.TABLE))
    try:
        values = found["values"]
        written = values if isinstance(values, Written) else Written.of(values)
        own = found.get("labels", {})
        if given:
            given = in_language(given, language)
        else:
            own = in_language(own, language)
        written = replace(written, vocabularies=given, own_vocabularies=own, names=names)
        blank = found.get("blank") if blank is None else blank
        return Emissions(written, None, blank, scale or found.get("scale"), frames, skip)
    except InputError as error:
        error.phrase = Phrase("{file}: {problem}", file=name, problem=error.phrase)
        raise


def parse_skip(typed: str) -> tuple[int, ...]:
    """The `skip` that a user typed: numbers such as `1,2`, or `none`."""
    if typed.strip().lower() == "none":
        return ()
    numbers = re.split(r"[,，\s]+", typed.strip())
    if not all(number.isdecimal() and len(number) < 9 for number in numbers):
        raise InputError("give the columns to skip as numbers from 1, such as 1,2, or as none")
    return tuple(map(int, numbers))


def _vocabularies(labels: Source | Labels | None) -> Vocabularies:
    if isinstance(labels, str | PathLike | Upload):
        return read_vocabularies(labels)
    return {} if labels is None else {"": [as_labels(labels)]}


def read_npy(data: bytes, name: str) -> Any:
    """The header is checked first: it can claim far more numbers than the file holds."""
    file = io.BytesIO(data)
    try:
        major, _minor = np.lib.format.read_magic(file)
        read_header = getattr(np.lib.format, f"read_array_header_{min(major, 2)}_0")
        shape, by_columns, dtype = read_header(file)
        numbers = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        return numbers.reshape(shape, order="F" if by_columns else "C")
    except Exception:  # a damaged header is parsed as Python, which can raise many things
        raise InputError(
            "{file} is not a complete .npy file of numbers; save it again with numpy.save",
            file=name,
        ) from None


def as_written(source: Upload) -> dict[str, Any]:
    """A matrix in a text file or a spreadsheet, with any labels, scale and blank in the file."""
    name, data = source.name, source.data
    limits.check_size(name, len(data), source.limit)
    text = "" if data.startswith(ZIP_MAGIC) else to_utf8(data, source).decode()
    text = data_in(text, name).text
    if PRINTED.match(text):
        return {"values": _printed(text, name)}
    return _json_matrix(parse_json(text, name), name) if is_json(text) else _table(source)


def _printed(text: str, name: str) -> Any:
    """Nested lists. Python writes `.5`, `1.` and `-inf` where JSON may not, and NumPy no commas."""
    with contextlib.suppress(InputError):
        return parse_json(text, name)
    if "..." in text:
        raise InputError(
            "{file} leaves numbers out at “...”; save the matrix with numpy.save", file=name
        )
    lists = text[text.index("[") : text.rfind("]") + 1]
    lists = re.sub(r"[^\s,\[\]]+", lambda cell: _as_json(cell[0]), lists)
    lists = re.sub(r"(?<=[\w\]])(\s+)(?=[\w\[-])", r",\1", lists)
    return parse_json(re.sub(r",(\s*\])", r"\1", lists), name)


def _as_json(cell: str) -> str:
    try:
        return json.dumps(float(cell))
    except ValueError:
        return cell


def _json_matrix(parsed: Any, name: str) -> dict[str, Any]:
    if not isinstance(parsed, dict):
        return {"values": parsed}
    key = next((key for key in MATRIX_KEYS if key in parsed), None)
    if key is None:
        raise InputError(
            "{file} holds no matrix; give a list of rows, alone or under one of the keys {keys}",
            file=name,
            keys=", ".join(MATRIX_KEYS),
        )
    found = {"values": parsed[key], "scale": MATRIX_KEYS[key], "blank": parsed.get("blank")}
    if "labels" in parsed:
        found["labels"] = json_vocabularies(parsed["labels"], name)
    return found


def _table(source: Upload) -> dict[str, Any]:
    from lmedu.text.grids import read_grid

    grid = read_grid(source)
    notices = tuple(
        Phrase("Left out column {number}, which holds text.", number=number)
        for number in grid.text_columns
    )
    names = (grid.row_names, grid.column_names)
    values = Written(grid.values.copy(), grid.lines, grid.columns, *names, notices=notices)
    return {"values": values}
