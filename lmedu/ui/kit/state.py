"""What a visitor has done on each page. The link is this state, written out.

Every value is a string under a stable name, and only what differs from a fresh page is held.
Widgets are views of it, so closing a tab, leaving a page or switching language loses nothing.
"""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from lmedu import i18n
from lmedu.lessons.model import Quantity
from lmedu.ui.kit import cookie, links
from lmedu.ui.kit import workspace as workspaces
from lmedu.ui.kit.items import Contents
from lmedu.ui.kit.workspace import Remembered, Workspace

T = TypeVar("T")

VISIT_WIDE = {  # the settings that hold on every page, and the pattern of each one's values
    "lang": "|".join(i18n.LANGUAGES),
    "present": "[01]",
    "ask": "[01]",
    "lesson": ".{1,300}",
    "screen": "[1-9][0-9]{0,3}",
}
REMEMBERED_LENGTH = 100_000  # characters of one page's values


@dataclass
class Work:
    """The state of one page."""

    values: dict[str, str] = field(default_factory=dict)
    unchecked: set[str] = field(default_factory=set)  # came from outside, and not yet used


@dataclass
class Visit:
    """The state of one browser tab."""

    secret: str = field(default_factory=cookie.secret, repr=False)  # finds the workspace
    is_kept: bool = field(default_factory=cookie.was_sent)  # whether the browser has that secret
    settings: dict[str, str] = field(default_factory=dict)  # VISIT_WIDE
    pages: dict[str, Work] = field(default_factory=dict)
    page: str = ""
    link: dict[str, str] = field(default_factory=dict)  # as last written to the address bar
    is_phone: bool | None = None  # as the browser reports it
    damaged: list[str] = field(default_factory=list)  # names whose value could not be used
    quantities: dict[str, Quantity] = field(default_factory=dict)  # of the view on the screen
    offered: dict[str, Contents] = field(default_factory=dict)  # a lesson's files, by reference
    used: set[str] = field(default_factory=set)  # the values whose data is on the screen
    parsers: dict[str, object] = field(default_factory=dict)  # of the values that were asked for
    subjects: dict[str, str] = field(default_factory=dict)  # see `note_subject`
    absent_models: set[str] | None = None  # kept only when nobody is there to download them
    is_waiting: bool = False  # whether the view shows a job's progress
    heading: str = ""  # of the view on the screen
    has_open_question: bool = False  # of a lesson
    openings: int = 0  # how often a page's values were replaced

    def begin_drawing(self) -> None:
        """Forget what the last run noted about the view."""
        self.is_waiting = False
        for noted in (self.quantities, self.used, self.parsers, self.subjects):
            noted.clear()


_at_hand: ContextVar[Visit | None] = ContextVar("visit", default=None)


def visit() -> Visit:
    found: Visit | None = _at_hand.get() or st.session_state.get("visit")
    if found is None:
        found = st.session_state["visit"] = Visit()
    return found


def workspace() -> Workspace:
    """The data and jobs that all tabs of this browser share."""
    return workspaces.of(visit().secret)


@contextlib.contextmanager
def kept_at_hand() -> Iterator[None]:
    """A page asks for the visit a hundred times, and Streamlit's session state is slow to ask."""
    token = _at_hand.set(visit())
    try:
        yield
    finally:
        _at_hand.reset(token)


def work(page: str | None = None) -> Work:
    """The state of `page`, by default the open one."""
    return visit().pages.setdefault(page or visit().page, Work())


def get(name: str, default: T, parse: Callable[[str], T]) -> T:
    """The value called `name`. If `parse` raises ValueError or LookupError, `default`."""
    page = work()
    visit().parsers.setdefault(name, parse)
    from_outside = name in page.unchecked
    page.unchecked.discard(name)
    if name not in page.values:
        if parse is str:
            note_subject(name, default)
        return default
    try:
        return parse(page.values[name])
    except (ValueError, LookupError):
        if from_outside:
            visit().damaged.append(name)
        del page.values[name]
        return default


def note_subject(name: str, shown: object) -> None:
    """Say what the screen is about, where the default of `name` may come from the data.

    A lesson writes it into its link, so that other data does not change what a question asks.
    `get` does this for every text.
    """
    if shown != "":
        visit().subjects[name] = spelled(shown)


def menu() -> Mapping[str, Any]:
    """The app's pages by name, in the order of the top bar, as Streamlit's links take them."""
    pages: Mapping[str, Any] = st.session_state["pages"]
    return pages


