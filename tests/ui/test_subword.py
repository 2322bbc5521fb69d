import io
import re
import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from lmedu import named_files, subword, text
from lmedu.ui.kit import jobs
from lmedu.ui.subword import analogy, data, models

REFERENCE = Path(__file__).parents[1] / "subword" / "reference"
TABS = ("pieces", "why", "map", "train", "training", "data", "try", "code")


@pytest.fixture(scope="module", autouse=True)
def trained_samples():
    models.warm_up()
    models.sample("union", True), models.sample("union", False)


def neighbours(screen):
    return [row["word"] for row in screen.tab("pieces").table("neighbours")]


def test_the_page_opens_on_a_typo_next_to_its_word(open_page):
    screen = open_page("subword")
    assert "**not in the vocabulary**" in screen.text and "24 pieces" in screen.text
    assert neighbours(screen)[0] == "government"
    shares = sum(float(row["share"]) for row in screen.tab("why").table("shares"))
    screen.tab("pieces")
    assert shares == pytest.approx(float(screen.table("neighbours")[0]["cosine"]), abs=1e-5)
    assert screen.exported("cosine.tex").endswith(f"{{{shares:.3f}}}")


def test_switching_pieces_off_re_ranks_the_neighbours_and_is_in_the_link(open_page):
    screen = open_page("subword", off="0-1-2-3-4").set("piece", 5).click("toggle")
    assert screen.link["off"] == "0-1-2-3-4-5" and "18 pieces" in screen.text
    assert neighbours(screen)[0] != "government"
    screen.check_snippet()
    assert neighbours(screen.tab("pieces").click("all-on"))[0] == "government"


def test_the_answer_says_when_the_own_row_is_switched_off(open_page):
    assert "Without its own row, the 15 pieces" in open_page("subword", word="school", off=0).text


def test_without_subwords_only_known_words_have_vectors(open_page):
    screen = open_page("subword").set("subwords", False)
    assert "no vector at all" in screen.text
    assert "schools" in neighbours(screen.set("word", " School "))


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"subwords": 0},
        {"model": "chinese"},
        {"model": "chinese-long"},
        {"model": "chinese", "subwords": 0, "word": "语言", "other": "nothing"},
        {"word": "<s>$x$`'\"\\", "other": "![](x)", "a": "=1+1", "sentence": "<s> the </s> war"},
        {"word": "</s>"},
        {"word": "a", "off": "0-1"},
    ],
    ids=str,
)
def test_every_tab_draws_and_the_snippet_reproduces_the_screen(open_page, link):
    screen = open_page("subword", **link)
    for tab in TABS:
        assert not screen.tab(tab).errors
    for shown in ("list", "analogy"):
        assert not screen.tab("map").set("show", shown).errors
    screen.check_snippet()


@pytest.mark.parametrize("word", ["", "two words", "x" * 500])
def test_what_is_not_one_word_gets_a_message_and_stays_typed(open_page, word):
    screen = open_page("subword").set("word", word)
    assert "type one word" in screen.errors[0] and screen.widget("word").value == word


def test_a_damaged_link_falls_back(open_page):
    screen = open_page("subword", model="gone", off="3-99", piece="x")
    assert screen.app.warning and neighbours(screen)[0] == "government"


def test_a_chinese_reader_walks_in_on_the_chinese_sample_but_a_link_stays_as_it_is(open_page):
    assert neighbours(open_page("subword", lang="zh"))[0] == "government"
    screen = open_page("home", lang="zh").go_to("subword")
    assert screen.link["model"] == "chinese" and "不在词表中" in screen.text


def test_the_analogy_and_the_map_say_what_they_found(open_page):
    screen = open_page("subword", tab="map")
    assert "of the 5** true" in screen.text
    assert "smaller" in screen.set("show", "analogy").exported("analogy.tex")


@pytest.mark.parametrize(
    "link", [{"off": "0-1-2-3-4-5"}, {"word": "school", "subwords": 0}, {"word": "school"}], ids=str
)
def test_the_map_has_the_neighbours_of_the_first_view(open_page, link):
    screen = open_page("subword", **link)
    first = neighbours(screen)
    assert [row["word"] for row in screen.tab("map").table("map")][1:] == first


