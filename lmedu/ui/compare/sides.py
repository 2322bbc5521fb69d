"""One side of the comparison: what the link says that it is, and the controls for that."""

import contextlib
from dataclasses import dataclass, replace
from functools import cached_property

from lmedu import language, ngram
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.language.models.joining import MARKERS
from lmedu.language.models.table import TableModel
from lmedu.neural.loading import CAUSAL
from lmedu.ngram.explain.comparison import METHODS
from lmedu.samples.compare import CHINESE
from lmedu.text import Tokenisation
from lmedu.ui.compare.plans import Plan
from lmedu.ui.compare.presets import (
    TEXTS,
    TRANSFORMER,
    USUAL_TRANSFORMER,
    usual_settings,
    usual_tokens,
)
from lmedu.ui.kit import cache, controls, extras, inputs, slots
from lmedu.ui.kit.slots import Slot
from lmedu.ui.neural import offered
from lmedu.ui.ngram import chinese, kept
from lmedu.ui.ngram.models import GAMMAS, ORDERS, Settings

NETWORK = "net:"  # begins the id of a transformer
GAMMA_STOPS = {gamma: f"{gamma:g}" for gamma in GAMMAS}

_read_table = cache.cached(language.read_table)


def transformers() -> dict[str, str]:
    """What to load for each id."""
    found = offered.models(CAUSAL, USUAL_TRANSFORMER)
    return {NETWORK + label: name for label, name in found.items()}


