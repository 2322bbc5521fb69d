"""Answers as students hand them in."""

import pytest

from lmedu import notices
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
        "| Bigram | Mine |\n|---|---|\n| P(like | we) | 3/4 |\n| `P(</s> | we)` | 1/4 |",
        "```\nP(like | we) = 3/4\nP(</s> | we) = 1/4\n```",
    ],
)
def test_each_form_gives_the_same_numbers(content):
    assert read(content) == (MINE, [])


def test_a_title_is_left_out_with_a_notice():
    found = read("Homework 1\n\nP(like | we) = 3/4\nP(</s> | we) = 1/4")
    assert found == (MINE, ["mine: the first line was read as a header."])


def test_a_colon_is_a_word_unless_every_line_has_it():
    assert read("we : 0.25\nwe like 0.75")[0] == {("we", ":"): 0.25, ("we", "like"): 0.75}
