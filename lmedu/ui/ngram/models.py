"""The n-gram models that pages share: their settings, the controls for those, and their cache."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lmedu import ngram, text
from lmedu.errors import InputError
from lmedu.figures import theme
from lmedu.i18n import Phrase, _
from lmedu.language.arrays import UNKNOWN
from lmedu.language.evaluation import PUNCTUATION
from lmedu.ngram.smoothing.method import Smoothing
from lmedu.text import Corpus, Source, Tokenisation, escape
from lmedu.text.files import name_of
from lmedu.text.known_words import down_to_characters, in_known_words
from lmedu.text.splitting import looks_unspaced
from lmedu.text.tables import parse_number
from lmedu.ui.kit import cache, controls, screen, server, state

CONVENTIONS = {"textbook": Phrase("Textbook"), "srilm": "SRILM", "nltk": "NLTK"}
UNKNOWN_WORDS = {
    0: Phrase("have no probability"),
    1: Phrase("count as <unk>, a word never seen"),
    2: Phrase("count as <unk>, with words seen once"),
    3: Phrase("count as <unk>, with words seen once or twice"),
    5: Phrase("count as <unk>, with words seen under 5 times"),
}
GAMMAS = (0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 3.0, 10.0)
DISCOUNTS = (0.1, 0.25, 0.5, 0.75, 0.9, 1.0)
DISCOUNTING = ("absolute", "kneser-ney")
MAY_BACK_OFF = ("witten-bell", *DISCOUNTING)

MAX_ORDER = 6
ORDERS = {order: order for order in range(1, MAX_ORDER + 1)}  # as a control's options
LARGE = 200_000  # words; past this, work on several models is done in the background
CLASSROOM_NGRAMS = 9_000_000  # words x order: what one visitor may take of a shared memory
LONG_NAME = 75  # characters of LaTeX, as in P(word | three or more words)
NAME_APART = (
    28  # characters on the screen; a longer name leaves no room for two fractions on its line
)
ROOM_FOR_ENDING = 80  # characters of LaTeX, in the name and the numbers together


@dataclass(frozen=True)
class Settings:
    """How to train a model. `unk` is a key of UNKNOWN_WORDS."""

    order: int = 3
    method: str = "kneser-ney"
    gamma: float = 0.1
    discount: float | str | None = None
    interpolate: bool = True
    weights: str = ""
    convention: str = "textbook"
    unk: int = 0

    @property
    def smoothing(self) -> Smoothing:
        match self.method:
            case "mle":
                return ngram.MLE()
            case "add-one":
                return ngram.Laplace()
            case "lidstone":
                return ngram.Lidstone(self.gamma)
            case "interpolated":
                return ngram.Interpolated(_parse_weights(self.weights))
            case "katz":
                return ngram.Katz()
            case "witten-bell":
                return ngram.WittenBell(self.interpolate)
            case "absolute":
                amount = self.discount if isinstance(self.discount, float) else 0.75
                return ngram.AbsoluteDiscount(amount, self.interpolate)
        return ngram.KneserNey(self.discount, self.interpolate)

    @property
    def counting(self) -> dict[str, int]:
        """The arguments of `ngram.count` that settle the vocabulary."""
        if self.unk == 1:
            return {"open_vocabulary": True}
        return {"unk_cutoff": self.unk} if self.unk else {}


def _parse_weights(typed: str) -> list[float] | None:
    cells = [cell for cell in re.split(r"[\s;，；]+|,(?=\s|\d*\.)|,$", typed) if cell]
    weights = [parse_number(cell) for cell in cells]
    if None in weights:
        raise InputError("the weights {typed} are not numbers; type them as 0.3 0.7", typed=typed)
    return [weight for weight in weights if weight is not None] or None


def counted(corpus: Corpus, settings: Settings) -> ngram.Counts:
    """Counts that every smoothing shares, and so do the orders up to 3."""
    if server.is_shared() and len(corpus.ids) * settings.order > CLASSROOM_NGRAMS:
        raise InputError(
            "order {order} on this much text is too large for a shared server; lower the order",
            order=settings.order,
        )
    order = settings.order if settings.convention == "nltk" else max(3, settings.order)
    return _counted(corpus, order, settings.convention, settings.counting)


@cache.cached
def _counted(corpus: Corpus, order: int, convention: str, counting: dict[str, int]) -> ngram.Counts:
    return ngram.count(corpus, order, convention, **counting)  # type: ignore[arg-type]


def trained(corpus: Corpus, settings: Settings) -> ngram.Model:
    return _trained(counted(corpus, settings), settings.order, settings.smoothing)


@cache.cached
def _trained(counts: ngram.Counts, order: int, smoothing: Smoothing) -> ngram.Model:
    lm = ngram.train(counts, order, smoothing)
    lm.locate(())  # builds its table now, so that the cache weighs that too
    return lm


def traced(corpus: Corpus, settings: Settings, typed: str) -> ngram.Trace:
    """A typed sentence's trace, without training the rest of the model."""
    return _traced(counted(corpus, settings), settings.order, settings.smoothing, typed)


