"""What the page is showing: the hypotheses, the model and the two weights."""

import re
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from lmedu import ctc, ngram
from lmedu.ctc.alphabet import without_punctuation
from lmedu.errors import InputError
from lmedu.figures.ctc.rescoring import MAX_WEIGHT
from lmedu.i18n import _
from lmedu.samples import ctc as samples
from lmedu.samples import state_of_the_union
from lmedu.samples.ngram import fable
from lmedu.text import Upload
from lmedu.text.splitting import HAN_RUN
from lmedu.ui import cache, controls, inputs, layout, ngram_models, state
from lmedu.ui.ctc.setting import LABEL_CUT, own_matrix
from lmedu.ui.rescoring import lists

FIRST = "winter"
WIDTH, LISTED = 256, 100  # the beam that proposes, and how many of its texts are rescored
WEIGHT, BONUS, MAX_BONUS = 0.1, 0.0, 5.0
OF_THE_LIST = ("lm", "reference", "hypothesis", "without")
MADE_UP = {"homophones": samples.HOMOPHONES, "chinese": samples.CHINESE}


@dataclass(frozen=True, eq=False)
class Proposals:
    """A recogniser's texts with their natural-log scores, and their matrix if it is known."""

    texts: tuple[str, ...]
    acoustic: tuple[float, ...]
    decoded: tuple[ctc.Hypothesis, ...] = ()

    @property
    def y(self) -> ctc.Emissions | None:
        return self.decoded[0].emissions if self.decoded else None


@dataclass(frozen=True)
class Setting:
    preset: str
    proposals: Proposals
    model: str
    lm: ngram.Model
    weight: float
    bonus: float
    reference: str

    @property
    def rescoring(self) -> ngram.Rescoring:
        return rescored(self.proposals, self.lm).reweighted(self.weight, self.bonus)

    def errors(self, number: int) -> ctc.Errors:
        return ctc.errors(self.reference, self.proposals.texts[number])


def presets() -> dict[str, str]:
    named = {"list": _("Your n-best list")} if inputs.given("list") else {}
    named |= {"own": _("Your matrix")} if inputs.given("data") else {}
    named |= {"sent": _("From the CTC page")} if state.get("sent", "", str) else {}
    return named | {
        "winter": _("Speech: 856 frames"),
        "homophones": _("Homophones (made up)"),
        "house": _("Speech with noise"),
        "chinese": _("Chinese (made up)"),
    }


def models() -> dict[str, str]:
    return ({"own": _("Your model")} if _own_model() else {}) | {
        "union3": _("State of the Union, trigram"),
        "union2": _("State of the Union, bigram"),
        "union1": _("State of the Union, unigram"),
        "chinese": _("Chinese, bigram"),
    }


def scales() -> dict[lists.Scale, str]:
    return {
        "auto": _("probabilities or natural logs"),
        "prob": _("probabilities"),
        "log": _("natural logs"),
        "log10": _("base-10 logs"),
    }


def draw_controls() -> None:
    preset, model, weight, bonus, more = st.columns(
        [3, 3.4, 2.2, 2.2, 1.5], vertical_alignment="bottom"
    )
    with preset:
        chosen = controls.choice("preset", _("Preset"), presets(), resets=OF_THE_LIST)
    with model:
        controls.choice("lm", _("Language model"), models(), _default_model(chosen))
    with weight:
        controls.slider(
            "alpha", _("Weight α"), WEIGHT, 0.0, MAX_WEIGHT, 0.01, resets=("hypothesis",)
        )
    with bonus:
        controls.slider(
            "beta", _("Word bonus β"), BONUS, -MAX_BONUS, MAX_BONUS, 0.1, resets=("hypothesis",)
        )
    with more, layout.advanced():
        controls.switch(
            "without", _("Delete the right answer from the list"), resets=("hypothesis",)
        )


