"""A recogniser's output: for every frame, a probability for every symbol."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lmedu.ctc import recognise
from lmedu.ctc.alphabet import Alphabet
from lmedu.ctc.recognise import Floats, Frames, Labels, Scale
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.results import Tabular, frozen

if TYPE_CHECKING:
    import pandas as pd

LISTABLE_PATHS = 20_000


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Emissions(Tabular):
    """`probs[t, k]` is the probability of symbol k at frame t. Every row sums to 1.

    `values` may be probabilities, log-probabilities or logits, in lists, an array or a tensor.
    `blank`, `scale` and `frames` are recognised unless given, and kept as they were read.
    """

    probs: Floats
    alphabet: Alphabet
    scale: Scale
    frames: Frames
    notices: tuple[Phrase, ...]

    def __init__(
        self,
        values: Any,
        labels: Labels | None = None,
        blank: int | None = None,
        scale: Scale | None = None,
        frames: Frames | None = None,
    ) -> None:
        if scale not in (None, *recognise.SCALES):
            raise InputError("unknown scale “{scale}”; use prob, log, log10 or logit", scale=scale)
        if frames not in (None, "rows", "columns"):
            raise InputError("frames must be “rows” or “columns”, not “{frames}”", frames=frames)
        matrix = recognise.as_matrix(values)
        names = None if labels is None else recognise.as_labels(labels)
        notices = []
        if frames is None:
            frames = recognise.find_frames(matrix, names)
            if frames == "columns":
                notices.append(Phrase("The matrix was transposed: its columns are the frames."))
        if frames == "columns":
            matrix = np.ascontiguousarray(matrix.T)
        recognise.check_shape(*matrix.shape)
        probs, sums, scale = recognise.to_probs(matrix, scale)
        if scale != "logit" and np.abs(sums - 1).max() > 1e-4:
            notices.append(Phrase("The numbers look rounded: each frame was rescaled to sum to 1."))
        probs /= sums[:, None]
        alphabet, doubts = recognise.find_alphabet(probs, names, blank)
        vars(self).update(
            probs=frozen(probs),
            alphabet=alphabet,
            scale=scale,
            frames=frames,
            notices=(*notices, *doubts),
        )

    def __len__(self) -> int:
        return len(self.probs)

    def __repr__(self) -> str:
        return f"Emissions({len(self)} frames, {len(self.labels)} symbols, blank={self.blank})"

    @property
    def labels(self) -> tuple[str, ...]:
        return self.alphabet.labels

    @property
    def blank(self) -> int:
        return self.alphabet.blank

    @cached_property
    def log_probs(self) -> Floats:
        with np.errstate(divide="ignore"):
            return frozen(np.log(self.probs))

    @property
    def is_small(self) -> bool:
        """Whether there are few enough paths to list them all."""
        return len(self) < 64 and len(self.labels) ** len(self) <= LISTABLE_PATHS

    def with_cell(self, frame: int, symbol: int, prob: float) -> "Emissions":
        """A copy in which one cell is `prob`, and the rest of its frame is rescaled around it."""
        if not 0 <= prob <= 1:
            raise InputError("a probability lies between 0 and 1, not at {value}", value=prob)
        probs = self.probs.copy()
        others = np.arange(len(self.labels)) != symbol
        shares = probs[frame] * others if probs[frame, others].any() else others
        probs[frame] = shares / shares.sum() * (1 - prob)
        probs[frame, symbol] = prob
        return Emissions(probs, self.labels, self.blank, "prob", "rows")

    def to_frame(self) -> "pd.DataFrame":
        """One row for each symbol, so that time runs left to right."""
        import pandas as pd

        frames = pd.RangeIndex(1, len(self) + 1, name="frame")
        return pd.DataFrame(self.probs.T, index=list(self.alphabet.glyphs), columns=frames)
