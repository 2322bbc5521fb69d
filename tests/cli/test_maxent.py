import json
from pathlib import Path

import pytest
from pytest import approx

from lmedu.samples.maxent import DATA

REFERENCE = Path(__file__).parents[1] / "maxent" / "reference"
WEATHER, SPAM = REFERENCE / "weather.events", DATA / "spam_en.tsv"


@pytest.fixture
def train(run, tmp_path):
    def train(events, *flags, **options):
        return run("maxent", "train", events, "-o", tmp_path / "model", *flags, **options)

    train.model = tmp_path / "model"
    return train


def test_train_predict_evaluate(run, train):
    report = json.loads(train(WEATHER, "--json").out)
    assert report["log_likelihood"][-1] == approx(-2.988402686)
    assert report["stop"] == "max_iterations"
    lines = run("maxent", "predict", train.model, "-", stdin="sky=clear\n\nsky=hail").out
    assert [line.split("\t")[0] for line in lines.splitlines()] == ["cycle", *["no evidence"] * 2]
    result = json.loads(run("maxent", "evaluate", train.model, WEATHER, "--json").out)
    assert result["total"] == 17
    assert result["accuracy"] == result["correct"] / 17 == report["accuracy"][-1]


@pytest.mark.parametrize(
    "flag",
    [
        *("--iterations=3", "--cutoff=3", "--threshold=1", "--smoothing=0.1", "--variance=2"),
        *(
            "--slack",
            "--trainer=iis",
            "--no-bias",
            "--tokens=characters",
            "--held-out=0.2",
            "--format=events",
        ),
    ],
)
def test_every_option_changes_the_result(train, flag):
    plain, changed = (json.loads(train(SPAM, "--json", *flags).out) for flags in ([], [flag]))
    assert plain["log_likelihood"] != changed["log_likelihood"]


def test_a_table_gives_a_filter_that_reads_raw_messages(run, train):
    trained = train(SPAM, "--label-column", "label", "--text-column", "2", "--held-out", "0.2")
    assert "Held-out accuracy 0." in trained.out
    done = run("maxent", "predict", train.model, "-", "--explain", stdin="CLAIM your prize!")
    assert "\nclaim\t" in done.out
    assert "decision\tspam" in done.out
    scored = run("maxent", "evaluate", train.model, "-", "--json", stdin=SPAM.read_text())
    assert json.loads(scored.out)["accuracy"] > 0.9


def test_our_model_remembers_that_it_is_real_valued(run, train):
    train(REFERENCE / "real.events", "--real-valued")
    ours = run("maxent", "predict", train.model, "-", stdin="colour=2.5")
    train(REFERENCE / "real.events", "--real-valued", "--opennlp")
    bare = run("maxent", "predict", train.model, "-", stdin="colour=2.5")
    told = run("maxent", "predict", train.model, "-", "--real-valued", stdin="colour=2.5")
    assert ours.out == told.out != bare.out
    assert (bare.status, "(--real-valued) or a plain predicate" in bare.err) == (1, True)
    plain = run("maxent", "predict", train.model, "-", "--predicates", stdin="colour=2.5")
    assert plain.out.startswith("no evidence")


def test_a_binary_model_for_opennlp_gives_the_same_answers(run, train):
    train(SPAM)
    ours = run("maxent", "predict", train.model, "-", stdin="Claim your PRIZE!")
    assert "--tokens prose" in train(SPAM, "--opennlp-binary").err
    assert train.model.read_bytes().startswith(b"\0\3GIS")
    told = run("maxent", "predict", train.model, "-", "--tokens=prose", stdin="Claim your PRIZE!")
    assert ours.out == told.out


def test_feature_columns_are_trained_tested_and_classified_by_heading(run, train):
    table = "sky,wind,ride\n" + "clear,calm,yes\nclear,gusty,no\nrain,calm,yes\nrain,gusty,no\n"
    assert "--label-column" in train("-", stdin=table).err
    assert "1 (sky), 2 (wind)" in train("-", "--label-column=ride", stdin=table).err
    turned = "ride;wind;sky\nno;gusty;rain\nyes;calm;rain\n"
    assert "accuracy 1.0000" in run("maxent", "evaluate", train.model, "-", stdin=turned).out
    for contexts in (turned, "wind=gusty\nsky=rain wind=calm"):
        answers = run("maxent", "predict", train.model, "-", stdin=contexts).out
        assert [line.split()[0] for line in answers.splitlines()] == ["no", "yes"]
    done = run("maxent", "predict", train.model, "-", stdin="sky=rian, wind=calm")
    assert done.err.strip() == "Ignored, because training never had them: sky=rian"


def test_bad_input_is_one_line_and_leaves_the_old_model(train):
    train(WEATHER)
    before = train.model.read_bytes()
    done = train("-", "--real-valued", stdin="A p=1\nB p=-2")
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert "line 2" in done.err
    assert train.model.read_bytes() == before


def test_a_bad_context_is_named_by_its_line(run, train):
    train(REFERENCE / "real.events", "--real-valued")
    assert "line 3" in run("maxent", "predict", train.model, "-", stdin="soft=1\n\nsoft=-1\nx").err


def test_the_training_file_is_never_overwritten(train):
    train.model.write_text("A p\nB q")
    assert train(train.model).status == 1
    assert train.model.read_text() == "A p\nB q"


def test_an_unknown_flag_is_refused_by_name(train):
    assert "--sigma" in train(WEATHER, "--sigma", "2").err


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{label}\t{text}"),
        ("", "{text}\t{label}"),
        ("label,text\n", '{label},"{text}"'),
        ("0,1\n", '"{text}",{label}'),
        ("Is it spam or not?,What did the whole message say?\n", '{label},"{text}"'),
    ],
)
def test_a_table_is_recognised_whatever_its_name_and_headings(train, tmp_path, header, row):
    rows = [line.split("\t") for line in SPAM.read_text("utf-8").splitlines()[1:]]
    lines = (row.format(label=label, text=text.replace('"', "")) for label, text in rows)
    table, path = header + "\n".join(lines), tmp_path / "messages.txt"
    path.write_text(table, "utf-8")
    assert train(path, "--json").out == train(SPAM, "--json").out
    assert train("-", "--json", stdin=table).out == train(SPAM, "--json").out


@pytest.mark.parametrize("line", ["{}\ta b c d", "{} a , b c.", "{} w=a, w=b. w=c"])
def test_events_with_tabs_or_commas_stay_events(train, line):
    events = "".join(line.format(outcome) + "\n" for outcome in "AABAB")
    assert train("-", stdin=events).out == train("-", "--format=events", stdin=events).out


@pytest.mark.parametrize(
    "table",
    [
        'id,text,note\n1,"claim your\nprize",lunch\n2,see you at six,free\n',
        "Message\nclaim your prize\nsee you at six\n",
        "claim your prize\nsee you at six\n",
    ],
)
def test_predict_answers_the_messages_of_a_table_and_not_its_header(run, train, tmp_path, table):
    train(SPAM)
    (path := tmp_path / "new.csv").write_text(table)
    plain = run("maxent", "predict", train.model, "-", stdin="claim your prize\nsee you at six")
    assert run("maxent", "predict", train.model, path).out == plain.out
