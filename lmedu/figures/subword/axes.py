"""Axes that are labelled with words, placed by index so that repeated words stay apart."""

from collections.abc import Sequence
from typing import Any

MOST_BARS = 10


def word_axis(texts: Sequence[str], places: Sequence[float] | None = None) -> dict[str, Any]:
    return {"tickmode": "array", "ticktext": texts, "tickvals": places or list(range(len(texts)))}


def rows_axis(texts: Sequence[str]) -> dict[str, Any]:
    return word_axis(texts) | {
        "range": [max(len(texts), 5) - 0.4, -0.6],
        "showgrid": False,
        "zeroline": False,
        "ticklabelstandoff": 6,
    }
