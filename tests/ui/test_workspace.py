"""A visitor's work follows them across pages and tabs, and nothing stands in for what is gone."""

import io
import threading

import pytest

from lmedu import limits, ngram, text
from lmedu.errors import InputError
from lmedu.ui.kit import server, workspace
from lmedu.ui.kit.items import Contents
from lmedu.ui.maxent import background, runs

OWLS = b"owls hunt mice\nowls hunt voles\nmice eat seeds\n"
MATRIX = b"-,A\n0.2,0.8\n0.9,0.1\n"
NEEDS_OWLS = "This screen needs the file** ` owls.txt `"


@pytest.fixture
def screen(open_page):
    return open_page("sentence", tab="data").upload("train", "owls.txt", OWLS)


def test_a_text_of_one_page_is_offered_on_the_others_after_the_presets(screen):
    screen.set("tokens", "characters").go_to("smoothing")
    assert screen.widget("preset").options[-1] == "owls.txt"
    screen.choose("preset", "train", "owls.txt").tab("data")
    assert "your 3 sentences" in screen.text
    assert screen.link["tokens"] == "characters"


def test_rescoring_uses_the_model_that_was_last_trained_on_a_text(screen):
    screen.set("order", 3).set("smoothing", "witten-bell").go_to("rescoring").tab("data")
    screen.set("arpa.other", screen.workspace.items[-1].reference)
    screen.paste("list", "-1 owls hunt seeds\n-1.1 owls hunt mice").put("alpha", 1)
    for order in (3, 1):
        lm = ngram.train(text.parse(OWLS.decode(), "prose"), order, ngram.WittenBell())
        assert screen.exported("trace.txt").split()[3:] in (
            str(lm.explain(winner)).split()[3:] for winner in ("owls hunt mice", "owls hunt seeds")
        )
        screen.go_to("sentence").set("order", 1).go_to("rescoring")
    assert [item.kind for item in screen.workspace.items] == ["text", "ngram", "nbest"]


def test_pasting_and_editing_a_text_change_no_setting(open_page):
    screen = open_page("sentence", tab="data").set("order", 3).set("sentence", "owls hunt")
    for pasted in (OWLS, OWLS + b"owls sleep", b"quite another text"):
        screen.paste("train", pasted.decode())
        shown = [screen.widget(name).value for name in ("order", "smoothing", "sentence")]
        assert shown == [3, "mle", "owls hunt"]
    texts = [item.contents.text for item in screen.workspace.items if item.kind == "text"]
    assert texts == [OWLS.decode() + "owls sleep", "quite another text"]


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        ("我们喜欢喝茶", "我们喜欢喝绿茶", 1),
        ("a b\nowls hunt mice\nc d", "b a\nowls hunt mice\nd c", 1),
        ("the cat sat on the mat", "on a mat the dog sat by the cat", 2),
    ],
)
def test_another_text_in_the_same_words_does_not_replace_the_old_one(open_page, old, new, texts):
    screen = open_page("sentence", tab="data").paste("train", old).paste("train", new)
    assert [item.kind for item in screen.workspace.items].count("text") == texts


def test_an_edit_reaches_the_other_pages_but_not_another_box_of_this_one(open_page):
    screen = open_page("sentence", tab="data").paste("train", OWLS.decode())
    title = screen.workspace.items[0].title
    screen.go_to("smoothing").choose("preset", "train", title).tab("data")
    screen.paste("held", OWLS.decode()).paste("held", OWLS.decode() + "owls sleep")
    assert "your 3 sentences" in screen.text
    screen.go_to("sentence").paste("train", OWLS.decode() + "a b\nc d")
    assert "your 5 sentences" in screen.go_to("smoothing").text


def test_a_text_pasted_while_a_model_is_open_is_used(open_page):
    arpa = io.BytesIO()
    ngram.write_arpa(ngram.train(text.parse("cats purr"), order=2), arpa)
    screen = open_page("sentence", tab="data").upload("model", "cats.arpa", arpa.getvalue())
    assert "p( hunt | owls" in screen.paste("train", OWLS.decode()).text
    assert "p( purr | cats" in screen.choose("preset", "model", "cats.arpa").text


def test_an_upload_keeps_the_typed_reference(open_page):
    screen = open_page("ctc", tab="data").set("reference", "AA")
    for name in ("one.csv", "two.csv"):
        assert screen.upload("data", name, MATRIX).widget("reference").value == "AA"


def test_a_reload_and_a_second_tab_keep_the_data_and_every_page(screen):
    screen.set("order", 3).go_to("ctc").set("preset", "m2")
    again = screen.reloaded()
    assert again.link == {"preset": "m2"}
    assert "p( hunt | owls" in again.go_to("sentence").text
    assert again.widget("order").value == 3
    assert "owls.txt" in screen.reloaded("data").text


def test_two_tabs_keep_their_own_settings(screen):
    other = screen.reloaded().set("order", 1)
    assert (screen.run().widget("order").value, other.widget("order").value) == (2, 1)


