"""Shallow fusion: an n-gram model scores each prefix while the beam is still choosing.

    score = ln P_ctc(labels) + weight * ln P_lm(words, then </s>) + bonus * number of words

The words are the model's tokens: a text is cut as the model's own text was (see `cutting`).
The acoustic scores are natural logs, so the model's log10 values are converted. An unknown word is
charged for its letters as well. At a fixed cost, two unknown words would score better joined.

Any other language model can rescore the finished texts, but it cannot guide the search.
"""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lmedu import ngram
from lmedu.ctc.alphabet import SPACE_GLYPH, Alphabet, Labelling
from lmedu.ctc.arrays import Floats
from lmedu.ctc.fusion.bridge import Bridge, Settings, unknown_word_costs
from lmedu.ctc.fusion.scorer import LN10, ZERO_LOG10_PROB, Scorer
from lmedu.ctc.paths import Transcript
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.arrays import UNKNOWN
from lmedu.language.model import LanguageModel
from lmedu.language.rescoring import (
    UNSPOKEN,
    check_spaced,
    fusion_score,
)
from lmedu.text.pieces import Pieces
from lmedu.text.splitting import HAN_RUN, split

MAX_WEIGHT, MAX_BONUS = 10.0, 20.0  # beyond these, one word's factor could leave a float's range
IN_LOWER_CASE = Phrase("The texts are all in capitals, so the model reads them in lower case.")


class LanguageScore(NamedTuple):
    """A text as the model reads it. `score` is weight * `log_prob` + bonus * the word count."""

    words: tuple[str, ...]
    log_prob: float
    score: float


class UnknownWords(NamedTuple):
    """What the unknown words of a text add to its ln P_lm: `log_prob` - `penalty` * `letters`."""

    words: tuple[str, ...]
    log_prob: float
    penalty: float
    letters: int

    @property
    def charge(self) -> float:
        return self.log_prob - self.penalty * self.letters


