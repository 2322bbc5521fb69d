"""Work out what a matrix is: its orientation, its scale and its blank.

Decoders disagree on all three, and users seldom say. Whatever is recognised is reported on the
`Emissions`, and whatever is ambiguous is refused.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lmedu import limits
from lmedu.ctc.alphabet import BLANK_GLYPH, Alphabet, is_marker
from lmedu.errors import InputError
from lmedu.i18n import Phrase

Floats = NDArray[np.float64]
Scale = Literal["prob", "log", "log10", "logit"]
Frames = Literal["rows", "columns"]
Labels = Sequence[str] | Mapping[str, int]

SCALES: tuple[Scale, ...] = ("prob", "log", "log10", "logit")
BLANK_NAMES = ("<blank>", "<blk>", "<ctc_blank>", "[blank]", "blank", "", "<pad>", "[pad]", "<eps>")
BLANK_SIGNS = (BLANK_GLYPH, "-", "_", "ε", "ϵ", "∅")  # elsewhere than first or last, these are text
ADDED_TOKENS = 4  # how many columns may follow a vocabulary's last label
ENOUGH_FRAMES = 20  # to tell the blank by how often it wins


def as_matrix(values: Any) -> Floats:
    """A fresh 2-D array from lists, an array or a tensor, which may be a batch of one."""
    if hasattr(values, "detach"):  # a torch tensor, perhaps on a GPU or needing gradients
        values = values.detach().cpu().double().numpy()
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "fiubO":
            raise TypeError(array.dtype)
        _check_cells(array.size)
        matrix = array.astype(np.float64, order="C")
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise InputError("a matrix needs numbers only, and as many in every row") from None
    if matrix.size == 0:
        raise InputError("the matrix has no rows; give it one row of numbers for each frame")
    if matrix.ndim == 3 and 1 in matrix.shape[:2]:
        matrix = matrix.reshape(-1, matrix.shape[2])
    if matrix.ndim != 2:
        raise InputError(
            "the matrix has shape {shape}; give one utterance, as frames by labels",
            shape=str(matrix.shape),
        )
    return matrix


def _check_cells(cells: int) -> None:
    if cells > limits.MATRIX_CELLS:
        raise InputError(
            "the matrix has {cells:,} cells, and the limit is {limit:,}; cut it at a pause",
            cells=cells,
            limit=limits.MATRIX_CELLS,
        )


def check_shape(frames: int, symbols: int) -> None:
    """Refuse a matrix that is past the stated limits."""
    if frames > limits.FRAMES or symbols > limits.LABELS:
        raise InputError(
            "the matrix has {frames:,} frames of {symbols:,} symbols, and the limits are "
            "{most_frames:,} and {most_symbols:,}; cut it at a pause",
            frames=frames,
            symbols=symbols,
            most_frames=limits.FRAMES,
            most_symbols=limits.LABELS,
        )


def as_labels(labels: Labels) -> list[str]:
    """Labels in column order, from a sequence or from a `{label: column}` vocabulary."""
    if isinstance(labels, Mapping):
        columns = list(labels.values())
        if not all(isinstance(column, int | np.integer) for column in columns):
            raise InputError("a vocabulary must give each label a whole number, its column")
        if missing := set(range(len(columns))) - set(columns):
            raise InputError(
                "the vocabulary has no label for column {column}; number them from 0 without gaps",
                column=min(missing),
            )
        labels = sorted(labels, key=labels.__getitem__)
    names = [str(label) for label in labels]
    if len(set(names)) < len(names):
        raise InputError(
            "the label “{label}” appears twice; give each column its own",
            label=Counter(names).most_common(1)[0][0],
        )
    return names


def find_frames(matrix: Floats, labels: list[str] | None) -> Frames:
    """Frames are rows, unless the labels or the sums fit only the other way."""
    if labels is not None:
        spare = range(1 + (ADDED_TOKENS if _named_blanks(labels) else 1))
        rows_fit, columns_fit = (size - len(labels) in spare for size in matrix.shape[::-1])
        if rows_fit != columns_fit:
            return "rows" if rows_fit else "columns"
        if not rows_fit:
            return "rows"
    for scale in ("prob", "log"):
        if _normalised(matrix, scale).mean() >= 0.5 and not _normalised(matrix.T, scale).all():
            return "rows"
        if _normalised(matrix.T, scale).all() and not _normalised(matrix, scale).all():
            return "columns"
    exact = labels and _named_blanks(labels) and len(matrix) == len(labels) != matrix.shape[1]
    return "columns" if exact else "rows"


def to_probs(matrix: Floats, scale: Scale | None) -> tuple[Floats, Floats, Scale]:
    """Return the unnormalised probabilities, each frame's sum, and the scale that was read."""
    peaks = matrix.max(axis=1)
    if not np.isfinite(peaks).all():
        row = int(np.argmin(np.isfinite(peaks)))
        if peaks[row] == -np.inf:
            raise InputError("row {row} is all -inf; every frame needs some symbol", row=row + 1)
        raise InputError(
            "row {row} holds {value}; replace it with a number", row=row + 1, value=str(peaks[row])
        )
    if scale == "logit":
        probs = np.exp(matrix - peaks[:, None])
        return probs, probs.sum(axis=1), scale
    lowest = matrix.min()
    guess = scale or ("prob" if lowest >= 0 else "log")
    probs = _linear(matrix, guess)
    sums = probs.sum(axis=1)
    wrong = np.abs(sums - 1) > _tolerance(matrix)
    if guess == "prob" and lowest < 0:
        raise InputError(
            "row {row} holds a negative probability; correct it, or choose the logit scale",
            row=int(np.argmax(matrix.min(axis=1) < 0)) + 1,
        )
    if not wrong.any():
        return probs, sums, guess
    # When most frames fit a scale, the others are mistakes in it and not a sign of logits.
    if scale is None and guess == "log" and wrong.mean() > 0.5:
        others: tuple[Scale, ...] = ("prob", "log10")
        fitting = (other for other in others if _normalised(matrix, other).mean() >= 0.5)
        return to_probs(matrix, next(fitting, "logit"))
    row = int(np.argmax(wrong))
    raise InputError(
        "row {row} sums to {total:.4g} as probabilities, not 1; "
        "normalise it, or choose the logit scale if these are raw scores",
        row=row + 1,
        total=float(sums[row]),
    )