def put(name: str, value: object) -> None:
    """Set a value, as if the visitor had. Call it from a callback, or before its control."""
    work().values[name] = spelled(value)
    work().unchecked.discard(name)
    write_link()


def reset(*names: str) -> None:
    """Return these values to their defaults."""
    for name in matching(*names):
        del work().values[name]
    write_link()


def matching(*names: str) -> list[str]:
    """Those of `names` that have a value."""
    return [name for name in work().values if matches(name, names)]


def matches(name: str, names: Iterable[str]) -> bool:
    """Among `names`, "reference." stands for "reference.1", "reference.2" and so on."""
    return any(name == one or (one.endswith(".") and name.startswith(one)) for one in names)


def load(values: Mapping[str, object], page: str | None = None) -> None:
    """Replace a page's settings with `values`. Pasted and uploaded data stay."""
    target = work(page)
    own = {name: value for name, value in target.values.items() if name.endswith(links.OWN_DATA)}
    target.values = own | {name: spelled(value) for name, value in values.items()}
    write_link()


def replace(values: Mapping[str, str], page: str) -> None:
    """Give a page these values from outside, and no others."""
    visit().pages[page] = Work(dict(values), unchecked=set(values))
    visit().openings += 1
    write_link()


def spelled(value: object) -> str:
    """`value` as it stands in a link."""
    return str(int(value)) if isinstance(value, bool) else str(value)


def language() -> str:
    """The visitor's choice, or else their browser's language."""
    browser = (st.context.locale or "en")[:2].lower()
    return visit().settings.get("lang") or (browser if browser in i18n.LANGUAGES else "en")


def presenting() -> bool:
    return visit().settings.get("present") == "1"


def asking() -> bool:
    """Whether the answer is hidden until the room has guessed, or the student has answered."""
    return visit().has_open_question or (presenting() and visit().settings.get("ask") == "1")


def put_setting(name: str, value: str | None) -> None:
    """Set one of the values that hold on every page, or remove it."""
    visit().settings.pop(name, None)
    if value:
        visit().settings[name] = value
    write_link()


def read_settings() -> None:
    """Take the language, present mode, *Ask first* and the place in a lesson from the address."""
    current = visit()
    current.damaged = []
    for name, pattern in VISIT_WIDE.items():
        value = st.query_params.get(name)
        if value is not None and re.fullmatch(pattern, value):
            current.settings[name] = value
        elif value is not None:
            current.damaged.append(name)


def enter(page: str, first_values: Mapping[str, object]) -> None:
    """Open `page`: as its link says, or else as the visitor left it.

    `first_values` are for a visitor who comes from another page, for the first time. They go into
    the link like any others, so a link means the same to everyone.
    """
    current, link = visit(), st.query_params.to_dict()
    values = {name: value for name, value in link.items() if name not in VISIT_WIDE}
    is_new_link = link != current.link if page == current.page else bool(values)
    walks_in = bool(current.page) and page not in current.pages
    current.page = page
    if is_new_link:
        _follow(values)
    elif walks_in:
        left = workspace().pages.get(page)  # by this tab before a reload, or by another tab
        load(left.values if left else first_values)


def _follow(link: dict[str, str]) -> None:
    """After a reload, the workspace also has the values that did not fit in the link."""
    left = workspace().pages.get(visit().page)
    whole = left.values if left and left.link == link else link
    visit().pages[visit().page] = Work(dict(whole), unchecked=set(link))
    write_link()


def change_workspace(secret: str) -> None:
    """Go on with the same link in the workspace of the secret that the browser had stored."""
    link = linkable()
    visit().secret, visit().is_kept = secret, True
    _follow(link)


def remember() -> None:
    """Keep the open page's state in the workspace. Call it once the page is drawn."""
    values, link = work().values, linkable()
    is_short = sum(map(len, [*values, *values.values()])) <= REMEMBERED_LENGTH
    if values:
        workspace().pages[visit().page] = Remembered(dict(values) if is_short else link, link)


def all_pages() -> dict[str, dict[str, str]]:
    """The values of every page: as this tab has them, or else as another tab left them."""
    left = {name: page.values for name, page in workspace().pages.items()}
    return left | {name: dict(page.values) for name, page in visit().pages.items()}


def linkable() -> dict[str, str]:
    """The open page's values, as they stand in its link."""
    return links.of(work().values, workspace())


def write_link() -> None:
    """Make the address bar say what is on the screen."""
    current = visit()
    current.link = linkable() | current.settings
    if current.link != st.query_params.to_dict():
        st.query_params.from_dict(current.link)
