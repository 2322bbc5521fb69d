import base64
import io
import json
import sys
from dataclasses import dataclass
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import settings
from streamlit.components.v2 import manifest_scanner

from lmedu.cli import main
from lmedu.figures import theme

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

# Each AppTest would search all installed packages for components, which takes longer than its page.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


@dataclass
class Finished:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsysbinary, monkeypatch):
    """Run `lmedu ARGS...` in this process."""

    def run(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        try:
            status = main.run([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code or 0
        out, err = capsysbinary.readouterr()
        return Finished(status, out.decode(errors="surrogateescape"), err.decode())

    return run


def plain(part):
    """A figure's settings as the browser gets them, with every kind of sequence as a list."""
    if isinstance(part, dict) and "bdata" in part:
        shape = json.loads(f"[{part.get('shape', -1)}]")
        part = np.frombuffer(base64.b64decode(part["bdata"]), part["dtype"]).reshape(shape)
    if isinstance(part, dict):
        settings = {name: plain(value) for name, value in part.items()}
        return {name: value for name, value in settings.items() if value not in (None, {}, [])}
    if isinstance(part, list | tuple | np.ndarray):
        return [plain(value) for value in part]
    return None if part != part else part


@pytest.fixture(autouse=True)
def check_figures(monkeypatch):
    """The product skips plotly's checks, so each figure must be the same with and without them."""
    unchecked = theme._unchecked

    def checked(traces, layout):
        expected = go.Figure(traces, layout).to_dict()
        figure = unchecked(traces, layout)
        assert plain(figure.to_dict()) == plain(expected), "write plotly's settings in full"
        return figure

    monkeypatch.setattr(theme, "_unchecked", checked)
