"""/compare, with n-gram models and tables. Transformers are in tests/extras/neural/."""

import io
import math
from unittest.mock import Mock

import pytest

from lmedu import language, neural, ngram, text
from lmedu.neural import named
from lmedu.samples import compare as samples
from lmedu.ui.compare import candidates, work
from lmedu.ui.compare.plans import Plan
from lmedu.ui.kit import jobs, server
from lmedu.ui.ngram.models import Settings

TABLE = "context,word,probability\n<s>,tea,1\ntea,tea,1/4\ntea,</s>,3/4"
TEN = [*samples.held_out("tea"), *samples.held_out("coffee")]


def trained(name, order=2):
    return ngram.train(samples.corpus(name), order, ngram.WittenBell())


def bits(screen, name):
    return [float(row[f"{name}: bits"]) for row in screen.table("words")]


def test_it_opens_on_two_bigram_models_and_marks_the_largest_disagreement(open_page):
    screen = open_page("compare")
    for name, sample in {"A": "tea", "B": "coffee"}.items():
        tokens = trained(sample).explain("we drink hot tea").tokens
        assert bits(screen, name) == pytest.approx([token.surprisal for token in tokens])
    assert "**A** is less surprised" in screen.text
    rows = screen.table("words")
    largest = max(rows, key=lambda row: float(row["difference"]))["word"]
    labels = screen.charts[0]["layout"]["xaxis"]["ticktext"]
    assert [label for label in labels if "▲" in label] == [f"<b>{largest}</b><br>▲ differs most"]


def test_each_side_has_its_own_order_and_opens_into_its_counts(open_page):
    screen = open_page("compare", b="tea").set("b.order", 1).set("b.smoothing", "mle")
    assert bits(screen, "B")[0] == pytest.approx(-math.log2(4 / 23))  # 18 words and 5 ends
    assert bits(screen, "A") == bits(open_page("compare"), "A")
    assert "23" in screen.exported("B-1.tex")


def test_two_prose_models_pay_nothing_for_capitals_but_one_beside_characters_does(open_page):
    assert bits(open_page("compare", sentence="We drink hot tea!"), "A") == pytest.approx(
        bits(open_page("compare"), "A")
    )
    screen = open_page("compare", sentence="We drink", **{"b.tokens": "characters"})
    assert "dropped" in screen.exported("A.tex")


def test_the_chinese_example_is_cut_into_known_words(open_page):
    screen = open_page("compare", preset="chinese")
    assert [row["word"] for row in screen.table("words")] == ["我们", "常常", "买", "绿茶", "</s>"]
    assert {row["unknown words"] for row in screen.tab("test").table("totals")} == {"0"}


def test_a_test_set_has_an_interval_and_no_perplexity_and_a_line_opens(open_page):
    screen = open_page("compare", tab="test")
    expected = language.compare({"A": trained("tea"), "B": trained("coffee")}, TEN)
    shown = {row["model"]: float(row["bits per byte"]) for row in screen.table("totals")}
    assert shown == pytest.approx(expected.bits_per_byte)
    gap = expected.interval("A", "B")
    assert f"A − B is −{-gap.low:#.3g} to {gap.high:#.3g}: it may be chance" in screen.text
    assert "perplexity" not in screen.exported("totals.csv") + str(screen.charts)
    worst = expected.differing(1)[0]
    screen.set("open", str(worst))
    assert (screen.link["tab"], screen.link["sentence"]) == ("sentence", TEN[worst])


def test_the_mixing_curve_is_what_compare_gives_the_mixture(open_page):
    lines = [*TEN, "we like mate"]  # neither model knows the last word
    screen = open_page("compare", weight=0.3, **{"held.text": "\n".join(lines)})
    models = [trained("tea"), trained("coffee")]
    both = language.compare([language.mix(models, [0.3, 0.7]), models[0]], lines)
    assert f"needs **{both.totals[0].bits_per_byte:.3g}**" in screen.text
    best = language.fit_mix(models, lines).weights[0]
    assert float(screen.click("best").link["weight"]) == pytest.approx(best, abs=1e-3)


