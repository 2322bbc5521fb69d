"""Finding the probabilities in a table: a list with an n-gram a row, or a grid."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from itertools import dropwhile, takewhile
from operator import not_
from typing import Literal, NamedTuple, TypeAlias

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.models.columns import CONTEXT, PROBABILITY, WORD, distance, without_working
from lmedu.language.models.tidying import tidied
from lmedu.notices import tell
from lmedu.text import Source
from lmedu.text.extra_lines import names_a_summary, without_summary
from lmedu.text.tables import Table, parse_number, read_table

Direction: TypeAlias = Literal["rows", "columns"]

ROUNDING = 0.02  # how far from 1 a sum may be, given that people write two decimals
IN_BRACKETS = re.compile(r"[Pp]r?\s*[(（](.*)[)）]")
ARROWS = ("->", "=>", "→")


class Entry(NamedTuple):
    """P(word | context) = prob, from this line of the file."""

    context: str
    word: str
    prob: float
    line: int


def read_entries(source: Source, contexts: Direction | None) -> list[Entry]:
    if contexts not in (None, "rows", "columns"):
        raise InputError("contexts={name!r} is unknown; choose rows or columns", name=contexts)
    table = tidied(read_table(source))
    entries = _named_list(table)
    if entries is None:
        table = without_working(table)
        entries = _grid(table, contexts) if _is_grid(table) else _plain_list(table)
    if not entries:
        raise InputError(
            "{file} has no probabilities; give rows of a context, a word and a probability",
            file=table.name,
        )
    return entries


def _probability(cell: str, table: Table, line: int) -> float:
    prob = parse_number(cell)
    if prob is None or not 0 <= prob <= 1:
        raise InputError(
            "{file}, line {line}: “{cell}” is not a probability; "
            "give a number from 0 to 1, and not a count or a logarithm",
            file=table.name,
            line=line,
            cell=cell[:40],
        )
    return prob


# Lists


def named_rows(table: Table) -> list[list[str]] | None:
    """Each row as its context, word and probability, if the header names these in any order."""
    context, word, prob = (
        [column for column, cell in enumerate(table.rows[0]) if name.fullmatch(cell)]
        for name in (CONTEXT, WORD, PROBABILITY)
    )
    if not (context and len(word) == 1 and prob):
        return None
    context.sort(key=lambda column: -distance(table.rows[0][column]))
    rows = [[row[column] for column in (*context, word[0], prob[0])] for row in table.rows]
    header, *body = without_summary(replace(table, rows=rows)).rows
    body = _unmerged(body, table.lines[1:], table.name)
    return [[" ".join(row[:-2]), *row[-2:]] for row in (header, *body)]


def _unmerged(rows: list[list[str]], lines: list[int], name: str) -> list[list[str]]:
    """An empty context cell is the lower part of a merged cell, or else no context at all.

    The sums decide. Each row has the cells of a context, then a word and a probability.
    """
    filled = rows[:1]
    for row in rows[1:]:
        empty = len(list(takewhile(not_, row[:-2])))
        filled.append(filled[-1][:-2][:empty] + row[empty:])
    changed = [line for line, old, new in zip(lines, rows, filled) if _words(old) != _words(new)]
    if not changed:
        return rows
    as_merged, as_written = (_fit(list(map(_entry, reading))) for reading in (filled, rows))
    if as_merged > as_written:
        told = Phrase(
            "{file}: empty context cells, from line {line} on, were read as the cell above them.",
            file=name,
            line=changed[0],
        )
        tell(told)
        return filled
    if as_merged == as_written:
        told = Phrase(
            "{file}: empty context cells, from line {line} on, were read as no word. If they are "
            "merged cells, write the context in each row.",
            file=name,
            line=changed[0],
        )
        tell(told)
    return rows


def _words(row: list[str]) -> str:
    return " ".join(filter(None, row[:-1]))


def _entry(row: list[str]) -> Entry:
    """Without its line, and without a check of its probability."""
    context, word = _context_and_word(_words(row))
    return Entry(context, word, parse_number(row[-1]) or 0.0, line=0)


def _named_list(table: Table) -> list[Entry] | None:
    rows = named_rows(table)
    if rows is None:
        return None
    return [
        Entry(context, word, _probability(prob, table, line), line)
        for (context, word, prob), line in zip(rows[1:], table.lines[1:])
    ]


def _plain_list(table: Table) -> list[Entry]:
    """Each row has the words of an n-gram, in one cell or several, and then its probability."""
    rows = [list(filter(None, row)) for row in table.rows]
    has_header = not any(map(str.isdigit, rows[0][-1])) or PROBABILITY.fullmatch(rows[0][-1])
    if has_header:
        tell_of_header(rows[0], table.name)
    first = 1 if has_header else 0
    lines = table.lines[first:]
    unpadded = [list(dropwhile(not_, reversed(row)))[::-1] for row in table.rows[first:]]
    entries = [
        _entry(cells)._replace(prob=_probability(cells[-1], table, line), line=line)
        for cells, line in zip(_unmerged(unpadded, lines, table.name), lines)
    ]
    if all(e.context.rpartition(" ")[2] in ARROWS for e in entries):  # as in `we -> like 0.5`
        return [e._replace(context=e.context.rpartition(" ")[0]) for e in entries]
    if not any(entry.context for entry in entries) or IN_BRACKETS.match(" ".join(rows[-1])):
        return entries
    if _fit(_swapped(entries)) > _fit(entries):
        raise InputError(
            "{file} seems to have each word in front of its context; "
            "name the columns in a first row: word, context, probability",
            file=table.name,
        )
    tell(Phrase("In {file}, the last word of each row is the predicted one.", file=table.name))
    return entries


def tell_of_header(row: list[str], name: str) -> None:
    """A header that names no probability may also be a row that lacks its number."""
    if not PROBABILITY.fullmatch(row[-1]):
        tell(Phrase("{file}: the first line was read as a header.", file=name))


def _context_and_word(typed: str) -> tuple[str, str]:
    """`we like tea` and `P(tea | we like)` are the same."""
    if IN_BRACKETS.fullmatch(typed):
        word, _bar, context = around_bar(typed)
        return context.strip(), word.strip()
    *words, word = typed.split() or [""]
    return " ".join(words), word


def around_bar(typed: str) -> tuple[str, str, str]:
    """The word, the bar and the context of `P(tea | we, like)` or `tea | we like`."""
    bracketed = IN_BRACKETS.fullmatch(typed.strip())
    word, bar, context = re.sub("[｜∣]", "|", bracketed[1] if bracketed else typed).partition("|")
    return word, bar, re.sub(r"(?<=\S)[,，]\s*(?=\S)", " ", context)


# Grids


def _is_grid(table: Table) -> bool:
    """Whether several columns hold numbers, under a row of words."""
    header, *body = table.rows
    if len(header) < 3 or PROBABILITY.fullmatch(header[-1]):
        return False
    cells = [cell for row in body for cell in row[1:] if cell]
    numbers = sum(parse_number(cell) is not None for cell in cells)
    is_entry = "." in header[-1] and parse_number(header[-1]) is not None
    seconds = [parse_number(row[1]) is not None for row in body if row[1] and row[2]]
    return not is_entry and 2 * numbers > len(cells) and 2 * sum(seconds) >= len(seconds)


def _grid(table: Table, contexts: Direction | None) -> list[Entry]:
    """An empty cell is 0. Totals in a last row or column are left out."""
    header, *body = table.rows
    if not header[-1] and header[0]:  # there is no corner cell
        header = ["", *header[:-1]]
    header, *body = without_totals([header, *body])
    by_rows = [
        Entry(row[0], word, _probability(cell or "0", table, line), line)
        for row, line in zip(body, table.lines[1:])
        for word, cell in zip(header[1:], row[1:])
        if word or cell
    ]
    direction = contexts or _direction(header[0], by_rows, table.name)
    return by_rows if direction == "rows" else _swapped(by_rows)


def without_totals(grid: list[list[str]]) -> list[list[str]]:
    """The grid without a last column and a last row that only sum the others."""
    if _are_totals(grid[0][-1], [row[1:] for row in grid[1:]]):
        grid = [row[:-1] for row in grid]
    columns = list(map(list, zip(*grid[1:])))
    return grid[:-1] if _are_totals(grid[-1][0], columns[1:]) else grid


def _are_totals(name: str, lines: list[list[str]]) -> bool:
    """Whether each line ends in the sum of its other cells: "total" can also be a word."""
    if not names_a_summary(name):
        return False
    numbers = ([parse_number(cell) or 0.0 for cell in line] for line in lines)
    return all(abs(math.fsum(line[:-1]) - line[-1]) <= ROUNDING for line in numbers)


def _direction(corner: str, by_rows: list[Entry], name: str) -> Direction:
    """Where the contexts are, if the corner cell, the markers or the sums settle it."""
    if CONTEXT.fullmatch(re.split(r"[\\/]", corner)[0].strip()):
        return "rows"
    rows, columns = _fit(by_rows), _fit(_swapped(by_rows))
    if rows == columns:
        raise InputError(
            "{file} could have its contexts in the rows or in the columns; if they are the rows, "
            "write “context” in the top left cell, or else swap the rows and the columns first",
            file=name,
        )
    if rows > columns:
        tell(Phrase("In {file}, each row is a context, and each column a word.", file=name))
        return "rows"
    tell(Phrase("In {file}, each column is a context, and each row a word.", file=name))
    return "columns"


def _swapped(entries: list[Entry]) -> list[Entry]:
    return [entry._replace(context=entry.word, word=entry.context) for entry in entries]


def _fit(entries: list[Entry]) -> tuple[bool, bool, bool, bool]:
    """The signs that this reading is the right one, the strongest first."""
    sums: dict[str, float] = defaultdict(float)
    for entry in entries:
        sums[entry.context] += entry.prob
    possible = [entry for entry in entries if entry.prob]
    are_words = all(len(entry.word.split()) == 1 for entry in entries)
    markers_fit = not any(e.word == "<s>" or e.context.endswith("</s>") for e in possible)
    sum_to_one = all(abs(total - 1) <= ROUNDING for total in sums.values() if total)
    sum_to_at_most_one = all(total <= 1 + ROUNDING for total in sums.values())
    return are_words, markers_fit, sum_to_one, sum_to_at_most_one
