"""/lattice with the People's Daily."""

import pytest

from tests.ui.conftest import open_page  # noqa: F401
from tests.ui.test_lattice import labels_of, quantities

# ruff: noqa: F811


@pytest.mark.parametrize(
    "typed", ["wo men ming tian qu bei jing", "womenmingtianqubeijing", "我们明天去北京"]
)
def test_an_everyday_sentence_comes_out_however_it_is_typed(open_page, typed):
    screen = open_page("lattice", task="pinyin", typed=typed).wait_for_jobs()
    assert quantities(screen)["best_text"] == "我们明天去北京"
    assert "Peking University" in screen.text


def test_a_wide_column_is_counted_and_exported_whole(open_page):
    link = {"task": "pinyin", "typed": "yi shi", "model": "daily-characters", "step": 2}
    screen = open_page("lattice", **link).wait_for_jobs()
    column = screen.table("column")
    assert len(column) > 30
    assert any(label.strip("+more ") == str(len(column) - 5) for label in labels_of(screen))
    screen.check_snippet()


def test_the_newspaper_cuts_what_longest_match_cannot(open_page):
    screen = open_page("lattice", task="unspaced", typed="结婚的和尚未结婚的").wait_for_jobs()
    assert quantities(screen)["best_text"] == "结婚 的 和 尚未 结婚 的"
    assert quantities(screen)["longest_match_text"] == "结婚 的 和尚 未 结婚 的"


def test_the_share_right_climbs_with_the_order_and_the_examples_change(open_page):
    screen = open_page("lattice", test="pinyin").wait_for_jobs(300)
    unigram, bigram, trigram = (quantities(screen)[f"share_{order}"] for order in (1, 2, 3))
    assert unigram < 0.6 < 0.8 < bigram < trigram
    right = [screen.put("method", order).app.get("html")[0].proto.body for order in (1, 2, 3)]
    assert right[0].count("✓") < right[1].count("✓") < right[2].count("✓")


def test_the_visitors_chinese_is_scored_by_character_or_by_its_own_words(open_page):
    link = {"test": "pinyin", "sentences.text": "今天 天气 很 好。\n他 用 iPhone 打 电话。"}
    screen = open_page("lattice", **link).wait_for_jobs(300)
    assert [row["total"] for row in screen.table("shares")] == ["11"] * 3
    screen.set("test", "chinese").wait_for_jobs(300)
    assert [row["true"] for row in screen.table("shares")] == ["9"] * 3
    assert quantities(screen)["share_2"] > 0.7
    unspaced = screen.paste("sentences", "今天天气很好，我们一起去公园散步。")
    assert "without spaces" in unspaced.errors[0]
    screen.set("test", "pinyin").wait_for_jobs().paste("sentences", "Thank you.").wait_for_jobs()
    assert "no Chinese characters" in screen.errors[0]


def test_latin_words_keep_the_space_between_them(open_page):
    typed = "wo yong iPhone  Pro da dianhua"
    screen = open_page("lattice", task="pinyin", typed=typed).wait_for_jobs()
    assert quantities(screen)["best_text"] == "我用iPhone Pro打电话"


@pytest.mark.parametrize(
    ("typed", "is_told"),
    [("woyou3gepingguo", True), ("woyou 3gepingguo", False), ("wo3 yao4 mai3 shu1", False)],
)
def test_a_lone_digit_does_not_become_a_tone_in_silence(open_page, typed, is_told):
    screen = open_page("lattice", task="pinyin", typed=typed).wait_for_jobs()
    assert ("read as a tone" in screen.text) == is_told


def test_both_paths_of_a_long_answer_are_shown_where_they_differ(open_page):
    typed = "南京市长江大桥" * 6 + "结婚的和尚未结婚的"
    screen = open_page("lattice", task="unspaced", typed=typed).wait_for_jobs()
    assert "…的 和 尚未" in screen.text
