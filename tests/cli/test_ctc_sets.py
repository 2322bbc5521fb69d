import json

import pytest

from lmedu import ngram, text
from lmedu.samples.ctc import DATA, REFERENCES

LABELS = ("--labels", DATA / "wav2vec2_vocab.json")


def reported(run, *args, stdin=""):
    done = run("ctc", *args, "--json", stdin=stdin)
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.fixture
def table(tmp_path):
    rows = [f"{DATA}/wav2vec2_{name}.npy\t{REFERENCES[name]}" for name in ("house", "morning")]
    (tmp_path / "set.tsv").write_text("\n".join(["file\treference", *rows, "gone.npy\ta b"]))
    return tmp_path / "set.tsv"


@pytest.fixture
def arpa(tmp_path):
    lm = ngram.train(text.parse(REFERENCES["house"].lower()), 2, ngram.WittenBell())
    ngram.write_arpa(lm, tmp_path / "lm.arpa")
    return tmp_path / "lm.arpa"


def test_transcripts_need_nothing_else_and_jiwers_default_is_told(run):
    manifest = '{"audio_filepath": "a.wav", "text": "We like tea.", "pred_text": "we like sea"}'
    found = reported(run, "evaluate", "-", stdin=manifest)
    assert [found[key] for key in ("utterances", "words", "word_errors", "wer")] == [1, 3, 1, 1 / 3]
    assert "jiwer's default): WER 66.7%" in run("ctc", "evaluate", "-", stdin=manifest).err
    assert reported(run, "evaluate", "-", "--normalise", "none", stdin=manifest)["wer"] == 2 / 3


def test_each_of_two_systems_is_named_with_its_rate_as_written(run, tmp_path):
    for name, heard in (("old", "we like sea"), ("new", "we like tea.")):
        line = {"id": "a", "text": "We like tea.", "pred_text": heard}
        (tmp_path / name).write_text(json.dumps(line))
    done = run("ctc", "evaluate", tmp_path / "old", "--against", tmp_path / "new")
    first, second = done.err.splitlines()
    assert "first system" in first and "WER 66.7%" in first
    assert "second system" in second and "WER 33.3%" in second


def test_a_missing_file_is_named_and_the_output_is_a_set_again(run, table, tmp_path):
    found = reported(run, "evaluate", table, *LABELS, "--output", tmp_path / "out.jsonl")
    assert (found["utterances"], found["problems"][0]["id"]) == (3, "gone.npy")
    assert "gone.npy counts as wholly deleted" in run("ctc", "evaluate", table, *LABELS).err
    again = reported(run, "evaluate", tmp_path / "out.jsonl")
    assert (again["wer"], len(again["problems"])) == (found["wer"], 1)
    both = reported(run, "evaluate", table, *LABELS, "--against", tmp_path / "out.jsonl")
    assert (both["difference"], both["disagreements"]) == (0, [])


def test_a_second_system_may_differ_in_its_language_model(run, table, arpa):
    found = reported(run, "evaluate", table, *LABELS, "--lm", arpa, "--against-lm", "none")
    assert found["against"]["wer"] == reported(run, "evaluate", table, *LABELS)["wer"]
    assert found["difference"] == pytest.approx(found["wer"] - found["against"]["wer"])
    assert found["interval"][0] <= found["difference"] <= found["interval"][1]
    assert found["unknown"]["length"] + found["known"]["length"] == found["words"] - 2


def test_tuned_weights_are_reported_on_the_other_set(run, table, arpa):
    grid = ("--weights", "0,0.5", "--bonuses=-1,1", "--beam-width", 8)
    found = reported(run, "tune", table, *LABELS, "--lm", arpa, *grid, "--test", table)
    assert found["errors"] == found["test"]["word_errors"] == min(map(min, found["grid"]))
    done = run("ctc", "tune", table, *LABELS, "--lm", arpa, *grid, "--test", table)
    assert "3 utterances are in both sets" in done.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--weight", 1), "only with --lm"),
        (("--method", "greedy", "--beam-width", 2), "only with --method beam"),
        (("--beam-width", 0), "lmedu: the beam width is 0"),
        (("--threads", 0), "1 or more threads"),
    ],
)
def test_a_flag_that_cannot_work_is_refused(run, table, flags, message):
    done = run("ctc", "evaluate", table, *LABELS, *flags)
    assert (done.status, message in done.err) == (1, True), done.err
