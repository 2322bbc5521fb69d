"""What the visitor is asking: a word of a model, some pieces switched off, a word to compare."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from lmedu import subword, text
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.subword.explain.cosine import CosineSplit
from lmedu.subword.explain.word import WordPieces
from lmedu.subword.search.neighbors import Neighbors
from lmedu.ui.kit import cache, show, state
from lmedu.ui.subword import models

LONGEST_WORD = 24  # characters; a longer one does not fit the ladder


@dataclass(frozen=True, eq=False)
class Query:
    name: str  # of the model
    model: subword.Model
    pieces: WordPieces
    off: tuple[int, ...]
    neighbors: Neighbors

    @property
    def word(self) -> str:
        return self.pieces.word


def read(name: str, model: subword.Model, word: str) -> Query:
    """The query for what was typed, without the pieces that are switched off."""
    word = spelled(model, word, _("Word"))
    count = len(_pieces(model, word).pieces)

    def indices(spelling: str) -> tuple[int, ...]:
        return tuple(sorted({range(count).index(int(index)) for index in spelling.split("-")}))

    return _query(name, model, word, state.get("off", (), indices))


def comparison(query: Query, typed: str = "") -> CosineSplit | None:
    """The cosine with the word to compare, by default the nearest. None without a vector."""
    if not query.neighbors:
        return None
    if not typed.strip():
        return _split(query, query.neighbors[0].word)
    return _split(query, spelled(query.model, typed, _("Compare with")))


def switch_off(indices: set[int]) -> None:
    if indices:
        state.put("off", "-".join(map(str, sorted(indices))))
    else:
        state.reset("off")


def spelled(model: subword.Model, typed: str, box: str) -> str:
    """The word typed in `box` as the model spells it, with a notice if that is another word."""
    words = [model.spelled(word) for word in subword.tokenize(typed.strip())]
    if len(words) != 1 or len(words[0]) > LONGEST_WORD:
        raise InputError(
            "type one word of at most {limit} characters in the box {box}",
            limit=LONGEST_WORD,
            box=box,
        )
    show.notices(model.notices_about_word(typed.strip()))
    return with_its_accents(model, words[0])


def unlearned(model: subword.Model, words: Iterable[str]) -> list[str]:
    """Those of `words` that have no vector, or one that means nothing."""
    unknown = [word for word in dict.fromkeys(words) if word not in model]
    return [word for word in unknown if not _pieces(model, word).is_learned]


def with_its_accents(model: subword.Model, word: str) -> str:
    """A keyboard may send an accent apart from its letter."""
    return word if word in model else text.as_spelled_in(model, unicodedata.normalize("NFC", word))


def suggested(name: str, model: subword.Model | None) -> list[str]:
    """Words to start from: the one to look up, then three for an analogy."""
    if name == "daily":
        return ["火车票", "小学生", "小学", "大学"]
    if name == "union" or model is None:
        return ["goverment", "larger", "large", "small"]
    if name in models.SAMPLES:
        return ["德语", "牛肉", "牛奶", "鸡蛋"]
    return (frequent_words(model) * 4 + ["word"] * 4)[:4]


def frequent_words(model: subword.Model) -> list[str]:
    """Words for a model's examples. Short ones come last, because they have few pieces."""
    fitting = [word for word in model.words[:500] if len(word) <= LONGEST_WORD and word != "</s>"]
    return sorted(fitting, key=lambda word: len(word.encode(errors="replace")) < 6)


@cache.cached
def _pieces(model: subword.Model, word: str) -> WordPieces:
    return subword.explain_word(model, word)


@cache.cached
def _query(name: str, model: subword.Model, word: str, off: tuple[int, ...]) -> Query:
    pieces = _pieces(model, word)
    neighbors = model.nearest(pieces.without(off).vector, skip=[word])
    return Query(name, model, pieces, off, neighbors)


@cache.cached
def _split(query: Query, other: str) -> CosineSplit:
    return subword.explain_cosine(query.model, query.word, other, query.off)