def current() -> Setting:
    preset = controls.chosen("preset", presets())
    model = controls.chosen("lm", models(), _default_model(preset))
    proposals = _proposals(preset)
    typed = state.get("reference", default_reference(preset), str)[: controls.LINE_LENGTH]
    reference = without_punctuation(typed, {"'", *"".join(proposals.texts)})
    if controls.switched("without") and reference:
        proposals = _without(proposals, reference)
    source = _own_model()
    return Setting(
        preset,
        proposals,
        model,
        _load(source) if source and model == "own" else preset_model(model),
        state.get("alpha", WEIGHT, controls.within(float, 0.0, MAX_WEIGHT)),
        state.get("beta", BONUS, controls.within(float, -MAX_BONUS, MAX_BONUS)),
        reference,
    )


def default_reference(preset: str) -> str:
    return MADE_UP[preset].reference if preset in MADE_UP else samples.REFERENCES.get(preset, "")


def _default_model(preset: str) -> str:
    if _own_model():
        return "own"
    try:
        is_chinese = re.search(HAN_RUN, "".join(_proposals(preset).texts[:5]))
    except InputError:  # the figure's place shows the message
        is_chinese = None
    return "chinese" if is_chinese else "union3"


def _own_model() -> Upload | Path | None:
    return inputs.given("arpa") or inputs.given_path("arpa")


def _proposals(preset: str) -> Proposals:
    if preset in MADE_UP:
        return made_up(preset)
    if preset == "sent":
        sent = state.get("sent", "", str).encode("utf-8-sig", "replace")
        return _read(Upload(_("From the CTC page"), sent), "log")
    if preset == "list" and (source := inputs.given("list")):
        return _read(source, controls.chosen("scores", scales()))
    return decoded(own_matrix() if preset == "own" else samples.matrix(preset))


@cache.cached
def made_up(preset: str) -> Proposals:
    hypotheses = MADE_UP[preset].hypotheses
    return Proposals(tuple(h.text for h in hypotheses), tuple(h.acoustic for h in hypotheses))


@cache.cached
def _read(source: Upload, scale: lists.Scale) -> Proposals:
    texts, acoustic = lists.read_list(source, scale)
    order = sorted(range(len(texts)), key=lambda i: -acoustic[i])
    return Proposals(tuple(texts[i] for i in order), tuple(acoustic[i] for i in order))


@cache.cached
def decoded(y: ctc.Emissions) -> Proposals:
    best = sorted(ctc.beam_search(y, WIDTH, LABEL_CUT).distinct(LISTED), key=lambda h: -h.log_prob)
    return Proposals(tuple(h.text for h in best), tuple(h.log_prob for h in best), tuple(best))


@cache.cached
def _without(proposals: Proposals, reference: str) -> Proposals:
    kept = [i for i, text in enumerate(proposals.texts) if ctc.errors(reference, text).count]
    if not kept:
        raise InputError("the list holds only the right answer, so it cannot be deleted")
    return Proposals(
        tuple(proposals.texts[i] for i in kept),
        tuple(proposals.acoustic[i] for i in kept),
        tuple(proposals.decoded[i] for i in kept if proposals.decoded),
    )


_load = cache.cached(ngram.load)


def preset_model(name: str) -> ngram.Model:
    """The same objects as on the sentence page, so each is trained and held once."""
    if name == "chinese":
        return ngram_models.trained(fable(), ngram_models.Settings(2, "lidstone", gamma=0.1))
    return ngram_models.trained(state_of_the_union(), ngram_models.Settings(int(name[-1])))


@cache.cached
def rescored(proposals: Proposals, lm: ngram.Model) -> ngram.Rescoring:
    """The model scores each text once; other weights only recombine the numbers."""
    fusion = ctc.Fusion(lm)
    if proposals.decoded:
        return fusion.rescore(proposals.decoded)
    return fusion.rescore_texts(proposals.texts, proposals.acoustic)
