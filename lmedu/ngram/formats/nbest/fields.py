"""Cutting the lines of an n-best table into columns. One column, the text, has spaces in it."""

import contextlib
import csv
import re
from collections.abc import Sequence

from lmedu.errors import InputError
from lmedu.ngram.formats.nbest.hypotheses import Line
from lmedu.text.tables import parse_number

Column = list[str]

# The words that give a heading its meaning. The first line that has one of its words counts.
HEADINGS = {
    "skip": "lm language graph length nwords count 语言模型 词数",
    "rank": "rank no number index idx 排名 名次 序号",
    "acoustic": "acoustic am ac 声学 声学得分 声学分数",
    "score": "score scores p prob probability logp logprob log log10 ln likelihood loglik "
    "confidence cost nll 得分 分数 概率 置信度",
    "id": "utterance utt uttid file audio recording segment 语句 音频 文件",
    "key": "id key name 编号",  # of an utterance, or of a row
    "text": "text texts hypothesis hypotheses hyp sentence transcript transcription words "
    "candidate 文本 句子 假设 候选 识别结果",
}
# A reference is named by one of these, alone or with a word for a text: "ref", "gold transcript".
REFERENCE = re.compile(
    r"(?:ref|references?|gold|(?:ground ?)?truth|(?:correct|true)(?= )|参考|正确(?=.)|标准(?=.))"
    rf" ?(?:{HEADINGS['text'].replace(' ', '|')}|utterance|answer|translation|答案|译文|结果)?"
)
LOG = re.compile(r"(?<![a-z])(?:neg)?(?:log|ln|lg)(?:p|lik|(?![a-z]))|对数")
BASE = re.compile(r"(?:log|base|底数?[为是]?)(?:-|[ _({=]*)(\d+(?:\.\d+)?)|(\d+) ?为底")
DELIMITERS = ("|||", "\t", ";", ",", "；", "，", "|")
WITH_DECIMAL_COMMA = r"[-−+]?\d+,\d+(?:[eE][-+]?\d+)?%?"
FIELD = re.compile(rf"{WITH_DECIMAL_COMMA}(?=[\s;]|$)|[^\s,;，；]+")
SPACED_DECIMAL_COMMA = re.compile(rf"(?:^|\s){WITH_DECIMAL_COMMA}(?:\s|$)")
RANK = re.compile(r"[#(]?(\d{1,9})[.):、]?")
KALDI_KEY = re.compile(r"(.+)-(?:0|[1-9]\d*)")
BRACKETED_ID = re.compile(r"\((\S*\d\S*)\)")  # sclite puts it after the text
MOST_KEYS = 2  # an utterance and a rank can stand before the score


def heading_role(heading: str) -> str | None:
    words = re.findall(r"[^\W_]+", heading.lower())
    before_remark = re.split("[(（]", heading.lower())[0]
    if REFERENCE.fullmatch(" ".join(re.findall(r"[^\W\d_]+", before_remark))):
        return "reference"
    role = next((role for role, known in HEADINGS.items() if set(words) & set(known.split())), None)
    is_of_reference = any(map(REFERENCE.fullmatch, words))
    return "skip" if is_of_reference and role in ("score", "acoustic") else role


def is_header(text: str) -> bool:
    """Whether a line names the columns, and has no score of its own."""
    is_delimited = _delimiter_in(text) is not None
    plain = BASE.sub("", text.lower()) if is_delimited else text  # "log base 2" has no score
    found = FIELD.finditer(plain.replace("|", " ").replace('"', " "))
    if any(is_number(field[0]) for field in found):
        return False
    roles = [heading_role(cell) for cell in headings(text)]
    has_text = "text" in roles or "reference" in roles
    has_score = "score" in roles or "acoustic" in roles or (has_text and LOG.search(text.lower()))
    if has_score:
        return len(roles) > 1 and ("text" in roles or is_delimited)
    # The score's heading may be a word that is not listed here.
    cells = [cell.lower() for cell in headings(text) if cell]
    if (
        is_delimited
        and len(cells) > 1
        and ("hypothesis" in cells or {"text", "reference"} <= {*roles})
    ):
        return True
    names_text = not set(cells).isdisjoint(HEADINGS["text"].split())
    return is_delimited and names_text and len(cells) > 1 and not any(" " in cell for cell in cells)


