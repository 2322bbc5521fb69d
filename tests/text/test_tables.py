import contextlib
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.text.grids import read_grid
from lmedu.text.tables import parse_number, read_table


def typed(text, encoding="utf-8"):
    return Upload("typed", text.encode(encoding))


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return Upload("book.xlsx", file.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "0.7,0.3\n0.6,0.4\n",
        "0.7, 0.3\r\n0.6, 0.4",
        "0.7;0.3;\n0.6;0.4;\n",
        "0,7;0,3\n0,6;0,4\n",
        "0,7\t0,3\n0,6\t0,4\n",
        "0,7 0,3\n0,6 0,4\n",
        '"0,7","0,3"\n"0,6","0,4"\n',
        "  0.7   0.3\n  0.6   0.4\n",
        "70%,30%\n60 %,40 %\n",
        "０．７，０．３\n0.6,0.4\n",
        "0.7，0.3\n0.6，0.4\n",
        "-,A\n0.7,0.3\n0.6,0.4\n",
        "frame,-,A\n1,0.7,0.3\n2,0.6,0.4\n",
        ",0,1\n0,0.7,0.3\n1,0.6,0.4\n",
        "t1,0.7,0.3\nt2,0.6,0.4\n",
        "blank,A\nt1,0.7,0.3\nt2,0.6,0.4\n",
        "My matrix, version 2\n\n-;A\n0,7;0,3\n\n;\n0,6;0,4\n\n",
        "sep=;\n0.7;0.3\n0.6;0.4\n",
        "My matrix,\n,\n0.7,0.3\n0.6,0.4\n",
        ",0.7,0.3\n,0.6,0.4\n",
        "0.7\u30000.3\n0.6\xa00.4\n",
        "0.7、0.3\n0.6、0.4\n",
        "| - | A |\n|---|:-:|\n| 0.7 | 0.3 |\n| 0.6 | 0.4 |\n",
        "-,|\n0.7,0.3\n0.6,0.4\n",
        "| -\n0.7 0.3\n0.6 0.4\n",
        "7/10,3/10\n3/5,2/5\n",
        "     -    A\n0  0.7  0.3\n1  0.6  0.4\n",
        '"-" "A"\n"1" 0.7 0.3\n"2" 0.6 0.4\n',
        "Time (s),-,A\n0.02,0.7,0.3\n0.04,0.6,0.4\n",
        "t,1,2\n-,0.7,0.3\nA,0.6,0.4\n",
    ],
)
def test_every_way_of_saving_a_matrix_gives_the_same_numbers(text):
    assert read_grid(typed(text)).values.tolist() == [[0.7, 0.3], [0.6, 0.4]]


def test_a_workbook_gives_its_numbers_and_names():
    grid = read_grid(workbook(["Title"], [], [None, "-", "A"], ["t1", 0.7, 0.3], ["t2", 0.6, 0.4]))
    assert grid.values.tolist() == [[0.7, 0.3], [0.6, 0.4]]
    assert (grid.row_names, grid.column_names, grid.lines) == (("t1", "t2"), ("-", "A"), (4, 5))


@pytest.mark.parametrize("text", ["0,1\n1,0\n", "1,0\n0,1\n", "0;1;0\n1;0;0\n0;0;1\n"])
def test_rows_of_zeros_and_ones_are_not_a_header(text):
    assert len(read_grid(typed(text)).values) == text.count("\n")


def test_digits_can_name_columns():
    assert read_grid(typed("-,1,2\n.5,.25,.25\n")).column_names == ("-", "1", "2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.7,0.3\n0.6,O.4\n", "line 2, column 2: 'O.4'"),
        ("0.7,O.3\n0.6,0.4\n", "line 1, column 2: 'O.3'"),
        ("0.7,0.3\n\n0.6\n", "line 3: column 2 is empty"),
        ("0.7,0.3\n0.6;0.4\n", "line 1, column 1: '0.7,0.3'"),
        ("-,A\n1,O\n0,1\n", "line 2, column 2: 'O'"),
        ("-,a,b\n0.7,0.3\n0.6,0.4\n", "line 1 names 3 columns"),
        ("1,2,3\n4,5,6\n", "line 1 could be numbers or column names"),
        ("0,1\n0.7,0.3\n0.6,0.4\n", "line 1 could be numbers or column names"),
        ("a,b\nc,d\n", "no row of numbers"),
        ("\n\n", "is empty"),
    ],
)
def test_a_bad_cell_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_grid(typed(text))