@cache.cached
def _traced(counts: ngram.Counts, order: int, smoothing: Smoothing, typed: str) -> ngram.Trace:
    words = sentence_words(counts, typed)
    return ngram.train(ngram.excerpt(counts, words), order, smoothing).explain(words)


@cache.cached
def read_corpus(source: Source, tokens: Tokenisation) -> Corpus:
    corpus = text.read(source, tokens)
    if not len(corpus):
        raise InputError("{file} has no words; give it one sentence a line", file=name_of(source))
    return corpus


def gamma_control(default: float, *, resets: Sequence[str] = ()) -> float:
    stops = {gamma: f"{gamma:g}" for gamma in GAMMAS}
    return controls.choice(
        "gamma", _("Added count γ"), stops, default, style="slider", resets=resets
    )


def advanced_settings(settings: Settings) -> Settings:
    """The rarer settings of this method, as the link has them. Those given are the defaults."""
    method = settings.method
    if method in DISCOUNTING:
        discount = controls.chosen("discount", _discounts(method), settings.discount)
        settings = replace(settings, discount=None if discount == "usual" else discount)
    if method in MAY_BACK_OFF:
        settings = replace(settings, interpolate=not controls.switched("backoff"))
    if method == "interpolated":
        settings = replace(settings, weights=state.get("weights", "", str)[: controls.LINE_LENGTH])
    return replace(
        settings,
        convention=controls.chosen("convention", CONVENTIONS, settings.convention),
        unk=controls.chosen("unk", UNKNOWN_WORDS, settings.unk),
    )


def advanced_controls(settings: Settings) -> Settings:
    """Draw the controls of `advanced_settings`, and return those."""
    method = settings.method
    if method in DISCOUNTING:
        controls.choice("discount", _("Discount D"), _discounts(method), settings.discount)
    if method in MAY_BACK_OFF:
        controls.switch("backoff", _("Back off, and do not interpolate"))
    if method == "interpolated":
        controls.line("weights", _("Weights, the unigram's first"), placeholder=_("equal"))
    convention_control(settings.convention)
    controls.choice("unk", _("Unknown words"), UNKNOWN_WORDS, settings.unk)
    return advanced_settings(settings)


def _discounts(method: str) -> dict[float | str, str]:
    options: dict[float | str, str] = {"usual": _("the usual one")}
    if method == "kneser-ney":
        options |= {"modified": _("three, estimated"), "estimated": _("one, estimated")}
    return options | {amount: f"{amount:g}" for amount in DISCOUNTS}


def convention_control(default: str, offered: Sequence[str] = tuple(CONVENTIONS)) -> str:
    options = {name: CONVENTIONS[name] for name in offered}
    return controls.choice("convention", _("Convention"), options, default, style="buttons")


