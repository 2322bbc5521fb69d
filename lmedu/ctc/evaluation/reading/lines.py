"""Lines without a header: Kaldi's `id words`, sclite's `words (id)`, or the words alone."""

import csv
import re
from collections.abc import Collection
from itertools import takewhile

from lmedu import notices
from lmedu.ctc.evaluation.reading.pairing import Listing, has_suffix, stem
from lmedu.ctc.evaluation.utterances import Utterance
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.text.extra_lines import tell_comments

ID_LAST = re.compile(r"(.*?)\s*\(([^\s()]+)(?: -?\d+)?\)\s*")  # Sphinx adds a score to the id
LOOKS_LIKE_ID = re.compile(r"(?=.*[\d_])(?:[!-~]+|\S*_\S*)")
SENTENCE_MARKS = re.compile(r"^<s>\s*|\s*</s>$")
COMMENT = re.compile(r"#+ (?!.*\)\s*$)")  # but not sclite's `# words (id)`
MOST = 0.8  # a format must fit this share of the lines, so that one bad line does not change it

# The names of the outputs that the lines belong to, or None if those outputs have no names.
Known = Collection[str] | None


class UnclearIds(InputError):
    """The first word of each line may be an id. Another file can still settle that."""


def from_lines(lines: list[str], title: str, ids: bool | None, known: Known) -> Listing:
    """Each line's words as a reference."""
    numbers = [n for n, line in enumerate(lines, 1) if line.strip().strip(",;")]  # or empty cells
    filled = [lines[n - 1].strip(" ") for n in numbers]
    comments = sum(1 for _line in takewhile(COMMENT.match, filled[:-1]))
    filled = filled[comments:]
    if _has_header(filled):
        filled = filled[1:]
        notices.tell(Phrase("{file}: the first line was read as a header.", file=title))
    numbers = numbers[len(numbers) - len(filled) :]
    pairs = None if ids is False else _with_ids(filled, numbers, title, ids, known)
    if pairs is None:  # an empty line is then an utterance in which nothing was heard
        numbered = [Utterance(str(n), _words(line)) for n, line in enumerate(lines, 1)]
        return Listing(title, numbered, has_names=False)
    tell_comments(title, comments)
    return Listing(title, [Utterance(name.rstrip(":："), _words(words)) for name, words in pairs])


def _has_header(lines: list[str]) -> bool:
    """Whether each line but the first starts with the name of a file."""
    firsts = (re.split(r"[\t,;|]", line, maxsplit=1)[0].strip(' "') for line in lines)
    are_files = [has_suffix(first) for first in firsts]
    return len(lines) > 1 and not are_files[0] and all(are_files[1:])


def _words(text: str) -> str:
    return SENTENCE_MARKS.sub("", text.strip())


def _with_ids(
    lines: list[str], numbers: list[int], title: str, ids: bool | None, known: Known
) -> list[tuple[str, str]] | None:
    """The id and the words of each line, or None if the lines have no ids."""

    def is_id(word: str) -> bool:
        return (
            has_suffix(word) or stem(word) in (known or ()) or bool(LOOKS_LIKE_ID.fullmatch(word))
        )

    last = [ID_LAST.fullmatch(line) if line.rstrip().endswith(")") else None for line in lines]
    if sum(map(bool, last)) >= MOST * len(lines):
        return [(m[2], m[1]) if m else (line, "") for m, line in zip(last, lines, strict=True)]
    for separator in ("\t", "|", ",", ";", "，"):
        firsts = [line.partition(separator)[0].strip(' "') for line in lines]
        are_names = sum(
            is_id(first) and (" " not in first or "." in first[-6:]) for first in firsts
        )
        has_separator = 2 * sum(separator in line for line in lines) > len(lines)
        if has_separator and (are_names >= MOST * len(lines) or separator == "\t"):
            return _two_columns(lines, separator, title)
    pairs = [(name, "".join(words)) for name, *words in (line.split(None, 1) for line in lines)]
    firsts = [name for name, _words in pairs]
    if sum(map(is_id, firsts)) >= MOST * len(lines):
        return pairs
    if 2 * sum(is_id(match[2]) for match in last if match) >= len(lines):
        raise InputError(
            "{file}, line {line} does not end with an id in brackets, as other lines do; add it, "
            "or choose --ids no (in Python, ids=False) if the brackets are a part of the text",
            file=title,
            line=numbers[last.index(None)],
        )
    if ids:
        return pairs
    has_one_word = 2 * sum(not words for _name, words in pairs) > len(lines)
    if has_one_word or len(set(firsts)) < min(MOST * len(lines), len(lines) - 1):
        return None
    if known is None and len(set(firsts)) < len(lines):  # ids would match nothing, and one repeats
        return None
    raise UnclearIds(
        "{file}: the first word of each line, such as “{word}”, is an id or else a part of the "
        "text; choose --ids yes or --ids no (in Python, ids=…)",
        file=title,
        word=firsts[0][:40],
    )


def _two_columns(lines: list[str], separator: str, title: str) -> list[tuple[str, str]]:
    """A comma may also be a part of the words. A third column has no clear meaning."""
    pairs = []
    wider = sentences = 0
    for line in lines:
        name, _separator, words = line.partition(separator)
        is_quoted = '"' in (line[0], words.lstrip()[:1]) and separator in ",;\t"
        if is_quoted and len(line) < csv.field_size_limit():
            name, *cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            words = separator.join(cells)
            wider += len(cells) > 1
        else:
            wider += bool(re.search(rf"{re.escape(separator)}[^\s\d]|[\t|]\s*\S", words))
        sentences += " " in name.strip() and not has_suffix(name.strip())
        pairs.append((name.strip(), words))
    if (separator != "，" and wider >= MOST * len(lines)) or 2 * sentences > len(lines):
        raise InputError(
            "{file} does not say what its columns are; add a first line that names them, such as "
            "file,reference or id,reference,hypothesis",
            file=title,
        )
    return pairs
