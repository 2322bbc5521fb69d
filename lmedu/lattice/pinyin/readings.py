"""How characters and words are read, from pypinyin's dictionaries."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

from lmedu.language.vocabulary import Words
from lmedu.lattice.candidates import MARKERS, Map
from lmedu.lattice.pinyin.index import SEPARATOR, PinyinMap
from lmedu.lattice.pinyin.keys import NEUTRAL, without_tone
from lmedu.text import Tokenisation, split
from lmedu.text.extras import CHINESE

Reading: TypeAlias = tuple[str, int]  # a syllable and its tone

# Dictionaries list a character's phrases mostly for the sake of its unusual readings. So the
# phrases share only a tenth of the probability, and the rest goes to the first reading.
PHRASES_WEIGHT = 0.1
UNUSED_READING = 1e-5  # a reading that no phrase has
WRONG_TONE = 1e-3
ANY_NEUTRAL = 0.1  # in speech, any syllable may lose its tone
FIGURES = 7  # as in an ARPA file; with all of them, shares add up to 0.9999999999999999
AS_TYPED = {"n": "en", "ng": "en", "m": "mu", "hm": "hen", "hng": "heng", "ê": "ei"}


def pinyin_map(vocab: Iterable[str]) -> Map:
    """`map[pinyin][word]` is P(pinyin | word). A word's syllables are joined, as in xi'an.

    Whatever is not Chinese stands for itself.
    """
    CHINESE.imported("pypinyin")
    word_map: dict[str, dict[str, float]] = {}
    for word in vocab:
        if word not in MARKERS:
            probs = _syllable_probs(word) if len(word) == 1 else _word_probs(word)
            for typed, prob in probs.items():
                word_map.setdefault(typed, {})[word] = float(f"{prob:.{FIGURES}g}")
    return PinyinMap(word_map)


def to_pinyin(text: Words, tokens: Tokenisation = "characters", *, tones: bool = False) -> str:
    """What one types for `text`: a key of `pinyin_map` for each token, with spaces between them.

    A string is cut into `tokens`, and keeps its lines. With `tones`, a digit follows each syllable.
    """
    if isinstance(text, str):
        lines = (split(line, tokens) for line in text.split("\n"))
        return "\n".join(to_pinyin(line, tones=tones) for line in lines)
    words = list(text)
    if all(len(word) == 1 for word in words):  # a character's neighbours choose its reading
        readings = _readings_in("".join(words))
        return " ".join(_written(word, [one], tones) for word, one in zip(words, readings))
    return " ".join(_written(word, _readings_in(word), tones) for word in words)


def tone_prob(character: str, syllable: str, tone: int) -> float:
    """P(tone | character, syllable)"""
    readings = _reading_probs(character)
    share = readings.get((syllable, tone), 0.0) / _syllable_probs(character).get(syllable, 1.0)
    return max(share, ANY_NEUTRAL if tone == NEUTRAL else WRONG_TONE)


@cache
def _reading_probs(character: str) -> Mapping[Reading, float]:
    """P(reading | character), or nothing if it is not Chinese."""
    listed = CHINESE.imported("pypinyin.constants").PINYIN_DICT.get(ord(character))
    if not listed:
        return {}
    first, *others = map(_parsed, listed.split(","))
    weights = dict.fromkeys(others, UNUSED_READING) | {first: 1 - PHRASES_WEIGHT}
    uses = _uses_in_phrases().get(character, Counter())
    for reading, count in uses.items():
        weights[reading] = weights.get(reading, 0.0) + PHRASES_WEIGHT * count / uses.total()
    return {reading: weight / sum(weights.values()) for reading, weight in weights.items()}


@cache
def _uses_in_phrases() -> Mapping[str, Counter[Reading]]:
    uses: dict[str, Counter[Reading]] = defaultdict(Counter)
    for phrase, readings in CHINESE.imported("pypinyin.constants").PHRASES_DICT.items():
        for character, (usual, *_) in zip(phrase, readings):
            uses[character][_parsed(usual)] += 1
    return uses


@cache
def _syllable_probs(character: str) -> Mapping[str, float]:
    """P(syllable | character), whatever the tone."""
    probs: dict[str, float] = {}
    for (syllable, _tone), prob in _reading_probs(character).items():
        probs[syllable] = probs.get(syllable, 0.0) + prob
    return probs or {character: 1.0}


def _word_probs(word: str) -> Mapping[str, float]:
    """pypinyin's reading. Where that is only its guess, one character may be read another way."""
    readings = _readings_in(word)
    weights = {_written(word, readings): 1.0}
    if word not in CHINESE.imported("pypinyin.constants").PHRASES_DICT:
        for i, character in enumerate(word):
            for syllable, prob in _syllable_probs(character).items():
                if readings[i] and prob > 10 * UNUSED_READING:
                    other = [*readings[:i], (syllable, NEUTRAL), *readings[i + 1 :]]
                    weights.setdefault(_written(word, other), min(prob, PHRASES_WEIGHT))
    return {typed: weight / sum(weights.values()) for typed, weight in weights.items()}


def _readings_in(text: str) -> list[Reading | None]:
    """The reading of each character among its neighbours, or None if it has none."""
    pypinyin = CHINESE.imported("pypinyin")
    marked = pypinyin.lazy_pinyin(text, pypinyin.TONE, errors=list) if text else []
    pairs = zip(text, marked, strict=True)
    return [None if reading == character else _parsed(reading) for character, reading in pairs]


@cache
def _parsed(marked: str) -> Reading:
    """nǚ is ("nv", 3)."""
    letters, tones = zip(*map(without_tone, unicodedata.normalize("NFC", marked)))
    syllable = "".join(letters)
    return AS_TYPED.get(syllable, syllable), max(tones) or NEUTRAL


def _written(word: str, readings: list[Reading | None], tones: bool = False) -> str:
    if not any(readings):
        return word
    parts = []
    for character, reading in zip(word, readings):
        syllable, tone = reading or (character, "")
        parts.append(f"{syllable}{tone}" if tones else syllable)
    return SEPARATOR.join(parts)
