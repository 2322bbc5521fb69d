"""ARPA files: read leniently, written strictly.

Unlike SRILM, we refuse a file whose header disagrees with its entries, since it is usually cut
short, and we fill in a missing prefix where SRILM drops the n-grams that need it.
"""

import itertools
from functools import partial
from typing import Any

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.ngram.arpa_sections import MARKERS, Parser, Section
from lmedu.ngram.blocks import blocks, each
from lmedu.ngram.conventions import SRILM, check_order
from lmedu.ngram.counts import spell
from lmedu.ngram.model import Model
from lmedu.ngram.printing import Printer
from lmedu.ngram.table import UNKNOWN, Builder, Floats, Ids, Level, lookup_all
from lmedu.ngram.vocabulary import Vocabulary, number_words, with_events
from lmedu.text.files import Source, Target, name_of, read_utf8, writing
from lmedu.text.tokens import number_tokens

LOG10_OF_ZERO = -99.0


def write_arpa(model: Model, path: Target) -> None:
    """Write `model` as text that SRILM and KenLM read. A name ending in .gz is gzipped."""
    words = list(model.vocab)
    if words[UNKNOWN] != "<unk>" and "<unk>" not in words:
        words[UNKNOWN] = "<unk>"
    printer = Printer(words)
    with writing(path) as file:
        sizes = "".join(f"ngram {k}={size}\n" for k, size in enumerate(model.sizes, 1))
        file.write(f"\n\\data\\\n{sizes}".encode())
        for length, level in enumerate(model.levels, 1):
            file.write(f"\n\\{length}-grams:\n".encode())
            for text in each(partial(_entries, model, printer, length), blocks(len(level))):
                file.write(text)
        file.write(b"\n\\end\\\n")


def _entries(model: Model, printer: Printer, length: int, block: slice) -> memoryview:
    level = model.levels[length - 1]
    which = block if length > 1 else block.start + np.flatnonzero(model.has_unigram[block])
    columns: list[Any] = [_finite(level.log10_prob[which]), *spell(model.levels[:length], which)]
    separators = b"\t" + b" " * (length - 1)
    if length == model.order:
        return printer.lines(columns, separators + b"\n").text
    return printer.lines([*columns, _finite(level.log10_weight[which])], separators + b"\t\n").text


def _finite(log10s: Floats) -> Floats:
    return np.where(log10s == -np.inf, LOG10_OF_ZERO, log10s)


def read_arpa(source: Source, order: int | None = None) -> Model:
    """The model in an ARPA file, cut down to `order` if that is given. It follows SRILM."""
    name = name_of(source)
    if order is not None:
        check_order(order)
    vocabulary, sections = _parse(Parser(read_utf8(source), name), order)
    notices = list(_positive_entries(sections, name))
    entries = sum(len(section.words) for section in sections)
    while (linked := _link(vocabulary, sections, name)) is None:
        pass  # prefixes were missing, and have been added
    if added := sum(len(section.words) for section in sections) - entries:
        notices.append(
            Phrase(
                "{file} lacks {count:,} prefixes of its n-grams; they were filled in by back-off.",
                file=name,
                count=added,
            )
        )
    levels, built = linked
    vocabulary = with_events(vocabulary, {UNKNOWN: levels[0].log10_prob[UNKNOWN] > -np.inf})
    notices += _capital_markers(vocabulary, levels[0], name)
    return Model(vocabulary, levels, notices=tuple(notices), built=built)


def _parse(parser: Parser, order: int | None) -> tuple[Vocabulary, list[Section]]:
    sections = parser.sections[:order]
    tokens = number_tokens(parser.words(len(sections)))
    words = tokens.vocab()
    vocabulary, _ = number_words(words, SRILM)  # the markers came first, so no number changes
    at = len(MARKERS.split())
    for length, section in enumerate(sections, 1):
        size = length * len(section.lines)
        section.words = tokens.ids[at : at + size].reshape(-1, length)
        at += size
    sections[-1].log10_weight = np.zeros(len(sections[-1].lines))
    return vocabulary, sections


