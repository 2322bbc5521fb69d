"""What a user can say about a file when the file itself does not settle it."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from lmedu.errors import InputError
from lmedu.i18n import Phrase

Tags: TypeAlias = Literal["remove", "keep"]


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a question to the reader, which decides or asks.

    encoding          of the text files that are not Unicode, by any name that Python knows
    multiline_cells   whether a table's cell in quotes may run over several lines
    tags              whether to "remove" the tags of word/tag text, or to "keep" them in its tokens
    """

    encoding: str | None = None
    multiline_cells: bool | None = None
    tags: Tags | None = None

    def __post_init__(self) -> None:
        if self.tags not in (None, *get_args(Tags)):
            raise InputError("tags={name!r} is unknown; choose remove or keep", name=self.tags)
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise InputError(
                "{name} is not a known encoding; give a name such as cp1251, gbk or shift_jis",
                name=self.encoding,
            ) from None


class Remedy(Phrase):
    """How to give an option, inside a message: with a command's flag, or with a page's control."""

    def __init__(self, with_flag: Phrase, on_a_page: Phrase) -> None:
        super().__init__(with_flag.template, **with_flag.values)
        self.on_a_page = on_a_page

    def quoting(self, quote: Callable[[str], str]) -> str:
        """Pages show their messages through this method, and commands through `str`."""
        return self.on_a_page.quoting(quote)


CHOOSE_ON_A_PAGE = Phrase("choose under “How to read it”")

in_force: ContextVar[ReadOptions] = ContextVar("in_force", default=ReadOptions())  # noqa: B039


@contextlib.contextmanager
def reading(
    encoding: str | None = None, multiline_cells: bool | None = None, tags: Tags | None = None
) -> Iterator[None]:
    """Inside the `with`, every reader of lmedu uses these `ReadOptions`."""
    token = in_force.set(ReadOptions(encoding, multiline_cells, tags))
    try:
        yield
    finally:
        in_force.reset(token)
