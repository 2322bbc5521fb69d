"""N-best lists as people type or export them: a text and its score on each line."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.files import read_bytes, read_lines
from lmedu.text.tables import parse_number, read_table

Scale = Literal["auto", "prob", "log", "log10"]

LONGEST_LIST = 2000
NUMBER = r"[-−+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?%?"
GAP = r"[\s,;，；]+"
SCORE_FIRST = re.compile(rf"({NUMBER})(?:{GAP}(.*)|$)")
SCORE_LAST = re.compile(rf"(?:^|{GAP[:-1]})({NUMBER})$")
RANK = re.compile(rf"(?:#|\w[\w-]*-)?(\d{{1,4}})[.):]?{GAP}")
SRILM = re.compile(rf"NBestList|\(-?\d+\)|{NUMBER}\s+{NUMBER}\s+\d+(\s|$)")


def read_list(source: Upload, scale: Scale = "auto") -> tuple[list[str], list[float]]:
    """The texts and their natural-log scores. SRILM's format is read too: its first list."""
    if read_bytes(source).startswith(ZIP_MAGIC):
        raw = ["\t".join(row) for row in read_table(source).rows]
    else:
        raw = read_lines(source)
    lines = {number: line.strip(" \t;,") for number, line in enumerate(raw, 1)}
    lines = {number: line for number, line in lines.items() if line}
    if not 0 < len(lines) <= LONGEST_LIST:
        raise InputError(
            "{file} must list from 1 to {limit:,} texts, one a line",
            file=source.name,
            limit=LONGEST_LIST,
        )
    first = next(iter(lines.values()))
    if first.startswith("NBestList") or all(map(SRILM.match, lines.values())):
        hypotheses = ngram.read_nbest(source)[0].hypotheses
        scores = _as_logs([h.acoustic for h in hypotheses], "log", source.name)
        return [h.text for h in hypotheses], scores
    if "|||" in first:
        raise InputError(
            "{file} has fields between “|||”; keep only a text and its score on each line",
            file=source.name,
        )
    texts, scores = _columns(lines, source.name)
    return texts, _as_logs(scores, scale, source.name)


def _columns(lines: dict[int, str], name: str) -> tuple[list[str], list[float]]:
    """The score is first on every line, or last on every line."""
    body = _unnumbered(_below_header(lines))
    firsts = {n: SCORE_FIRST.match(line) for n, line in body.items()}
    lasts = {n: SCORE_LAST.search(line) for n, line in body.items()}
    at_the_end = _likeness(lasts.values()) > _likeness(firsts.values())
    texts, scores = [], []
    for number, match in (lasts if at_the_end else firsts).items():
        if match is None:
            raise InputError(
                "{file}, line {line}: there is no score; write it before or after the text",
                file=name,
                line=number,
            )
        text = body[number][: match.start()] if at_the_end else match[2] or ""
        texts.append(" ".join(text.strip(' \t,;:"').split()))
        scores.append(parse_number(match[1]) or 0.0)
    for find in (SCORE_FIRST.match, SCORE_LAST.search):
        if all((other := find(text)) and other[1][0] in "-−" for text in texts):
            raise InputError(
                "{file} has two scores on each line; keep only the acoustic one", file=name
            )
    return texts, scores


def _below_header(lines: dict[int, str]) -> dict[int, str]:
    """A header has no score. Nor has a text that lost its own, but that reads like the others."""
    scored = [n for n, line in lines.items() if SCORE_FIRST.match(line) or SCORE_LAST.search(line)]
    top = min(scored, default=0)
    known = {word for n in scored for word in lines[n].split()}
    for number, line in lines.items():
        if number < top and 2 * sum(word in known for word in line.split()) > len(line.split()):
            top = number
    return {n: line for n, line in lines.items() if n >= top}


def _unnumbered(lines: dict[int, str]) -> dict[int, str]:
    """The lines without their ranks, as in `2.` or Kaldi's `utterance-2`, if they count up."""
    ranks = {n: match for n, line in lines.items() if (match := RANK.match(line))}
    counts = [int(match[1]) for match in ranks.values()]
    if len(counts) == len(lines) > 1 and counts[0] <= 1 and counts == sorted(set(counts)):
        return {n: lines[n][match.end() :] for n, match in ranks.items()}
    return lines


def _likeness(matches: Iterable[re.Match[str] | None]) -> tuple[int, int]:
    """How like a column of scores these are. A plain whole number may well be a word."""
    numbers = [match[1] for match in matches if match]
    return len(numbers), sum(not number.isdigit() for number in numbers)


def _as_logs(scores: list[float], scale: Scale, name: str) -> list[float]:
    are_probs = all(0 < score <= 1 for score in scores)
    if not all(abs(score) < 1e12 for score in scores):
        raise InputError("{file} has a score too large to be one; correct it", file=name)
    if scale == "prob" or (scale == "auto" and max(scores) > 0):
        if not are_probs:
            raise InputError(
                "{file}: the scores are not all probabilities above 0; if they are logs, say which",
                file=name,
            )
        return [math.log(score) for score in scores]
    return [score * math.log(10) for score in scores] if scale == "log10" else scores
