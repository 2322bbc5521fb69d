"""Pinyin input and word segmentation on the People's Daily. They need the extra `chinese`."""

import re
import threading
from collections.abc import Generator
from functools import cache

from lmedu import lattice, ngram
from lmedu.errors import InputError
from lmedu.lattice.candidates import Map
from lmedu.lattice.evaluation import accuracy, evaluating_segmentation
from lmedu.samples.chinese import peoples_daily, peoples_daily_held_out
from lmedu.text import Corpus
from lmedu.text.splitting import HAN_RUN

ORDERS = (1, 2, 3)

_making = threading.Lock()  # several visitors may ask at once, and one model should serve them all


def character_model(order: int = 3) -> ngram.Model:
    """A Kneser-Ney model of the characters of the training part."""
    with _making:
        return _character_model(order)


def word_model() -> ngram.Model:
    """A Kneser-Ney bigram model of its words."""
    with _making:
        return _word_model()


def character_map() -> Map:
    """The pinyin map of the character models' vocabulary."""
    with _making:
        return _character_map()


def segmentation() -> Generator[float, None, lattice.Segmentation]:
    """How well the word model cuts the held-out part. It yields the share that is done."""
    return (yield from evaluating_segmentation(word_model(), peoples_daily_held_out("words")))


def climb(sentences: Corpus | None = None) -> Generator[float, None, dict[int, lattice.Accuracy]]:
    """How many Chinese characters each order gets right from their syllables.

    `sentences` are cut into characters. By default they are the held-out part.
    Punctuation, digits and letters are typed too, but they do not count, since none can be wrong.
    It yields the share that is done.
    """
    if sentences is None:
        sentences = peoples_daily_held_out("characters")
    if not re.search(HAN_RUN, "".join(sentences.vocab)):
        raise InputError("the test text has no Chinese characters; give a Chinese text")
    word_map = character_map()
    models = {order: character_model(order) for order in ORDERS}
    pairs: dict[int, list[tuple[list[str], list[str]]]] = {order: [] for order in ORDERS}
    for done, sentence in enumerate(sentences, 1):
        typed = lattice.to_pinyin(sentence).split(" ")
        chinese = [i for i, token in enumerate(typed) if token != sentence[i]]
        candidates = lattice.from_map(typed, word_map)
        for order, model in models.items():
            best = lattice.search(model, candidates).best
            found = [best.words[i] for i in chinese] if best else []
            pairs[order].append(([sentence[i] for i in chinese], found))
        yield done / len(sentences)
    return {order: accuracy(pairs[order]) for order in ORDERS}


@cache
def _character_model(order: int) -> ngram.Model:
    return ngram.train(peoples_daily("characters"), order)


@cache
def _word_model() -> ngram.Model:
    return ngram.train(peoples_daily("words"), 2)


@cache
def _character_map() -> Map:
    return lattice.pinyin_map(peoples_daily("characters").vocab)
