"""The figures of one sentence draw the result's own numbers, and keep odd tokens as text."""

import math
from fractions import Fraction

import pytest
from pytest import approx

from lmedu import language, ngram, text
from lmedu.figures import ngram as figures
from lmedu.samples.ngram import tea


@pytest.fixture
def lm():
    return ngram.train(tea(), 2, ngram.MLE())


def heights(figure):
    return dict(zip(figure.data[0].x, figure.data[0].y))


def test_each_bar_is_its_tokens_surprisal_and_the_line_is_their_mean(lm):
    figure = figures.surprisal(lm.explain("we like tea"))
    assert heights(figure) == approx({0: math.log2(3 / 2), 1: math.log2(3 / 2), 2: 1, 3: 1})
    assert figure.data[0].text == ("0.585", "0.585", "1", "1")
    assert figure.data[1].y[0] == approx(math.log2(9) / 4)


@pytest.mark.parametrize("draw", [figures.surprisal, figures.token_probabilities])
@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("smoothing", [ngram.MLE(), ngram.WittenBell()])
def test_a_bars_length_is_the_number_written_on_it(draw, sideways, smoothing):
    trace = ngram.train(tea(), 2, smoothing).explain("tea we like tea")
    bars = draw(trace, sideways=sideways).data[0]
    written = [float(Fraction(label)) for label in bars.text]
    assert (bars.x if sideways else bars.y) == approx(written, rel=0.005)


@pytest.mark.parametrize("sideways", [False, True])
def test_any_language_models_trace_is_drawn(lm, sideways):
    words = ["we", "like", "tea", "</s>"]
    mine = language.from_function(lambda word, context: 1 / 4, words)
    figure = figures.surprisal(mine.explain("we like"), sideways=sideways)
    assert figure.data[0].text == ("2", "2", "2")
    assert set(figure.data[0].marker.pattern.shape) == {""}
    assert "gram" not in str(figure.layout.xaxis.ticktext or figure.layout.yaxis.ticktext)
    mixed = language.mix([lm, mine], [0.5, 0.5]).explain("we")
    bars = figures.token_probabilities(mixed, sideways=sideways).data[0]
    assert (bars.x if sideways else bars.y) == approx([(2 / 3 + 1 / 4) / 2, 1 / 8])


def test_a_zero_is_the_tallest_bar_and_has_no_mean(lm):
    figure = figures.surprisal(lm.explain("we tea"))
    drawn = heights(figure)
    assert math.inf > drawn[1] > max(drawn[0], drawn[2])
    assert figure.data[0].text[1] == "∞"
    assert "perplexity" not in str(figure.layout.annotations)
    assert figures.token_probabilities(lm.explain("we tea")).data[0].text[1] == "0"


@pytest.mark.parametrize("draw", [figures.pile_counts, figures.pile_shares])
def test_the_axes_of_a_pile_hold_still(lm, draw):
    first, last = (draw(lm.pile("we"), draws).layout for draws in (1, 1000))
    assert (first.xaxis, first.yaxis) == (last.xaxis, last.yaxis)


def test_the_outlines_are_what_is_expected_of_the_draws_so_far(lm):
    pile = lm.pile("we")
    likes = pile.drawn[:10].count("like")
    outlines, heaps, texts = figures.pile_counts(pile, 10).data
    assert texts.text[0].endswith("(expected 6.67)")
    assert (*outlines.x, *heaps.x) == approx((20 / 3, 10 / 3, likes, 10 - likes))
    outlines, heaps, _texts = figures.pile_shares(pile, 10).data
    assert (*outlines.x, *heaps.x) == approx((2 / 3, 1 / 3, likes / 10, 1 - likes / 10))


@pytest.mark.parametrize(("smoothing", "fractions"), [(ngram.MLE(), 1), (ngram.KneserNey(), 0)])
def test_a_chart_has_fractions_or_decimals_but_not_both(smoothing, fractions):
    corpus = text.parse("the dog barks\nthe dog runs home\na cat runs\nthe cat doesn't bark")
    lm = ngram.train(corpus, 2, smoothing)
    charts = [
        figures.next_words(lm.predict("<s>", k=4)),
        figures.token_probabilities(lm.explain("the dog barks")),
        figures.word_draw(lm.generate(0).steps[0]),
    ]
    for chart in charts:
        numbers = " ".join(label.split("<br>")[-1] for label in chart.data[0].text)
        assert ("/" in numbers, "." in numbers) == (fractions, not fractions)


def test_the_next_words_and_the_rest_add_up_to_one(lm):
    token = lm.explain("we do").tokens[1]
    figure = figures.next_words(lm.predict("we", k=1), token)
    assert figure.data[0].x == approx((2 / 3, 1 / 3, 0))
    assert figure.layout.yaxis.ticktext[:2] == ("like", "<b>▸ do</b>")


@pytest.mark.parametrize("seed", range(5))
def test_the_random_number_falls_on_the_drawn_words_share(lm, seed):
    step = lm.generate(seed).steps[0]
    figure = figures.word_draw(step)
    (strip,) = figure.data
    assert strip.x == approx([2 / 3, 1 / 3, 0])
    (at,) = (at for at, label in enumerate(strip.text) if label.startswith(step.word))
    assert strip.base[at] <= figure.layout.annotations[0].x <= strip.base[at] + strip.x[at]


def test_hit_rates_count_every_token_once():
    lm = ngram.train(tea(), 2, ngram.WittenBell())
    figure = figures.hit_rates(lm.evaluate(text.parse("we like milk cocoa")))
    drawn = dict(zip(figure.layout.yaxis.ticktext, figure.data[0].x))
    assert drawn == {"2-gram": 2, "1-gram": 2, "unknown": 1, "P = 0": 0}


@pytest.mark.parametrize("word", ["<u>", "<br>", "</s>"])
def test_a_token_that_looks_like_markup_stays_text(word):
    lm = ngram.train(text.parse(f"{word} a"), 2, ngram.MLE())
    trace = lm.explain([word, "a"])
    escaped = word.replace("<", "&lt;").replace(">", "&gt;")
    expected = figures.next_words(lm.predict("<s>"), trace.tokens[0]).layout
    assert figures.surprisal(trace).layout.xaxis.ticktext[0].startswith(f"<b>{escaped}</b>")
    assert escaped in expected.yaxis.ticktext[0]
    assert "&lt;s&gt;" in expected.annotations[0].text
    assert figures.word_draw(lm.generate(0).steps[0]).data[0].text[0].startswith(escaped)
