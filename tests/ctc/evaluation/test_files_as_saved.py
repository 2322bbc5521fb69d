"""A test set's files as editors, spreadsheets and Python's `print` leave them."""

import gzip
import io
import unicodedata
import zipfile

import numpy as np
import pytest

from lmedu import ctc, notices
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


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("u1 we like sea\nu2 good morning", "# Dev set\nu1 we like tea\nu2 good morning"),
        ("u1 we like sea\nu2 good morning", "# Dev\nu1: we like tea\nu2: good morning"),
        (
            '// dev\n\n{"u1": "we like sea", "u2": "good morning"}',
            "u1 we like tea\nu2 good morning",
        ),
    ],
)
def test_a_comment_at_the_top_is_no_utterance(heard, said):
    with notices.collected() as told:
        assert pairs(heard, said) == PAIRS
    assert str(told[0]) == "mine: comment and title lines were skipped (1 in all)."


def test_without_ids_every_line_is_an_utterance():
    assert pairs("# one\ntwo\n", "# 1\n2\n", ids=False) == [("# 1", "# one"), ("2", "two")]


def test_a_row_of_averages_is_no_utterance():
    table = "id,ref,hyp,wer\na,we like tea,we like sea,0.3\nb,good morning,good morning,0\n"
    with notices.collected() as told:
        assert pairs(f"{table}Average,,,0.15\n") == PAIRS
    assert "line 4 is a row of totals" in str(told[0])


def test_printed_dictionaries_are_named_as_bad_json():
    with pytest.raises(InputError, match="line 1: this is not valid JSON"):
        pairs("{'id': 'a', 'text': 'we like', 'pred_text': 'we'}\n")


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
        '"length"\n"7"\n"5"\n',
        "[[7],\n [5]]",
    ],
)
def test_lengths_as_printed_or_typed(lengths, spoken, labels):
    assert ctc.evaluate(batch_with(lengths, spoken, labels)).wer == 0


def test_lengths_may_have_a_title(spoken, labels):
    with notices.collected() as told:
        test = batch_with("Dev set, day 2\nlength\n7\n5\n", spoken, labels)
    assert ctc.evaluate(test).wer == 0
    assert "title lines were skipped (2 in all)" in str(told[0])


@pytest.mark.parametrize("lengths", ["u1 7\nu2 5\n", ",length\n0,7\n1,5\n", "0,9\n0,5\n"])
def test_a_second_column_is_not_taken_for_more_lengths(lengths, spoken, labels):
    with pytest.raises(InputError, match="mine has two columns"):
        batch_with(lengths, spoken, labels)


def test_a_length_that_is_no_number_is_named(spoken, labels):
    with pytest.raises(InputError, match="line 2, column 1: 'n/a' is not a number"):
        batch_with("7\nn/a\n", spoken, labels)


def test_labels_typed_with_chinese_signs():
    assert ctc.read_labels(file("_，0\n好，2\n你，1\n")) == ["_", "你", "好"]
    with pytest.raises(InputError, match="not valid JSON"):
        ctc.read_labels(file("{“_”：0，“你”：1，“好”：2}"))


@pytest.mark.parametrize("cell", ["nan", "NaN", "inf", "1e999"])
def test_a_length_that_is_not_finite_has_its_place_named(cell, spoken, labels):
    with pytest.raises(InputError, match=f"mine, line 2, column 1: '{cell}'"):
        batch_with(f"7\n{cell}\n", spoken, labels)


@pytest.mark.parametrize("ids", [None, True])
def test_a_short_sclite_file_names_the_line_without_an_id(ids):
    with pytest.raises(InputError, match="mine, line 3 does not end with an id"):
        pairs("we like sea (u1)\ngood morning (u2)\n", "we like tea (u1)\n\ngood day\n", ids=ids)


def test_a_gzipped_batch_is_read_like_the_plain_one():
    packed = io.BytesIO()
    logits = np.eye(3)[[[1, 0, 2, 0, 0], [2, 0, 0, 0, 0]]]
    np.savez(packed, logits=logits, lengths=[5, 4], labels=["_", "a", "b"], references=["ab", "b"])
    test = ctc.read_test_set(Upload("b.npz.gz", gzip.compress(packed.getvalue())))
    assert (len(test), ctc.evaluate(test).wer) == (2, 0)
