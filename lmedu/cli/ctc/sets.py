"""What `evaluate` and `tune` share: reading a test set, the search's flags, and progress."""

import argparse
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lmedu.cli.console import notice
from lmedu.cli.ctc import flags, recording

if TYPE_CHECKING:
    from lmedu import ctc

AXES = ["batch,frames,labels", "frames,batch,labels", "batch,labels,frames"]
SCORES = ["prob", "log", "log10", "log2", "cost", "cost10", "cost2"]
SECONDS_ON_A_TERMINAL, SECONDS_IN_A_LOG = 0.5, 10.0  # between two reports of progress


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", metavar="SET", help="a manifest, table, `id words` or n-best file, folder or zip")
    add("--references", metavar="FILE", help="what was said, if SET has only the output")
    add("--model", metavar="NAME", help="the recogniser for recordings: a hub name or a folder")
    add(
        "--normalise",
        "--normalize",
        choices=["standard", "case", "none"],
        default="standard",
        help="what does not count: case and punctuation (the default), case, or nothing",
    )
    flags.add_reading(parser)
    add("--lengths", metavar="FILE", help="the frames of each utterance of a padded batch")
    add("--axes", choices=AXES, metavar="A,B,C", help="of a batch, such as frames,batch,labels")
    add("--ids", choices=["yes", "no"], help="whether each line of text begins with an id")
    add("--columns", metavar="NAMES", help="of an n-best table, such as 'id score text'")
    add("--scores", choices=SCORES, help="the scale of n-best scores")
    add("--blank-lines", choices=["separate", "ignore"], help="their meaning in an n-best file")
    flags.add_beam(parser)
    add("--threads", type=int, metavar="N", help="default: one for each core")


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `read_test_set`. This loads the recogniser, if there is one."""
    how = flags.reading(options)
    how |= flags.given(options, ("lengths", "axes", "columns", "scores", "blank_lines"))
    if options.ids:
        how["ids"] = options.ids == "yes"
    if options.model:
        flags.refuse(options, recording.OF_A_MATRIX, "a matrix, not with --model")
        how["recognise"] = recording.load(options.model).emissions
    return how


def search(options: argparse.Namespace, **more: Any) -> "ctc.Search":
    from lmedu import ctc

    settings = flags.given(options, flags.BEAM)
    if "beam_width" in settings:
        settings["width"] = settings.pop("beam_width")
    return ctc.Search(**settings, **more)


def progress(test: "ctc.TestSet") -> Callable[[int], None]:
    """Reports on standard error, unless the work is quick."""
    on_terminal = sys.stderr.isatty()
    pause = SECONDS_ON_A_TERMINAL if on_terminal else SECONDS_IN_A_LOG
    start = last = time.monotonic()

    def report(done: int) -> None:
        nonlocal last
        now, is_finished = time.monotonic(), done == len(test)
        if now - last < pause and not (is_finished and last > start):
            return
        last = now
        left = (now - start) * (len(test) - done) / done
        line = f"{done:,} of {len(test):,} utterances"
        line += "" if is_finished else f", about {left:,.0f} s left"
        end = "\r" if on_terminal and not is_finished else "\n"
        print(line.ljust(56 if on_terminal else 0), end=end, file=sys.stderr, flush=True)

    return report


def evaluated(
    test: "ctc.TestSet",
    fusion: "ctc.Fusion | None",
    settings: "ctc.Search",
    options: argparse.Namespace,
) -> "ctc.Evaluation":
    """Evaluate, and tell the user what was inferred and which utterances were bad."""
    from lmedu import ctc, notices

    notices.tell(*test.notices)
    result = ctc.evaluate(
        test, fusion, settings, options.normalise, threads=options.threads, progress=progress(test)
    )
    notices.tell(*result.notices)
    notice(*result.problems)
    return result
