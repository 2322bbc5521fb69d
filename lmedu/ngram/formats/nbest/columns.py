"""What each column of an n-best table holds: a text, its score, a rank, an id or the reference.

The headings decide, and then the cells. What neither settles is asked for.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.rescoring import Hypothesis
from lmedu.ngram.formats.nbest import fields
from lmedu.ngram.formats.nbest.fields import KALDI_KEY, RANK, Column
from lmedu.ngram.formats.nbest.hypotheses import Line
from lmedu.ngram.formats.nbest.scales import SCALE_NAMES, Scale, natural_logs

ROLES = ("text", "score", "reference", "id", "rank", "key", "skip")  # Kaldi's key: utterance-rank


class Entry(NamedTuple):
    """`utterance` is None if the file has no column that tells utterances apart."""

    utterance: str | None
    hypothesis: Hypothesis
    reference: str = ""


def read_columns(
    lines: list[Line], header: Line | None, columns: str | None, scale: Scale
) -> list[Entry]:
    """An entry for each line. `columns` lists the roles, or else they are inferred."""
    cut = fields.delimited(lines, header)
    roles, table = _given(lines, cut, columns) if columns else _inferred(lines, cut, header)
    by_role = dict(zip(roles, table, strict=True))
    if cut is None and "reference" in roles:
        _check_one_word_each(by_role["text"], lines)
    headings = fields.headings(header.text) if header else []
    # Empty columns may have been left out of `table`, but they still have their headings.
    whole = cut if cut and by_role["score"] in cut else table
    heading = next((h for h, column in zip(headings, whole) if column == by_role["score"]), "")
    scores, used = natural_logs(by_role["score"], lines, heading, scale)
    if not columns or scale == "auto":
        notices.tell(
            Phrase(
                "{file} was read as the columns “{columns}”, and its scores as {scale}.",
                file=lines[0].file,
                columns=" ".join(roles),
                scale=SCALE_NAMES[used],
            )
        )
    texts, references = (
        [" ".join(text.split()) for text in column]  # no-break spaces part words too
        for column in (by_role["text"], by_role.get("reference", [""] * len(lines)))
    )
    hypotheses = map(Hypothesis, texts, scores)  # type: ignore[arg-type]
    return list(map(Entry, _utterances(by_role, lines), hypotheses, references))


def _check_one_word_each(texts: Column, lines: list[Line]) -> None:
    """Spaces cannot show where one text of several words ends and the next begins."""
    for text, line in zip(texts, lines):
        if " " in text:
            raise InputError(
                "{file}, line {line}: it is not clear where the reference ends; put a tab "
                "between the columns, and the same number of columns on every line",
                **line.place,
            )


def _given(
    lines: list[Line], cut: list[Column] | None, columns: str
) -> tuple[list[str], list[Column]]:
    roles = columns.lower().replace(",", " ").split()
    named = [role for role in roles if role != "skip"]
    if not {"text", "score"} <= set(roles) <= set(ROLES) or len(set(named)) < len(named):
        raise InputError(
            "columns is “{columns}”; name text and score, and any of reference, id, rank, key "
            "and skip, in the file's order, such as “id score text”",
            columns=columns,
        )
    table = cut or []
    # An empty column may be left unnamed.
    if len(table) != len(roles) or not any(table[roles.index("score")]):
        table = _filled(table)
    if len(table) != len(roles):
        before = roles.index("text")
        table = fields.around_text(lines, before, len(roles) - before - 1)
    return roles, table


def _filled(table: list[Column]) -> list[Column]:
    return [column for column in table if any(column)]


def _inferred(
    lines: list[Line], table: list[Column] | None, header: Line | None
) -> tuple[list[str], list[Column]]:
    is_delimited = table is not None
    named = list(map(fields.heading_role, fields.headings(header.text))) if header else []
    if table is None and "text" in named:
        before = named.index("text")
        table = fields.around_text(lines, before, len(named) - before - 1)
    elif table is None:
        before, after = fields.margins(lines)
        table = fields.around_text(lines, before, after)
        named = [*[None] * before, "text", *[None] * after]
    elif "|||" in lines[0].text and len(table) >= 4 and not header:  # Moses: the total is fourth
        named = ["id", "text", "skip", "score", *["skip"] * (len(table) - 4)]
    if len(named) != len(table):
        named = [None] * len(table)
    kept = [i for i, column in enumerate(table) if any(column) or named[i] == "text"]
    table = [table[i] for i in kept]
    roles = _roles(table, [named[i] for i in kept], lines[0].file)
    if header is None and not {"id", "key"} & set(roles):
        return _with_key_from_text(roles, table, is_delimited, lines[0].file)
    return roles, table


def _roles(table: list[Column], named: list[str | None], file: str) -> list[str]:
    def where(*roles: str | None) -> list[int]:
        return [i for i, role in enumerate(named) if role in roles]

    if len(where("text", "reference")) > 1:  # "Sentence" can head the sentences' numbers too
        counters = [i for i in where("text", "reference") if _is_counter(table[i])]
        named = ["key" if i in counters else role for i, role in enumerate(named)]
    numeric = [i for i in where(None) if all(map(fields.is_number, table[i]))]
    signed = [i for i in numeric if fields.are_scores(table[i])]
    scores = where("acoustic") or where("score") or signed or numeric
    wordy = [i for i in where(None) if i not in numeric]
    spaced = [i for i in wordy if any(" " in cell for cell in table[i])]
    digitless = [i for i in wordy if not all(re.search(r"\d", cell) for cell in table[i])]
    texts = where("text") or spaced or digitless or wordy
    if len(scores) > 1:
        raise InputError(
            "{file} has two scores on each line, in columns {first} and {second}; keep only the "
            "acoustic one, or set columns, such as “score skip text” or “skip score text”",
            file=file,
            first=scores[0] + 1,
            second=scores[1] + 1,
        )
    if not texts or not scores:
        raise InputError(
            "{file} does not show which column is the text and which the score; add these "
            "headings, or set columns, such as “id text score”",
            file=file,
        )
    # Hypotheses vary more than a reference or an id. A rival column is still asked about.
    text = max(texts, key=lambda i: sum(map(len, set(table[i]))))
    roles: list[str | None] = []
    for i, column in enumerate(table):
        if i in (scores[0], text):
            roles.append("score" if i == scores[0] else "text")
        elif i in texts:
            roles.append(None)
        elif named[i] == "reference":
            roles.append("reference")
        elif named[i] in ("skip", "score") or i in signed:
            roles.append("skip")
        else:
            roles.append(_key_role(column, named[i], is_leading=i < text))
    keys = [i for i, role in enumerate(roles) if role in ("id", "rank", "key")]
    if len(keys) == 1 and roles[keys[0]] == "rank" and named[keys[0]] == "key":
        is_distinct = len(set(table[keys[0]])) == len(table[keys[0]])
        # Under the heading "id", 1, 2, 3 may number the rows or the utterances.
        roles[keys[0]] = None if is_distinct else "rank"
    for i, role in enumerate(roles):
        is_second = role != "skip" and role in roles[:i]
        if role == "rank" and is_second:
            roles[roles.index(role)] = "skip"  # the rows were numbered too
        elif role is None or is_second:
            raise _what_is(i, table[i], roles, file)
    return list(filter(None, roles))


def _is_counter(column: Column) -> bool:
    numbers = _ranks(list(filter(None, column)))
    return bool(numbers and numbers[0] <= 1)


def _what_is(at: int, column: Column, roles: list[str | None], file: str) -> InputError:
    """The question about one column, with a value of `columns` for each thing that it may be."""

    def reading(role: str) -> str:
        displaced = "reference" if role == "text" and "reference" not in roles else "skip"
        others = [displaced if other == role else other or "skip" for other in roles]
        return " ".join([*others[:at], role, *others[at + 1 :]])

    cells = list(filter(None, column)) or [""]
    if all(" " not in cell and re.search(r"\d", cell) for cell in cells):
        return _id_or_not(file, cells[0], reading("id"), reading("skip"))
    return InputError(
        "{file} does not show what “{cell}” and the fields below it are; set columns to "
        "“{reference}” if they are references, “{text}” if they are the hypotheses, “{id}” if "
        "they name utterances, or “{skip}” to leave them out",
        file=file,
        cell=cells[0],
        **{role: reading(role) for role in ("reference", "text", "id", "skip")},
    )


def _key_role(column: Column, named: str | None, is_leading: bool) -> str | None:
    """An id repeats, ranks count up, and Kaldi's keys are both in one."""
    is_distinct = len(set(column)) == len(column)
    if is_distinct and all(map(KALDI_KEY.fullmatch, column)):
        utterances = {key.rpartition("-")[0] for key in column}
        # Under the heading "utterance", utt-1 and utt-2 may well be two of them.
        return None if named == "id" and len(column) > len(utterances) == 1 else "key"
    if named == "rank" and any(b == "" or a == b != column[0] for a, b in pairwise(column)):
        return None  # under "No.", 1, 1, 2, 2 may number the utterances
    if named in ("id", "rank"):
        return named
    if len(set(column)) == 1:
        return "skip"
    if (ranks := _ranks(column)) is not None:
        if is_distinct:
            return "rank" if min(ranks) <= 1 else None
        if ranks == sorted(ranks):
            return "id" if is_leading or named else None
        counts_up = all(later in (earlier + 1, ranks[0]) for earlier, later in pairwise(ranks))
        return "rank" if counts_up and ranks[0] <= 1 else None
    is_id = is_leading or named or all(map(fields.BRACKETED_ID.fullmatch, column))
    return "id" if is_id and not is_distinct else None


