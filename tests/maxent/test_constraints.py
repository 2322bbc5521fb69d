import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lmedu.errors import InputError
from lmedu.maxent import Constraint, maximize_entropy
from lmedu.samples.maxent import BERGER, TRANSLATIONS


def test_no_constraint_gives_the_uniform_distribution():
    solution = maximize_entropy(TRANSLATIONS, [])
    assert solution.probs == approx([1 / 5] * 5)
    assert solution.entropy == approx(math.log(5))


def test_one_constraint_is_shared_out_evenly():
    probs = maximize_entropy(TRANSLATIONS, BERGER[:1]).probs
    assert probs == approx([3 / 20, 3 / 20, 7 / 30, 7 / 30, 7 / 30])


def test_two_constraints_interact():
    solution = maximize_entropy(TRANSLATIONS, BERGER)
    assert solution.probs == approx([0.18586, 0.11414, 0.31414, 0.19293, 0.19293], abs=5e-6)
    assert solution.entropy == approx(1.559132, abs=5e-7)


def test_a_smaller_c_is_faster_until_it_diverges():
    runs = [maximize_entropy(TRANSLATIONS, BERGER, c=c) for c in (8, 2, 1, 0.25)]
    assert [run.stop for run in runs] == ["converged"] * 3 + ["diverged"]
    assert len(runs[0].log_likelihood) > len(runs[1].log_likelihood) > len(runs[2].log_likelihood)


def test_outcomes_with_no_room_get_exactly_zero():
    constraints = [Constraint("ab", 0.4), Constraint("a", 0.4), Constraint("c", 0)]
    solution = maximize_entropy("abcde", constraints)
    assert solution.probs == approx([0.4, 0, 0, 0.3, 0.3])
    assert solution["b"] == 0


def test_only_the_clashing_constraints_are_named():
    constraints = [Constraint("ab", 0.3), Constraint("c", 0.1), Constraint("a", 0.5)]
    with pytest.raises(InputError, match=r": p\(a\) \+ p\(b\) = 0.3; p\(a\) = 0.5\. "):
        maximize_entropy("abcd", constraints)


@pytest.mark.parametrize(
    "bad",
    [Constraint("z", 0.5), Constraint("", 0), Constraint("a", 1.5), Constraint("a", math.nan)],
)
def test_a_bad_constraint_is_named(bad):
    with pytest.raises(InputError, match="constraint 1"):
        maximize_entropy("ab", [bad])


@given(
    st.lists(st.integers(0, 5), min_size=5, max_size=5).filter(any),
    st.lists(st.sets(st.sampled_from("abcde"), min_size=1), max_size=3),
)
def test_no_distribution_that_meets_the_targets_is_flatter(counts, groups):
    count = dict(zip("abcde", counts))
    targets = [sum(count[name] for name in group) / sum(counts) for group in groups]
    solution = maximize_entropy("abcde", list(map(Constraint, map(sorted, groups), targets)))
    probs = np.array([n for n in counts if n]) / sum(counts)
    assert solution.achieved == approx(targets, abs=1e-5)
    assert solution.entropy >= -probs @ np.log(probs) - 1e-4
