"""A test set: for each utterance, what was said and what a recogniser gave."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lmedu.ctc.analysis.error_rates import Unit
from lmedu.ctc.emissions import Emissions
from lmedu.i18n import Phrase
from lmedu.language.rescoring import Hypothesis
from lmedu.text.splitting import CHINESE


class Utterance(NamedTuple):
    """The recogniser gave a `text`, a list of `hypotheses` or a `matrix`; or there is a `problem`.

    `matrix()` reads the file each time, so that a test set holds no matrix in memory.
    `file` is the path that a manifest gives.
    """

    name: str
    reference: str | None = None
    text: str | None = None
    hypotheses: tuple[Hypothesis, ...] = ()
    matrix: Callable[[], Emissions] | None = None
    problem: Phrase | None = None
    file: str = ""

    @property
    def has_output(self) -> bool:
        return self.text is not None or bool(self.hypotheses) or self.matrix is not None


class Problem(NamedTuple):
    """A bad utterance. If it has a reference it is `counted`, with all its words as deleted."""

    name: str
    cause: Phrase
    counted: bool

    @property
    def phrase(self) -> Phrase:
        values = {"name": self.name, "cause": self.cause}
        if self.counted:
            return Phrase("{name} counts as wholly deleted: {cause}", **values)
        return Phrase("{name} could not be counted: {cause}", **values)

    def __str__(self) -> str:
        return str(self.phrase)


@dataclass(frozen=True, eq=False, repr=False)
class TestSet:
    """Each of the `utterances` has a reference. Those that have none are in `uncounted`.

    Without `has_names`, the files gave no ids, and the names are the numbers from 1.
    """

    utterances: tuple[Utterance, ...]
    uncounted: tuple[Problem, ...] = ()
    has_names: bool = True
    notices: tuple[Phrase, ...] = ()

    def __len__(self) -> int:
        return len(self.utterances)

    def __iter__(self) -> Iterator[Utterance]:
        return iter(self.utterances)

    def __repr__(self) -> str:
        return f"TestSet({len(self)} utterances)"

    @cached_property
    def unit(self) -> Unit:
        """Characters if half or more of the references are Chinese, whose words are not marked."""
        references = [utterance.reference for utterance in self if utterance.reference]
        chinese = sum(1 for text in references if not text.isascii() and CHINESE.search(text))
        return "characters" if 2 * chinese >= len(references) else "words"

    @property
    def has_matrices(self) -> bool:
        return any(utterance.matrix for utterance in self)

    @property
    def has_lists(self) -> bool:
        return any(utterance.hypotheses for utterance in self)
