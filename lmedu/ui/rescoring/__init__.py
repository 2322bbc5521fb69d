"""The rescoring page: whether a language model can fix what was misheard."""

from lmedu import ctc
from lmedu.samples.ctc import matrix
from lmedu.ui.rescoring import setting


def warm_up() -> None:
    """Train the first screen's model, rescore its list, and compile the fused beam."""
    y, lm = matrix(setting.FIRST), setting.preset_model("union3")
    setting.rescored(setting.decoded(y), lm)
    ctc.beam_search(y, fusion=ctc.Fusion(lm))
