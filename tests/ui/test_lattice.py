"""/lattice, through its link."""

import io
import math
import re
from decimal import Decimal

import pytest

from lmedu import lattice, ngram, text
from lmedu.figures.lattice import Scene, labels, placing, trellis
from lmedu.samples import lattice as samples
from lmedu.ui.lattice.presets import TASKS
from tests.ui.test_saved import opened, saved_from

PAGE = "lattice"
MAP = "x a 0.25 b\ny c"


def quantities(screen):
    return {name: one.value for name, one in screen.app.session_state["visit"].quantities.items()}


def labels_of(screen):
    return [label for trace in screen.charts[0]["data"] for label in trace.get("text") or []]


def keypad_search(typed, order=2):
    lm = ngram.train(samples.greetings(), order, ngram.WittenBell())
    return lattice.search(lm, lattice.from_map(typed, lattice.keypad_map(lm.vocab)))


def test_it_opens_where_greedy_is_wrong(open_page):
    screen = open_page(PAGE)
    found = quantities(screen)
    assert (found["best_text"], found["greedy_text"]) == ("home sweet home", "good sweet home")
    assert "` good ` leads for now" in screen.text


def test_a_nodes_sum_is_written_out_and_beats_the_other_ways(open_page):
    screen = open_page(PAGE, step=2)
    after_home = 1 / 6 + 2 / 6 * 2 / 45  # Witten-Bell: home has 4 followers of 2 kinds
    rows = screen.table("ways")
    assert [row["from"] for row in rows] == ["home", "good", "gone"]
    assert float(rows[0]["adds"]) == pytest.approx(math.log10(after_home))
    assert screen.exported("score.tex").endswith("= {-0.92 + (-0.74)} = -1.66")
    assert "Greedy took ` good `" in screen.text


