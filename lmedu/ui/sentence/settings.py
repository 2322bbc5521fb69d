"""The controls that the views share: the sentence, the preset, and the model's settings."""

import contextlib
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.ngram.explain.comparison import METHODS
from lmedu.ui.kit import cache, controls, inputs, screen, state, views
from lmedu.ui.ngram import chinese, kept
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.ngram.models import ORDERS, Settings
from lmedu.ui.sentence.choices import MODEL, NEW_PRESET, OWN, TRAIN, Choices
from lmedu.ui.sentence.presets import PRESETS

OPENING_WORDS = 9  # of a sentence that is chosen for the visitor


class Row:
    """A view's row of controls. Bad data is reported where it is used, and not here.

    The preset and the settings are drawn at once. The view fills `first`, and `last` if it asks
    for one. It may add rarer controls to `more`, under the settings.
    """

    def __init__(self, has_last: bool = False, extra: float = 0.0) -> None:
        """`last` takes `extra` width from `first`."""
        last = [screen.pick(3.3, 2.8, 1) + extra] if has_last else []
        places = views.control_row(4.4 - extra, 2.9, 3, *last)
        if has_last and screen.is_phone():  # the view's own control comes first in the fold
            places.append(places.pop(1))
        self.first, self.last = places[0], places[-1]
        with places[1]:
            choices = _preset()
        self.more = _settings_box(places[2], choices)
        with self.more:
            settings = _settings(choices)
        if choices.preset == "own":
            kept.keep(TRAIN, choices.tokens, settings)
        self._opening = _opening(choices)
        sentence = state.get("sentence", self._opening, str)[: controls.LINE_LENGTH]
        self.choices = replace(choices, settings=settings, sentence=sentence.replace("\n", " "))

    def with_sentence(self) -> "Row":
        with self.first:
            controls.line("sentence", _("Sentence"), self._opening, resets=("token", "rung"))
        return self


def _settings_box(place: DeltaGenerator, choices: Choices) -> DeltaGenerator:
    """Its label says which model is on the screen. On a phone, the place is folded already."""
    if screen.is_phone():
        return place
    label = _("Settings")
    if choices.preset != "model":
        order = controls.chosen("order", ORDERS, choices.settings.order)
        method = controls.chosen("smoothing", METHODS, choices.settings.method)
        name = _("no smoothing") if method == "mle" else str(METHODS[method])
        label = _("Settings: {n}-gram, {smoothing}", n=order, smoothing=name)
    return place.popover(label, key=controls.key("advanced"), width="stretch")


def _settings(choices: Choices) -> Settings:
    settings = choices.settings
    if choices.preset == "model":
        # NLTK's padding is part of the counts, so a file cannot change to or from it.
        offered = ("nltk",) if settings.convention == "nltk" else ("textbook", "srilm")
        convention = ngram_models.convention_control(settings.convention, offered)
        return replace(settings, convention=convention)
    order = controls.choice("order", _("Order"), ORDERS, settings.order, style="buttons")
    method = controls.choice("smoothing", _("Smoothing"), METHODS, settings.method)
    gamma = ngram_models.gamma_control(0.1) if method == "lidstone" else 0.1
    settings = replace(settings, order=order, method=method, gamma=gamma)
    if screen.is_phone():
        return ngram_models.advanced_controls(settings)
    rarer = st.expander(_("Advanced"), key=controls.key("rarer"), on_change="rerun")
    if not rarer.open:  # controls cost time, even out of sight
        return ngram_models.advanced_settings(settings)
    with rarer:
        return ngram_models.advanced_controls(settings)


def _preset() -> Choices:
    """The chosen preset or data, with its default settings."""
    labels = {name: preset.label for name, preset in PRESETS.items()}
    preset = inputs.picker(
        "preset", _("Preset"), labels, MODEL, TRAIN, resets=NEW_PRESET, needs=chinese.NEEDS
    )
    chinese.use(preset)
    if preset in PRESETS:
        return Choices(preset, PRESETS[preset].settings)
    ways = inputs.tokenisations()
    if preset == "own":
        return Choices(preset, OWN, TRAIN.needed(), controls.chosen("tokens", ways))
    source = MODEL.needed_source()
    settings = replace(OWN, convention="srilm")
    with contextlib.suppress(InputError):
        settings = replace(OWN, convention=kept.opened(source).convention.name)
    return Choices(preset, settings, source, controls.chosen("model.tokens", ways, "spaces"))


def _opening(choices: Choices) -> str:
    """The sentence to open on: for the visitor's data, one of its own."""
    if choices.preset in PRESETS:
        return PRESETS[choices.preset].sentence
    with contextlib.suppress(InputError):
        if (corpus := choices.corpus()) is not None:
            return ngram_models.as_typed(corpus[0][:OPENING_WORDS], corpus.tokens)
        return _generated(choices.model())
    return ""


@cache.cached
def _generated(lm: ngram.Model) -> str:
    drawn = (lm.generate(seed, OPENING_WORDS).words for seed in range(5))
    return ngram_models.as_typed(max(drawn, key=len), lm.tokens)
