"""SRILM's map files: on each line a token, then its words, each with an optional probability."""

import math
import re

from lmedu import limits, notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.lattice.candidates import Map
from lmedu.text import Source, Target, split
from lmedu.text.copied import read_data
from lmedu.text.files import name_of
from lmedu.text.output import writing
from lmedu.text.tables import parse_number

NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
SIGNS = ("=", ":", "->", "=>", "→")
HEADER = re.compile(
    r"(?i)(typed|tokens?|keys?|input|code|pinyin|heard|observed|输入|拼音|按键|编码) "
    r"(words?|candidates?|characters?|meanings?|output|词|单词|词语|汉字|候选词?|输出)"
    r"( (p|p\(.*\)|prob|probability|weight|概率|权重))?"
)
PUNCTUATED = re.compile(
    r'[\w"][:：,，]$'  # 4663:
    r"|[^\W\d][,，;；、]\w"  # good,home
    r"|[^\W\d][:：=]\d*\.\d"  # good:0.5
    r"|[(（]\d*\.\d+[)）]"  # (0.5)
)


def read_map(source: Source) -> Map:
    """`map[token][word]` is P(token | word), or 1 where the file gives no number.

    A number that follows a word is its probability. A token may have several lines.
    """
    word_map: dict[str, dict[str, float]] = {}
    file = name_of(source)
    above_one = None  # the first line with such a number
    punctuated = None  # the first such field, with its line
    for line, text in enumerate(read_data(source, limits.LATTICE_MAP).split("\n"), 1):
        fields = _fields(text)
        if not fields or text.startswith("##"):
            continue
        if len(fields) == 1:
            raise InputError(
                "{file}, line {line}: {token} has no words; "
                "write the words that it may stand for after it, with spaces or tabs between them "
                "and not commas",
                file=file,
                line=line,
                token=fields[0],
            )
        if not word_map and HEADER.fullmatch(" ".join(fields)):
            notices.tell(Phrase("{file}, line {line} was read as a header.", file=file, line=line))
            continue
        if punctuated is None and (odd := _with_separator(fields)):
            punctuated = {"line": line, "field": odd}
        meanings = word_map.setdefault(fields[0], {})
        word = None  # the word that may still get a probability
        for field in fields[1:]:
            if word is not None and NUMBER.fullmatch(field):
                meanings[word] = _probability(field, file, line)
                if meanings[word] > 1 and above_one is None:
                    above_one = line
                word = None
            elif word is not None and _may_be_probability(field):
                raise InputError(
                    "{file}, line {line}: {field} may be a probability or a word; write a "
                    "probability like 0.25, or put the word on a line of its own after the token",
                    file=file,
                    line=line,
                    field=field,
                )
            else:
                word = field
                meanings[word] = 1.0
    if not word_map:
        raise InputError(
            "{file} has no entries; write a token and its words on each line", file=file
        )
    if punctuated is not None:
        notices.tell(
            Phrase(
                "{file}, line {line}: “{field}” was read as a token or a word. If its signs are "
                "only separators, put spaces in their place.",
                file=file,
                **punctuated,
            )
        )
    if above_one is not None:
        notices.tell(
            Phrase(
                "{file}, line {line}: a number above 1 was read as the weight of the word before "
                "it. If the number is a word, put it on a line of its own after the token.",
                file=file,
                line=above_one,
            )
        )
    return word_map


def _fields(text: str) -> list[str]:
    """A wide or no-break space parts fields too, in a line that a person typed."""
    fields = split(text)
    if text.isascii() or _is_as_written(fields):
        return fields
    parted = [part for field in fields for part in field.split() or [field]]
    return parted if text.split() else []


def _is_as_written(fields: list[str]) -> bool:
    """Whether the line is like those of `write_map`, whose words may have any character."""
    return len(fields) == 3 and bool(NUMBER.fullmatch(fields[2]))


def _with_separator(fields: list[str]) -> str | None:
    """The first field that may hold a separator, as in `4663: good, home` or `669 = now`."""
    if _is_as_written(fields):
        return None
    if len(fields) > 2 and fields[1] in SIGNS:
        return fields[1]
    last = fields[-1].rstrip(":：,，")  # a sign at the end of a line separates nothing
    return next(filter(PUNCTUATED.search, [*fields[:-1], last]), None)


def _may_be_probability(field: str) -> bool:
    """Such as 50%, 1/2, ０．５ or 0.5 with a comma after it. SRILM has none of these."""
    if field.isalnum():
        return False
    number = parse_number(field.rstrip(",;，；、"))
    return number is not None and number <= 1


def _probability(field: str, file: str, line: int) -> float:
    if "," in field or not 0 <= float(field) < math.inf:
        raise InputError(
            "{file}, line {line}: {number} is not a probability; "
            "write a number such as 0.25, with a decimal point, and not its logarithm",
            file=file,
            line=line,
            number=field,
        )
    return float(field)


def write_map(word_map: Map, target: Target) -> None:
    """Write a line for each token and word, so that no word can be taken for a probability."""
    with writing(target) as file:
        for token, meanings in word_map.items():
            indent = " " if token.startswith("##") else ""  # or the line would be a comment
            for word, prob in meanings.items():
                if split(f"{token} {word}") != [token, word]:
                    raise InputError(
                        "the map's entry {token!r}, {word!r} is empty or has a space, "
                        "which a map file cannot hold; change or remove it",
                        token=token,
                        word=word,
                    )
                file.write(f"{indent}{token} {word} {float(prob)!r}\n".encode())
