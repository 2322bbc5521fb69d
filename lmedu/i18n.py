"""English in the source, the reader's language on the screen.

The language is a context variable, so visitors who share one server each have their own.
"""

import gettext
import io
import string
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}
CATALOGUES = Path(__file__).with_name("locale")

language: ContextVar[str] = ContextVar("language", default="en")


def _(template: str, /, **values: object) -> str:
    """Translate `template` now, and fill its `{fields}` with `values`."""
    return _catalogue(language.get()).gettext(template).format(**values)


class Phrase:
    """A sentence that is translated when it is shown, so it can be stored and shared."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return _(self.template, **self.values)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        """Equal sentences are equal, so that one can be part of the key to a cached result."""
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.template)

    def with_values(self, **changed: object) -> "Phrase":
        return Phrase(self.template, **self.values | changed)

    def quoting(self, quote: Callable[[str], str]) -> str:
        """The sentence with `quote` applied to each string value, which may be a user's text."""
        translated = _catalogue(language.get()).gettext(self.template)
        return _QuotingFormatter(quote).vformat(translated, (), self.values)


class _QuotingFormatter(string.Formatter):
    def __init__(self, quote: Callable[[str], str]) -> None:
        self.quote = quote

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return value.quoting(self.quote)
        shown = format(value, format_spec)
        return shown if isinstance(value, int | float) or format_spec else self.quote(shown)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
