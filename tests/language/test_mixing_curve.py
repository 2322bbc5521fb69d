"""Two models mixed, in bits per byte; and what counts as the lines to score."""

from pathlib import Path

import pytest

from lmedu import language, ngram, text
from lmedu.errors import InputError
from lmedu.language.comparison.curve import mixing
from lmedu.language.rules import ScoringRules
from lmedu.steps import run_to_end

TEA = ngram.train(text.parse("I like tea. We like milk.", "prose"), 2, ngram.WittenBell())
PETS = ngram.train(text.parse("I like dogs. We walk dogs.", "prose"), 2, ngram.WittenBell())
LINES = ["I like tea.", "we walk dogs", "we like milk", "we like " + "x" * 300]


@pytest.mark.parametrize("name", ["held.txt", Path("held.txt"), b"held.txt"])
def test_a_name_of_a_file_is_never_scored_as_text(name):
    classifier = language.Classifier({"tea": TEA, "pets": PETS})
    for call in (
        lambda: language.compare([TEA, PETS], name),
        lambda: language.fit_mix([TEA, PETS], name),
        lambda: classifier.evaluate(name),
        lambda: classifier.evaluate({"tea": name}),
    ):
        with pytest.raises(InputError, match=r"text\.read"):
            call()


def test_the_ends_are_the_models_alone_and_the_rest_is_the_mixture():
    curve = run_to_end(mixing([TEA, PETS], LINES))
    result = language.compare([TEA, PETS, language.mix([TEA, PETS], [0.3, 0.7])], LINES)
    by_weight = [curve.bits_per_byte(weight) for weight in (1, 0, 0.3)]
    assert by_weight == pytest.approx(list(result.bits_per_byte.values()))
    assert curve.best == pytest.approx(language.fit_mix([TEA, PETS], LINES).weights[0], abs=1e-5)
    assert curve.gain_from_unknown_words(0) > 0.9
    assert run_to_end(mixing([TEA, TEA], LINES)).gain_from_unknown_words(0) == 0


def test_the_points_of_the_curve_are_worked_out_once():
    curve = run_to_end(mixing([TEA, PETS], LINES))
    assert curve.points is curve.points
    for weight in (0, 0.3, 1):
        assert curve.points[weight] == curve.bits_per_byte(weight)


def test_it_reports_its_progress():
    assert list(mixing([TEA, PETS], LINES, parts=4)) == [0.25, 0.5, 0.75, 1]


def test_a_pause_of_one_model_is_left_out_for_both():
    models = [
        language.from_function(lambda _word, _context: 0.5, ["tea", "</s>"], rules=rules)
        for rules in (ScoringRules(), ScoringRules(pauses=("uh",)))
    ]
    assert run_to_end(mixing(models, ["tea uh tea"])).token_bits(0.5) == pytest.approx(3)


def test_a_table_with_capitals_follows_a_model_of_prose_unless_entries_would_merge():
    table = language.read_table(text.Upload("t.csv", b"context,word,p\n<s>,I,1\nI,</s>,1"))
    both = language.mix([table, TEA], [0.5, 0.5])
    assert both.prob("I", "<s>") == pytest.approx(0.5 + 0.5 * TEA.prob("i", "<s>"))
    table = language.read_table(text.Upload("t.csv", b"context,word,p\n<s>,I,.5\n<s>,i,.5"))
    with pytest.raises(InputError, match="different tokens"):
        language.mix([table, TEA], [0.5, 0.5])
