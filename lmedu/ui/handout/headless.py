"""A lesson's screen, opened as in a browser tab, but with no browser and no socket.

Streamlit's `AppTest` runs the page. While it does, it replaces Streamlit's runtime for the whole
process, so a running server must never use this module; see `download.py`.
"""

import contextlib
import runpy
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import config, logger, runtime
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from lmedu import i18n, notices
from lmedu.cli.launch import app_script
from lmedu.errors import InputError
from lmedu.lessons.model import Lesson, Quantities, Screen
from lmedu.ui.handout import assets
from lmedu.ui.handout.nodes import Node, node_of
from lmedu.ui.handout.settings import Reads
from lmedu.ui.kit import file_notices, show, state, workspace
from lmedu.ui.lessons import setting

LONGEST_WAIT = 900  # seconds for one screen, with its training
POLL_SECONDS = 0.5
OPTIONS = {
    "server.address": "127.0.0.1",  # or the pages would take this for a shared server
    "global.disableWidgetStateDuplicationWarning": True,
    "client.showErrorDetails": "full",
    "logger.level": "critical",
    "runner.postScriptGC": False,
}


@dataclass
class Opened:
    """One screen at the lesson's setting. `run` draws it, and `drawn` is what it drew."""

    lesson: Lesson
    screen: Screen
    visit: state.Visit
    sounds: dict[str, str] = field(default_factory=dict)  # as data, by their players' addresses
    absent: set[str] = field(default_factory=set)  # the pretrained models that it could not open
    drawn: Node = field(default_factory=lambda: Node("main"))

    def __post_init__(self) -> None:
        self.reads = Reads(self.visit.parsers)
        self.visit.absent_models = self.absent
        self._app = AppTest.from_function(_script, default_timeout=LONGEST_WAIT, args=(self,))
        # Or it would search all installed packages for components, which takes longer than a page.
        self._app._bidi_component_manager = BidiComponentManager()
        self._app.session_state["visit"] = self.visit

    @property
    def quantities(self) -> Quantities:
        return self.visit.quantities

    def run(self) -> Node:
        """Draw the page, and again for as long as it waits for a job."""
        deadline = time.monotonic() + LONGEST_WAIT
        self._app.run()
        # This message is how Streamlit tells a browser to ask again.
        while any(message.HasField("auto_rerun") for message in self._app._last_run_msgs):
            if time.monotonic() > deadline:
                raise InputError(
                    "the view was not ready after {minutes} minutes; give it less data",
                    minutes=LONGEST_WAIT // 60,
                )
            time.sleep(POLL_SECONDS)
            self._app.run()
        self.drawn = node_of(self._app.main)
        return self.drawn

    def run_with(self, name: str, value: object) -> Node:
        """Draw the page again, with one value of its link changed."""
        self.visit.pages[self.screen.page].values[name] = state.spelled(value)
        return self.run()

    def draw(self) -> None:
        """The part of `app/shell.py` that lies inside the top bar and the toolbar."""
        i18n.language.set(state.language())
        if not self.visit.page:
            state.enter(self.screen.page, {})
            setting.apply(self.lesson, self.screen)
        self.visit.quantities.clear()
        file_notices.start()
        outline = app_script().with_name("pages") / f"{self.screen.page}.py"
        with show.problems(), notices.listening(file_notices.add):
            runpy.run_path(str(outline))
        self._keep_sounds()

    def _keep_sounds(self) -> None:
        """The runtime that holds them ends with this run."""
        storage: Any = runtime.get_instance().media_file_mgr._storage
        for name, file in storage._files_by_id.items():
            if file.mimetype.startswith("audio/"):
                self.sounds[storage.get_url(name)] = assets.as_address(file.mimetype, file.content)


def _script(opened):  # type: ignore[no-untyped-def]  # AppTest runs its text, without our imports
    from lmedu.ui.kit import state

    with state.kept_at_hand():
        opened.draw()


@contextlib.contextmanager
def opened(
    lesson: Lesson, screen: Screen, language: str, is_phone: bool = False, is_asking: bool = False
) -> Iterator[Opened]:
    """The screen as a new visitor sees it. `is_asking`: before its question is answered."""
    with _streamlit_options():
        visit = state.Visit(is_kept=True, settings={"lang": language}, is_phone=is_phone)
        visit.has_open_question = is_asking
        page = Opened(lesson, screen, visit)
        try:
            page.run()
            yield page
        finally:
            workspace.of(visit.secret).clear()


@contextlib.contextmanager
def _streamlit_options() -> Iterator[None]:
    earlier = {name: st.get_option(name) for name in OPTIONS}
    try:
        _set_options(OPTIONS)
        yield
    finally:
        _set_options(earlier)


def _set_options(options: dict[str, Any]) -> None:
    for name, value in options.items():
        config.set_option(name, value)
    logger.set_log_level(options["logger.level"])
