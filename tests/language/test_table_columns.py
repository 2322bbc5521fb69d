"""Lists that show their working, as both a model and an answer to check."""

import pytest

from lmedu import language, notices
from lmedu.errors import InputError
from lmedu.ngram.checking import answers
from lmedu.text import Upload

ROWS = [
    ("<s>", "we", 2, 1.0),
    ("we", "tea", 1, 0.5),
    ("we", "</s>", 1, 0.5),
    ("tea", "</s>", 1, 1.0),
]
PROBS = {(context, word): prob for context, word, _count, prob in ROWS}


def as_model(source):
    rows = language.read_table(source).rows
    return {(*context, word): p for context, row in rows.items() for word, p in row.items()}


def as_answer(source):
    return {ngram: number.value for ngram, number in answers.read_entries(source, str.split)}


@pytest.fixture(params=[as_model, as_answer])
def read(request):
    def probabilities_and_notices(content):
        with notices.collected() as told:
            probs = request.param(Upload("mine.csv", content.encode("utf-8-sig")))
        return probs, " ".join(map(str, told))

    return probabilities_and_notices


def table(header, form):
    lines = (form.format(i=i, h=h, w=w, c=c, p=p) for i, (h, w, c, p) in enumerate(ROWS, 1))
    return "\r\n".join([header, *lines])


@pytest.mark.parametrize(
    ("header", "form", "left_out"),
    [
        ("Bigram,Count,Probability", "{h} {w},{c},{p}", "“Count”"),
        ("w1,w2,count,P(w2|w1)", "{h},{w},{c},{p}", "“count”"),
        ("No.,Bigram,Probability", "{i},{h} {w},{p}", "“No.”"),
        (",Bigram,Probability", "{i},{h} {w},{p}", "1"),
        ("序号,二元组,出现次数,概率", "{i},{h} {w},{c},{p}", "“出现次数”"),
        ("Bigram\tC(w1 w2)\tC(w1)\tMLE", "{h} {w}\t{c}\t2\t{p}", "“C(w1)”"),
        ("Bigram,Probability,Frequency", "{h} {w},{p},{c}", "“Frequency”"),
        ("Probability,Count,Bigram", "{p},{c},{h} {w}", "“Count”"),
        ("#,Bigram,Count,Fraction,Decimal", "{i},{h} {w},{c},{c}/2,{p}", "“Fraction”"),
        ("S/N,Bigram,Bigram count,MLE", '{i},"({h}, {w})",{c},{p}', "“S/N”"),
        ("Bigram\tCount\tP", "('{h}', '{w}')\t{c}\t{p}", "“Count”"),
        ("Bigram,P,Log prob,Notes", "{h} {w},{p},-1,seen", "“Notes”"),
        ("Bigram,Working,Probability", "{h} {w},({c}+0)/2,{p}", "“Working”"),
        ("No. Bigram Count Probability", "{i} {h} {w} {c} {p}", "“No.”"),
        ("Bigram,Count,Probability", "P({w} | {h}),{c},{p}", "“Count”"),
        ("|Bigram|Count|P|\n|---|---|---|", "|{h} {w}|{c}|{p}|", "“Count”"),
    ],
)
def test_working_is_left_out_and_named(read, header, form, left_out):
    probs, told = read(table(header, form))
    assert probs == PROBS
    assert f"column {left_out} was left out" in told


def test_a_total_of_the_counts_is_left_out(read):
    assert read(table("Bigram,Count,P", "{h} {w},{c},{p}") + "\nTotal,5,")[0] == PROBS


@pytest.mark.parametrize("header", ["Bigram,Seen,Probability", "Bigram,P(MLE),P(Laplace)"])
def test_another_column_of_numbers_is_refused_by_name(read, header):
    with pytest.raises(InputError, match=r"column “(Seen|P.Laplace.)” has only numbers; delete"):
        read(table(header, "{h} {w},{p},{p}"))


def test_numbers_without_a_heading_are_words_with_a_notice(read):
    probs, told = read("<s> we,2,0.5\nwe tea,1,0.5")
    assert ("<s>", "we", "2") in probs
    assert "the numbers in column 2 were read as words" in told


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("w1,w2,prob\nin,1990,0.5\nin,1991,0.5", {("in", "1990"): 0.5, ("in", "1991"): 0.5}),
        ("from,to,prob\n1,2,0.5\n1,3,0.5", {("1", "2"): 0.5, ("1", "3"): 0.5}),
        ("number,probability\n1,0.5\n2,0.5", {("1",): 0.5, ("2",): 0.5}),
        ("Bigram,Frequency\nwe tea,0.5", {("we", "tea"): 0.5}),
        ("a,b,c,prob\nwe,like,tea,0.5", {("we", "like", "tea"): 0.5}),
        ("context,count,no\nwe,0.25,0.75", {("we", "count"): 0.25, ("we", "no"): 0.75}),
    ],
)
def test_words_that_look_like_working_stay(read, content, expected):
    assert read(content)[0] == expected


@pytest.mark.parametrize("header", ["w_i,w_{i-1},count,P", "wn,wn-1,count,P", "w(t),w(t-1),C,P"])
def test_subscripts_give_the_order_of_the_words(read, header):
    assert read(table(header, "{w},{h},{c},{p}"))[0] == PROBS


def test_a_context_is_read_from_its_oldest_word(read):
    assert read("w_i,w_{i-1},w_{i-2},P\ntea,like,we,1")[0] == {("we", "like", "tea"): 1}


@pytest.mark.parametrize("last", [",Total,5,3", "Total,,5,3", ",合计,,3"])
def test_a_row_of_totals_is_left_out_and_named(read, last):
    probs, told = read(table("No.,Bigram,Count,Probability", "{i},{h} {w},{c},{p}") + f"\r\n{last}")
    assert probs == PROBS and "line 6 is a row of totals" in told


def test_total_and_brackets_can_be_words(read):
    content = "word\tP\n(a)\t0.25\n(\t0.25\ntotal\t0.5"
    assert set(read(content)[0]) == {("(a)",), ("(",), ("total",)}
