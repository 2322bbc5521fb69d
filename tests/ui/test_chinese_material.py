"""/maxent and /subword without the extra, and tagged text on a page."""

import pytest

from lmedu.text.extras import CHINESE

TAGGED = "20240301-01-001-001/m  [北京/ns  图书馆/n]nt  今天/t  开门/v  。/w\r\n"


@pytest.mark.parametrize(
    ("page", "link"),
    [
        *(("maxent", {"preset": "reviews", "tab": tab}) for tab in ("hand", "gis", "classify")),
        *(("maxent", {"preset": "reviews", "tab": tab}) for tab in ("data", "code")),
        *(("subword", {"model": "daily", "tab": tab}) for tab in ("pieces", "why", "map")),
        *(("subword", {"model": "daily", "tab": tab}) for tab in ("data", "code")),
        ("subword", {"model": "daily", "step": 1}),
        ("subword", {"model": "daily", "show": "analogy"}),
        *(("subword", {"learn": "daily", "tab": tab}) for tab in ("bpe", "code")),
    ],
    ids=str,
)
def test_a_real_preset_asks_for_the_extra(open_page, without_chinese, page, link):
    screen = open_page(page, **link)
    assert "cannot be shown without the extra “chinese”" in screen.text
    assert CHINESE.install_command() in screen.text
    assert not screen.charts


@pytest.mark.parametrize(
    ("preset", "message", "known"),
    [("umbrella-zh", "今天晴天有风", "晴天"), ("chinese", "今天天气很好", "今天")],
)
def test_a_small_classifier_cuts_an_unknown_word(open_page, preset, message, known):
    screen = open_page("maxent", preset=preset, tab="classify", message=message)
    assert "**Decision:**" in screen.text
    assert "cut into shorter ones" in screen.text
    assert known in screen.exported("votes.csv")
    screen.check_snippet()


def test_the_small_vectors_learn_from_a_sentence_without_spaces(open_page):
    screen = open_page("subword", model="chinese", sentence="学生学习英语", step=1)
    assert "learn to predict ` 学习 `" in screen.text


def test_a_word_of_unknown_characters_leads_to_the_real_model(open_page, without_chinese):
    screen = open_page("subword", model="chinese", word="熊猫").click("to-daily")
    assert (screen.link["model"], screen.link["word"]) == ("daily", "熊猫")
    assert CHINESE.install_command() in screen.text


def test_an_uploaded_corpus_loses_its_tags_unless_they_are_kept(open_page):
    screen = open_page("sentence", tab="data", tokens="spaces", sentence="北京 图书馆")
    screen.upload("train", "news.txt", (TAGGED * 5).encode("gbk"))
    assert "was read as tagged text" in screen.text
    assert "choose its encoding under “How to read it”" in screen.text
    assert "--encoding" not in screen.text
    assert "--tags" not in screen.text
    assert "was read as tagged text" not in screen.set("train.tags", "keep").text
    assert not screen.errors
    assert "tags='keep'" in screen.tab("code").exported("snippet.py")


def test_a_pasted_text_with_two_readings_is_asked_about(open_page):
    screen = open_page("sentence", tab="data").paste("train", "The/DT cat/NN sat/VBD ./.")
    assert "choose under “How to read it”" in screen.text
    assert "--tags" not in screen.text
    assert not screen.set("train.tags", "remove").errors
