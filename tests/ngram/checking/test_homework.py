"""Answers as students hand them in."""

import pytest

from lmedu import notices
from lmedu.errors import InputError
from lmedu.ngram.checking.answers import read_entries
from lmedu.text import Upload

MINE = {("we", "like"): 0.75, ("we", "</s>"): 0.25}


def read(content):
    with notices.collected() as told:
        entries = read_entries(Upload("mine", content.encode()), str.split)
    return {ngram: number.value for ngram, number in entries}, list(map(str, told))


@pytest.mark.parametrize(
    "content",
    [
        "1. P(like | we) = 3/4\n2) P(</s> | we) = 1/4",
        "(a) P(like | we) = 3/4,\n(b) P(</s> | we) = 1/4",
        "- P(like | we) = 3/4\n- P(</s> | we) = 1/4",
        "P(like | we) = 3/4, P(</s> | we) = 1/4",
        "a) P(like | we) = 3/4; b) P(</s> | we) = 1/4",
        "P(like | we) = 0.75. P(</s> | we) = 0.25",
        "P(like | we) = 75% and P(</s> | we) = 25%",
        "P(like | we) = 3/4\nP(</s> | we) = 0.5 P(</s>) = 0.25",
        "we like = 3/4\nwe </s> = 1/4",
        "we like: 3/4\nwe </s>: 1/4",
        "p,next,previous,remark\n0.75,like,we,\n0.25,</s>,we,the end",
        "next,previous,p\nlike,we,0.75\n</s>,we,0.25",
        ",like,</s>,Total\nwe,0.75,0.25,1\nTotal,0.75,0.25,1",
        "**P(like | we)** = 3/4\n**P(</s> | we) = 1/4**",
        "$P(like \\mid we) = \\frac{2+1}{4}$\n$$P(</s> \\mid we) \\approx 0.25$$",
        "Pr(like|we) = 3/4\nPr(</s>|we) = 1/4",
        "```\nP(like | we) = 3/4\nP(</s> | we) = 1/4\n```",
    ],
)
def test_each_form_gives_the_same_numbers(content):
    assert read(content) == (MINE, [])


def test_a_title_is_left_out_with_a_notice():
    found = read("Li Ming\nHomework 1\n\nP(like | we) = 3/4\nPart b\nP(</s> | we) = 1/4")
    assert found == (MINE, ["mine: comment and title lines were skipped (3 in all)."])


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("bigram,P(w|h)\nP(like | we),0.75\nP(</s> | we),0.25", "skipped"),
        ("| Bigram | Mine |\n|---|---|\n| P(like | we) | 3/4 |\n| `P(</s> | we)` | 1/4 |", "title"),
        ("we tea,?\nwe like,0.75\nwe </s>,0.25", "first line was read as a header"),
        ("context,word,p\nwe,like,0.75\nwe,</s>,0.25\nTotal,,1", "line 4 is a row of totals"),
    ],
)
def test_no_line_is_left_out_in_silence(content, notice):
    entries, (told,) = read(content)
    assert entries == MINE
    assert notice in told


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("P(like | we) = 3/4\n\nP(</s> | we) = ?", r"line 3: \? is not a number"),
        ("P(like | we) = 3/4\nwe </s> 0.25", "line 2: this line is unlike the others"),
        ("we like,0.75\nwe </s>,\nwe we,0", "line 2: the row needs its words and then a number"),
        ("context,word,p\nwe,like,1\nwe,we,", "line 3: the row needs its words and then a number"),
    ],
)
def test_an_unfinished_line_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_colon_is_a_word_unless_every_line_has_it():
    assert read("we : 0.25\nwe like 0.75")[0] == {("we", ":"): 0.25, ("we", "like"): 0.75}
