"""Data that comes with Markdown around it reads like the plain file."""

import pytest

from lmedu import ctc, maxent, notices, text
from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.text.tables import read_table

ROWS = [["context", "word"], ["<s>", "we"], ["we", "a|b"]]
CSV = "context,word\n<s>,we\nwe,a|b\n"
MARKDOWN = "| context | word |\n|:--|--:|\n| <s> | we |\n| we | a\\|b |\n"


def file(content):
    return Upload("mine", content.encode())


def read(content):
    with notices.collected() as told:
        return read_table(file(content)), list(map(str, told))


@pytest.mark.parametrize(
    "content",
    [
        f"```\n{CSV}```\n",
        f"```csv\n{CSV}```".replace("\n", "\r\n"),
        f"~~~\n{CSV}~~~\n",
        MARKDOWN,
        f"```markdown\n{MARKDOWN}```\n",
        MARKDOWN.replace("\n", "\n\n"),
        "context | word\n--- | ---\n<s> | we\nwe | a\\|b\n",
        "| **context** | **word** |\n|-|--|\n| `<s>` | we |\n| we | `a|b` |\n",
        MARKDOWN.replace("<s>", "\\<s\\>"),
        MARKDOWN.replace("<s>", "&lt;s&gt;"),
    ],
)
def test_a_code_block_or_a_markdown_table_gives_its_cells(content):
    table, told = read(content)
    assert (table.rows, told) == (ROWS, [])


@pytest.mark.parametrize(
    ("data", "lines", "last"), [(f"```\n{CSV}```\n", [4, 5, 6], 7), (MARKDOWN, [3, 5, 6], 6)]
)
def test_text_around_the_data_is_left_out_with_a_notice(data, lines, last):
    table, told = read(f"Here is P(word | context):\n\n{data}\nNote that P(we | <s>) is 1.\n")
    assert (table.rows, table.lines) == (ROWS, lines)
    assert told == [f"mine: the data was read from lines 3 to {last}, without the text around it."]


def test_a_code_block_in_a_quoted_cell_stays():
    table, _told = read('label,text\nbug,"run\n```\nmake\n```\nfirst"\nchat,hello\n')
    assert table.rows[1:] == [["bug", "run\n```\nmake\n```\nfirst"], ["chat", "hello"]]


def test_fences_in_a_long_list_are_entries():
    labels = ["```", "a", "~~~", *(f"x{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]
    assert ctc.read_labels(file("\n".join(labels))) == labels


def test_running_text_keeps_its_fences():
    assert "```" in text.read(file("```\nwe like tea\n```\n")).vocab


def test_a_nul_is_left_out_with_a_notice():
    table, told = read(CSV.replace("<s>,we", "<s>,we\0"))
    assert table.rows == ROWS
    assert "NUL characters, the first on line 2" in told[0]


@pytest.mark.parametrize("labels", ["_\na\nb", '{"_": 0, "a": 1, "b": 2}', "_ 0\na 1\nb 2"])
def test_labels_in_a_code_block(labels):
    assert ctc.read_labels(file(f"```\n{labels}\n```\n")) == ["_", "a", "b"]


@pytest.mark.parametrize("matrix", ["_,a\n0.5,0.5\n0.2,0.8", "[[0.5, 0.5], [0.2, 0.8]]"])
def test_a_matrix_in_a_code_block(matrix):
    with notices.collected():
        plain, fenced = (
            ctc.read_emissions(file(form.format(matrix)), ["_", "a"])
            for form in ("{}", "```\n{}\n```")
        )
    assert fenced.log_probs.tolist() == plain.log_probs.tolist()


def test_an_error_names_the_line_of_the_file():
    with pytest.raises(InputError, match="line 3: this is not valid JSON"):
        ctc.read_labels(file('```json\n{"_": 0,\n"a" 1}\n```\n'))


@pytest.mark.parametrize(
    "content",
    [
        "Here:\n```csv\nlabel,text\nspam,win money now\nham,see you soon\n```\n",
        "| label | text |\n|---|---|\n| spam | win money now |\n| ham | see you soon |\n",
    ],
)
def test_labelled_examples_gain_no_label(content):
    with notices.collected():
        assert sorted(maxent.read_examples(file(content)).outcomes) == ["ham", "spam"]
