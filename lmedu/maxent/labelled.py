"""Labelled text in a table: one column of labels, one of messages."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.events import Events, label_key, make_events
from lmedu.text.files import Source, Upload, read_lines, read_utf8
from lmedu.text.splitting import Tokenisation, looks_unspaced, spaced, split
from lmedu.text.tables import Table, read_table

Column = str | int | None  # a heading, a position from 1, or None to recognise it
LABEL_HEADINGS = {"label", "labels", "class", "category", "outcome", "target", "type", "v1"}
LABEL_HEADINGS |= {
    "sentiment",
    "polarity",
    "intent",
    "topic",
    "标签",
    "类别",
    "分类",
    "類別",
    "標籤",
}
TEXT_HEADINGS = {"text", "message", "sms", "content", "body", "sentence", "review", "email", "v2"}
TEXT_HEADINGS |= {"文本", "内容", "短信", "评论", "內容"}
SAMPLE_BYTES = 20_000
SENTENCE_END = re.compile(r"\w[.?!](?: |$)|[。？！]")


@dataclass(frozen=True)
class Layout:
    """Where the labels and messages are. Columns count from 0 here."""

    header: bool
    label: int
    text: int


def read_labelled(
    source: Source,
    *,
    label_column: Column = None,
    text_column: Column = None,
    header: bool | None = None,
    tokens: Tokenisation = "prose",
    bias: bool = True,
) -> Events:
    """One event a row, whose predicates are the distinct words of its message."""
    table = read_table(source)
    layout = find_layout(table, label_column, text_column, header)
    return labelled_events(table, layout, tokens, bias)


def holds_messages(source: Source) -> bool:
    """Is this clearly a table of labelled text, whatever its name? In doubt, it is events."""
    head = read_utf8(source)[:SAMPLE_BYTES].rpartition(b"\n")[0]
    if not re.search("[\t,;，；]", head.decode()):
        return False
    try:
        table = read_table(Upload("", head))
        layout = find_layout(table)
    except InputError:
        return False
    texts = [row[layout.text] for row in table.rows]
    fields = sum(len(text.split()) for text in texts)
    if table.delimiter == " " or 2 * sum(text.count("=") for text in texts) > fields:
        return False
    # Events too may have a tab after the outcome, or commas among their predicates.
    if 2 * sum(" " in row[layout.label] for row in table.rows) > len(texts):
        return False
    sentences = sum(bool(SENTENCE_END.search(text)) for text in texts)
    label_last = table.delimiter == "\t" and layout.text < layout.label and fields > 3 * len(texts)
    return label_last or 3 * sentences > len(texts)


def labelled_events(
    table: Table, layout: Layout, tokens: Tokenisation = "prose", bias: bool = True
) -> Events:
    """The events in a table that has been read already."""
    table = _without_footer(table, layout)
    rows, lines = table.rows[layout.header :], table.lines[layout.header :]
    spill = _spill_columns(table, layout)
    _check_rows(table, layout, spill)
    texts = _texts(table, layout, spill)
    labels = _one_spelling([row[layout.label] for row in rows])
    # One call cuts every message, which is much faster than a call for each.
    cut = spaced("\n".join(text.replace("\n", " ") for text in texts), tokens).split("\n")
    events = make_events(zip(labels, map(split, cut)), tokens=tokens, bias=bias)
    if tokens == "spaces" and looks_unspaced(events.predicates[:1000]):
        raise InputError(
            "{file} looks like Chinese without spaces, so each clause would be one word; "
            "split it as prose or by character, or put spaces between the words",
            file=table.name,
        )
    notice = Phrase(
        "Read {count:,} messages from line {line} on: labels in column {label}, text in column "
        "{text}.",
        count=len(rows),
        line=table.lines[-len(rows)],
        label=layout.label + 1,
        text=layout.text + 1,
    )
    places = np.array(lines, np.int64)
    return replace(events, name=table.name, lines=places, texts=tuple(texts), notices=(notice,))


def read_messages(source: Source) -> list[str]:
    """The column of a table that is headed as text; failing that, every line."""
    table = read_table(source)
    headings = [label_key(cell) for cell in table.rows[0]]
    named = [column for column, heading in enumerate(headings) if heading in TEXT_HEADINGS]
    if not named or table.delimiter == " ":
        lines = read_lines(source)
        return lines[label_key(lines[0]) in TEXT_HEADINGS :]
    layout = Layout(True, named[0], named[0])
    return _texts(table, layout, _spill_columns(table, layout))


def _texts(table: Table, layout: Layout, spill: list[int]) -> list[str]:
    glue, parts = f"{table.delimiter.strip()} ", [layout.text, *spill]
    rows = table.rows[layout.header :]
    return [glue.join(filter(None, (row[column] for column in parts))) for row in rows]


def _without_footer(table: Table, layout: Layout) -> Table:
    """A last row that holds only a label of its own is a note, not a class."""
    labels = Counter(label_key(row[layout.label]) for row in table.rows)
    last = table.rows[-1]
    if len(labels) > 2 and not last[layout.text] and labels[label_key(last[layout.label])] == 1:
        return replace(table, rows=table.rows[:-1], lines=table.lines[:-1])
    return table


def _check_rows(table: Table, layout: Layout, spill: list[int]) -> None:
    for row, line in zip(table.rows[layout.header :], table.lines[layout.header :]):
        if not row[layout.label]:
            raise InputError(
                "{file}, line {line} has no label; add one, or delete the row",
                file=table.name,
                line=line,
            )
        if layout.label > layout.text and any(row[column] for column in spill):
            raise InputError(
                "{file}, line {line} has more cells than the others; put its text in quotes",
                file=table.name,
                line=line,
            )


def find_layout(
    table: Table, label: Column = None, text: Column = None, header: bool | None = None
) -> Layout:
    """Recognise whatever is not given: labels repeat, and messages are long."""
    if len(table.rows[0]) < 2:
        raise InputError(
            "{file} has one column only; it needs a label and a text in each row, with a tab or "
            "a comma between them",
            file=table.name,
        )
    headings = [label_key(cell) for cell in table.rows[0]]
    label_at, text_at = _position(table, label), _position(table, text)
    if label_at is None:
        label_at = _label_column(table, headings, text_at)
    if text_at is None:
        text_at = _text_column(table, headings, label_at)
    if label_at == text_at:
        raise InputError("the labels and the text must be in different columns")
    if header is None:
        named = any(isinstance(given, str) and not given.isdecimal() for given in (label, text))
        header = named or _starts_with_header(table, label_at, text_at)
    return Layout(header, label_at, text_at)


def _position(table: Table, column: Column) -> int | None:
    if column is None:
        return None
    key, headings = label_key(str(column)), [label_key(cell) for cell in table.rows[0]]
    if key.isdecimal() and len(key) < 10 and 1 <= int(key) <= len(headings):
        return int(key) - 1
    if key in headings and not key.isdecimal():
        return headings.index(key)
    raise InputError(
        "{file} has no column {column!r}; give a position from 1 to {count}, or a heading from "
        "its first row: {headings}",
        file=table.name,
        column=column,
        count=len(headings),
        headings=", ".join(cell[:30] for cell in table.rows[0][:10] if cell),
    )


def _label_column(table: Table, headings: list[str], taken: int | None) -> int:
    free = [column for column in range(len(headings)) if column != taken]
    if table.delimiter == " ":
        return free[0]

    def unlikeliness(column: int) -> tuple[int, ...]:
        cells = [row[column] for row in table.rows[1:] or table.rows]
        distinct = {label_key(cell) for cell in set(cells)}
        patchy = 2 * cells.count("") > len(cells)
        misnamed = (headings[column] in TEXT_HEADINGS) - (headings[column] in LABEL_HEADINGS)
        # A constant column says nothing, unless the only other one is the text.
        constant = len(distinct) < 2 < len(headings)
        return misnamed, patchy, constant, len(distinct), sum(map(len, distinct))

    return min(free, key=unlikeliness)


def _text_column(table: Table, headings: list[str], taken: int) -> int:
    free = [column for column in range(len(headings)) if column != taken]
    if table.delimiter == " ":
        return free[0]

    def likeliness(column: int) -> tuple[bool, int]:
        letters = sum(sum(map(str.isalpha, row[column][:500])) for row in table.rows[:200])
        return headings[column] in TEXT_HEADINGS, letters

    return max(free, key=likeliness)


def _starts_with_header(table: Table, label: int, text: int) -> bool:
    """A heading is a label that never comes again, above a short cell."""
    first, rest = table.rows[0], Counter(label_key(row[label]) for row in table.rows[1:])
    heading, text_heading = label_key(first[label]), label_key(first[text])
    if first == [str(column) for column in range(len(first))]:  # as pandas names columns
        return any(not row[text].isdecimal() for row in table.rows[1:])
    if heading in rest:
        return False
    if not heading or heading in LABEL_HEADINGS or text_heading in TEXT_HEADINGS:
        return True
    short = len(text_heading.split()) <= 3 and len(text_heading.encode()) <= 24
    wordy = all(heading.count(" ") > other.count(" ") + 1 for other in rest)  # as a form asks
    short = short or wordy
    return short and table.delimiter != " " and len(rest) > 1 and 2 * len(rest) <= rest.total()


def _spill_columns(table: Table, layout: Layout) -> list[int]:
    """The unnamed or ragged columns at the right, where unquoted commas put the rest of a text."""
    after = range(max(layout.label, layout.text) + 1, len(table.rows[0]))
    if layout.header:
        stray = [not table.rows[0][column] for column in after]
    else:
        stray = [not all(row[column] for row in table.rows) for column in after]
    return list(after) if all(stray) or table.delimiter == " " else []


def _one_spelling(labels: list[str]) -> list[str]:
    """Each label in its commonest spelling."""
    commonest: dict[str, str] = {}
    spelling = {
        label: commonest.setdefault(label_key(label), " ".join(label.split()))
        for label, _ in Counter(labels).most_common()
    }
    return [spelling[label] for label in labels]
