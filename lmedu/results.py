"""What every result shares: arrays that cannot change, and a table in notebooks."""

from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

Array = TypeVar("Array", bound=np.ndarray[Any, Any])


def frozen(array: Array) -> Array:
    """Make `array` read-only: a frozen dataclass alone does not protect its arrays."""
    array.flags.writeable = False
    return array


class Tabular:
    """A result that Jupyter displays as its table."""

    def to_frame(self) -> "pd.DataFrame":
        raise NotImplementedError

    def _repr_html_(self) -> str:
        # The class keeps MathJax from reading a `$` token as the start of a formula.
        return str(self.to_frame().to_html(max_rows=60, classes="tex2jax_ignore mathjax_ignore"))
