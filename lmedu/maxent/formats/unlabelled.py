"""Reading the contexts to classify: one on each line, or in each row of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.events.labels import label_key
from lmedu.maxent.events.layout import as_name
from lmedu.maxent.formats.detection import (
    first_lines,
    rereadable,
    rough_table,
    start_of,
)
from lmedu.maxent.formats.tables.arrangement import Arranged, arrange
from lmedu.maxent.formats.tables.choices import Choices, ColumnName
from lmedu.maxent.formats.tables.columns import columns_of, listed
from lmedu.maxent.formats.tables.header import is_heading, shows_header
from lmedu.maxent.formats.tables.labelled import without_tags
from lmedu.maxent.model import Model
from lmedu.text.files import Source, is_named_as_table, name_of, options_of, read_lines
from lmedu.text.quotes import delimited_rows
from lmedu.text.tables import Table, read_table
from lmedu.text.tagged import untagged_texts


@dataclass(frozen=True, eq=False)
class Contexts:
    """Strings for `Model.predict_all`, and the line on which each starts."""

    texts: Sequence[str]
    lines: Sequence[int]
    notices: tuple[Phrase, ...] = ()


def read_contexts(
    source: Source,
    model: Model,
    *,
    format: Literal["lines", "table"] | None = None,
    text_column: ColumnName | None = None,
    feature_columns: Sequence[ColumnName] | str | None = None,
    header: bool | None = None,
) -> Contexts:
    """Each line, blank ones too; or each row of a table, in the columns that `model` reads."""
    source = rereadable(source)
    choices = Choices(None, text_column, feature_columns, header)
    if format not in (None, "lines", "table"):
        raise InputError("the format {name!r} is unknown; choose lines or table", name=format)
    if format == "lines" and choices != Choices():
        raise InputError("columns and headers belong to tables; drop them, or --format lines")
    if format is None:
        format = "table" if choices != Choices() or _is_table(source, model) else "lines"
    if format == "lines":
        lines = read_lines(source)
        texts = untagged_texts(lines, source) if model.tokens else lines
        return Contexts(texts, range(1, len(lines) + 1))
    table = read_table(source)
    if model.tokens is None and model.layout is None and not (feature_columns or text_column):
        choices = replace(choices, feature_columns=_columns_in_predicates(table, model) or "all")
    elif table.delimiter and not feature_columns and _reads_one_column(model):
        table = _maybe_one_column(source, table, model, has_text_column=text_column is not None)
    arranged = without_tags(arrange(table, choices, model, labelled=False), source)
    texts = [arranged.layout.typed(row) for row in arranged.table.rows]
    return Contexts(texts, arranged.table.lines, (_summary(arranged), *arranged.notices))


def _is_table(source: Source, model: Model) -> bool:
    """Decided by the file's name, its headings, or a model that reads only columns."""
    named = is_named_as_table(source)
    if not (model.layout and model.layout.features) and not named:
        return model.tokens is not None and _starts_with_headings(first_lines(source), model)
    if (start := start_of(source)) is None:
        return False
    if model.layout is None or not model.layout.features:
        return bool(model.tokens or _columns_in_predicates(start, model))
    if re.search(r"\w=", " ".join(start.rows[0])):
        return False  # typed as heading=value
    return named or model.tokens is None or bool(shows_header(start, model))


def _starts_with_headings(text: str, model: Model) -> bool:
    learned = model.layout.headings if model.layout else ()
    first, _, rest = text.partition("\n")
    if not rest.strip():
        return False
    if as_name(first) in learned:
        return True
    table = rough_table(text)
    if table is None or table.delimiter == " ":
        return False
    if all(is_heading(cell, learned) for cell in table.rows[0] if cell):
        return True
    if f"{table.delimiter} " in first:
        return False  # as in a sentence; programs write no space there
    has_ids = any(column.is_id for column in columns_of(table.rows[1:], table.rows[0]))
    return has_ids and all(map(all, table.rows[1:])) and bool(shows_header(table, model))


def _reads_one_column(model: Model) -> bool:
    layout = model.layout
    return not (layout and layout.features) or (len(layout.features), layout.text) == (1, None)


def _columns_in_predicates(table: Table, model: Model) -> list[str]:
    """The headings that a model of events, or one from OpenNLP, has in its predicates."""
    headings = {name.partition("=")[0] for name in model.predicates if "=" in name}
    return [cell for cell in table.rows[0] if as_name(cell) in headings]


def _maybe_one_column(source: Source, table: Table, model: Model, has_text_column: bool) -> Table:
    """The table, or its lines as one column if the spaces and commas are inside its cells."""
    with notices.collected():  # the notices were given when the table was read
        lines = read_lines(source)
    first = next(number for number, line in enumerate(lines, start=1) if line.strip())
    lost_lines = first < table.lines[0] and not shows_header(table, model)  # taken for a title
    one_heading = not any(table.rows[0][1:]) and is_heading(table.rows[0][0])
    in_sentences = not has_text_column and _was_cut_at_punctuation(table, lines, model)
    if not (table.delimiter == " " or lost_lines or one_heading or in_sentences):
        return table
    name = name_of(source)
    rows = delimited_rows(lines, ",", name, options_of(source).multiline_cells)[first - 1 :]
    cells = [[",".join(parts).strip()] for _, parts in rows]
    return Table(name, cells, [line for line, _ in rows], ",")


def _was_cut_at_punctuation(table: Table, lines: Sequence[str], model: Model) -> bool:
    """Whether the delimiter is punctuation, and no header, id or label shows columns."""
    if table.delimiter in " \t|" or (model.layout and model.layout.features):
        return False
    written_by_program = re.compile(r"[,;]\S")  # people type a space after these
    if table.delimiter in ",;" and all(map(written_by_program.search, filter(None, lines))):
        return False
    if shows_header(table, model):
        return False
    outcomes = set(map(label_key, model.outcomes))
    columns = columns_of(table.rows, [""] * len(table.rows[0]))
    has_ids = any(column.is_id and all(column.cells) for column in columns)
    short = [column for column in columns if not column.has_phrases]
    has_labels = any(not outcomes.isdisjoint(column.counts) for column in short)
    return not (has_ids or has_labels)


def _summary(arranged: Arranged) -> Phrase:
    layout = arranged.layout
    used = [*layout.features] if layout.text is None else [*layout.features, layout.text]
    return Phrase(
        "Rows read: {count:,}, from line {line} on. Columns used: {columns}.",
        count=len(arranged.table.rows),
        line=arranged.table.lines[0],
        columns=listed([arranged.columns[column] for column in used]),
    )
