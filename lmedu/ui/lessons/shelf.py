"""The lessons that a visitor can open, by their ids in a link."""

import os
from pathlib import Path, PurePath

from lmedu import notices
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.lessons import catalogue, links, reading
from lmedu.lessons.model import Lesson
from lmedu.text import Upload
from lmedu.text.options import ReadOptions
from lmedu.ui.kit import cache, server, state
from lmedu.ui.kit.items import Contents, Item, name_in
from lmedu.ui.lessons import progress
from lmedu.ui.room import rooms

GIVEN = "given"  # the id of the file that was named with --lesson
KIND = "lesson"  # of an upload in the workspace


def lesson_called(lesson_id: str) -> Lesson:
    rooms.check_not_presented(state.visit().secret, lesson_id)
    if lesson_id in catalogue.built_in_names():
        return catalogue.built_in(lesson_id)
    if lesson_id == given_id() == GIVEN:
        return _given(Path(os.environ[catalogue.VARIABLE]))
    if item := state.workspace().find(lesson_id, [KIND]):
        return read(item.contents.upload(ReadOptions()))
    raise InputError(
        "the lesson {name} is not here; upload its file on the page Lessons",
        name=name_in(lesson_id),
    )


def given_id() -> str:
    """The lesson that the server was started with, or ""."""
    given = os.environ.get(catalogue.VARIABLE, "")
    return given if given in ("", *catalogue.built_in_names()) else GIVEN


def built_in_order() -> list[str]:
    """Those that cross the pages, and then each page's own, as in the top bar."""
    names = catalogue.built_in_names()
    crossing = [name for name in names if name not in links.pages()]
    return crossing + [page for page in state.menu() if page in names]


def uploaded() -> list[Item]:
    return [item for item in state.workspace().items if item.kind == KIND]


def called(stem: str) -> Item | None:
    """The latest upload that has this name, as a Markdown file or as a zip."""
    named = [item for item in uploaded() if PurePath(item.contents.name).stem == stem]
    return named[-1] if named else None


def latest_id(lesson_id: str) -> str:
    """An upload's id changes with its contents, and a tab may still have an earlier one."""
    item = state.workspace().find(lesson_id, [KIND])
    return item.reference if item else lesson_id


def replace(item: Item, contents: Contents) -> Item:
    """Put a corrected lesson in the place of `item`."""
    earlier_id = item.reference
    state.workspace().change(item, contents)
    hand_over(earlier_id, item.reference)
    return item


def hand_over(earlier_id: str, lesson_id: str) -> None:
    """The room, the position and the answers go on with the new version of a lesson."""
    secret = state.visit().secret
    room = rooms.presented_by(secret, earlier_id)
    if room and not rooms.presented_by(secret, lesson_id):
        room.lesson = lesson_id
    seen = progress.record().lessons
    if earlier_id in seen:
        seen[lesson_id] = seen.pop(earlier_id)


def read(upload: Upload) -> Lesson:
    """Callbacks read lessons too, and cannot draw. So the notices wait for `notices_on`."""
    return _with_notices(upload)[0]


def notices_on(lesson_id: str) -> list[Phrase]:
    """What the reader said about an upload. A lesson has no “How to read it” to point to."""
    item = state.workspace().find(lesson_id, [KIND])
    told = _with_notices(item.contents.upload(ReadOptions()))[1] if item else []
    remedy = Phrase("save it as UTF-8, and upload it again")
    return [one.with_values(remedy=remedy) for one in told]


@cache.cached
def _with_notices(upload: Upload) -> tuple[Lesson, list[Phrase]]:
    with notices.collected() as told:
        return reading.read(upload), told


def _given(path: Path) -> Lesson:
    """It is read again when the teacher has saved it, or one of its data files."""
    lesson = _read_file(path, (), server.data_limit())
    data = tuple(path.parent / name for name in lesson.files)
    return _read_file(path, data, server.data_limit())


@cache.cached
def _read_file(path: Path, _data: tuple[Path, ...], limit: int) -> Lesson:
    """The cache tells files apart by the time of their last change."""
    return reading.read(path, limit)
