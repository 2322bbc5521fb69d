"""The visitor's question and their answer to it."""

from dataclasses import dataclass

from streamlit.delta_generator import DeltaGenerator

from lmedu.errors import InputError
from lmedu.i18n import Phrase, _
from lmedu.language.stream import corpus_of
from lmedu.ngram.checking import answers
from lmedu.text import Corpus, Upload
from lmedu.ui.kit import cache, controls, file_notices, layout, screen, show
from lmedu.ui.ngram import models as ngram_models
from lmedu.ui.sentence import checks
from lmedu.ui.sentence.choices import Choices
from lmedu.ui.sentence.presets import PRESETS

KINDS = {
    "probability": Phrase("One probability"),
    "sentence": Phrase("A sentence"),
    "perplexity": Phrase("A perplexity"),
    "table": Phrase("A table"),
}
NAMED_ON_A_LINE = ("probability", "sentence")  # these kinds need no box for a long input
VALUES = ("asked", "mine", "of", "table")  # the view's names in a link


@dataclass(frozen=True)
class Asked:
    """`entries`, which are n-grams with their numbers; or one number for a `test` or a `sentence`.

    A number is kept as it was typed, and is empty until it is.
    """

    entries: tuple[tuple[tuple[str, ...], str], ...] = ()
    test: Corpus | None = None
    number: str = ""
    sentence: tuple[str, ...] = ()

    @property
    def is_answered(self) -> bool:
        return bool(self.entries[0][1] if self.entries else self.number)


def draw(choices: Choices, kind: str, first: DeltaGenerator, box: DeltaGenerator) -> Asked:
    """Draw the short inputs in `first`, and a long one in `box`."""
    if kind == "table":
        return _table(choices, first, box)
    with first.container(horizontal=True, wrap=False):
        if kind == "probability":
            typed = controls.line("of", _("Probability"), _first_ngram(choices), resets=("bar",))
        elif kind == "sentence":
            typed = controls.line("of", _("Sentence"), choices.sentence, resets=("bar",))
            typed = typed if answers.names_probability(typed) else f"P(<s> {typed} </s>)"
        label = _("Your answer") if kind in NAMED_ON_A_LINE else _("The perplexity that you got")
        example = "0.214, 3/14" if kind in NAMED_ON_A_LINE else "2.0801"
        number = controls.line("mine", label, placeholder=example, resets=("bar",)).strip()
    if kind in NAMED_ON_A_LINE:
        if words := answers.read_sentence(typed, _cut(choices, is_sentence=True)):
            return Asked(sentence=words, number=number)
        return Asked(((answers.read_ngram(typed, _cut(choices)), number),))
    with box:
        test = checks.given_text(choices, has_example=False)
        if test is None:
            test = _alone(choices.trace().sentence)
            note = Phrase("Without a test text, {sentence} is used.", sentence=choices.sentence)
            layout.note(show.markdown(note))
    return Asked(test=test, number=number)


def _table(choices: Choices, first: DeltaGenerator, box: DeltaGenerator) -> Asked:
    example = answers.read_ngram(_first_ngram(choices), _cut(choices))
    with first if screen.is_phone() else box:
        pasted = controls.lines(
            "table",
            _("Your table"),
            placeholder=f"{' '.join(example)} 0.25",
            height=screen.pick(220, 170, 68),
            resets=("bar",),
        )
        file_notices.place(_("pasted text"), None)
    with box if screen.is_phone() else first:
        layout.note(
            _("Paste an n-gram and its probability on each line, or a row for each context.")
        )
    if not pasted.strip():
        return Asked(((example, ""),))
    source = Upload(_("pasted text"), pasted.encode("utf-8-sig", "replace"))
    entries = answers.read_entries(source, _cut(choices))
    return Asked(tuple((ngram, number.text) for ngram, number in entries))


def _cut(choices: Choices, is_sentence: bool = False) -> answers.Cut:
    lm = choices.model()
    words_of = ngram_models.sentence_words if is_sentence else ngram_models.typed_words
    return lambda typed: words_of(lm, choices.read(typed)) if typed else ()


def _first_ngram(choices: Choices) -> str:
    """A probability to start from: that of the last word of the preset's sentence."""
    preset = PRESETS.get(choices.preset)
    try:
        words = ("<s>", *_cut(choices)(preset.sentence if preset else choices.sentence))
        *context, word = words[-choices.model().order :]
    except InputError:  # the view reports it, once its controls are drawn
        return ""
    return f"P({word} | {' '.join(context)})" if context else f"P({word})"


@cache.cached
def _alone(sentence: tuple[str, ...]) -> Corpus:
    return corpus_of([sentence])
