"""Long work is a generator: it yields its progress step by step, and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeVar

Progress = TypeVar("Progress")
Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the share that is done


def run_to_end(
    steps: Generator[Progress, None, Result], watch: Callable[[Progress], object] | None = None
) -> Result:
    """The result of `steps`. If given, `watch` is called with each step's progress."""
    while True:
        try:
            progress = next(steps)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        if watch:
            watch(progress)