def decimals_in(latex):
    return [Decimal(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", latex)]


def test_the_numbers_of_a_sum_add_up_as_they_are_shown(open_page):
    longer = 0
    for step in range(1, 7):
        screen = open_page(PAGE, typed="43 47 4663 79338 4663", order=3, lmw=2.5, step=step)
        *_symbols, put_in, result = screen.exported("score.tex").split("=")
        before, weight, term = decimals_in(put_in)
        assert abs(before + weight * term - Decimal(result)) < Decimal("0.005")
        longer += term != round(term, 2)
    assert longer


def test_a_sum_has_no_more_decimals_than_it_needs():
    assert labels.decimals_for(labels.total, -0.921, -0.742) == 2
    assert labels.decimals_for(labels.total, -0.9241, -0.7442) == 3  # not 0.92 + 0.74 = 1.67
    assert labels.decimals_for(labels.total, -0.9222, -0.7429) == 4  # 1.665 could go either way


def test_the_back_trace_goes_from_the_last_word_to_the_first(open_page):
    steps = [quantities(open_page(PAGE, step=step)) for step in (5, 6, 7)]
    assert [step["word"] for step in steps] == ["home", "sweet", "home"]
    assert steps[-1]["previous_word"] == "<s>"


@pytest.mark.parametrize("room", [30, 100])
def test_a_figure_draws_or_counts_every_node_in_sight(room):
    search = keypad_search("4663 46 43 " * 6, order=3)
    for position in range(1, search.length + 1):
        focus = search.column(position)[-1]
        figure = trellis(search, Scene(position, focus.number, 0, search.greedy), room, rows=2)
        *_others, filled, waiting, omitted, targets = figure.data
        counted = sum(int(note.strip("+more ")) for note in omitted.text)
        in_sight = sum(len(search.column(at + 1)) for at in placing.window(search, focus, room))
        assert len(filled.text) + len(waiting.text) + counted == in_sight
        assert [str(focus.number)] in [list(one) for one in targets.customdata]


def test_a_clicked_box_leads_to_its_probability_and_can_be_forced(open_page):
    gone = keypad_search("4663 79338 4663").column(3)[-1]
    screen = open_page(PAGE, step=3, node=f"3.{gone.number}")
    assert quantities(screen)["word"] == "gone"
    screen.click("explain")
    probability = quantities(screen)["token_probability"]
    assert math.log10(probability) == pytest.approx(gone.step.lm_log10_prob)
    assert quantities(screen.tab("search").click("force"))["forced_text"] == "home sweet gone"


def test_forcing_a_word_costs_the_difference_of_two_sentences(open_page):
    lm = ngram.train(samples.greetings(), 2, ngram.WittenBell())
    best, forced = (lm.explain(f"{word} sweet home").log10_prob for word in ("home", "gone"))
    screen = open_page(PAGE, position=1, word="gone")
    assert quantities(screen)["cost"] == pytest.approx(best - forced)
    assert len(screen.table("best-paths")) == 9


@pytest.mark.parametrize(
    "typed", ["He is home.", "43 47 4663", "４３　４７　４６６３", "he 47 home"]
)
def test_words_and_digits_are_typed_alike(open_page, typed):
    assert quantities(open_page(PAGE, typed=typed))["best_text"] == "he is home"


def test_a_word_that_the_small_text_lacks_brings_the_real_one(open_page):
    assert quantities(open_page(PAGE, typed="thank you"))["best_text"] == "thank you"
    chosen = open_page(PAGE, typed="he is happy", model="greetings")
    assert "knows no word for** ` 42779 `" in chosen.text
    assert quantities(chosen)["best_text"] == "he is <unk>"


@pytest.mark.parametrize("typed", ["xian zai shi dian", "XianZaiShiDian", "现在十点"])
def test_the_small_pinyin_example_needs_no_extra(open_page, without_chinese, typed):
    found = quantities(open_page(PAGE, task="pinyin", typed=typed))
    assert (found["best_text"], found["greedy_text"]) == ("现在十点", "现在是点")


@pytest.mark.parametrize("link", [{"task": "pinyin", "typed": "bei jing"}, {"test": "pinyin"}])
def test_real_chinese_asks_for_the_extra(open_page, without_chinese, link):
    screen = open_page(PAGE, **link)
    assert "pip install" in screen.text
    assert screen.click("without-it").wait_for_jobs().charts


def test_chinese_is_cut_beside_longest_match(open_page, without_chinese):
    found = quantities(open_page(PAGE, task="unspaced", typed="他说的确实在理"))
    assert found["best_text"] == "他 说 的 确实 在理"
    assert found["longest_match_text"] == "他 说 的确 实在 理"
    assert found["best_score"] > found["longest_match_score"]


def test_an_example_replaces_the_line(open_page):
    screen = open_page(PAGE, step=3).click("example.1")
    assert screen.link == {"typed": TASKS["keypad"].examples[1]}


def test_an_own_map_and_text_give_the_librarys_path_and_travel_in_the_link(open_page):
    screen = open_page(PAGE, tab="data").paste("map", MAP).paste("train", "a c\na c\nb a")
    lm = ngram.train(text.parse("a c\na c\nb a"), 2, ngram.WittenBell())
    expected = lm.explain("a c").log10_prob + math.log10(0.25)
    assert quantities(screen)["best_score"] == pytest.approx(expected)
    again = open_page(PAGE, **screen.link)
    assert [row["word"] for row in again.table("best-path")] == ["a", "c", "</s>"]
    again.check_snippet()


@pytest.mark.parametrize(
    ("link", "model"),
    [({}, "greetings"), ({"typed": "thank you"}, "union"), ({"task": "pinyin"}, "characters")],
)
@pytest.mark.parametrize("entries", ["x good home", "x nation congress"])
def test_a_new_map_leaves_the_model_as_it_was(open_page, link, model, entries):
    screen = open_page(PAGE, tab="data", **link).upload("map", "mine.txt", entries.encode())
    screen.set("typed", "x")
    assert screen.app.session_state["visit"].subjects["model"] == screen.link["model"] == model


def test_saved_work_has_an_uploaded_map(open_page):
    screen = open_page(PAGE, tab="data").upload("map", "mine.txt", b"x good home\ny sweet")
    again = opened(open_page, "work.zip", saved_from(screen), PAGE)
    assert quantities(again)["best_text"] == "home sweet"


def test_a_model_file_is_used(open_page):
    file = io.BytesIO()
    ngram.write_arpa(ngram.train(text.parse("hood hood\nhood"), 2, ngram.WittenBell()), file)
    screen = open_page(PAGE, tab="data", typed="4663").upload("lm", "mine.arpa", file.getvalue())
    assert quantities(screen)["best_text"] == "hood"
    assert screen.tab("origin").errors == []


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"task": "map", "typed": "w ? h"}, "Not in the map:** ` ? `"),
        ({"typed": "79338 4663", "smoothing": "mle", "model": "greetings"}, "into ` 79338 ` has"),
        ({"typed": "4663 79338", "smoothing": "mle", "model": "greetings"}, "into ` </s> ` has"),
        ({"map.text": "x a 0", "typed": "x"}, "No path"),
        ({"map.text": "x"}, "line 1"),
        ({"typed": " "}, "the line is empty"),
    ],
)
def test_a_line_without_a_good_path_gets_a_clear_result_in_every_view(open_page, link, said):
    screen = open_page(PAGE, **link)
    assert said in screen.text
    for view in ("origin", "force", "data", "code"):
        screen.tab(view)


