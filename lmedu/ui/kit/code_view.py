"""The *Code* view: the functions that ran for this screen, in order, and a snippet."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from lmedu.i18n import _
from lmedu.ui.kit import controls, layout, show, state, views

SNIPPET_SHOWN = 20_000  # characters; a longer snippet is offered as a file


@dataclass(frozen=True)
class Step:
    """One function of the lesson.

    caption     what it does for this screen, in a sentence or two of Markdown
    notation    the meaning of each name and letter that a reader meets in it
    machinery   helpers that ran with it, which a reader does not need for the idea
    """

    function: Any
    caption: str
    notation: Mapping[str, str] = field(default_factory=dict)
    machinery: Sequence[Any] = ()


def view(draw_lesson: Callable[[], object], **subjects: Sequence[str]) -> views.View:
    """`draw_lesson` finds the steps for the page's settings, and calls `draw`.

    If it offers several `subjects`, each lists the views whose numbers it explains.
    """
    of_view = {name: subject for subject, names in subjects.items() for name in names}
    question = _("What code gave these numbers?")
    return views.View(_("Code"), question, draw_lesson, scrolls=True, code=of_view)


def one_of(
    lessons: Mapping[str, tuple[str, Callable[[], object]]], opened_by: Mapping[str, Sequence[str]]
) -> None:
    """Let the visitor choose among labelled lessons. `opened_by` works as it does for a view."""
    values = state.work().values.keys()
    opening = next((name for name in opened_by if not values.isdisjoint(opened_by[name])), None)
    labels = {name: label for name, (label, _draw) in lessons.items()}
    lessons[controls.choice("code", _("The code of"), labels, opening, style="buttons")][1]()


def draw(steps: Sequence[Step], snippet: str, prints: str) -> None:
    """`prints` is what `snippet` prints, taken from the page's own result."""
    for number, step in enumerate(steps, 1):
        _step(number, step)
    st.markdown(_("**The same result in a notebook**"))
    _snippet(snippet, prints)


def _step(number: int, step: Step) -> None:
    st.markdown(f"**{number}.** {step.caption}")
    # Large letters need the whole width, so the notation then stands under the source.
    source, notation = [st.container()] * 2 if state.presenting() else st.columns([5, 2])
    with source:
        _source(step.function)
        if step.machinery:
            names = ", ".join(f"`{_python(helper).__name__}`" for helper in step.machinery)
            with st.expander(_("Helpers that it uses: {names}", names=names)):
                for helper in step.machinery:
                    _source(helper)
    with notation:
        st.markdown("\n".join(f"- `{name}`: {meaning}" for name, meaning in step.notation.items()))


def _source(function: Any) -> None:
    written = _python(function)
    heading = f"# {written.__module__}: {written.__qualname__}\n"
    st.code(heading + textwrap.dedent(inspect.getsource(written)), language="python")


def _python(function: Any) -> Any:
    """The function as it was written, before numba or a decorator wrapped it."""
    return inspect.unwrap(getattr(function, "py_func", function))


def _snippet(snippet: str, prints: str) -> None:
    show.exports()["snippet.py"] = snippet.encode
    code, output = st.columns([3, 2])
    with code:
        if len(snippet) <= SNIPPET_SHOWN:
            st.code(snippet, language="python", wrap_lines=True)
        else:
            layout.note(_("The snippet holds your pasted data, so it is too long to show."))
            show.download("snippet.py", "snippet.py", lambda file: file.write(snippet.encode()))
    with output:
        layout.note(_("It prints:"))
        show.printout("snippet-output", prints)
