from fractions import Fraction

import pandas as pd
import pytest

from lmedu import language, ngram, text
from lmedu.errors import InputError

SAM = """<s> I am Sam </s>
<s> Sam I am </s>
<s> I am Sam </s>
<s> I do not like green eggs and Sam </s>"""


def checked(mine, test=None):
    return ngram.check(mine, SAM, test, 2, ngram.Laplace())


@pytest.mark.parametrize("mine", ["3/14", "0.214", "21.4%", "0,214", 3 / 14, Fraction(3, 14)])
def test_jurafsky_and_martin_count_the_start_marker_in_v(mine):
    found = ngram.check(mine, SAM, "P(Sam | am)")
    assert (found.verdict, found.ours) == ("convention", pytest.approx((2 + 1) / (3 + 10)))
    assert "V counts <s> too" in str(found.conclusion)
    assert "(2 + 1) / (3 + 11) = 0.2142857" in str(found)


@pytest.mark.parametrize(
    ("mine", "verdict", "said"),
    [
        ("0.231", "same", "Right."),
        ("(2+1)/(3+10)", "same", "Right."),
        ("3/14", "convention", "A mistake gives this too: the denominator counts the word"),
        ("0.2307", "same", "cut off"),
        ("0.200", "convention", "NLTK"),
        ("-0.637", "convention", "logarithm, in base 10"),
        ("2/3", "model", "2-gram, no smoothing"),
        ("3/12", "mistake", "V leaves out the end marker"),
        ("0.2", "unclear", "Too few digits"),
        ("0.2315", "unexplained", "Did you round"),
        ("0.777", "unexplained", "No convention or mistake"),
    ],
)
def test_one_probability(mine, verdict, said):
    found = checked(mine, "Sam | am")
    assert found.verdict == verdict and said in str(found)


@pytest.mark.parametrize("mine", ["4/11", "0.364", "the cat 4/11\nthe dog 2/11"])
def test_a_mistake_that_conventions_give_too_is_neither_right_nor_wrong(mine):
    training = "the cat sat\nthe cat ran\na dog sat\nthe dog saw the cat"
    found = ngram.check(mine, training, "P(cat | the)", 2, ngram.Laplace())
    assert (found.verdict, found.is_right) == ("unclear", None)
    for said in ("may be a mistake", "V leaves out the end", "seen once count", "tell them apart"):
        assert said in str(found)


def test_the_table_that_is_advised_tells_the_two_apart():
    training = "the cat sat\nthe cat ran\na dog sat\nthe dog saw the cat"
    found = ngram.check("the cat 4/11\na dog 2/8", training, None, 2, ngram.Laplace())
    assert found.verdict == "mistake"


def test_a_number_below_one_is_the_probability_of_the_text():
    whole = Fraction(4, 14) * Fraction(4, 14) * Fraction(3, 13)
    assert checked(whole * Fraction(4, 14), "I am Sam").verdict == "same"
    assert "end marker" in str(checked(whole, "I am Sam").conclusion)
    assert str(checked("3/13", "am Sam").quantity) == "P(Sam | am)"


@pytest.mark.parametrize(
    "table",
    [
        "am Sam 3/14\nI am 4/15\nI Sam 0.067",
        "am Sam (2+1)/(3+11)\nI am (3+1)/(4+11)\nI Sam 1/(4+11)",
        "context,word,probability\nam,Sam,0.214\nI,am,0.267\nI,Sam,0.067",
        "word\tcontext\tP\nSam\tam\t0,214\nam\tI\t0,267\nSam\tI\t0,067",
        "P(Sam | am) = (2+1)/(3+11) = 3/14\nP(am|I)=26.7%\nP（Sam｜I）＝０．０６７",
        "\tSam\tam\nam\t0.214\t\nI\t0.067\t0.267",
        "Sam am\nam .214 .071\nI .067 .267",
        "| | Sam | am |\n|---|---|---|\n| am | 3/14 | 1/14 |\n| I | 1/15 | 4/15 |",
        {("am", "Sam"): 3 / 14, "am | I": "4/15", "I Sam": 0.067},
        {"am": {"Sam": 3 / 14}, "I": {"am": 4 / 15, "Sam": 1 / 15}},
        pd.DataFrame([[3 / 14, 1 / 14], [1 / 15, 4 / 15]], ["am", "I"], ["Sam", "am"]),
    ],
)
def test_a_table_as_people_write_it(table):
    found = checked(table)
    assert (found.verdict, str(found.quantity)) == ("convention", "P(Sam | am)")
    assert len(found.to_frame()) >= 3


