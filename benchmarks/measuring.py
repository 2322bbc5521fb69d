"""What the parts of `benchmarks.sweep` share: two sizes, a clock, a time limit, and the rows."""

import argparse
import contextlib
import math
import multiprocessing
import os
import resource
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import Pool
from pathlib import Path
from typing import TypeVar

from benchmarks.harness import Unavailable
from benchmarks.inputs import Inputs
from lmedu.folders import cache_folder

T = TypeVar("T")
Clock = Callable[[], float]
Figures = dict[str, float]  # by the heading of their column

SECONDS, BLOCKED, REDRAW, SENT = "Done, s", "First drawn, s", "Redraw, s", "Sent, kB"
FAILED = "**failed**"


def cpu_seconds() -> float:
    """Of all threads of this process, and of the programs that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measured(measure: Callable[[], T]) -> T | str:
    """The measurement, or why there is none. One that compiled a kernel is taken again."""
    while True:
        kernels = compiled_kernels()
        found: T | str
        try:
            found = measure()
        except (TimeoutError, multiprocessing.TimeoutError):
            found = "**gave up**"
        except Unavailable as lack:
            found = f"not run: {lack}"
        except Exception as error:
            found = f"{FAILED}: {' '.join(str(error).split())[-200:]}"
        if compiled_kernels() <= kernels:
            return found


def compiled_kernels() -> set[Path]:
    return set((cache_folder() / "kernels").rglob("*.nbc"))


class Worker:
    """Runs functions in another process, since a kernel cannot be interrupted in this one."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._pool: Pool | None = None

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = context.Pool(1, warnings.simplefilter, ["ignore"])
        try:
            return self._pool.apply_async(function, arguments).get(self._patience)
        except multiprocessing.TimeoutError:
            self.close()
            raise

    def measured(self, function: Callable[..., T], *arguments: object) -> T | str:
        return measured(partial(self.run, function, *arguments))

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = None


@dataclass(frozen=True)
class Plan:
    """How to measure, as the command line says."""

    sizes: list[Inputs]
    only: list[str]
    clock: Clock
    patience: float
    worker: Worker

    def wants(self, name: str) -> bool:
        return any(part in name for part in self.only)

    @classmethod
    @contextlib.contextmanager
    def from_command_line(
        cls, parser: argparse.ArgumentParser
    ) -> Iterator[tuple["Plan", argparse.Namespace]]:
        add = parser.add_argument
        add("--only", nargs="+", default=[""], help="run the rows whose names have one of these")
        add("--keep", type=Path, help="a folder that keeps the inputs for the next run")
        add("--cpu", action="store_true", help="count CPU time, for a computer that is busy")
        add("--patience", type=float, default=60, help="give up after so many seconds (60)")
        options = parser.parse_args()
        os.environ["HF_HUB_OFFLINE"] = "1"  # no row may time a download
        if options.cpu:  # their idle threads spin, which would count as work
            os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
        clock = cpu_seconds if options.cpu else time.perf_counter
        worker = Worker(options.patience)
        with tempfile.TemporaryDirectory() as scratch, contextlib.closing(worker):
            folder = Path(options.keep or scratch).resolve()
            sizes = [Inputs(folder, scale) for scale in (1, 10)]
            yield cls(sizes, options.only, clock, options.patience, worker), options


@dataclass(frozen=True)
class Row:
    """`found` has the figures at each size, or why there are none."""

    name: str
    found: list[Figures | str]

    @property
    def trouble(self) -> str:
        return next((one for one in self.found if isinstance(one, str)), "")

    def values(self, column: str) -> list[float]:
        return [one[column] for one in self.found if isinstance(one, dict) and column in one]

    def largest(self, column: str) -> float:
        return max(self.values(column), default=0)

    @property
    def growth(self) -> float:
        """How many times as long ten times the input took; NaN without both sizes."""
        seconds = self.values(SECONDS)
        return seconds[1] / seconds[0] if len(seconds) == 2 else math.nan

    def cell(self, column: str) -> str:
        """Such as `0.12 → 0.95`. A reason stands once, in the column of the seconds."""
        digits = 2 if column.endswith(", s") else 0
        cells = [f"{value:,.{digits}f}" for value in self.values(column)]
        if self.trouble and column == SECONDS:
            cells.append(self.trouble)
        return " → ".join(cells)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)