def test_any_list_of_words_is_mapped(open_page):
    screen = open_page("subword", words="Army, navy，taxes tax;army  schooll")
    assert [row["word"] for row in screen.table("map")] == [
        "army",
        "navy",
        "taxes",
        "tax",
        "schooll",
    ]
    assert [row["its nearest"] for row in screen.table("nearest")][2:4] == ["tax", "taxes"]
    assert "Left out" in screen.set("subwords", False).text and len(screen.table("map")) == 4
    assert "at least two words" in screen.set("words", "army").errors[0]
    assert "has 41 words" in screen.set("words", " ".join(map(str, range(41)))).errors[0]


@pytest.mark.parametrize(
    ("name", "examples", "margin"),
    [("union", analogy.ENGLISH, 0.05), ("chinese", analogy.CHINESE, 0.03)],
)
def test_the_offered_analogies_win_by_a_clear_margin(open_page, name, examples, margin):
    screen = open_page("subword", model=name, show="analogy")
    for words, expected in examples.items():
        if expected != "queen":
            best, second = models.sample(name).analogies(*words, k=2)
            assert best.word == expected and best.cosine > second.cosine + margin
            assert "It works" in screen.click(f"example.{words[0]}").text


def test_a_word_that_the_model_learned_nothing_about_gets_no_confident_answer(open_page):
    model = models.sample("union")
    pairs = (chr(0x4E00 + number) + "国" for number in range(500))
    by_chance = next(word for word in pairs if model.word_vectors([word]).any())
    assert "only by chance" in open_page("subword", word=by_chance).text
    screen = open_page("subword", words=f"france spain army {by_chance}")
    assert "Placed by chance" in screen.text
    for word in (by_chance, "男人"):
        screen = open_page("subword", a="king", b=word, c="woman")
        assert "**no answer**" in screen.text and word in screen.text and not screen.charts
    assert "is nearest to" in open_page("subword", a="goverment", b="man", c="woman").text


def test_the_king_analogy_says_why_it_fails(open_page):
    text = open_page("subword", tab="map", a="king", b="man", c="woman").text
    assert "It fails" in text and "king 101, man 555, woman 67, queen 13" in text.replace("\\", "")
    assert "too rare" in text and "shares 6 of the 9 pieces" in text


def test_a_long_update_says_that_it_is_cut_and_exports_every_row():
    corpus = text.parse("a b c d e f g h i j k l", "spaces")
    model = subword.train(corpus, loss="softmax", min_count=1, epochs=1, buckets=100)
    step = subword.explain_step(model, ["a"], "b")

    def page(step):
        from lmedu.ui.subword import one_update

        one_update._draw_table(step, 300)

    app = AppTest.from_function(page, args=(step,)).run()
    assert app.markdown[0].value.startswith(f"10 of {len(step.asked)} rows")
    assert len(app.session_state["exports"]["update.csv"]().splitlines()) == len(step.asked) + 1


def test_released_links_to_the_train_tab_open_what_they_showed(open_page):
    update = open_page("subword", tab="train", step=3)
    assert "negative samples" in update.text and update.table("update")[0]["word"] == "every"
    assert open_page("subword", tab="train", epochs=2).widget("epochs").value == 2
    link = open_page("subword").tab("train").link
    assert open_page("subword", **link).table("update")


def test_one_update_steps_through_the_window(open_page):
    screen = open_page("subword", sentence="the zzzz good schools")
    assert [row["wanted"] for row in screen.table("update")] == list("100000")
    assert screen.table("update")[0]["word"] == "good"
    assert screen.put("step", 2).table("update")[0]["word"] == "schools"


def test_a_pasted_text_is_trained_explored_and_trained_again(open_page):
    screen = open_page("subword", tab="train", architecture="cbow")
    screen.paste("corpus", "We like café crème. They like green tea. We drink tea.")
    screen.click("train").wait_for("Trained 9 words").click("explore")
    assert "is in the vocabulary" in screen.set("word", "CAFE\u0301").text
    assert screen.tab("train").table("update")
    assert "cbow" in screen.tab("training").exported("settings.txt")
    assert "diverged" in screen.set("rate", 5.0).click("train").wait_for("lower it").errors[0]
    assert "is in the vocabulary" in screen.tab("pieces").text  # the first model stays


def test_a_chinese_text_is_cut_into_words_and_given_short_pieces(open_page):
    screen = open_page("subword", tab="train").paste(
        "corpus", "我们学习语言模型。他们学习语音识别。"
    )
    screen.click("train").wait_for("Trained").click("explore").set("word", "语言")
    assert "is in the vocabulary" in screen.text and "pieces of 1 to 2 characters" in screen.text


