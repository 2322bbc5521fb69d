import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lmedu import ctc
from lmedu.ctc.exact import search as exact
from lmedu.ctc.exact.search import conclude
from lmedu.ctc.paths import show_prob
from lmedu.errors import InputError
from lmedu.samples.ctc import matrix

BOUNDS = ["classic", "lookahead"]
seeds = st.integers(0, 10**6)


def sparse(*rows, symbols=13):
    return ctc.Emissions([[row.get(k, 0) for k in range(symbols)] for row in rows])


def flat(frames, symbols, seed=0):
    return ctc.Emissions(np.random.default_rng(seed).dirichlet([1] * symbols, frames))


def test_greedy_misses_the_likeliest_text():
    y = matrix("m1")
    assert (ctc.greedy(y).text, ctc.greedy(y).prob) == ("", approx(0.7 * 0.6))
    best = ctc.prefix_search(y)
    assert (best.text, best.proved) == ("A", True)
    assert best.prob == approx(0.3 * 0.4 + 0.3 * 0.6 + 0.7 * 0.4)
    assert [ctc.beam_search(y, width)[0].text for width in (1, 2)] == ["", "A"]


def test_the_lowest_column_wins_a_tie():
    best = ctc.greedy(matrix("m2"))
    assert best.path == (0, 1, 1, 0, 1)
    assert math.exp(best.path_log_prob) == approx(0.0972)


def test_the_distribution_lists_every_path_under_its_text():
    texts = ctc.distribution(matrix("m2"))
    assert (len(texts), sum(len(t.paths) for t in texts), len(texts[0].paths)) == (25, 243, 15)
    assert [t.text for t in texts.texts[:5]] == ["AA", "BA", "BAA", "A", "AB"]
    assert sum(t.prob for t in texts) == approx(1)
    with pytest.raises(InputError, match="search instead"):
        ctc.distribution(matrix("house"))


def test_classic_search_stops_after_three_expansions():
    steps = list(ctc.prefix_steps(matrix("m2")))
    assert [step.prefix.labelling for step in steps] == [(), (1,), (2,)]
    children = [child for step in steps for child in step.children]
    exactly = [math.exp(child.prefix.log_exactly) for child in children]
    longer = [math.exp(child.log_bound) for child in children]
    assert exactly == approx([0.11398, 0.05426, 0.22016, 0.10022, 0.18398, 0.04396], abs=1e-5)
    assert longer == approx([0.41788, 0.40416, 0.00507, 0.09243, 0.17111, 0.00511], abs=1e-5)
    assert (steps[-1].stop, math.exp(steps[-1].log_rest)) == ("proved", approx(0.17111, abs=1e-5))


def test_a_beam_score_is_a_lower_bound_that_width_raises():
    found = [ctc.beam_search(matrix("m2"), width)[0] for width in (1, 2, 3, 10)]
    assert [math.exp(h.log_beam) for h in found] == approx([0.15552, 0.16578, 0.21438, 0.22016])
    assert [h.prob for h in found] == approx([0.22016] * 4)


def test_width_one_is_not_greedy():
    y = matrix("width1")
    narrow, greedy = ctc.beam_search(y, 1)[0], ctc.greedy(y)
    assert (narrow.text, narrow.prob) == ("A", approx(0.264))
    assert (greedy.text, greedy.prob) == ("AB", approx(0.3))


@pytest.mark.parametrize(
    ("y", "labelling", "prob"),
    [
        (ctc.Emissions([[0.4, 0.6]]), (1,), 0.6),
        (sparse({12: 1}), (12,), 1),
        (sparse({1: 1}, {2: 1}), (1, 2), 1),
        (sparse({11: 1}, {1: 1}), (11, 1), 1),
        (sparse({10: 1}, {10: 1}, {10: 1}, {0: 0.4, 11: 0.6}), (10, 11), 0.6),
        (ctc.Emissions([[0.1, 0.1, 0.8]], blank=2), (), 0.8),
        (ctc.Emissions([[0.6, 0.4], [1, 0], [0.6, 0.4]]), (1,), 0.48),
    ],
)
def test_the_usual_mistakes_are_not_made(y, labelling, prob):
    for found in (*(ctc.prefix_search(y, bound) for bound in BOUNDS), ctc.beam_search(y)[0]):
        assert (found.labelling, found.prob) == (labelling, approx(prob))


@pytest.mark.parametrize("bound", BOUNDS)
@pytest.mark.parametrize("as_if_large", [False, True])
def test_exact_search_equals_brute_force(
    bound, as_if_large, random_matrix, brute_force, monkeypatch
):
    if as_if_large:
        monkeypatch.setattr(ctc.Emissions, "is_small", False)
        monkeypatch.setattr(exact, "FEW_LABELS", 0)
    for seed in range(200):
        y = random_matrix(seed)
        *_, last = ctc.prefix_steps(y, bound)
        assert last.stop == "proved"
        assert conclude(last) == ctc.prefix_search(y, bound)
        best = max(brute_force(y).values())
        assert (last.best.prob, conclude(last).prob) == approx((best, best), rel=1e-9)


def test_the_looser_cap_of_a_large_alphabet_is_still_exact(brute_force):
    for seed in range(3):
        y = ctc.Emissions(np.random.default_rng(seed).dirichlet([0.3] * 40, 3))
        assert ctc.prefix_search(y).prob == approx(max(brute_force(y).values()))


@given(seed=seeds)
def test_an_unbounded_beam_equals_brute_force(seed, random_matrix, brute_force):
    y = random_matrix(seed)
    found = {h.labelling: math.exp(h.log_beam) for h in ctc.beam_search(y, 10**9)}
    assert found == approx(brute_force(y), rel=1e-9, abs=0)


