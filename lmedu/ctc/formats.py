"""Read a matrix (.npy, JSON, CSV, xlsx) and its labels (a list, or Hugging Face's vocab.json)."""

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
from lmedu.ctc.recognise import Frames, Labels, Scale
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.files import Source, Upload, limit_of, name_of, read_bytes, read_text, to_utf8

NPY_MAGIC = b"\x93NUMPY"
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
    elif not data.startswith(ZIP_MAGIC) and _is_json(text := to_utf8(data, name).decode()):
        found = _json_matrix(_json(text, name), name)
    else:
        found = _table(Upload(name, data, limit_of(source, limits.TABLE)))
    if labels is not None and sorted(map(str, labels)) == sorted(map(str, found.get("labels", ()))):
        labels = None  # the same labels, and the file knows their order
    given = {"labels": labels, "blank": blank, "scale": scale, "frames": frames}
    found |= {key: value for key, value in given.items() if value is not None}
    try:
        return Emissions(**found)
    except InputError as error:
        raise InputError("{file}: {problem}", file=name, problem=error.phrase) from None


def read_labels(source: Source) -> list[str]:
    """Labels in column order: from JSON, one a line, `label number` lines, or all on one line."""
    name, text = name_of(source), read_text(source, 64 * limits.MB)
    labels = _json_labels(_json(text, name), name) if _is_json(text) else _listed_labels(text)
    if not labels:
        raise InputError("{file} has no labels; list one on each line", file=name)
    try:
        return recognise.as_labels(labels)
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


def _is_json(text: str) -> bool:
    """A label or a title may open with a bracket too, as `[PAD]` does."""
    return bool(re.match(r'\s*(\{\s*("|\}\s*$)|\[\s*("[^\n]|\[|-?\d[^\n]*[,\]]|\]\s*$))', text))


def _json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "{file}, line {line}: this is not valid JSON; check its brackets, commas and quotes",
            file=name,
            line=getattr(error, "lineno", 1),
        ) from None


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
        found["labels"] = _json_labels(parsed["labels"], name)
    return found


def _json_labels(parsed: Any, name: str) -> Labels:
    if isinstance(parsed, dict):
        for key in ("model", "vocab", "labels"):  # tokenizer.json and alphabet.json wrap theirs
            if isinstance(parsed.get(key), dict | list):
                return _json_labels(parsed[key], name)
        if parsed and all(k.isdecimal() and isinstance(v, str) for k, v in parsed.items()):
            return {label: int(column[:18]) for column, label in parsed.items()}
        return parsed
    if isinstance(parsed, list) and all(isinstance(label, str | int) for label in parsed):
        return parsed
    raise InputError("{file} holds no labels; give a list of them, or a vocab.json", file=name)


def _listed_labels(text: str) -> Labels:
    lines = [line for line in text.split("\n") if line and not re.match(r"# +[^\d\s-]", line)]
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) == 1:
        return _labels_on_a_line(next(line for line in lines if line.strip()))
    pairs = [re.fullmatch(r"(\S+)\s+(-?\d[\d.e+-]*)", line) for line in filled]
    numbered = {pair[1]: pair[2] for pair in pairs if pair}
    if filled and len(numbered) == len(filled):
        # Kaldi's tokens.txt gives each label's column; SentencePiece's .vocab gives a score.
        if set(numbered.values()) == set(map(str, range(len(numbered)))):
            return {label: int(column) for label, column in numbered.items()}
        return list(numbered)
    # A lone space is a label, unless it is a stray one beside another word delimiter.
    has_space = lines.count(" ") == 1 and not {"|", "<space>", "␣"}.intersection(filled)
    return [line.strip() or " " for line in lines if line.strip() or (line == " " and has_space)]


def _labels_on_a_line(line: str) -> list[str]:
    for separator in "\t,;，":
        if line.count(separator) >= 2 or (separator in line and len(line.strip()) <= 3):
            cells = line.rstrip().removesuffix(separator).split(separator)
            return [cell.strip() or cell[:1] for cell in cells]
    return line.split() if line.strip().count(" ") >= 2 else list(line)


def _table(source: Upload) -> dict[str, Any]:
    """Whichever of the header and the row names does not just count frames holds the labels."""
    from lmedu.text.grids import read_grid

    grid = read_grid(source)
    for names, frames in ((grid.column_names, "rows"), (grid.row_names, "columns")):
        if names and not _counts_frames(names):
            named_blank = any(name and name.lower() in recognise.BLANK_NAMES for name in names)
            spaced = named_blank or names[0] in recognise.BLANK_SIGNS
            labels = [name or " " * spaced for name in names]  # cells lose their spaces
            return {"values": grid.values, "labels": labels, "frames": frames}
    return {"values": grid.values}


def _counts_frames(names: Sequence[str]) -> bool:
    """Whether the names are like 1, 2, 3 or t1, t2, t3 or 0.02, 0.04, 0.06."""
    patterns = {re.sub(r"\d+([.,]\d+)?", "0", name) for name in names}
    return len(patterns) == 1 and "0" in patterns.pop()
