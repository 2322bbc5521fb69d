"""The tests of *How often right?*: each method's score on held-out sentences, or on others."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from lmedu import lattice, ngram
from lmedu.i18n import Phrase, _
from lmedu.lattice.evaluation import Accuracy, WordScores, evaluating, evaluating_segmentation
from lmedu.samples import chinese, compare, pinyin
from lmedu.steps import Steps
from lmedu.text import Corpus, Tokenisation
from lmedu.text.splitting import as_prose_words
from lmedu.ui.lattice import reading
from lmedu.ui.lattice.presets import TEXTS
from lmedu.ui.lattice.reading import Request

Result = TypeVar("Result")
Sentences = Corpus | list[tuple[str, ...]]

LONGEST_MATCH = 0  # in the place of an order
ENGLISH = Phrase("English text, as it should come out")


class Stage(NamedTuple):
    """One method's result. Longest match uses only the vocabulary of `lm`."""

    order: int
    lm: ngram.Model
    scores: Accuracy | WordScores

    @property
    def name(self) -> str:
        return _("{n}-gram", n=self.order) if self.order else _("longest match")

    @property
    def share(self) -> float:
        return self.scores.share if isinstance(self.scores, Accuracy) else self.scores.f


@dataclass(frozen=True)
class Trial:
    """`text` is a key of TEXTS. The `examples` are everyday sentences, as they were meant.

    `run` takes the visitor's test text or None. `prompt` asks for it, and `tokens` cuts it.
    """

    label: Phrase
    task: str
    text: str
    measure: Phrase
    run: Callable[[Corpus | None], Steps[list[Stage]]]
    prompt: Phrase
    tokens: Tokenisation
    examples: tuple[str, ...]

    @property
    def gap(self) -> str:
        """What stands between two tokens of a sentence."""
        return "" if self.task == "pinyin" else " "

    def meant(self, stage: Stage, sentence: str) -> tuple[str, ...]:
        if self.task == "pinyin":
            return stage.lm.cut(sentence)
        return tuple(as_prose_words(sentence).split())

    def found(self, stage: Stage, meant: tuple[str, ...]) -> tuple[str, ...]:
        """What this method makes of the sentence, once it is typed."""
        typed = (" " if self.task == "keypad" else "").join(meant)
        now = reading.decoded(Request(self.task, stage.lm, typed))
        path = now.rival if stage.order == LONGEST_MATCH else now.search.best
        return path.words if path else ()


def _model(text: str, order: int) -> ngram.Model:
    return TEXTS[text].model(replace(TEXTS[text].settings, order=order))


def _speeches() -> Sentences:
    sentences = (tuple(as_prose_words(line).split()) for line in compare.held_out("union"))
    return list(filter(None, sentences))


def _keypad(own: Corpus | None) -> Steps[list[Stage]]:
    sentences = _speeches() if own is None else own
    keys = lattice.keypad_map(TEXTS["union"].corpus().vocab)
    typed = [lattice.from_map(lattice.keypad_digits(" ".join(one)), keys) for one in sentences]
    stages = []
    for order in (1, 2, 3):
        lm = _model("union", order)
        scores = yield from _as_part(evaluating(lm, sentences, typed), order - 1, of=3)
        stages.append(Stage(order, lm, scores))
    return stages


def _pinyin(own: Corpus | None) -> Steps[list[Stage]]:
    climb = yield from pinyin.climb(own)
    return [Stage(order, pinyin.character_model(order), scores) for order, scores in climb.items()]


def _english(own: Corpus | None) -> Steps[list[Stage]]:
    return _cutting("union", _speeches() if own is None else own)


def _chinese(own: Corpus | None) -> Steps[list[Stage]]:
    return _cutting("daily", chinese.peoples_daily_held_out("words") if own is None else own)


def _cutting(text: str, sentences: Sentences) -> Steps[list[Stage]]:
    stages = []
    for order in (1, 2):
        lm = _model(text, order)
        scores = yield from _as_part(evaluating_segmentation(lm, sentences), order - 1, of=2)
        stages.append(Stage(order, lm, scores.best))
    return [Stage(LONGEST_MATCH, lm, scores.longest_match), *stages]


def _as_part(steps: Steps[Result], done: int, of: int) -> Steps[Result]:
    """`steps`, with its progress as that of a whole of which `done` equal parts are finished."""
    while True:
        try:
            yield (done + next(steps)) / of
        except StopIteration as finished:
            result: Result = finished.value
            return result


TRIALS = {
    "keypad": Trial(
        Phrase("Keypad"),
        "keypad",
        "union",
        Phrase("share of words right"),
        _keypad,
        ENGLISH,
        "prose",
        ("he has gone home", "tell me if you can go", "the case is over", "I saw him at home"),
    ),
    "pinyin": Trial(
        Phrase("Pinyin"),
        "pinyin",
        "daily-characters",
        Phrase("share of characters right"),
        _pinyin,
        Phrase("Chinese text, a sentence a line"),
        "characters",
        ("今天天气很好", "这里的人十分热情", "请把门关上", "学校离我家很近"),
    ),
    "unspaced": Trial(
        Phrase("Unspaced English"),
        "unspaced",
        "union",
        Phrase("F score of the words"),
        _english,
        ENGLISH,
        "prose",
        (
            "the men are here",
            "we sit at a table",
            "it is a long way",
            "come in to see us",
        ),
    ),
    "chinese": Trial(
        Phrase("Unspaced Chinese"),
        "unspaced",
        "daily",
        Phrase("F score of the words"),
        _chinese,
        Phrase("Chinese text, a sentence a line, with spaces between the words"),
        "spaces",
        ("研究 生命 的 起源", "他 将 来 北京", "结婚 的 和 尚未 结婚 的", "他 从 马 上 下来"),
    ),
}