def headings(text: str) -> list[str]:
    delimiter = _delimiter_in(text)
    return _cells(text, delimiter) if delimiter else text.split()


def is_number(cell: str) -> bool:
    """Words such as “nan” and “infinity” are not."""
    return cell == "-inf" or (bool(re.search(r"\d", cell)) and parse_number(cell) is not None)


def are_scores(column: Sequence[str]) -> bool:
    """A plain whole number may be a rank, an id or a word. A sign or a fraction shows a score."""
    return all(map(is_number, column)) and not all(map(RANK.fullmatch, column))


def delimited(lines: list[Line], header: Line | None) -> list[Column] | None:
    """The columns, if one delimiter cuts every line alike and leaves a column of numbers."""
    for delimiter in DELIMITERS:
        if not all(delimiter in line.text for line in lines):
            continue
        if delimiter == "," and all(SPACED_DECIMAL_COMMA.search(line.text) for line in lines):
            continue
        rows = [_cells(line.text, delimiter) for line in lines]
        if len(set(map(len, rows))) == 1:
            columns = [list(column) for column in zip(*rows)]
            is_headed = header is not None and len(headings(header.text)) == len(columns)
            if is_headed or any(all(map(is_number, column)) for column in columns):
                return columns
    return None


def around_text(lines: list[Line], before: int, after: int) -> list[Column]:
    """The first `before` fields of each line, the text, and the last `after` fields."""
    rows = []
    for line in lines:
        fields = list(FIELD.finditer(line.text))
        if len(fields) < before + after:
            raise no_score(line)
        first = fields[:before]
        last = fields[len(fields) - after :]
        text = line.text[first[-1].end() if first else 0 : last[0].start() if last else None]
        text = text.strip(" \t,;，；")
        if text.startswith('"') and text.endswith('"'):
            text = text[1:-1].replace('""', '"')
        text = text.removesuffix(":") if last else text
        rows.append([*(field[0] for field in first), text, *(field[0] for field in last)])
    return [list(column) for column in zip(*rows)]


def margins(lines: list[Line]) -> tuple[int, int]:
    """How many fields stand before and after the text, where only spaces separate them."""
    rows = [FIELD.findall(line.text) for line in lines]
    shortest = min(map(len, rows))

    def column(index: int) -> Column:
        return [row[index] for row in rows]

    after = int(shortest > 0 and all(map(BRACKETED_ID.fullmatch, column(-1))))
    while after < shortest and are_scores(column(-1 - after)):
        after += 1
    starts = range(min(MOST_KEYS + 1, shortest - after))
    before = next((index + 1 for index in starts if are_scores(column(index))), 0)
    while before and before < shortest - after and are_scores(column(before)):
        before += 1
    if before or after:
        return before, after
    firsts, lasts = ([bool(row) and is_number(row[end]) for row in rows] for end in (0, -1))
    if not all(firsts) and not all(lasts):
        raise no_score(lines[max(firsts, lasts, key=sum).index(False)])
    return int(all(firsts)), int(all(lasts))


def no_score(line: Line) -> InputError:
    return InputError(
        "{file}, line {line}: there is no score; write it before or after the text, or begin the "
        "line with # if it is a title",
        **line.place,
    )


def _delimiter_in(text: str) -> str | None:
    return next((delimiter for delimiter in DELIMITERS if delimiter in text), None)


def _cells(text: str, delimiter: str) -> list[str]:
    """One line at a time, so that a stray quote cannot swallow the next hypothesis."""
    cells = text.split(delimiter)
    if '"' in text and len(delimiter) == 1:
        with contextlib.suppress(csv.Error):
            cells = next(
                csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
    return [cell.strip() for cell in cells]
