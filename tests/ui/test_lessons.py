import io
import os
import zipfile

import pytest

from lmedu.cli import launch
from lmedu.errors import InputError
from lmedu.lessons import catalogue, links
from lmedu.lessons.reading import read
from lmedu.text import Upload
from lmedu.ui.kit import state

LESSON = """# Mine

## Welcome
<script>alert(1)</script> <s>

## Ask
https://example.org/sentence?preset=own&train.file=mine.txt~0123456789ab&sentence=a+b&smoothing=mle

Question: What is its probability?
Answer: probability
Wrong: probability_without_end
Misconception: You forgot the end.

## Choose
/smoothing

Question: Which?
- [ ] =1+1
- [x] that
"""
TEXT = "a b\na b c\n"  # P(a b) = 1 * 1 * 1/2


@pytest.fixture
def given(tmp_path, monkeypatch):
    (tmp_path / "lesson.md").write_text(LESSON)
    (tmp_path / "mine.txt").write_text(TEXT)
    monkeypatch.setenv(catalogue.VARIABLE, "")
    launch.give_lesson(str(tmp_path / "lesson.md"), "127.0.0.1")
    return tmp_path


def visit(page):
    return page.app.session_state["visit"]


def shown(page):
    return "\n".join(element.proto.body for element in page.app.get("html"))


def is_hidden(page):
    return page.scripts("frame")[0]["isAsking"]


def follow(page):
    """AppTest's next run would ask for the page before the switch."""
    return page.go_to(visit(page).page)


def answer(page, typed):
    number = page.link["screen"]
    page.widget(f"answer{number}.typed").set_value(typed)
    return page.click(f"answer{number}.send")


def edit(path, text):
    changed = path.stat().st_mtime_ns + 10**9
    path.write_text(text)
    os.utime(path, ns=(changed, changed))


def test_a_lessons_links_drop_every_setting_of_the_visit():
    assert set(state.VISIT_WIDE) <= set(links.VISIT_WIDE)


def test_the_app_opens_on_the_given_lesson_whose_html_stays_text(open_page, given):
    page = open_page("home")
    assert page.link == {"lesson": "given", "screen": "1"}
    assert "&lt;script&gt;alert(1)&lt;/script&gt; &lt;s&gt;" in shown(page)
    follow(page).click("lesson-next")
    assert (visit(page).page, page.link["sentence"]) == ("sentence", "a b")


def test_a_lesson_with_a_mistake_is_refused_at_launch(tmp_path):
    (tmp_path / "a.md").write_text("## A\nQuestion: Why?")
    with pytest.raises(InputError, match="line 2"):
        launch.give_lesson(str(tmp_path / "a.md"), "127.0.0.1")


def test_the_answer_is_the_one_at_the_lessons_setting_whatever_was_touched(open_page, given):
    page = open_page("sentence", lesson="given", screen=2)
    assert is_hidden(page) and "The answer" not in shown(page)
    page = page.set("sentence", "c c").reloaded()
    assert page.link["sentence"] == "c c"
    assert "✓ Right: 50%" in shown(answer(page, "50%"))
    assert not is_hidden(page)
    assert "✓ Right: 50%" in shown(page.reloaded())
    assert page.click("lesson-reset").link["sentence"] == "a b"


def test_a_touched_link_opens_at_the_lessons_setting_for_someone_else(open_page, given):
    page = open_page("sentence", lesson="given", screen=2, sentence="c c")
    assert page.link["sentence"] == "a b"


def test_an_unreadable_or_rough_answer_is_asked_for_again(open_page):
    page = open_page("sentence", lesson="sentence", screen=3)
    assert "not a number" in answer(page, "<b>").errors[0]
    assert "two digits" in answer(page, "0.2").errors[0]
    assert is_hidden(page)
    assert "The end marker is decoration" in shown(answer(page, "4/9"))
    assert "句末标记只是摆设" in shown(page.click("language"))


def test_an_edited_data_file_changes_the_answer_and_an_edited_note_does_not(open_page, given):
    page = answer(open_page("sentence", lesson="given", screen=2), "1/2")
    edit(given / "lesson.md", LESSON.replace("Welcome", "Hello"))
    assert "✓ Right" in shown(page.run())
    edit(given / "mine.txt", TEXT + "a b c\n")
    assert "The answer: 1/3 ≈ 0.3333" in shown(answer(page.run(), "1/2"))


