from pathlib import Path

import pytest
from pytest import approx

from lmedu import ngram

SRILM = Path(__file__).parents[1] / "lattice" / "srilm-1.7.3"
MODEL = ("-lm", SRILM / "lm.arpa")


@pytest.fixture
def disambig(run, tmp_path):
    def with_map(entries, typed, *flags):
        (tmp_path / "map.txt").write_bytes(entries.encode())
        files = "-map", tmp_path / "map.txt", "-text", "-"
        return run("disambig", *MODEL, *files, *flags, stdin=typed)

    return with_map


@pytest.mark.parametrize("order", [2, 3])
def test_the_output_is_srilms(run, order):
    files = "-text", SRILM / "keys.txt", "-map", SRILM / "map.txt"
    done = run("disambig", *MODEL, *files, "-order", order, "-keep-unk")
    assert done.out == (SRILM / f"order{order}.out").read_text()
    assert "999, on line 5" in done.err


def test_nbest_lists_weighted_scores_under_a_bigram(disambig):
    flags = "-nbest", 5, "-lmw", 2, "-mapw", 3, "-no-eos"
    done = disambig("\ufeff1 he 0.001\r\n\r\n1\tit\r\n", "1\n", *flags)
    first, second = (line.split() for line in done.out.splitlines())
    lm = ngram.load(SRILM / "lm.arpa", 2)
    assert float(first.pop(1)) == approx(2 * lm.log10_prob("it", "<s>"), rel=1e-5)
    assert float(second.pop(1)) == approx(2 * lm.log10_prob("he", "<s>") + 3 * -3, rel=1e-5)
    assert (first, second) == (["NBEST_0", "<s>", "it"], ["NBEST_1", "<s>", "he"])


def test_a_line_without_a_path_or_with_an_unmapped_token_does_not_end_the_run(disambig):
    done = disambig("1 he\n2 is 0\n", "1 2\n\n1 3\n")
    assert done.out == "\n<s> he <unk> </s>\n"
    assert "line 1: every path has probability zero at 2 (token 2)" in done.err


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("1 he\n2,is\n", "line 2: 2,is has no words"),
        ("1 he -0.3\n", "line 1: -0.3 is not a probability"),
        ("1 he 0,5\n", "line 1: 0,5 is not a probability"),
        ("\n", "has no entries"),
    ],
)
def test_a_bad_map_is_refused_with_its_line(disambig, entries, message):
    done = disambig(entries, "1\n")
    assert message in done.err
    assert done.out == ""


def test_markers_in_the_text_are_not_doubled(disambig):
    done = disambig("1 he\n", "<s> 1 9 </s>\n1 9\n", "-keep-unk")
    assert done.out == "<s> he 9 </s>\n" * 2


def test_a_number_that_may_be_a_word_is_named(disambig):
    assert "line 2: a number above 1" in disambig("1 he\n4 four 4\n", "1\n").err


def test_too_long_a_line_is_named(disambig):
    assert "line 2: the line has more than 10,000" in disambig("1 he\n", "1\n" + "1 " * 10_001).err


def test_segmenting_keeps_the_spelling_and_the_lines(run):
    assert run("lattice", "segment", MODEL[1], "-", stdin="HeIs\n\nit\n").out == "He Is\n\nit\n"
    scored = run("lattice", "segment", MODEL[1], "-", "--score", stdin="he is\n")
    assert "best path:     precision 1.0000" in scored.out


def test_a_result_is_scored_without_its_markers(run, tmp_path):
    (tmp_path / "true.txt").write_text("he is\nit\n")
    score = "lattice", "score", tmp_path / "true.txt", "-", "--tokens", "spaces"
    assert "1 of 3 tokens" in run(*score, stdin="<s> he it </s>\n\n").out
    assert "3 of 3 tokens" in run(*score, stdin="he is\nit\n\n \n").out
    assert "has 2 sentences" in run(*score, stdin="he is\n").err


@pytest.mark.parametrize("found", ["你 号 ， 3 ge", "你 号 3"])
def test_chinese_is_also_scored_without_signs_and_digits(run, tmp_path, found):
    (tmp_path / "true.txt").write_text("你好，3个\n", encoding="utf-8")
    scored = run("lattice", "score", tmp_path / "true.txt", "-", stdin=f"<s> {found} </s>\n")
    assert "Chinese only: 1 of 3 tokens" in scored.out
