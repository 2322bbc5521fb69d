"""Read a recogniser's labels, as its toolkit saved them or as a person typed them."""

import ast
import contextlib
import json
import re
from typing import Any

from lmedu import limits
from lmedu.ctc import recognise
from lmedu.ctc.recognise import Labels
from lmedu.errors import InputError
from lmedu.text.files import Source, name_of, read_text

QUOTED = r"""(?:'(?:[^'\\\n]|\\['\\])*'|"(?:[^"\\\n]|\\["\\])*")"""
QUOTED_LIST = re.compile(rf"\s*[\[(]?\s*({QUOTED}(?:\s*,\s*{QUOTED})+)[\s,]*[\])]?\s*")
NUMBERED = (
    re.compile(r"(?P<label>\S+?| )(?:,|;|[ \t]+)(?P<number>-?\d[\d.e+-]*)"),
    re.compile(r"(?P<number>\d+)(?:[,;]|:?[ \t]+)(?P<label>\S+| )"),
)


def read_labels(source: Source) -> list[str]:
    """Labels in column order: from JSON, one a line, numbered lines, or all on one line."""
    name, text = name_of(source), read_text(source, 64 * limits.MB)
    labels = _quoted(text) or (
        json_labels(parse_json(text, name), name) if is_json(text) else _listed(text)
    )
    if not labels:
        raise InputError("{file} has no labels; list one on each line", file=name)
    try:
        return recognise.as_labels(labels)
    except InputError as error:
        raise InputError("{file}: {problem}", file=name, problem=error.phrase) from None


def is_json(text: str) -> bool:
    """A label or a title may open with a bracket too, as `[PAD]` does.

    JSON under a comment or in an assignment counts, so that it is refused and not taken literally.
    """
    if re.search(r"""\{\s*["'][^"'\n]*["']\s*:|\[\s*["'][^"'\n]*["'],""", text[:2000]):
        return True
    return bool(re.match(r'\s*(\{\s*("|\}\s*$)|\[\s*("[^\n]|\[|-?\d[^\n]*[,\]]|\]\s*$))', text))


def parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "{file}, line {line}: this is not valid JSON; check its brackets, commas and quotes",
            file=name,
            line=getattr(error, "lineno", 1),
        ) from None


def json_labels(parsed: Any, name: str) -> Labels:
    if isinstance(parsed, list) and all(isinstance(label, str | int) for label in parsed):
        return parsed
    if not isinstance(parsed, dict):
        raise InputError("{file} holds no labels; give a list of them, or a vocab.json", file=name)
    # tokenizer.json and alphabet.json wrap their labels; MMS's vocab.json names the language.
    for key in ("model", "vocab", "labels", *(parsed if len(parsed) == 1 else ())):
        if isinstance(parsed.get(key), dict | list):
            return json_labels(parsed[key], name)
    if parsed and all(k.isdecimal() and isinstance(v, str) for k, v in parsed.items()):
        return {label: int(column[:18]) for column, label in parsed.items()}
    return parsed


def _quoted(text: str) -> list[str]:
    """The labels of a list as Python prints it, with or without its brackets."""
    if found := QUOTED_LIST.fullmatch(text.strip()):
        with contextlib.suppress(ValueError, SyntaxError):
            return list(ast.literal_eval(f"[{found[1]}]"))
    return []


def _listed(text: str) -> Labels:
    lines = [line for line in text.split("\n") if line and not re.match(r"# +[^\d\s-]", line)]
    filled = [line for line in lines if line.strip()]
    if len(filled) == 1:
        return _on_a_line(filled[0])
    if numbered := _numbered(filled):
        return numbered
    # A lone space is a label, unless it is a stray one beside another word delimiter.
    has_space = lines.count(" ") == 1 and {"|", "<space>", "␣"}.isdisjoint(map(str.strip, filled))
    return [line.strip() or " " for line in lines if line.strip() or (line == " " and has_space)]


def _numbered(lines: list[str]) -> list[str]:
    """The labels of lines that each hold a number too, perhaps under a header.

    In Kaldi's tokens.txt the number is the column. In fairseq's and SentencePiece's files it is a
    count or a score, and the lines are in order.
    """
    in_order: list[str] = []
    for pattern in NUMBERED:
        pairs = [pattern.fullmatch(line.strip()) or pattern.fullmatch(line) for line in lines]
        if len(pairs) > 2 and not pairs[0] and re.search(r"\w[\s,;]+\w", lines[0]):
            del pairs[0]
        labels = {pair["label"]: pair["number"] for pair in pairs if pair}
        if len(labels) < len(pairs):
            continue
        for first in (0, 1):
            if set(labels.values()) == {str(first + k) for k in range(len(labels))}:
                ordered = sorted(labels, key=lambda label: int(labels[label]))
                # Kaldi's #0, #1... mark its graphs, and have no column.
                return [s for s in ordered if not ("#0" in labels and re.fullmatch(r"#\d+", s))]
        in_order = in_order or list(labels)
    return in_order


def _on_a_line(line: str) -> list[str]:
    for separator in "\t,;，":
        is_pair = re.fullmatch(rf"\s*(\S|<\w+>|\[\w+\]){separator} ?\S\s*", line)
        if line.count(separator) >= 2 or is_pair:
            cells = line.rstrip().removesuffix(separator).split(separator)
            return [cell.strip() or cell[:1] for cell in cells]
    return line.split() if line.strip().count(" ") >= 2 else list(line)