def test_the_results_list_each_answer_as_text_and_keep_open_questions_secret(open_page, given):
    page = open_page("smoothing", lesson="given", screen=3).click("answer3.0").click("lesson-next")
    assert "You answered 1, and got **0** right" in page.text
    first, second = page.table("results")
    assert (first["mark"], first["right answer"]) == ("not answered", "")
    assert (second["your answer"], second["right answer"]) == ("'=1+1", "that")
    assert follow(page).click("lesson-again").link["screen"] == "1"


def test_a_visitors_own_text_is_set_aside_and_comes_back(open_page):
    page = open_page("sentence", **{"train.text": "x y", "tab": "try", "try.zero": 1})
    page.click("screen.3")
    assert visit(page).quantities["probability"].value == pytest.approx(2 / 9)
    page.click("lesson-leave")
    assert (page.link["train.text"], page.link["tab"]) == ("x y", "try")
    assert "lesson" not in page.link


def test_another_page_offers_the_way_back(open_page):
    page = open_page("sentence", lesson="sentence", screen=3).go_to("smoothing")
    assert not is_hidden(page)
    assert page.click("lesson-return").link["sentence"] == "we like"


def test_an_upload_plays_and_a_faulty_one_names_its_line(open_page):
    page = open_page("lessons").upload("lesson", "a.md", LESSON.encode())
    assert "line 7" in page.errors[0] and not page.workspace.items
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.md", LESSON)
        archive.writestr("mine.txt", TEXT)
    page.upload("lesson", "a.zip", file.getvalue()).click("lesson-next")
    assert visit(page).quantities["probability"].value == pytest.approx(1 / 2)
    assert "is not here" in open_page("sentence", **page.link).errors[-1]


def add(page, **fields):
    page.app.session_state["adding.stage"] = "asking"
    page.run()
    for name, value in fields.items():
        page.app.get_by_key(f"adding.{name}").set_value(value)
        page.run()
    page.app.get_by_key("adding.add").click()
    page.run()
    found = [item.contents for item in page.workspace.items if item.kind == "lesson"]
    return read(Upload(found[0].name, found[0].data)) if found else None


def test_added_screens_make_a_lesson_with_the_data_that_they_use(open_page):
    page = open_page("sentence", tab="data").upload("train", "mine.txt", TEXT.encode())
    page.tab("trace").put("preset", "tea")
    assert add(page, question="How likely?", answer="a number", **{"answer.typed": "a b"}) is None
    lesson = add(page, note="## not a heading\nAnswer: no", answer="probability")
    assert (lesson.name, lesson.files) == ("my-lesson.md", {})
    assert lesson.screens[0].question.answers[0].quantity == "probability"
    page.put("preset", "own").run()
    lesson = add(page, question="Which?", answer="a choice", choices="a\nb", right_choice=1)
    assert (lesson.name, lesson.files) == ("lesson.md", {"mine.txt": TEXT.encode()})
    assert [choice.is_right for choice in lesson.screens[1].question.choices] == [False, True]


def test_a_question_is_not_added_before_its_answer_is_chosen(open_page):
    page = open_page("sentence")
    assert add(page, question="How many tokens?") is None
    assert "choose the right answer" in page.errors[0]


@pytest.mark.parametrize(
    ("name", "values", "subject"),
    [
        ("sentence", {}, {"sentence": "the cat sat", "token": "1"}),
        ("sentence", {"tab": "origin"}, {"sentence": "the cat sat", "token": "1"}),
        ("smoothing", {}, {"context": "the", "word": "cat"}),
    ],
)
def test_an_added_screen_names_what_the_view_chose_from_the_data(open_page, name, values, subject):
    corpus = "the cat sat\nthe dog sat\nthe cat ran\nthe bird sang"
    page = open_page(name, preset="own", **{"train.text": corpus}, **values)
    link = add(page).screens[0].values
    assert subject.items() <= link.items()
    again = open_page(name, **link)
    assert visit(again).quantities == visit(page).quantities and not visit(again).damaged


def test_the_handouts_are_offered_in_the_order_of_the_lessons(open_page):
    page = open_page("lessons")
    assert page.widget("handout").options[0] == f"1. {catalogue.built_in('journey').title}"


@pytest.mark.filterwarnings("error::lmedu.notices.Notice")
@pytest.mark.parametrize("name", ["a.md", "my-lesson.md"])
def test_an_uploads_encoding_is_told_on_its_first_screen(open_page, name):
    lesson = "# 语言模型\n\n## 第一页\n\n我们今天学习语言模型，看看它怎样预测下一个词。\n"
    page = open_page("lessons").upload("lesson", name, lesson.encode("gbk"))
    (told,) = [one.value for one in page.app.info if "GB18030" in one.value]
    assert "save it as UTF-8" in told
