"""The three ways to cut raw text into sentences of tokens.

spaces       a sentence a line, tokens as they stand between spaces
prose        sentences of lower-case words, English or Chinese, without punctuation;
             an emoji is a word
characters   a sentence a line, a token a character; the gap between two words is ␣

A transformer brings a way of its own: see `pieces.py`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from lmedu.errors import InputError
from lmedu.text.pieces import GAP as GAP
from lmedu.text.pieces import Pieces

Named: TypeAlias = Literal["spaces", "prose", "characters"]
Tokenisation: TypeAlias = Named | Pieces
TOKENISATIONS: tuple[Named, ...] = get_args(Named)

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_RUN = f"[{HAN}]+"
CHINESE = re.compile(f"[{HAN}]")
WIDE = f"{HAN}\u3001-\u303f\uff01-\uff5e"  # with Chinese punctuation, digits and letters
SHARED = "“”‘’—…·"  # punctuation that English has too
CHINESE_GAP = (
    f"{GAP}(?:(?<=[{WIDE}].)(?=[{WIDE}{SHARED}])|(?<=[{SHARED}].)(?=[{WIDE}])"
    f"|(?<=[{WIDE}].[{SHARED}].)(?=[{SHARED}]))"
)
ANNOTATION = r"^\[|[{/][!-~]+$"  # around the word of a tagged token
MARKER = "</?s>|<unk>"
# One picture, also if it is stored as several characters, like a flag or a family.
EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])(?![©®])\X"
AS_PICTURE = "\ufe0f"  # some keyboards put this behind an emoji, and others do not
# The apostrophe of "don't" and the separators of "1,000.5" are not punctuation either.
PUNCTUATION = (
    r"(?=[^\p{L}\p{M}\p{N} \n])"
    rf"(?:(?:{MARKER}|{EMOJI}|(?<=\p{{L}})'(?=\p{{L}})|(?<=\d)[.,](?=\d))(*SKIP)(*FAIL)|.)"
)


def split(string: str, tokens: Tokenisation = "spaces") -> list[str]:
    """The tokens of one sentence or message."""
    if isinstance(tokens, Pieces):
        return tokens.split(string)
    return re.findall(r"[^ \t\r\n]+", spaced(string, tokens))


def spaced(string: str, tokens: Tokenisation) -> str:
    """`string` with spaces between its tokens. Every line stays one line."""
    if isinstance(tokens, Pieces):
        lines = (line.strip(" \t\r") for line in string.split("\n"))
        return "\n".join(map(" ".join, tokens.split_all(lines)))
    if tokens == "spaces":
        return string
    if tokens == "prose":
        return _spaced_words(string, _spaced_chinese)
    if tokens == "characters":
        return _spaced_characters(string)
    raise InputError("tokens={name!r} is unknown; choose spaces, prose or characters", name=tokens)


def looks_unspaced(tokens: Iterable[str]) -> bool:
    """Whether these tokens are mostly whole Chinese clauses, not words."""
    tokens = [token[:100] for token in tokens]
    tokens = [re.sub(ANNOTATION, "", token) if "/" in token else token for token in tokens]
    chinese = [token for token in tokens if not token.isascii() and re.search(HAN_RUN, token)]
    length = sum(map(len, chinese))
    a_mere_quotation = 5 * length < sum(map(len, tokens))
    if not chinese or length < 4 * len(chinese) or a_mere_quotation:
        return False
    import rjieba

    return sum(len(rjieba.cut(token)) for token in chinese) > 2 * len(chinese)


def as_prose_words(string: str) -> str:
    """Like `spaced(string, "prose")`, for Chinese that someone has already cut into words."""
    return _spaced_words(string, r" \g<0> ")


def in_prose_spelling(string: str) -> str:
    """In lower case, with one form of each accent, width and apostrophe."""
    return unicodedata.normalize("NFKC", string).lower().replace("’", "'")


def _spaced_words(string: str, chinese: str | Callable[[re.Match[str]], str]) -> str:
    string = re.sub(MARKER, r" \g<0> ", in_prose_spelling(string))
    if not string.isascii():
        string = _compiled(EMOJI).sub(r" \g<0> ", string.replace(AS_PICTURE, ""))
        string = re.sub(HAN_RUN, chinese, string)
    return str(_compiled(PUNCTUATION).sub(" ", string))


def _spaced_chinese(run: re.Match[str]) -> str:
    import rjieba

    return f" {' '.join(rjieba.cut(run[0]))} "


@cache
def _compiled(pattern: str) -> Any:
    import regex  # unlike `re`, it knows that a combining accent belongs to its word

    return regex.compile(pattern)


def _spaced_characters(string: str) -> str:
    lines = unicodedata.normalize("NFC", string).split("\n")
    joined = "\n".join(GAP.join(line.split()) for line in lines)
    # Chinese has no gaps: spaces there only mark someone's choice of words.
    return re.sub(CHINESE_GAP, "", joined).replace("", " ")
