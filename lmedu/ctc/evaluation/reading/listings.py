"""A file that lists utterances. Its contents show its format; its name is not used."""

import re

from lmedu import limits
from lmedu.ctc.evaluation.reading import records
from lmedu.ctc.evaluation.reading.lines import MOST, Known, from_lines
from lmedu.ctc.evaluation.reading.options import Options
from lmedu.ctc.evaluation.reading.pairing import Listing
from lmedu.ctc.evaluation.utterances import Utterance
from lmedu.ctc.fusion.lists import read_lists
from lmedu.errors import InputError
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.copied import data_in
from lmedu.text.extra_lines import tell_comments, without_summary
from lmedu.text.files import Source, Upload, in_memory, read_bytes, to_utf8
from lmedu.text.tables import Table, read_table

JSON = re.compile(r'\s*(\{\s*["“\']|\[\s*[{"])')
COMMENTS = re.compile(r"\A(?:\s*+(?:#|//).*\n)*")  # above JSON, which itself has none
# A score starts a line, perhaps after an id and a rank; or it is a log or a cell at the line's end.
NUMBER = r"(?:[-−]\d[\d.e+-]*|\d*\.\d+(?:e-?\d+)?)"
SCORE_FIRST = re.compile(rf"(?:[^\s,;]+[\s,;]+)?(?:\d+[\s,;]+)?\(?{NUMBER}\)?(?:$|[\s,;])")
SCORE_LAST = re.compile(rf"(?:[\t,;|] *| (?=[-−])){NUMBER}$")
TITLE_LINES = 4  # the header may come after a title


def read_listing(source: Source, options: Options, as_output: bool, known: Known = ()) -> Listing:
    """If each utterance has one text, it is the transcript `as_output`, and else the reference."""
    file = in_memory(source, read_bytes(source, limits.TABLE), limits.TABLE)
    if file.data.startswith(ZIP_MAGIC):
        listing = _table(file, read_table(file), [], options, as_output, known)
    else:
        listing = _text(file, to_utf8(file.data, file).decode(), options, as_output, known)
    if not listing.utterances:
        raise _empty(file)
    return listing


def _empty(file: Upload) -> InputError:
    return InputError("{file} lists no utterances; give one on each line", file=file.name)


def _text(file: Upload, text: str, options: Options, as_output: bool, known: Known) -> Listing:
    content = data_in(text, file.name)
    text = content.text
    if not text.strip():
        raise _empty(file)
    comments = COMMENTS.findall(text)[0]
    if JSON.match(text, len(comments)):
        tell_comments(file.name, len(list(filter(str.strip, comments.split("\n")))))
        blanked = "\n" * comments.count("\n") + text.removeprefix(comments)
        return records.from_json(blanked, file.name, as_output)
    lines = text.removesuffix("\n").split("\n")
    if any(map(records.is_header, text.lstrip().split("\n", TITLE_LINES)[:TITLE_LINES])):
        return _table(file, read_table(file), lines, options, as_output, known)
    if as_output and (options.columns or (options.ids is None and _has_scores(lines))):
        return nbest_lists(file, options, options.columns)
    return _lines(lines[content.margin :], file.name, options, as_output, known)


def _lines(
    lines: list[str], title: str, options: Options, as_output: bool, known: Known
) -> Listing:
    listing = from_lines(lines, title, options.ids, known)
    if not as_output:
        return listing
    heard = [Utterance(one.name, text=one.reference) for one in listing.utterances]
    return listing._replace(utterances=heard)


def _table(
    file: Upload,
    table: Table,
    lines: list[str],
    options: Options,
    as_output: bool,
    known: Known,
) -> Listing:
    header = table.rows[0]
    if not records.is_header("\t".join(header)):
        return _lines(["\t".join(row) for row in table.rows], file.name, options, as_output, known)
    fields = records.roles(header)
    listing = records.from_table(without_summary(table), lines, as_output)
    by_name = {one.name: one for one in listing.utterances}
    has_transcripts = any(one.text is not None for one in listing.utterances)
    if not ("score" in fields and has_transcripts and len(by_name) < len(listing.utterances)):
        return listing
    role_of = {
        fields["score"]: "score",
        fields.get("text") or fields["either"]: "text",
        fields.get("name") or fields["file"]: "id",
    }
    columns = " ".join(role_of.get(heading, "skip") for heading in header)
    lists = nbest_lists(file, options, options.columns or columns)
    said = {name: one.reference for name, one in by_name.items()}
    with_references = [one._replace(reference=said.get(one.name)) for one in lists.utterances]
    return lists._replace(utterances=with_references)


def _has_scores(lines: list[str]) -> bool:
    sample = [line.strip() for line in lines[:200] if line.strip()]
    if not sample or sample[0].startswith("NBestList"):
        return bool(sample)
    scored = sum(bool(SCORE_FIRST.match(line) or SCORE_LAST.search(line[-40:])) for line in sample)
    return scored >= MOST * len(sample)


def nbest_lists(source: Source, options: Options, columns: str | None) -> Listing:
    scale = options.scores or "auto"
    lists = read_lists(source, columns=columns, scale=scale, blank_lines=options.blank_lines)
    has_names = all(title for title, _hypotheses in lists)
    utterances = [
        Utterance(title if has_names else str(number), hypotheses=hypotheses)
        for number, (title, hypotheses) in enumerate(lists, 1)
    ]
    return Listing(
        source.name if isinstance(source, Upload) else str(source), utterances, has_names
    )
