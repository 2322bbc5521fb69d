"""Whether a file is a table or an events file, as its name or its first lines show."""

import re
from pathlib import Path
from typing import Literal, TypeAlias

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.formats.tables.header import shows_header
from lmedu.maxent.formats.tables.labelled import is_grid
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import data_in
from lmedu.text.files import (
    Source,
    Upload,
    in_memory,
    is_named_as_table,
    name_of,
    read_bytes,
    read_utf8,
    suffix_of,
)
from lmedu.text.options import ReadOptions
from lmedu.text.splitting import looks_unspaced, split
from lmedu.text.tables import Table, read_table

Format: TypeAlias = Literal["events", "table"]
START = 50_000  # characters; they are enough to show the kind of file
SENTENCE_END = re.compile(r"\w[.?!]+$|[。？！]")


def format_of(source: Source) -> tuple[Format, tuple[Phrase, ...]]:
    """The kind of file, and a notice if its contents decided this and not its name."""
    if is_named_as_table(source):
        return "table", ()
    if suffix_of(source) == ".events" or (start := start_of(source)) is None:
        return "events", ()
    is_table = _shows_table(start)
    if is_table is None:
        raise InputError(
            "{file} may be a table with a label in one column, or events with the outcome first "
            "and then its predicates. Choose the format (--format table or --format events)",
            file=name_of(source),
        )
    if is_table:
        return "table", (Phrase("The file was read as a table."),)
    return "events", (Phrase("The file was read as events: the outcome, then its predicates."),)


def _shows_table(table: Table) -> bool | None:
    """True for a table, False for events, and None if it may be either.

    A delimiter does not settle it: events may have a tab after the outcome, or commas.
    """
    if not table.delimiter:
        return True
    lines = [table.delimiter.join(filter(None, row)) for row in table.rows]
    outcomes_stand_alone = not any(table.delimiter in line.split()[0] for line in lines)
    if outcomes_stand_alone and all("=" in line for line in lines):
        return False
    if table.delimiter == " ":
        return is_grid(table) or looks_unspaced(cell for row in table.rows for cell in row[1:])
    if shows_header(table):
        return True
    if table.delimiter != "\t":
        columns = zip(*table.rows, strict=True)
        if any(all(len(cell.split()) == 1 for cell in column) for column in columns):
            return True
        separates = all(re.search(rf"\S{re.escape(table.delimiter)}\S", line) for line in lines)
        return None if separates and not outcomes_stand_alone else not outcomes_stand_alone
    if any(" " in row[0] for row in table.rows) or any(map(SENTENCE_END.search, lines)):
        return True
    if len(table.rows[0]) > 2:  # events have different lengths, and rows do not
        return None if all(map(all, table.rows)) else False
    contexts = " ".join(row[-1] for row in table.rows)
    return False if split(contexts, "prose") == split(contexts) else None  # the same words


def rereadable(source: Source) -> Source:
    """`source`, kept in memory if it is a pipe, which can be read only once."""
    if isinstance(source, Upload) or (name_of(source) != "-" and Path(source).is_file()):
        return source
    return in_memory(source, read_bytes(source))


def start_of(source: Source) -> Table | None:
    """The first lines of a file as a table; None if there is nothing in them."""
    if read_bytes(source).startswith(ZIP_MAGIC):
        with notices.collected():  # the notices are given when the whole file is read
            return read_table(source)
    return rough_table(first_lines(source))


def first_lines(source: Source) -> str:
    with notices.collected():
        text = read_utf8(source)[: 4 * START].decode(errors="ignore")
        text = data_in(text, name_of(source)).text
    if len(text) <= START:
        return text
    return text[:START].rpartition("\n")[0] or text[:START]


def rough_table(text: str) -> Table | None:
    """Text read as a table, without questions about its quotes: it may be no table at all."""
    if not re.search(r"[^\s,;|\"，；、]", text):
        return None
    options = ReadOptions(multiline_cells=True)
    return read_table(Upload("", text.encode("utf-8-sig"), options=options))
