"""One cache of results for all visitors, bounded in bytes.

A result is found only by the full contents of its arguments, so nobody can be handed a result
of someone else's text. Cached results are shared: never change one.
"""

import contextlib
import functools
import hashlib
import inspect
import itertools
import sys
import threading
import weakref
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np

from lmedu import i18n, limits, notices
from lmedu.errors import InputError
from lmedu.text import Upload

P = ParamSpec("P")
T = TypeVar("T")

BUDGET = 350 * limits.MB
FIGURE = 300_000  # bytes, about what plotly's objects for one figure take
LONGEST_WAIT = 60  # seconds; then a file is read without its turn
SAMPLED = 64  # a longer collection is weighed by its first items


class Cache:
    """Drops the least recently used results once they pass `budget` bytes.

    Memory that results share, such as the counts behind several smoothings, is counted once.
    The largest result is not counted, so that one huge model does not push itself out.
    """

    def __init__(self, budget: int) -> None:
        self.budget, self.size, self._largest = budget, 0, 0
        self._entries: OrderedDict[Hashable, tuple[Any, dict[int, int]]] = OrderedDict()
        self._users: Counter[int] = Counter()
        self._lock = threading.Lock()
        self._computing: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for `key`. If sixty visitors ask at once, one computes and the rest wait."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.RLock())
        with turn:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    found: T = self._entries[key][0]
                    return found
            result = compute()
            self._add(key, result)
            return result

    def find(self, key: Hashable) -> Any:
        """The result for `key`, or None."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def _add(self, key: Hashable, result: object) -> None:
        parts: dict[int, int] = {}
        parts[id(parts)] = _weigh((key, result), parts, set())
        with self._lock:
            self._entries[key] = result, parts
            self.size += sum(size for part, size in parts.items() if part not in self._users)
            self._users.update(parts.keys())
            self._largest = max(self._largest, sum(parts.values()))
            while self.size > self.budget + self._largest:
                self._drop_oldest()

    def _drop_oldest(self) -> None:
        _, (_, parts) = self._entries.popitem(last=False)
        for part, size in parts.items():
            self._users[part] -= 1
            if not self._users[part]:
                del self._users[part]
                self.size -= size
        if sum(parts.values()) == self._largest:
            self._largest = max(sum(held.values()) for _, held in self._entries.values())


def _weigh(thing: Any, blocks: dict[int, int], seen: set[int]) -> int:
    """Record in `blocks` the large parts of `thing`, and return roughly its other bytes."""
    if id(thing) in seen or isinstance(thing, type) or callable(thing):
        return 0
    seen.add(id(thing))
    if isinstance(thing, np.ndarray):
        while isinstance(thing.base, np.ndarray):
            thing = thing.base
        if not isinstance(thing, np.memmap):
            blocks[id(thing)] = thing.nbytes * (8 if thing.dtype == object else 1)
        return 0
    if hasattr(thing, "to_plotly_json"):
        return FIGURE
    if hasattr(thing, "memory_usage"):
        return sys.getsizeof(thing)  # a data frame weighs itself
    if isinstance(thing, tuple | list | set | frozenset | dict):
        inside = thing.values() if isinstance(thing, dict) else thing
    else:
        inside = getattr(thing, "__dict__", {}).values()
    sample = [_weigh(item, blocks, seen) for item in list(itertools.islice(inside, SAMPLED))]
    size = sys.getsizeof(thing) + sum(sample) * len(inside) // max(1, len(sample))
    if len(inside) <= SAMPLED:
        return size
    blocks[id(thing)] = size  # such as a vocabulary, which many results share
    return 0


def identity(argument: Any) -> Any:
    """What tells `argument` from every different one, without keeping large things alive."""
    if isinstance(argument, Upload):
        return argument.name, argument.limit, argument.options, argument.digest
    if isinstance(argument, Path):
        return argument, argument.exists() and argument.stat().st_mtime_ns
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.dtype, hashlib.sha256(argument.tobytes()).digest()
    if isinstance(argument, tuple | list):
        return tuple(map(identity, argument))
    if isinstance(argument, Mapping):
        return tuple(map(identity, argument.items()))
    if isinstance(getattr(argument, "digest", None), str):
        return type(argument), argument.digest
    if hasattr(argument, "__weakref__") and hash(argument) == object.__hash__(argument):
        return weakref.ref(argument)
    return type(argument), argument


results = Cache(BUDGET)
_reading = threading.RLock()


@contextlib.contextmanager
def _turn_to_read(arguments: tuple[object, ...]) -> Iterator[None]:
    """Reading takes many times a file's size, so a class's large files are read one by one."""
    is_large = any(isinstance(one, Upload) and len(one.data) > limits.MB for one in arguments)
    has_turn = is_large and _reading.acquire(timeout=LONGEST_WAIT)
    try:
        yield
    finally:
        if has_turn:
            _reading.release()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Keep `function`'s results. It must depend on its arguments alone, and not call Streamlit.

    The readers' notices are kept with a result, and told again to everyone who gets it.
    """

    def with_notices(args: Any, kwargs: Any) -> tuple[T, list[i18n.Phrase]]:
        try:
            with _turn_to_read(args), notices.collected() as told:
                return function(*args, **kwargs), told
        except InputError:
            notices.tell(*told)  # a wrong encoding may be the cause of the error
            raise

    @functools.wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _key(function, args, kwargs)
        result, told = results.get(key, lambda: with_notices(args, kwargs))
        notices.tell(*told)
        return result

    return lookup


def is_kept(function: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether this call of a `cached` function would answer at once."""
    return results.find(_key(inspect.unwrap(function), args, kwargs)) is not None


def _key(function: object, args: object, kwargs: object) -> Hashable:
    return function, identity(args), identity(kwargs)


def cached_per_language(function: Callable[P, T]) -> Callable[P, T]:
    """Like `cached`, for figures and anything else that holds translated text."""

    @cached
    def in_language(_language: str, args: Any, kwargs: Any) -> T:
        return function(*args, **kwargs)

    @functools.wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        return in_language(i18n.language.get(), args, kwargs)

    return lookup