@dataclass(frozen=True)
class Side:
    """`name` is "a" or "b", and begins the names of its values. `usual` is the preset's choice."""

    name: str
    usual: str

    def slot(self, kind: str) -> Slot:
        """The place for a "text", an "ngram" model or a "table"."""
        name = f"{self.name}.train" if kind == "text" else f"{self.name}.{kind}"
        tokens = (f"{name}.tokens",)
        if kind == "text":
            return Slot(name, kind, (self.name, kind), ("word",), reading=tokens)
        return Slot(name, kind, (self.name, kind), ("word",), (*tokens, f"{name}.contexts"))

    @property
    def slots(self) -> dict[str, Slot]:
        return {kind: self.slot(kind) for kind in ("text", "ngram", "table")}

    @cached_property
    def choice(self) -> str:
        """A key of TEXTS, of `transformers` or of `slots`."""
        return slots.chosen(self.name, _options(), *self.slots.values(), default=self._default)

    @property
    def _default(self) -> str:
        return next(iter(transformers()), NETWORK) if self.usual == TRANSFORMER else self.usual

    @property
    def is_trained(self) -> bool:
        return self.choice == "text" or self.choice in TEXTS

    @property
    def title(self) -> str:
        choice = self.choice
        if choice.startswith(NETWORK):
            return _options()[choice].rpartition("/")[2]
        return str(TEXTS.get(choice) or self.slots[choice].title)

    @property
    def description(self) -> str:
        """The title, and the order of a model that is trained here."""
        if not self.is_trained:
            return self.title
        return _("{text}, {n}-gram", text=self.title, n=self._settings().order)

    def plan(self, other: "Side") -> Plan:
        choice = self.choice
        if choice.startswith(NETWORK):
            return Plan(network=self._network())
        if not self.is_trained:
            return self._opened(other)
        plan = Plan(tokens=self._tokens(other), settings=self._settings())
        if self._takes_pieces(other):
            plan = plan._replace(network=other._network())
        if choice in TEXTS:
            chinese.use(choice, self.name if choice != self.usual else "preset", "word")
            return plan._replace(sample=choice)
        return plan._replace(source=self.slot("text").needed())

    def controls(self, other: "Side") -> None:
        label = _("A text to train on, or a model")
        own = self.slots.values()
        inputs.picker(self.name, label, _options(), *own, default=self._default, resets=["word"])
        if self.is_trained:
            self._training_controls(other)
        if not (self.choice.startswith(NETWORK) or self._takes_pieces(other)):
            self.reading_controls(other)

    def reading_controls(self, other: "Side") -> None:
        """A model file that names its way of cutting keeps that."""
        if self.choice in CHINESE:
            return
        inputs.tokenisation(*self._tokens_value(other), resets=["word"])
        if self.choice == "table":
            label = _("In a grid, the contexts are")
            controls.choice(f"{self.name}.table.contexts", label, _directions())

    def _training_controls(self, other: "Side") -> None:
        usual = usual_settings(self.choice)
        controls.choice(f"{self.name}.order", _("Order"), ORDERS, usual.order, style="buttons")
        method = controls.choice(f"{self.name}.smoothing", _("Smoothing"), METHODS, usual.method)
        if method == "lidstone":
            label = _("Added count γ")
            controls.choice(f"{self.name}.gamma", label, GAMMA_STOPS, usual.gamma, style="slider")
        if other.choice.startswith(NETWORK):
            controls.switch(f"{self.name}.pieces", _("Train on the transformer's pieces"), True)

    def _settings(self) -> Settings:
        usual = usual_settings(self.choice)
        return replace(
            usual,
            order=controls.chosen(f"{self.name}.order", ORDERS, usual.order),
            method=controls.chosen(f"{self.name}.smoothing", METHODS, usual.method),
            gamma=controls.chosen(f"{self.name}.gamma", GAMMA_STOPS, usual.gamma),
        )

    def _takes_pieces(self, other: "Side") -> bool:
        could = self.is_trained and other.choice.startswith(NETWORK)
        return could and controls.switched(f"{self.name}.pieces", True)

    def _tokens_value(self, other: "Side") -> tuple[str, Tokenisation]:
        """The name and the default of the value that says how to cut."""
        owner = self.name if self.choice in TEXTS else self.slots[self.choice].name
        if self.choice == "table":
            return f"{owner}.tokens", self._tokens_like(other)
        return f"{owner}.tokens", "prose" if self.is_trained else "spaces"

    def _tokens_like(self, other: "Side") -> Tokenisation:
        """A table cuts text as the n-gram model beside it does, if its words are such tokens."""
        if other.is_trained or other.choice == "ngram":
            with contextlib.suppress(InputError):  # bad data is reported where it is used
                plan = other.plan(self)
                tokens = (plan.opened or plan).tokens
                if tokens in inputs.tokenisations() and _has_whole_tokens(self._table(tokens)):
                    return tokens
        return "spaces"

    def _tokens(self, other: "Side") -> Tokenisation:
        if self.choice in CHINESE:  # its title says how it is cut
            return usual_tokens(self.choice)
        name, default = self._tokens_value(other)
        return controls.chosen(name, inputs.tokenisations(), default)

    def _network(self) -> str:
        if self.choice not in transformers():
            raise InputError(
                "this server has no transformer; its owner can name one with: lmedu --model NAME"
            )
        return transformers()[self.choice]

    def _contexts(self) -> str | None:
        direction = controls.chosen(f"{self.name}.table.contexts", _directions())
        return None if direction == "auto" else direction

    def _table(self, tokens: Tokenisation) -> TableModel:
        table = self.slot("table").needed()
        return _read_table(table, contexts=self._contexts(), tokens=tokens)  # type: ignore[arg-type]

    def _opened(self, other: "Side") -> Plan:
        tokens = self._tokens(other)
        if self.choice == "table":
            table = self.slot("table").needed()
            return Plan("", table, tokens, opened=self._table(tokens), contexts=self._contexts())
        source = self.slot("ngram").needed_source()
        return Plan(source=source, tokens=tokens, opened=_cutting(kept.opened(source), tokens))


def _options() -> dict[str, str]:
    networks = {option: option.removeprefix(NETWORK) for option in transformers()}
    texts = {name: extras.listed(title, chinese.NEEDS.get(name)) for name, title in TEXTS.items()}
    return texts | (networks or {NETWORK: _("A transformer")})


def _directions() -> dict[str, str]:
    return {"auto": _("detect it"), "rows": _("the rows"), "columns": _("the columns")}


@cache.cached
def _has_whole_tokens(table: TableModel) -> bool:
    return all(table.cut(word) == (word,) for word in table.vocab[MARKERS:])


@cache.cached
def _cutting(lm: ngram.Model, tokens: Tokenisation) -> ngram.Model:
    return lm.with_tokens(tokens) if lm.tokens == "spaces" != tokens else lm
