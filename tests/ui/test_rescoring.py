import io

import pytest
from pytest import approx

from lmedu import ngram, text
from lmedu.ui.rescoring.texts import marked

TABS = ["guesses", "weights", "beam", "data", "try", "code"]


def test_the_page_opens_on_peace_or_piece_and_its_link_says_so(open_page):
    screen = open_page("rescoring")
    assert "` piece ` → ` peace `; errors go from 1 to **0**" in screen.text
    assert screen.set("alpha", 0.2).link == {"preset": "homophones", "alpha": "0.2"}


def test_a_released_link_without_a_preset_shows_the_recording(open_page):
    screen = open_page("rescoring", alpha=1.0, tab="beam")
    assert "not in the list" in screen.text
    errors = [int(row["errors"]) for row in screen.table("methods")]
    assert errors[0] > errors[1] >= errors[2]
    assert "errors go from 5 to **3**" in screen.tab("guesses").text
    assert "first choice still wins" in screen.set("alpha", 0.0).text


def test_a_long_guess_is_shown_whole_with_its_differences_marked(open_page):
    screen = open_page("rescoring", preset="winter")
    shown = next(e.proto.body for e in screen.app.get("html") if 'class="guesses' in e.proto.body)
    assert shown.count("WHEN THE WINTER CAME") == shown.count("IN ALL HIS LIFE") == 2
    assert shown.count("<mark>") == 4


def test_a_guess_stays_text():
    assert marked("a <s> c", "a b d", "a <s> d") == "a <mark>&lt;s&gt; <u>c</u></mark>"


def test_the_best_weight_is_stated_and_can_be_used(open_page):
    screen = open_page("rescoring", preset="chinese", tab="weights", alpha=5.0)
    assert "fewest, **0**, for α from **0.081" in screen.text and "to **4.21**" in screen.text
    assert [row["errors"] for row in screen.table("winners")] == ["1", "0", "4"]
    assert "errors go from 1 to **0**" in screen.click("best").tab("guesses").text


def test_the_formula_shows_the_charge_for_an_unknown_word(open_page):
    screen = open_page("rescoring", **{"list.text": "-1 we must work for peece"})
    formula = screen.exported("unknown-words.tex")
    assert "peece" in formula and r"\times 5 =" in formula


def test_the_formula_shows_the_charge_for_a_zero(open_page):
    file = io.BytesIO()
    ngram.save(ngram.train(text.parse("we like tea\nwe like milk"), 2, ngram.MLE()), file)
    screen = open_page("rescoring", tab="data", **{"list.text": "-1 like tea"})
    formula = (
        screen.upload("arpa", "mle.npz", file.getvalue())
        .tab("guesses")
        .exported("unknown-words.tex")
    )
    assert "zeros (like)" in formula and r"-0.69 + 1 \times (-23.03) = -23.72" in formula


def test_a_list_offers_a_recording_to_look_inside(open_page):
    screen = open_page("rescoring").tab("beam").click("recording")
    assert len(screen.table("methods")) == 3


@pytest.mark.parametrize("preset", ["house", "winter", "homophones", "chinese"])
def test_every_preset_draws_every_tab_and_its_snippet_agrees(open_page, preset):
    screen = open_page("rescoring", preset=preset, beta=1.5)
    for tab in TABS:
        assert not screen.tab(tab).errors
    screen.check_snippet()
    screen.put("without", 1).check_snippet()


@pytest.mark.parametrize(
    ("alpha", "beta", "errors"), [(0.05, 0, 1), (0.1, 0, 0), (4.2, 0, 0), (4.25, 0, 4), (5, 0.4, 0)]
)
def test_the_chinese_winner_changes_where_the_lines_cross(open_page, alpha, beta, errors):
    assert f"**{errors}**" in open_page("rescoring", preset="chinese", alpha=alpha, beta=beta).text


def test_a_typed_list_and_an_arpa_file_drive_the_page(open_page):
    lm = ngram.train(text.parse("we like tea\nwe like $x$"), 2, ngram.WittenBell())
    ngram.write_arpa(lm, arpa := io.BytesIO())
    screen = open_page("rescoring", tab="data").paste("list", "-1 WE LIKE <b>\n-2 WE LIKE TEA\n-9")
    screen.check_snippet()
    screen.tab("data").upload("arpa", "lm.arpa", arpa.getvalue()).set("reference", "we like tea")
    rates = [float(row["word error rate (%)"]) for row in screen.table("error-rates")]
    assert rates == approx([100 / 3, 0, 0])
    assert "line 2" in screen.paste("list", "-1 we\nno score\n-2 tea").errors[0]


