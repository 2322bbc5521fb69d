import dataclasses
import time
from pathlib import Path

import pytest

from lmedu import neural
from lmedu.errors import InputError
from lmedu.ui.kit import server
from lmedu.ui.subword.cutting import view

BUTTON = "download.distilbert/distilgpt2"


@pytest.fixture(autouse=True)
def fetched(monkeypatch):
    """The names that were downloaded from a stand-in for the hub."""
    names = []

    def fetch(name):
        yield neural.Progress(1, 2)
        names.append(name)
        return Path(name)

    class Letters:
        split = list

    stand_in = dataclasses.replace(view.GPT2, is_here=names.__contains__, fetch=fetch)
    monkeypatch.setattr(view, "GPT2", stand_in)
    monkeypatch.setattr(view, "_real", lambda name: Letters)
    monkeypatch.setattr(neural, "is_installed", lambda: True)
    monkeypatch.setattr(server, "is_shared", lambda: False)
    return names


def rows(screen):
    return "".join(element.proto.body for element in screen.app.get("html"))


def has_button(screen):
    return any("Download it" in button.label for button in screen.app.button)


def test_a_step_is_a_merge_with_its_count(open_page):
    screen = open_page("subword", tab="bpe")
    assert "␣low | er" in screen.text and "newer ×6" in screen.text
    assert "e + r = er" in screen.put("merge", 2).text
    assert "6 + 3" in screen.exported("count.tex")
    assert '<span class="new">er</span>' in rows(screen) and "&lt;lo<" in rows(screen)
    assert screen.table("merges")[0]["count"] == "9"


def test_chinese_starts_from_bytes(open_page):
    screen = open_page("subword", learn="chinese")
    assert r"\xe8" in rows(screen) and "␣语言" in screen.text


def test_the_visitors_word_and_text_stay_text(open_page):
    screen = open_page("subword", tab="bpe", word="<b>", **{"corpus.text": "banana bandana"})
    assert screen.table("merges")[0]["left piece"] == "a" and "<b>" not in rows(screen)
    assert "one word" in screen.set("word", "two words").errors[0]


def test_nothing_is_downloaded_until_the_owner_agrees_to_the_size(open_page, fetched):
    screen = open_page("subword", tab="bpe")
    assert "1.3 MB" in screen.widget(BUTTON).label and not fetched
    screen.click(BUTTON)
    deadline = time.monotonic() + 60
    while '<span class=""> </span>' not in rows(screen.run()):  # the stand-in's first piece
        assert time.monotonic() < deadline
    assert fetched == ["distilbert/distilgpt2"] and not has_button(screen)


def test_an_unknown_size_is_looked_up_first_and_a_failure_is_told(open_page, monkeypatch):
    def fail(name):
        raise InputError("the hub is away")

    whole = dataclasses.replace(
        view.GPT2, known_size=None, size=lambda name: 350 * 2**20, fetch=fail
    )
    monkeypatch.setattr(view, "GPT2", whole)
    screen = open_page("subword", tab="bpe")
    assert not has_button(screen)
    assert "350 MB" in screen.click(f"{BUTTON}.ask").widget(BUTTON).label
    assert has_button(screen.click(BUTTON).wait_for("the hub is away"))


def test_a_visitor_of_a_shared_server_cannot_download(open_page, monkeypatch):
    monkeypatch.setattr(server, "is_shared", lambda: True)
    screen = open_page("subword", tab="bpe")
    assert "Only its owner" in screen.text and not has_button(screen)


def test_without_the_extra_the_rest_works_and_the_command_is_given(open_page, monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    screen = open_page("subword", tab="bpe")
    assert neural.install_command() in screen.text and screen.charts and not has_button(screen)


def test_the_code_view_learns_the_same_merges(open_page, check_code_views):
    check_code_views(open_page("subword", learn="five"), open_page("subword", learn="chinese"))


def test_it_says_why_there_are_fewer_merges_than_were_asked_for(open_page):
    screen = open_page("subword", tab="bpe")
    assert "no pair left after 15 of the 30 merges" in screen.text
    assert "After 10 merges" in screen.put("merges", 10).text
