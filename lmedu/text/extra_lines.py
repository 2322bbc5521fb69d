"""Lines that stand beside the data: titles and comments, and a spreadsheet's row of totals."""

import re
import unicodedata
from dataclasses import replace

from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.tables import Table, parse_number

SUMMARY = re.compile("(grand )?totals?|sum|σ|count|average|mean|[合总總][计計]|总[数和]|平均值?")


def tell_comments(name: str, count: int) -> None:
    if count:
        tell(
            Phrase(
                "{file}: comment and title lines were skipped ({n:,} in all).", file=name, n=count
            )
        )


def names_a_summary(cell: str) -> bool:
    """Such as `Total:` or `Average`."""
    plain = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    return bool(SUMMARY.fullmatch(plain.rstrip(":.。")))


def without_summary(table: Table) -> Table:
    """Without a last row like `Total,,1.5`. Unlike data, it leaves a used column empty."""
    first, *others = table.rows[-1]
    numbers = [parse_number(cell) for cell in others if cell]
    if not (names_a_summary(first) and numbers and None not in numbers):
        return table
    if not any(any(column) and not column[-1] for column in zip(*table.rows)):
        return table
    return without_last_row(table)


def without_last_row(table: Table) -> Table:
    """For a row of totals. A notice says that it was left out."""
    left_out = Phrase(
        "{file}, line {line} is a row of totals, and was left out.",
        file=table.name,
        line=table.lines[-1],
    )
    tell(left_out)
    return replace(table, rows=table.rows[:-1], lines=table.lines[:-1])