def test_with_different_vocabularies_a_model_alone_has_its_figure_of_the_test_set(open_page):
    screen = open_page("compare", tab="test", **{"a.train.text": "we like tea\nwe like mate"})
    alone = float(screen.table("totals")[0]["bits per byte"])
    assert f"A alone needs {alone:#.3g}" in screen.tab("mix").text
    assert "only the price" not in screen.text  # B is better, and knows every word
    assert f"mixture needs **{alone:#.3g}**" in screen.set("weight", 1.0).text
    own = {"a.train.text": "we like mate", "held.text": "we like mate\nthey drink coffee"}
    screen = open_page("compare", tab="mix", **own)
    assert "is only the price of words that A knows and B does not" in screen.text


def test_a_typed_table_mixes_with_a_text_of_its_words(open_page):
    own = {"a.train.text": "I like tea.", "held.text": "I like tea.\nI like.", "from.b": "table"}
    table = "context,word,probability\n<s>,I,1\nI,like,1\nlike,tea,1\ntea,</s>,1"
    screen = open_page("compare", tab="data", **own).paste("b.table", table).tab("mix")
    assert screen.errors == []
    assert "The best λ" in screen.text
    screen.tab("code").set("code", "mix").check_snippet()
    assert "cannot be mixed" in screen.tab("mix").set("b.table.tokens", "spaces").errors[0]


def test_models_of_different_tokens_are_compared_but_not_mixed(open_page):
    screen = open_page("compare", tab="test", **{"b.tokens": "characters"})
    assert screen.errors == []
    assert "cannot be mixed" in screen.tab("mix").errors[0]
    assert "transformer" not in screen.errors[0]


def test_the_prior_can_overturn_the_likelihood(open_page):
    screen = open_page("compare", tab="authors", sentence="we drink tea")
    assert "Most probably ` A `" in screen.text
    assert "Most probably ` B `" in screen.set("prior", 0.01).text


def test_labelled_examples_train_a_model_for_each_label_and_keep_some_back(open_page):
    rows = [f"{label},{letter * n}" for label, letter in zip("xyz", "abc") for n in range(1, 11)]
    screen = open_page("compare", tab="data").paste("labelled", "label,text\n" + "\n".join(rows))
    assert "accuracy is 6 / 6" in screen.tab("authors").text
    assert "Most probably ` z `" in screen.set("message", "ccc").text


def test_a_real_text_is_slow_only_until_its_model_is_trained():
    plan = Plan("old", settings=Settings(1, "witten-bell"))
    assert plan.is_slow
    plan.model()
    assert not plan.is_slow
    assert not Plan("tea").is_slow


def test_many_labelled_examples_are_split_once_and_trained_in_the_background(
    open_page, monkeypatch
):
    rows = [f"{label},{letter * n}" for label, letter in zip("xy", "茶水") for n in range(1, 11)]
    monkeypatch.setattr(work, "LARGE", 200)  # 240 bytes are for training, and 90 for the test
    monkeypatch.setattr(jobs, "Job", job := Mock(wraps=jobs.Job))
    screen = open_page("compare", tab="data").paste("labelled", "label,text\n" + "\n".join(rows))
    assert "accuracy is 4 / 4" in screen.tab("authors").wait_for_jobs().text
    assert job.call_count == 2  # the typed text, and the test set
    monkeypatch.setattr(candidates, "by_label", by_label := Mock(wraps=candidates.by_label))
    assert "accuracy is 4 / 4" in screen.set("prior", 0.4).text
    assert (job.call_count, by_label.call_count) == (2, 0)


def test_the_labels_a_and_b_test_the_two_sides(open_page):
    rows = "label,text\nA,we like tea\nB,they drink coffee\nB,we drink hot tea"
    screen = open_page("compare", tab="data").paste("labelled", rows).tab("authors")
    assert "accuracy is 2 / 3" in screen.text


