"""/compare: the better model needs fewer bits for the same text."""

import contextlib

from lmedu.errors import InputError
from lmedu.figures import compare as figures
from lmedu.neural.loading import CAUSAL
from lmedu.steps import run_to_end
from lmedu.ui.compare import work
from lmedu.ui.compare.presets import PRESETS
from lmedu.ui.neural import networks, offered


def warm_up() -> None:
    """Compile the kernels on the first screen's example, then train on the real corpus."""
    for preset in (PRESETS["tea"], PRESETS["union"]):
        comparison = run_to_end(work.compared(preset.plans, (preset.sentence,)))
        figures.word_bits(comparison.sentence())
    _open_named_transformer()


def _open_named_transformer() -> None:
    """Importing its packages slows every page for seconds, so that is done before a class comes."""
    with contextlib.suppress(InputError):  # the page reports it to whoever chooses the model
        for name in list(offered.models(CAUSAL).values())[:1]:
            networks.transformer(name)
