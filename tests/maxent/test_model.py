import math

import numpy as np
import pytest
from pytest import approx

from lmedu import maxent
from lmedu.errors import InputError
from lmedu.samples import maxent as samples


@pytest.fixture(scope="module")
def spam():
    return maxent.train(samples.spam()).model


def test_votes_add_up_to_the_log_odds(spam):
    explanation = spam.explain("Claim your FREE prize, xyzzy!")
    probs = explanation.prediction
    assert (probs.best, explanation.rivals) == ("spam", ("spam", "ham"))
    assert sum(explanation.votes("spam", "ham").values()) == approx(
        math.log(probs["spam"] / probs["ham"])
    )
    assert explanation.unknown == ("xyzzy",)


def test_the_bias_alone_is_no_evidence(spam):
    assert spam.predict("xyzzy").best is None
    assert str(spam.predict("")).startswith("no evidence")


def test_predicting_many_equals_predicting_each(spam, monkeypatch):
    monkeypatch.setattr(maxent.model, "BATCH", 3)
    messages = ["", "xyzzy", *samples.spam().texts[:8]]
    for message, prediction in zip(messages, spam.predict_all(messages), strict=True):
        alone = spam.predict(message)
        assert (prediction.best, dict(prediction)) == (alone.best, approx(dict(alone)))


def test_chinese_messages_are_cut_into_words():
    model = maxent.train(samples.spam("zh")).model
    assert model.predict("点击链接免费领取大奖").best == "垃圾"
    assert model.predict("明天一起吃饭吗").best == "正常"


def test_a_repeated_predicate_adds_up_and_cannot_overflow(events):
    model = maxent.train(events("A p;B q")).model
    assert model.predict(["p", "p"]) == model.predict({"p": 2})
    assert dict(model.predict(["p"] * 5000)) == {"A": 1, "B": 0}
    assert dict(model.predict({"q": 1e100})) == {"A": 0, "B": 1}
    with pytest.raises(InputError, match="negative"):
        model.predict({"p": -1})


@pytest.mark.parametrize("text", ["A p;B p", "A p;B p;C p", "A p;B p;C p;D p;E p;F p"])
def test_a_tie_goes_to_the_first_outcome(events, text):
    assert maxent.train(events(text)).model.predict("p").best == "A"


def test_precision_recall_and_f1_by_hand(events):
    model = maxent.train(events("A p;B q")).model
    result = model.evaluate(events("B q;A p;A p;A q q;B p;B q;A q"))
    assert result.confusion.tolist() == [[2, 2], [1, 2]]
    assert (result.correct, result.total) == (4, 7)
    assert result.precision == approx([2 / 3, 2 / 4])
    assert result.recall == approx([2 / 4, 2 / 3])
    assert result.f1 == approx([4 / 7, 4 / 7])
    assert result.worst(1) == [3]


def test_unknown_outcomes_and_predicates_are_counted_and_named(events):
    model = maxent.train(events("A p;B q")).model
    result = model.evaluate(events("A p;C p;B other"))
    assert (result.outcomes, result.correct, result.no_evidence) == (("A", "B", "C"), 1, 1)
    assert "count as wrong: C" in str(result.notices)
    with pytest.raises(InputError, match="no event with one of the model's outcomes"):
        model.evaluate(events("X p"))


def test_evaluation_adds_the_bias_as_prediction_does(events):
    model = maxent.train(events("A p;B p;B q;B r", bias=True)).model
    result = model.evaluate(events("B other;A p"))
    assert np.exp(result.log_probs) == approx([model.predict("")["B"], model.predict("p")["A"]])


def test_results_are_read_only_and_have_tables(spam):
    fit = maxent.train(samples.umbrella(), held_out=samples.umbrella())
    for array in (fit.log_likelihood, fit.model.weights, fit.at(2).expected):
        assert not array.flags.writeable
    for result in (fit, spam, spam.predict("hi"), spam.explain("hi"), samples.umbrella()):
        assert "<table" in result._repr_html_()
    assert fit.counts(1).observed.tolist() == [3, 1, 2, 1, 1, 3]
