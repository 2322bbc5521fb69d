"""A language model from a table of probabilities, such as one worked out in a spreadsheet."""

import math

import numpy as np

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.arrays import Floats
from lmedu.language.models.function import FunctionModel
from lmedu.language.models.layouts import ROUNDING, Direction, Entry, read_entries
from lmedu.language.rules import ScoringRules
from lmedu.language.vocabulary import Vocabulary, Words
from lmedu.notices import tell
from lmedu.text import Source, Tokenisation
from lmedu.text.files import name_of
from lmedu.text.splitting import in_prose_spelling

Rows = dict[tuple[str, ...], dict[str, float]]


class TableModel(FunctionModel):
    """`rows[context][word]` is P(word | context). The longest listed end of a context is used.

    A word that is not listed there has probability 0: the table has no back-off weights.
    """

    def __init__(self, rows: Rows, tokens: Tokenisation | None = None) -> None:
        predicted = dict.fromkeys(word for row in rows.values() for word in row)
        in_contexts = (word for context in rows for word in context)
        words = tuple(dict.fromkeys(["<s>", "</s>", "<unk>", *predicted, *in_contexts]))
        events = np.array([word in predicted for word in words])
        super().__init__(self._look_up, Vocabulary(words, events, ScoringRules()), tokens)
        self.rows = rows
        self._longest = max(map(len, rows))

    @property
    def context_limit(self) -> int:
        return self._longest

    def _row(self, context: tuple[str, ...]) -> dict[str, float]:
        ends = (context[start:] for start in range(len(context) + 1))
        return next((self.rows[end] for end in ends if end in self.rows), {})

    def _look_up(self, word: str, context: tuple[str, ...]) -> float:
        return self._row(context).get(word, 0.0)

    def distribution(self, context: Words = ()) -> Floats:
        row = self._row(self.visible_context(context))
        probs = np.zeros(len(self.vocab))
        probs[self.vocabulary.ids(row)] = list(row.values())
        return probs

    def in_lower_case(self) -> "TableModel":
        """The same table for text in lower case; or itself, if two entries would become one."""
        rows = {
            tuple(map(in_prose_spelling, context)): {
                in_prose_spelling(word): prob for word, prob in row.items()
            }
            for context, row in self.rows.items()
        }
        if sum(map(len, rows.values())) < sum(map(len, self.rows.values())):
            return self
        return TableModel(rows, self.tokens if self.names_its_tokens else None)

    def __repr__(self) -> str:
        return f"TableModel({len(self.rows):,} contexts, V = {self.vocab_size:,})"


def read_table(
    source: Source, *, contexts: Direction | None = None, tokens: Tokenisation | None = None
) -> TableModel:
    """The model in a CSV, TSV or xlsx file: a list of n-grams, or a grid of contexts by words.

    `contexts` says whether a grid has them in its "rows" or its "columns", if the file does not.
    """
    name = name_of(source)
    entries = read_entries(source, contexts)
    if tokens == "prose":
        entries = list(map(_as_prose, entries))
    rows = _rows(entries, name)
    tell(*_notices(rows, name))
    return TableModel(rows, tokens)


def _as_prose(entry: Entry) -> Entry:
    context, word = in_prose_spelling(entry.context), in_prose_spelling(entry.word)
    return entry._replace(context=context, word=word)


def _rows(entries: list[Entry], name: str) -> Rows:
    rows: Rows = {}
    for entry in entries:
        if len(entry.word.split()) != 1:
            raise InputError(
                "{file}, line {line}: “{word}” is not one word; give one word after each context",
                file=name,
                line=entry.line,
                word=entry.word[:40],
            )
        row = rows.setdefault(tuple(entry.context.split()), {})
        if row.setdefault(entry.word, entry.prob) != entry.prob:
            raise InputError(
                "{file}, line {line} gives P({word} | {context}) a second value; keep one of them",
                file=name,
                line=entry.line,
                word=entry.word,
                context=entry.context,
            )
    return rows


def _notices(rows: Rows, name: str) -> list[Phrase]:
    notices = []
    sums = {context: math.fsum(row.values()) for context, row in rows.items()}
    wrong = [c for c, total in sums.items() if abs(total - 1) > ROUNDING and c[-1:] != ("</s>",)]
    if wrong:
        notices.append(
            Phrase(
                "In {file}, the probabilities do not sum to 1 after {count:,} of the contexts; "
                "after {context} they sum to {total:.4g}. They are used as they are.",
                file=name,
                count=len(wrong),
                context=" ".join(wrong[0]) or "()",
                total=sums[wrong[0]],
            )
        )
    if not any("</s>" in row for row in rows.values()):
        notices.append(
            Phrase(
                "{file} does not list the end marker {end}, so a whole sentence has probability 0.",
                file=name,
                end="</s>",
            )
        )
    return notices
