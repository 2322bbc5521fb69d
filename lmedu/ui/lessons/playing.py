"""The lesson that is being played. Its id and its screen are in the address, on every page."""

import contextlib
from dataclasses import dataclass

import streamlit as st

from lmedu.errors import InputError
from lmedu.lessons.marking import Key, key_of
from lmedu.lessons.model import Lesson, Screen
from lmedu.ui.kit import state, views
from lmedu.ui.lessons import progress, setting, shelf

OWN_PAGE = "lessons"  # shows the screens that have no view, and the results
OPENED = "lesson.opened"


@dataclass
class Opened:
    """The screen that this tab has put on its page."""

    identity: object
    is_drawn: bool = False
    is_untouched: bool = True  # at the start of this run


@dataclass(frozen=True)
class Playing:
    """`index` counts from 0. After the last screen come the results."""

    id: str
    lesson: Lesson
    index: int

    @property
    def screen(self) -> Screen | None:
        return self.lesson.screens[self.index] if self.index < len(self.lesson.screens) else None

    @property
    def page(self) -> str:
        return (self.screen and self.screen.page) or OWN_PAGE

    @property
    def is_in_sight(self) -> bool:
        """The visitor may look at another page, and come back."""
        return state.visit().page == self.page

    @property
    def attempt(self) -> progress.Attempt:
        if self.screen is None:
            return progress.Attempt()
        return progress.attempt(self.id, self.lesson, self.index)

    @property
    def is_open(self) -> bool:
        """Whether there is a question that is neither answered nor revealed."""
        return bool(self.screen and self.screen.question) and not self.attempt.is_revealed

    @property
    def key(self) -> Key | None:
        """The answers at the lesson's own setting. None until the view has computed them."""
        if self.screen and self.screen.question:
            with contextlib.suppress(InputError):
                return key_of(self.screen.question, self.attempt.quantities)
        return None

    def go(self, index: int) -> None:
        """Open a screen at the lesson's setting. Call it from a callback."""
        start(self.id, index)

    def reveal(self) -> None:
        self.attempt.is_revealed = True

    def answer(self, given: str) -> None:
        """Keep the first answer that can be marked."""
        if not (self.is_open and self.key):
            return
        if self.key.mark(given).is_rough:
            raise InputError("that is rounded too much to be marked; give two digits or more")
        self.attempt.given = given.strip()
        self.reveal()


def current() -> Playing | None:
    """None also if the lesson in the address cannot be opened."""
    with contextlib.suppress(InputError):
        return in_address()
    return None


def in_address() -> Playing | None:
    settings = state.visit().settings
    if "lesson" not in settings:
        return None
    lesson_id = shelf.latest_id(settings["lesson"])
    lesson = shelf.lesson_called(lesson_id)
    last_seen = progress.of(lesson_id).index
    index = int(settings["screen"]) - 1 if "screen" in settings else last_seen
    return Playing(lesson_id, lesson, min(index, len(lesson.screens)))


def start(lesson_id: str, index: int | None = None) -> None:
    """By default where the visitor left it."""
    st.session_state.pop(OPENED, None)
    seen = progress.of(lesson_id)
    seen.address = None
    state.put_setting("lesson", lesson_id)
    state.put_setting("screen", str(1 + (seen.index if index is None else index)))


def start_again(lesson_id: str) -> None:
    progress.record().lessons.pop(lesson_id, None)
    start(lesson_id)


def leave() -> None:
    """Each page gets back what the visitor had on it before."""
    st.session_state.pop(OPENED, None)
    state.put_setting("lesson", None)
    state.put_setting("screen", None)
    state.visit().offered = {}
    set_aside = progress.record().set_aside
    while set_aside:
        page, values = set_aside.popitem()
        if values:
            state.replace(values, page)
            state.work(page).unchecked.clear()


def arrange(is_arriving: bool) -> None:
    """Before the page is drawn: go to the screen's page, and give it the screen's values."""
    visit = state.visit()
    if is_arriving and visit.page == "home" and "lesson" not in visit.settings and shelf.given_id():
        start(shelf.given_id())
    visit.has_open_question = False
    if not (playing := current()):
        return
    state.put_setting("screen", str(playing.index + 1))
    what = playing.screen and progress.identity(playing.id, playing.lesson, playing.index)
    identity = playing.id, playing.index, what
    opened = st.session_state.get(OPENED)
    # A first drawing that was cut short may have left the values half changed.
    if not (opened and opened.identity == identity and opened.is_drawn):
        if not playing.is_in_sight:
            st.switch_page(state.menu()[playing.page])
        opened = st.session_state[OPENED] = Opened(identity, is_drawn=_open(playing))
    if playing.is_in_sight:
        visit.has_open_question = playing.is_open
        opened.is_untouched = not opened.is_drawn or state.work().values == playing.attempt.values


def _open(playing: Playing) -> bool:
    """Returns whether this is a reload, after which the page stays as the visitor left it."""
    screen = playing.screen
    if not (screen and screen.page):
        return False
    if playing.attempt.values is not None and progress.of(playing.id).address == _address():
        setting.offer_files(playing.lesson, screen)
        return True
    own = state.workspace().pages.get(screen.page)
    progress.record().set_aside.setdefault(screen.page, own.values if own else {})
    setting.apply(playing.lesson, screen)
    return False


def note_what_was_drawn() -> None:
    """After the page is drawn: keep the position, and what the lesson's own setting gave."""
    playing, opened = current(), st.session_state.get(OPENED)
    if not (playing and opened and playing.is_in_sight):
        return
    seen, attempt = progress.of(playing.id), playing.attempt
    seen.index, seen.address = playing.index, _address()
    if not opened.is_drawn:
        attempt.values = dict(state.work().values)
        opened.is_drawn = True
    if opened.is_untouched:  # a view that waits for a job has its quantities in a later run
        attempt.quantities = views.quantities() | attempt.quantities


def _address() -> tuple[str, dict[str, str]]:
    return state.visit().page, state.linkable() | {"screen": state.visit().settings["screen"]}
