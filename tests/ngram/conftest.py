from pathlib import Path

import pytest

from lmedu import ngram, text


@pytest.fixture(scope="session")
def reference():
    return Path(__file__).parent / "reference"


@pytest.fixture(scope="session")
def tea():
    return text.parse("we like tea\ntea we like\nwe do not drink cold milk and coffee")


@pytest.fixture(scope="session")
def farm(reference):
    return text.read(reference / "train.txt")


@pytest.fixture(scope="session")
def farm_model(farm):
    return ngram.train(farm)
