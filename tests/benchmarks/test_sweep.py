"""The sweep's own logic, on rows that need no large input."""

import argparse
import sys
import time
from contextlib import closing
from types import ModuleType

import pytest

from benchmarks import commands, sweep, views
from benchmarks.harness import Unavailable
from benchmarks.inputs import FILES
from benchmarks.measuring import BLOCKED, REDRAW, SECONDS, SENT, Plan, Row, Worker, measured


@pytest.fixture(autouse=True)
def plain_main(monkeypatch):
    """AppTest leaves its page as `__main__`, and a new worker process would run that first."""
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))


@pytest.fixture
def plan(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["sweep"])
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")  # so that the plan's own setting is undone
    with Plan.from_command_line(argparse.ArgumentParser()) as (found, _options):
        yield found


def row(name, *seconds):
    return Row(name, [one if isinstance(one, str) else {SECONDS: one} for one in seconds])


def test_the_worst_rows_come_first():
    rows = [
        row("noise", 0.001, 0.05),
        row("linear", 0.3, 2.7),
        row("square", 0.05, 5.0),
        row("steep", 0.02, 0.4),
        row("endless", 0.9, "**gave up**"),
        Row("click", [{SECONDS: 0.5, REDRAW: 0.3}]),
        Row("heavy", [{SECONDS: 0.5, SENT: 900}]),
    ]
    assert {title: [one.name for one in bad] for title, bad in sweep.worst(rows).items()} == {
        "No result": ["endless"],
        "Done, s: above 1": ["square", "linear"],
        "Redraw, s: above 0.1": ["click"],
        "Sent, kB: above 200": ["heavy"],
        "Growth above 10x": ["square", "steep"],
    }


def test_a_table_shows_both_sizes_or_the_reason(capsys):
    sweep.print_table("Part", [SECONDS], [row("a", 0.5, 2), row("b", 1, "**failed**: x|y")])
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "| `a` | 0.50 → 2.00 | 4.0x |",
        r"| `b` | 1.00 → **failed**: x\|y |  |",
    ]


def test_what_is_absent_is_not_a_failure():
    def lacking():
        raise Unavailable("no dictionary")

    assert measured(lacking) == "not run: no dictionary"
    assert measured(lambda: 1 / 0) == "**failed**: division by zero"


def test_endless_work_is_given_up():
    with closing(Worker(patience=0.2)) as worker:
        assert worker.measured(time.sleep, 60) == "**gave up**"


def test_a_command_is_timed_and_its_output_kept(plan):
    found = commands.lmedu("lesson list > listed", plan.sizes[0], plan)
    assert found[SECONDS] > 0
    assert "maxent" in (plan.sizes[0].folder / "listed").read_text()


def test_no_large_command_shares_a_file_with_a_toy_command():
    for line in set(commands.LARGE + commands.NEW) - set(commands.TOY):
        made = {name: by for name, by in commands.writers(line).items() if name not in FILES}
        assert not set(made.values()) & set(commands.TOY), made


def test_every_file_of_a_link_can_be_made():
    queries = [query for page in views.OWN_DATA.values() for query in page]
    pairs = [pair.split("=") for query in queries for pair in query.split("&")]
    assert {value for name, value in pairs if name.endswith(".file")} <= FILES.keys()


def test_only_the_views_that_read_a_file_are_timed_with_it(plan):
    queries = [
        f"tab={view}&data.file=speech.npy&labels.file=vocab.json" for view in ("data", "try")
    ]
    [timed] = views.rows_of("ctc", queries, "data.file", plan)
    assert timed.name == f"/ctc?{queries[0]}"
    assert not timed.trouble
    assert 0 < timed.values(BLOCKED)[1] <= timed.values(SECONDS)[1]
    assert timed.largest(SENT) > 1


def test_a_view_that_refuses_its_file_has_no_time(plan):
    [refused] = views.rows_of("ctc", ["tab=beam&data.file=speech.txt"], "data.file", plan)
    assert refused.trouble.startswith("**failed**")
    assert not refused.values(SECONDS)


def test_a_file_that_no_view_reads_is_reported(plan):
    [unread] = views.rows_of("ctc", ["tab=try&data.file=speech.npy"], "data.file", plan)
    assert unread.trouble == "**failed**: no view reads this file"
