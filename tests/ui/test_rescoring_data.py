"""What the rescoring page keeps, forgets and says as a visitor's lists and models change."""

import io

import pytest

from lmedu import ngram, text

PEACE = "-1 we must work for piece\n-1.1 we must work for peace"
CUT_AT_SPACES = "cut at spaces, and the model does not know"


def arpa_of(corpus, tokens):
    lm = ngram.train(text.parse(corpus, tokens), 2, ngram.WittenBell())
    ngram.write_arpa(lm, arpa := io.BytesIO())
    return arpa.getvalue()


@pytest.fixture
def foreign():
    """As another tool would write it: it does not say how its text was cut."""
    arpa = arpa_of("THE CAT SAT", "spaces")
    return arpa[arpa.index(b"\\data\\") :]


@pytest.fixture
def screen(open_page):
    return open_page("rescoring", tab="data")


def test_each_utterance_keeps_its_reference(screen):
    screen.paste("list", "u1-1 -1 we must work\nu2-1 -7 for piece\nu2-2 -7.01 for peace")
    screen.set("reference.1", "we must work").set("utterance", 2)
    assert screen.widget("reference.2").value == ""
    screen.set("reference.2", "for peace").set("utterance", 1)
    assert screen.widget("reference.1").value == "we must work"


def test_a_reference_column_fills_the_box_until_another_is_typed(screen):
    rows = ["Reference,Hypothesis,-log2 P", "we work,we walk,1", "for peace,for piece,7"]
    screen.upload("list", "nb.csv", "\r\n".join(rows).encode("utf-8-sig"))
    assert screen.widget("reference.1").value == "we work"
    assert "Give the reference" not in screen.text and "negated base-2 logs" in screen.text
    screen.set("reference.1", "we talk").set("utterance", 2)
    assert screen.widget("reference.2").value == "for peace"
    assert screen.set("utterance", 1).widget("reference.1").value == "we talk"


def test_the_reference_of_a_released_link_belongs_to_its_utterance(open_page):
    typed = "u1-1 -1 we must work\nu2-1 -7 work for piece\nu2-2 -7.01 work for peace"
    screen = open_page("rescoring", utterance=2, reference="work for peace", **{"list.text": typed})
    assert "errors go from 1 to **0**" in screen.text
    assert "still wins." in screen.set("utterance", 1).text


def test_a_typed_reference_stays_when_the_list_is_edited_or_replaced(screen):
    screen.paste("list", PEACE).set("reference", "we must work for peace")
    screen.paste("list", PEACE.replace("-1", "-2") + "\n-3 we must")
    assert screen.widget("reference").value == "we must work for peace"
    screen.upload("list", "nb.tsv", b"-1 we must walk\n-2 we must work")
    assert screen.widget("reference").value == "we must work for peace"


def test_a_removed_list_takes_its_reference_along(screen):
    screen.upload("list", "nb.tsv", PEACE.encode()).set("reference", "we must work for peace")
    assert "errors go from 5 to **3**" in screen.click("list.remove").text


def test_only_a_word_that_another_split_would_make_known_is_pointed_out(screen, foreign):
    screen.upload("arpa", "foreign.arpa", foreign)
    assert CUT_AT_SPACES not in screen.paste("list", "-1 THE CAT SAD\n-1.2 THE CAT SAT").text
    assert CUT_AT_SPACES not in screen.paste("list", "-1 The cat sad\n-1.2 The cat sat").text
    screen.paste("list", "-1.0 The cat sad\n-1.1 The cat, sat.")
    assert f"{CUT_AT_SPACES} “` cat, `”" in screen.text


def test_a_link_to_a_missing_model_names_it_and_can_be_left(open_page):
    link = {"arpa.file": "m/gone.arpa~named", "list.text": PEACE}
    screen = open_page("rescoring", **link)
    assert "needs the file** ` m/gone.arpa `" in screen.text and not screen.charts
    assert screen.click("without-it").charts and not screen.errors


def test_a_model_that_knows_none_of_the_words_says_so(screen):
    assert "knows none" not in screen.paste("list", PEACE).text
    screen.paste("list", "-1 Мама мыла рану.\n-1.1 Мама мыла раму.")
    assert "knows none" in screen.text and "knows none" in screen.tab("guesses").text


def test_the_answer_leaves_out_punctuation_that_did_not_change(screen):
    screen.paste("list", "-1 We must work for piece.\n-1.01 We must work for peace.")
    assert "` piece ` → ` peace `" in screen.text


def test_a_new_list_forgets_the_columns_of_the_last(screen):
    screen.paste("list", "a -1 the cat sad").set("columns", "id score text")
    assert not screen.paste("list", "-1.0 we must work").errors


def test_a_new_model_forgets_how_the_last_was_cut(screen, foreign):
    screen.paste("list", "-1 我喜欢毛。\n-1.1 我喜欢猫。")
    screen.upload("arpa", "foreign.arpa", foreign).set("cut", "prose").click("arpa.remove")
    screen.upload("arpa", "zh.arpa", arpa_of("我喜欢猫。", "characters"))
    assert screen.exported("trace.txt").startswith("我 喜 欢 猫 。")


def test_your_data_names_the_language_model_in_use(screen):
    picker = screen.widget("lm")
    assert picker.options[picker.index] == "State of the Union, trigram"
