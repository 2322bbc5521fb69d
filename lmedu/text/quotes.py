"""Lines to rows of cells, where a quotation mark may group a cell or be part of the text.

A cell in quotes may run over several lines. Two stray quotes look the same, and would swallow
the rows between them. So the reader asks when the lines inside such a cell look like rows.
"""

import contextlib
import csv
from collections.abc import Iterator
from dataclasses import dataclass

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.options import CHOOSE_ON_A_PAGE, Remedy

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
ROWS_COMPARED = 1000

csv.field_size_limit(2**31 - 1)  # real files hold the odd enormous message


@dataclass(frozen=True)
class LongRow:
    """A row whose cells were read from several lines, the first of which is line `start`."""

    start: int
    cells: list[str]
    lines: list[str]


def delimited_rows(
    lines: list[str], delimiter: str, name: str, multiline_cells: bool | None
) -> list[Row]:
    """Quotes count where they are well formed; elsewhere they are part of the text."""
    long_rows: list[LongRow] = []
    rows = list(_rows(lines, delimiter, multiline_cells, long_rows))
    if long_rows and multiline_cells is None:
        _refuse_swallowed_rows(long_rows, rows, delimiter, name)
        tell(
            Phrase(
                "{file}: rows in which a cell in quotes runs over several lines: {count:,}. The "
                "first starts on line {line}.",
                file=name,
                count=len(long_rows),
                line=long_rows[0].start,
            )
        )
    return rows


def _rows(
    lines: list[str], delimiter: str, multiline_cells: bool | None, long_rows: list[LongRow]
) -> Iterator[Row]:
    # Most tab files are written without quoting, and none has a tab inside a cell.
    tabs_end_cells = delimiter == "\t" and multiline_cells is None
    start = 0
    searched = len(lines) if multiline_cells is False else 0
    while start < len(lines):
        cells = lines[start].split(delimiter.strip(" ") or None)
        length = 1
        if '"' in lines[start]:
            # Lines that were searched in vain for a closing quote are not searched again.
            stop = start + 1 if start < searched else len(lines)
            following = (lines[i] + "\n" for i in range(start, stop))
            reader = csv.reader(following, delimiter=delimiter, strict=True, skipinitialspace=True)
            with contextlib.suppress(csv.Error):
                quoted = next(reader)
                if not (tabs_end_cells and any("\n" in cell and "\t" in cell for cell in quoted)):
                    cells = quoted
                    length = reader.line_num
            searched = max(searched, start + reader.line_num - 1)
        if length > 1:
            long_rows.append(LongRow(start + 1, cells, lines[start : start + length]))
        yield start + 1, list(filter(None, cells)) if delimiter == " " else cells
        start += length


def _refuse_swallowed_rows(
    long_rows: list[LongRow], rows: list[Row], delimiter: str, name: str
) -> None:
    known = {
        (column, _kind(cell))
        for _line, cells in rows[:ROWS_COMPARED]
        for column, cell in enumerate(cells)
    }
    for row in long_rows:
        lines = [line.split(delimiter) for line in row.lines if line.strip()]
        like_rows = sum(_looks_like_row(cells, row, known) for cells in lines)
        if 2 * (like_rows - 1) >= len(lines) - 1:  # one line holds the row's own other cells
            raise InputError(
                "{file}, line {line}: a quotation mark opens a cell that closes only on line "
                "{last}. These lines may be one row, or {count:,} rows with stray quotes; "
                "{remedy}",
                file=name,
                line=row.start,
                last=row.start + len(row.lines) - 1,
                count=len(lines),
                remedy=Remedy(
                    Phrase("give --multiline-cells yes for one row, or --multiline-cells no"),
                    CHOOSE_ON_A_PAGE,
                ),
            )


def _looks_like_row(cells: list[str], row: LongRow, known: set[tuple[int, str]]) -> bool:
    """Whether a line's `cells`, beside the quoted one, hold a value that their column has."""
    quoted = next(column for column, cell in enumerate(row.cells) if "\n" in cell)
    spare = len(cells) - len(row.cells)  # the text may contain the delimiter
    if spare < 0:
        return False
    aligned = cells[: quoted + 1] + cells[quoted + 1 + spare :]
    others = [(column, _kind(cell)) for column, cell in enumerate(aligned) if column != quoted]
    return not known.isdisjoint(others)


def _kind(cell: str) -> str:
    """A label is its own kind, and all whole numbers are one kind, since ids do not repeat."""
    return "0" if cell.strip().isdigit() else cell.strip()
