import gzip
import io
import math
import random

import pytest

from lmedu import ngram, text
from lmedu.ngram.explain.comparison import METHODS
from lmedu.samples import ngram as samples
from lmedu.ui.ngram.chinese import NEEDS
from lmedu.ui.sentence.presets import PRESETS

ODD = "<s> <unk> $x$ * `a` \\ :red[a] ![](x) <script> =1+1 'q\" {x} %{y}"


def probabilities(screen):
    return [float(row["probability"]) for row in screen.table("tokens")]


def arpa(smoothing=None, order=3):
    file = io.BytesIO()
    ngram.write_arpa(ngram.train(samples.tea(), order, smoothing or ngram.WittenBell()), file)
    return file.getvalue()


def test_it_opens_on_one_ninth(open_page):
    screen = open_page("sentence")
    chain = r"\frac{2}{3} \times \frac{2}{3} \times \frac{1}{2} \times \frac{1}{2} = \frac{1}{9}"
    assert chain in screen.text
    assert "logprob= -0.9542425 ppl= 1.732051 ppl1= 2.080084" in screen.exported("trace.txt")
    assert "we do not drink cold milk and coffee" in screen.text
    bars, expected = screen.charts
    assert bars["data"][0]["y"] == pytest.approx([2 / 3, 2 / 3, 1 / 2, 1 / 2])
    in_bits = screen.set("show", "bits").charts[0]
    assert in_bits["data"][0]["y"] == pytest.approx([math.log2(3 / 2)] * 2 + [1] * 2)
    assert "sums to 1.000" in str(expected)


def test_the_selected_token_fills_the_formula_and_shows_its_occurrences(open_page):
    screen = open_page("sentence").put("token", 2)
    assert r"c(\text{we like})" in screen.exported("formula.tex")
    screen.tab("origin")
    assert "` we like ` is 2" in screen.text and "` we ` and any next word, 3" in screen.text
    assert screen.link == {"token": "2", "tab": "origin"}
    assert "token" not in screen.set("sentence", "tea").link


def test_the_debug_print_has_three_levels(open_page):
    screen = open_page("sentence").set("show", "print")
    assert "p( we" in screen.text
    assert "p( we" not in screen.set("debug", 1).exported("trace.txt")
    assert "] / 1\n" in screen.set("debug", 3).exported("trace.txt")


def test_backing_off_shows_a_rung_for_each_order(open_page):
    screen = open_page("sentence", order=3, smoothing="witten-bell", sentence="tea we do", token=3)
    assert "the 3-gram is missing, so the 2-gram is used" in screen.text
    prob = probabilities(screen)[2]
    assert "3-gram ` tea we do ` is missing" in screen.tab("origin").text
    assert "2-gram ` we do ` is found" in screen.put("rung", 2).text
    assert "the count of ` we do ` is 1" in screen.text
    assert float(screen.table("ladder")[0]["probability"]) == pytest.approx(prob)


def test_a_zero_and_an_unknown_word_are_named_and_drawn_apart(open_page):
    screen = open_page("sentence", sentence="we green like we")
    assert "` green ` is not in the vocabulary" in screen.text and "**∞**" in screen.text
    ticks = screen.charts[0]["layout"]["xaxis"]["ticktext"]
    assert ticks[1].endswith("unknown") and ticks[3].endswith("P = 0")


def test_srilms_convention_makes_an_infinite_perplexity_finite(open_page):
    screen = open_page("sentence", sentence="we like green tea")
    assert "**∞**" in screen.text
    assert "**1.65**" in screen.put("convention", "srilm").text


def test_chinese_opens_on_chinese_and_needs_no_spaces(open_page):
    screen = open_page("home", lang="zh").go_to("sentence")
    assert screen.link["preset"] == "everyday"
    screen.set("preset", "chinese")
    spaced = screen.set("sentence", "中国 人民 解放军 热爱 人民").exported("trace.txt")
    assert screen.set("sentence", "中国人民解放军热爱人民").exported("trace.txt") == spaced
    screen.check_snippet()


@pytest.mark.parametrize("preset", ["tea", "union", "chinese", "fable"])
def test_the_snippet_reproduces_each_preset(open_page, preset):
    open_page("sentence", preset=preset).check_snippet()


