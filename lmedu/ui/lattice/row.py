"""The controls that the views share: the kind of line, the line, an example, and the model."""

import contextlib
import re
import zlib
from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.figures.lattice import labels
from lmedu.i18n import _
from lmedu.lattice.candidates import MARKERS
from lmedu.ngram.explain.comparison import METHODS
from lmedu.samples import lattice as samples
from lmedu.text import Corpus, Tokenisation, Upload
from lmedu.text.extras import CHINESE
from lmedu.text.splitting import HAN_RUN
from lmedu.ui.kit import cache, controls, extras, inputs, jobs, screen, slots, state, views
from lmedu.ui.kit.slots import Slot
from lmedu.ui.lattice import reading
from lmedu.ui.lattice.presets import SMALL, TASKS, TEXTS
from lmedu.ui.lattice.reading import Decoded, Request
from lmedu.ui.ngram import kept, picked
from lmedu.ui.ngram.jobs import training_bar
from lmedu.ui.ngram.models import ORDERS, Settings

NODES = ("node", "ngram", "rung")  # they point into the trellis, so every other control resets them
SELECTION = ("step", "position", "word", *NODES)
NEW_MODEL = ("order", "smoothing", *SELECTION)
TRAIN = Slot("train", "text", ("model", "own"), SELECTION, reading=("tokens",))
MODEL = Slot("lm", "ngram", ("model", "file"), SELECTION)
HEAVIEST = 100.0
OPENING_WORDS = 5  # of a line that is chosen for the visitor


class MapSlot(Slot):
    def fill(self, reference: str) -> None:
        """The default model depends on the input, so make the one on the screen a choice."""
        task = _task()
        state.put("model", _model_name(task, _typed(task)))
        super().fill(reference)


MAP = MapSlot("map", "map", ("task", "map"), SELECTION)


@dataclass(frozen=True)
class Choices:
    """`model` is a key of TEXTS, or "own" for the visitor's text, or "file" for their model."""

    task: str
    typed: str
    model: str
    settings: Settings
    source: Upload | Path | None = None
    tokens: Tokenisation = "prose"

    def corpus(self) -> Corpus | None:
        return picked.corpus(self.model, TEXTS, self.source, self.tokens)

    def lm(self) -> ngram.Model:
        return picked.model(self.corpus(), self.settings, self.source)


class Row:
    """Draws the controls. Bad data is reported by `decoded`, and not here."""

    def __init__(self) -> None:
        for_line, for_task, for_examples, for_model = _places()
        with for_task:
            options = {name: task.label for name, task in TASKS.items()}
            resets = ("typed", "model", *NEW_MODEL)
            task = controls.choice(
                "task", _("Input"), options, _task(), style="buttons", resets=resets
            )
        self.choices = _choices(task)
        with for_line:
            typed = controls.line(
                "typed", str(TASKS[task].prompt), self.choices.typed, resets=SELECTION
            )
        with for_examples:
            _examples(task, typed)
        with _model_box(for_model, self.choices):
            _model_controls(self.choices)
            self._weights = _weights()
        if self.choices.model == "own":
            kept.keep(TRAIN, self.choices.tokens, self.choices.settings)

    def decoded(self) -> Decoded | None:
        """None while a real Chinese text is being read."""
        now = self.choices
        text = TEXTS.get(now.model)
        if text and text.extra:
            extras.require(text.extra, text.label, "typed", "model", *NEW_MODEL)
            lm = jobs.result_of(
                "model", _trained, now.model, now.settings, now.task, waiting=training_bar
            )
        else:
            lm = now.lm()
        if lm is None:
            return None
        if now.task == "pinyin" and not reading.has_small_readings(lm):
            extras.require(CHINESE, TASKS["pinyin"].label, "task", "typed")
        return reading.decoded(
            Request(now.task, lm, now.typed, _map_file(now.task), *self._weights)
        )


def _places() -> list[DeltaGenerator]:
    if screen.is_phone():
        return views.control_row(1, 1, 1, 1)
    widths = screen.pick((3.4, 3.8, 1.4, 3.1), (3.9, 4.6, 1.7, 2.3), ())
    for_task, for_line, for_examples, for_model = views.control_row(*widths)
    return [for_line, for_task, for_examples, for_model]


def _task() -> str:
    return controls.chosen("task", TASKS, "map" if MAP.is_filled else None)


def _typed(task: str) -> str:
    typed = state.work().values.get("typed", _opening(task))
    return typed[: controls.LINE_LENGTH].replace("\n", " ")


def _model_name(task: str, typed: str) -> str:
    texts = dict.fromkeys(TASKS[task].texts)
    return slots.chosen("model", texts, TRAIN, MODEL, default=_text_for(task, typed))


