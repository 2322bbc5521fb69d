import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmedu.errors import InputError
from lmedu.lessons import rendering
from lmedu.lessons.links import take_links
from lmedu.lessons.reading import read, read_draft
from lmedu.text import Upload

LESSON = """# Zeros
Format: 1

## Known words
Every word is **known**.

http://localhost:8501/sentence?sentence=we+drink+coffee&lang=zh&present=1
Steps: 2

Question: What is
its probability?
Answer: probability
Wrong: 1/9
Misconception: Zeros come only from unknown words.
Why: One bigram is missing.

## 选择
Question: Which?
- [x] this
- [ ] that
  Misconception: No.
"""
WITH_DATA = "## A\n/sentence?train.file=语料.txt~0123456789ab\n"


def draft(text):
    return read_draft(Upload("a.md", text.encode()))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return Upload("a.zip", file.getvalue())


def test_a_lesson_is_its_headings():
    lesson = draft(LESSON)
    first, second = lesson.screens
    assert (lesson.title, lesson.mistakes) == ("Zeros", ())
    assert (first.line, first.title, first.text) == (4, "Known words", "Every word is **known**.")
    assert (first.page, first.values, first.steps) == (
        "sentence",
        {"sentence": "we drink coffee"},
        2,
    )
    assert first.question.text == "What is\nits probability?"
    assert first.question.answers[0].quantity == "probability"
    assert first.question.wrong[0].misconception == "Zeros come only from unknown words."
    assert [(one.is_right, one.misconception) for one in second.question.choices] == [
        (True, ""),
        (False, "No."),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.replace(": ", "：").replace("## ", "##").replace("[x]", "【x】").encode(),
        LESSON.replace("Question", "问题")
        .replace("Answer: probability", "答案：probability。")
        .encode(),
        LESSON.replace("Answer:", "**Answer:**").replace("Wrong:", "- **wrong**:").encode(),
        LESSON.replace("http://localhost:8501", "https://example.org/nlp/lmedu").encode(),
        LESSON.replace("http://localhost:8501", "").replace("&", "&amp;").encode(),
        LESSON.replace("http:", "[here](http:").replace("present=1", "present=1)").encode(),
        LESSON.replace("http:", "链接：<http:").replace("present=1", "present=1>").encode(),
        LESSON.replace("&lang=zh&present=1", "。").encode(),
        LESSON.replace("missing.\n\n", "missing.\n---\n").encode(),
        LESSON.replace("Format: 1\n", "<!-- Answer: 3 -->\n").encode(),
        LESSON.replace("# Zeros\nFormat: 1", "Zeros\n=====").encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_lesson(saved):
    assert read(Upload("a.md", saved)) == draft(LESSON)


def test_a_link_may_stand_in_a_sentence_and_other_links_stay():
    text = "## A\n[Two frames](http://localhost:8501/ctc?tab=score), as in [CTC](https://example.org/a)."
    (screen,) = draft(text).screens
    assert (screen.page, screen.values) == ("ctc", {"tab": "score"})
    assert screen.text == "Two frames, as in [CTC](https://example.org/a)."


def test_a_question_and_its_reason_may_have_several_paragraphs():
    text = "## A\n#1 is no heading\nQuestion:\n\na\n\nb\n\nAnswer: 1\nWhy: c\n\nd\n\n/ctc\n"
    (screen,) = read(Upload("a.md", text.encode())).screens
    assert (screen.text, screen.page) == ("#1 is no heading", "ctc")
    assert (screen.question.text, screen.question.why) == ("a\n\nb", "c\n\nd")


def test_the_manuals_example_has_no_mistake():
    manual = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
    lesson = draft(manual.split("```markdown\n")[1].split("```")[0])
    assert (len(lesson.screens), lesson.mistakes) == (3, ())


def test_code_is_neither_a_heading_nor_a_label():
    (screen,) = draft("## A\n```\n# comment\nAnswer: 1\n```").screens
    assert "# comment\nAnswer: 1" in screen.text


@pytest.mark.parametrize(
    ("lines", "line", "remedy"),
    [
        ("Question: Why?", 2, "add a line Answer:"),
        ("Answer: 1", 2, "write a line Question:"),
        ("Question: a\nAnswer: 1\nQuestion: b\nAnswer: 2", 4, "one question"),
        ("Question: a\nAnswer: about a half", 3, "text in quotes"),
        ("Question: a\nAnswer: 1,000", 3, "thousands or decimals"),
        ("Question: a\nAnswer: probability", 3, "add the link"),
        ("Question: a\nAnswer: 1\nMisconception: b", 4, "under a line Wrong:"),
        ("Question: a\n- [ ] b\n- [ ] c", 2, "begin the right one"),
        ("Question: a\n- [x] b\n- [ ] c\nAnswer: 1", 2, "has choices"),
        ("https://example.org/sentense?token=1", 2, "copy the address"),
        ("/data", 2, "copy the address"),
        ("/sentence?sentence=we like tea", 2, "write + for a space"),
        ("/sentence\n\n/ctc", 4, "one link"),
        ("/sentence?train.file=mine.txt~0123456789ab", 2, "put it beside the lesson"),
        ("/sentence\nCheck: 1/9", 3, "such as probability = 1/9"),
        ("Steps: many", 2, "whole number"),
        ("text\n\n![a](https://example.org/a.png)", 4, "save it beside the lesson"),
        ("<!-- note", 2, "close it"),
        ("```\n## B", 2, "close it"),
        ("Question: a\nAnswer: 1\nExplanation: it is 1", 4, "begin it with Why:"),
        ("Question: a\n- [x] b\n- [ ] c\nIt is b.", 5, "begin it with Why:"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_remedy(lines, line, remedy):
    (mistake,) = draft(f"## A\n{lines}\n").mistakes
    assert mistake.line == line
    assert remedy in str(mistake)


def test_all_mistakes_are_named_at_once_and_a_newer_format_alone():
    with pytest.raises(InputError, match=r"(?s)a\.md, line 2: .*line 4: "):
        read(Upload("a.md", b"## A\nAnswer: 1\n## B\nQuestion: b"))
    with pytest.raises(InputError, match="line 1: the lesson has format 2"):
        draft("Format: 2\n## A\nAnswer: 1")


def test_data_is_found_by_name_beside_the_lesson_and_in_its_zip(tmp_path):
    (tmp_path / "a.md").write_text(WITH_DATA, encoding="utf-8")
    (tmp_path / "语料.txt").write_bytes(b"edited")
    (tmp_path / "other.txt").write_bytes(b"not used")
    files = {
        "w/a.md": WITH_DATA,
        "w/语料.txt": "edited",
        "__MACOSX/w/._a.md": "",
        "w/README.md": "",
    }
    for lesson in read(tmp_path / "a.md"), read(zipped(files)):
        assert lesson.files == {"语料.txt": b"edited"}
        assert lesson.screens[0].data == {"train.file": "语料.txt"}


def test_a_zip_from_chinese_windows_finds_its_data():
    packed = zipped({"a.md": WITH_DATA, "XXXX.txt": "text"}).data
    lesson = read(Upload("a.zip", packed.replace(b"XXXX", "语料".encode("gbk"))))
    assert lesson.files == {"语料.txt": b"text"}


@pytest.mark.parametrize(
    "name",
    [
        "../out.txt",
        "..%5Cout.txt",
        "{out}",
        "{out}~named",
        "link.txt",
        ".hidden",
        "C:out.txt",
        "",
        "%00",
    ],
)
def test_a_lesson_reaches_no_file_outside_its_folder(tmp_path, name):
    (tmp_path / "out.txt").write_text("private")
    (folder := tmp_path / "lesson").mkdir()
    (folder / ".hidden").write_text("private")
    (folder / "link.txt").symlink_to(tmp_path / "out.txt")
    (folder / "a.md").write_text(
        f"## A\n/sentence?train.file={name.format(out=tmp_path / 'out.txt')}"
    )
    lesson = read_draft(folder / "a.md")
    assert not lesson.files
    assert [mistake.line for mistake in lesson.mistakes] == [2]


def test_a_zip_counts_at_its_expanded_size():
    packed = zipped({"a.md": "## A", "unused.txt": bytes(2**21)})
    with pytest.raises(InputError, match="more than 1 MB"):
        read(packed, limit=2**20)


@pytest.mark.parametrize(
    ("packed", "remedy"),
    [
        (Upload("a.zip", zipped({"a.md": "## A"}).data[:40]), "make the zip again"),
        (zipped({"a.md": "## A"}, zipfile.ZIP_BZIP2), "make the zip again"),
        (zipped({"a.md": "## A", "b.md": "## B"}), "call the lesson lesson.md"),
    ],
)
def test_a_bad_zip_is_refused(packed, remedy):
    with pytest.raises(InputError, match=remedy):
        read(packed)


def test_html_stays_text_and_pictures_are_the_lessons_own():
    text = "<s> <script>a</script> [b](javascript:c) ![d](//example.org/e.png) ![f](g.png) [h](/i)"
    shown = rendering.html(text, {"g.png": b"picture"})
    assert shown.startswith("<p>&lt;s&gt; &lt;script&gt;")
    assert "href" not in shown
    assert shown.count("src=") == shown.count('src="data:image/png;base64,') == 1


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*LESSON.split("\n"), "---", "```", "#", "- [x]", "http://["])))
def test_any_order_of_lines_is_read_or_named_as_a_mistake(lines):
    lesson = draft("\n".join(lines))
    assert lesson.screens or lesson.mistakes
    assert all(1 <= mistake.line <= max(1, len(lines)) for mistake in lesson.mistakes)


@pytest.mark.parametrize("line", ["{}", "<{}>", "Open {}, and look."])
def test_a_typed_link_keeps_its_sentence_markers(line):
    _rest, (link,) = take_links(line.format("http://localhost:8501/sentence?sentence=<s>+a+</s>"))
    assert link.values == {"sentence": "<s> a </s>"}


@pytest.mark.parametrize(
    "product", ["2*3*4", "2**3**4", "P(猫)*P(坐)*0.5", "a*b and c*d", "λ*(1-λ)*-2", "是2*3*4吗"]
)
def test_the_stars_of_a_product_stay(product):
    assert rendering.inline_html(product) == product
    assert rendering.inline_html(f"**{product} x**") == f"<strong>{product} x</strong>"


def test_emphasis_may_touch_other_text():
    written = rendering.inline_html("*P*(w), *n*th, 按*下一步*继续, *so 2*3 is*")
    assert written == "<em>P</em>(w), <em>n</em>th, 按<em>下一步</em>继续, <em>so 2*3 is</em>"


def test_a_lesson_in_a_code_block_is_read_with_its_line_numbers():
    assert draft(f"```markdown\n{LESSON}```\n") == draft(f"\n{LESSON}")