def test_the_first_number_that_differs_is_found():
    found = checked("am Sam 0.231\nI am 0.286\n<s> I 0.9\nI do 0.5")
    assert (found.verdict, str(found.quantity), found.mine) == ("unexplained", "P(I | <s>)", 0.9)
    assert found.formula.value == pytest.approx((3 + 1) / (4 + 10))


def test_a_table_that_lies_on_its_side_is_noticed():
    found = ngram.check("\tSam\tam\nSam\t0\t0.67\nI\t0.25\t0", SAM, smoothing=ngram.MLE())
    assert "swapped" in str(found.conclusion)


@pytest.mark.parametrize("convention", ["textbook", "srilm", "nltk"])
def test_our_own_models_are_right_under_every_convention(convention):
    training = text.parse(SAM.replace("<s>", "").replace("</s>", ""))
    for smoothing in (ngram.Laplace(), ngram.WittenBell(), ngram.KneserNey(), ngram.Katz()):
        lm = ngram.train(training, 3, smoothing, convention)
        assert ngram.check(lm, training, "Sam I do like ham").is_right


def test_a_model_made_from_a_function_is_checked():
    lm = ngram.train(text.parse(SAM), 2, ngram.Laplace())
    mine = language.from_function(lm.prob, ["</s>", *lm.vocab[3:]])
    assert checked(mine, "I like Sam").verdict == "same"


@pytest.mark.parametrize(
    ("mine", "test", "said"),
    [
        ("many", "Sam | am", "not a number"),
        ("0.2", "I am | Sam", "does not name a probability"),
        ("4.6", None, "nothing to check"),
        ("am Sam 0.2\nI am much", None, "line 2"),
        ("am Sam,0,214\nI am,0,267", None, "comma"),
        ([0.2], "I am", "cannot be checked"),
        (lambda word, context: None, "I am", "returns None"),
    ],
)
def test_bad_input_is_named(mine, test, said):
    with pytest.raises(InputError, match=said):
        checked(mine, test)


def test_a_path_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(InputError, match=r"text\.read"):
        ngram.check("3/14", tmp_path / "train.txt")


def unsmoothed(mine, test):
    training = "I am Sam\nSam I am\nI do not like green eggs and ham"
    return ngram.check(mine, training, test, 2, ngram.MLE())


@pytest.mark.parametrize("test", ["I am Sam", "P(I am Sam)", "P（<s> I am Sam </s>）"])
@pytest.mark.parametrize(
    ("mine", "verdicts"),
    [
        ("1/9", ["same"]),
        ("0.11", ["same"]),
        ("2/3 × 2/3 × 1/2 × 1/2 = 1/9 ≈ 0.111", ["same"]),
        ("0.1", ["same", "unclear"]),
        ("2/9", ["mistake"]),
        ("1/2", ["mistake", "unclear", "unexplained"]),  # this is P(Sam | am)
    ],
)
def test_a_sentence_is_not_taken_for_its_last_ngram(mine, verdicts, test):
    found = unsmoothed(mine, test)
    assert found.verdict in verdicts
    assert found.ours == pytest.approx(2 / 3 * 2 / 3 * 1 / 2 * 1 / 2)


@pytest.mark.parametrize(
    ("test", "quantity"),
    [
        ("P(Sam)", "P(Sam)"),
        ("P(<s> I)", "P(I | <s>)"),
        ("P(<s> Sam </s>)", "the text's probability"),
    ],
)
def test_one_word_is_a_sentence_only_with_its_end_marker(test, quantity):
    assert str(unsmoothed("1/6", test).quantity) == quantity


def test_a_sentence_in_a_table_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 2: P\(I am Sam\) is the probability of a sentence"):
        unsmoothed("P(I | <s>) = 2/3\nP(I am Sam) = 1/9", None)


def test_a_number_that_is_broken_over_two_lines_is_refused():
    with pytest.raises(InputError):
        unsmoothed("1 /\n9", "I am Sam")
