"""Our answers against fastText's, on models that fastText trained."""

import io
import json
from pathlib import Path

import numpy as np
import pytest

from lmedu import subword
from lmedu.subword.pieces import piece_buckets

FOLDER = Path(__file__).with_name("reference")
CASES = json.loads((FOLDER / "cases.json").read_bytes())


def each(*groups):
    cases = [case for group in groups for case in CASES[group]]
    return pytest.mark.parametrize("case", cases, ids=[case["file"] for case in cases])


@pytest.mark.parametrize("group", CASES["subwords"])
def test_pieces_and_buckets_are_fasttexts(group):
    lengths = group["minn"], group["maxn"]
    for case in group["cases"]:
        assert [span.text for span in subword.split(case["word"], *lengths)] == case["ngrams"]
        buckets = piece_buckets([case["word"]], *lengths, group["bucket"])
        assert buckets.values.tolist() == case["buckets"]


@each("unsupervised", "supervised")
def test_word_and_sentence_vectors_are_fasttexts(case):
    model = subword.load(FOLDER / case["file"])
    for word in case["word_vectors"]:
        assert (word["word"] in model) == word["in_vocab"]
        assert model.dictionary.word_rows([word["word"]]).values.tolist() == word["rows"]
        assert model[word["word"]] == pytest.approx(word["vector"], abs=1e-5)
    sentences = case["sentence_vectors"]
    found = model.sentence_vectors([sentence["text"] for sentence in sentences])
    assert found == pytest.approx(np.array([s["vector"] for s in sentences]), abs=1e-5)


@each("unsupervised")
def test_neighbours_and_analogies_are_fasttexts(case):
    model = subword.load(FOLDER / case["file"])
    answers = [(model.neighbors(q["word"], q["k"]), q) for q in case["neighbours"]]
    answers += [(model.analogies(q["a"], q["b"], q["c"], q["k"]), q) for q in case["analogies"]]
    for found, query in answers:
        if any(cosine for _, cosine in query["result"]):
            assert dict(found) == pytest.approx(dict(query["result"]), abs=1e-5)
        else:  # fastText lists arbitrary words at cosine 0
            assert not found and "has no vector" in str(found.notices[0])


@each("unsupervised")
def test_our_vec_file_is_fasttexts(case):
    written = io.BytesIO()
    subword.write_vec(subword.load(FOLDER / case["file"]), written)
    ours, theirs = written.getvalue(), (FOLDER / case["vec_file"]).read_bytes()
    assert sum(a != b for a, b in zip(ours.split(b" "), theirs.split(b" "), strict=True)) < 20
    read = subword.load(FOLDER / case["vec_file"])
    assert read.word_matrix() == pytest.approx(
        subword.load(FOLDER / case["file"]).word_matrix(), rel=1e-4, abs=1e-6
    )


@each("unsupervised")
def test_the_vocabulary_and_its_counts_are_fasttexts(case):
    settings = subword.load(FOLDER / case["file"]).settings
    model = subword.train(FOLDER / "corpus.txt", dim=10, epochs=1, min_count=settings.min_count)
    assert dict(zip(model.words, model.dictionary.counts)) == dict(case["vocab"])


@each("supervised")
def test_predictions_are_fasttexts_without_its_added_hundred_thousandth(case):
    model = subword.load(FOLDER / case["file"])
    for query in case["predict"]:
        found = model.predict(query["text"], query["k"], query["threshold"])
        theirs = [prob for _, prob in query["result"]]
        assert found.probs[: len(theirs)] == pytest.approx(theirs, abs=5e-5)
        assert found.probs[len(theirs) :].sum() < 1e-4  # which fastText's tree search abandons
        if len(set(theirs)) == len(theirs):
            assert found.labels[: len(theirs)] == tuple(label for label, _ in query["result"])


@each("supervised")
def test_precision_and_recall_are_fasttexts(case):
    model = subword.load(FOLDER / case["file"])
    for test in case["test"]:
        assert f"{model.evaluate(FOLDER / test['file'], test['k'])}\n" == test["cli_stdout"]


@each("unsupervised", "supervised")
def test_a_file_that_is_read_and_written_keeps_its_bytes(case):
    model, written = subword.load(FOLDER / case["file"]), io.BytesIO()
    subword.write_bin(model, written)
    original = (FOLDER / case["file"]).read_bytes()
    if model.dictionary.pruned:  # fastText lists the kept buckets in no order
        assert sorted(written.getvalue()) == sorted(original)
    else:
        assert written.getvalue() == original
