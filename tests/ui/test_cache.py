import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lmedu.text import Upload
from lmedu.ui.kit import cache


def block(size=100_000):
    return np.zeros(size, np.uint8)


def test_old_results_leave_once_the_bytes_pass_the_budget():
    store = cache.Cache(budget=350_000)
    first = store.get(0, block)
    for key in range(1, 50):
        store.get(key, block)
        assert store.size < 350_000 + 2 * 100_000
    assert store.get(0, block) is not first


def test_memory_that_results_share_is_counted_once():
    store, counts = cache.Cache(budget=10**9), block(10**6)
    for key in range(10):
        store.get(key, lambda: {"counts": counts[:10]})
    assert 10**6 < store.size < 1.1 * 10**6


def test_one_result_larger_than_the_budget_stays():
    store = cache.Cache(budget=10_000)
    huge = store.get("huge", block)
    store.get("small", lambda: 1)
    assert store.get("huge", block) is huge


def test_a_class_asking_at_once_computes_once():
    store, calls = cache.Cache(budget=10**6), []

    def compute():
        calls.append(threading.get_ident())
        time.sleep(0.05)

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda _: store.get("key", compute), range(20)))
    assert len(calls) == 1


def test_one_changed_cell_or_byte_is_a_different_key():
    total = cache.cached(lambda array: int(array.sum()))
    contents = cache.cached(lambda upload: upload.data)
    edited = block(10**6)
    edited[777_777] = 1
    assert (total(block(10**6)), total(edited)) == (0, 1)
    assert [contents(Upload("a.txt", data)) for data in (b"mine", b"yours")] == [b"mine", b"yours"]


def test_a_call_is_kept_once_it_was_made_with_those_arguments():
    double = cache.cached(lambda number: 2 * number)
    assert not cache.is_kept(double, 1)
    double(1)
    assert (cache.is_kept(double, 1), cache.is_kept(double, 2)) == (True, False)
