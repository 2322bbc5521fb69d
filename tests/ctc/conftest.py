import itertools
import json
import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from lmedu import ctc

REFERENCE = Path(__file__).with_name("reference")


@pytest.fixture(scope="session")
def recordings():
    """Each real matrix by name, with its expected results."""
    cases = json.loads((REFERENCE / "cases.json").read_text())["matrices"]
    labels = ctc.read_labels(REFERENCE / "vocab.json")
    return {
        name[:2]: (ctc.read_emissions(REFERENCE / name, labels), case)
        for name, case in cases.items()
    }


@pytest.fixture(scope="session")
def brute_force():
    """The definition: walk every path, and add its product to the labelling that it spells."""

    def totals(y):
        found, rows = defaultdict(float), y.probs.tolist()
        for path in itertools.product(range(len(y.labels)), repeat=len(y)):
            before = (None, *path)
            labelling = tuple(k for k, j in zip(path, before) if k not in (j, y.blank))
            found[labelling] += math.prod(row[k] for row, k in zip(rows, path))
        return {labelling: prob for labelling, prob in found.items() if prob > 0}

    return totals


@pytest.fixture(scope="session")
def random_matrix():
    """A small matrix, peaked or flat, sometimes with zeros, its blank anywhere."""

    def make(seed, labels=None, frames=6):
        rng = np.random.default_rng(seed)
        symbols = len(labels) if labels else rng.integers(2, 5)
        rows = rng.dirichlet([rng.choice([0.2, 1, 5])] * symbols, rng.integers(1, frames + 1))
        if seed % 3 == 0:
            rows[rows < 0.15] = 0
        blank = 0 if labels else int(rng.integers(symbols))
        return ctc.Emissions(rows / rows.sum(axis=1, keepdims=True), labels, blank, frames="rows")

    return make
