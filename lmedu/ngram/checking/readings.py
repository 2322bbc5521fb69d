"""What an answer may be the answer to: each reading is a question and the numbers given for it."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from lmedu.errors import InputError
from lmedu.language.model import LanguageModel
from lmedu.language.stream import corpus_of
from lmedu.ngram.checking import answers, search
from lmedu.ngram.checking.questions import Probabilities, Question, WholeText
from lmedu.ngram.checking.tokens import NGram
from lmedu.ngram.checking.verdict import Given
from lmedu.text import Corpus, Upload, parse
from lmedu.text.typed import TypedNumber

Function = Callable[[str, NGram], Any]


class Reading(NamedTuple):
    question: Question
    given: Given


def readings_of(
    mine: Any, lm: LanguageModel, test: Corpus | str | None, order: int | None = None
) -> list[Reading]:
    """The likeliest reading comes first. `lm` gives the words, and the way to cut strings."""
    if prob := function_of(mine):
        words = ["</s>", *lm.vocab[3 : 3 + answers.PROBED_WORDS]]
        ngrams = answers.ngrams_to_ask(_test_text(test, lm), words, order)
        return [of_entries([(one, answers.asked(prob, one)) for one in ngrams])]
    if isinstance(mine, Mapping) or hasattr(mine, "to_dict"):
        return [of_entries(answers.entries_of(mine, lm.cut))]
    if isinstance(mine, str):
        has_lines = len(mine.strip().splitlines()) > 1
        if has_lines or (test is None and not answers.is_number(mine)):
            mine = Upload("table", mine.encode("utf-8-sig", "replace"))
    if isinstance(mine, PathLike | Upload):
        source = mine if isinstance(mine, Upload) else Path(mine)
        return [of_entries(answers.read_entries(source, lm.cut))]
    if isinstance(mine, str | Real):
        return _of_number(mine, lm, test, order)
    raise InputError(
        "a {kind} cannot be checked; give a model, a function, a number or a table",
        kind=type(mine).__name__,
    )


def function_of(mine: Any) -> Function | None:
    """`mine` as prob(word, context), if it is a model or a function."""
    if not isinstance(mine, LanguageModel):
        return mine if callable(mine) else None

    def prob(word: str, context: NGram) -> float:
        more_markers = mine.opening[1:] if context[:1] == ("<s>",) else ()
        return mine.prob(word, (*more_markers, *context))

    return prob


def of_entries(entries: Sequence[answers.Entry]) -> Reading:
    ngrams, numbers = zip(*entries)
    return Reading(Probabilities(ngrams, any(one.value < 0 for one in numbers)), Given.of(numbers))


def of_sentence(words: NGram, number: TypedNumber, lm: LanguageModel) -> Reading:
    text = _test_text(corpus_of([words]), lm)
    return Reading(WholeText(text, is_perplexity=False), Given.of([number]))


def _of_number(
    mine: Any, lm: LanguageModel, test: Corpus | str | None, order: int | None
) -> list[Reading]:
    """No perplexity is below 1, so such a number is first taken for a probability."""
    number = answers.number_of(mine)
    if isinstance(test, str) and answers.names_probability(test):
        if words := answers.read_sentence(test, lm.cut):
            return [of_sentence(words, number, lm)]
        return [of_entries([(answers.read_ngram(test, lm.cut), number)])]
    text = _test_text(test, lm)
    given = Given.of([number])
    found = []
    if number.value < 1:
        found.append(Reading(WholeText(text, is_perplexity=False), given))
        if len(text) == 1 and len(text[0]) <= (order or max(search.ORDERS)):  # maybe an n-gram
            found.append(of_entries([(text[0], number)]))
    if number.value > 0:
        found.append(Reading(WholeText(text), given))
    return found


def _test_text(test: Corpus | str | None, lm: LanguageModel) -> Corpus:
    text = parse(test, lm.tokens) if isinstance(test, str) else test
    if not isinstance(text, Corpus) or not len(text := search.without_markers(text)):
        raise InputError(
            "there is nothing to check the answer on; give a test text, or a probability such "
            "as {example}",
            example="P(tea | we like)",
        )
    return text
