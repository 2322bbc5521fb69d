"""What people write round a table's n-grams and numbers: signs, brackets and a row of totals."""

import re
from dataclasses import replace

from lmedu.text.extra_lines import names_a_summary, without_last_row
from lmedu.text.tables import Table, parse_number

WITH_A_SIGN = re.compile(r"(.*[^\s=＝:：])(?: ?[=＝:：] |(?<=[)）]) ?[=＝])(\S+)")
TUPLE = re.compile(r"[(（]([^\s,，]+(?:[,，] ?[^\s,，]+)+)[)）]")
QUOTED = re.compile(r"""^(['"])(.+)\1$""")


def tidied(table: Table) -> Table:
    table = _without_equals_signs(table)
    rows = [list(map(_without_brackets, row)) for row in table.rows]
    return _without_total(replace(table, rows=rows))


def _without_equals_signs(table: Table) -> Table:
    """If every line is like `we like = 0.5` or `we like: 0.5`, the sign is not a word."""
    if table.delimiter != " ":
        return table
    lines = [WITH_A_SIGN.fullmatch(" ".join(filter(None, row))) for row in table.rows]
    if not all(lines):
        return table
    return replace(table, rows=[list(line.groups()) for line in lines if line], delimiter="=")


def _without_brackets(cell: str) -> str:
    """`(we, like)` and `('we', 'like')` are `we like`."""
    found = TUPLE.fullmatch(cell)
    if not found:
        return cell
    return " ".join(QUOTED.sub(r"\2", word) for word in re.split("[,，] ?", found[1]))


def _without_total(table: Table) -> Table:
    """“Total” can also be a word, but then no number above 1 ends its row."""
    name, *others = filter(None, table.rows[-1])
    numbers = list(map(parse_number, others))
    if len(table.rows) < 2 or not names_a_summary(name) or not numbers or None in numbers:
        return table
    return without_last_row(table) if (numbers[-1] or 0) > 1 else table