def conventions(lm: ngram.Model) -> str:
    """The conventions in force, as a line of Markdown."""
    unknown = ""
    if lm.events[UNKNOWN]:
        unknown = _("Unknown words count as {marker}.", marker=escape.markdown(lm.vocab[UNKNOWN]))
    # A smoothing says much the same of each order, so its last notice is enough.
    shown = (
        (*lm.estimator.counts.notices, *lm.estimator.notices[-1:]) if lm.estimator else lm.notices
    )
    notices = [notice.quoting(escape.markdown) for notice in shown]
    size = _("V = {size:,}.", size=lm.vocab_size)
    return " ".join([size, str(lm.convention.description), unknown, *notices])


def worked(formula: ngram.Formula, ending: str = "") -> str:
    """The formula in the figures' colours, on more lines if one would run off the screen."""
    fractions = formula.template.count(r"\frac") + ("$lower" in formula.template)
    is_long = fractions > 1 or len(formula.name) > LONG_NAME
    is_long |= bool(ending) and len(formula.name) + len(formula.numbers()) > ROOM_FOR_ENDING
    latex = formula.latex(theme.BLUE, theme.VERMILION, stacked=is_long)
    if fractions > 1 and len(re.sub(r"\\[a-z]+|[{}]", "", formula.name)) > NAME_APART:
        latex = latex.replace(f"{formula.name} &=", rf"& {formula.name} \\[0.4em] &=", 1)
    before, end, after = latex.replace(r" \\ &=", r" \\[0.9em] &=").partition(r" \end{aligned}")
    return before + ending + end + after


def stages(formula: ngram.Formula) -> tuple[str, ...]:
    """The formula in the figures' colours, cut at each = that `show.formula` may break at."""
    latex = formula.latex(theme.BLUE, theme.VERMILION, stacked=True)
    lines = latex.removeprefix(r"\begin{aligned} ").removesuffix(r" \end{aligned}")
    *first, numbers = re.split(r"(?: \\\\)? &= ", lines)
    # A line that begins inside the numbers would read as a false equation.
    if screen.is_phone():
        return (*first, numbers.replace(r"\cdot ", r"\cdot\nobreak "))
    return (*first, f"{{{numbers}}}")


def typed_words(lm: ngram.Model | ngram.Counts, typed: str) -> tuple[str, ...]:
    """What was typed, cut as the model's text was, even with a full-width space or with none."""
    known = lm.vocabulary.index
    words = lm.vocabulary.cut(typed, lm.tokens)
    if lm.tokens != "spaces":
        return words
    words = tuple(part for word in words for part in ([word] if word in known else word.split()))
    return in_known_words(words, known) if _is_unspaced(words) else words


def sentence_words(lm: ngram.Model | ngram.Counts, typed: str) -> tuple[str, ...]:
    """The same for a sentence. There, a Chinese word that is still unknown becomes characters.

    Words between spaces stay as they are for a model that was cut at spaces, as in SRILM.
    """
    words = typed_words(lm, typed.strip())
    keeps_spaces = lm.tokens == "spaces" and not _is_unspaced(typed.split())
    if keeps_spaces or lm.tokens not in ("prose", "spaces"):
        return words
    return down_to_characters(words, lm.vocabulary.index)


def _is_unspaced(words: Sequence[str]) -> bool:
    return len(words) == 1 or looks_unspaced(words)


def not_known(lm: ngram.Model, word: str) -> Phrase:
    """Half a sentence on an unknown word, with the known one that may have been meant."""
    forms = (form for one in (word, word.strip(PUNCTUATION)) for form in _cases(one))
    if meant := next((form for form in forms if form in lm), None):
        return Phrase("{word} is not in the vocabulary, but {meant} is", word=word, meant=meant)
    return Phrase("{word} is not in the vocabulary", word=word)


def _cases(word: str) -> tuple[str, ...]:
    return word, word.lower(), word.capitalize(), word.upper()


def as_typed(words: Sequence[str], tokens: Tokenisation) -> str:
    """What to type to get these tokens."""
    return "".join(words).replace("␣", " ") if tokens == "characters" else " ".join(words)
