"""Text with a part-of-speech tag on each word, as in Peking University's People's Daily corpus.

    20240301-01-002-003/m  [北京/ns  图书馆/n]nt  还{hai2}/d  开/v  着/u  。/w

Besides the words and their tags, a line may have an id, named groups, and notes of a reading.
A slash alone shows nothing, since ordinary text has them too. The names of the tags do.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import tell
from lmedu.text.files import Source, is_named_as_table, name_of, options_of, read_utf8
from lmedu.text.options import CHOOSE_ON_A_PAGE, Remedy
from lmedu.text.splitting import HAN_RUN

LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}(/m)?")
TAGGED = re.compile(
    r"\[*(?P<word>.{1,200}?)(\{[^{}]+\})?"
    r"/(?P<tag>[A-Za-z][\w$*+!|-]*|[-.,:;()$#`'*]+|-[LR]RB-)(/%)?"
    r"(\]/?[A-Za-z]+)*",
    re.ASCII,
)
LONE_BRACKET = re.compile(r"\[+|(\]([A-Za-z]*|/[a-vx-z][a-z]*))+")  # but ]/w is punctuation
NOT_A_WORD = re.compile(r"</?s>|__label__.*")

# Peking University's tags, with the finer ones of the later editions, such as nrf, ude1 and vl!2.
PEKING_TAG = re.compile(
    r"([a-z]|[A-Za-z]g|a[dln]|[bd]l|d[cf]|[ijl][abdnv]|mq|n[a-z]{1,3}\d?|q[a-z]|r[ryz][a-z]?|tt"
    r"|u[a-z]{1,4}\d?|v[dfilnqux]|vshi|vyou|vvn|w[dfjmnpstuw]|w[ky][yz])(!\w+)?"
)
# The commonest tags of Brown, of the Penn treebanks, and of Universal Dependencies.
OTHER_TAG = re.compile(r"(?i)at|dt|in|jj|nn[ps]*|np|p[pr]p?s?|rb|vb[dgnpz]?|ad|pu|vv|noun|verb|det")
PLACE_IN_WORD = {"b", "m", "e", "s"}  # a segmenter's labels, which are also tags of Peking's

WINDOWS, WINDOW = 16, 1500  # a long text is judged from so many stretches of so many bytes
MOST, SOME = 0.8, 0.2  # shares of a text

Kind = Literal["peking", "other", "plain"]


class Token(NamedTuple):
    """An id or a bracket has no word. A token of ordinary text has None for its tag."""

    word: str
    tag: str | None

    @property
    def lacks_tag(self) -> bool:
        return bool(self.word) and not self.tag and not NOT_A_WORD.fullmatch(self.word)


def read_untagged(source: Source) -> bytes:
    """The running text in `source`, as UTF-8."""
    text = read_utf8(source)
    if is_named_as_table(source):
        tell(
            Phrase(
                "{file} was read as plain text, so a header and all columns count as words. If it "
                "is a table, save only its sentences, in a .txt file.",
                file=name_of(source),
            )
        )
    return untagged(text, source)


def untagged(text: bytes, source: Source) -> bytes:
    """UTF-8 `text`, which came from `source`, without its tags if it is tagged text.

    Every line stays one line. If the text has two readings, the user is asked.
    """
    choice = options_of(source).tags
    if choice == "keep" or (choice is None and not _is_peking(text, name_of(source))):
        return text
    token_of = cache(_token)
    lines = text.decode(errors="replace").split("\n")
    return "\n".join(_words(line, token_of, choice == "remove") for line in lines).encode()


def untagged_texts(texts: Sequence[str], source: Source) -> Sequence[str]:
    """The same for the lines of a file, or for the cells of a column."""
    joined = "\n".join(text.replace("\n", " ") for text in texts).encode(errors="replace")
    words = untagged(joined, source)
    return texts if words == joined else words.decode().split("\n")


def _token(typed: str) -> Token:
    if LINE_ID.fullmatch(typed) or LONE_BRACKET.fullmatch(typed):
        return Token("", None)
    found = None if NOT_A_WORD.fullmatch(typed) else TAGGED.fullmatch(typed)
    return Token(found["word"], found["tag"]) if found else Token(typed, None)


def _words(line: str, token_of: Callable[[str], Token], any_tags: bool) -> str:
    """A line of ordinary text among the tagged ones, such as a title, stays as it is."""
    tokens = list(map(token_of, line.split()))
    words = [token.word for token in tokens if token.word]
    tags = _tags_of_line(tokens)
    if words and not (tags if any_tags else any(map(PEKING_TAG.fullmatch, tags))):
        return line
    return " ".join(words)


def _tags_of_line(tokens: list[Token]) -> list[str]:
    """Empty unless most of the words have a tag."""
    tags = [token.tag for token in tokens if token.tag]
    return tags if len(tags) > _bare(tokens) else []


def _bare(tokens: list[Token]) -> int:
    return sum(token.lacks_tag for token in tokens)


def _is_peking(text: bytes, name: str) -> bool:
    """Whether `text` is in Peking University's format. The user is told, or else asked."""
    lines = list(_sample(text))
    rows = [list(map(_token, line.split())) for line in lines if "/" in line]
    tagged = [token for row in rows if _tags_of_line(row) for token in row if token.tag]
    if not tagged:
        return False
    bare = _bare([_token(typed) for line in lines for typed in line.split()])
    share = len(tagged) / (len(tagged) + bare)
    if share < SOME:
        return False
    has_ids = any(LINE_ID.match(line.lstrip()) for line in lines)
    kind = "peking" if has_ids else _kind(tagged)
    if kind == "plain":
        return False
    if kind == "other" or share < MOST:
        raise InputError(
            "{file} has tokens such as {example}. Each may be a word with a tag to leave out, or "
            "one token; {remedy}",
            file=name,
            example=f"{tagged[0].word}/{tagged[0].tag}",
            remedy=Remedy(Phrase("give --tags remove or --tags keep"), CHOOSE_ON_A_PAGE),
        )
    tell(
        Phrase(
            "{file} was read as tagged text (word/tag), and only its words were kept. To keep the "
            "tags, {remedy}.",
            file=name,
            remedy=Remedy(Phrase("give --tags keep"), CHOOSE_ON_A_PAGE),
        )
    )
    return True


def _kind(tagged: list[Token]) -> Kind:
    """Whose tags these are. One tag alone may be a unit, as in 3米/s."""
    tags = Counter(str(token.tag) for token in tagged)

    def share(names: re.Pattern[str]) -> float:
        return sum(count for tag, count in tags.items() if names.fullmatch(tag)) / len(tagged)

    if len(tags) < 2:
        return "plain"
    chinese = sum(bool(re.search(HAN_RUN, token.word)) for token in tagged)
    if chinese >= SOME * len(tagged):
        if set(map(str.lower, tags)) <= PLACE_IN_WORD:
            return "other"
        if share(PEKING_TAG) >= MOST:
            return "peking"
    return "other" if share(OTHER_TAG) >= SOME else "plain"


def _sample(text: bytes) -> Iterator[str]:
    """Lines from all over `text`. The first and the last of a stretch may be cut short."""
    step = max(WINDOW, len(text) // WINDOWS)
    is_short = step == WINDOW
    stretches = [text] if is_short else [text[at : at + WINDOW] for at in range(0, len(text), step)]
    for stretch in stretches:
        yield from stretch.decode(errors="ignore").split("\n")