def test_a_table_stands_against_an_arpa_file(open_page):
    arpa = io.BytesIO()
    lm = ngram.train(text.parse("tea tea\ntea"), 2, ngram.WittenBell())
    ngram.write_arpa(lm, arpa)
    screen = open_page("compare", tab="data", sentence="tea tea", **{"from.a": "table"})
    screen.paste("a.table", TABLE).set("from.b", "ngram").upload(
        "b.ngram", "m.arpa", arpa.getvalue()
    )
    screen.tab("sentence")
    assert bits(screen, "A") == pytest.approx([0, 2, math.log2(4 / 3)])
    assert sum(bits(screen, "B")) == pytest.approx(
        -lm.explain("tea tea").log10_prob / math.log10(2)
    )
    for view in ("test", "authors", "generate"):
        assert screen.tab(view).errors == []


def test_texts_and_models_travel_between_pages_and_a_preset_puts_them_aside(open_page):
    screen = open_page("sentence", tab="data").paste("train", "the cat sat\nthe dog sat")
    model = next(title for item, title in screen.workspace.titles().items() if item.kind == "ngram")
    screen.go_to("compare").choose("a", "a.ngram", model)
    screen.choose("b", "b.train", "Pasted: the cat sat the dog sat").set("b.smoothing", "mle")
    assert bits(screen, "A") == pytest.approx(bits(screen, "B"))
    assert bits(screen.set("preset.changed", "tea"), "A") == bits(open_page("compare"), "A")


@pytest.mark.parametrize("view", ["sentence", "test", "mix", "authors", "generate", "code"])
@pytest.mark.parametrize("sentence", ["", "!!", "<s> $x$ `", "coffee coffee"])
def test_zeros_and_odd_sentences_give_a_result_or_a_message(open_page, view, sentence):
    unsmoothed = {"a.smoothing": "mle", "b.smoothing": "mle"}
    screen = open_page("compare", tab=view, sentence=sentence, **unsmoothed)
    assert screen.charts or screen.errors or view == "code"
    assert "nan" not in screen.text.lower().split()


def test_top_k_of_one_leaves_each_model_its_likeliest_token(open_page):
    assert "` tea ` (1) for A" in open_page("compare", prefix="hot", top_k=1).text


def test_without_the_extra_the_transformer_preset_gives_the_command(open_page, monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    screen = open_page("compare", preset="keys")
    assert neural.install_command() in screen.text
    assert not screen.charts


def test_a_link_cannot_name_a_folder_or_a_model(open_page, tmp_path):
    for name in (tmp_path, "someone/model"):
        screen = open_page("compare", b=f"net:{name}")
        assert "Part of this link is damaged" in screen.text
        assert bits(screen, "B") == bits(open_page("compare"), "B")


def test_a_typed_folder_is_refused(open_page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    for typed in ("folder", str(tmp_path), "../folder"):
        screen = open_page("compare", tab="data", **{"from.b": "hub"})
        screen.widget("b.hub").set_value(typed)
        assert "not a name on the hub" in screen.click("b.hub.add").errors[0]


def test_a_shared_server_offers_only_named_models_and_hides_their_paths(
    open_page, monkeypatch, tmp_path
):
    monkeypatch.setattr(server, "is_shared", lambda: True)
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    assert "has no transformer" in open_page("compare", preset="keys").errors[0]
    assert not open_page("compare", tab="data", **{"from.b": "hub"}).app.get("form")
    monkeypatch.setenv(named.VARIABLE, str(tmp_path))
    screen = open_page("compare", preset="keys")
    assert screen.widget("b").options[-1] == tmp_path.name
    assert str(tmp_path) not in screen.text


def test_the_code_views_show_what_runs(open_page, check_code_views):
    own = {"a.table.text": TABLE, "b.train.text": "tea tea\ntea"}
    links = [{"code": "test"}, {"code": "mix"}, {"code": "authors", "among": "languages"}, own]
    check_code_views(*(open_page("compare", **link) for link in links))


def test_two_sentences_are_not_called_more_than_chance(open_page):
    screen = open_page("compare", tab="test", **{"held.text": "we like tea\nwe like tea"})
    assert "Too few sentences differ (2)" in screen.text


def test_a_table_given_as_a_test_set_gets_a_notice(open_page):
    screen = open_page("compare", tab="data").upload(
        "held", "t.csv", b"id,sentence\n1,we like tea\n"
    )
    assert "a header and all columns count as words" in screen.text