def _positive_entries(sections: list[Section], name: str) -> tuple[Phrase, ...]:
    lines = np.concatenate([section.lines[section.log10_prob > 0] for section in sections])
    if not len(lines):
        return ()
    notice = Phrase(
        "{file}, line {line}: a log10 probability above 0 is a probability above 1.",
        file=name,
        line=int(lines[0]),
    )
    return (notice,)


def _capital_markers(vocabulary: Vocabulary, unigrams: Level, name: str) -> list[Phrase]:
    return [
        Phrase(
            "{file} has {word} but no {marker}. As in SRILM, it is an ordinary word; "
            "write it in lower case to make it the marker.",
            file=name,
            word=marker.upper(),
            marker=marker,
        )
        for marker, log10_prob in zip(MARKERS.decode().split(), unigrams.log10_prob)
        if np.isnan(log10_prob) and marker.upper() in vocabulary.words
    ]


def _link(
    vocabulary: Vocabulary, sections: list[Section], name: str
) -> tuple[tuple[Level, ...], Builder] | None:
    """Find each entry's prefix while filling the table; or add those that are missing, and stop."""
    size = len(vocabulary.words)
    builder = Builder([size, *(len(section.words) for section in sections[1:])])
    levels = [_unigrams(sections[0], size)]
    builder.add(levels[0])
    _check_distinct(sections[0], sections[0].words[:, 0], size, name)
    index_of_row = np.zeros(len(builder.table), np.int32)  # 1 + its index, in the last level only
    for below, section in itertools.pairwise(sections):
        index_of_row[builder.rows[-2]] = 0
        index_of_row[builder.rows[-1]] = np.arange(1, len(builder.rows[-1]) + 1, dtype=np.int32)
        contexts = section.words[:, 0] + 1
        for words in section.words.T[1:-1]:
            _, contexts = lookup_all(builder.table, contexts, words)
        prefix, word = index_of_row.take(contexts) - 1, section.words[:, -1].copy()
        if (prefix < 0).any():
            _add_entries(below, np.unique(section.words[prefix < 0, :-1], axis=0))
            return None
        log10_prob = section.log10_prob
        if (added := section.lines == 0).any():
            log10_prob = log10_prob.copy()
            log10_prob[added], _ = lookup_all(builder.table, contexts[added], word[added])
        levels.append(Level(prefix, word, log10_prob, section.log10_weight))
        if builder.add(levels[-1], contexts):
            _check_distinct(section, builder.rows[-1], len(builder.table), name)
    return tuple(levels), builder


def _unigrams(section: Section, size: int) -> Level:
    log10_prob, log10_weight, words = np.full(size, np.nan), np.zeros(size), section.words[:, 0]
    log10_prob[words], log10_weight[words] = section.log10_prob, section.log10_weight
    return Level(
        np.zeros(size, np.int32), np.arange(size, dtype=np.int32), log10_prob, log10_weight
    )


def _add_entries(section: Section, words: Ids) -> None:
    """Line 0 marks an entry whose probability is still to be found."""
    section.words = np.concatenate([section.words, words])
    section.lines = np.pad(section.lines, (0, len(words)))
    section.log10_prob = np.pad(section.log10_prob, (0, len(words)))
    section.log10_weight = np.pad(section.log10_weight, (0, len(words)))


def _check_distinct(section: Section, keys: Ids, size: int, name: str) -> None:
    last_line = np.zeros(size, np.int32)
    last_line[keys] = section.lines
    if len(repeated := np.flatnonzero(last_line[keys] != section.lines)):
        raise InputError(
            "{file}, line {line}: this n-gram is also on line {first}; keep one of the two",
            file=name,
            line=int(last_line[keys[repeated[0]]]),
            first=int(section.lines[repeated[0]]),
        )
