import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from lmedu.cli import main

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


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
