"""What a search shows: its paths, their steps, and the nodes of its columns."""

from dataclasses import dataclass
from typing import NamedTuple


class Step(NamedTuple):
    """One word of a path, for the positions from `start` up to `end`.

    score = previous_score + lm_weight * lm_log10_prob + map_weight * map_log10_prob
    """

    word: str
    start: int
    end: int
    previous_score: float
    lm_log10_prob: float
    map_log10_prob: float
    score: float


@dataclass(frozen=True)
class Node:
    """The last step of the best path into one context. `previous` is the back-pointer."""

    number: int
    previous: int | None
    context: tuple[str, ...]  # the words that the model still remembers after this step
    step: Step


@dataclass(frozen=True)
class Way:
    """One way into a node. `score` is that of the node `before`, plus what the step has `added`."""

    before: Node
    lm_log10_prob: float
    added: float
    score: float


@dataclass(frozen=True)
class Path:
    """A reading of the whole line. The step for </s> is in `steps`, but not in `words`."""

    words: tuple[str, ...]
    score: float
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return " ".join(self.words)
