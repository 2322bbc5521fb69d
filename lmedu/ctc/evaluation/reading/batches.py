"""A padded batch. Its lengths say where each utterance ends, so padding is never read."""

import math
import re
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, get_args

import numpy as np

from lmedu import limits
from lmedu.ctc.detection.layouts import ADDED_TOKENS
from lmedu.ctc.detection.written import Written
from lmedu.ctc.evaluation.reading.folders import start_of
from lmedu.ctc.evaluation.reading.matrices import Load, Stored, read_array, vocabularies
from lmedu.ctc.evaluation.reading.options import Axes, Options
from lmedu.ctc.formats.matrices import NPY_MAGIC
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.text.copied import read_data
from lmedu.text.extra_lines import tell_comments
from lmedu.text.files import Source, Upload, name_of
from lmedu.text.tables import parse_number

PRINTED_AROUND = re.compile(r"\b(tensor|array|np\.\w+)\(|\b(dtype|device)=[\w.:']+")
CELL = re.compile(r'[^\s,;，；、\[\]()"]+')


def is_npy(source: Source) -> bool:
    return start_of(source).startswith(NPY_MAGIC)


def open_array(source: Source) -> Any:
    """A file on the disk is mapped, so that a large batch need not fit in memory."""
    if not isinstance(source, Upload):
        try:
            return np.load(Path(source), mmap_mode="r", allow_pickle=False)
        except Exception:  # `read_array` says what is wrong
            pass
    return read_array(source)


def read_strings(source: Source) -> list[str]:
    """The ids, references or labels in a .npy file."""
    if b"'|O'" in start_of(source, 128):
        raise InputError(
            "{file} holds Python objects, which could run code; save it with dtype=str",
            file=name_of(source),
        )
    values = read_array(source).ravel().tolist()
    return [v.decode(errors="replace") if isinstance(v, bytes) else str(v) for v in values]


def unbatched(batch: Any, title: str, options: Options) -> tuple[list[Load], list[Phrase]]:
    """A loader for each utterance, and notices. `batch` is an array or a tensor."""
    if options.lengths is None:
        raise InputError(
            "{file} is a batch, and its padding must not be read as frames; give the number of "
            "frames of each utterance with --lengths (in Python, lengths=…)",
            file=title,
        )
    lengths = _numbers(options.lengths)
    batch = batch if hasattr(batch, "shape") else np.asarray(batch)
    if len(batch.shape) != 3:
        raise InputError(
            "{file} has shape {shape}, but a batch has three axes; leave out the lengths",
            file=title,
            shape=str(tuple(batch.shape)),
        )
    are_shares = lengths.dtype.kind == "f" and bool(lengths.max() <= 1)  # as in SpeechBrain
    axes = _axes(
        tuple(batch.shape), np.ones(len(lengths)) if are_shares else lengths, title, options
    )
    notices = [Phrase("{file} was read as a batch with the axes {axes}.", file=title, axes=axes)]
    if are_shares:
        lengths = np.round(lengths * batch.shape[axes.split(",").index("frames")])
        notices.append(Phrase("The lengths were read as shares of the longest."))
    loads = [partial(_utterance, batch, axes, *pair) for pair in enumerate(lengths.tolist())]
    return list(loads), notices


def _numbers(lengths: Any) -> Any:
    name: str | Phrase = Phrase("the list of lengths")
    if isinstance(lengths, str | PathLike | Upload):
        name = name_of(lengths)
        lengths = read_array(lengths) if is_npy(lengths) else _typed(lengths)
    numbers = np.asarray(lengths.tolist() if hasattr(lengths, "tolist") else lengths).ravel()
    if numbers.dtype.kind not in "iuf" or not numbers.size or not np.isfinite(numbers).all():
        raise InputError(
            "{file} must hold numbers, one for each utterance of the batch, and none may be NaN "
            "or infinite",
            file=name,
        )
    return numbers


def _typed(source: Source) -> list[Any]:
    """Numbers under a title or none, or as NumPy and torch print them."""
    text = PRINTED_AROUND.sub("", read_data(source, limits.TABLE))
    lines = enumerate(text.split("\n"), 1)
    rows = {line: cells for line, typed in lines if (cells := CELL.findall(typed))}
    first = next((line for line, cells in rows.items() if parse_number(cells[0]) is not None), 0)
    body = {line: cells for line, cells in rows.items() if line >= first}
    if "[" not in text and {len(cells) for cells in body.values()} == {2} and len(body) > 1:
        raise InputError(
            "{file} has two columns; keep only the lengths, in the order of the batch, and write "
            "decimals with a point",
            file=name_of(source),
        )
    numbers: list[Any] = []
    for line, cells in body.items():
        found = [int(cell) if cell.isdecimal() else parse_number(cell) for cell in cells]
        are_numbers = [one is not None and abs(one) < math.inf for one in found]
        if not all(are_numbers):
            raise InputError(
                "{file}, line {line}, column {column}: {cell!r} is not a number; correct it",
                file=name_of(source),
                line=line,
                column=are_numbers.index(False) + 1,
                cell=cells[are_numbers.index(False)][:40],
            )
        numbers += found
    tell_comments(name_of(source), len(rows) - len(body))
    return numbers


def _axes(shape: tuple[int, ...], lengths: Any, title: str, options: Options) -> Axes:
    """The order of the axes that fits the number of utterances, their lengths and the labels."""
    if options.axes not in (None, *get_args(Axes)):
        raise InputError("the axes must be one of {orders}", orders="; ".join(get_args(Axes)))
    counts = [len(labels) for lists in vocabularies(options).values() for labels in lists]
    orders: list[Axes] = [options.axes] if options.axes else list(get_args(Axes))
    sizes = {axes: dict(zip(axes.split(","), shape, strict=True)) for axes in orders}
    left = [axes for axes in orders if sizes[axes]["batch"] == len(lengths)]
    if not left:
        raise InputError(
            "{file} has shape {shape}, but there are {count:,} lengths; give one for each",
            file=title,
            shape=str(shape),
            count=len(lengths),
        )
    evidence = (
        lambda size: any(-1 <= size["labels"] - count <= ADDED_TOKENS for count in counts),
        lambda size: size["frames"] >= lengths.max(),
        lambda size: size["frames"] == lengths.max(),
    )
    for fits in evidence:
        left = [axes for axes in left if fits(sizes[axes])] or left
    if len(left) > 1 and 1 not in shape[:2]:
        raise InputError(
            "{file} has shape {shape}, whose axes could be {one} or {other}; choose with --axes "
            "(in Python, axes=…)",
            file=title,
            shape=str(shape),
            one=left[0],
            other=left[1],
        )
    return left[0]


def _utterance(batch: Any, axes: Axes, index: int, length: float) -> Stored:
    matrix = batch[:, index] if axes == "frames,batch,labels" else batch[index]
    matrix = matrix.T if axes == "batch,labels,frames" else matrix
    if not 1 <= length <= len(matrix) or length != int(length):
        raise InputError(
            "its length is {length:g}, and the batch has {frames:,} frames; give each length as a "
            "number of frames",
            length=length,
            frames=len(matrix),
        )
    return Stored(Written.of(matrix[: int(length)]))
