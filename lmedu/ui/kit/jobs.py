"""Long work in the background: capped across the server, queued in order, and cancellable.

Work is a generator that yields progress and returns its result. It never calls Streamlit.
A job belongs to no browser tab, so it goes on through a reload or a dropped connection.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Generator, Hashable
from typing import Any, Generic, TypeVar

import streamlit as st

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase, _
from lmedu.ui.kit import cache, controls, layout, state

Progress = TypeVar("Progress")
Result = TypeVar("Result")

AT_ONCE = max(1, (os.cpu_count() or 2) // 2)  # the other cores keep the pages answering
MOMENT = 0.2  # seconds that a page waits for a job, before it draws the progress instead
RETRY_SECONDS = 5  # a failure is shown for this long, and then the next visitor tries again

_queue: list["Job[Any, Any]"] = []  # the first AT_ONCE of these are running
_queue_moved = threading.Condition()
_shared: dict[Hashable, "Job[Any, Any]"] = {}
_asked: dict[Hashable, "Job[Any, Any]"] = {}  # until the result is in the cache


class Job(Generic[Progress, Result]):
    """`progress` grows as it runs. Once `done` it has a `result` or `error`, or is `cancelled`."""

    def __init__(self, work: Callable[[], Generator[Progress, None, Result]]) -> None:
        self.progress: list[Progress] = []
        self.result: Result | None = None
        self.error: InputError | None = None
        self.notices: list[Phrase] = []  # from the readers of its files
        self.done = self.cancelled = False
        self.wanted_by: set[object] = set()
        self._asked_at = time.monotonic()
        self._ended = float("inf")
        with _queue_moved:
            _queue.append(self)
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def ahead(self) -> int:
        """How many jobs must finish before this one starts."""
        with _queue_moved:
            return max(0, _queue.index(self) - AT_ONCE + 1) if self in _queue else 0

    def ends_soon(self) -> bool:
        """Wait out its first moment: a short job is over before its progress could be seen."""
        left = self._asked_at + MOMENT - time.monotonic()
        with _queue_moved:
            return not self.ahead and _queue_moved.wait_for(lambda: self.done, left)

    def cancel(self) -> None:
        self.cancelled = True

    @property
    def is_spent(self) -> bool:
        """Whether it gave no result, and anyone who was watching has seen why."""
        has_failed = self.error is not None and time.monotonic() > self._ended + RETRY_SECONDS
        return self.cancelled or has_failed

    def _run(self, work: Callable[[], Generator[Progress, None, Result]]) -> None:
        try:
            with _queue_moved:
                while self.ahead and not self.cancelled:
                    _queue_moved.wait(0.25)
            with notices.listening(self.notices.append):
                steps = work()
                while not self.cancelled:
                    self.progress.append(next(steps))
                steps.close()
        except StopIteration as finished:
            self.result = finished.value
        except InputError as error:
            self.error = error
        except Exception:
            logging.getLogger(__name__).exception("a background job failed")
            self.error = InputError("the job failed; try less data or other settings")
        finally:
            with _queue_moved:
                _queue.remove(self)
                self.done, self._ended = True, time.monotonic()
                _queue_moved.notify_all()


def start(
    name: str, work: Callable[[], Generator[Progress, None, Result]]
) -> Job[Progress, Result]:
    """Start this visitor's job, in place of their last one.

    Its result stays with the job, so a large one belongs in the workspace instead.
    """
    if earlier := current(name):
        earlier.cancel()
    job = state.workspace().jobs[controls.key(name)] = Job(work)
    return job


def current(name: str) -> Job[Any, Any] | None:
    """This visitor's latest job called `name`."""
    job: Job[Any, Any] | None = state.workspace().jobs.get(controls.key(name))
    if job:
        notices.tell(*job.notices)
    return job


def shared(
    key: Hashable, work: Callable[[], Generator[Progress, None, Result]]
) -> Job[Progress, Result]:
    """The one job for `key` that all visitors share. Its result stays while the server runs."""
    with _queue_moved:
        if key not in _shared or _shared[key].is_spent:
            _shared[key] = Job(work)
        return _shared[key]


def result_of(
    name: str,
    work: Callable[..., Generator[Progress, None, Result]],
    *arguments: object,
    waiting: Callable[[list[Progress]], object],
) -> Result | None:
    """Like a cached `work(*arguments)`, but None while `waiting` draws its progress.

    Everyone who asks for the same result shares one job. It stops when they have all asked for
    something else under this `name`.
    """
    key = work, cache.identity(arguments)
    if _asked_here().get(controls.key(name)) != key:
        withdraw(name)
        _asked_here()[controls.key(name)] = key
    with _queue_moved:
        found: tuple[Result, list[Phrase]] | None = cache.results.find(key)
        if not found:
            job = _job_for(key, lambda: work(*arguments))
            found = cache.results.find(key) if job.ends_soon() else None
    if found:
        notices.tell(*found[1])
        return found[0]
    if job.error:
        notices.tell(*job.notices)  # a wrong encoding may be the cause
        raise job.error
    watch(job, waiting)
    return None


def _job_for(key: Hashable, work: Callable[[], Generator[Progress, None, Result]]) -> Job[Any, Any]:
    """The job that is on its way to this result, or else a new one."""
    for old in [old for old, job in _asked.items() if job.is_spent or job.result]:
        del _asked[old]
    if key not in _asked:
        _asked[key] = Job(lambda: _into_the_cache(key, work()))
    _asked[key].wanted_by.add(state.workspace())
    return _asked[key]


def withdraw(name: str) -> None:
    """This visitor no longer waits for what they asked for under `name`."""
    key = _asked_here().pop(controls.key(name), None)
    with _queue_moved:
        if key not in _asked_here().values() and (job := _asked.get(key)):
            job.wanted_by.discard(state.workspace())
            if not job.wanted_by:
                job.cancel()


def _asked_here() -> dict[str, Hashable]:
    """What this tab last asked for under each name."""
    found: dict[str, Hashable] = st.session_state.setdefault("asked", {})
    return found


def _into_the_cache(
    key: Hashable, steps: Generator[Progress, None, Result]
) -> Generator[Progress, None, bool]:
    try:
        with notices.collected() as told:
            result = yield from steps
    finally:
        notices.tell(*told)  # to the job, which shows them beside an error
    cache.results.get(key, lambda: (result, told))
    return True


def watch(job: Job[Progress, Any], draw: Callable[[list[Progress]], object]) -> None:
    """Redraw the job's progress, or its place in the queue, and the whole page once it ends."""

    def poll() -> None:
        if job.done:
            st.rerun()
        if job.ahead:
            st.info(_("Waiting in the queue. Jobs ahead of yours: {count}.", count=job.ahead))
        else:
            draw(job.progress[:])

    state.visit().is_waiting = True
    layout.fragment(poll, every=0.5)()
