"""Read a matrix (.npy, JSON, CSV, xlsx), or one pasted as NumPy or torch prints it."""

import contextlib
import io
import json
import math
import re
from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np

from lmedu import limits
from lmedu.ctc import recognise
from lmedu.ctc.emissions import Emissions
from lmedu.ctc.labels import is_json, json_labels, parse_json, read_labels
from lmedu.ctc.recognise import Frames, Labels, Scale
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.files import Source, Upload, limit_of, name_of, read_bytes, to_utf8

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
) -> Emissions:
    """The matrix in a file. `labels` is a file too, or a list; a table's header will also do."""
    name, data = name_of(source), read_bytes(source, 8 * limits.MATRIX_CELLS)
    if isinstance(labels, str | PathLike | Upload):
        labels = read_labels(labels)
    if data.startswith(ZIP_MAGIC) and re.search(rb"\.npy|data\.pkl", data[:200]):
        raise InputError("{file} is an archive; save the matrix alone, with numpy.save", file=name)
    if data.startswith(NPY_MAGIC):
        found = {"values": _npy(data, name)}
    else:
        found = _written(Upload(name, data, limit_of(source, limits.TABLE)))
    if labels is not None and sorted(map(str, labels)) == sorted(map(str, found.get("labels", ()))):
        labels = None  # the same labels, and the file knows their order
    given = {"labels": labels, "blank": blank, "scale": scale, "frames": frames}
    found |= {key: value for key, value in given.items() if value is not None}
    try:
        return Emissions(**found)
    except InputError as error:
        raise InputError("{file}: {problem}", file=name, problem=error.phrase) from None


def _npy(data: bytes, name: str) -> Any:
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


def _written(source: Upload) -> dict[str, Any]:
    """A matrix whose numbers are written out, and whatever else its file says about it."""
    name, data = source.name, source.data
    limits.check_size(name, len(data), source.limit)
    text = "" if data.startswith(ZIP_MAGIC) else to_utf8(data, name).decode()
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
        found["labels"] = json_labels(parsed["labels"], name)
    return found


def _table(source: Upload) -> dict[str, Any]:
    """Whichever of the header and the row names does not just count frames holds the labels."""
    from lmedu.text.grids import read_grid

    grid = read_grid(source)
    for names, frames in ((grid.column_names, "rows"), (grid.row_names, "columns")):
        if names and not _counts_frames(names):
            named_blank = any(name and name.lower() in recognise.BLANK_NAMES for name in names)
            # Cells lose their spaces, so an empty name is a space unless it may be the blank.
            spaced = named_blank or names[0] in recognise.BLANK_SIGNS or "" in names[1:-1]
            labels = [name or " " * spaced for name in names]
            return {"values": grid.values, "labels": labels, "frames": frames}
    return {"values": grid.values}


def _counts_frames(names: Sequence[str]) -> bool:
    """Whether the names are like 1, 2, 3 or t1, t2, t3 or 0.02, 0.04, 0.06."""
    patterns = {re.sub(r"\d+([.,]\d+)?", "0", name) for name in names}
    return len(patterns) == 1 and "0" in patterns.pop()
