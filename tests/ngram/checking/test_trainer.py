import gc
import weakref

import pytest

from lmedu import ngram
from lmedu.ngram.checking import trainer

TEXT = "I am Sam\nSam I am\nI do not like green eggs and ham"


@pytest.fixture
def countings(monkeypatch):
    """The settings of each counting that a trainer does, and a weak reference to its counts."""
    made = []

    def count(text, order, convention, **counting):
        counts = ngram.count(text, order, convention, **counting)
        made.append(((order, convention, *sorted(counting.items())), weakref.ref(counts)))
        return counts

    monkeypatch.setattr(trainer, "count", count)
    return made


@pytest.mark.parametrize("convention", ["textbook", "srilm", "nltk"])
@pytest.mark.parametrize("asked", ["P(Sam | am)", "P(Sam | I am)"])
def test_all_smoothings_share_each_way_of_counting(countings, asked, convention):
    ngram.check("0.12345", TEXT, asked, convention=convention)
    settings = [one for one, _ in countings]
    assert len(set(settings)) == len(settings) > 1


def test_a_result_does_not_keep_the_counts(countings):
    result = ngram.check("0.12345", TEXT, "P(Sam | am)")
    gc.collect()
    assert not any(counts() for _, counts in countings)
    assert result.verdict == "unexplained"


def test_a_named_model_is_not_counted_again_for_each_other_smoothing(countings):
    ngram.check("0.12345", TEXT, "P(Sam | am)", 2, ngram.Laplace())
    settings = [one for one, _ in countings]
    assert len(set(settings)) == len(settings) > 1