def test_a_job_goes_on_through_a_reload(open_page, monkeypatch):
    may_finish, starts, steps = threading.Event(), [], background.training_steps

    def held_back(*arguments):
        starts.append(1)
        may_finish.wait(60)
        return (yield from steps(*arguments))

    monkeypatch.setattr(runs, "AT_ONCE", 0)
    monkeypatch.setattr(background, "training_steps", held_back)
    screen = open_page("maxent", tab="data").upload("data", "e.csv", b"a,x reload\nb,y z\na,x\n")
    again = screen.tab("gis").reloaded()
    assert not again.charts
    may_finish.set()
    assert again.wait_for("rises from").charts and starts == [1]
    assert again.workspace.items[-1].contents.name == "e-maxent.npz"


@pytest.mark.parametrize("view", ["trace", "origin", "generate", "test", "data", "code"])
def test_someone_elses_link_names_the_file_and_shows_no_numbers(screen, open_page, view):
    stranger = open_page("sentence", **screen.link | {"tab": view})
    assert NEEDS_OWLS in stranger.text
    assert not (stranger.charts or stranger.app.latex or stranger.app.code)
    assert not stranger.workspace.items


def test_a_file_of_the_same_name_does_not_stand_in(screen, open_page):
    stranger = open_page("sentence", tab="data").upload("train", "owls.txt", b"other words")
    assert NEEDS_OWLS in stranger.reloaded("sentence", **screen.link).text


def test_giving_the_missing_file_restores_the_screen(screen, open_page):
    screen.set("tokens", "characters")
    stranger = open_page("sentence", **screen.link).upload("missing", "copy.txt", OWLS)
    assert stranger.exported("trace.txt") == screen.exported("trace.txt")


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("ctc", {"preset": "own", "reference": "A"}),
        ("smoothing", {"preset": "own"}),
        ("rescoring", {"preset": "list"}),
        ("rescoring", {"lm": "own"}),
        ("maxent", {"preset": "own"}),
        ("subword", {"model": "trained"}),
    ],
)
def test_a_link_that_was_made_on_an_upload_gets_no_preset_instead(open_page, page, link):
    screen = open_page(page, **link)
    assert "needs data that is not in its link" in screen.text and not screen.charts
    assert screen.click("without-it").charts and "reference" not in screen.link


def test_a_short_paste_travels_in_the_link_and_a_long_one_does_not(open_page):
    screen = open_page("sentence", tab="data").paste("train", OWLS.decode())
    assert "p( hunt | owls" in open_page("sentence", **screen.link).text
    screen.paste("train", OWLS.decode() * 500)
    assert "owls" not in str(screen.link)
    assert "p( hunt | owls" in screen.reloaded().text
    assert "needs a pasted text" in open_page("sentence", **screen.link).text


def test_the_list_shows_each_item_and_deletes_it(screen):
    screen.set("tokens", "characters").go_to("data")
    assert "` owls.txt ` · Text · 1 kB" in screen.text and "split by character" in screen.text
    assert "models of this text go with it" in screen.text
    assert not screen.click(f"delete.{screen.workspace.items[0].id}").workspace.items
    assert NEEDS_OWLS in screen.go_to("sentence").text


def test_an_upload_past_the_limit_is_refused_and_nothing_is_dropped(screen, monkeypatch):
    monkeypatch.setattr(limits, "WORKSPACE", 1000)
    screen.upload("train", "more.txt", b"word " * 200)
    assert "delete something" in screen.errors[0]
    assert "p( hunt | owls" in screen.text


def test_a_full_server_refuses_the_newcomer(monkeypatch):
    first, second = workspace.of("first"), workspace.of("second")
    first.add("text", Contents("a.txt", OWLS, 100))
    monkeypatch.setattr(limits, "ALL_WORKSPACES", workspace.size_of_all() + 5)
    with pytest.raises(InputError, match="full"):
        second.add("text", Contents("b.txt", OWLS, 100))
    assert (len(first.items), len(second.items)) == (1, 0)


@pytest.mark.parametrize(("is_shared", "hours", "left"), [(1, 11, 1), (1, 13, 0), (0, 99, 1)])
def test_a_shared_server_keeps_data_for_a_school_day(monkeypatch, is_shared, hours, left):
    monkeypatch.setattr(workspace, "_all", {})
    monkeypatch.setattr(server, "is_shared", lambda: is_shared)
    mine = workspace.of("mine")
    mine.add("text", Contents("a.txt", OWLS, 100))
    mine.last_used -= 3600 * hours
    workspace.of("another")
    assert len(workspace.of("mine").items) == left


@pytest.mark.parametrize("page", ["ctc", "rescoring"])
def test_an_item_from_the_list_brings_its_own_reference_or_none(open_page, page):
    first = open_page("ctc", tab="data").upload("data", "one.csv", MATRIX)
    screen = first.upload("data", "two.csv", MATRIX).reloaded(page, preset="house")

    def reference_of(title):
        screen.tab("guesses" if page == "rescoring" else "data").choose("preset", "data", title)
        return screen.tab("data").widget("reference").value

    assert reference_of("one.csv") == ""
    screen.set("reference", "AA")
    assert [reference_of("two.csv"), reference_of("one.csv")] == ["", "AA"]
    screen.set("reference", "")
    assert [reference_of("two.csv"), reference_of("one.csv")] == ["", ""]
