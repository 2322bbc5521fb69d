"""Pages under AppTest, driven by the names that their links use."""

import contextlib
import csv
import io
import json
import time

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from lmedu import i18n


class Screen:
    def __init__(self, page, link):
        self.page = page
        self.app = AppTest.from_string("import app; app.main()", default_timeout=120)
        self.app._page_hash = calc_hash(page)  # as a deep link does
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

    def paste(self, name, text):
        return self.set(f"{name}.text", text)

    def upload(self, name, file_name, data):
        self.widget(f"{name}.file").upload(file_name, data)
        return self.run().run()

    def tab(self, name):
        self.app.session_state["visit"].pages[self.page].values["tab"] = name
        return self.run()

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
        return [json.loads(chart.proto.spec) for chart in self.app.get("plotly_chart")]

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
def open_page():
    """`open_page("ctc", preset="m2")` follows the link /ctc?preset=m2."""
    yield lambda page, **link: Screen(page, link)
    i18n.language.set("en")
