"""Reading a lesson: a Markdown file with its data beside it, or a zip of both."""

import re
from pathlib import PurePath, PurePosixPath

from lmedu import limits
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.lessons import rendering
from lmedu.lessons.folders import Folder, folder_of, is_inside
from lmedu.lessons.links import Link
from lmedu.lessons.model import FORMAT, Lesson, Screen
from lmedu.lessons.questions import check_of, question_of
from lmedu.lessons.sections import Mistakes, Section, sections_of
from lmedu.text.files import Source, read_text

LONGEST = 1 * limits.MB  # of the Markdown
MOST_LINES = 5000
MOST_SCREENS = 200
MOST_PICTURES = 20  # on a screen
PICTURES_ON_A_SCREEN = 5 * limits.MB
MISTAKES_NAMED = 10  # in one message
FILE = ".file"  # ends the name of a link's value that stands for a data file
NAMED = "~named"  # ends a link's reference to a file that was named when the app was started
CHECKSUM = r"~[0-9a-f]{12}$"  # ends its reference to an upload
FENCED = re.compile(r"(?s)(?P<gap>\n*)(`{3,})\w* *\n(?P<inside>\s*+#.*\n)\2")


def read(source: Source, limit: int = limits.UPLOAD) -> Lesson:
    """A lesson that can be played. `limit` is for it and its files, once they are expanded."""
    lesson = read_draft(source, limit)
    if not lesson.mistakes:
        return lesson
    listed = lesson.mistakes[0].message
    for mistake in lesson.mistakes[1:MISTAKES_NAMED]:
        listed = Phrase("{above}\n\n{below}", above=listed, below=mistake.message)
    raise InputError("{file}, {mistakes}", file=lesson.name, mistakes=listed)


def read_draft(source: Source, limit: int = limits.UPLOAD) -> Lesson:
    """As much of the lesson as can be read. Its `mistakes` are in the order of their lines."""
    folder = folder_of(source, limit)
    name = PurePath(folder.lesson.name)
    mistakes = Mistakes()
    text = text_of(folder)
    if text.count("\n") > MOST_LINES:
        raise InputError(
            "{file} has more than {most:,} lines; split the lesson, and keep its data in files",
            file=name.name,
            most=MOST_LINES,
        )
    sections = sections_of(text, mistakes)
    _check_format(sections, name.name, mistakes)
    title, sections = _title_and_screens(sections, name.stem)
    if not sections:
        mistakes.add(1, Phrase("the lesson has no screens; begin each with a heading, with ##"))
    if len(sections) > MOST_SCREENS:
        phrase = Phrase("a lesson has at most {most} screens; split it here", most=MOST_SCREENS)
        mistakes.add(sections[MOST_SCREENS].line, phrase)
    screens = [_screen(section, title, folder, mistakes) for section in sections[:MOST_SCREENS]]
    in_order = sorted(mistakes, key=lambda mistake: mistake.line)
    return Lesson(name.name, title, tuple(screens), folder.taken, tuple(in_order))


def text_of(folder: Folder) -> str:
    """The lesson's Markdown, without the code block that a chat puts around it."""
    text = read_text(folder.lesson, LONGEST)
    fenced = FENCED.fullmatch(text.rstrip())
    return f"{fenced['gap']}\n{fenced['inside']}" if fenced else text


def _check_format(sections: list[Section], name: str, mistakes: Mistakes) -> None:
    for section in sections:
        for written in section.labelled("format"):
            number = FORMAT
            with mistakes.at(written.line):
                number = _whole_number(written.text)
            if number > FORMAT:  # nothing else is reported, since it may be right in that format
                raise InputError(
                    "{file}, line {line}: the lesson has format {format}, which needs a newer "
                    "lmedu; upgrade to open it",
                    file=name,
                    line=written.line,
                    format=number,
                )
        section.fields = [one for one in section.fields if one.label != "format"]


def _title_and_screens(sections: list[Section], untitled: str) -> tuple[str, list[Section]]:
    """The first heading is the title if it has one #. With nothing under it, it is no screen."""
    opening = sections[:2] if len(sections) > 1 and sections[1].level == 1 else sections[:1]
    filled = [one for one in opening if one.markdown or one.links or one.fields]
    return opening[-1].title or untitled, filled + sections[len(opening) :]


def _screen(section: Section, title: str, folder: Folder, mistakes: Mistakes) -> Screen:
    link_line, link = section.links[0] if section.links else (0, Link("", {}))
    for line, other in section.links:
        if other != link:
            phrase = Phrase("a screen has one link; put a heading, with ##, before this one")
            mistakes.add(line, phrase)
    data = {}
    for name, value in link.values.items():
        if name.endswith(FILE) or NAMED in value:
            with mistakes.at(link_line):
                data[name] = _data_file(value, folder)
    checks, steps = [], None
    for written in section.labelled("check", "steps"):
        with mistakes.at(written.line):
            if written.label == "check":
                checks.append(check_of(written))
            else:
                steps = _whole_number(written.text)
    _take_pictures(section, folder, mistakes)
    screen = Screen(
        section.line,
        section.title or title,
        section.markdown,
        link.page,
        {name: value for name, value in link.values.items() if name not in data},
        data,
        link_line,
        question_of(section, mistakes),
        tuple(checks),
        steps,
    )
    if not screen.page:
        _refuse_quantities(screen, mistakes)
    return screen


def _data_file(reference: str, folder: Folder) -> str:
    """The checksum is dropped, so that the link still works when the teacher edits the file."""
    name = re.sub(CHECKSUM, "", reference.removesuffix(NAMED))
    # Such a name begins with the folder that was named at launch, which may be the lesson's own.
    if reference.endswith(NAMED) and is_inside(name) and not folder.find(PurePosixPath(name)):
        name = name.split("/", 1)[-1]
    folder.take(name)
    return name


def _take_pictures(section: Section, folder: Folder, mistakes: Mistakes) -> None:
    size = 0
    names = rendering.pictures_in(section.markdown)
    if len(names) > MOST_PICTURES:
        phrase = Phrase("a screen has at most {most} pictures; split it", most=MOST_PICTURES)
        mistakes.add(section.line, phrase)
    for name in names[:MOST_PICTURES]:
        lines = (number for number, line in section.text.items() if name in line)
        with mistakes.at(next(lines, section.line)):
            if "//" in name or not rendering.picture_type(name):
                raise InputError(
                    "the picture {file} cannot be shown; save it beside the lesson as PNG, JPEG, "
                    "GIF or WebP, and give its name alone",
                    file=name[:200],
                )
            size += len(folder.take(name))
            limits.check_size(section.title, size, PICTURES_ON_A_SCREEN)
    for written in section.fields:
        if rendering.pictures_in(written.text):
            phrase = Phrase("a picture cannot stand here; move it to the text of the screen")
            mistakes.add(written.line, phrase)


def _refuse_quantities(screen: Screen, mistakes: Mistakes) -> None:
    answers = (*screen.question.answers, *screen.question.wrong) if screen.question else ()
    named = [(one.line, one.quantity) for one in answers if one.quantity]
    for line, name in named + [(one.expected.line, one.quantity) for one in screen.checks]:
        phrase = Phrase(
            "{name} would be a quantity of a view, but this screen has no link; add the link, or "
            "put a text in quotes",
            name=name,
        )
        mistakes.add(line, phrase)


def _whole_number(text: str) -> int:
    if not re.fullmatch(r"\d{1,6}[.。]?", text):
        raise InputError("{text} is not a whole number; write one, such as 1", text=text[:80])
    return int(text.rstrip(".。"))
