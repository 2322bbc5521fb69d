"""`lmedu lesson`: list the built-in lessons, check a lesson, or write it as a handout."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tqdm import tqdm

from lmedu import i18n, limits
from lmedu.cli.console import Parser, check_paths, notice
from lmedu.errors import InputError
from lmedu.lessons import catalogue, marking
from lmedu.lessons.model import Lesson
from lmedu.lessons.reading import read_draft
from lmedu.text.output import writing
from lmedu.text.splitting import CHINESE

if TYPE_CHECKING:
    from lmedu.ui.handout.checking import Checked

T = TypeVar("T")


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="lmedu lesson",
        description="List, check and export lessons. To play one, run `lmedu --lesson FILE`.",
        reads_files=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    listing = commands.add_parser("list", help="the built-in lessons", reads_files=False)
    check = commands.add_parser("check", help="open every screen, and name each mistake's line")
    export = commands.add_parser("export", help="write one HTML file that needs no server")
    listing.set_defaults(run=_list)
    check.set_defaults(run=_check)
    export.set_defaults(run=_export)
    listing.add_argument("--lang", choices=i18n.LANGUAGES, default="en", help="of the titles")
    for command in (check, export):
        command.add_argument(
            "lesson", metavar="LESSON", help="a Markdown file, a zip, or a name from `list`"
        )
        command.add_argument(
            "--lang",
            choices=i18n.LANGUAGES,
            help="of the views and of a built-in lesson; by default that of the lesson's text",
        )
    check.add_argument(
        "--quantities", action="store_true", help="also print all that each view computes"
    )
    export.add_argument("-o", "--output", required=True, metavar="FILE", help="such as out.html")
    args = parser.parse_args(argv)
    args.run(args)


def _list(args: argparse.Namespace) -> None:
    names = catalogue.built_in_names()
    width = max(map(len, names), default=0)
    for name in names:
        print(f"{name:<{width}}  {catalogue.built_in(name, args.lang).title}")


def _check(args: argparse.Namespace) -> None:
    lesson, language = _read(args)
    screens = _checked(lesson, language)
    for number, checked in enumerate(screens, 1):
        answer = f"  [answer: {checked.key.shown}]" if checked.key else ""
        print(f"{number:>3}. {checked.screen.title}{answer}")
        for name, quantity in checked.quantities.items() if args.quantities else ():
            print(f"       {name} = {marking.written_out(quantity.value)}  ({quantity.label})")
    questions = sum(checked.key is not None for checked in screens)
    print(f"{lesson.name} has no mistakes. Screens: {len(screens)}. Answers computed: {questions}.")


def _export(args: argparse.Namespace) -> None:
    lesson, language = _read(args)
    source = Path(args.lesson)
    inputs = [source, *(source.parent / name for name in lesson.files)]
    check_paths([args.output], [str(path) for path in inputs if path.exists()])
    screens = _checked(lesson, language)

    from lmedu.ui.handout import document

    handout = document.handout(lesson, _with_bar(screens), language).encode()
    with writing(args.output) as file:
        file.write(handout)
    notice(
        f"Wrote {args.output}. Screens: {len(screens)}. Size: {len(handout) / limits.MB:.1f} MB."
    )


def _read(args: argparse.Namespace) -> tuple[Lesson, str]:
    """The lesson and its language. A file comes before a built-in lesson of the same name."""
    source, names = Path(args.lesson), catalogue.built_in_names()
    if args.lesson in names and not source.is_file():
        source = catalogue.path_of(args.lesson, args.lang or "en")
    elif not source.exists() and not source.suffix and args.lesson != "-":
        raise InputError(
            "{name} is neither a file nor a built-in lesson; those are {names}",
            name=args.lesson,
            names=", ".join(names),
        )
    lesson = read_draft(source, limits.upload(limits.is_said_to_be_shared()))
    return lesson, args.lang or _language_of(lesson)


def _language_of(lesson: Lesson) -> str:
    """Chinese if the text has more Chinese characters than words in Latin letters."""
    text = " ".join(
        f"{screen.title} {screen.text} {screen.question.text if screen.question else ''}"
        for screen in lesson.screens
    )
    return "zh" if len(CHINESE.findall(text)) > len(re.findall("[A-Za-z]+", text)) else "en"


def _checked(lesson: Lesson, language: str) -> list["Checked"]:
    """Open every screen, and stop after naming the mistakes if there are any."""
    from lmedu.ui.handout import checking  # it loads Streamlit, which `list` does not need

    screens = [checking.check(lesson, screen, language) for screen in _with_bar(lesson.screens)]
    for checked in screens:
        if checked.absent:
            notice(
                f"{lesson.name}, line {checked.screen.link_line}: left out what needs "
                f"{', '.join(checked.absent)}, which is not on this computer; open the screen in "
                "the app to get it"
            )
    if mistakes := checking.all_mistakes(lesson, screens):
        notice(*(f"{lesson.name}, {mistake}" for mistake in mistakes))
        raise InputError("mistakes in {file}: {count}", file=lesson.name, count=len(mistakes))
    return screens


def _with_bar(screens: Sequence[T]) -> Iterable[T]:
    """A progress bar, if the messages go to a terminal."""
    counted: Iterable[T] = tqdm(screens, leave=False, disable=None, unit="screen")
    return counted
