"""Rows that are not data: a note or totals at the end, and headers after the first."""

from collections.abc import Sequence
from dataclasses import replace

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.events.labels import label_key
from lmedu.maxent.formats.tables.header import is_second_header
from lmedu.maxent.model import Model
from lmedu.text.extra_lines import names_a_summary
from lmedu.text.tables import Table, parse_number


def without_footer(table: Table) -> tuple[Table, list[Phrase]]:
    """The table without the rows of totals, or the note, at its end; and a notice for each."""
    notices: list[Phrase] = []
    if _ends_with_note(table):
        line = table.lines[-1]
        notices.append(Phrase("Line {line} has one cell only, and was left out.", line=line))
        table = _only(table, range(len(table.rows) - 1))
    while _ends_with_totals(table):
        line = table.lines[-1]
        notices.append(Phrase("Line {line} is a row of totals, and was left out.", line=line))
        table = _only(table, range(len(table.rows) - 1))
    return table, notices


def below_header(table: Table) -> tuple[Table, list[Phrase]]:
    """The rows below the header, without the copies of it that joined files hold."""
    kept = list(range(1, len(table.rows)))
    if len(table.rows[0]) > 1:  # in a single column, a message may be equal to the heading
        kept = [index for index in kept if table.rows[index] != table.rows[0]]
    if not kept:
        raise InputError("{file} has a header and no rows below it; add some", file=table.name)
    notices = []
    if copies := len(table.rows) - len(kept) - 1:
        notices.append(Phrase("Copies of the header were left out: {count:,}.", count=copies))
    return _only(table, kept), notices


def check_one_header(body: Table, model: Model | None) -> None:
    """Refuse a table whose rows below the header begin with more headings, or with units."""
    if is_second_header(body, model):
        raise InputError(
            "{file}, line {line} looks like a second header row or a row of units: {row}. Keep "
            "one header row and delete the other. If this line is data, move it further down",
            file=body.name,
            line=body.lines[0],
            row=", ".join(filter(None, body.rows[0]))[:80],
        )


def _ends_with_note(table: Table) -> bool:
    """Whether the last row has only a first cell, which is unlike those above it."""
    first, *others = table.rows[-1]
    if any(others):
        return False
    above = {label_key(cell) for cell in {row[0] for row in table.rows[:-1]}}
    return len(above) > 1 and label_key(first) not in above


def _ends_with_totals(table: Table) -> bool:
    """Whether the last row is a word such as `Total`, followed by numbers only."""
    *rows, last = table.rows
    word, *numbers = [column for column, cell in enumerate(last) if cell]
    if len(rows) < 2 or not names_a_summary(last[word]):
        return False
    if any(parse_number(last[column]) is None for column in numbers):
        return False

    def is_new(column: int) -> bool:
        return all(row[column].casefold() != last[column].casefold() for row in rows)

    # The message "total" with a label such as 1 is data: it is complete, and its label is not new.
    return is_new(word) and (not all(last) or any(map(is_new, numbers)))


def _only(table: Table, kept: Sequence[int]) -> Table:
    rows = [table.rows[index] for index in kept]
    lines = [table.lines[index] for index in kept]
    return replace(table, rows=rows, lines=lines)