@dataclass(frozen=True)
class Fusion(Settings):
    """A language model, and how much it counts.

    `penalty` is taken off ln P_lm for each letter of an unknown word; by default, the entropy of
    the letters of the model's words. `unit` says what its tokens are, and is recognised if None.
    """

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= MAX_WEIGHT:
            raise InputError("the weight must be from 0 to {most:g}", most=MAX_WEIGHT)
        if not abs(self.bonus) <= MAX_BONUS:
            raise InputError("the bonus must be within ±{most:g}", most=MAX_BONUS)
        if not 0 <= (self.penalty or 0) <= MAX_WEIGHT:
            raise InputError("the penalty must be from 0 to {most:g}", most=MAX_WEIGHT)
        if self.unit not in (None, "words", "characters", "labels"):
            raise InputError("the unit must be words, characters or labels")

    @property
    def _reads_pieces(self) -> bool:
        return isinstance(self.lm.tokens, Pieces)

    @property
    def _can_search(self) -> bool:
        return isinstance(self.lm, ngram.Model) and not self._reads_pieces

    def scorer(self, alphabet: Alphabet) -> Scorer:
        if not self._can_search:
            raise InputError(
                "only an n-gram model of words or characters can guide the search; search "
                "without this model, and pass the hypotheses to Fusion(model).rescore"
            )
        return self._bridge(alphabet).scorer(self)

    def notices(self, alphabet: Alphabet) -> tuple[Phrase, ...]:
        return () if self._reads_pieces else self._bridge(alphabet).cutter.notices

    def judge(self, hypothesis: Transcript) -> LanguageScore:
        """Score a decoded text, cut as the model's text was."""
        if self._can_search:
            words, log_prob = self._read(hypothesis)
            length = len(words)
        else:
            alone = self.rescore([hypothesis])
            words = alone.sentences[0]
            log_prob = float(alone.lm_log_prob[0])
            length = int(alone.lengths[0])
        score = fusion_score(0.0, log_prob, length, self.weight, self.bonus)
        return LanguageScore(words, log_prob, score)

    def _read(self, hypothesis: Transcript) -> tuple[tuple[str, ...], float]:
        return self._bridge(hypothesis.emissions.alphabet).read(self, hypothesis.labelling)

    def unknown_words(self, words: Sequence[str]) -> UnknownWords:
        """The charge for those of these tokens that the model does not know."""
        credit, penalty = unknown_word_costs(self.lm, self.penalty)
        unknown = []
        log_prob = 0.0
        for word, is_unknown, log10_prob in self._each_scored(words):
            if is_unknown:
                unknown.append(word)
                log_prob += LN10 * (log10_prob if log10_prob > -np.inf else ZERO_LOG10_PROB)
                log_prob += credit
        return UnknownWords(tuple(unknown), log_prob, penalty, len("".join(unknown)))

    def impossible_words(self, words: Sequence[str]) -> tuple[str, ...]:
        """The known words with probability 0 where they stand, and </s> if it has that too.

        Each is charged ZERO_LOG10_PROB, so that the other words can still rank the texts.
        """
        return tuple(
            word
            for word, is_unknown, log10_prob in self._each_scored(words)
            if not is_unknown and log10_prob == -np.inf
        )

    def _each_scored(self, words: Sequence[str]) -> Iterator[tuple[str, bool, float]]:
        """Each word and then </s>, with whether it is unknown, and its log10 P where it stands."""
        history = list(self.lm.opening)
        for word in words:
            is_unknown = self.lm.word_id(word) <= UNKNOWN
            token = self.lm.vocab[UNKNOWN] if is_unknown else word
            yield word, is_unknown, self.lm.log10_prob(token, history)
            history.append(token)
        yield "</s>", False, self.lm.log10_prob("</s>", history)

    def corrections(self, alphabet: Alphabet, labellings: Iterable[Labelling]) -> Floats | float:
        """What to add to the beam's scores of these finished texts to get those of `judge`."""
        bridge = self._bridge(alphabet)
        if bridge.cutter.is_exact:
            return 0.0
        return np.array([bridge.correction(self, labelling) for labelling in labellings])

    def rescore(self, hypotheses: Iterable[Transcript]) -> "ngram.Rescoring":
        """Rank finished hypotheses by their exact totals and the model, after the search."""
        if self._reads_pieces:
            return self._rescore_pieces((h.text, h.log_prob) for h in hypotheses)
        return self._rescore([(h.text, self._read(h)[0], h.log_prob) for h in hypotheses])

    def rescore_texts(self, texts: Sequence[str], acoustic: Sequence[float]) -> "ngram.Rescoring":
        """The same for any recogniser's texts, each with its natural-log score."""
        if self._reads_pieces:
            return self._rescore_pieces(zip(texts, acoustic, strict=True))
        spoken = [" ".join(word for word in split(text) if word not in UNSPOKEN) for text in texts]
        if self.lm.tokens == "characters" and any(SPACE_GLYPH in split(text) for text in spoken):
            spoken = [text.replace(" ", "").replace(SPACE_GLYPH, " ") for text in spoken]  # was cut
        written = "".join(spoken)
        letters = {*written, *("" if re.search(HAN_RUN, written) else " ")}
        label_of = {letter: k for k, letter in enumerate(["<blank>", *sorted(letters)])}
        bridge = Bridge(self, Alphabet(tuple(label_of), blank=0))
        words = [bridge.read(self, tuple(map(label_of.__getitem__, text)))[0] for text in spoken]
        return self._rescore(list(zip(texts, words, acoustic, strict=True)))

    def _rescore(self, scored: list[tuple[str, tuple[str, ...], float]]) -> "ngram.Rescoring":
        """Score each (text, words, acoustic). An unknown word also pays for its letters."""
        written = tuple(ngram.Hypothesis(tuple(split(text)), score) for text, _, score in scored)
        listed = [ngram.Hypothesis(words, score) for _, words, score in scored]
        if self.lm.tokens == "spaces":
            check_spaced([hypothesis.words for hypothesis in listed], self.lm)
        rescoring = ngram.rescore(listed, self.lm, self.weight, self.bonus, tokens="spaces")
        credit, penalty = unknown_word_costs(self.lm, self.penalty)
        unknown = [[w for w in h.words if self.lm.word_id(w) <= UNKNOWN] for h in listed]
        spelling = [sum(credit - penalty * len(word) for word in words) for words in unknown]
        lm_log_prob = rescoring.lm_log_prob + np.array(spelling)
        return dataclasses.replace(
            rescoring, hypotheses=written, lm_log_prob=lm_log_prob, notices=()
        )

    def _rescore_pieces(self, scored: Iterable[tuple[str, float]]) -> "ngram.Rescoring":
        """Score each (text, acoustic). A transformer's pieces spell any word, so none is unknown.

        Some recognisers write only capitals, which such a model would find very unlikely.
        """
        written = tuple(ngram.Hypothesis(tuple(split(text)), score) for text, score in scored)
        spoken = (word for h in written for word in h.words if word not in UNSPOKEN)
        if not "".join(spoken).isupper():
            return ngram.rescore(written, self.lm, self.weight, self.bonus)
        lowered = [ngram.Hypothesis(tuple(map(str.lower, h.words)), h.acoustic) for h in written]
        rescoring = ngram.rescore(lowered, self.lm, self.weight, self.bonus)
        notices = (*rescoring.notices, IN_LOWER_CASE)
        return dataclasses.replace(rescoring, hypotheses=written, notices=notices)

    def _bridge(self, alphabet: Alphabet) -> "Bridge":
        bridges, key = _BRIDGES.setdefault(self.lm, {}), (alphabet, self.unit, self.penalty)
        bridge = bridges.get(key)
        if bridge is None:
            if len(bridges) >= 4:
                bridges.clear()
            bridge = bridges[key] = Bridge(self, alphabet)
        return bridge


_BRIDGES: "WeakKeyDictionary[LanguageModel, dict[object, Bridge]]" = WeakKeyDictionary()
