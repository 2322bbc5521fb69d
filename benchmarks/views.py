"""Every view of every page, with its preset and with a visitor's data, for `benchmarks.sweep`.

The pages run under AppTest, so these are the server's seconds, and the bytes are not compressed.
Each opening finds what a server has after its warm-up, and no result of an earlier opening.
"""

import contextlib
import functools
import importlib
from collections.abc import Iterator
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qsl

from streamlit import config, logger
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from benchmarks.harness import Unavailable
from benchmarks.inputs import FILES, Inputs
from benchmarks.measuring import BLOCKED, FAILED, REDRAW, SECONDS, SENT, Clock, Figures, Plan, Row
from lmedu import limits
from lmedu.cli.launch import app_script
from lmedu.ui.handout.headless import OPTIONS
from lmedu.ui.kit import cache, jobs, links, state, views, workspace
from lmedu.ui.kit.items import Contents
from lmedu.ui.pages import PAGES

Link = dict[str, str | Path]

COLUMNS = (BLOCKED, SECONDS, REDRAW, SENT)

# Each AppTest would search all installed packages for components, which takes longer than its page.
vars(manifest_scanner).update(
    scan_component_manifests=functools.cache(manifest_scanner.scan_component_manifests)
)

# The views on which a preset with a real text or a transformer does most work.
LARGE_PRESETS = {
    "sentence": ["preset=daily"],
    "smoothing": ["preset=daily"],
    "compare": ["preset=daily&tab=test", "preset=keys", "preset=keys&tab=generate"],
    "lattice": ["task=pinyin", "tab=accuracy&test=pinyin"],
    "maxent": ["preset=reviews"],
    "subword": ["model=daily"],
}
# Links to a visitor's data. Each is timed on every view that reads its first file.
OWN_DATA = {
    "sentence": [
        "train.file=book.txt&mine=0.5",
        "test.file=union.txt&train.file=book.txt",
        "model.file=book.arpa&mine=0.5",
    ],
    "smoothing": ["train.file=book.txt", "held.file=held.txt&train.file=book.txt"],
    "compare": [
        "a.train.file=book.txt&b.train.file=union.txt&held.file=held.txt",
        "a.table.file=bigrams.tsv&b.ngram.file=book.arpa&held.file=held.txt",
        "labelled.file=labelled.tsv",
    ],
    "ctc": [
        "data.file=speech.npy&labels.file=vocab.json&reference=speech.txt",
        "sound.file=speech.wav",
    ],
    "rescoring": [
        "data.file=speech.npy&labels.file=vocab.json&arpa.file=book.arpa",
        "list.file=nbest.txt",
        "set.file=set.zip",
        "set.file=heard.jsonl&second.file=heard-too.jsonl",
    ],
    "lattice": [
        "train.file=book.txt",
        "map.file=keypad.map&lm.file=book.arpa",
        "sentences.file=short.txt",
        "train.file=chinese.txt&task=pinyin",
        "train.file=chinese-words.txt&task=unspaced",
    ],
    "maxent": ["data.file=labelled.tsv", "model.file=classifier.npz"],
    "subword": [
        "vectors.file=vectors.npz",
        "pairs.file=pairs.csv&vectors.file=vectors.npz",
        "corpus.file=book.txt",
    ],
}


class Tab:
    """A new visitor's browser tab. Their files reach the slots as a lesson's do."""

    def __init__(self, page: str, link: Link) -> None:
        for name, value in OPTIONS.items():
            config.set_option(name, value)
        logger.set_log_level("critical")
        self.page, self.visit = page, state.Visit(is_kept=True, absent_models=set())
        self.app = AppTest.from_string("import app; app.main()", default_timeout=3600)
        self.app.session_state["visit"] = self.visit
        self.app._page_hash = calc_hash("data" if page == "home" else "home")
        self.app.run()  # AppTest's own start is not the page's
        self.app._page_hash = calc_hash(page)
        self.app.query_params.update({name: self._spelled(name, one) for name, one in link.items()})

    def _spelled(self, name: str, value: str | Path) -> str:
        if isinstance(value, str):
            return value
        if not name.endswith(links.FILE):
            return value.read_text("utf-8")
        contents = Contents(value.name, value.read_bytes(), limits.UPLOAD)
        self.visit.offered[contents.reference] = contents
        return contents.reference

    def press_train(self) -> None:
        for button in self.app.button:
            if button.key == f"{self.page}.train":
                button.click().run()

    def finish(self) -> None:
        """Draw again until the view waits for no job."""
        while any(message.HasField("auto_rerun") for message in self.app._last_run_msgs):
            wait_for_jobs()
            self.app.run()

    def check(self) -> None:
        """A view that shows a problem in place of its answer has no time worth reporting."""
        problems = [one.value for one in (*self.app.exception, *self.app.error)]
        problems += [f"the link's {name} is damaged" for name in self.visit.damaged]
        if problems:
            raise RuntimeError(problems[0])
        if self.visit.absent_models:
            raise Unavailable(f"the extra neural or {min(self.visit.absent_models)} is not here")
        if any(button.key == f"{self.page}.without-it" for button in self.app.button):
            raise Unavailable(self.app.warning[0].value)

    def close(self) -> None:
        workspace.of(self.visit.secret).clear()
        wait_for_jobs()


