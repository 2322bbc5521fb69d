"""The sums of the search, written out."""

from functools import partial

from lmedu.figures.lattice import labels
from lmedu.lattice import Node, Search
from lmedu.text import escape
from lmedu.ui.kit import screen, show
from lmedu.ui.lattice import ways
from lmedu.ui.lattice.reading import Decoded


def of_node(now: Decoded, node: Node) -> None:
    """score = the score before it + the model's term + the map's term, unless it rounds to 0."""
    search, step = now.search, node.step
    if node.previous is None:
        show.formula("score", _score(node.step.word), r"\log_{10} 1", "0")
        return
    before = search.node(node.previous)
    earlier = ("<s>", *ways.history(search, before))
    context = now.join(earlier[max(0, len(earlier) - search.model.context_limit) :])
    symbols = [
        _score(ways.name(before, now.join)),
        _term(search.lm_weight, _log(step.word, context)),
    ]
    terms = step.previous_score, step.lm_log10_prob, step.map_log10_prob
    decimals = labels.decimals_for(partial(_weighted_sum, search), *terms)
    numbers = [
        number(step.previous_score, decimals),
        _term(search.lm_weight, bracketed(step.lm_log10_prob, decimals)),
    ]
    if round(step.map_log10_prob, decimals):
        symbols.append(_term(search.map_weight, _log(now.typed_for(step), step.word)))
        numbers.append(_term(search.map_weight, bracketed(step.map_log10_prob, decimals)))
    name = _score(ways.name(node, now.join))
    put_in = " + ".join(numbers)
    unbroken = put_in if screen.is_phone() else f"{{{put_in}}}"
    show.formula("score", name, " + ".join(symbols), unbroken, number(step.score))


def _weighted_sum(search: Search, previous: float, lm: float, typed: float) -> str:
    weighted = (search.lm_weight, lm), (search.map_weight, typed)
    return labels.total(previous, *(weight * term for weight, term in weighted if weight))


def number(value: float, decimals: int = labels.DECIMALS) -> str:
    return labels.score(value, decimals).replace("−", "-").replace("inf", r"\infty")


def bracketed(value: float, decimals: int) -> str:
    shown = number(value, decimals)
    return f"({shown})" if shown.startswith("-") else shown


def _term(weight: float, latex: str) -> str:
    return latex if weight == 1 else rf"{weight:g} \times {latex}"


def _score(words: str) -> str:
    return f"S({_words(words)})"


def _log(word: str, given: str) -> str:
    condition = rf" \mid {_words(given)}" if given else ""
    return rf"\log_{{10}} P({_words(word)}{condition})"


def _words(words: str) -> str:
    return escape.latex(labels.ending(words, screen.pick(24, 16, 14)))
