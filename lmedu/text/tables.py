"""Tables as people save them: CSV in any dialect, pasted cells or xlsx, to rows of strings."""

import csv
import io
import itertools
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.files import Source, limit_of, name_of, read_bytes, to_utf8

DELIMITERS = ["\t", ";", ",", "，", "；"]
NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)", re.IGNORECASE)

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

csv.field_size_limit(2**31 - 1)  # real files hold the odd enormous message


@dataclass(frozen=True)
class Table:
    """The rows of a file, padded to one width, without its title and empty rows or margins.

    Cells are stripped strings: `null`, `NA` and `nan` are words. A header, if any, is `rows[0]`.
    Row i starts on line `lines[i]` of the file. `delimiter` is empty for a workbook.
    """

    name: str
    rows: list[list[str]]
    lines: list[int]
    delimiter: str = ""


def read_table(source: Source) -> Table:
    """The table in `source`. Lines with no other separator are cut at spaces."""
    name, data = name_of(source), read_bytes(source, limits.TABLE)
    if data.startswith(ZIP_MAGIC):
        return _tidy(name, _sheet_rows(data, name, limit_of(source, limits.TABLE)), "")
    text = to_utf8(data, name).decode()
    if re.search(r"(?m)^[-\d.．%％,， ]*[\d%％]，\s*[-\d]", text[:10_000]) and "\t" not in text:
        text = text.replace("，", ",")  # a Chinese keyboard mixes both commas between numbers
    lines = text.split("\n")
    delimiter = _delimiter(lines)
    return _tidy(name, _delimited_rows(lines, delimiter), delimiter)


def parse_number(cell: str) -> float | None:
    """The number in a cell such as `0.25`, `0,25`, `25%` or `０．２５`, or None."""
    cell = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    digits = cell.removesuffix("%").rstrip().replace(",", ".").replace("。", ".")
    if not NUMBER.fullmatch(digits):
        return None
    return float(digits) / 100 if cell.endswith("%") else float(digits)


def _delimiter(lines: list[str]) -> str:
    """The separator that gives the first lines the most regular shape."""
    from clevercsv.detect_pattern import pattern_score
    from clevercsv.dialect import SimpleDialect

    sample = [line[:2000] for line in itertools.islice(filter(str.strip, lines), 100)]
    body = sample[min(3, len(sample) // 2) :]  # below any title
    if body and all(re.fullmatch(r"( *-?\d+(,\d+)?%? +)+-?\d+,\d+%? *", line) for line in body):
        return " "  # decimal commas between spaces
    plain = re.sub(r'"[^"\n]*"', "x", "\n".join(body)).split("\n")
    everywhere = [d for d in DELIMITERS if sum(d in line for line in plain) > 0.7 * len(plain)]
    # A comma also occurs in sentences and decimals, so a tab or semicolon on every line wins.
    if everywhere[:1] == ["\t"]:
        return "\t"
    masked = (
        re.sub(r"(?<=\d),(?=\d)", ".", "\n".join(plain)) if ";" in everywhere else "\n".join(plain)
    )
    present = everywhere or [d for d in DELIMITERS if 3 * sum(d in s for s in sample) > len(sample)]
    return max(present, key=lambda d: pattern_score(masked, SimpleDialect(d, "", "")), default=" ")


def _delimited_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Quotes count where they are well formed; elsewhere they are part of the text."""
    start = 0
    while start < len(lines):
        cells, length = lines[start].split(delimiter), 1
        if '"' in lines[start]:
            following = (lines[i] + "\n" for i in range(start, len(lines)))
            reader = csv.reader(following, delimiter=delimiter, strict=True, skipinitialspace=True)
            try:
                quoted = next(reader)
            except csv.Error:
                pass
            else:
                # In a raw tab file, two stray quotes would swallow the rows between them.
                if not any("\n" in cell and "\t" in cell for cell in quoted):
                    cells, length = quoted, reader.line_num
        yield start + 1, list(filter(None, cells)) if delimiter == " " else cells
        start += length


def _sheet_rows(data: bytes, name: str, limit: int) -> Iterator[Row]:
    """The rows of a workbook's first sheet that holds anything."""
    import openpyxl

    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        limits.check_size(name, sum(member.file_size for member in members), limit)
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some programs store a wrong size
            filled = False
            for line, values in enumerate(sheet.values, 1):
                filled = filled or any(value is not None for value in values)
                yield line, ["" if value is None else str(value) for value in values]
            if filled:
                return
    except InputError:
        raise
    except Exception:  # the zip and XML readers raise many kinds of error on damaged bytes
        raise InputError(
            "{file} is not a readable .xlsx workbook; save it again as .xlsx or CSV", file=name
        ) from None


def _tidy(name: str, numbered: Iterable[Row], delimiter: str) -> Table:
    rows, lines, width = [], [], 0
    for line, cells in numbered:
        cells = list(map(str.strip, cells))
        width = max(width, len(cells))
        if any(cells):
            rows.append(cells)
            lines.append(line)
        if width * len(rows) > limits.TABLE_CELLS:
            raise InputError(
                "{file} has more than {limit:,} cells, which is the limit; use a smaller part",
                file=name,
                limit=limits.TABLE_CELLS,
            )
    if not rows:
        raise InputError("{file} is empty; give a table with at least one row", file=name)
    title = _title_length(rows)
    rows = [row + [""] * (width - len(row)) for row in rows[title:]]
    used = [column for column in range(width) if any(row[column] for row in rows)]
    if (used[0], used[-1]) != (0, width - 1):
        rows = [row[used[0] : used[-1] + 1] for row in rows]
    return Table(name, rows, lines[title:], delimiter)


def _title_length(rows: list[list[str]]) -> int:
    """How many rows at the top hold a lone phrase, in a table that is otherwise wider."""
    filled = [list(filter(None, row)) for row in rows[:100]]
    widths = Counter(len(cells) for cells in reversed(filled))
    if widths.most_common(1)[0][0] == 1:
        return 0
    lone = (len(cells) == 1 and _is_phrase(cells[0]) for cells in filled)
    return sum(itertools.takewhile(bool, lone))


def _is_phrase(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and parse_number(cell) is None
