"""What the views of /smoothing share: V, γ, and the links that open them."""

import pytest

from lmedu import ngram
from lmedu.samples import ngram as samples
from lmedu.ui.ngram import jobs

CATS = {"train.text": "the cat sat\nthe dog sat\nthe cat ran"}


def test_v_is_the_same_in_the_note_the_formula_and_every_view(open_page):
    screen = open_page("smoothing", **CATS)
    size = "V = 7 = 5 words + ` </s> ` + ` <unk> `"
    assert size in screen.text and r"1 \cdot 7" in screen.exported("formula.tex")
    assert size in screen.tab("gamma").text and size in screen.tab("data").text
    assert "the same V = 7." in screen.tab("methods").text
    assert "V = 6 = 5 words + ` </s> `." in screen.tab("budget").put("unk", 0).text


def test_the_table_has_both_markers(open_page):
    rows = open_page("smoothing", **CATS).table("table")
    counts = {(row["context"], row["word"]): float(row["count"]) for row in rows}
    assert (counts["<s>", "the"], counts["sat", "</s>"]) == (3, 2)


@pytest.mark.parametrize("typed", ["0.063", "0,063", "63/1000", "6.3e-2", "０．０６３"])
def test_any_gamma_can_be_typed_or_linked(open_page, typed):
    screen = open_page("smoothing", gamma=typed, **CATS)
    assert "to **0.600**" in screen.text and "damaged" not in screen.text  # 2.063 / 3.441


@pytest.mark.parametrize("tab", ["budget", "gamma"])
@pytest.mark.parametrize("typed", ["", "abc", "-1", "1e99", "nan", "1/0"])
def test_a_bad_gamma_is_named_beside_its_control(open_page, tab, typed):
    screen = open_page("smoothing", preset="chinese", tab=tab).set("gamma", typed)
    assert "type a number from 0" in screen.errors[0]
    assert not screen.set("gamma", "2").errors


def test_the_best_gamma_is_applied_to_the_table(open_page):
    screen = open_page("smoothing", tab="gamma", method="katz", preset="chinese").click("best")
    best = screen.link["gamma"]
    assert f"**γ = {best}** predicts" in screen.text
    assert rf"{best} \cdot 23" in screen.tab("budget").exported("formula.tex")


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ({"held.text": "the cat sat"}, "as γ shrinks"),
        ({"held.text": "sat the the ran dog"}, "as γ grows"),
    ],
)
def test_a_curve_without_a_minimum_announces_no_best_gamma(open_page, link, reason):
    screen = open_page("smoothing", tab="gamma", **CATS, **link)
    assert "no best γ" in screen.text and reason in screen.text
    assert screen.widget("best").disabled


@pytest.mark.parametrize(
    ("link", "question"),
    [
        ({"gamma": "0.5", "view": "mle"}, "Who pays"),
        ({"order": "3"}, "How much should we add"),
        ({"compare": "borrowed"}, "borrow"),
    ],
)
def test_a_link_without_a_view_opens_the_one_with_its_control(open_page, link, question):
    assert question in open_page("smoothing", preset="chinese", **link).app.title[0].value


@pytest.mark.parametrize("convention", ["textbook", "srilm", "nltk"])
@pytest.mark.parametrize("context", ["", "中国", "<s>", "中国 人民", "<s> 他 在", "他 <s>"])
@pytest.mark.parametrize(
    ("method", "smoothing"), [("lidstone", ngram.Laplace()), ("kneser-ney", ngram.KneserNey())]
)
def test_every_cell_is_that_of_the_whole_model(open_page, convention, context, method, smoothing):
    link = {"convention": convention, "context": context, "method": method}
    lm = ngram.train(samples.chinese(), len(context.split()) + 1, smoothing, convention)
    for row in open_page("smoothing", preset="chinese", **link).table("table"):
        assert float(row["smoothed"]) == pytest.approx(lm.prob(row["word"], row["context"]))


def test_the_folded_controls_set_what_the_views_read(open_page):
    screen = open_page("smoothing", preset="glasses").on_a_phone()
    screen.set("method", "absolute").set("discount", 0.5).set("backoff", True)
    screen.set("convention", "textbook").set("unk", 1).set("context", "my").set("word", "books")
    smoothing = ngram.AbsoluteDiscount(0.5, interpolate=False)
    lm = ngram.train(samples.glasses(), 2, smoothing, open_vocabulary=True)
    printed = screen.tab("code").exported("snippet-output.txt")
    assert f"smoothed {lm.prob('books', 'my'):.6g}" in printed


DOGS = {"train.text": "the dog barks\nthe dog runs home\na cat runs\nthe cat doesn't bark"}


def test_a_split_text_says_how_many_sentences_are_held_out(open_page):
    screen = open_page("smoothing", tab="gamma", **DOGS)
    assert "1 of your 4 sentences" in screen.text and "paste a held-out text" in screen.text
    assert screen.tab("methods").table("methods")[-1]["1-gram"] == "∞ (1 zero)"


def test_the_continuation_share_is_linked_to_the_probability_that_is_used(open_page):
    screen = open_page("smoothing", tab="methods", compare="neighbours", **DOGS)
    assert r"\frac{2}{15}" in screen.exported("continuation.tex")
    assert r"\frac{6}{55}" in screen.exported("formula.tex")
    assert r"smoothed too, to $P = \frac{6}{55}$" in screen.text
    assert "runs, cat" in str(screen.charts[0])


def test_a_phone_does_not_fold_the_best_gamma_away(open_page):
    screen = open_page("smoothing", tab="gamma", preset="chinese").on_a_phone()
    assert not any(fold.button for fold in screen.app.expander if fold.label == "More settings")
    assert screen.click("best").link["gamma"] == "0.032"


@pytest.mark.parametrize("link", [{}, {"preset": "glasses"}])
def test_the_picker_names_the_text_that_is_measured(open_page, link):
    def shown():
        picker = screen.widget("preset")
        return picker.options[picker.index]

    screen = open_page("smoothing", **link)
    small = shown()
    screen.tab("gamma")
    assert shown() == "State of the Union" and "γ = 0.004" in screen.text
    assert small not in screen.widget("preset").options
    screen.tab("budget")
    assert shown() == small


@pytest.mark.usefixtures("long_jobs")
def test_the_curve_of_a_large_text_is_worked_out_in_the_background(open_page, monkeypatch):
    at_once = open_page("smoothing", tab="gamma", **CATS).table("gamma")
    monkeypatch.setattr(jobs, "LARGE", 1)
    screen = open_page("smoothing", tab="gamma", **CATS)
    assert not screen.charts
    assert screen.wait_for_jobs().table("gamma") == at_once
    assert open_page("smoothing", tab="gamma").charts  # the preset is ready from the start


def test_a_job_that_ends_in_a_moment_is_drawn_without_a_progress_bar(open_page, monkeypatch):
    monkeypatch.setattr(jobs, "LARGE", 1)
    monkeypatch.setattr("lmedu.ui.kit.jobs.MOMENT", 120)
    monkeypatch.setattr("lmedu.ui.kit.jobs.AT_ONCE", 100)  # a job in a queue is not waited for
    assert open_page("smoothing", tab="gamma", **{"train.text": "a b a\nb a c\nc a b"}).charts
