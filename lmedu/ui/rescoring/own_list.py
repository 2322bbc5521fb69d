"""The visitor's n-best file: how to read it, and which of its utterances to show."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.figures.ctc.parts import clipped
from lmedu.i18n import _
from lmedu.ngram.formats.nbest.lists import BlankLines
from lmedu.ngram.formats.nbest.scales import SCALE_NAMES, Scale
from lmedu.text import Upload
from lmedu.ui.kit import cache, controls, inputs, screen, state
from lmedu.ui.kit.slots import Slot

OF_THE_UTTERANCE = ("hypothesis", "without")
MOST_LISTED = 5000  # utterances in the menu; a longer one would hold up the browser
LIST = Slot(
    "list",
    "nbest",
    ("preset", "list"),
    resets=OF_THE_UTTERANCE,
    answers=("utterance", "scores", "columns", "blank_lines", "reference."),
    about=("reference",),
)


def draw_inputs() -> None:
    label = _("A score and a text on each line, or SRILM's n-best format")
    example = "-1.2 we must work for piece\n-1.9 we must work for peace"
    inputs.data(LIST, label, placeholder=example, height=screen.pick(170, 150, 170))
    controls.choice("scores", _("Scale of the scores"), _scales())
    columns, blanks = st.columns(2, vertical_alignment="bottom")
    with columns:
        explained = _(
            "Needed only if the file does not show them. Name them in order, from text, score, "
            "reference, id, rank, key (Kaldi's utterance-rank) and skip; or write srilm."
        )
        controls.line("columns", _("Columns"), placeholder="id score text", help=explained)
    with blanks:
        controls.choice("blank_lines", _("Blank lines"), _blank_lines())


def utterances() -> dict[int, str]:
    """The name of each utterance. A list that cannot be read has none."""
    source = LIST.given()
    try:
        return _names(_lists(source)) if source else {}
    except InputError:  # it is shown where the list is used
        return {}


def draw_utterances() -> None:
    controls.choice("utterance", _("Utterance"), utterances(), resets=OF_THE_UTTERANCE)


def reference_name() -> str:
    """Each of several utterances keeps a reference. A link's plain one is for the chosen one."""
    names = utterances()
    if len(names) < 2:
        return "reference"
    name = f"reference.{controls.chosen('utterance', names)}"
    if plain := state.get("reference", "", str):
        state.reset("reference")
        state.put(name, plain)
    return name


def reference_in_file() -> str:
    """Of the chosen utterance. It fills the box until the visitor types another."""
    source = LIST.given()
    try:
        return chosen(source).reference if source else ""
    except InputError:  # it is shown where the list is used
        return ""


def chosen(source: Upload) -> ngram.NBestList:
    lists = _lists(source)
    return lists[controls.chosen("utterance", _names(lists)) - 1]


def _lists(source: Upload) -> tuple[ngram.NBestList, ...]:
    columns = state.get("columns", "", str)[: controls.LINE_LENGTH].strip()
    blank_lines = controls.chosen("blank_lines", _blank_lines())
    scale = controls.chosen("scores", _scales())
    lists = read(source, columns or None, scale, None if blank_lines == "ask" else blank_lines)
    if len(lists) > MOST_LISTED:
        raise InputError(
            "{file} has more than {limit:,} utterances; use a part of it on this page",
            file=source.name,
            limit=MOST_LISTED,
        )
    return lists


@cache.cached
def read(
    source: Upload, columns: str | None, scale: Scale, blank_lines: BlankLines | None
) -> tuple[ngram.NBestList, ...]:
    return ngram.read_nbest(source, columns=columns, scale=scale, blank_lines=blank_lines)


def _names(lists: Sequence[ngram.NBestList]) -> dict[int, str]:
    return {
        number: f"{number}. {clipped(one.title, 40)}  {clipped(one.hypotheses[0].text, 60)}"
        for number, one in enumerate(lists, 1)
    }


def _scales() -> dict[Scale, str]:
    named = {scale: str(name) for scale, name in SCALE_NAMES.items()}
    return {"auto": _("detect it"), **named}


def _blank_lines() -> dict[BlankLines | Literal["ask"], str]:
    return {"ask": _("ask me"), "separate": _("separate utterances"), "ignore": _("ignore them")}
