from pathlib import Path

import pytest

from lmedu import subword


@pytest.fixture(scope="session")
def reference():
    return Path(__file__).with_name("reference")


@pytest.fixture(scope="session")
def vectors(reference):
    return subword.train(reference / "corpus.txt", dim=10, epochs=30, buckets=5000, min_count=2)


@pytest.fixture(scope="session")
def classifier(reference):
    return subword.train_classifier(
        reference / "train.txt", dim=10, epochs=12, learning_rate=0.3, word_ngrams=2, buckets=3000
    )
