import contextlib
import io
import math
import random

import pytest
from pytest import approx

from lmedu import ngram, text
from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.ui.rescoring.exercises import EXERCISES
from lmedu.ui.rescoring.lists import read_list

TABS = ["beam", "data", "try", "code"]


def test_the_first_screen_repairs_real_speech(open_page):
    screen = open_page("rescoring")
    assert "the language model changes" in screen.text
    errors = [int(row["errors"]) for row in screen.table("methods")]
    assert errors[0] > errors[1] >= errors[2]
    assert "first choice still wins" in screen.set("alpha", 0.0).text


@pytest.mark.parametrize("preset", ["house", "winter", "homophones", "chinese"])
def test_every_preset_draws_every_tab_and_its_snippet_agrees(open_page, preset):
    screen = open_page("rescoring", preset=preset, beta=1.5)
    for tab in TABS:
        assert not screen.tab(tab).errors
    screen.check_snippet()
    screen.set("without", True).check_snippet()


@pytest.mark.parametrize(
    ("alpha", "beta", "errors"), [(0.05, 0, 1), (0.1, 0, 0), (4.2, 0, 0), (4.25, 0, 4), (5, 0.4, 0)]
)
def test_the_chinese_winner_changes_where_the_lines_cross(open_page, alpha, beta, errors):
    assert f"**{errors}**" in open_page("rescoring", preset="chinese", alpha=alpha, beta=beta).text


def test_a_typed_list_and_an_arpa_file_drive_the_page(open_page):
    lm = ngram.train(text.parse("we like tea\nwe like $x$"), 2, ngram.WittenBell())
    ngram.write_arpa(lm, arpa := io.BytesIO())
    screen = open_page("rescoring", tab="data").paste("list", "-1 WE LIKE <b>\n-2 WE LIKE TEA\n-9")
    screen.check_snippet()
    screen.tab("data").upload("arpa", "lm.arpa", arpa.getvalue()).set("reference", "we like tea")
    rates = [float(row["word error rate (%)"]) for row in screen.table("error-rates")]
    assert rates == approx([100 / 3, 0, 0])
    assert "line 2" in screen.paste("list", "-1 we\nno score\n-2 tea").errors[0]


def test_a_typed_matrix_with_one_possible_text_is_rescored(open_page):
    screen = open_page("rescoring", tab="data", input="matrix").paste("data", "-,A\n0,1\n1,0")
    for tab in TABS:
        assert not screen.tab(tab).errors


def test_a_hypothesis_opens_its_trace(open_page):
    screen = open_page("rescoring", preset="homophones").click("trace")
    assert screen.link["sentence"] == "we must work for peace"


LISTS = [
    "0.5 a b\n0.25 a 2",
    "0,5\ta b\r\n\r\n25%\ta 2",
    "score,text\n0.5,a b\n0.25,a 2\n",
    'text;p;\n"a b";0,5;\n"a 2";0,25;',
    "a b,0.5\na 2,0.25",
    "1. a b: 0.5\n3. a 2: 0.25",
    "utt_07-1 a b 0.5\nutt_07-2 a 2 0.25",
    "rank,text,score\n1,a b,-0.693147\n2,a 2,-1.386294",
    "-0.30103 -1 2 a b\n-0.60206 -1 2 a 2",
]


@pytest.mark.parametrize("typed", LISTS)
def test_lists_as_people_write_them_are_read_alike(typed):
    texts, scores = read_list(Upload("list", typed.encode()))
    assert (texts, scores) == (["a b", "a 2"], approx([math.log(0.5), math.log(0.25)], abs=1e-5))


def test_a_number_that_begins_a_text_is_not_its_score():
    typed = b"10 green bottles\t-3\n10 green battles\t-4"
    assert read_list(Upload("list", typed)) == (["10 green bottles", "10 green battles"], [-3, -4])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("-1.2 -3.4 a b\n-1.5 -2.2 a c", "two scores"),
        ("text,am,lm\na b,-1,-5\na c,-2,-3", "two scores"),
        ("0 ||| a b ||| -3.2\n0 ||| a c ||| -4.2", "fields between"),
        ("we want peace\n-1.2 we want piece", "line 1: there is no score"),
    ],
)
def test_an_ambiguous_list_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read_list(Upload("list", typed.encode()))


def test_punctuation_in_the_reference_is_no_error(open_page):
    screen = open_page("rescoring", preset="homophones", reference="We must work for peace.")
    assert "to **0**" in screen.text


def test_a_damaged_list_gives_a_message_or_finite_scores():
    rng = random.Random(0)
    for _ in range(500):
        typed = rng.choice(LISTS)
        at = rng.randrange(len(typed))
        typed = typed[:at] + rng.choice(["", "\n", "e999", "-", "9", ","]) + typed[at + 2 :]
        with contextlib.suppress(InputError):
            texts, scores = read_list(Upload("list", typed.encode()))
            assert len(texts) == len(scores) and all(map(math.isfinite, scores))


@pytest.mark.parametrize(
    ("exercise", "result"),
    list(zip(EXERCISES, ["α = 0.081", "α = 4.21", "above 0.36", "25%"])),
    ids=[exercise.name for exercise in EXERCISES],
)
def test_each_exercise_reveals_its_answer(open_page, exercise, result):
    screen = open_page("rescoring", tab="try").click(f"try.{exercise.name}")
    assert result in screen.text and not screen.errors
