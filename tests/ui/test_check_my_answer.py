import pytest


def labels(screen):
    return [note["text"] for note in screen.charts[0]["layout"]["annotations"]]


def test_it_opens_on_one_probability_with_the_text_to_count_in(open_page):
    screen = open_page("sentence", tab="answer")
    assert "P(tea | like)" in screen.text and "**0.5**" in screen.text
    assert "tea we like" in screen.text
    assert "Right." in screen.set("mine", "1/2").text
    assert "Right." in screen.set("mine", "(1+1)/(2+2)").text
    assert "not a number" in screen.set("mine", "half").errors[0]
    assert "does not name" in screen.set("mine", "1").set("of", "we like | tea").errors[0]


def test_the_textbooks_answer_is_right_and_each_bar_opens_its_formula(open_page):
    screen = open_page("sentence", preset="sam", mine="0,214", of="P(Sam | am)")
    assert "Right, by another convention" in screen.text
    assert "Jurafsky and Martin" in labels(screen)[2]
    assert "{10}" in screen.exported("working-1.tex") and "{11}" in screen.exported("working-2.tex")
    assert "{11}" not in screen.put("bar", 1).text
    assert "V must count it" in screen.set("mine", "3/12").text
    assert "Too few digits" in screen.set("mine", "0.2").text


def test_a_pasted_table_names_its_first_difference(open_page):
    screen = open_page("sentence", preset="sam", asked="table")
    screen.set("table", "\tSam\tam\nam\t1\t1/3\nI\t1/4\t1")
    assert "nothing is added to the denominator" in screen.text
    assert [row["agrees"] for row in screen.table("check")] == ["✗"] * 4
    assert "line 2" in screen.set("table", "am Sam 0.2\nI am much").errors[0]


@pytest.mark.parametrize("more", [{}, {"tab": "data"}, {"tab": "test"}])
def test_a_released_link_opens_the_check_of_a_perplexity(open_page, more):
    screen = open_page("sentence", check="different", mine="2.0801", **more)
    assert "ppl1" in screen.text
    assert "No convention or mistake" in screen.set("mine", "77.777").text
    assert "Right." in screen.paste("test", "tea we like").set("mine", "2.060").text


@pytest.mark.parametrize("smoothing", ["interpolated", "katz", "witten-bell", "kneser-ney"])
def test_every_bar_of_every_smoothing_has_a_formula(open_page, smoothing):
    screen = open_page("sentence", tab="answer", smoothing=smoothing, order=3, of="we like milk")
    for bar in range(len(labels(screen))):
        assert screen.put("bar", bar).exported("working-1.tex")


def test_the_code_view_runs_the_same_check(open_page, check_code_views):
    check_code_views(
        open_page("sentence", preset="sam", mine="3/14"),
        open_page("sentence", asked="perplexity", mine="2.0801", unk=1),
    )


def test_a_skipped_title_is_told(open_page):
    screen = open_page("sentence", preset="sam", asked="table")
    assert "title lines were skipped" in screen.set("table", "Homework\nP(Sam | am) = 2/3").text


@pytest.mark.parametrize(
    "question", [{"of": "P(I am Sam)"}, {"asked": "sentence", "of": "I am Sam"}]
)
def test_a_sentences_probability_is_checked(open_page, check_code_views, question):
    screen = open_page("sentence", preset="sam", smoothing="mle", **question)
    assert "Right." in screen.set("mine", "3/4 * 3/4 * 2/3 * 3/4").text
    assert "end marker" in screen.set("mine", "3/8").text
    check_code_views(screen)


@pytest.mark.parametrize("sentence", ["we like tea", "like like", "tea"])
def test_the_sentence_of_the_page_is_offered_even_if_it_is_impossible(open_page, sentence):
    screen = open_page("sentence", asked="sentence", sentence=sentence, smoothing="mle")
    assert "probability we have" in screen.text
    assert min(x for trace in screen.charts[0]["data"] for x in trace["x"]) >= 0


def test_a_pasted_table_may_show_its_counts(open_page):
    screen = open_page("sentence", preset="sam", asked="table", smoothing="mle")
    screen.set("table", "Bigram,Count,Probability\n<s> I,3,0.75\nam Sam,2,0.667")
    assert "All 2 numbers agree" in screen.text and "“Count” ` was left out" in screen.text
