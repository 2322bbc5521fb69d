import math

import pytest
from pytest import approx

from lmedu import ctc, ngram, text


@pytest.mark.parametrize("corpus", ["we like tea", "we like tea\nwe like <unk>"])
def test_the_charge_for_unknown_words_is_what_the_known_ones_leave(corpus):
    lm = ngram.train(text.parse(corpus, "spaces"), 1, ngram.WittenBell())
    fusion = ctc.Fusion(lm, penalty=2.0)
    rescoring = fusion.rescore_texts(["we like", "we xy like zzz"], [-1, -1])
    unknown = fusion.unknown_words(rescoring.sentences[1])
    assert (unknown.words, unknown.letters, unknown.penalty) == (("xy", "zzz"), 5, 2.0)
    assert unknown.charge == approx(rescoring.lm_log_prob[1] - rescoring.lm_log_prob[0])


@pytest.mark.parametrize(
    ("said", "impossible", "rest"),
    [
        ("we like tea", (), 1 / 2),
        ("we tea", ("tea",), 1),
        ("like we like", ("like", "we", "</s>"), 1),
        ("we like xy milk", ("milk",), 1),
    ],
)
def test_each_zero_costs_the_same_and_the_other_words_keep_their_probability(
    said, impossible, rest
):
    fusion = ctc.Fusion(ngram.train(text.parse("we like tea\nwe like milk"), 2, ngram.MLE()))
    assert fusion.impossible_words(said.split()) == impossible
    charges = len(impossible) * math.log(1e-10) + fusion.unknown_words(said.split()).charge
    assert fusion.rescore_texts([said], [0]).lm_log_prob[0] == approx(math.log(rest) + charges)
