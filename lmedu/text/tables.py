"""Tables as people save them: CSV in any dialect, pasted cells or xlsx, to rows of strings."""

import io
import itertools
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import data_in
from lmedu.text.files import Source, limit_of, name_of, options_of, read_bytes, to_utf8
from lmedu.text.quotes import Row, delimited_rows

DELIMITERS = ["\t", ";", ",", "，", "；", "、"]
NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)", re.IGNORECASE)
FRACTION = re.compile(r"(-?\d{1,15})[/⁄]([1-9]\d{0,14})")
RAISED = re.compile(r"(?<=[\d)）])[⁺⁻]?[⁰¹²³⁴-⁹]+")
FRACTION_SIGN = re.compile(r"(?<=\d)([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/⁄][₀-₉])")
NUMBERS_LINE = re.compile(r"(?m)^(?=.*[\d%％]，)[-\d.．。%％,， ]+$")
# A bar is also a CTC label and occurs in texts, so it separates only if it follows the first word,
# and is not that of P(word | context).
BAR_FIRST = re.compile(r"(?!\W*[Pp]r?[(（][^)）]*\|) *([^\s|,;，；]+ *)?\|")
SHEET_ROWS, ROW_TAGS = 2**20, 2**20  # the most in any spreadsheet, and its XML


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
    most_cells = min(limits.TABLE_CELLS, limit_of(source, limits.TABLE) // 4)
    if data.startswith(ZIP_MAGIC):
        rows = _workbook_rows(data, name, limit_of(source, limits.WORKBOOK), most_cells)
        return _tidy(name, rows, "", most_cells)
    text = data_in(to_utf8(data, source).decode(), name).text
    if NUMBERS_LINE.search(text[:10_000]) and "\t" not in text:
        text = text.replace("，", ",")  # a Chinese keyboard mixes both commas between numbers
    _check_cells(name, text.count("\n"), most_cells)  # counted first: cutting takes the memory
    lines = text.split("\n")
    delimiter = _delimiter(lines)
    _check_cells(name, text.count(delimiter), most_cells)
    rows = delimited_rows(lines, delimiter, name, options_of(source).multiline_cells)
    return _tidy(name, rows, delimiter, most_cells)


def parse_number(cell: str) -> float | None:
    """The number in a cell such as `0.25`, `0,25`, `25%`, `1/4` or `０．２５`, or None."""
    cell = in_plain_digits(cell).strip().replace("−", "-").replace("–", "-")
    digits = cell.removesuffix("%").rstrip().replace(",", ".").replace("。", ".")
    if not NUMBER.fullmatch(digits):
        fraction = FRACTION.fullmatch(cell)
        return int(fraction[1]) / int(fraction[2]) if fraction else None
    return float(digits) / 100 if cell.endswith("%") else float(digits)


def in_plain_digits(typed: str) -> str:
    """Unicode's plain form. On its own, that would turn 2² into 22, and 1½ into 11/2."""
    if typed.isascii():
        return typed
    spaced = FRACTION_SIGN.sub(r" \g<0>", typed)
    return unicodedata.normalize("NFKC", RAISED.sub(r"^\g<0>", spaced))


def _delimiter(lines: list[str]) -> str:
    """The separator that gives the first lines the most regular shape."""
    sample = [line[:2000] for line in itertools.islice(filter(str.strip, lines), 100)]
    body = sample[min(3, len(sample) // 2) :]  # below any title
    if all(map(_is_spaced_numbers, body)):
        return " "
    plain = re.sub(r'"[^"\n]*"', "x", "\n".join(body))
    everywhere = _on_most_lines(plain)
    # A comma also occurs in sentences and decimals, so a tab or semicolon on every line wins.
    if "\t" in everywhere:
        return "\t"
    if all(map(BAR_FIRST.match, body)):
        return "|"
    if ";" in everywhere:
        plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)
    unpunctuated = re.sub(r"([,;] |[，；、])(?=[^\W\d])", " ", plain)
    scattered = [d for d in DELIMITERS if 3 * sum(d in line for line in sample) > len(sample)]
    likely = _on_most_lines(unpunctuated) or everywhere or scattered
    return max(likely, key=lambda delimiter: _regularity(plain, delimiter), default=" ")


def _regularity(text: str, delimiter: str) -> float:
    """High if the rows are wide and have few different widths.

    This is the pattern score of van den Burg, Nazábal and Sutton (2019).
    """
    rows_of_width = Counter(line.count(delimiter) + 1 for line in text.split("\n"))
    scores = [rows * (width - 1) / width for width, rows in rows_of_width.items()]
    return sum(scores) / len(scores)


def _is_spaced_numbers(line: str) -> bool:
    """Whether only spaces stand between the numbers, so that any comma is a decimal one."""
    numbers = [parse_number(cell) for cell in line.split()]
    return len(numbers) > 1 and None not in numbers and not re.search(r"\t|[,，]\s|\s[,，]", line)


def _on_most_lines(text: str) -> list[str]:
    lines = text.split("\n")
    return [d for d in DELIMITERS if sum(d in line for line in lines) > 0.7 * len(lines)]


def _workbook_rows(data: bytes, name: str, limit: int, most_cells: int) -> list[Row]:
    """The first sheet that holds a table: a cover sheet has one column only."""
    import openpyxl

    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(data)), name, limit)
        narrow: list[Row] = []
        cells = characters = 0
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some programs store a wrong size
            rows = []
            for line, values in enumerate(
                sheet.values if sheet.sheet_state == "visible" else (), 1
            ):
                if line > SHEET_ROWS:
                    raise ValueError("no spreadsheet has this row")
                cells += len(values)
                _check_cells(name, cells, most_cells)
                if values.count(None) < len(values):
                    rows.append((line, ["" if value is None else str(value) for value in values]))
                    characters += sum(map(len, rows[-1][1]))  # many cells can share one string
                    limits.check_size(name, characters, limit)
            if any(len(row) - row.count("") > 1 for _line, row in rows):
                return rows
            narrow = narrow or rows
        return narrow
    except (InputError, MemoryError):
        raise
    except Exception:  # the zip and XML readers raise many kinds of error on damaged bytes
        raise InputError(
            "{file} is not a readable .xlsx workbook; save it again as .xlsx or CSV", file=name
        ) from None


def _check_workbook(archive: zipfile.ZipFile, name: str, limit: int) -> None:
    """Before parsing, which holds a whole row at some hundred bytes a tag."""
    limits.check_size(name, sum(member.file_size for member in archive.infolist()), limit)
    for xml in (archive.read(path) for path in archive.namelist() if "worksheets/" in path):
        if any(row[0].count(b"<") > ROW_TAGS for row in re.finditer(rb"(?s).*?(row>|$)", xml)):
            raise ValueError("no spreadsheet has so long a row")


def _check_cells(name: str, cells: int, limit: int) -> None:
    if cells > limit:
        raise InputError(
            "{file} has more than {limit:,} cells, which is the limit; use a smaller part",
            file=name,
            limit=limit,
        )


def _tidy(name: str, numbered: Iterable[Row], delimiter: str, most_cells: int) -> Table:
    rows, lines, width = [], [], 0
    for line, cells in numbered:
        cells = list(map(str.strip, cells))
        width = max(width, len(cells))
        if any(cells):
            rows.append(cells)
            lines.append(line)
        _check_cells(name, width * len(rows), most_cells)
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