def _linear(matrix: Floats, scale: str) -> Floats:
    if scale == "prob":
        return matrix
    with np.errstate(over="ignore"):
        return np.asarray(np.exp(matrix if scale == "log" else matrix * np.log(10)))


def _tolerance(matrix: Floats) -> float:
    """How far from 1 rounding to two decimals may take a frame's sum."""
    return 0.0201 if matrix.shape[1] <= 8 else 0.0501


def _normalised(matrix: Floats, scale: str) -> NDArray[np.bool_]:
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray(np.abs(_linear(matrix, scale).sum(axis=1) - 1) <= _tolerance(matrix))


def find_alphabet(
    probs: Floats, labels: list[str] | None, blank: int | None
) -> tuple[Alphabet, list[Phrase]]:
    """Name every column and find the blank, which the labels may have left out."""
    columns = probs.shape[1]
    if columns < 2:
        raise InputError("the matrix needs at least two columns: the blank and a label")
    notices: list[Phrase] = []
    leader = _dominant_column(probs)
    if labels is not None and _lacks_added_tokens(
        probs, labels, leader if blank is None else blank
    ):
        notices.append(
            Phrase("The columns from {k} on have no label, and win no frame.", k=len(labels))
        )
        labels = labels + [f"<column{k}>" for k in range(len(labels), columns)]
    if labels is not None and columns - len(labels) not in (0, 1):
        raise InputError(
            "the matrix has {columns} columns but there are {labels} labels; give one for each",
            columns=columns,
            labels=len(labels),
        )
    if blank is not None and not (
        isinstance(blank, int | np.integer) and -columns <= blank < columns
    ):
        raise InputError(
            "the blank cannot be column {blank}; choose from 0 to {last}",
            blank=blank,
            last=columns - 1,
        )
    if blank is None and labels is not None:
        blank, doubts = _find_blank(probs, labels, leader)
        notices += doubts
    blank = int(blank or 0) % columns
    labels = list(_default_labels(columns - 1) if labels is None else labels)
    if len(labels) < columns:
        labels.insert(blank, "<blank>")
    if leader not in (None, blank):
        notices.append(
            Phrase(
                "Column {leader} wins most frames, as a blank usually does, but the blank is "
                "column {blank}. Set the blank if that is wrong.",
                leader=leader,
                blank=blank,
            )
        )
    return Alphabet(tuple(labels), blank), notices


def _lacks_added_tokens(probs: Floats, labels: list[str], blank: int | None) -> bool:
    """Hugging Face adds columns for `<s>` and `</s>` after those of vocab.json.

    Such labels name their blank, so the spare column is not it, and they must not be shifted.
    """
    named = _named_blanks(labels)
    return (
        0 < probs.shape[1] - len(labels) <= ADDED_TOKENS
        and bool(named)
        and blank in (None, named[0])
        and bool(probs.argmax(axis=1).max() < len(labels))
    )


def _named_blanks(labels: list[str]) -> list[int]:
    lowered = [label.lower() for label in labels]
    return [lowered.index(name) for name in BLANK_NAMES if name in lowered]


def _default_labels(count: int) -> list[str]:
    return list(ascii_uppercase[:count]) if count <= 26 else [str(k + 1) for k in range(count)]


def _dominant_column(probs: Floats) -> int | None:
    if len(probs) < ENOUGH_FRAMES:
        return None
    wins = np.bincount(probs.argmax(axis=1))
    leader = int(wins.argmax())
    clear = wins[leader] > 0.3 * len(probs) and wins[leader] >= 2 * np.sort(wins)[:-1].max(
        initial=0
    )
    return leader if clear else None


def _find_blank(probs: Floats, labels: list[str], leader: int | None) -> tuple[int, list[Phrase]]:
    """By its name if it has one. Otherwise PyTorch puts it first, and TensorFlow and NeMo last."""
    if len(labels) == probs.shape[1]:
        named = _named_blanks(labels)
        named += [k for k in (0, len(labels) - 1) if labels[k] in BLANK_SIGNS]
        # fairseq's vocabularies have a <pad>, yet their blank is <s>.
        if leader is not None and [leader] != named[:1] and is_marker(labels[leader]):
            return leader, [Phrase("Column {k} wins most frames: using it as the blank.", k=leader)]
        if named:
            return named[0], []
    is_last = len(probs) >= ENOUGH_FRAMES and probs[:, -1].sum() > 2 * probs[:, 0].sum()
    blank = probs.shape[1] - 1 if is_last else 0
    return blank, [Phrase("No label names the blank: using column {k}.", k=blank)]
