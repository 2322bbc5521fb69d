"""/smoothing: smoothing moves a fixed budget, and add-one moves far too much."""

from lmedu.ui.smoothing import choices, gamma


def warm_up() -> None:
    """Work out the curve that the first tab opens on."""
    gamma.curve_of(choices.real_study(), 2)
