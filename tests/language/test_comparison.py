import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmedu import language, ngram, text
from lmedu.errors import InputError

TRAINING = "we like tea\nwe like milk\nthey like tea\n我们喜欢茶"


def uniform(*words, **options):
    words = [*words, "</s>"]
    return language.from_function(lambda word, context: 1 / len(words), words, **options)


def train(tokens, smoothing=None, **options):
    corpus = text.parse(TRAINING if tokens != "spaces" else TRAINING[:-6], tokens)
    return ngram.train(corpus, 3, smoothing or ngram.WittenBell(), **options)


FOUR = uniform("we", "like", "tea")


def test_bits_per_byte_counts_the_tokens_the_end_and_the_line_break():
    models = {"words": FOUR, "letters": uniform(*"weliktaxyzmnop␣", tokens="characters")}
    result = language.compare(models, ["we like tea", "", "<s> tea </s>"])
    assert result.bits_per_byte == pytest.approx({"words": 2 * 6 / 16, "letters": 4})
    assert result.best == "words"
    assert [word.bits for word in result.sentence(0).words] == pytest.approx(
        np.array([(2, 4 * 2), (2, 4 * 5), (2, 4 * 4), (2, 4)])
    )
    assert result.sentence(0).largest.text == "like"
    assert result.differing() == (0, 1)
    assert "perplexity" not in f"{result}{result.to_frame().to_csv()}"
    assert language.compare(models, ["tea"], end=False).bits_per_byte["words"] == pytest.approx(
        2 / 3
    )


def test_a_model_gains_nothing_from_unknown_words():
    skipping = uniform(rules=language.ScoringRules(leaves_out_zeros=True))
    result = language.compare([FOUR, uniform("<unk>"), skipping], ["we like tea"])
    spelling = 8 * (3 + 5 + 4)
    expected = [2 * 4, 1 * 4 + spelling, 3 * math.log2(1e10) + spelling]
    assert [total.bits for total in result.totals] == pytest.approx(expected)
    assert "does not know 3 of the words" in str(result)


def test_probabilities_that_sum_to_more_than_one_are_reported():
    certain = language.from_function(lambda word, context: 1, ["tea", "</s>"])
    (notice,) = language.compare({"four": FOUR, "certain": certain}, ["tea"]).notices
    assert "certain sum to 2" in str(notice)


def test_a_model_pays_for_the_capitals_and_punctuation_that_it_drops():
    prose = uniform("we", "like", "tea", tokens="prose")
    result = language.compare([prose, train("characters")], ["We like  tea！"])
    assert [word.costs[0].restoring for word in result.sentence().words] == [8, 0, 8 + 24, 0]
    assert result.totals[0].bits == pytest.approx(2 * 4 + 40)


@pytest.mark.parametrize("convention", ["textbook", "srilm", "nltk"])
def test_a_zero_is_infinite_and_one_end_marker_counts_in_every_convention(convention):
    mle = train("spaces", ngram.MLE(), convention=convention, min_counts=[1, 1, 1])
    result = language.compare({"mle": mle, "four": FOUR}, ["we like tea", "tea like"])
    assert result.bits[0].tolist() == pytest.approx([-math.log2(2 / 3 * 1 / 2), math.inf])
    assert (result.best, result.differing(1)) == ("four", (1,))
    assert str(result.behind["mle"]) == "+inf (no interval)"
    assert language.compare([mle, mle], ["tea like"]).best is None


MODELS = [train("spaces", convention="srilm"), train("prose"), train("characters", lower=True)]
PARTS = [
    "we",
    "Like",
    " ",
    " ",
    "\t",
    ",",
    "喜欢",
    "茶",
    "。",
    "é",
    "e\u0301",
    "ﬁ",
    "İ",
    "<s>",
    "-pau-",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PARTS), min_size=1).map("".join).filter(str.strip), st.booleans())
def test_the_words_cover_the_line_and_add_up_to_its_cost(line, end):
    result = language.compare(MODELS, ["we like tea", line], end=end)
    sentence = result.sentence(1)
    assert (
        "".join(sentence.text[word.start : word.stop] for word in sentence.words) == sentence.text
    )
    assert sentence.bits == pytest.approx(result.bits[:, 1])
    for place, name in enumerate(result.names):
        tokens = sentence.trace(name).tokens
        for cost in (word.costs[place] for word in sentence.words):
            own = tokens[cost.first :][: len(cost.pieces)]
            if not any(token.unknown for token in own):
                assert cost.tokens == pytest.approx(sum(token.surprisal for token in own))


def test_chinese_words_are_the_stretches_that_no_token_crosses():
    words = language.compare(MODELS[1:], ["我们喜欢茶。"]).sentence().words
    assert [word.text for word in words] == ["我们", "喜欢", "茶。", "</s>"]


def test_the_bootstrap_is_paired_and_agrees_with_the_normal_approximation():
    random = np.random.default_rng(0)
    hard = random.exponential(100, 400)
    gaps = random.normal(1, 2, 400)
    interval = language.paired_bootstrap(hard + gaps, hard, np.full(400, 10))
    error = 1.96 * gaps.std() / math.sqrt(400) / 10
    assert interval.difference == pytest.approx(gaps.mean() / 10)
    assert interval.high - interval.low == pytest.approx(2 * error, rel=0.1)
    assert interval.excludes_zero
    assert not language.paired_bootstrap([3], [1], [4]).is_known


@pytest.mark.parametrize(("better", "is_enough"), [(2, False), (5, False), (6, True)])
def test_a_few_wins_in_a_row_could_be_tosses_of_a_coin(better, is_enough):
    interval = language.paired_bootstrap([2] * better + [1], [1] * (better + 1), [9] * (better + 1))
    assert (interval.differing, interval.has_enough_items) == (better, is_enough)


def test_bayes_rule_and_its_confusions():
    models = {"four": FOUR, "two": uniform("tea")}
    classifier = language.Classifier(models, {"two": 0.1, "four": 0.9})
    four, two = 0.9 / 4**2, 0.1 / 2**2
    answer = classifier.explain("tea")
    assert answer.posteriors == pytest.approx((four / (four + two), two / (four + two)))
    assert classifier.explain("tea\n" * 2000).posteriors == (0, 1)
    checked = classifier.evaluate({"four": ["we like"], "two": ["tea", "tea tea tea"]})
    assert checked.confusions == ((1, 0, 0), (1, 1, 0))
    assert (checked.accuracy, checked.mistakes) == (2 / 3, (1,))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: language.compare([FOUR, FOUR], [" "]), "empty"),
        (lambda: language.compare({"a": FOUR}, ["tea"]), "only one model"),
        (lambda: language.compare({"a": FOUR, "b": len}, ["tea"]), "language models are needed"),
        (lambda: language.Classifier([FOUR, FOUR], [1, 1]), "sum to 1"),
        (lambda: language.Classifier([FOUR, FOUR]).evaluate([("spam", "tea")]), "“spam”"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
