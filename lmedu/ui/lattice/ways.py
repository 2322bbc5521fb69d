"""The ways into a node, and the words by which the page names them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from lmedu.lattice import Node, Search
from lmedu.ui.kit import cache

Join: TypeAlias = Callable[[Sequence[str]], str]  # from words to their text

into = cache.cached(Search.ways_into)


def history(search: Search, node: Node) -> tuple[str, ...]:
    """The last words of the best path into `node`, as many as the model's order, without <s>."""
    words: list[str] = []
    while node.previous is not None and len(words) < search.model.order:
        words.insert(0, node.step.word)
        node = search.node(node.previous)
    return tuple(words)


def name(node: Node, join: Join = " ".join) -> str:
    """The words that tell a node from the others of its column."""
    return join((*node.context[:-1], node.step.word))
