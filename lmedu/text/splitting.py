"""The three ways to cut raw text into sentences of tokens.

spaces       a sentence a line, tokens as they stand between spaces
prose        sentences of lower-case words, English or Chinese, without punctuation
characters   a sentence a line, a token a character; the gap between two words is ␣
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from lmedu.errors import InputError

Tokenisation: TypeAlias = Literal["spaces", "prose", "characters"]
TOKENISATIONS: tuple[Tokenisation, ...] = get_args(Tokenisation)

GAP = "␣"
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_RUN = f"[{HAN}]+"
# Markers, the apostrophe of "don't" and the separators of "1,000.5" are not punctuation.
PUNCTUATION = (
    r"(?=[^\p{L}\p{M}\p{N} \n])"
    r"(?:(?:</?s>|<unk>|(?<=\p{L})'(?=\p{L})|(?<=\d)[.,](?=\d))(*SKIP)(*FAIL)|.)"
)
SENTENCE_ENDS = tuple(".!?。！？\"”’'")
WRAPPED_LINE_END = r"\n(?<=[^\n]{55}\n)"
# The segmenter's time grows faster than its text, so a huge line is handed over in stretches.
# Each ends inside a word, where no sentence does.
STRETCH = re.compile(r".{50000}.*?\w{3}(?=\w{3})|.+")


def split(string: str, tokens: Tokenisation = "spaces") -> list[str]:
    """The tokens of one sentence or message."""
    return re.findall(r"[^ \t\r\n]+", spaced(string, tokens))


def spaced(string: str, tokens: Tokenisation) -> str:
    """`string` with spaces between its tokens. Every line stays one line."""
    if tokens == "spaces":
        return string
    if tokens == "prose":
        return _spaced_words(string)
    if tokens == "characters":
        return _spaced_characters(string)
    raise InputError("tokens={name!r} is unknown; choose spaces, prose or characters", name=tokens)


def sentence_lines(prose: str) -> str:
    """`prose` with one sentence a line.

    A line break ends a sentence too, unless it wraps a long line of a punctuated paragraph.
    """
    import sentencex

    paragraphs = [
        re.sub(WRAPPED_LINE_END, " ", paragraph)
        if paragraph.rstrip().endswith(SENTENCE_ENDS)
        else paragraph
        for paragraph in re.split(r"\n\s*\n", prose)
    ]
    return STRETCH.sub(
        lambda stretch: "\n".join(sentencex.segment("en", stretch[0])), "\n".join(paragraphs)
    )


def looks_unspaced(tokens: Iterable[str]) -> bool:
    """Whether these tokens are mostly whole Chinese clauses, not words."""
    tokens = list(tokens)
    chinese = [token[:100] for token in tokens if not token.isascii() and re.search(HAN_RUN, token)]
    length = sum(map(len, chinese))
    a_mere_quotation = 5 * length < sum(min(len(token), 100) for token in tokens)
    if not chinese or length < 4 * len(chinese) or a_mere_quotation:
        return False
    import rjieba

    return sum(len(rjieba.cut(token)) for token in chinese) > 2 * len(chinese)


def _spaced_words(string: str) -> str:
    string = unicodedata.normalize("NFKC", string).lower().replace("’", "'")
    if not string.isascii() and re.search(HAN_RUN, string):
        import rjieba

        string = re.sub(HAN_RUN, lambda run: f" {' '.join(rjieba.cut(run[0]))} ", string)
    return str(_punctuation().sub(" ", string))


@cache
def _punctuation() -> Any:
    import regex  # unlike `re`, it knows that a combining accent belongs to its word

    return regex.compile(PUNCTUATION)


def _spaced_characters(string: str) -> str:
    lines = unicodedata.normalize("NFC", string).split("\n")
    joined = "\n".join(GAP.join(line.split()) for line in lines)
    # Chinese has no gaps: spaces there only mark someone's choice of words.
    return re.sub(f"{GAP}(?<=[{HAN}]{GAP})(?=[{HAN}])", "", joined).replace("", " ")
