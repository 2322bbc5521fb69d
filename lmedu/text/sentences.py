"""Where the sentences of prose end: at their punctuation, at a line end, or at their own `</s>`."""

import itertools
import re
from collections.abc import Iterator

from lmedu.text.splitting import CHINESE

SENTENCE_ENDS = tuple(".!?。！？\"”’'")
LONG_LINE = 55  # letters wide; programs do not wrap text narrower than this
END_INSIDE_LINE = re.compile(r"[.!?][\"”’']? +\w|[。！？]\w")
BREAKS_JUDGED = 1000
# The segmenter's time grows faster than its text, so a huge line is handed over in stretches.
# Each ends inside a word, where no sentence does.
STRETCH = re.compile(r".{50000}.*?\w{3}(?=\w{3})|.+")
END_MARKER = re.compile(r"(?i)</s>")
# The segmenter ends a sentence at every full-width point, even in ３．５, so those are hidden.
INNER_WIDE_POINT = re.compile(r"(?<=\d)．(?=\d)|(?<=[A-Za-zＡ-Ｚａ-ｚ])．(?=[a-zａ-ｚ])")
HIDDEN_POINT = "\ufdd0"  # Unicode keeps this code for a program's own use


def sentence_lines(prose: str) -> str:
    """`prose` with one sentence a line. Every line end in it ends a sentence."""
    import sentencex

    def cut(stretch: re.Match[str]) -> str:
        marked, markers = END_MARKER.subn("</s>\n", stretch[0])
        return marked if markers else "\n".join(sentencex.segment("en", stretch[0]))

    if "．" not in prose:
        return STRETCH.sub(cut, prose)
    hidden = INNER_WIDE_POINT.sub(HIDDEN_POINT, prose)
    return STRETCH.sub(cut, hidden).replace(HIDDEN_POINT, "．")


def is_wrapped(prose: str) -> bool:
    """Whether sentences run on from one line to the next, as in an e-mail or a text from a PDF.

    The other reading is a sentence a line, some without a full stop. The text is wrapped only
    if most of the line ends that could be either show a sign of it.
    """
    signs = list(itertools.islice(_signs_of_wrapping(prose), BREAKS_JUDGED))
    return 2 * sum(signs) > len(signs)


def unwrapped(prose: str) -> str:
    """`prose` with the long lines of each paragraph joined."""
    return "\n".join(
        _joined(paragraph) if _is_finished(paragraph) else paragraph
        for paragraph in _paragraphs(prose)
    )


def _signs_of_wrapping(prose: str) -> Iterator[bool]:
    """For each long line that stops without punctuation: does its sentence seem to go on?"""
    for paragraph in filter(_is_finished, _paragraphs(prose)):
        lines = paragraph.strip().split("\n")
        starts_with_capital = _first_letter(lines[0]).isupper()
        for line, following in itertools.pairwise(lines):
            if _is_long(line) and not _is_finished(line):
                goes_on = starts_with_capital and _first_letter(following).islower()
                yield goes_on or any(map(END_INSIDE_LINE.search, (line, following)))


def _joined(paragraph: str) -> str:
    parts = []
    for line in paragraph.split("\n"):
        gap = "" if CHINESE.fullmatch(line[-1:]) else " "  # Chinese is wrapped inside words too
        parts += [line, gap if _is_long(line) else "\n"]
    return "".join(parts[:-1])


def _is_long(line: str) -> bool:
    """A Chinese character is as wide as two letters."""
    return len(line) >= LONG_LINE or len(line) + len(CHINESE.findall(line)) >= LONG_LINE


def _paragraphs(prose: str) -> list[str]:
    return re.split(r"\n\s*\n", prose)


def _is_finished(text: str) -> bool:
    return text.rstrip().endswith(SENTENCE_ENDS)


def _first_letter(line: str) -> str:
    return next(filter(str.isalpha, line), "")
