"""`lmedu ngram-count`."""

import io
from argparse import Namespace
from typing import Any

from lmedu import ngram, text
from lmedu.cli.console import check_paths, notice
from lmedu.cli.srilm.flags import METHODS
from lmedu.cli.srilm.word_lists import read_words, write_words
from lmedu.errors import InputError
from lmedu.ngram.conventions import SRILM, check_order
from lmedu.ngram.stream import lowered
from lmedu.text.files import read_utf8


def run(options: Namespace) -> None:
    outputs = [options.lm, options.write, options.write_vocab]
    check_paths(outputs, [options.text, options.read, options.vocab])
    check_order(options.order)
    orders = range(1, options.order + 1)
    smoothings = [_smoothing(options, order) for order in orders]
    if options.interpolate and not any(smoothing.interpolate for smoothing in smoothings):
        notice("Good-Turing and -addsmooth always back off, so -interpolate changes nothing.")
    counts = _count(options)
    if not options.lm:
        notice(*counts.notices)
    if options.write or not any(outputs):
        ngram.write_counts(counts, options.write or "-")
    if options.write_vocab:
        write_words(counts.vocab, options.write_vocab)
    if options.lm:
        if (top := counts.order) < options.order:
            notice(f"The counts stop at {top}-grams, so the model does too.")
        least = [_bound(options, "min", order, SRILM.min_count(order)) for order in orders]
        model = ngram.train(counts, smoothing=smoothings[:top], min_counts=least[:top])
        notice(*model.notices)
        if options.debug and model.recipe:
            for order, (method, size) in enumerate(zip(model.recipe.methods, model.sizes), 1):
                notice(f"{size} {order}-grams: {method.smoothing!r}")
        (ngram.save if options.write_binary_lm else ngram.write_arpa)(model, options.lm)


def _count(options: Namespace) -> ngram.Counts:
    words = read_words(options.vocab) if options.vocab else None
    if words and options.tolower:
        words = [word.lower() for word in words]
    source: text.Source = options.read
    if options.text:
        counts = ngram.count(
            _read_text(options),
            options.order,
            SRILM,
            vocabulary=words,
            open_vocabulary=options.unk,
            start=not options.no_sos,
            end=not options.no_eos,
        )
        if not options.read:
            return counts
        both = io.BytesIO()
        both.write(read_utf8(options.read) + b"\n")  # first, so that its line numbers hold
        ngram.write_counts(counts, both)
        source = text.Upload(options.read, both.getvalue())
    return ngram.read_counts(
        source,
        options.order,
        SRILM,
        vocabulary=words,
        open_vocabulary=options.unk,
        lower=options.tolower,
    )


def _read_text(options: Namespace) -> text.Corpus:
    corpus = text.read(options.text, options.tokens or "spaces")
    return lowered(corpus) if options.tolower else corpus


def _bound(options: Namespace, bound: str, order: int, default: Any) -> Any:
    given = (getattr(options, f"gt{which}{bound}", None) for which in (order, ""))
    return next((value for value in given if value is not None), default)


def _smoothing(options: Namespace, order: int) -> ngram.Smoothing:
    """The method asked for at this order, or else for all orders, or else Good-Turing."""
    interpolate = bool(options.interpolate or getattr(options, f"interpolate{order}", None))
    for suffix in (order, ""):
        values = {method: getattr(options, f"{method}{suffix}", None) for method in METHODS}
        chosen = [
            key for key, value in values.items() if value is not None and key != "interpolate"
        ]
        if len(chosen) > 1:
            raise InputError(
                "-{first} and -{second} are different smoothings; choose one",
                first=chosen[0],
                second=chosen[1],
            )
        match chosen:
            case ["addsmooth"]:
                return ngram.Additive(float(values["addsmooth"] or 0))
            case ["cdiscount"]:
                return ngram.AbsoluteDiscount(float(values["cdiscount"] or 0), interpolate)
            case ["wbdiscount"]:
                return ngram.WittenBell(interpolate)
            case ["ukndiscount"]:
                return ngram.KneserNey("estimated", interpolate)
            case ["kndiscount"]:
                return ngram.KneserNey("modified", interpolate)
    return ngram.Katz(_bound(options, "max", order, None))
