import io
import zipfile

import openpyxl
import pytest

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
