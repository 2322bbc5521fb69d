import pytest

from lmedu import lattice, ngram
from lmedu.samples import lattice as samples


def keypad_search(typed, order=2, smoothing=None, **settings):
    lm = ngram.train(samples.greetings(), order, smoothing or ngram.WittenBell())
    return lattice.search(lm, lattice.from_map(typed, lattice.keypad_map(lm.vocab)), **settings)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "smoothing", [ngram.WittenBell(), ngram.KneserNey(0.75), ngram.Laplace(), ngram.MLE()], ids=str
)
@pytest.mark.parametrize("typed", ["46 43 47 4663", "43 999 4663 79338 4663"])
def test_the_first_way_into_each_node_is_the_one_that_the_search_kept(order, smoothing, typed):
    search = keypad_search(typed, order, smoothing, lm_weight=2.0)
    for position in range(1, search.reached + 1):
        for node in search.column(position):
            first, *others = search.ways_into(node.number)
            assert first.before.number == node.previous
            assert first.score == pytest.approx(node.step.score)
            assert all(way.score <= first.score + 1e-9 for way in others)


def test_each_pair_of_a_node_and_a_candidate_is_a_way_into_exactly_one_node():
    search = keypad_search("46 43 47 4663", order=3)
    count = sum(len(search.ways_into(node.number)) for node in search.column(4))
    assert count == len(search.column(3)) * 3


def test_only_a_word_that_the_model_never_predicts_has_a_fixed_cost():
    search = keypad_search("999 4663")
    words = ["<unk>", "<s>", "zebra", "home", "</s>"]
    assert list(filter(search.is_fixed, words)) == ["<unk>", "<s>", "zebra"]
    assert search.ways_into(0) == ()
