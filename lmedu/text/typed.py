"""A number as a person types it, together with how precisely it was given."""

import ast
import contextlib
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from lmedu.errors import InputError
from lmedu.text.tables import in_plain_digits, parse_number

THOUSANDS = r"-?\d{1,3}(,\d{3})+\.\d*|-?\d{1,3}(,\d{3}){2,}"
THOUSANDS_OR_DECIMALS = r"-?[1-9]\d{0,2},\d{3}"
SPACED_THOUSANDS = r"-?[1-9]\d{0,2}( \d{3})+([.,]\d*)?"
POWER_OF_TEN = r"[x×*·]10(?:\^|\*\*|(?=-))[({]?([-+]?\d+)[)}]?$"
SAME_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "。": ".", "∞": "inf"})
ARITHMETIC = r"[0-9.e+\-*/() ]{1,200}"  # the length also bounds the depth of the brackets
PYTHON_SIGNS = str.maketrans({"×": "*", "x": "*", "·": "*", "÷": "/", "^": "**"})
OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}


@dataclass(frozen=True)
class TypedNumber:
    """`unit` is the worth of the last digit: 0.001 for 0.111, and 0 for a fraction."""

    text: str
    value: float
    unit: float = 0.0

    @property
    def digits(self) -> float:
        """How many significant digits it has. An exact number has infinitely many."""
        if not self.unit:
            return math.inf
        return len(str(round(abs(self.value) / self.unit)))


def read_number(typed: str) -> TypedNumber:
    """Read `1/9`, `0.111`, `11%`, `0,111`, `1e-3`, `1×10^-3` or `∞`, also in full width."""
    plain = re.sub(r"\s*([/%x×*·^])\s*", r"\1", _plain(typed))
    plain = re.sub(POWER_OF_TEN, r"e\1", plain)
    plain = "/".join(_ungrouped(part, typed) for part in plain.split("/"))
    top, slash, bottom = plain.partition("/")
    value = _ratio(top, bottom) if slash else parse_number(plain)
    if value is None or math.isnan(value) or (math.isinf(value) and "inf" not in plain):
        raise InputError("{typed} is not a number; type one such as 0.214 or 3/14", typed=typed)
    is_exact = bool(slash) or math.isinf(value)
    return TypedNumber(typed.strip(), value, 0.0 if is_exact else _last_digit(plain))


def read_number_or_arithmetic(typed: str) -> TypedNumber:
    """Like `read_number`, but also `(3+1)/(4+8)` or `0.25^(-1/2)`, which count as exact."""
    try:
        return read_number(typed)
    except InputError:
        value = _arithmetic(typed)
        if not math.isfinite(value):
            raise
    return TypedNumber(typed.strip(), value)


def _plain(typed: str) -> str:
    return in_plain_digits(typed).translate(SAME_SIGNS).lower().strip(" \t\n=≈~")


def _ungrouped(number: str, typed: str) -> str:
    """Without the commas or spaces between its thousands."""
    if re.fullmatch(THOUSANDS_OR_DECIMALS, number):
        raise InputError(
            "the comma in {typed} could mark thousands or decimals; leave it out if it marks "
            "thousands, and write a point if it marks decimals",
            typed=typed,
        )
    if re.fullmatch(THOUSANDS, number):
        return number.replace(",", "")
    return number.replace(" ", "") if re.fullmatch(SPACED_THOUSANDS, number) else number


def _arithmetic(typed: str) -> float:
    """NaN if it has no value. The text is parsed, and never run."""
    plain = _plain(typed).translate(PYTHON_SIGNS)
    if re.fullmatch(ARITHMETIC, plain):
        with contextlib.suppress(SyntaxError, ValueError, ArithmeticError):
            return _value_of(ast.parse(plain, mode="eval").body)
    return math.nan


def _value_of(node: ast.expr) -> float:
    """Every number is a float, so a huge power overflows at once."""
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](_value_of(operand))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](_value_of(left), _value_of(right))
    raise ValueError(node)


def _ratio(top: str, bottom: str) -> float | None:
    numerator = parse_number(top)
    denominator = parse_number(bottom)
    if numerator is None or not denominator or "/" in bottom:
        return None
    if "%" in bottom and "%" not in top:  # 1/4% is 25, or else a quarter of a per cent
        return None
    return numerator / denominator


def _last_digit(plain: str) -> float:
    digits, _e, exponent = plain.removesuffix("%").replace(",", ".").partition("e")
    place = min(300.0, float(exponent or 0)) - len(digits.partition(".")[2])
    return float(10 ** (place - 2 if plain.endswith("%") else place))
