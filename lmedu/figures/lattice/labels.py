"""Words and scores that must fit a given width. Widths are counted in Latin letters."""

import unicodedata
from collections.abc import Callable

DECIMALS, MOST_DECIMALS = 2, 8


def width(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in text)


def clipped(text: str, room: float) -> str:
    """The beginning of `text`."""
    if width(text) <= room:
        return text
    kept = text[: int(room)]
    while len(kept) > 1 and width(kept) + 1 > room:
        kept = kept[:-1]
    return kept + "…"


def ending(text: str, room: float) -> str:
    """The end of `text`. Of a context, that is the part that matters most."""
    return clipped(text[::-1], room)[::-1]


def score(value: float, decimals: int = DECIMALS) -> str:
    """A fixed number of decimals, so that a sum can be checked by eye however long the line is."""
    return f"{value:.{decimals}f}".replace("-", "−") if round(value, decimals) else "0"


def decimals_for(result: Callable[..., str], *terms: float) -> int:
    """The fewest decimals with which the `terms`, as they are shown, give the `result` shown."""
    for decimals in range(DECIMALS, MOST_DECIMALS):
        shown = [round(term, decimals) for term in terms]
        # A result that ends in exactly a half could be rounded either way, so it does not count.
        nudged = ([term * factor for term in shown] for factor in (1 - 1e-12, 1 + 1e-12))
        if all(result(*near) == result(*terms) for near in nudged):
            return decimals
    return MOST_DECIMALS


def total(*terms: float) -> str:
    return score(sum(terms))
