"""Each figure draws its result's own numbers, and keeps awkward tokens as text."""

import json

import numpy as np
import pytest

from lmedu import figures, subword, text
from lmedu.text import escape

TAG = "<s>"


@pytest.fixture(scope="module")
def reports():
    return []


@pytest.fixture(scope="module")
def model(reports):
    corpus = text.parse(f"the baker bakes {TAG} bread\nthe cook bakes a {TAG} cake")
    return subword.train(corpus, dim=10, epochs=50, buckets=5000, progress=reports.append)


def by_index(figure, axis):
    """The values of bars that are spread over several traces, in the order of the pieces."""
    pairs = (pair for trace in figure.data for pair in zip(trace.customdata, trace[axis]))
    return [value for _index, value in sorted(pairs)]


def test_the_ladder_puts_each_piece_over_its_characters(model):
    word = model.explain("bakers")
    ladder = figures.piece_ladder(word)
    assert by_index(ladder, "text") == [escape.chart(piece.text) for piece in word.pieces]
    assert np.round(by_index(ladder, "base")).tolist() == [piece.start for piece in word.pieces]
    assert np.round(by_index(ladder, "x")).tolist() == [len(piece.text) for piece in word.pieces]


def test_the_neighbour_bars_are_the_cosines(model):
    found = model.neighbors("baker", k=5)
    bars = figures.neighbor_bars(found, random_cosine=0.25)
    assert list(bars.data[0].x) == found.cosines.tolist()
    assert list(bars.layout.yaxis.ticktext) == [escape.chart(word) for word in found.words]
    assert bars.layout.shapes[0].x0 == 0.25


def test_the_share_bars_add_up_to_the_cosine(model):
    split = subword.explain_cosine(model, "bakers", "bakes")
    heights = by_index(figures.cosine_shares(split), "y")
    assert heights == split.shares.tolist()
    assert sum(heights) == pytest.approx(model.cosine("bakers", "bakes"), abs=1e-5)


def test_the_map_puts_each_word_at_its_point(model):
    flat = subword.map_neighbors(model, "baker")
    traces = figures.word_map(flat).data
    drawn = {word: [x, y] for trace in traces for word, x, y in zip(trace.text, trace.x, trace.y)}
    assert drawn == dict(zip(map(escape.chart, flat.words), flat.points.tolist()))


def test_the_map_of_a_list_keeps_unknown_words_apart(model):
    flat = subword.map_words(model, ["baker", "bakers", "cook"])
    drawn = figures.list_map(flat)
    assert [list(trace.text) for trace in drawn.data] == [["baker", "cook"], ["bakers"]]
    assert [[label.x, label.y] for label in drawn.layout.annotations] == flat.points.tolist()


def test_sideways_shares_are_the_same_bars(model):
    split = subword.explain_cosine(model, "bakers", "bakes")
    assert by_index(figures.cosine_shares(split, sideways=True), "x") == split.shares.tolist()


def test_the_scatter_keeps_seen_and_unseen_pairs_apart(model):
    result = model.evaluate(subword.Pairs(("baker", "bakers"), ("cook", "cake"), np.array([9, 2])))
    seen, unseen = figures.similarity_scatter(result).data
    assert (list(seen.x), list(unseen.x)) == ([9], [2])
    assert [*seen.y, *unseen.y] == result.cosines.tolist()


def test_the_scatter_says_when_it_leaves_pairs_out(model):
    first = ("baker",) * 5001 + ("bakers",) * 5000
    pairs = subword.Pairs(first, ("cook",) * len(first), np.arange(len(first)))
    seen, unseen = figures.similarity_scatter(model.evaluate(pairs)).data
    assert (len(seen.x), seen.name) == (5000, "both words seen: the first 5,000 of 5,001 pairs")
    assert (len(unseen.x), unseen.name) == (5000, "with an unseen word")


def test_the_update_bars_show_before_after_and_wanted(model):
    step = subword.explain_step(model, ["baker"], "bread")
    drawn = [list(trace.x) for trace in figures.update_bars(step).data]
    assert drawn == [step.predicted.tolist(), step.predicted_after.tolist(), step.wanted.tolist()]


def test_the_curves_follow_the_reports(model, reports):
    now, mean = figures.loss_curve(reports).data
    (rate,) = figures.learning_rate_curve(reports).data
    drawn = list(zip(now.x, now.y, mean.y, rate.y))
    assert drawn == [(r.fraction, r.loss, r.mean_loss, r.learning_rate) for r in reports] != []


def test_the_window_strip_marks_inputs_target_and_the_rest():
    strip = figures.window_strip(["a", "b", "c", "d"], [0, 2], 1)
    assert [list(trace.text) for trace in strip.data] == [["a", "c"], ["b"], ["d"]]


def test_a_token_that_looks_like_a_tag_stays_text(model):
    pairs = subword.Pairs((TAG,), ("cook",), np.array([1.0]))
    for figure in (
        figures.piece_ladder(model.explain(TAG)),
        figures.neighbor_bars(model.neighbors("baker")),
        figures.cosine_shares(subword.explain_cosine(model, TAG, "baker")),
        figures.word_map(subword.map_neighbors(model, TAG)),
        figures.list_map(subword.map_words(model, [TAG, "baker"])),
        figures.similarity_scatter(model.evaluate(pairs)),
        figures.update_bars(subword.explain_step(model, ["baker"], TAG)),
        figures.window_strip([TAG, "a"], [0], 1),
    ):
        drawn = json.dumps(json.loads(figure.to_json()), ensure_ascii=False)
        assert escape.chart(TAG) in drawn and TAG not in drawn
