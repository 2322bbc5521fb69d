"""Users' text stays text: one helper for each medium that would otherwise interpret it.

Generated Python needs none, because `repr` does the job.
"""

import html
import re

LATEX = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # Empty groups stop the ligatures that make dashes and curly quotes.
    "-": "-{}",
    "`": "`{}",
    "'": "'{}",
    **{special: "\\" + special for special in "{}$&#_%"},
}
NUMBER = r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|-inf"


def markdown(text: str) -> str:
    """A code span: backslashes alone would let links, arrows and emoji through."""
    text = re.sub(r"[\r\n]+", " ", text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def latex(text: str) -> str:
    r"""Upright text inside a formula, as `\text{...}`."""
    printable = (character if character.isprintable() else " " for character in text)
    return r"\text{" + "".join(LATEX.get(character, character) for character in printable) + "}"


def chart(text: str) -> str:
    """A plotly label, in which `<s>` would strike through, `$` start maths and `%{` a field."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def spreadsheet(cell: str) -> str:
    """A CSV cell that cannot run as a formula. The apostrophe is a spreadsheet's mark for text."""
    runs = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return "'" + cell if runs and not re.fullmatch(NUMBER, cell) else cell