def test_training_survives_a_touched_control_until_it_is_cancelled(open_page):
    screen = open_page("subword", tab="train", epochs=200).click("train")
    job = screen.tab("pieces").set("word", "school").workspace.jobs["subword.train"]
    assert not job.done
    screen.tab("training").click("cancel").wait_for("Training was cancelled")
    assert job.result is None


def test_an_early_visitor_sees_the_loss_curve(open_page, monkeypatch):
    go_on = threading.Event()

    def work():
        yield subword.Progress(0.5, 1, 0.025, 2.5, 2.5, 1.0)
        go_on.wait(60)
        return ready

    ready, job = models.sample("union"), jobs.Job(work)
    monkeypatch.setattr(models, "sample_job", lambda name, subwords: job)
    screen = open_page("subword")
    assert "first launch" in screen.text and screen.charts[0]["data"][0]["y"] == [2.5]
    go_on.set()
    screen.wait_for("government")


@pytest.mark.parametrize("file", ["cbow.bin", "skipgram.vec", "supervised_char.ftz"])
def test_an_uploaded_model_takes_over_the_page(open_page, file):
    screen = open_page("subword", tab="data")
    screen.upload("vectors", file, (REFERENCE / file).read_bytes()).put("word", "baker")
    assert neighbours(screen) == list(subword.load(REFERENCE / file).neighbors("baker").words)
    assert ("has no pieces" in screen.tab("data").text) == file.endswith(".vec")
    if file.endswith(".ftz"):
        assert screen.set("line", "the cook").table("labels")[0]["label"] == "__label__kitchen"
    for tab in TABS:
        assert not screen.tab(tab).errors


def test_a_model_named_at_launch_opens_and_a_bad_one_is_named(open_page, monkeypatch):
    monkeypatch.setenv(named_files.VARIABLE, str(REFERENCE / "cbow.bin"))
    screen = open_page("subword", tab="data").set("vectors.other", "cbow.bin~named")
    assert "170 words in 10 dimensions" in screen.tab("pieces").text
    screen.tab("data").upload("vectors", "cut.bin", (REFERENCE / "cbow.bin").read_bytes()[:999])
    assert "cut short" in screen.errors[0]
    assert neighbours(screen.set("model", "union"))[0] == "government"


def test_word_pairs_are_scored_with_the_chosen_columns(open_page):
    rows = "w1;w2;like;unlike\nschool;schools;9,5;1\ngoverment;government;9;2\nschool;navy;1;8"
    screen = open_page("subword", tab="data").paste("pairs", rows)
    assert "Choose its columns" in screen.text
    screen.set("score", 2)
    scores = [(row["Spearman's rho"], row["pairs"]) for row in screen.table("similarity")]
    assert float(scores[0][0]) == pytest.approx(1) and [n for _, n in scores] == ["3", "2", "1"]
    assert float(screen.set("score", 3).table("similarity")[0]["Spearman's rho"]) < 0


def test_headings_choose_the_columns_of_word_pairs(open_page):
    rows = "w1,w2,raters,similarity\nschool,schools,3,9\nschool,navy,8,1"
    screen = open_page("subword", tab="data").paste("pairs", rows)
    assert float(screen.table("similarity")[0]["Spearman's rho"]) == pytest.approx(1)


def test_a_file_that_does_not_record_how_its_text_was_cut_asks(open_page):
    screen = open_page("subword", tab="data")
    screen.upload("vectors", "v.vec", b"2 2\nsun 1 0\nstar 1 1\n").put("word", "Sun")
    assert "does not record" in screen.text and "no vector at all" in screen.tab("pieces").text
    assert neighbours(screen.tab("data").set("cut", "prose")) == ["star"]
    assert "does not record" not in screen.tab("data").text


def opened(open_page, file, **link):
    screen = open_page("subword", tab="data")
    screen.upload("vectors", file, Path(file).read_bytes())
    for name, value in link.items():
        screen.put(name, value)
    return screen


def trained_on(open_page, pasted, **link):
    screen = open_page("subword", tab="train", dim=25, epochs=1, **link).paste("corpus", pasted)
    return screen.click("train").wait_for("Trained").click("explore")