def test_stray_quotes_in_a_tab_file_lose_no_row():
    text = 'ham\t"Hi, you\nspam\tWin, now"\nham\t"ok" then\nham\tnull\n'
    assert [row[1] for row in read_table(typed(text)).rows] == [
        '"Hi, you',
        'Win, now"',
        '"ok" then',
        "null",
    ]


def test_a_quoted_cell_keeps_its_commas_and_line_breaks():
    table = read_table(typed('v1,v2,,,\nham,"caf\xe9, ""ok""\nbye",,,\nspam,NA,,,\n', "latin-1"))
    assert table.rows == [["v1", "v2"], ["ham", 'café, "ok"\nbye'], ["spam", "NA"]]
    assert table.lines == [1, 2, 4]


def test_commas_in_sentences_do_not_outvote_the_separator():
    text = "ham;Yes, yes, fine\nspam;Win, now\nham;Well, well, well, well\nham;So, no\n"
    assert read_table(typed(text)).delimiter == ";"


def test_a_workbook_that_expands_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 3_000_000)
    with pytest.raises(InputError, match="more than 1 MB"):
        read_table(Upload("big.xlsx", file.getvalue(), limit=2**20))


@pytest.mark.parametrize("cell", ["", "1_0", "3d", "1.2.3", "NA"])
def test_words_are_not_numbers(cell):
    assert parse_number(cell) is None


def test_a_space_can_be_the_last_name():
    assert read_grid(typed("-,a, \n.5,.25,.25\n.5,.5,0\n")).column_names == ("-", "a", "")


@pytest.mark.parametrize(
    "messages",
    [
        ["Win; now; ok", "a; b; c", "d; e; f"],
        ["免费，领取，大奖", "你好，吃饭，了吗", "好，的，呀"],
        ["5，8折优惠，快来", "你好，再见"],
    ],
)
def test_punctuation_in_every_message_is_not_the_separator(messages):
    rows = [[str(i % 2), message] for i, message in enumerate(messages)]
    assert read_table(typed("\n".join(map(",".join, rows)))).rows == rows


def test_a_quoted_message_may_hold_a_tab_and_a_line_break():
    assert read_table(typed('spam,"a\tb\nc"\nham,x\nham,y\nham,z')).rows[0] == ["spam", "a\tb\nc"]


def test_cover_sheets_and_hidden_sheets_are_passed_over():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    book.create_sheet("old").append([1, 0])
    book["old"].sheet_state = "hidden"
    book.create_sheet("new").append([0.7, 0.3])
    book.save(file)
    assert read_grid(Upload("book", file.getvalue())).values.tolist() == [[0.7, 0.3]]


@pytest.mark.parametrize(
    "data",
    [
        b"," * 300_000,
        b"\n" * 300_000,
        b"a,b\n" * 1000 + b"a," * 1000,
        workbook(*[{"XFD": 1}] * 20).data,
    ],
    ids=["one line", "empty lines", "one wide row", "sparse workbook"],
)
def test_empty_cells_count_towards_the_limit(data):
    with pytest.raises(InputError, match="more than 262,144 cells"):
        read_table(Upload("big", data, limit=2**20))


@pytest.mark.parametrize(
    ("text", "rows"),
    [("1   " * 60 + "x", 1), ("1" * 300_000 + "x\na,b\nc,d", 2), ('a","b\n' * 50_000, 50_000)],
    ids=["aligned numbers", "long number", "unclosed quotes"],
)
def test_text_that_invites_backtracking_is_read(text, rows):
    assert len(read_table(typed(text)).rows) == rows


@given(st.text('01.,;\t\n "-%/aet，', max_size=40))
def test_any_text_gives_a_grid_or_a_message(text):
    with contextlib.suppress(InputError):
        grid = read_grid(typed(text))
        assert len(grid.values) == len(grid.lines) > 0


@pytest.mark.parametrize(
    "row",
    [b"<row>" + b"<c/>" * 1_100_000 + b"</row>", b'<row r="2000000000"></row>'],
    ids=["too wide", "too far down"],
)
def test_a_row_that_no_spreadsheet_has_is_refused(row):
    real, file = zipfile.ZipFile(io.BytesIO(workbook([1, 2]).data)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as changed:
        for path in real.namelist():
            changed.writestr(path, real.read(path).replace(b"</sheetData>", row + b"</sheetData>"))
    with pytest.raises(InputError, match="not a readable"):
        read_table(Upload("book", file.getvalue()))


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        ("label|text\nspam|Win, now\nham|Hi, you\nham|So, no", "|"),
        ("spam,a|b\nham,c|d", ","),
        ("spam w=a|b\nham w=c|d", " "),
    ],
)
def test_a_bar_separates_only_where_it_comes_first(text, delimiter):
    assert read_table(typed(text)).delimiter == delimiter
