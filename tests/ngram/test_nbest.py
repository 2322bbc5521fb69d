import math

import pytest
from pytest import approx

from lmedu import ngram, text

TEXT = "我 喜欢 语言 模型\n语言 模型 很 有用\n我 学习 语言 模型\n我 喜欢 寓言 故事\n我 喜欢"
FABLE, LANGUAGE, CUT_SHORT = "我 喜欢 寓言 模型", "我 喜欢 语言 模型", "我 喜欢"


@pytest.fixture(scope="module")
def model():
    return ngram.train(text.parse(TEXT), 2, ngram.Lidstone(0.1))


@pytest.mark.parametrize(
    ("weight", "bonus", "winner"),
    [
        (0.07, 0, FABLE),
        (0.09, 0, LANGUAGE),
        (4.1, 0, LANGUAGE),
        (4.3, 0, CUT_SHORT),
        (5, 0.37, LANGUAGE),
    ],
)
def test_the_model_fixes_a_homophone_and_too_much_of_it_deletes_words(model, weight, bonus, winner):
    heard = {FABLE: 0.55, LANGUAGE: 0.44, CUT_SHORT: 0.01}
    hypotheses = [ngram.Hypothesis(words, math.log(prob)) for words, prob in heard.items()]
    assert ngram.rescore(hypotheses, model).reweighted(weight, bonus).best.text == winner


def test_an_unknown_word_costs_the_stated_penalty(model):
    result = ngram.rescore([ngram.Hypothesis("我 茶", 0.0)], model, unknown_log10_prob=-7)
    known = model.explain("我 茶").finite_log10_prob
    assert result.lm_log_prob[0] == approx((known - 7) * math.log(10))
    assert "-7" in str(result.notices[0])


def test_an_empty_hypothesis_is_scored_by_its_end_marker(model):
    result = ngram.rescore([ngram.Hypothesis((), -1.0)], model, weight=2, bonus=5)
    assert result.scores[0] == approx(-1 + 2 * math.log(model.prob("</s>", "<s>")))