@pytest.mark.parametrize("method", METHODS)
def test_the_snippet_reproduces_each_smoothing_of_odd_text(open_page, method):
    link = {"train.text": f"{ODD}\nwe {ODD}", "tokens": "spaces", "smoothing": method, "unk": 1}
    screen = open_page("sentence", sentence=ODD, order=3, backoff=1, discount=0.5, **link)
    assert not screen.errors and "<script>" not in str(screen.charts)
    screen.check_snippet()


def test_the_code_view_shows_what_ran(open_page, check_code_views, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    links = [{"smoothing": method, "order": 3} for method in METHODS]
    links += [
        {},
        {"order": 1},
        {"order": 1, "smoothing": "kneser-ney", "convention": "nltk"},
        {"order": 6, "smoothing": "witten-bell", "backoff": 1, "convention": "srilm"},
        {"sentence": "we like cocoa"},
        {"preset": "fable", "lang": "zh"},
        {"train.text": "A cat sat. A dog sat.", "unk": 2},
    ]
    screens = [open_page("sentence", **link) for link in links]
    binary = io.BytesIO()
    ngram.save(ngram.train(samples.tea(), 2, ngram.Lidstone(0.1)), binary)
    files = {"3.arpa": arpa(), "1.arpa": arpa(order=1), "lm.npz": binary.getvalue()}
    for name, data in (files | {"train.txt": b"a cat sat"}).items():
        (tmp_path / name).write_bytes(data)
        box = "model" if name in files else "train"
        screens.append(open_page("sentence", tab="data").upload(box, name, data))
    check_code_views(*screens)
    names = [step.rpartition(" ")[2] for step in screens[-4].code_steps]
    assert names == ["lookup", "score_tokens", "chain_rule", "perplexity"]
    assert screens[0].code_steps[0].endswith("count_levels")


def test_a_typed_sentence_and_its_smoothing_outlast_a_model_file(open_page):
    screen = open_page("sentence", tab="data", smoothing="lidstone", sentence="tea we like")
    screen.upload("model", "lm.arpa", arpa())
    assert screen.exported("trace.txt").startswith("tea we like\n")
    link = screen.click("model.remove").link
    assert (link["sentence"], link["smoothing"]) == ("tea we like", "lidstone")


def test_the_newer_of_a_text_and_a_model_is_shown(open_page):
    screen = open_page("sentence", tab="data").upload("model", "lm.arpa", arpa())
    assert "Trained on ` a cat sat `" in screen.upload("train", "a.txt", b"a cat sat").text
    assert "Trained on" not in screen.click("model.remove").upload("model", "b", arpa()).text


def test_two_typed_sentences_are_said_to_be_scored_as_one(open_page):
    screen = open_page("sentence", **{"train.text": "A cat sat. A dog sat."})
    assert "scored as one" not in screen.text
    assert "These 2 sentences" in screen.set("sentence", "A cat sat. A dog sat.").text


def test_generation_is_seeded_stepped_and_marks_what_it_copied(open_page):
    screen = open_page("sentence", tab="generate", prefix="we do")
    assert "After ` do `, the random number falls on ` not `" in screen.text
    assert screen.exported("generated.txt") == "we do not drink cold milk and coffee"
    assert "word for word" in screen.put("step", 7).text
    assert screen.click("another").link == {"tab": "generate", "prefix": "we do", "seed": "1"}
    assert "no word can follow" in screen.set("prefix", "green").errors[0]


def test_your_text_drives_the_first_screen(open_page):
    screen = open_page("sentence", tab="data").paste("train", "A cat sat. A dog sat.")
    assert [row["word"] for row in screen.table("tokens")] == ["a", "cat", "sat", "</s>"]
    assert probabilities(screen.set("smoothing", "mle")) == pytest.approx([1, 0.5, 1, 1])
    assert len(probabilities(screen.set("tokens", "characters"))) == 10


def test_an_arpa_file_scores_as_the_model_that_wrote_it(open_page):
    trained = open_page("sentence", order=3, smoothing="witten-bell", sentence="we like milk")
    screen = open_page("sentence", tab="data").upload("model", "lm.gz", gzip.compress(arpa()))
    screen.set("sentence", "we like milk")
    assert probabilities(screen) == pytest.approx(probabilities(trained), rel=1e-5)
    assert "is missing" in screen.tab("origin").set("token", 3).text
    assert "ngram.load('lm.gz')" in screen.tab("code").exported("snippet.py")


@pytest.mark.parametrize("convention", ngram.CONVENTIONS)
def test_our_arpa_file_brings_its_tokens_and_convention(open_page, convention):
    corpus, file = text.parse("We like tea. They like coffee.", "prose"), io.BytesIO()
    ngram.write_arpa(lm := ngram.train(corpus, 3, ngram.WittenBell(), convention), file)
    screen = open_page("sentence", tab="data").upload("model", "lm.arpa", file.getvalue())
    wanted = [token.prob for token in lm.explain("We like coffee!").tokens]
    assert probabilities(screen.set("sentence", "We like coffee!")) == pytest.approx(wanted, 1e-5)
    assert str(lm.convention.description) in screen.text


def test_the_visitor_says_how_another_tools_text_was_cut(open_page):
    screen = open_page("sentence", tab="data").upload("model", "lm.arpa", arpa())
    wanted = probabilities(screen.set("sentence", "we like tea"))
    assert probabilities(screen.set("sentence", "We like tea.")) != wanted
    assert probabilities(screen.set("model.tokens", "prose")) == wanted
    assert "1 sentences, 3 words, 0 OOVs" in screen.tab("test").paste("test", "We like TEA!").text
    assert "with_tokens('prose')" in screen.tab("code").exported("snippet.py")


def test_what_was_mended_in_a_model_file_is_said(open_page):
    edited = arpa().replace(b"\\1-grams:\n", b"\\1-grams:\n-1 tea\n")
    screen = open_page("sentence", tab="data").upload("model", "lm.arpa", edited)
    assert "the header says" in screen.text and "is also on line" in screen.text


def test_a_truncated_model_gets_a_message_and_can_be_removed(open_page):
    screen = open_page("sentence", tab="data").upload("model", "lm.arpa", arpa()[:400])
    assert "lm.arpa" in screen.errors[0] and "line" in screen.errors[0]
    assert not screen.click("model.remove").errors


def test_contexts_that_do_not_sum_to_one_are_listed(open_page):
    screen = open_page("sentence", tab="data", check="sums")  # as released links have it
    assert "sum to 1, within" in screen.text
    assert screen.tab("data").link == {"tab": "data"}
    lines = arpa(order=2).decode().split("\n")
    broken = ["-0.001\twe like" if line.endswith("\twe like") else line for line in lines]
    screen.upload("model", "lm.arpa", "\n".join(broken).encode()).tab("test").set("check", "sums")
    assert [row["context"] for row in screen.table("sums")] == ["we"]


def test_the_hardest_test_sentence_opens_its_trace(open_page):
    screen = open_page("sentence", tab="test", smoothing="witten-bell")
    screen.paste("test", "we like tea\nmilk drink we")
    assert "2 sentences, 6 words, 0 OOVs" in screen.exported("test-totals.txt")
    assert screen.click("hard.0").exported("trace.txt").startswith("milk drink we\n")
    screen.tab("test").paste("test", "We Like Tea.")
    assert "3 words, 0 OOVs" in screen.text
    assert "another case" in screen.set("test.tokens", "spaces").text


@pytest.mark.parametrize("preset", [name for name in PRESETS if not NEEDS.get(name)])
def test_each_preset_has_a_test_text_with_a_finite_perplexity(open_page, preset):
    screen = open_page("sentence", tab="test", preset=preset, smoothing="witten-bell")
    assert screen.charts and "Perplexity is **" in screen.text and "∞" not in screen.text


def test_a_counts_file_gives_perplexity_and_entropy(open_page):
    screen = open_page("sentence", check="counts").paste("counts", "like tea 2")
    assert "ppl= 2 " in screen.exported("counts-perplexity.txt")
    assert "logprob=" in screen.exported("counts-entropy.txt")
    assert "line 1" in screen.paste("counts", "like tea").errors[0]


def test_bad_input_gets_a_message_and_stays(open_page):
    assert "no words" in open_page("sentence", sentence=" ").errors[0]
    screen = open_page("sentence", smoothing="interpolated", weights="0.5 0.9")
    assert "add up to 1.4" in screen.errors[0] and screen.link["weights"] == "0.5 0.9"
    for typed in ("0.25, 0.75", "0.25,0.75", "0,25 0,75", "25% 75%"):
        assert not screen.put("weights", typed).errors
    assert "damaged" in open_page("sentence", order=99, token=-1).text


def test_a_long_sentence_is_drawn_ten_tokens_at_a_time(open_page):
    screen = open_page("sentence", sentence="tea we like " * 100, token=155)
    assert screen.charts[0]["layout"]["xaxis"]["tickvals"] == list(range(150, 160))


@pytest.mark.parametrize(
    ("link", "word"),
    [({}, "we"), ({"sentence": "we drink coffee"}, "drink"), ({"preset": "union"}, "coffee")],
)
@pytest.mark.parametrize("present", [0, 1])
def test_the_same_token_is_selected_at_a_desk_and_in_a_talk(open_page, link, word, present):
    screen = open_page("sentence", present=present, **link)
    assert screen.exported("formula.tex").startswith(rf"P(\text{{{word}}}")


def test_a_thousand_draws_pile_up_into_the_distribution(open_page):
    screen = open_page("sentence", draw="pile", prefix="We")
    assert sum(screen.charts[0]["data"][1]["x"]) == 1
    heaps, shares = (chart["data"][1]["x"] for chart in screen.put("step", 17).charts)
    assert heaps == [int(row["count"]) for row in screen.table("pile")[:2]]
    assert sum(heaps) == 1000
    assert shares == pytest.approx([2 / 3, 1 / 3], abs=0.05)
    assert "no word can follow" in screen.set("prefix", "green").errors[0]


def test_on_a_phone_the_bars_lie_sideways(open_page):
    bars = open_page("sentence").on_a_phone().charts[0]["data"][0]
    assert bars["x"] == pytest.approx([2 / 3, 2 / 3, 1 / 2, 1 / 2])


@pytest.mark.parametrize("preset", ["chinese", "homophones"])
def test_rescoring_opens_a_trace_in_the_same_model(open_page, preset):
    from lmedu.ui.rescoring.setting import preset_model

    screen = open_page("rescoring", preset=preset).click("trace")
    sentence = screen.app.session_state["visit"].pages["sentence"].values["sentence"]
    theirs = preset_model("chinese" if preset == "chinese" else "union3")
    assert screen.exported("trace.txt") == str(theirs.explain(sentence))


def test_any_link_gives_a_page_or_a_message(open_page):
    values = {
        "train.text": ["", "a", "<s>", "</s> <s> <unk>\n-pau-", "## x", "!?", ODD, "你好世界"],
        "tokens": ["prose", "spaces", "characters"],
        "sentence": ["a", "<s>", "</s>", "<s> </s>", "-pau-", "## x", ODD, "a <s> a", "我"],
        "order": [1, 2, 3, 6],
        "smoothing": list(METHODS),
        "gamma": [0, 10],
        "convention": ["textbook", "srilm", "nltk"],
        "unk": [0, 1, 5],
        "backoff": [0, 1],
        "debug": [1, 2, 3],
        "tab": ["trace", "trace", "origin", "generate", "test", "data", "code"],
        "draw": ["sentence", "pile"],
        "show": ["probability", "bits", "print"],
        "check": ["test", "different", "sums"],
        "test.text": ["", "a <s> b\n</s>", "## x", "<s>", ODD],
    }
    chance = random.Random(0)
    drawn = 0
    for _ in range(40):
        screen = open_page("sentence", **{name: chance.choice(v) for name, v in values.items()})
        has_result = bool(screen.app.session_state["exports"]) or "sum to 1" in screen.text
        assert has_result or screen.errors or "Paste or upload" in screen.text
        drawn += has_result
    assert drawn >= 15


def test_warming_up_trains_the_model_that_the_real_preset_opens_on(open_page, monkeypatch):
    from lmedu.ui.sentence import warm_up

    warm_up()
    monkeypatch.setattr(ngram, "train", None)
    assert "the weakest link is ` coffee `" in open_page("sentence", preset="union").text


@pytest.mark.parametrize(
    ("sentence", "hint"),
    [("We like tea", "` We ` is not in the vocabulary, but ` we ` is"), ("Tea.", "but ` tea ` is")],
)
def test_a_capital_or_a_full_stop_is_named_as_the_cause_of_a_zero(open_page, sentence, hint):
    link = {"train.text": samples.TEA, "tokens": "spaces", "sentence": sentence}
    assert hint in open_page("sentence", **link).text


@pytest.mark.parametrize(
    ("preset", "typed", "plain"),
    [
        ("tea", "We like tea.", "we like tea"),
        ("tea", "“Tea,we LIKE” !", "tea we like"),
        ("tea", "We like Cocoa…", "we like cocoa"),
        ("tea", "Tea - we like", "tea we like"),
        ("union", "The state of our Union is strong.", "the state of our union is strong"),
        ("chinese", "中国人民，热爱和平。", "中国 人民 热爱 和平"),
        ("fable", "我 喜欢 语言 模型！", "我 喜欢 语言 模型"),
    ],
)
def test_a_preset_reads_a_sentence_as_people_type_it(open_page, preset, typed, plain):
    screen = open_page("sentence", preset=preset, sentence=typed)
    wanted = open_page("sentence", preset=preset, sentence=plain).exported("trace.txt")
    assert screen.exported("trace.txt") == wanted
    screen.check_snippet()


@pytest.mark.parametrize("space", ["\u3000", "\u00a0", ""])
def test_chinese_may_be_typed_with_any_space_or_none(open_page, space):
    words = ["美国", "人民", "热爱", "和平"]
    screen = open_page("sentence", preset="chinese", sentence=space.join(words))
    unknown = "美国" if space else "美 国"
    assert screen.exported("trace.txt").startswith(f"{unknown} 人民 热爱 和平\n")


def test_a_long_sentence_and_a_long_context_fit_the_projector(open_page):
    sentence = "we do not drink cold milk and coffee and coffee and coffee"
    screen = open_page("sentence", sentence=sentence, order=6, token=13, present=1)
    assert len(screen.charts[0]["layout"]["xaxis"]["tickvals"]) == 10
    assert r"c(\text{coffee} \ldots " in screen.exported("formula.tex")


def test_a_kneser_ney_formula_is_explained_and_keeps_its_numbers_on_one_line(open_page):
    screen = open_page("sentence", **{"train.text": "the dog barks\nthe dog runs\na cat runs"})
    assert "the 2-gram is found, and mixed with shorter ones" in screen.text
    assert "are the discounts taken from their counts" in screen.text
    assert r" = {\textcolor" in screen.exported("formula.tex")
    assert r"\cdot\nobreak" in screen.on_a_phone().exported("formula.tex")


def test_the_caption_of_a_pile_names_the_word_of_the_formula(open_page):
    screen = open_page("sentence", draw="pile", prefix="we", step=2)
    assert "the formula follows the likeliest, ` like `" in screen.text


def test_the_way_out_of_an_infinite_perplexity_stands_under_the_test_text(open_page):
    screen = open_page("sentence", **{"test.text": "we like birds"})
    column = next(column for column in screen.app.columns if column.text_area)
    assert any("Without the zeros" in line.value for line in column.markdown)


def test_on_a_phone_the_beginning_comes_first_of_the_folded_controls(open_page):
    screen = open_page("sentence", tab="generate").on_a_phone()
    fold = next(fold for fold in screen.app.expander if fold.label == "More settings")
    assert fold.children[0].text_input[0].label == "Begin with"


@pytest.mark.parametrize(
    "link", [{}, {"preset": "union"}, {"test.text": "We like tea.\nwe <s> do"}]
)
def test_the_snippet_of_a_test_text_gives_the_totals_of_its_view(open_page, link):
    screen = open_page("sentence", tab="test", code="test", **link)
    totals = screen.exported("test-totals.txt")
    screen.check_snippet()
    assert screen.exported("snippet-output.txt") == totals
