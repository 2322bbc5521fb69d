"""Both commands against what SRILM printed."""

import re
import shlex
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[1] / "ngram" / "reference"
CASES = [row.split("\t") for row in (REFERENCE / "cases.tsv").read_text().splitlines()[1:]]
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


def close_to(numbers):
    return pytest.approx(numbers, rel=1e-5, abs=1e-5)


def arpa_entries(text):
    """The order of entries is free, and so is writing a weight of 0."""
    rows = [[*line.split("\t"), "0"] for line in text.split("\n") if "\t" in line]
    return {(row[1], field): float(row[field]) for row in rows for field in (0, 2)}


@pytest.mark.parametrize(("name", "command", "expected"), CASES, ids=[case[0] for case in CASES])
def test_the_command_prints_what_srilm_prints(run, monkeypatch, name, command, expected):
    monkeypatch.chdir(REFERENCE)
    done, wanted = run(*shlex.split(command)), Path(expected).read_bytes().decode()
    assert done.status == 0, done.err
    if expected.endswith(".arpa"):
        headings = re.compile(r"^(?:ngram .*|\\.*)$", re.MULTILINE)
        assert headings.findall(done.out) == headings.findall(wanted)
        assert arpa_entries(done.out) == close_to(arpa_entries(wanted))
    else:
        got, wanted = NUMBER.split(done.out), NUMBER.split(wanted)
        assert got[::2] == wanted[::2]
        assert list(map(float, got[1::2])) == close_to(list(map(float, wanted[1::2])))