def _with_key_from_text(
    roles: list[str], table: list[Column], is_delimited: bool, file: str
) -> tuple[list[str], list[Column]]:
    """Take a key or a rank off the front of the texts, where only a space separates it."""
    at = roles.index("text")
    firsts, _spaces, rests = map(list, zip(*(text.partition(" ") for text in table[at])))
    if len(firsts) == 1 or not all(re.search(r"\d", first) for first in firsts):
        return roles, table
    are_whole = all(map(str.isdecimal, firsts))
    role = _key_role(firsts, None, is_leading=True)
    if role == "key" or (role == "rank" and not are_whole and "rank" not in roles):
        table = [*table[:at], firsts, rests, *table[at + 1 :]]
        return [*roles[:at], role, *roles[at:]], table
    if (is_delimited or at > 0) and (are_whole or len(set(firsts)) == 1):
        return roles, table
    as_key = " ".join([*roles[:at], "rank" if role == "rank" else "id", *roles[at:]])
    raise _id_or_not(file, firsts[0], as_key, " ".join(roles))


def _id_or_not(file: str, cell: str, first: str, second: str) -> InputError:
    return InputError(
        "{file} does not show whether “{cell}” and the fields below it tell utterances apart; "
        "set columns to “{first}” or to “{second}”",
        file=file,
        cell=cell,
        first=first,
        second=second,
    )


def _ranks(column: Column) -> list[int] | None:
    found = [int(match[1]) for match in map(RANK.fullmatch, column) if match]
    return found if len(found) == len(column) else None


def _utterances(by_role: dict[str, Column], lines: list[Line]) -> Sequence[str | None]:
    if "id" in by_role:  # a spreadsheet often has the id on an utterance's first row only
        ids = [""]
        for cell in by_role["id"]:
            ids.append(cell or ids[-1])
        return ids[1:]
    if "key" in by_role:
        return [key.rpartition("-")[0] for key in by_role["key"]]
    ranks = by_role.get("rank", [])
    if len(set(ranks)) == len(ranks):
        return [None] * len(lines)
    is_restart = []
    seen = set[str]()
    for rank in ranks:  # a rank that comes again belongs to the next utterance
        is_restart.append(rank in seen)
        seen = {rank} if rank in seen else seen
        seen.add(rank)
    return [str(1 + restarts) for restarts in accumulate(is_restart)]
