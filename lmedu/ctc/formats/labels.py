"""Read a recogniser's labels, as its toolkit saved them or as a person typed them."""

import ast
import contextlib
import json
import re
from typing import Any

from lmedu import limits
from lmedu.ctc.detection.layouts import names_blank
from lmedu.ctc.detection.written import Labels, Vocabularies, as_labels
from lmedu.errors import InputError
from lmedu.text.copied import unwrapped
from lmedu.text.files import Source, name_of, read_text

QUOTED = r"""(?:'(?:[^'\\\n]|\\['\\])*'|"(?:[^"\\\n]|\\["\\])*")"""
QUOTED_LIST = re.compile(rf"\s*[\[(]?\s*({QUOTED}(?:\s*,\s*{QUOTED})+)[\s,]*[\])]?\s*")
NUMBERED = (
    re.compile(r"(?P<label>\S+?|\s)(?:[,;，]|[ \t\xa0\u3000]+)(?P<number>-?\d[\d.e+-]*)"),
    re.compile(r"(?P<number>\d+)(?:[,;，]|:?[ \t\xa0\u3000]+)(?P<label>\S+|\s)"),
)
# NeMo's configuration lists the labels in brackets, or one on each line after a dash.
YAML_LIST = re.compile(
    rf"(?m)^ *(?:labels|vocabulary): *(?:&\w+ *)?"
    rf"(?:(?P<brackets>\[(?:{QUOTED}|[\s,])+\])|(?P<dashes>(?:\n *- .+)+))"
)
CHINESE_SIGNS = str.maketrans("“”：，", '"":,')
WRAPPERS = ("model", "vocab", "labels")  # the keys in tokenizer.json and alphabet.json


def read_labels(source: Source, language: str | None = None) -> list[str]:
    """Labels in column order: from JSON, one a line, numbered lines, or all on one line."""
    vocabularies = in_language(read_vocabularies(source), language)
    if len(vocabularies) > 1:
        raise InputError(
            "{file} has labels for several languages; choose one of {languages}",
            file=name_of(source),
            languages=_some_of(vocabularies),
        )
    return next(iter(vocabularies.values()))[0]


def read_vocabularies(source: Source) -> Vocabularies:
    """Every list of labels that the file may mean. The matrix then shows which one fits."""
    name = name_of(source)
    content = unwrapped(read_text(source, 64 * limits.MB), name)  # NUL can be a label
    text = content.alone
    if labels := _quoted(text) or _in_yaml(text):
        return {"": [labels]}
    if is_json(text):
        return json_vocabularies(parse_json(content.text, name), name)
    return {"": [_checked(labels, name) for labels in _listed(text)]}


def in_language(vocabularies: Vocabularies, language: str | None) -> Vocabularies:
    """Only the vocabulary of `language`, if one is named."""
    if language is None:
        return vocabularies
    if not any(vocabularies):
        raise InputError("the labels are not divided by language; leave the language out")
    if language not in vocabularies:
        raise InputError(
            "the vocabulary has no language “{language}”; choose one of {languages}",
            language=language,
            languages=_some_of(vocabularies),
        )
    return {language: vocabularies[language]}


def _some_of(vocabularies: Vocabularies) -> str:
    first = ", ".join(list(vocabularies)[:10])
    return f"{first}, …" if len(vocabularies) > 10 else first


def _checked(labels: Labels, name: str) -> list[str]:
    if not labels:
        raise InputError("{file} has no labels; list one on each line", file=name)
    try:
        return as_labels(labels)
    except InputError as error:
        raise InputError("{file}: {problem}", file=name, problem=error.phrase) from None


def is_json(text: str) -> bool:
    """Whether the text is meant as JSON. A first bracket is not enough: `[PAD]` is a label.

    JSON after a comment or in an assignment counts too. It is then refused, not read as labels.
    """
    start = text[:2000].translate(CHINESE_SIGNS)
    if re.search(r"""\{\s*["'][^"'\n]*["']\s*:|\[\s*["'][^"'\n]*["'],""", start):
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


def json_vocabularies(parsed: Any, name: str) -> Vocabularies:
    """MMS's vocab.json holds one vocabulary for each language."""
    is_nested = isinstance(parsed, dict) and parsed and parsed.keys().isdisjoint(WRAPPERS)
    if is_nested and all(isinstance(value, dict | list) for value in parsed.values()):
        return {key: [_checked(_json_labels(value, name), name)] for key, value in parsed.items()}
    return {"": [_checked(_json_labels(parsed, name), name)]}


def _json_labels(parsed: Any, name: str) -> Labels:
    if isinstance(parsed, list):
        if all(isinstance(label, str | int) for label in parsed):
            return parsed
        if all(_is_scored_piece(entry) for entry in parsed):  # a Unigram model
            return _in_order([(piece, str(number)) for piece, number in parsed])
    if not isinstance(parsed, dict):
        raise InputError("{file} holds no labels; give a list of them, or a vocab.json", file=name)
    for key in WRAPPERS:
        if isinstance(parsed.get(key), dict | list):
            labels = _checked(_json_labels(parsed[key], name), name)
            return _with_added_tokens(labels, parsed.get("added_tokens"))
    if parsed and all(k.isdecimal() and isinstance(v, str) for k, v in parsed.items()):
        columns = _checked({column: int(column[:18]) for column in parsed}, name)
        return [parsed[column] for column in columns]
    return parsed


