"""What the columns of a list of n-grams hold: words, the probability, or a student's working."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.extra_lines import without_summary
from lmedu.text.tables import Table, parse_number

CURRENT = r"w_?[{(\[]?[int][})\]]?"  # w_i
EARLIER = r"w_?[{(\[]?[int] ?[-−] ?(?P<distance>\d)[})\]]?"  # w_{i-1}
CONTEXT = re.compile(
    rf"(?i)context|history|given|prev(ious)?([ _]words?)?|上下文|上文|历史|前一个?词|{EARLIER}"
)
WORD = re.compile(rf"(?i)(next[ _])?(word|token)|next|单?词|词语|下一个?词|{CURRENT}")
NGRAM = re.compile(r"(?i)(uni|bi|tri|[n\d]-?)grams?|(w|word|token|词)[ _]?\d|.元(组|语法)?|词对")
PROBABILITY = re.compile(r"(?i)p|probs?|probability|p ?\(.*\)|(条件)?概率")
ROW_NUMBER = re.compile(
    r"(?i)|#|№|(s[./] ?)?(no?|nr|num|number)\.?|id|index|row|rank|unnamed: 0|[序编行]号"
)
WORKING = re.compile(
    r"(?i)(.*[ _])?(counts?|freq(uency)?|occurrences|total|numerator|denominator)([ _(（].*)?"
    r"|[cn#]( ?[(（].*)?|v|cnt|fraction|decimal|-?(log|ln)[\d₂ _]*(p|prob|probability)?( ?\(.*)?"
    r"|.*(次数|频[数次率]|计数|总数|词频)([(（].*)?|分[子母]|对数(概率)?"
)
REMARK = re.compile(
    r"(?i)working|calculation|formula|notes?|remarks?|comments?|计算(过程)?|公式|备注"
)


def without_working(table: Table) -> Table:
    """A list without its columns of counts, row numbers and remarks. A grid stays as it is."""
    rows = _under_headings(table)
    if rows is None or not _is_list(rows):
        return table
    if not _has_header(rows[0]):
        for place, cells in enumerate(list(zip(*rows))[:-1], 1):
            if _are_numbers(cells):
                _tell_of_numbers(table.name, str(place))
        return table
    listed = without_summary(replace(table, rows=rows))
    header = rows[0]
    places = range(len(header))
    columns = [column[1:] for column in zip(*listed.rows)]
    prob = next((i for i in places if PROBABILITY.fullmatch(header[i])), places[-1])
    working = [i for i in places if i != prob and _is_working(header[i], columns[i])]
    words = [i for i in places if i != prob and i not in working]
    if not words:  # as in `number,probability`, for a die
        return table
    has_text = any(_is_text(cell) for i in words for cell in columns[i])
    for i in words:
        if _are_numbers(columns[i]) and not _names_words(header[i]):
            if has_text:
                raise InputError(
                    "{file}: column {column} has only numbers; delete it, or head it “word” or "
                    "“context” if they are words, or “probability” if it alone has probabilities. "
                    "From a grid, delete the columns of counts",
                    file=table.name,
                    column=_label(header, i),
                )
            _tell_of_numbers(table.name, _label(header, i))
    for i in working:
        told = Phrase(
            "{file}: column {column} was left out, as it has neither words nor the probability.",
            file=table.name,
            column=_label(header, i),
        )
        tell(told)
    kept = [[row[i] for i in (*words, prob)] for row in listed.rows]
    return replace(listed, rows=kept)


def distance(heading: str) -> int:
    """How far before the word a context's column stands: 2 for `w_{i-2}`, and 0 if unsaid."""
    found = CONTEXT.fullmatch(heading)
    return int(found["distance"] or 0) if found else 0


def ends_in_probability(header: Sequence[str]) -> bool:
    """Whether this heads a list. A grid has an empty corner, or has p among other letters."""
    if len(header) < 2 or not header[0] or len(header[-2]) == len(header[-1]) == 1:
        return False
    return bool(PROBABILITY.fullmatch(header[-1]))


def names_working(heading: str) -> bool:
    return bool(WORKING.fullmatch(heading) or REMARK.fullmatch(heading))


def _under_headings(table: Table) -> list[list[str]] | None:
    """Cut at spaces, the words under one heading take several cells. None if it has no name."""
    if table.delimiter != " ":
        return table.rows
    header, *body = rows = [list(filter(None, row)) for row in table.rows]
    if all(len(row) == len(header) for row in body):
        return rows
    start = next((i for i, heading in enumerate(header) if _names_words(heading)), None)
    if start is None or not _has_header(header) or any(len(row) < len(header) for row in body):
        return None
    for row in body:
        cells = slice(start, start + 1 + len(row) - len(header))
        row[cells] = [" ".join(row[cells])]
    return rows


def _is_list(rows: list[list[str]]) -> bool:
    """In a grid, every column but the first has probabilities, and any word may head it."""
    header, *body = rows
    if len(header) < 3 or not body:
        return False
    inner = list(zip(header, zip(*body)))[1:-1]
    if any(_are_text(cells) for _heading, cells in inner):
        return True
    if not _has_header(header):
        return bool(header[0]) and not header[-1].isdigit()
    if any(WORKING.fullmatch(heading) and _are_counts(cells) for heading, cells in inner):
        return True
    return ends_in_probability([heading for heading in header if not names_working(heading)])


def _has_header(first_row: list[str]) -> bool:
    last = list(filter(None, first_row))[-1]
    return any(map(str.isalpha, last)) and parse_number(last) is None


def _names_words(heading: str) -> bool:
    return any(name.fullmatch(heading) for name in (CONTEXT, WORD, NGRAM))


def _is_working(heading: str, cells: Sequence[str]) -> bool:
    """The cells must bear the heading out: `c` may also head the third word."""
    if ROW_NUMBER.fullmatch(heading) and _are_numbers(cells) and len(set(cells)) == len(cells):
        return True
    return bool(REMARK.fullmatch(heading) or (WORKING.fullmatch(heading) and not _are_text(cells)))


def _is_text(cell: str) -> bool:
    """Markers aside, since they also stand among words that are numbers."""
    return any(map(str.isalpha, re.sub("</?s>", "", cell))) and parse_number(cell) is None


def _are_text(cells: Sequence[str]) -> bool:
    return 2 * sum(map(_is_text, cells)) > len(cells)


def _are_numbers(cells: Sequence[str]) -> bool:
    return any(cells) and all(parse_number(cell) is not None for cell in cells if cell)


def _are_counts(cells: Sequence[str]) -> bool:
    """Whole numbers, but not a mix of 0 and 1, which a column of probabilities may be."""
    return all(map(str.isdigit, cells)) and set(cells) not in ({"0"}, {"0", "1"})


def _label(header: list[str], index: int) -> str:
    return f"“{header[index][:40]}”" if header[index] else str(index + 1)


def _tell_of_numbers(name: str, column: str) -> None:
    told = Phrase(
        "{file}: the numbers in column {column} were read as words. If they are counts or row "
        "numbers, delete the column.",
        file=name,
        column=column,
    )
    tell(told)
