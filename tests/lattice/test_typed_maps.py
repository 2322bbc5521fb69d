"""Maps as people type them."""

import io

import pytest

from lmedu import lattice, notices
from lmedu.errors import InputError
from lmedu.text import Upload

MAP = {"ni": {"你": 0.9, "泥": 0.1}, "669": {"now": 1.0}}
TYPED = "ni 你 0.9 泥 0.1\n669 now\n"


def read(content):
    with notices.collected() as told:
        return lattice.read_map(Upload("map", content.encode())), list(map(str, told))


@pytest.mark.parametrize(
    "content", [TYPED.replace(" ", "\u3000"), TYPED.replace(" ", "\xa0", 1), f"```\n{TYPED}```\n"]
)
def test_other_spaces_and_a_code_block(content):
    assert read(content) == (MAP, [])


@pytest.mark.parametrize("field", ["now", "0.1"])
def test_a_nul_is_no_part_of_a_word_or_a_number(field):
    word_map, told = read(TYPED.replace(field, f"{field}\0"))
    assert word_map == MAP
    assert "NUL" in told[0]


@pytest.mark.parametrize("number", ["90%", "9/10", "０．９", "0.9,"])
def test_what_may_be_a_probability_is_not_taken_for_a_word(number):
    with pytest.raises(InputError, match=f"line 1: {number} may be a probability or a word"):
        read(TYPED.replace("0.9", number))


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("4663: good home", "4663:"),
        ("4663 good, home", "good,"),
        ("4663 good,home", "good,home"),
        ("4663 -> good home", "->"),
        ("4663 = good", "="),
        ("4663 good (0.5)", "(0.5)"),
        ("4663 good:0.5", "good:0.5"),
    ],
)
def test_a_separator_that_was_kept_is_named(line, field):
    assert f"line 3: “{field}” was read as a token or a word" in read(TYPED + line)[1][0]


def test_a_written_map_keeps_such_words_and_needs_no_notice():
    word_map = {"said:": {"a\xa0b": 0.5, "good,": 0.25, "90%": 0.125, "\u3000": 1.0}}
    file = io.BytesIO()
    lattice.write_map(word_map, file)
    assert read(file.getvalue().decode()) == (word_map, [])


@pytest.mark.parametrize(
    "content",
    [
        "typed\tword\tprobability\n" + TYPED,
        "拼音 汉字\n" + TYPED,
        "| Token | Words |\n|---|---|\n| ni | 你 0.9 泥 0.1 |\n| 669 | now |\n",
    ],
)
def test_a_header_is_no_entry(content):
    assert read(content) == (MAP, ["map, line 1 was read as a header."])


def test_only_a_first_line_without_a_number_is_a_header():
    assert read("key word 0.5\ncode word") == ({"key": {"word": 0.5}, "code": {"word": 1.0}}, [])


def test_a_map_saved_as_csv_is_told_how_to_be_saved():
    with pytest.raises(InputError, match=r"line 1.*tabs between them and not commas"):
        read("typed,word,probability\nni,你,0.9\n")