def _choices(task: str) -> Choices:
    """What the link says, before the controls are drawn."""
    typed = _typed(task)
    model = _model_name(task, typed)
    usual = TEXTS[model].settings if model in TEXTS else SMALL
    settings = replace(
        usual,
        order=controls.chosen("order", ORDERS, usual.order),
        method=controls.chosen("smoothing", METHODS, usual.method),
    )
    choices = Choices(task, typed, model, settings)
    if model in TEXTS:
        state.note_subject("model", model)
        return choices
    tokens = controls.chosen("tokens", inputs.tokenisations(), TASKS[task].tokens)
    source = TRAIN.needed() if model == "own" else MODEL.needed_source()
    choices = replace(choices, source=source, tokens=tokens)
    if "typed" not in state.work().values and task != "map":
        with contextlib.suppress(InputError):
            gap = "" if task == "unspaced" else " "
            return replace(choices, typed=gap.join(_generated(choices.lm())))
    return choices


def _opening(task: str) -> str:
    """The first example that suits the map and the text that are chosen."""
    if task == "map" and MAP.is_filled:
        return _first_tokens()
    examples = TASKS[task].examples
    if task == "unspaced" and state.work().values.get("model") in ("words", "daily"):
        return next(example for example in examples if re.search(HAN_RUN, example))
    return examples[0]


def _text_for(task: str, typed: str) -> str:
    """Unless the visitor chooses: the small text if it knows all the words, or else a real one."""
    if task == "pinyin":
        small, real = "characters", "daily-characters"
    elif task != "unspaced":
        small, real = "greetings", "union"
    elif re.search(HAN_RUN, typed):
        small, real = "words", "daily"
    else:
        return "union"
    try:
        tried = reading.decoded(Request(task, TEXTS[small].model(), typed, _map_file(task)))
    except InputError:
        return small
    return real if any(_is_a_word(tried.typed_for(step)) for step in tried.unknown) else small


def _is_a_word(typed: str) -> bool:
    return any(character.isalnum() for character in typed)


def _map_file(task: str) -> Upload | None:
    return (MAP.given() or samples.first_letters()) if task == "map" else None


def _first_tokens() -> str:
    with contextlib.suppress(InputError):
        tokens = (token for token in reading.read_map(MAP.needed()) if token not in MARKERS)
        return " ".join(islice(tokens, OPENING_WORDS))
    return ""


@cache.cached
def _generated(lm: ngram.Model) -> tuple[str, ...]:
    return max((tuple(lm.generate(seed, OPENING_WORDS).words) for seed in range(5)), key=len)


def _trained(name: str, settings: Settings, task: str) -> Generator[float, None, ngram.Model]:
    TEXTS[name].corpus()
    yield 0.4
    lm = TEXTS[name].model(settings)
    yield 0.7
    if task == "pinyin":
        reading.pinyin_map(lm)
    return lm


def _examples(task: str, typed: str) -> None:
    def pick(example: str) -> None:
        if not (TRAIN.is_filled or MODEL.is_filled):
            state.reset("model")  # the example gets the text that suits it
        state.reset(*SELECTION)
        state.put("typed", example)

    # A new line gets a new popover, which is closed.
    box = controls.key(f"examples.{zlib.crc32(typed.encode(errors='replace'))}")
    with st.popover(_("Examples"), key=box, width="stretch"):
        for number, example in enumerate(TASKS[task].examples):
            key = controls.key(f"example.{number}")
            st.button(example, key, on_click=pick, args=(example,), type="tertiary")


def _model_box(place: DeltaGenerator, choices: Choices) -> DeltaGenerator:
    """Its label says which model is on the screen. On a phone, the place is folded already."""
    if screen.is_phone():
        return place
    if choices.model == "file":
        label = _("Model: your file")
    elif state.presenting():
        label = _("Model: {n}-gram", n=choices.settings.order)
    else:
        text = TEXTS[choices.model].label if choices.model in TEXTS else _("Your text")
        label = _("{text}, {n}-gram", text=labels.clipped(str(text), 30), n=choices.settings.order)
    return place.popover(label, key=controls.key("settings"), width="stretch")


def _model_controls(choices: Choices) -> None:
    texts = {name: TEXTS[name] for name in TASKS[choices.task].texts}
    titles = {name: extras.listed(text.label, text.extra) for name, text in texts.items()}
    label = _("A text to train on, or a model")
    inputs.picker("model", label, titles, TRAIN, MODEL, default=choices.model, resets=NEW_MODEL)
    if choices.model == "own":
        inputs.tokenisation("tokens", choices.tokens, resets=SELECTION)
    if choices.model != "file":
        order, method = choices.settings.order, choices.settings.method
        controls.choice("order", _("Order"), ORDERS, order, style="buttons", resets=NODES)
        controls.choice("smoothing", _("Smoothing"), METHODS, method, resets=NODES)


def _weights() -> tuple[float, float, bool]:
    left, right = st.columns(2)
    with left:
        lm = controls.number("lmw", _("Weight of the model"), 1.0, 0.0, HEAVIEST, 0.5, resets=NODES)
    with right:
        typed = controls.number(
            "mapw", _("Weight of the map"), 1.0, 0.0, HEAVIEST, 0.5, resets=NODES
        )
    return (
        lm,
        typed,
        controls.switch("eos", _("Score the end of the sentence"), True, resets=SELECTION),
    )
