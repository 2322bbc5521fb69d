"""`lmedu ctc evaluate`."""

import argparse
from typing import TYPE_CHECKING, Any

from lmedu.cli.console import check_paths, notice
from lmedu.cli.ctc import flags, matrix, recording, reports, sets
from lmedu.errors import InputError

if TYPE_CHECKING:
    from lmedu import ctc

BEAM = (*flags.BEAM, "nbest")
SECOND = ("against", "against_lm", "against_model", "against_labels")


def add_flags(parser: argparse.ArgumentParser) -> None:
    sets.add_flags(parser)
    add = parser.add_argument
    add("--method", choices=["beam", "greedy", "exact"], help="for matrices (default: beam)")
    add("--nbest", type=int, metavar="N", help="texts of the beam for the oracle (default: 10)")
    flags.add_fusion(parser)
    add("--top", type=int, default=10, metavar="N", help="confusions and utterances to list (10)")
    add("--output", metavar="FILE", help="write each utterance's result, as JSON lines")
    add = parser.add_argument_group("a second system: like the first, but for").add_argument
    add("--against", metavar="SET", help="another output for the same utterances")
    add("--against-lm", metavar="ARPA", help="another language model, or none")
    add("--against-model", metavar="NAME", help="another recogniser, or none")
    add("--against-labels", metavar="FILE", help="other labels")


def run(options: argparse.Namespace) -> None:
    from lmedu import ctc

    _check(options)
    search = sets.search(options, **flags.given(options, ("method", "nbest")))
    how = sets.reading(options)
    test = ctc.read_test_set(options.set, options.references, **how)
    if not test.has_matrices:
        flags.refuse(options, ("method", *BEAM), "matrices or recordings")
    fusion = _fusion(options.lm, options)
    first = sets.evaluated(test, fusion, search, options)
    if options.output:
        _write(first, options.output)
    report, printed = reports.of_evaluation(first, options.top), first.report(options.top)
    systems = {"As written": (test, first)}
    if flags.given(options, SECOND):
        if options.against_lm:
            fusion = _fusion(None if options.against_lm == "none" else options.against_lm, options)
        other = _second_set(test, how, options)
        second = sets.evaluated(other, fusion, search, options)
        systems = {
            "The first system as written": (test, first),
            "The second system as written": (other, second),
        }
        comparison = ctc.compare(first, second)
        report["against"] = reports.of_evaluation(second, options.top)
        report |= reports.of_comparison(comparison)
        parts = ["first system", *first.totals(), "", "second system", *second.totals(), ""]
        printed = "\n".join([*parts, comparison.report(options.top)])
    print(matrix.as_json(report) if options.json else printed, flush=True)
    for title, (its_set, result) in systems.items():
        if not its_set.has_matrices:
            _tell_as_written(title, result)


def _check(options: argparse.Namespace) -> None:
    if options.method not in (None, "beam"):
        flags.refuse(options, (*BEAM, "lm", "against_lm"), "--method beam")
    if options.lm is None and options.against_lm is None:
        flags.refuse(options, flags.FUSION, "--lm")
    if options.top < 0:
        raise InputError("--top must be at least 0")
    inputs = ("set", "references", "labels", "lengths", "lm", *SECOND)
    check_paths([options.output], list(flags.given(options, inputs).values()))


def _fusion(path: str | None, options: argparse.Namespace) -> "ctc.Fusion | None":
    from lmedu import ctc, ngram

    return ctc.Fusion(ngram.load(path), **flags.given(options, flags.FUSION)) if path else None


def _second_set(
    first: "ctc.TestSet", how: dict[str, Any], options: argparse.Namespace
) -> "ctc.TestSet":
    from lmedu import ctc

    if options.against_labels:
        how = how | {"labels": options.against_labels}
    if options.against_model == "none":
        how = how | {"recognise": None}
    elif options.against_model:
        how = how | {"recognise": recording.load(options.against_model).emissions}
    if options.against:
        return ctc.read_test_set(options.against, first, **how)
    if options.against_labels or options.against_model:
        return ctc.read_test_set(options.set, options.references, **how)
    return first


def _tell_as_written(title: str, result: "ctc.Evaluation") -> None:
    """Other tools count case and punctuation, so say what they would find if that differs."""
    as_written = result.counted(result.unit, "none")
    if (as_written.count, as_written.length) != (result.errors.count, result.errors.length):
        notice(f"{title} (--normalise none, which is jiwer's default): {as_written}")


def _write(result: "ctc.Evaluation", path: str) -> None:
    """The keys are NeMo's, so the file is a test set itself."""
    from lmedu.text.output import writing

    with writing(path) as file:
        for index in range(len(result.outcomes)):
            line = reports.of_utterance(result, index)
            if line["problem"]:
                line["pred_text"] = None
            file.write(f"{matrix.as_json(line)}\n".encode(errors="replace"))
