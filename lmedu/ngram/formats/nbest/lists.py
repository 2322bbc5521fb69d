"""Reading an n-best file into one list for each utterance.

Hypotheses of different utterances must never compete. A new list begins at an escape line, at a
repeated header, where the utterance's id changes, where the ranks start again, and where the
reference changes.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.rescoring import Hypothesis
from lmedu.ngram.formats.nbest.columns import Entry, read_columns
from lmedu.ngram.formats.nbest.fields import headings, is_header
from lmedu.ngram.formats.nbest.hypotheses import (
    HEADERS,
    IN_BRACKETS,
    THREE_FIELDS,
    Line,
    no_hypotheses,
    parse_srilm,
)
from lmedu.ngram.formats.nbest.scales import Scale
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import read_data
from lmedu.text.extra_lines import tell_comments, without_summary
from lmedu.text.files import Source, Upload, in_memory, name_of, read_bytes
from lmedu.text.tables import Table, read_table

BlankLines = Literal["separate", "ignore"]

COMMENT = re.compile(r"#(?!\d|[,;\t])")  # "#2" is a rank, and "#," is the heading of the ranks
JSON = re.compile(r'[\[{]\s*($|[\[{"])')
EMPTY_ROW = " \t,;|:-=`"  # empty cells, or a rule across the table


@dataclass(frozen=True)
class NBestList:
    """The hypotheses of one utterance. `title` is its id or its escape line, if it has one.

    `reference` is what was really said, if the file has a column for that.
    """

    title: str
    hypotheses: tuple[Hypothesis, ...]
    reference: str = ""


@dataclass
class Section:
    """The lines after a header or an escape line, in blocks between blank lines and comments."""

    title: str = ""
    blocks: list[list[Line]] = field(default_factory=list)


def read_nbest(
    source: Source,
    escape: str | None = None,
    *,
    columns: str | None = None,
    scale: Scale = "auto",
    blank_lines: BlankLines | None = None,
) -> tuple[NBestList, ...]:
    """The lists in a file: in SRILM's formats, Moses's, or a table of texts and scores.

    Where the file does not settle how to read it, the error names the argument that does:
    `columns` such as "id score text" or "srilm"; the `scale` of a table's scores; or whether
    `blank_lines` separate utterances.
    """
    if blank_lines not in (None, "separate", "ignore"):
        raise InputError("blank_lines must be separate or ignore")
    name = name_of(source)
    texts = _texts(source)
    sections, header = _sections(name, texts, escape)
    if not sections:
        raise no_hypotheses(name)
    _drop_totals(sections[-1], header)
    lines = [line for section in sections for block in section.blocks for line in block]
    if columns == "srilm" or (not columns and _is_srilm(lines, header)):
        entries = [Entry(None, parse_srilm(line, line.number == len(texts))) for line in lines]
    else:
        entries = read_columns(lines, header, columns, scale)
    is_marked = len(sections) > 1 or (header is not None and header.text.startswith(HEADERS))
    by_line = dict(zip(lines, entries, strict=True))
    is_open = not is_marked and entries[0].utterance is None
    if is_open and _blocks_differ(sections[0], by_line, blank_lines):
        sections = [Section("", [block]) for block in sections[0].blocks]
    lists = _grouped(sections, by_line)
    if len(lists) > 1 and not escape:
        told = Phrase("{file} has the lists of {n:,} utterances.", file=name, n=len(lists))
        notices.tell(told)
    return lists


def _texts(source: Source) -> list[str]:
    """The file's lines. A workbook's rows become lines with tabs."""
    if not isinstance(source, Upload):  # standard input cannot be read twice
        source = in_memory(source, read_bytes(source))
    if not read_bytes(source).startswith(ZIP_MAGIC):
        return read_data(source).split("\n")
    table = read_table(source)
    rows = {n: [" ".join(cell.split()) for cell in row] for n, row in zip(table.lines, table.rows)}
    return ["\t".join(rows.get(number, ())) for number in range(1, table.lines[-1] + 2)]


def _sections(name: str, texts: list[str], escape: str | None) -> tuple[list[Section], Line | None]:
    """The sections that have hypotheses, and the header."""
    sections = [Section()]
    header = None
    comments = 0
    after_gap = True
    for number, text in enumerate(texts, 1):
        line = Line(name, number, text.strip())
        if escape and text.startswith(escape):
            sections.append(Section(text))
        elif JSON.match(line.text):
            raise InputError(
                "{file} is JSON; save it as a table with the columns id, score and text", file=name
            )
        elif line.text.startswith(HEADERS) or is_header(line.text):
            line = line._replace(text=text)  # its first cell may be empty
            _check_same(header, line)
            if header is None and _is_title(sections[-1]):
                comments += sum(map(len, sections[-1].blocks))
                sections[-1].blocks.clear()
            if sections[-1].blocks:
                sections.append(Section())
            header = line
        elif COMMENT.match(line.text):
            comments += 1
        elif line.text.strip(EMPTY_ROW):
            if after_gap or not sections[-1].blocks:
                sections[-1].blocks.append([])
            sections[-1].blocks[-1].append(line._replace(text=text.strip(" ")))
            after_gap = False
            continue
        after_gap = True
    tell_comments(name, comments)
    return [section for section in sections if section.blocks], header


def _drop_totals(section: Section, header: Line | None) -> None:
    """A last row like `Total,-8.0,` would pass for an utterance in which nothing was heard."""
    first, last = section.blocks[0][0], section.blocks[-1][-1]
    width = len(headings(header.text)) if header else 0
    cells = headings(last.text)
    rows = [headings(first.text), cells + [""] * (width - len(cells))]
    if without_summary(Table(last.file, rows, [first.number, last.number])).rows != rows:
        section.blocks[-1].pop()
        section.blocks = list(filter(None, section.blocks))


def _is_title(section: Section) -> bool:
    """Whether these lines, above the first header, have nothing that could be a score."""
    texts = (line.text for block in section.blocks for line in block)
    return not any(re.search(r"(?<![\w-])[-−]\d|(?<![\d.])0[.,]\d|\d%", text) for text in texts)


def _check_same(header: Line | None, line: Line) -> None:
    if header and header.text.strip() != line.text.strip() and not line.text.startswith(HEADERS):
        raise InputError(
            "{file}, line {line}: its score is missing, or these headings differ from the first; "
            "give it a number, or keep one table in a file",
            **line.place,
        )


def _is_srilm(lines: list[Line], header: Line | None) -> bool:
    if header:
        return header.text.lstrip().startswith(HEADERS)
    first = lines[0].text.strip()
    if found := IN_BRACKETS.match(first):
        are_ranks = found[1] in ("0", "1") and not any("(-" in line.text[:3] for line in lines)
        return not are_ranks
    found = THREE_FIELDS.match(first)
    if found is None or found[1] == "1":
        return False
    # A text can begin with two numbers too, but not with a log, or with a count of its words.
    threes = filter(None, (THREE_FIELDS.match(line.text.strip()) for line in lines))
    counts = (int(m[3]) in (0, len(m.string[m.end() :].split())) for m in threes)
    if found[2].startswith("-") or all(counts):
        return True
    raise InputError(
        "{file}, line {line}: the three numbers are SRILM's fields, or else a score and the start "
        "of the text; set columns to “srilm” or to “score text”",
        **lines[0].place,
    )


def _blocks_differ(
    section: Section, entries: dict[Line, Entry], blank_lines: BlankLines | None
) -> bool:
    """Whether the blocks are different utterances. A double-spaced list is one list."""
    if blank_lines or len(section.blocks) == 1:
        return blank_lines == "separate"
    references = [entries[block[0]].reference for block in section.blocks]
    if all(references) and all(earlier != later for earlier, later in pairwise(references)):
        return True
    if all(len(block) == 1 for block in section.blocks):
        if len(set(filter(None, references))) < 2:
            name = section.blocks[0][0].file
            notices.tell(Phrase("{file} was read as one list, with blank lines in it.", file=name))
        return False
    raise InputError(
        "{file}, line {line}: after the blank line or comment, another utterance begins, or else "
        "the same list goes on; set blank_lines to “separate” or to “ignore”",
        **section.blocks[1][0].place,
    )


def _grouped(sections: list[Section], entries: dict[Line, Entry]) -> tuple[NBestList, ...]:
    lists = []
    for section in sections:
        by_utterance: dict[str | None, list[Line]] = {}
        for line in (line for block in section.blocks for line in block):
            by_utterance.setdefault(entries[line].utterance, []).append(line)
        for utterance, lines in by_utterance.items():
            title = f"{section.title} {utterance or ''}".strip()
            for reference, found in _by_reference(lines, entries).items():
                lists.append(NBestList(title, tuple(found), reference))
    return tuple(lists)


def _by_reference(lines: list[Line], entries: dict[Line, Entry]) -> dict[str, list[Hypothesis]]:
    """The hypotheses for each reference. A spreadsheet often has it on the first row only."""
    current = next(filter(None, (entries[line].reference for line in lines)), "")
    found: dict[str, list[Hypothesis]] = {current: []}
    for line in lines:
        utterance, hypothesis, reference = entries[line]
        if reference and reference != current:
            if utterance is not None:
                raise InputError(
                    "{file}, line {line}: the reference changes within utterance “{utterance}”; "
                    "correct it, or set columns with skip for the reference, or for the id or rank",
                    utterance=utterance,
                    **line.place,
                )
            if reference in found:
                raise InputError(
                    "{file}, line {line}: an earlier reference comes again; put the lines of one "
                    "utterance together, or add an id column if it was said twice",
                    **line.place,
                )
            current = reference
        found.setdefault(current, []).append(hypothesis)
    return found