def test_a_typed_matrix_with_one_possible_text_is_rescored(open_page):
    screen = open_page("rescoring", tab="data", input="matrix").paste("data", "-,A\n0,1\n1,0")
    for tab in TABS:
        assert not screen.tab(tab).errors


def test_a_hypothesis_opens_its_trace(open_page):
    screen = open_page("rescoring", preset="homophones").click("trace")
    assert screen.link["sentence"] == "we must work for peace"


def arpa_of(lm):
    """As another tool would write it: with nothing in front of the data."""
    ngram.write_arpa(lm, arpa := io.BytesIO())
    return arpa.getvalue()[arpa.getvalue().index(b"\\data\\") :]


def test_the_visitor_says_how_a_foreign_models_text_was_cut(open_page):
    corpus = text.parse("We like tea. We like tea. They like coffee.", "prose")
    arpa = arpa_of(ngram.train(corpus, 2, ngram.WittenBell()))
    typed = "-1 they like we\n-1.01 We, like: tea!"
    screen = open_page("rescoring", tab="data").paste("list", typed)
    assert "first choice still wins" in screen.upload("arpa", "lm.arpa", arpa).text
    screen.set("cut", "prose").set("reference", "we like tea")
    assert "errors go from 2 to **0**" in screen.text


def test_each_utterance_is_ranked_by_itself(open_page):
    typed = "u1-1 -1 we must work\nu2-1 -7 work for piece\nu2-2 -7.01 work for peace"
    screen = open_page("rescoring", tab="data").paste("list", typed)
    assert "first choice still wins" in screen.text
    assert "` piece ` → ` peace `" in screen.set("utterance", 2).text
    screen.check_snippet()


def test_the_visitor_settles_what_the_list_does_not(open_page):
    typed = "-3 -1 for piece\n-2 -1.01 for peace\n\n-1 -0.1 we must"
    screen = open_page("rescoring", tab="data").paste("list", typed)
    assert "two scores" in screen.errors[0]
    assert "another utterance" in screen.set("columns", "skip score text").errors[0]
    assert "` piece ` → ` peace `" in screen.set("blank_lines", "separate").text


def test_punctuation_in_the_reference_is_no_error(open_page):
    screen = open_page("rescoring", preset="homophones", reference="We must work for peace.")
    assert "to **0**" in screen.text


def test_punctuation_in_a_hypothesis_is_no_error(open_page):
    screen = open_page("rescoring", tab="data", reference="we must work for peace")
    screen.paste("list", "-1 We must work, for piece.\n-1.01 We must work, for peace.")
    assert "from 1 to **0**" in screen.text
    screen.check_snippet()


def test_the_code_view_shows_what_ran(open_page, check_code_views):
    matrix = {"data.text": "-,我,你\n0.1,0.6,0.3\n0.5,0.2,0.3", "input": "matrix"}
    check_code_views(open_page("rescoring", preset="chinese"), open_page("rescoring", **matrix))


def test_ask_first_shows_the_same_guesses_whichever_wins(open_page):
    def guesses(alpha):
        screen = open_page("rescoring", preset="homophones", alpha=alpha, present=1, ask=1)
        return next(
            e.proto.body for e in screen.app.get("html") if 'class="guesses' in e.proto.body
        )

    shown = guesses(0.1)
    assert shown == guesses(0.0) == guesses(5.0)
    assert "#2" in shown and "for peace" in shown and "<mark>" not in shown


def test_guesses_without_a_bar_are_counted_and_the_shares_add_up(open_page):
    screen = open_page("rescoring", tab="data").paste("list", "\n".join(f"-1 {w}" for w in "abcde"))
    labels = screen.set("reference", "a").tab("guesses").charts[0]["data"][-1]["text"]
    assert "<i>1 more: 20%</i>" in labels
    assert labels[0] == "<b>#1</b>  <b>✓</b>  a"


def test_the_trace_has_the_whole_width(open_page):
    screen = open_page("rescoring", tab="data")
    assert "ppl=" in screen.app.code[0].value
    assert not any(column.code for column in screen.app.columns)
