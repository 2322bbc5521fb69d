"""Run lmedu and a peer in turn, check that their answers agree, and keep the ratio."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")  # Debian's dict-gcide
PROGRAMS = Path(sys.executable).parent  # lmedu and lmplz live beside this Python
TIMED_OUT = 124  # the exit status of GNU timeout
most_rounds = ContextVar("most_rounds", default=sys.maxsize)


class Unavailable(Exception):
    """A peer or an input that this computer lacks. It is reported, never skipped silently."""


class Disagreement(Exception):
    """The two sides did not give answers of equal quality."""


@dataclass(frozen=True)
class Options:
    scratch: Path  # a folder that lasts for the whole run
    tiny: bool = False  # small inputs, to try the benchmark itself
    ppattach: Path | None = None


@dataclass(frozen=True)
class Timed:
    """An answer from a side that times itself, such as a warm Java program."""

    seconds: float
    answer: Any


@dataclass(frozen=True)
class Row:
    job: str
    peer: str
    ours: float
    theirs: float
    target: float
    check: str
    agrees: bool = True

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        verdict = f"{self.target:g}x" + ("" if ratio >= self.target else ", **short**")
        times = f"{self.ours:.3g} | {self.theirs:.3g}"
        return (
            f"| {self.job} | {self.peer} | {times} | **{ratio:.1f}x** | {verdict} | {self.check} |"
        )


def compare(
    job: str,
    ours: Callable[[], Any],
    peers: dict[str, Callable[[], Any]],
    *,
    target: float,
    agree: Callable[[Any, Any], str],
    rounds: int = 3,
) -> Row:
    """Best wall-clock time of `rounds` turns each, against the fastest of `peers`.

    `agree(our answer, a peer's)` says what it found, or raises Disagreement.
    """
    ours()  # compiles; start-up is measured apart
    sides = {"lmedu": ours} | peers
    runs: dict[str, list[Timed]] = {name: [] for name in sides}
    for _ in range(min(rounds, most_rounds.get())):
        for name, side in sides.items():
            runs[name].append(timed(side))
    best = {name: min(run.seconds for run in runs[name]) for name in sides}
    fastest = min(peers, key=best.__getitem__)
    row = partial(Row, job, fastest, best["lmedu"], best[fastest], target)
    try:
        checks = {name: agree(runs["lmedu"][-1].answer, runs[name][-1].answer) for name in peers}
    except Disagreement as difference:
        return row(f"**disagree**: {difference}", agrees=False)
    return row(checks[fastest])


def timed(side: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    answer = side()
    return answer if isinstance(answer, Timed) else Timed(time.perf_counter() - start, answer)


def command(
    program: str,
    *args: object,
    env: dict[str, str] | None = None,
    stdin: str | None = None,
    stdout: str | None = None,
    patience: float | None = None,
) -> float:
    """Run a program to its end, or for `patience` seconds, and return its peak memory in MB."""
    if not (PROGRAMS / program).exists():
        raise Unavailable(f"{program} is not installed")
    line: Sequence[str] = [str(PROGRAMS / program), *map(str, args)]
    with tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile("r") as peak:
        # A child of this large process would inherit its peak; GNU time starts afresh.
        limit = ["timeout", "--foreground", str(patience)] if patience else []
        measured = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *limit, *line]
        done = subprocess.run(
            measured,
            input=Path(stdin).read_bytes() if stdin else b"",
            stdout=subprocess.PIPE if stdout else subprocess.DEVNULL,
            stderr=errors,
            env=os.environ | (env or {}),
        )
        if patience and done.returncode == TIMED_OUT:
            raise TimeoutError
        if done.returncode:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(line)} failed: {errors.read().decode()[-500:]}")
        if stdout:
            Path(stdout).write_bytes(done.stdout)
        return int(peak.read()) / 1024


def dictionary_text(options: Options) -> Path:
    """About nine million tokens: the GCIDE dictionary in lower case, punctuation set apart."""
    path = options.scratch / "gcide.txt"
    if not path.exists():
        if not DICTIONARY.exists():
            raise Unavailable("Debian's dict-gcide is not installed")
        raw = gzip.decompress(DICTIONARY.read_bytes()).decode("ascii", "ignore").lower()
        raw = raw[:1_000_000] if options.tiny else raw
        lines = (" ".join(re.findall(r"\w+|[^\w\s#]", line)) for line in raw.split("\n"))
        path.write_text("".join(line + "\n" for line in lines if line))
    return path
