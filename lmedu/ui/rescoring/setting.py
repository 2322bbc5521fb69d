"""What the page is showing: the hypotheses, the model and the two weights."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lmedu import ctc, ngram
from lmedu.errors import InputError
from lmedu.figures.ctc.weights import MAX_WEIGHT
from lmedu.i18n import _
from lmedu.samples import ctc as samples
from lmedu.samples import state_of_the_union
from lmedu.samples.chinese_texts import TEXTS
from lmedu.samples.ngram import fable
from lmedu.text import Tokenisation
from lmedu.text.splitting import HAN_RUN
from lmedu.ui.ctc.data import AS_A_LIST
from lmedu.ui.ctc.reading import MATRIX
from lmedu.ui.ctc.results import LABEL_CUT
from lmedu.ui.ctc.setting import matrix_of, spoken_presets
from lmedu.ui.kit import cache, controls, extras, inputs, slots, state
from lmedu.ui.kit.parsers import Within
from lmedu.ui.kit.slots import Slot
from lmedu.ui.ngram import chinese, kept
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.rescoring import own_list

FIRST = "homophones"
RECORDING = "winter"  # also what a link means that has values but names no preset
RIGHTS = "rights"  # a made-up matrix for a real Chinese model
WIDTH, LISTED = 256, 100  # the beam that proposes, and how many of its texts are rescored
LONGEST_LIST = 2000
WEIGHT, BONUS, MAX_BONUS = 0.1, 0.0, 5.0
MADE_UP = {"homophones": samples.HOMOPHONES, "chinese": samples.CHINESE}
OWN = (own_list.LIST, MATRIX)
MODEL = Slot("arpa", "ngram", ("lm", "own"), resets=("hypothesis",), answers=("cut",))


@dataclass(frozen=True, eq=False)
class Proposals:
    """A recogniser's texts with their natural-log scores, and their matrix if it is known."""

    texts: tuple[str, ...]
    acoustic: tuple[float, ...]
    decoded: tuple[ctc.Transcript, ...] = ()

    @property
    def y(self) -> ctc.Emissions | None:
        return self.decoded[0].emissions if self.decoded else None


class Setting(NamedTuple):
    """As a tuple it is a light key for the cache, which then only refers to the model."""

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

    def errors(self, number: int) -> int:
        return count_errors(self.reference, self.proposals.texts[number])


@cache.cached
def count_errors(reference: str, text: str) -> int:
    return ctc.errors(reference, text).count


def open_on_the_first_example() -> None:
    """A fresh page names its preset in the link, because other links mean the recording."""
    if not state.work().values:
        state.put("preset", FIRST)


def follow_released_link() -> None:
    """Version 1 had the texts from the CTC page in a value of their own."""
    values = state.work().values
    sent = values.pop("sent", "")
    if sent and values.get("preset", "sent") == "sent":
        values.update(AS_A_LIST, **{"list.text": sent})


def chosen_preset() -> str:
    """The link's preset, or else the visitor's own data, or else the recording."""
    return slots.chosen("preset", presets(), *OWN, default=RECORDING)


def presets() -> dict[str, str]:
    return {
        "homophones": _("Peace or piece (made up)"),
        "winter": _("Speech: 59 words"),
        "house": _("Speech with noise"),
        "chinese": _("Chinese (made up)"),
        RIGHTS: extras.listed(_("Chinese: 权利 or 权力"), chinese.NEEDS["daily"]),
        **spoken_presets(),
    }


def models() -> dict[str, str]:
    return {
        "union3": _("State of the Union, trigram"),
        "union2": _("State of the Union, bigram"),
        "union1": _("State of the Union, unigram"),
        "chinese": _("Chinese, bigram"),
        **{name: str(TEXTS[name].label) for name in ("everyday", "daily", "daily-characters")},
    }


def listed_models() -> dict[str, str]:
    return {name: extras.listed(title, chinese.NEEDS.get(name)) for name, title in models().items()}


def cuts() -> dict[Tokenisation | Literal["file"], str]:
    """Another tool's ARPA file does not say how its text was cut, so the visitor can."""
    named: dict[Tokenisation | Literal["file"], str] = {
        "file": _("as the file says, or else at spaces")
    }
    for tokens, label in inputs.tokenisations().items():
        named[tokens] = label
    return named


def current() -> Setting:
    preset = chosen_preset()
    model = slots.chosen("lm", models(), MODEL, default=default_model(preset))
    chinese.use(model, "preset" if model == default_model(preset) else "lm")
    proposals = _proposals(preset)
    typed = state.get(reference_name(preset), default_reference(preset), str)
    typed = typed[: controls.LINE_LENGTH]
    reference = typed if count_errors(typed, "") else ""  # punctuation alone is no reference
    if controls.switched("without") and reference:
        proposals = _without(proposals, reference)
    return Setting(
        preset,
        proposals,
        model,
        own_model() if model == "own" else preset_model(model),
        state.get("alpha", WEIGHT, Within(float, 0.0, MAX_WEIGHT)),
        state.get("beta", BONUS, Within(float, -MAX_BONUS, MAX_BONUS)),
        reference,
    )


def reference_name(preset: str) -> str:
    return own_list.reference_name() if preset == "list" else "reference"


def default_reference(preset: str) -> str:
    if preset == "list":
        return own_list.reference_in_file()
    return MADE_UP[preset].reference if preset in MADE_UP else samples.REFERENCES.get(preset, "")


def default_model(preset: str) -> str:
    if preset == RIGHTS:
        return "daily"
    try:
        is_chinese = re.search(HAN_RUN, "".join(_proposals(preset).texts[:5]))
    except InputError:  # the figure's place shows the message
        is_chinese = None
    return "chinese" if is_chinese else "union3"


def own_model() -> ngram.Model:
    lm, cut = kept.opened(MODEL.needed_source()), controls.chosen("cut", cuts())
    return lm if cut == "file" else _with_tokens(lm, cut)


def _proposals(preset: str) -> Proposals:
    if preset in MADE_UP:
        return made_up(preset)
    if preset == "list":
        return _listed(own_list.chosen(own_list.LIST.needed()))
    return decoded(matrix_of(preset))


@cache.cached
def made_up(preset: str) -> Proposals:
    hypotheses = MADE_UP[preset].hypotheses
    return Proposals(tuple(h.text for h in hypotheses), tuple(h.acoustic for h in hypotheses))


@cache.cached
def _listed(listed: ngram.NBestList) -> Proposals:
    if len(listed.hypotheses) > LONGEST_LIST:
        raise InputError(
            "a list can have {limit:,} texts on this page; keep the best ones", limit=LONGEST_LIST
        )
    best = sorted(listed.hypotheses, key=lambda h: -h.acoustic)
    if not all(abs(h.acoustic) < 1e12 for h in best):
        raise InputError("the list has a score too large to be one; correct it")
    return Proposals(tuple(h.text for h in best), tuple(h.acoustic for h in best))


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


_with_tokens = cache.cached(ngram.Model.with_tokens)


def preset_model(name: str) -> ngram.Model:
    """The same objects as on the sentence page, so each is trained and held once."""
    if name in TEXTS:
        return chinese.model(name)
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
