"""Tables of numbers, with or without a header and a column of row names."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.results import frozen
from lmedu.text.files import Source
from lmedu.text.tables import Table, parse_number, read_table

CORNER_NAMES = {"", "#", "frame", "time", "step", "index", "row", "unnamed: 0", "帧", "序号"}


@dataclass(frozen=True, eq=False)
class Grid:
    """`values[i, j]` stood on line `lines[i]`. Names are None where the file gave none."""

    values: NDArray[np.float64]
    row_names: tuple[str, ...] | None
    column_names: tuple[str, ...] | None
    lines: tuple[int, ...]


def read_grid(source: Source) -> Grid:
    """The numbers in `source`. NaN and infinities pass, for the caller to judge."""
    table = read_table(source)
    candidates = enumerate(table.rows[:20])
    top = next((i for i, row in candidates if _is_data(row, table.rows[i + 1 : i + 2])), None)
    if top is None:
        raise InputError(
            "{file} has no row of numbers; separate the numbers with commas, semicolons or tabs",
            file=table.name,
        )
    rows, lines = table.rows[top:], table.lines[top:]
    width = max(len(_filled(row)) for row in rows)
    header = _header(table, top, width)
    left = int(_has_row_names(header, [row[0] for row in rows]))
    values = np.array([_numbers(row[:width], left, table, line) for row, line in zip(rows, lines)])
    return Grid(
        frozen(values),
        tuple(row[0] for row in rows) if left else None,
        tuple(header[left:]) if header else None,
        tuple(lines),
    )


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether `row` holds values, and not a title or the names of the columns."""
    cells = _filled(row)
    numbers = [parse_number(cell) is not None for cell in cells]
    if not below:
        return any(numbers)
    if len(cells) < len(_filled(below[0])) - 1 and not all(numbers):
        return False
    names_a_corner = not cells[0] or cells[0].lower() in CORNER_NAMES
    names_digits = not numbers[0] and all(map(str.isdigit, cells[1:])) and len(cells) > 2
    if _counts(cells, 3) or (_counts(cells[1:], 1) and names_a_corner):
        return False
    if names_digits and parse_number(below[0][0]) is not None:
        return False
    # One decimal makes it data: a typo in the first row must not turn that row into a header.
    decimals = any(number and not cell.isalnum() for number, cell in zip(numbers, cells))
    return all(numbers[1:] or numbers) or (decimals and len(cells) >= len(_filled(below[0])))


def _header(table: Table, top: int, width: int) -> list[str]:
    """The names above the numbers; none if the row there is too short or long to name them."""
    names = _filled(table.rows[top - 1]) if top else []
    if len(names) == width - 1 and names and parse_number(table.rows[top][0]) is None:
        return ["", *names]  # no corner cell above the row names
    return names if len(names) == width else []


def _has_row_names(header: list[str], firsts: list[str]) -> bool:
    if all(cell and parse_number(cell) is None for cell in firsts):
        return True
    if not header:
        return False
    return header[0].lower() in CORNER_NAMES - {""} or _counts(
        firsts, 1 if header[0] in ("", "t") else 3
    )


def _numbers(cells: list[str], left: int, table: Table, line: int) -> list[float]:
    try:
        return list(map(float, cells[left:]))  # most rows need no more
    except ValueError:
        numbers = [parse_number(cell) for cell in cells[left:]]
    if None not in numbers:
        return [number for number in numbers if number is not None]
    column = left + numbers.index(None)
    if not cells[column]:
        raise InputError(
            "{file}, line {line}: column {column} is empty; give every row {width} numbers",
            file=table.name,
            line=line,
            column=column + 1,
            width=len(numbers),
        )
    raise InputError(
        "{file}, line {line}, column {column}: {cell!r} is not a number; correct it",
        file=table.name,
        line=line,
        column=column + 1,
        cell=cells[column][:40],
    )


def _filled(row: list[str]) -> list[str]:
    """`row` without its trailing empty cells."""
    return row if row[-1] else row[: max(i for i, cell in enumerate(row) if cell) + 1]


def _counts(cells: list[str], at_least: int) -> bool:
    """Whether the cells read 0, 1, 2, ... or 1, 2, 3, ..."""
    counters = ([str(i + first) for i in range(len(cells))] for first in (0, 1))
    return len(cells) >= at_least and cells in counters