def wait_for_jobs() -> None:
    with jobs._queue_moved:
        jobs._queue_moved.wait_for(lambda: not jobs._queue)


def views_of(page: str) -> list[str]:
    """The page's own list. A page without views has one, with no name."""
    with mock.patch.object(views, "page") as listing:
        Tab(page, {}).app.run()
    return list(listing.call_args.args[0]) if listing.called else [""]


def link_to(query: str, inputs: Inputs) -> Link:
    return {name: inputs[value] if value in FILES else value for name, value in parse_qsl(query)}


@functools.cache
def warmed_up(page: str) -> cache.Cache:
    cache.results = cache.Cache(cache.BUDGET)
    if page in [listed.name for listed in PAGES]:
        importlib.import_module(f"lmedu.ui.{page}").warm_up()
        wait_for_jobs()
    return cache.results


def forget_results(page: str) -> None:
    """Keep only those of the page's warm-up."""
    kept = warmed_up(page)._entries
    cache.results = cache.Cache(cache.BUDGET)
    for key, (result, _size) in kept.items():
        cache.results._add(key, result)


def files_read(page: str, query: str, inputs: Inputs) -> set[str]:
    """Open the view untimed, which also imports its code and loads its kernels."""
    with contextlib.closing(Tab(page, link_to(query, inputs))) as tab:
        tab.app.run()
        at_first = set(tab.visit.used)  # a recording gives way to its matrix
        tab.finish()
        tab.check()
        return at_first | tab.visit.used


def open_view(page: str, query: str, inputs: Inputs, clock: Clock) -> Figures:
    forget_results(page)
    with contextlib.closing(Tab(page, link_to(query, inputs))) as tab:
        start = clock()
        tab.app.run()
        drawn = clock()
        tab.press_train()
        tab.finish()
        finished = clock()
        tab.check()
        redraw = min(time_redraw(tab, clock) for _ in range(2))
        sent = sum(message.ByteSize() for message in tab.app._last_run_msgs)
    return dict(zip(COLUMNS, (drawn - start, finished - start, redraw, sent / 1000)))


def time_redraw(tab: Tab, clock: Clock) -> float:
    """Nothing has changed, so this is the least that any click costs."""
    start = clock()
    tab.app.run()
    return clock() - start


def rows(plan: Plan) -> Iterator[Row]:
    for outline in sorted(app_script().with_name("pages").glob("*.py")):
        page = outline.stem
        listed = plan.worker.run(views_of, page)
        for data in ("", *OWN_DATA.get(page, ())):
            queries = ["&".join(filter(None, (view and f"tab={view}", data))) for view in listed]
            yield from rows_of(page, queries, data.partition("=")[0], plan)
        yield from rows_of(page, LARGE_PRESETS.get(page, []), "", plan)


def rows_of(page: str, queries: list[str], file: str, plan: Plan) -> Iterator[Row]:
    """With a `file`, the views that read it are timed at both sizes. A preset has one size."""
    sizes = plan.sizes if file else plan.sizes[:1]
    wanted = [query for query in queries if plan.wants(f"/{page}?{query}")]
    read = {query: plan.worker.measured(files_read, page, query, sizes[0]) for query in wanted}
    is_read = any(isinstance(files, str) or file in files for files in read.values())
    if file and wanted == queries and not is_read:
        yield Row(f"/{page}?{file}", [f"{FAILED}: no view reads this file"])
    for query, files in read.items():
        name = f"/{page}?{query}".removesuffix("?")
        if isinstance(files, str):
            yield Row(name, [files])
        elif file in files or not file:
            measure = functools.partial(plan.worker.measured, open_view, page, query)
            yield Row(name, [measure(inputs, plan.clock) for inputs in sizes])
