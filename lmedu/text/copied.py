"""Data that was copied from a chat or from notes, without the Markdown that came along with it.

This is for tables, lists and JSON. Running text and models are read as they stand.
"""

import re
from typing import NamedTuple

from lmedu import limits
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.files import Source, name_of, read_text

START = 5000  # characters, in which a code block or a table must begin
MOST_AROUND = 20  # lines of other text; more of them are data too

FENCE = re.compile(r"(?m)^ *(`{3,}|~{3,}) ?[\w+-]* *$")
RULE = re.compile(r"(?m)^(?=.*\|)(?=.*(--|:-|-:))[-:| ]+$")  # under a table's header
# A bar ends a cell, unless it has a backslash or stands in code or in P(word | context).
CELL = re.compile(r"((?:\\.|`[^`]*`|\b[Pp]\([^()|]*\|[^()|]*\)|[^|])*+)\|")
MARKUP = re.compile(r"`([^`]+)`|\\([\\`*_<>|\[\]#&])|&(lt|gt|amp);")
ENTITIES = {"lt": "<", "gt": ">", "amp": "&"}
BOLD = re.compile(r"\*\*([^*]+)\*\*")


class Content(NamedTuple):
    """Each line keeps its number, so the `margin` lines above the data are there, but empty."""

    text: str
    margin: int = 0

    @property
    def alone(self) -> str:
        return self.text[self.margin :]


def read_data(source: Source, limit: int = limits.TEXT) -> str:
    """The text of a table, a list or JSON in `source`."""
    return data_in(read_text(source, limit), name_of(source)).text


def data_in(text: str, name: str) -> Content:
    """What `unwrapped` gives, without NULs: a word or a number with one would match nothing."""
    if "\0" in text:
        tell(
            Phrase(
                "{file} has NUL characters, the first on line {line}. They were left out. If the "
                "file is damaged there, copy or write it again.",
                file=name,
                line=text.count("\n", 0, text.index("\0")) + 1,
            )
        )
    return unwrapped(text.replace("\0", ""), name)


def unwrapped(text: str, name: str) -> Content:
    """The inside of the one code block, if there is one. A Markdown table gets tabs."""
    block = _code_block(text, name) or Content(text)
    return _markdown_table(block.text, name) or block


def _code_block(text: str, name: str) -> Content | None:
    if not FENCE.search(text[:START]):
        return None
    lines = text.split("\n")
    fences = [i for i, line in enumerate(lines) if FENCE.match(line)]
    if len(fences) != 2:
        return None
    first, last = fences
    if not _is_only_data(lines, first, last, name):
        return None
    return _below(first + 1, lines[first + 1 : last])


def _markdown_table(text: str, name: str) -> Content | None:
    found = RULE.search(text[:START])
    if not found:
        return None
    lines = text.split("\n")
    rule = text.count("\n", 0, found.start())
    above = text[: found.start()].rstrip().count("\n")
    first = above if "|" in lines[above] else rule
    row = re.compile(r" *\|" if lines[rule].lstrip().startswith("|") else r".*\|")
    last = rule
    for index in range(rule, len(lines)):
        if row.match(lines[index]):
            last = index
        elif lines[index].strip():
            break
    if not _is_only_data(lines, first, last, name):
        return None
    return _below(first, [_with_tabs(row) for row in lines[first : last + 1]])


def _below(margin: int, lines: list[str]) -> Content:
    return Content("\n" * margin + "".join(f"{line}\n" for line in lines), margin)


def _is_only_data(lines: list[str], first: int, last: int, name: str) -> bool:
    """No if the other lines may be data too: they are many, or they open a cell in quotes."""
    before, after = lines[:first], lines[last + 1 :]
    around = sum(bool(line.strip()) for line in before + after)
    if around > MOST_AROUND or "".join(before).count('"') % 2:
        return False
    if around:
        tell(
            Phrase(
                "{file}: the data was read from lines {first} to {last}, without the text around "
                "it.",
                file=name,
                first=first + 1,
                last=last + 1,
            )
        )
    return True


def _with_tabs(row: str) -> str:
    if RULE.match(row):
        return ""
    inside = row.replace("\t", " ").strip().removeprefix("|").removesuffix("|")
    return "\t".join(_as_shown(cell.strip()) for cell in CELL.findall(f"{inside} |"))


def _as_shown(cell: str) -> str:
    def shown(markup: re.Match[str]) -> str:
        code, escaped, entity = markup.groups()
        return code.replace("\\|", "|") if code else escaped or ENTITIES[entity]

    return MARKUP.sub(shown, BOLD.sub(r"\1", cell))
