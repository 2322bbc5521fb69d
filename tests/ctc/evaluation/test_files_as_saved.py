"""A test set's files as editors, spreadsheets and Python's `print` leave them."""

import io
import unicodedata
import zipfile

import numpy as np
import pytest

from lmedu import ctc
from lmedu.errors import InputError
from lmedu.text import Upload

SAID = "we like tea\ngood morning\n"
HEARD = "we like sea\ngood morning\n"
PAIRS = [("we like tea", "we like sea"), ("good morning", "good morning")]


def file(text):
    return Upload("mine", text.encode())


def pairs(heard, said=None, **how):
    test = ctc.read_test_set(file(heard), said and file(said), **how)
    return [(one.reference, one.text) for one in test]


@pytest.mark.parametrize(
    ("heard", "said"),
    [(HEARD + "\n\n", SAID), (HEARD, SAID + " \n"), (f"```\n{HEARD}```\n", SAID)],
)
def test_lines_that_pair_by_order_may_have_empty_lines_after_them(heard, said):
    assert pairs(heard, said, ids=False) == PAIRS


def test_an_empty_last_line_that_has_a_reference_is_an_utterance():
    assert pairs(HEARD + "\n", SAID + "hello\n", ids=False) == [*PAIRS, ("hello", "")]


def test_a_further_line_with_words_is_still_refused():
    with pytest.raises(InputError, match="has 2 utterances"):
        pairs(HEARD + "\nhello\n", SAID, ids=False)


def test_a_table_in_a_code_block_gains_no_utterance():
    table = "id,ref,hyp\na,we like tea,we like sea\nb,good morning,good morning\n"
    assert pairs(f"```csv\n{table}```\n") == PAIRS


def test_references_may_have_a_spreadsheet_s_empty_rows():
    said = "a.wav,we like tea\n,\nb.wav,good morning\n,\n,\n"
    assert pairs("a we like sea\nb good morning\n", said, ids=True) == PAIRS


def test_a_name_with_an_accent_matches_as_macos_stores_it(spoken, labels):
    matrix, packed = io.BytesIO(), io.BytesIO()
    np.save(matrix, spoken("tea"))
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(unicodedata.normalize("NFD", "café.npy"), matrix.getvalue())
        archive.writestr("text", "café tea\n")
    result = ctc.evaluate(ctc.read_test_set(Upload("a.zip", packed.getvalue()), labels=labels))
    assert (result.wer, len(result.problems)) == (0, 0)


def batch_with(lengths, spoken, labels):
    batch = io.BytesIO()
    np.save(batch, [spoken("tea"), spoken("ate")])
    said = file("u1 tea\nu2 at\n")
    return ctc.read_test_set(Upload("b.npy", batch.getvalue()), said, labels, lengths=file(lengths))


@pytest.mark.parametrize(
    "lengths",
    [
        "tensor([7, 5], device='cuda:0')",
        "array([7, 5], dtype=int32)",
        "[np.int64(7), np.int64(5)]",
        "length\n7\n5\n",
        "7，5",
    ],
)
def test_lengths_as_printed_or_typed(lengths, spoken, labels):
    assert ctc.evaluate(batch_with(lengths, spoken, labels)).wer == 0


def test_a_length_that_is_no_number_is_named(spoken, labels):
    with pytest.raises(InputError, match="line 2, column 1: 'n/a' is not a number"):
        batch_with("7\nn/a\n", spoken, labels)


def test_labels_typed_with_chinese_signs():
    assert ctc.read_labels(file("_，0\n好，2\n你，1\n")) == ["_", "你", "好"]
    with pytest.raises(InputError, match="not valid JSON"):
        ctc.read_labels(file("{“_”：0，“你”：1，“好”：2}"))
