"""`lmedu ngram`."""

import itertools
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from lmedu import limits, ngram
from lmedu.cli.console import check_paths, notice
from lmedu.cli.srilm.word_lists import read_words, write_words
from lmedu.errors import InputError
from lmedu.ngram.decipher import decipher_log10_probs
from lmedu.ngram.lines import Lines, read_lines
from lmedu.ngram.nbest import LN_10, read_hypotheses
from lmedu.ngram.scoring import Reading, Scores, score
from lmedu.ngram.stream import BREAK, corpus_of, lowered
from lmedu.ngram.table import UNKNOWN
from lmedu.ngram.vocabulary import with_events
from lmedu.text.files import writing


def run(options: Namespace) -> None:
    texts = [options.ppl, options.counts, options.rescore, options.gen_prefixes]
    inputs = [*texts, options.lm, options.decipher_lm, options.noise_vocab]
    outputs = [options.write_lm, options.write_bin_lm, options.write_vocab]
    check_paths(outputs, inputs)
    model = _load(options)
    if options.memuse:
        notice(f"{model!r} takes {model.nbytes / limits.MB:,.2f} MB")
    if options.write_lm:
        ngram.write_arpa(model, options.write_lm)
    if options.write_bin_lm:
        ngram.save(model, options.write_bin_lm)
    if options.write_vocab:
        write_words(model.vocab, options.write_vocab)
    if options.gen or options.gen_prefixes:
        _generate(model, options)
    if options.ppl:
        text = options.ppl, options.escape, options.tokens
        _report(ngram.evaluate_file(model, *text, **_reading(options)), options)
    if options.counts:
        report = ngram.evaluate_counts(
            model,
            options.counts,
            options.escape,
            order=options.count_order or None,
            entropy=options.counts_entropy,
            lower=options.tolower,
        )
        _report(report, options)
    if options.rescore:
        _rescore(model, options)
    if not any([*texts, *outputs, options.memuse, options.gen is not None]):
        notice(f"{model!r} was read; to use it, add -ppl, -counts, -rescore or -gen")


def _load(options: Namespace) -> ngram.Model:
    model = ngram.load(options.lm, options.order)
    notice(*model.notices)
    if model.convention.pads_fully:
        return model
    if model.events[UNKNOWN] and not options.unk:
        notice(f"{options.lm} gives <unk> a probability, so unknown words are scored, not OOVs.")
    vocabulary = with_events(model.vocabulary, {UNKNOWN: options.unk})
    return replace(model, vocabulary=vocabulary).with_convention("srilm")


def _reading(options: Namespace) -> dict[str, Any]:
    listed = read_words(options.noise_vocab) if options.noise_vocab else []
    return {
        "start": not options.no_sos,
        "end": not options.no_eos,
        "reverse": options.reverse,
        "noise": [*options.noise, *listed],
        "lower": options.tolower,
    }


def _report(report: ngram.TextReport | ngram.CountsReport, options: Namespace) -> None:
    with writing("-") as output:
        output.writelines(report.chunks(options.debug))
    notice(*report.notices, *(report.warnings if options.debug >= 3 else ()))


def _generate(model: ngram.Model, options: Namespace) -> None:
    random, cut_off = np.random.default_rng(options.seed), 0
    for prefix in itertools.chain(
        itertools.repeat((), options.gen or 0), _prefixes(model, options)
    ):
        sentence = model.generate(random, options.gen_max_words, prefix)
        cut_off += not sentence.ended
        print(sentence)
    if cut_off:
        notice(f"{cut_off} of the sentences were cut off at {options.gen_max_words} words.")


def _prefixes(model: ngram.Model, options: Namespace) -> Iterable[tuple[str, ...]]:
    if not options.gen_prefixes:
        return ()
    corpus = read_lines(options.gen_prefixes, None, (), options.tokens or model.tokens).corpus
    return lowered(corpus) if options.tolower else corpus


def _rescore(model: ngram.Model, options: Namespace) -> None:
    lines, hypotheses = read_hypotheses(options.rescore, options.escape)
    reading = Reading(**_reading(options), skip_unknown=not options.unk)
    scores = score(model, corpus_of([hypothesis.words for hypothesis in hypotheses]), reading)
    acoustic = _single(np.array([hypothesis.acoustic for hypothesis in hypotheses]) / LN_10)
    acoustic -= options.decipher_wtw * np.diff(scores.corpus.starts)
    if options.decipher_lm:
        acoustic -= options.decipher_lmw * _single(_old_scores(options, lines, scores))
    language = options.rescore_lmw * _single(scores.columns["finite_log10_prob"])
    fields = zip(acoustic.tolist(), language.tolist(), scores.columns["words"].tolist(), hypotheses)
    rows = [" ".join([f"{a:.16g} {lm:.16g} {n}", *h.words]) for a, lm, n, h in fields]
    for number, block in enumerate(lines.blocks):
        sys.stdout.writelines(
            f"{row}\n" for row in rows[block] + lines.escapes[number : number + 1]
        )
    if free := len(scores.zeros) + np.count_nonzero(scores.numbers[scores.corpus.ids] == BREAK):
        notice(
            f"Unknown words and zeros ({free} in all) cost nothing here, as in SRILM, which "
            "favours the hypotheses that have them. ngram.rescore in the library charges for them."
        )


def _old_scores(options: Namespace, lines: Lines, new: Scores) -> Any:
    reading = replace(new.reading, noise=(), skip_unknown=False)
    old = decipher_log10_probs(ngram.load(options.decipher_lm, 2), new.corpus, reading)
    if np.isinf(old).any():
        raise InputError(
            "{file}, line {line}: the old model gives this hypothesis probability 0, so its "
            "score cannot be taken out; check -decipher-lm, or remove the line",
            **lines.place(int(old.argmin())),
        )
    return old


def _single(values: Any) -> Any:
    """SRILM keeps these scores in single precision, and prints every digit."""
    with np.errstate(over="ignore"):
        return values.astype(np.float32).astype(np.float64)
