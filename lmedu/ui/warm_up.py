"""Compile and train the presets in the background, so that first visits answer at once."""

import importlib

# The subword models take longest but run as a job of their own, so they start first.
PAGES = ("subword", "sentence", "smoothing", "ctc", "maxent", "rescoring")


def warm_up() -> None:
    for page in PAGES:
        importlib.import_module(f"lmedu.ui.{page}").warm_up()
