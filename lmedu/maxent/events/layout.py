"""Which columns of a table hold what, and how a row becomes predicates.

A message gives its words. A feature column gives one predicate, `heading=value`, in lower case
and with `_` for a space. An empty cell gives none.
"""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from lmedu.maxent.events.contexts import FIELD, Context
from lmedu.maxent.events.labels import label_key
from lmedu.text.splitting import Tokenisation, split

COMMAS = ",;，；、"
# Commas at the end of a value, or before the next heading.
SEPARATOR = re.compile(f"(?<![{COMMAS}])[{COMMAS}]++(?=[^{COMMAS}=]+=|$)")


@dataclass(frozen=True)
class Layout:
    """Columns count from 0 here. A model keeps the layout of the table that it learned from."""

    headings: tuple[str, ...]  # as they stand in predicates; `column3` where the table has none
    header: bool
    label: int | None  # None in a table that is only to be classified
    text: int | None
    features: tuple[int, ...] = ()

    @cached_property
    def feature_headings(self) -> tuple[str, ...]:
        return tuple(self.headings[column] for column in self.features)

    def pairs(self, row: Sequence[str]) -> list[str]:
        """The predicates that a row's feature columns give."""
        return [predicate(self.headings[at], row[at]) for at in self.features if row[at]]

    def typed(self, row: Sequence[str]) -> str:
        """A row as it would be typed: `heading=value` for each feature, then the message."""
        if self.text is None:
            return " ".join(self.pairs(row))
        return " ".join([*self.pairs(row), row[self.text]])

    def predicates(
        self, context: Context, tokens: Tokenisation | None, known: Container[str]
    ) -> Context:
        """The predicates of a typed row, of a list of `heading=value`, or of {heading: value}.

        A comma after a value only separates, unless the value is `known` with it.
        """
        if isinstance(context, Mapping):
            return self._of_cells(context, tokens, known)
        names, rest = [], []
        for field in FIELD.findall(context) if isinstance(context, str) else context:
            heading, _, value = field.partition("=")
            if not value or as_name(heading) not in self.feature_headings:
                rest.append(field)
            elif (name := predicate(heading, value)) in known or not SEPARATOR.search(value):
                names.append(name)
            else:
                names += self.predicates(filter(None, SEPARATOR.split(field)), None, known)
        if tokens and isinstance(context, str):
            rest = split(" ".join(rest), tokens)
        return names + rest

    def _of_cells(
        self, row: Mapping[str, Any], tokens: Tokenisation | None, known: Container[str]
    ) -> Context:
        cells = {as_name(str(heading)): cell for heading, cell in row.items()}
        if cells.keys().isdisjoint(self.headings):
            return row  # {predicate: value}, as for any model
        in_order = [cells.get(heading) for heading in self.headings]
        strings = ["" if cell is None else str(cell).strip() for cell in in_order]
        return self.predicates(self.typed(strings), tokens, known)


@lru_cache(maxsize=1 << 14)
def predicate(heading: str, value: str) -> str:
    return f"{as_name(heading)}={label_key(value).replace(' ', '_')}"


def as_name(heading: str) -> str:
    """A heading as it stands in a predicate."""
    return re.sub("[ =]", "_", label_key(heading))


def names_for(headings: Sequence[str]) -> tuple[str, ...]:
    """A different name for each column, also where a heading is empty or comes twice."""
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        name = as_name(heading) or f"column{position}"
        while name in names:
            name += f"_{position}"
        names[name] = None
    return tuple(names)
