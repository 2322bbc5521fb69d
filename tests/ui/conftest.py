"""Pages under AppTest, driven by the names that their links use."""

import contextlib
import csv
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from lmedu import i18n
from lmedu.text.extras import CHINESE, Extra
from lmedu.ui.kit import jobs, state, workspace


def functions_in(block):
    """The headings of the functions that a Code view prints in `block`."""
    headings = (code.value.partition("\n")[0] for code in block.code)
    return [heading.removeprefix("# ") for heading in headings if heading.startswith("# lmedu.")]


class Screen:
    def __init__(self, page, link, secret=None):
        self.page = page
        self.app = AppTest.from_string("import app; app.main()", default_timeout=120)
        self.app._page_hash = calc_hash(page)  # as a deep link does
        if secret:  # as the browser's cookie does
            self.app.session_state["visit"] = state.Visit(secret)
        self.app.query_params.update({name: str(value) for name, value in link.items()})
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, "\n".join(self.app.exception[0].stack_trace) + str(
            self.app.exception[0].message
        )
        return self

    def widget(self, name):
        key = f"{self.page}.{name}"
        return next(e for e in self.app.main if getattr(e, "key", None) in (key, name))

    def set(self, name, value):
        self.widget(name).set_value(value)
        return self.run()

    def click(self, name):
        self.widget(name).click()
        return self.run()

    def choose(self, name, slot, title):
        """In the picker `name`, choose the visitor's data that is called `title` for `slot`."""
        item = next(item for item, shown in self.workspace.titles().items() if shown == title)
        return self.set(name, f"{slot}:{item.reference}")

    def reloaded(self, page=None, **link):
        """A new tab of the same browser, by default at the same address."""
        secret = self.app.session_state["visit"].secret
        return Screen(page or self.page, link if page else self.link, secret)

    def paste(self, name, text):
        return self.set(f"{name}.text", text)

    def upload(self, name, file_name, data):
        key = f"{self.page}.{name}.file"
        box = next(box for box in self.app.file_uploader if box.key.rstrip("+") == key)
        box.upload(file_name, data)
        return self.run().run()

    def put(self, name, value):
        """Set a value as a stepper, the matrix or a click in a chart would."""
        self.app.session_state["visit"].pages[self.page].values[name] = str(value)
        return self.run()

    def tab(self, name):
        return self.put("tab", name)

    def on_a_phone(self):
        self.app.session_state["visit"].is_phone = True
        return self.run()

    def scripts(self, script):
        """The data of each widget that `lmedu/ui/browser/SCRIPT.js` draws."""
        mounted = [element.proto for element in self.app.get("bidi_component")]
        packed = [one.json for one in mounted if one.component_name == f"lmedu_{script}"]
        return [json.loads(json.loads(one)["json"]) for one in packed]

    def go_to(self, page):
        """As the navigation bar does, which drops the link."""
        self.page, self.app._page_hash = page, calc_hash(page)
        self.app.query_params.clear()
        return self.run()

    def wait_for(self, text, seconds=120):
        deadline = time.monotonic() + seconds
        while text not in self.run().text:
            assert time.monotonic() < deadline, f"no {text!r} in {self.text}"
            time.sleep(0.2)
        return self

    def wait_for_jobs(self, seconds=120):
        """Run again for as long as the page tells its browser to, as a progress bar does."""
        deadline = time.monotonic() + seconds
        while any(message.HasField("auto_rerun") for message in self.app._last_run_msgs):
            assert time.monotonic() < deadline, f"still waiting: {self.text}"
            time.sleep(0.2)
            self.run()
        return self

    @property
    def workspace(self):
        return workspace.of(self.app.session_state["visit"].secret)

    @property
    def link(self):
        return dict(self.app.session_state["visit"].link)

    @property
    def text(self):
        """Every sentence, formula, message and printout."""
        kinds = ("title", "markdown", "caption", "latex", "code", "text")
        alerts = ("success", "info", "warning", "error")
        return "\n".join(e.value for kind in kinds + alerts for e in getattr(self.app, kind))

    @property
    def errors(self):
        return [error.value for error in self.app.error]

    @property
    def charts(self):
        return [
            json.loads(spec) for data in self.scripts("chart") for spec in data["figures"].values()
        ]

    @property
    def code_steps(self):
        """The functions of the Code view that are not folded away."""
        steps = functions_in(self.app)[::-1]
        for fold in self.app.expander:
            for name in functions_in(fold):
                steps.remove(name)
        return steps[::-1]

    def exported(self, file_name):
        return self.app.session_state["exports"][file_name]().decode("utf-8-sig")

    def table(self, name):
        return list(csv.DictReader(io.StringIO(self.exported(f"{name}.csv"))))

    def check_snippet(self):
        """Run the Code tab's snippet: it must print what the page computed."""
        self.tab("code")
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed):
            exec(self.exported("snippet.py"), {})
        assert printed.getvalue().strip() == self.exported("snippet-output.txt").strip() != ""


@pytest.fixture
def long_jobs(monkeypatch):
    """No job counts as short, so a page shows its progress however fast this computer is."""
    monkeypatch.setattr(jobs.Job, "ends_soon", lambda job: False)


@pytest.fixture
def open_page():
    """`open_page("ctc", preset="m2")` follows the link /ctc?preset=m2."""
    yield lambda page, **link: Screen(page, link)
    i18n.language.set("en")


@pytest.fixture
def without_chinese(monkeypatch):
    """The pages behave as they do where the extra is not installed."""
    is_installed = Extra.is_installed
    monkeypatch.setattr(Extra, "is_installed", lambda one: one != CHINESE and is_installed(one))


@pytest.fixture
def check_code_views():
    """`check_code_views(screen, ...)` compares each screen's Code view with what its snippet runs.

    Every function on show must have run, and the steps must stand in the order of their first
    call. A function that is a step on one of the screens must be on show wherever it runs.
    The snippets run without compiling, so give the screens little data.
    """

    def check(*screens):
        for screen in screens:
            screen.check_snippet()
        traced = subprocess.run(
            [sys.executable, Path(__file__).with_name("trace_calls.py")],
            input=json.dumps([screen.exported("snippet.py") for screen in screens]),
            env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
            capture_output=True,
            text=True,
        )
        assert traced.returncode == 0, traced.stderr
        every_step = {name for screen in screens for name in screen.code_steps}
        for screen, ran in zip(screens, json.loads(traced.stdout)):
            shown = functions_in(screen.app)
            assert screen.code_steps, screen.link
            assert [name for name in shown if name not in ran] == [], screen.link
            assert [name for name in ran if name in every_step - set(shown)] == [], screen.link
            assert screen.code_steps == sorted(screen.code_steps, key=ran.index), screen.link

    return check
