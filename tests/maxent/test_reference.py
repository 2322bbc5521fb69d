import json
from pathlib import Path

import pytest
from pytest import approx

from lmedu import maxent
from lmedu.text import Upload

REFERENCE = Path(__file__).with_name("reference")
CASES = json.loads((REFERENCE / "cases.json").read_text())
EDGE_CASES = json.loads((REFERENCE / "edge_cases.json").read_text())["cases"]


def named(case):
    return case["id"]


@pytest.mark.parametrize("case", CASES, ids=named)
def test_training_follows_opennlp_at_every_iteration(case):
    options = dict(case["options"])
    events = maxent.read_events(
        REFERENCE / case["events"], real_valued=options.pop("real-valued", False)
    )
    fit = maxent.train(events, **options)
    assert fit.log_likelihood.tolist() == approx(case["log_likelihood"], rel=1e-7)
    assert case["stop"] in (None, fit.stop)
    for context, probs in case["probabilities"].items():
        assert dict(fit.model.predict(context)) == approx(probs, abs=1e-7)


@pytest.mark.parametrize("case", [case for case in CASES if "opennlp_model" in case], ids=named)
def test_opennlp_models_give_opennlp_probabilities(case):
    real_valued = "real-valued" in case["options"]
    model = maxent.read_opennlp(REFERENCE / case["opennlp_model"], real_valued=real_valued)
    for context, probs in case["probabilities"].items():
        assert dict(model.predict(context)) == approx(probs, abs=1e-7)


@pytest.mark.parametrize("case", EDGE_CASES, ids=named)
def test_edge_cases(case):
    names = {"gaussian_variance": "variance", "stop": "threshold"}
    settings = {names.get(name, name): value for name, value in case["settings"].items()}
    file = Upload("events", "\n".join(case["events"]).encode())
    fit = maxent.train(maxent.read_events(file, real_valued=case["real_valued"]), **settings)
    assert (fit.c, fit.iterations) == (case["C"], case["iterations_run"])
    assert dict(fit.model.predict(case["context"])) == approx(case["p"], abs=1e-9)


def test_a_version_1_file_still_opens():
    (case,) = [case for case in CASES if case["id"] == "weather_plain"]
    model = maxent.load(REFERENCE / "version1.npz")
    for context, probs in case["probabilities"].items():
        assert dict(model.predict(context)) == approx(probs, abs=1e-7)
