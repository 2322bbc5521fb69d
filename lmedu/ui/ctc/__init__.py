"""The CTC page: why the best path is not the best answer."""

from lmedu import ctc
from lmedu.samples.ctc import matrix


def warm_up() -> None:
    """Compile both searches and the forward pass."""
    ctc.prefix_search(matrix("m1"), "lookahead")
    ctc.diagnose(ctc.beam_search(matrix("m1")), "A")
