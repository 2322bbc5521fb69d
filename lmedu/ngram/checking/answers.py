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
from lmedu.i18n import Phrase
from lmedu.language.models.layouts import named_rows, without_equals_signs, without_totals
from lmedu.ngram.checking.tokens import NGram
from lmedu.notices import tell
from lmedu.text import Corpus, Source
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import read_data
from lmedu.text.files import Upload, in_memory, read_bytes
from lmedu.text.tables import read_table
from lmedu.text.typed import TypedNumber, read_number_or_arithmetic

Cut: TypeAlias = Callable[[str], Sequence[str]]  # a string to its tokens
Entry: TypeAlias = tuple[NGram, TypedNumber]

MOST_NUMBERS = 10_000
PROBED_CONTEXTS, PROBED_WORDS = 20, 30
MARKER = r"(?i)(</?s>|<unk>)"
BULLET = r"(?:[-*•]|\(?(?:\d{1,3}|[a-z])[.)、])"
EQUATION = r"\s*([Pp]\s*[(（].*?[)）])\s*[=＝≈:：,，;\t]?(.*)"
# Not a single space, as the working may have `0.4 P(tea) = 0.1`.
BEFORE_ANOTHER = (
    rf"(?<=[\d%])(?:[,;，；\t]|\. | and |  ) *+{BULLET}? ?(?=[Pp] ?[(（][^()（）]*[)）] *[=＝≈])"
)


def number_of(given: Any) -> TypedNumber:
    """A float has the digits that Python prints for it."""
    if isinstance(given, Fraction):
        return TypedNumber(str(given), float(given))
    return read_number_or_arithmetic(str(given))


def is_number(cell: str) -> bool:
    try:
        number_of(cell)
    except InputError:
        return False
    return True


def names_probability(typed: str) -> bool:
    return "\n" not in typed.strip() and bool(re.match(r"\s*[Pp]\s*[(（]|.*[|｜∣]", typed))


def read_ngram(typed: str, cut: Cut) -> NGram:
    """`P(Sam | I am)`, `Sam | I am` and `I am Sam` are the same n-gram."""
    inner = re.sub(r"^[Pp]\s*[(（](.*)[)）]$", r"\1", typed.strip())
    word, bar, context = re.sub("[｜∣]", "|", inner).partition("|")
    if not bar:
        ngram = _words(word, cut)
    elif len(last := _words(word, cut)) == 1:
        ngram = (*_words(re.sub(r"(?<=\S)[,，]\s*(?=\S)", " ", context), cut), *last)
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
        # The number comes after any working.
        last = (re.split("[=＝≈]", found[2])[-1].strip(" ,;，；") for found in equations)
        ngrams = (read_ngram(found[1], cut) for found in equations)
        return _within_limit(list(zip(ngrams, map(number_of, last))))
    table = without_equals_signs(read_table(source))
    rows = [list(filter(None, row)) if table.delimiter == " " else row for row in table.rows]
    if table.delimiter == ",":
        _refuse_decimal_commas(rows, table.lines)
    if table.delimiter != " ":  # or a context may take several cells
        rows = named_rows(table) or rows
    is_grid = len(rows) > 1 and (not rows[0][0] or sum(map(is_number, rows[1][-2:])) == 2)
    is_grid &= not is_number(rows[0][-1]) or not rows[0][0]
    if is_grid and table.delimiter != " ":
        rows = without_totals(rows)
    has_header = is_grid or (len(rows) > 1 and not is_number(rows[0][-1]))
    entries: list[Entry] = []
    for line, row in list(zip(table.lines, rows))[1 if has_header else 0 :]:
        try:
            entries += _grid_row(rows[0], row, cut) if is_grid else [_listed(row, rows[0], cut)]
        except InputError as error:
            raise InputError(
                "{file}, line {line}: {problem}", file=table.name, line=line, problem=error.phrase
            ) from None
    return _within_limit(entries)


def _equations(source: Upload) -> list[re.Match[str]]:
    """Each of `1. P(tea | like) = 1/2` and its like, if the text has only those and a title."""
    unnumbered = re.sub(rf"(?m)^[ \t]*{BULLET}(?=\s*+[Pp])", "", read_data(source))
    lines = [line for line in re.sub(BEFORE_ANOTHER, "\n", unnumbered).splitlines() if line.strip()]
    has_title = len(lines) > 1 and not re.search("[=＝|｜]", lines[0]) and "=" in lines[1]
    body = lines[1:] if has_title and not re.fullmatch(EQUATION, lines[0]) else lines
    equations = [found for line in body if (found := re.fullmatch(EQUATION, line))]
    if len(equations) < len(body):
        return []
    if len(body) < len(lines):
        tell(Phrase("{file}: the first line was read as a header.", file=source.name))
    return equations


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