def beam_by_dictionary(y, width, min_prob, margin):
    beam = {(): (1.0, 0.0)}
    for row in y.probs:
        row, new = np.where(row >= min(min_prob, row.max()), row, 0), {}
        for prefix, (b, n) in beam.items():
            proposals = [(prefix, (b + n) * row[0], n * row[prefix[-1]] if prefix else 0)]
            proposals += [
                ((*prefix, k), 0, (b + n * (prefix[-1:] != (k,))) * row[k])
                for k in range(1, len(row))
            ]
            for key, *masses in proposals:
                new[key] = np.add(new.get(key, 0), masses)
        beam = dict(sorted(new.items(), key=lambda item: -sum(item[1]))[:width])
        floor = max(map(sum, beam.values())) * math.exp(-margin)
        beam = {prefix: masses for prefix, masses in beam.items() if sum(masses) >= floor}
    return {prefix: math.log(sum(masses)) for prefix, masses in beam.items() if sum(masses)}


@given(
    seed=seeds,
    width=st.integers(1, 9),
    min_prob=st.sampled_from([0, 0.1, 0.6]),
    margin=st.sampled_from([math.inf, 1]),
)
def test_a_narrow_beam_merges_prefixes_that_come_back(seed, width, min_prob, margin):
    y = ctc.Emissions(np.random.default_rng(seed).dirichlet([0.6] * 3, 40), blank=0)
    found = {h.labelling: h.log_beam for h in ctc.beam_search(y, width, min_prob, margin=margin)}
    assert found == approx(beam_by_dictionary(y, width, min_prob, margin))


@given(seed=seeds, width=st.integers(1, 12), tied=st.booleans())
def test_watching_a_beam_changes_nothing(seed, width, tied):
    y = ctc.Emissions(np.full((9, 4), 0.25)) if tied else flat(30, 6, seed)
    *_, last = ctc.beam_steps(y, width)
    whole = ctc.beam_search(y, width)
    assert {c.labelling: c.log_mass for c in last.kept()} == approx(
        {h.labelling: h.log_beam for h in whole}, rel=1e-14
    )
    assert all(c.log_mass <= last.kept()[-1].log_mass + 1e-12 for c in last.pruned())


def test_long_matrices_do_not_underflow():
    y = ctc.Emissions([[0.5, 0.5]] * 1100)
    assert ctc.score(y, "").log_prob == approx(-1100 * math.log(2))
    assert show_prob(ctc.score(y, "").log_prob) == "7.36e-332"
    # 1500 independent choices between two labels: the best text has probability 0.6 ** 1500.
    y = ctc.Emissions([[0, 0.6, 0.4], [1, 0, 0]] * 1500)
    for found in (ctc.prefix_search(y), ctc.beam_search(y)[0]):
        assert found.log_prob == approx(1500 * math.log(0.6))
    assert ctc.prefix_search(y).proved


@pytest.mark.parametrize("bound", BOUNDS)
def test_a_flat_matrix_spends_the_budget_and_is_no_worse_than_a_beam(bound):
    y = flat(50, 5)
    found = ctc.prefix_search(y, bound, budget=300)
    assert (found.proved, found.stop, found.expansions) == (False, "budget spent", 300)
    assert found.log_prob >= ctc.beam_search(y, 100)[0].log_prob


def test_forgetting_unreachable_prefixes_never_fakes_a_proof():
    y = flat(3, 400)
    best = ctc.prefix_search(y)
    assert best.proved
    for budget in (2, 5, 20, 100):
        found = ctc.prefix_search(y, "classic", budget)
        assert not found.proved or found.log_prob == approx(best.log_prob)


def test_thousands_of_labels_are_proved():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(200, 5000))
    logits[range(200), np.where(rng.random(200) < 0.3, rng.integers(1, 5000, 200), 0)] += 14
    y = ctc.Emissions(logits)
    found = ctc.prefix_search(y)
    assert found.proved
    assert found.labelling == ctc.greedy(y).labelling == ctc.beam_search(y)[0].labelling


def test_real_speech_agrees_with_torch(recordings):
    for y, case in recordings.values():
        best = ctc.prefix_search(y)
        assert best.proved
        scored = ctc.score(y, case["reference"]["text"])
        for name, found in (("exact", best), ("greedy", ctc.greedy(y)), ("reference", scored)):
            assert found.text == case[name]["text"]
            assert found.log_prob == approx(case[name]["log_prob"], abs=1e-4)


@pytest.mark.parametrize(
    "call",
    [
        lambda y: ctc.beam_search(y, 0),
        lambda y: ctc.beam_search(y, 2.5),
        lambda y: ctc.beam_search(y, 10**7),
        lambda y: ctc.beam_search(y, min_prob=math.nan),
        lambda y: ctc.prefix_search(y, budget=0),
        lambda y: ctc.prefix_search(y, "tight"),
    ],
)
def test_impossible_settings_are_refused(call):
    with pytest.raises(InputError):
        call(matrix("house"))


def test_every_result_has_a_table_and_a_debug_print():
    y = matrix("m2")
    results = [ctc.greedy(y), ctc.distribution(y), ctc.beam_search(y), ctc.score(y, "AA").align()]
    results += [next(ctc.prefix_steps(y)), next(ctc.beam_steps(y)), ctc.diagnose(results[0], "A")]
    assert all("<table" in result._repr_html_() and str(result) for result in results)


def test_a_probability_on_the_edge_of_rounding_is_shown_one_way():
    shown = {show_prob(math.log(0.06845) + noise) for noise in (-1e-15, 0, 1e-15)}
    assert len(shown) == 1
