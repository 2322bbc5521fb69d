"""OpenNLP's events format: one event a line, the outcome first, then its predicates."""

import numpy as np
from numpy.typing import NDArray

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.arrays import Floats, Ints
from lmedu.maxent.events.contexts import BIAS, NUMBER, name_and_value
from lmedu.maxent.events.events import Events
from lmedu.text.files import Source, at_line, name_of, read_utf8
from lmedu.text.splitting import looks_unspaced


def read_events(source: Source, *, real_valued: bool = False, bias: bool = False) -> Events:
    """Read an events file. `=` is an ordinary character unless `real_valued` is asked for."""
    from lmedu.text.tokens import number_tokens  # numba is slow to import

    tokens = number_tokens(read_utf8(source), b" \t\r\n\v\f")
    vocab = tokens.vocab()
    lines = np.flatnonzero(np.diff(tokens.line_starts))  # the ones that are not blank
    firsts = tokens.line_starts[lines]
    outcomes, labels = _in_order_of_appearance(tokens.ids[firsts], len(vocab))
    fields, ids = _in_order_of_appearance(np.delete(tokens.ids, firsts), len(vocab))
    starts = np.append(firsts - np.arange(len(firsts)), len(ids))
    names = [vocab[field] for field in fields.tolist()]
    values = np.ones(len(ids))
    if real_valued:
        try:
            names, ids, values = _split_off_values(names, ids)
        except _BadFieldError as bad:
            line = lines[np.searchsorted(starts, np.argmax(ids == bad.field), "right") - 1] + 1
            with at_line(source, int(line)):
                raise bad.error from None
    notices = () if real_valued else _about_other_readings(names)
    if bias and BIAS not in names:
        ids = np.insert(ids, starts[:-1], len(names))
        values = np.insert(values, starts[:-1], 1.0)
        names = [*names, BIAS]
        starts = starts + np.arange(len(starts))
    return Events(
        predicates=tuple(names),
        outcomes=tuple(vocab[outcome] for outcome in outcomes),
        ids=ids,
        values=values,
        starts=starts,
        labels=labels,
        lines=lines + 1,
        name=name_of(source),
        real_valued=real_valued,
        notices=notices,
    )


class _BadFieldError(Exception):
    def __init__(self, field: int, error: InputError) -> None:
        self.field, self.error = field, error


def _in_order_of_appearance(tokens: NDArray[np.int32], vocab_size: int) -> tuple[Ints, Ints]:
    """The distinct tokens, and each token's place among them."""
    first = np.full(vocab_size, len(tokens))
    np.minimum.at(first, tokens, np.arange(len(tokens)))
    distinct = np.argsort(first)[: np.count_nonzero(first < len(tokens))]
    places = np.zeros(vocab_size, dtype=np.int64)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[tokens]


def _split_off_values(fields: list[str], ids: Ints) -> tuple[list[str], Ints, Floats]:
    """Parse each distinct `name=value` once."""
    names: dict[str, int] = {}
    numbers, values = np.zeros(len(fields), dtype=np.int64), np.zeros(len(fields))
    for index, field in enumerate(fields):
        try:
            name, values[index] = name_and_value(field)
        except InputError as error:
            raise _BadFieldError(index, error) from None
        numbers[index] = names.setdefault(name, len(names))
    return list(names), numbers[ids], values[ids]


def _about_other_readings(names: list[str]) -> tuple[Phrase, ...]:
    """Signs that the file was meant to be read another way."""
    sample = names[:: len(names) // 500 + 1]
    tails = [(name, name.rpartition("=")[2]) for name in sample if "=" in name]
    decimals = [name for name, tail in tails if "." in tail and NUMBER.fullmatch(tail)]
    if 4 * len(decimals) > len(sample):
        notice = Phrase(
            "Predicates such as {example} were read as plain names. If the numbers are values, "
            "read the file as real-valued.",
            example=decimals[0],
        )
    elif looks_unspaced(name for name in sample if "=" not in name):
        notice = Phrase(
            "The predicates look like whole Chinese clauses. To cut them into words, read the "
            "file as a table of labelled text."
        )
    else:
        return ()
    return (notice,)