def _is_scored_piece(entry: Any) -> bool:
    return isinstance(entry, list) and [isinstance(part, str) for part in entry] == [True, False]


def _with_added_tokens(labels: list[str], added: Any) -> list[str]:
    """Append the tokens that tokenizer.json lists separately. The pad is often one of them."""
    tokens = [token for token in added if isinstance(token, dict)] if type(added) is list else []
    by_column = {str(token.get("id")): str(token.get("content")) for token in tokens}
    while str(len(labels)) in by_column:
        labels.append(by_column[str(len(labels))])
    return labels


def _quoted(text: str) -> list[str]:
    """The labels of a list as Python prints it, with or without its brackets."""
    if found := QUOTED_LIST.fullmatch(text.strip()):
        with contextlib.suppress(ValueError, SyntaxError):
            return list(ast.literal_eval(f"[{found[1]}]"))
    return []


def _in_yaml(text: str) -> list[str]:
    """The labels under `labels:` or `vocabulary:`, if the text has such a list."""
    found = YAML_LIST.search(text)
    if not found:
        return []
    if found["brackets"]:
        return _quoted(found["brackets"])
    items = [item.strip() for item in re.findall(r"\n *- (.+)", found["dashes"])]
    # YAML writes an apostrophe between single quotes as two apostrophes.
    return [re.sub(r"""^(['"])(.*)\1$""", r"\2", item).replace("''", "'") for item in items]


def _listed(text: str) -> list[list[str]]:
    """The labels without the empty lines. If there are such lines, also with each as a label."""
    lines = [line for line in text.rstrip("\n").split("\n") if not re.match(r"# +[^\d\s-]", line)]
    filled = [line for line in lines if line.strip()]
    if len(filled) == 1 and all(line.isascii() for line in lines if line != filled[0]):
        return [_on_a_line(filled[0])]
    if numbered := _numbered(filled):
        return [numbered]
    # Spaces outside ASCII, such as U+3000, are characters that a recogniser can write.
    every = [line.strip() or line.strip(" \t") or line[:1] for line in lines]
    # A lone space is a label, unless it is a stray one beside another word delimiter.
    has_space = lines.count(" ") == 1 and {"|", "<space>", "␣"}.isdisjoint(every)
    tidy = [s for s, line in zip(every, lines) if s.strip(" \t") or (line == " " and has_space)]
    if every == tidy:
        return [tidy]
    # An empty line is a space that an editor trimmed, or else the blank.
    spaced = [label or " " for label in every]
    return [tidy, spaced] if any(map(names_blank, tidy)) else [tidy, spaced, every]


def _numbered(lines: list[str]) -> list[str]:
    """The labels of lines that each hold a number too, perhaps under a header."""
    found: list[str] = []
    for pattern in NUMBERED:
        matches = [pattern.fullmatch(line.strip()) or pattern.fullmatch(line) for line in lines]
        if len(matches) > 2 and not matches[0] and re.search(r"\w[\s,;]+\w", lines[0]):
            del matches[0]
        pairs = [(match["label"], match["number"]) for match in matches if match]
        if len(pairs) == len(matches) and (_are_columns(pairs) or not found):
            found = _in_order(pairs)
            if _are_columns(pairs):
                break
    # Kaldi's disambiguation symbols (#0, #1...) have no column.
    has_marks = "#0" in found
    return [label for label in found if not (has_marks and re.fullmatch(r"#\d+", label))]


def _in_order(pairs: list[tuple[str, str]]) -> list[str]:
    """Labels, from pairs of a label and a number.

    In Kaldi's tokens.txt the number is the column. In fairseq's and SentencePiece's files it is a
    count or a score, and the lines are in order.
    """
    if _are_columns(pairs):
        pairs = sorted(pairs, key=lambda pair: int(pair[1]))
    return [label for label, _number in pairs]


def _are_columns(pairs: list[tuple[str, str]]) -> bool:
    """Whether the numbers are column numbers, from 0 or from 1, in any order."""
    numbers = [number for _label, number in pairs]
    if len(numbers) > 2 and numbers == [str(count) for count in range(len(numbers), 0, -1)]:
        return False  # counts, the most frequent label first
    return any(set(numbers) == {str(first + k) for k in range(len(pairs))} for first in (0, 1))


def _on_a_line(line: str) -> list[str]:
    """Labels on one line: between separators or spaces, or else one for each character."""
    for separator in "\t,;，":
        is_pair = re.fullmatch(rf"\s*(\S|<\w+>|\[\w+\]){separator} ?\S\s*", line)
        if line.count(separator) >= 2 or is_pair:
            cells = line.rstrip().removesuffix(separator).split(separator)
            return [cell.strip() or cell[:1] for cell in cells]
    return line.split() if line.strip().count(" ") >= 2 else list(line)
