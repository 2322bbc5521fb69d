import pytest

from lmedu.text import escape


def test_a_code_span_is_fenced_by_more_backticks_than_it_holds():
    assert escape.markdown("a``b\n![](x)") == "``` a``b ![](x) ```"


def test_latex_specials_become_their_characters():
    assert escape.latex(r"<s>$_\}") == r"\text{\textless{}s\textgreater{}\$\_\textbackslash{}\}}"


def test_chart_labels_hold_no_tag_maths_or_field():
    assert escape.chart("<s>$x%{y}") == "&lt;s&gt;&#36;x&#37;{y}"


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx"])
def test_a_formula_is_marked_as_text(cell):
    assert escape.spreadsheet(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["-0.95", "+1e-3", "<s>", "a=b", ""])
def test_numbers_and_words_are_left_alone(cell):
    assert escape.spreadsheet(cell) == cell
