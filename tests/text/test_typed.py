import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmedu.errors import InputError
from lmedu.text.typed import read_number, read_number_or_arithmetic


@pytest.mark.parametrize(
    ("typed", "value", "unit", "digits"),
    [
        ("1/9", 1 / 9, 0, math.inf),
        (" = 2.5 / 8,5", 2.5 / 8.5, 0, math.inf),
        ("１／９", 1 / 9, 0, math.inf),
        ("0.111", 0.111, 0.001, 3),
        ("≈ 0,111", 0.111, 0.001, 3),
        ("０。１１１", 0.111, 0.001, 3),
        ("0.200", 0.2, 0.001, 3),
        ("11%", 0.11, 0.01, 2),
        ("11,1 ％", 0.111, 0.001, 3),
        ("1e-3", 0.001, 0.001, 1),
        ("1.20 × 10^-3", 0.0012, 0.00001, 3),
        ("1.2×10⁻³", 0.0012, 0.0001, 2),
        ("2.5×10³", 2500, 100, 2),
        ("¼", 0.25, 0, math.inf),
        ("−2.5", -2.5, 0.1, 2),
        ("1,234.5", 1234.5, 0.1, 5),
        ("∞", math.inf, 0, math.inf),
    ],
)
def test_a_number_is_read_with_its_precision(typed, value, unit, digits):
    number = read_number(typed)
    assert (number.value, number.unit, number.digits) == pytest.approx((value, unit, digits))


@pytest.mark.parametrize(
    "typed", ["", "tea", "nan", "1/0", "1/2/3", "1e999", "1,732", "1 2", "2²", "1½", "1¹⁄₂", "1/4%"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(InputError):
        read_number(typed)


@given(st.floats(1e-6, 900), st.integers(0, 8), st.sampled_from("fe%"))
def test_a_rounded_number_agrees_with_what_it_was_rounded_from(exact, decimals, style):
    number = read_number(f"{exact:.{decimals}{style}}")
    assert abs(number.value - exact) <= number.unit / 2 + 1e-9 * exact


@pytest.mark.parametrize(
    "typed",
    [
        "(3+1)/(4+8)",
        "= （３＋１）÷（４＋８）",
        "(1 + 0.5) / (2 + 0.5 × 5)",
        "9^(-1/2)",
        "1 − 2/3",
        "(1+2²)/15",
        "3⁻¹",
    ],
)
def test_arithmetic_is_exact_and_read_only_where_it_is_asked_for(typed):
    number = read_number_or_arithmetic(typed)
    assert (number.value, number.unit) == (pytest.approx(1 / 3), 0)
    with pytest.raises(InputError):
        read_number(typed)


@pytest.mark.parametrize(
    "typed",
    ["1/(1-1)", "9^9^9^9", "(-1)^0.5", "2(3)", "(1+2", "...", "7//2", "abs(1)", "1,732"],
)
def test_other_arithmetic_is_refused(typed):
    with pytest.raises(InputError):
        read_number_or_arithmetic(typed)


def test_long_arithmetic_is_refused():
    for typed in ("(" * 500 + "1" + ")" * 500, "-" * 5000 + "1"):
        with pytest.raises(InputError):
            read_number_or_arithmetic(typed)
