"""Reading an answer: an n-gram as people write it, a table, or a function to ask."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

from lmedu import limits
from lmedu.errors import InputError
from lmedu.language.models.columns import ends_in_probability, names_working, without_working
from lmedu.language.models.layouts import (
    IN_BRACKETS,
    around_bar,
    named_rows,
    tell_of_header,
    without_totals,
)
from lmedu.language.models.tidying import tidied
from lmedu.ngram.checking.tokens import NGram
from lmedu.text import Corpus, Source
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import read_data
from lmedu.text.extra_lines import tell_comments
from lmedu.text.files import Upload, at_line, in_memory, read_bytes
from lmedu.text.tables import read_table
from lmedu.text.typed import TypedNumber, read_number_or_arithmetic

Cut: TypeAlias = Callable[[str], Sequence[str]]  # a string to its tokens
Entry: TypeAlias = tuple[NGram, TypedNumber]

MOST_NUMBERS = 10_000
PROBED_CONTEXTS, PROBED_WORDS = 20, 30
MARKER = r"(?i)(</?s>|<unk>)"
BULLET = r"(?:[-*•]|\(?(?:\d{1,3}|[a-z])[.)、])"
EQUATION = r"\s*([Pp]r?\s*[(（].*?[)）])\s*[=＝≈:：,，;\t]?(.*)"
WORKING = r"^(?:[^\w\n]|[\dx])*[=＝≈]"  # arithmetic, before its result
MARKED_UP = r"(\*\*|\$\$?|`) ?([Pp]r? ?\(.*?)\1"  # as a chat writes a formula
# Not a single space, as the working may have `0.4 P(tea) = 0.1`.
BEFORE_ANOTHER = (
    rf"(?<=[\d%])(?:[,;，；\t]|\. | and |  ) *+{BULLET}? ?(?=[Pp]r? ?[(（][^()（）]*[)）] *[=＝≈])"
)


def number_of(given: Any) -> TypedNumber:
    """A float has the digits that Python prints for it. Working before a = sign is left out."""
    if isinstance(given, Fraction):
        return TypedNumber(str(given), float(given))
    return read_number_or_arithmetic(re.sub(WORKING, "", str(given)))


def is_number(cell: str) -> bool:
    try:
        number_of(cell)
    except InputError:
        return False
    return True


def names_probability(typed: str) -> bool:
    return "\n" not in typed.strip() and bool(re.match(r"\s*[Pp]r?\s*[(（]|.*[|｜∣]", typed))


def read_sentence(typed: str, cut: Cut) -> NGram:
    """The words of `P(I am Sam)`, with any markers; none if `typed` names something else.

    `P(Sam)` and `P(<s> Sam)` ask for one word only, so they are n-grams.
    """
    inside, bar, _context = around_bar(typed)
    if bar or not IN_BRACKETS.fullmatch(typed.strip()):
        return ()
    words = _words(inside, cut)
    return words if len(words) - words.count("<s>") > 1 else ()


def read_ngram(typed: str, cut: Cut) -> NGram:
    """`P(Sam | I am)`, `Sam | I am` and `I am Sam` are the same n-gram."""
    if read_sentence(typed, cut):
        raise InputError(
            "{typed} is the probability of a sentence; check it on its own, or write a word, a "
            "bar and its context, as in {example}",
            typed=typed,
            example="P(tea | we like)",
        )
    word, bar, context = around_bar(typed)
    if not bar:
        ngram = _words(word, cut)
    elif len(last := _words(word, cut)) == 1:
        ngram = (*_words(context, cut), *last)
    else:
        ngram = ()
    if not ngram:
        raise InputError(
            "{typed} does not name a probability; write one word, a bar and its context, as in "
            "{example}",
            typed=typed,
            example="P(tea | we like)",
        )
    return ngram


def _words(typed: str, cut: Cut) -> NGram:
    """Cutting prose would take a marker apart."""
    parts = re.split(MARKER, typed.translate(str.maketrans("＜＞／", "<>/")))
    cuts = ([part.lower()] if i % 2 else cut(part.strip()) for i, part in enumerate(parts))
    return tuple(itertools.chain.from_iterable(cuts))


def entries_of(table: Any, cut: Cut) -> list[Entry]:
    """The entries of a dictionary from n-grams to numbers, or from contexts to dictionaries."""
    if not isinstance(table, Mapping):  # a pandas table, with a row for each context
        table = table.to_dict("index") if table.ndim == 2 else table.to_dict()
    entries = []
    for key, value in table.items():
        words = read_ngram(key, cut) if isinstance(key, str) else _flat(key)
        if isinstance(value, Mapping):
            entries += [((*words, word), number_of(prob)) for word, prob in value.items()]
        else:
            entries.append((words, number_of(value)))
    return _within_limit(entries)


def _flat(key: Any) -> NGram:
    return tuple(word for part in key for word in ([part] if isinstance(part, str) else part))


def read_entries(source: Source, cut: Cut) -> list[Entry]:
    """A line for each n-gram and its number, or a grid with a row for each context."""
    source = in_memory(source, read_bytes(source, limits.TABLE))
    if not source.data.startswith(ZIP_MAGIC) and (equations := _equations(source)):
        return _within_limit([_equation(source.name, *one, cut) for one in equations])
    table = tidied(read_table(source))
    if table.delimiter == ",":
        _refuse_decimal_commas(table.rows, table.lines)
    rows = named_rows(table) if table.delimiter != " " else None  # or a context has several cells
    if rows is None:
        table = without_working(table)
        rows = [list(filter(None, row)) if table.delimiter == " " else row for row in table.rows]
    is_grid = len(rows) > 1 and (not rows[0][0] or sum(map(is_number, rows[1][-2:])) == 2)
    is_grid &= not is_number(rows[0][-1]) or not rows[0][0]
    is_grid &= not ends_in_probability(rows[0])
    if is_grid and table.delimiter != " ":
        rows = without_totals(rows)
    has_header = is_grid or (len(rows) > 1 and not is_number(rows[0][-1]))
    if has_header and not is_grid:
        tell_of_header(rows[0], table.name)
    entries: list[Entry] = []
    for line, row in list(zip(table.lines, rows))[1 if has_header else 0 :]:
        with at_line(table.name, line):
            entries += _grid_row(rows[0], row, cut) if is_grid else [_listed(row, rows[0], cut)]
    return _within_limit(entries)


def _equations(source: Upload) -> list[tuple[int, str]]:
    """Each of `1. P(tea | like) = 1/2` and its like, with its line. A table has none."""
    lines = enumerate(read_data(source).split("\n"), 1)
    parts = [(line, part) for line, text in lines for part in _parts(text) if part.strip()]
    below_title = list(itertools.dropwhile(lambda one: not re.match(EQUATION, one[1]), parts))
    found = [match for _line, part in below_title if (match := re.match(EQUATION, part))]
    has_signs = any(re.search("[=＝≈]", match[0]) for match in found)
    if not found or len(found) < len(below_title) / (2 if has_signs else 1):
        return []
    titles = parts[: len(parts) - len(below_title)]
    if not has_signs and any(_heads_working(part) for _line, part in titles):
        return []
    kept = [one for one in parts if re.match(EQUATION, one[1]) or _is_answer(one[1])]
    tell_comments(source.name, len(parts) - len(kept))
    return kept


def _parts(line: str) -> list[str]:
    """The equations on a line, without their bullets, Markdown and LaTeX."""
    line = re.sub(MARKED_UP, r"\2", line).replace(r"\mid", "|").replace(r"\approx", "≈")
    line = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", line)
    line = re.sub(rf"^\s*{BULLET}(?=\s*+[Pp])", "", line)
    return re.split(BEFORE_ANOTHER, line)


def _heads_working(line: str) -> bool:
    """Under a header such as `bigram,count,probability`, a line has more numbers than one."""
    _first, *others = re.split("[,，;\t]", line)
    return len(others) > 1 and any(names_working(cell.strip()) for cell in others)


def _is_answer(line: str) -> bool:
    """Or else it is a title, or a header such as `bigram,P(w | h)`."""
    return bool(re.search(r"[=＝≈]|\b0[.,]\d|\d/\d|\d%", line))


def _equation(file: str, line: int, typed: str, cut: Cut) -> Entry:
    with at_line(file, line):
        found = re.match(EQUATION, typed)
        if not found:
            raise InputError(
                "this line is unlike the others; write it as in {example}, or delete it",
                example="P(tea | we like) = 1/2",
            )
        after_working = re.split("[=＝≈]", found[2])[-1].strip(" ,;，；")
        return read_ngram(found[1], cut), number_of(after_working)


def _refuse_decimal_commas(rows: list[list[str]], lines: list[int]) -> None:
    for line, row in zip(lines, rows):
        if len(row) > 1 and re.search(r"(^|\s)0$", row[-2]) and re.fullmatch(r"\d\d+", row[-1]):
            raise InputError(
                "on line {line}, a comma could separate cells or mark decimals; "
                "write decimals with a point, or put tabs between the cells",
                line=line,
            )


def _listed(row: list[str], header: list[str], cut: Cut) -> Entry:
    *words, number = filter(None, row)
    if not words or not (row[-1] or is_number(number)):
        raise InputError("the row needs its words and then a number; complete it, or delete it")
    if len(words) == 2 and unicodedata.normalize("NFKC", header[0]).lower() in ("word", "w", "词"):
        words.reverse()
    return read_ngram(" ".join(words), cut), number_of(number)


def _grid_row(header: list[str], row: list[str], cut: Cut) -> Iterator[Entry]:
    """Cut at spaces, the header may lack its corner, and a context may take several cells."""
    width = len(list(itertools.takewhile(lambda cell: not cell or is_number(cell), row[:0:-1])))
    if not width or width < len(header) - 1 or width > len(header):
        raise InputError("the row needs its context, and then a number under each word")
    context = _words(" ".join(row[:-width]), cut)
    for word, cell in zip(header[-width:], row[-width:]):
        if cell:
            yield (*context, *read_ngram(word, cut)), number_of(cell)


def _within_limit(entries: list[Entry]) -> list[Entry]:
    if not 0 < len(entries) <= MOST_NUMBERS:
        raise InputError(
            "the table has {count:,} numbers; give from 1 to {limit:,}",
            count=len(entries),
            limit=MOST_NUMBERS,
        )
    return entries


def ngrams_to_ask(test: Corpus, words: Sequence[str], order: int | None) -> list[NGram]:
    """Each token of `test` with its context, and then other `words` after the first contexts.

    Those others find a fault that the test text happens to avoid, such as one in the back-off.
    """
    marked = (("<s>", *sentence, "</s>") for sentence in test)
    prefixes = (line[:stop] for line in marked for stop in range(2, len(line) + 1))
    tokens = list(dict.fromkeys(prefix[-order:] if order else prefix for prefix in prefixes))
    contexts = list(dict.fromkeys(ngram[:-1] for ngram in tokens))[:PROBED_CONTEXTS]
    others = [(*context, word) for context in contexts for word in words]
    return list(dict.fromkeys([*tokens[:MOST_NUMBERS], *others]))


def asked(prob: Callable[[str, NGram], Any], ngram: NGram) -> TypedNumber:
    value = prob(ngram[-1], ngram[:-1])
    if not isinstance(value, Real):
        raise InputError(
            "the function returns {value} for {ngram}; return the probability as a number",
            value=repr(value),
            ngram=" ".join(ngram),
        )
    return TypedNumber(f"{float(value):.7g}", float(value))
