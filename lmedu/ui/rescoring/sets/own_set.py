"""The visitor's test set. Each file is an upload, so a manifest can name only what its zip has."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lmedu import ctc
from lmedu.ctc.evaluation.utterances import Utterance
from lmedu.errors import InputError
from lmedu.i18n import Phrase, _
from lmedu.ngram.formats.nbest.scales import SCALE_NAMES
from lmedu.text import Upload
from lmedu.ui.ctc.reading import CLASSROOM_FRAMES, orientations, scales
from lmedu.ui.kit import cache, controls, inputs, server, state
from lmedu.ui.kit.slots import Slot

CLASSROOM_LETTERS = 10_000  # in one text; comparing two takes the square of their length
HOW = ("ids", "blank", "scale", "frames", "axes", "columns", "scores", "blank_lines")
SET = Slot(
    "set",
    "testset",
    ("test", "own"),
    resets=("set.number", "set.listed"),
    answers=(*(f"set.{name}" for name in HOW), "said.", "vocab.", "second.", "set.against"),
)
REFERENCES = Slot("said", "references")
LABELS = Slot("vocab", "labels")
SECOND = Slot("second", "testset", ("set.against", "own"))

COMPANIONS = Phrase("References and labels, if the set lacks them")
READING = Phrase("How to read the set")


def draw_inputs() -> None:
    example = '{"text": "we like tea", "pred_text": "we like sea"}'
    label = _("The test set: JSON lines, a table, n-best lists, or a zip or .npz of matrices")
    inputs.data(SET, label, placeholder=example, height=90)
    is_open = REFERENCES.is_filled or LABELS.is_filled or _cannot_be_read()
    with st.expander(str(COMPANIONS), is_open):
        label = _("References: an id and what was said, on each line")
        inputs.data(REFERENCES, label, placeholder="clip1 we like tea", height=90)
        inputs.upload(LABELS, _("Labels: a list, or vocab.json"))
    with st.expander(_("A second system to compare with"), SECOND.is_filled):
        inputs.upload(SECOND, _("Its output for the same utterances"))
    with st.expander(str(READING)):
        _draw_reading()


def _cannot_be_read() -> bool:
    try:
        if SET.is_filled:
            first()
    except InputError:  # it is shown where the set is used
        return True
    return False


def _choices() -> dict[str, tuple[str, dict[Any, str]]]:
    """The label and the options of each question that a reader may ask."""
    infer = {"auto": _("detect it")}
    axes = ("batch,frames,labels", "frames,batch,labels", "batch,labels,frames")
    scores = {str(scale): str(name) for scale, name in SCALE_NAMES.items()}
    blank_lines = {"separate": _("separate utterances"), "ignore": _("ignore them")}
    return {
        "ids": (
            _("Each line begins with an id (`--ids`)"),
            infer | {"yes": _("yes"), "no": _("no")},
        ),
        "axes": (_("The axes of a batch (`--axes`)"), infer | dict(zip(axes, axes))),
        "scale": (_("The numbers are"), scales()),
        "frames": (_("The frames are"), orientations()),
        "scores": (_("Scale of the scores"), infer | scores),
        "blank_lines": (_("Blank lines"), infer | blank_lines),
    }


def _draw_reading() -> None:
    left, right = columns = st.columns(2)
    for number, (name, (label, options)) in enumerate(_choices().items()):
        with columns[number % 2]:
            controls.choice(f"set.{name}", label, options)
    with left:
        controls.line("set.blank", _("The blank's column"), placeholder=_("recognise it"))
    with right:
        controls.line("set.columns", _("Columns"), placeholder="id score text")


def _how() -> dict[str, Any]:
    chosen = {name: controls.chosen(f"set.{name}", each[1]) for name, each in _choices().items()}
    how = {name: value for name, value in chosen.items() if value != "auto"}
    if "ids" in how:
        how["ids"] = how["ids"] == "yes"
    if blank := state.get("set.blank", "", str).strip():
        if not (len(blank) < 9 and blank.removeprefix("-").isdecimal()):
            raise InputError("the blank is a column number from 0, or -1 for the last column")
        how["blank"] = int(blank)
    if columns := state.get("set.columns", "", str)[: controls.LINE_LENGTH].strip():
        how["columns"] = columns
    return how


def first() -> ctc.TestSet:
    return _read(SET.needed(), REFERENCES.given(), LABELS.given(), _how(), server.is_shared())


def second(references: ctc.TestSet, is_own: bool) -> ctc.TestSet:
    """Another system's output. Beside the visitor's own set, it is read in the same way."""
    labels, how = (LABELS.given(), _how()) if is_own else (None, {})
    return _read(SECOND.needed(), references, labels, how, server.is_shared())


@cache.cached
def _read(
    source: Upload,
    references: Upload | ctc.TestSet | None,
    labels: Upload | None,
    how: dict[str, Any],
    is_shared: bool,
) -> ctc.TestSet:
    try:
        test = ctc.read_test_set(source, references, labels, **how)
    except InputError as error:
        raise _with_the_place(error) from None
    return replace(test, utterances=tuple(map(_for_a_class, test))) if is_shared else test


def _with_the_place(error: InputError) -> InputError:
    """The readers' messages name the command's flags. This adds where the page has them."""
    flags = set(re.findall(r"--([a-z-]+)", error.phrase.template))
    if "lengths" in flags:
        return InputError(
            "{problem}. On this page, upload an .npz that has both the batch and “lengths”",
            problem=error.phrase,
        )
    if flags & {"references", "labels"}:
        section = COMPANIONS
    elif flags & {name.replace("_", "-") for name in HOW}:
        section = READING
    else:
        return error
    return InputError(
        "{problem}. On this page, that is under Your data, in “{section}”",
        problem=error.phrase,
        section=section,
    )


def _for_a_class(one: Utterance) -> Utterance:
    texts = [one.reference or "", one.text or "", *(h.text for h in one.hypotheses)]
    if max(map(len, texts)) > CLASSROOM_LETTERS:
        raise InputError(
            "{name} has more than {limit:,} characters, the limit on a shared server; cut it",
            name=one.name,
            limit=CLASSROOM_LETTERS,
        )
    return one._replace(matrix=partial(_if_short, one.matrix)) if one.matrix else one


def _if_short(matrix: Callable[[], ctc.Emissions]) -> ctc.Emissions:
    y = matrix()
    if len(y) > CLASSROOM_FRAMES:
        raise InputError(
            "a shared server takes at most {limit:,} frames; cut the matrix at a pause",
            limit=CLASSROOM_FRAMES,
        )
    return y