def test_the_code_view_shows_what_ran(open_page, check_code_views, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(REFERENCE, tmp_path, dirs_exist_ok=True))
    pasted = "We like 'green' tea \\ and café. They like tea. " * 3
    screens = [
        opened(open_page, "skipgram.bin", word="bakerz"),
        opened(open_page, "cbow.bin", word="</s>"),
        opened(open_page, "skipgram.vec", word="unknown"),
        opened(open_page, "supervised_char.ftz", word="baker"),
        trained_on(open_page, pasted).tab("training").paste("corpus", "not yet trained on"),
        trained_on(open_page, pasted, architecture="cbow", lengths="none"),
    ]
    for loss in ("hs", "softmax"):
        model = subword.train(text.parse("a baker bakes bread"), dim=4, loss=loss, buckets=50)
        subword.save(model, tmp_path / f"{loss}.npz")
        screens.append(opened(open_page, f"{loss}.npz"))
    check_code_views(*screens)
    shown = [{name.rpartition(" ")[2] for name in screen.code_steps} for screen in screens]
    assert {"fnv1a", "WordPieces.vector", "Model.nearest", "negative_sampling"} < shown[0]
    assert not {"fnv1a", "update"} & shown[2] and "update" not in shown[3]
    assert "train_windows" in shown[4] - shown[0] and "fnv1a" not in shown[5]
    assert "hierarchical_softmax" in shown[6] and "every_output" in shown[7]


def test_the_snippet_makes_the_update_that_the_train_tab_shows(open_page):
    screen = open_page("subword", tab="train", sentence="the zzzz good schools", step=2)
    before, after = re.search(
        r"loss goes from \*\*(.*?)\*\* to \*\*(.*?)\*\*", screen.text
    ).groups()
    screen.check_snippet()
    assert f"the -> schools\nloss {before}, then {after}" in screen.exported("snippet-output.txt")


def test_the_downloads_say_which_model_they_hold(open_page):
    screen = open_page("subword", tab="train").paste("corpus", "__label__a We like green tea.")
    assert "trains a classifier" in screen.text
    screen.click("train").wait_for("Trained").tab("data")
    assert "are for: **` pasted-skipgram.npz `**" in screen.text
    assert "are for: **State of the Union**" in screen.set("model", "union").text


def test_a_word_that_is_read_as_another_says_so(open_page):
    assert "is read as" in open_page("subword", word="U.S.").text
    assert "is read as" not in open_page("subword", word="School").text


def test_the_projector_download_holds_both_files():
    file = io.BytesIO()
    data._projector_zip(models.sample("chinese"), file)
    assert "语言\n" in zipfile.ZipFile(file).read("metadata.tsv").decode()


def test_a_nonsense_word_opens_on_a_piece_that_explains_its_neighbours(open_page):
    assert "also holds a piece of" in open_page("subword", word="xqzjk").text


@pytest.mark.parametrize("tab", ["pieces", "why", "map", "train", "training", "data", "code"])
def test_every_view_opens_on_a_phone(open_page, tab):
    screen = open_page("subword", model="chinese").on_a_phone().tab(tab)
    assert screen.link.get("tab", "pieces") == tab
    assert not screen.errors


def test_a_table_that_scrolls_says_so(open_page):
    screen = open_page("subword", model="chinese", show="list", present=1)
    assert "Scroll the table for all 11 words" in screen.text
    assert "Scroll" not in screen.set("words", "英语 法语 红茶").text


def test_a_phone_keeps_the_words_of_an_analogy_in_sight(open_page):
    screen = open_page("subword", model="chinese", show="analogy").on_a_phone()
    assert len(screen.app.text_input) == 3
    assert not any(fold.text_input for fold in screen.app.expander)


def test_a_phone_gets_a_narrow_table_of_the_update_and_a_whole_export(open_page):
    screen = open_page("subword", model="chinese", step=1).on_a_phone()
    table = next(e.proto.body for e in screen.app.get("html") if "<table>" in e.proto.body)
    assert table.count("</th>") == 4 and ">after<" in table
    assert len(screen.table("update")[0]) == 6


def test_a_sentence_that_is_cut_says_so(open_page):
    screen = open_page("subword", model="chinese", sentence="学生 " * 12)
    assert "Only the first" not in screen.text
    assert "Only the first 12" in screen.set("sentence", "学生 " * 13).text


def test_an_error_names_its_box(open_page):
    assert "subtract" in open_page("subword", model="chinese", b="牛奶 鸡蛋").errors[0]


def test_the_printed_shares_add_up_to_the_printed_cosine(open_page):
    formula = open_page("subword", word="unemploymint", tab="why").exported("shares.tex")
    common, rest, cosine = map(float, re.findall(r"-?\d\.\d{3}", formula))
    assert common + rest == pytest.approx(cosine)