def test_words_stay_text(open_page):
    link = {"map.text": "x <b>$a$", "train.text": "<b>$a$"}
    assert any("&lt;b&gt;&#36;a&#36;" in label for label in labels_of(open_page(PAGE, **link)))


def test_a_long_line_is_shown_whole_and_drawn_in_part(open_page):
    screen = open_page(PAGE, typed="home sweet " * 150, step=200)
    assert screen.exported("best-path.txt") == ("home sweet " * 150).strip()
    assert len(labels_of(screen)) < 40
    assert screen.charts[0]["layout"]["xaxis"]["ticktext"][0].startswith("<b>… ")


@pytest.mark.parametrize(("test", "worst"), [("keypad", "1"), ("unspaced", "longest_match")])
def test_context_gets_more_held_out_words_right(open_page, test, worst):
    screen = open_page(PAGE, test=test, meant="Thank you.").wait_for_jobs()
    found = quantities(screen)
    assert 0.5 < found[f"share_{worst}"] < found["share_2"] < 1
    assert "thank you" in screen.app.get("html")[0].proto.body


def test_the_methods_are_tested_on_the_visitors_own_text(open_page):
    screen = open_page(PAGE, test="keypad").paste("sentences", "Thank you. We thank zzyzx!")
    assert quantities(screen.wait_for_jobs())["share_2"] == 4 / 5
    assert "do not know 1 of its 5 tokens" in screen.text
    assert "we thank zzyzx" in screen.app.get("html")[0].proto.body
    screen.paste("sentences", "<s> thank you </s>").set("test", "unspaced").wait_for_jobs()
    assert quantities(screen)["share_2"] == 1
    assert "later speeches" in screen.paste("sentences", "").wait_for_jobs().text


@pytest.mark.parametrize(("line", "cause"), [(b"?!", "no words"), (b"we go. ", "100,000")])
def test_a_test_text_that_cannot_be_used_is_refused(open_page, line, cause):
    screen = open_page(PAGE, test="keypad").upload("sentences", "test.txt", line * 50_001)
    assert cause in screen.errors[0]


def test_the_code_view_shows_what_ran(open_page, check_code_views):
    check_code_views(
        open_page(PAGE, lmw=2.0, eos=0),
        open_page(PAGE, task="pinyin"),
        open_page(PAGE, task="unspaced", model="words"),
        open_page(PAGE, task="map"),
    )


def test_a_line_with_its_own_markers_has_the_same_score(open_page):
    plain, marked = (
        quantities(open_page(PAGE, task="map", typed=typed)) for typed in ("w g", "<s> w g </s>")
    )
    assert (marked["best_text"], marked["best_score"]) == ("we go", plain["best_score"])


def test_the_code_shows_the_shortlist(open_page):
    screen = open_page(PAGE, tab="code")
    assert any("def shortlist(" in block.value for block in screen.app.code)
