"""The parts of /subword: its first screen, and a file for each tab."""

from lmedu.ui.subword.models import warm_up

__all__ = ["warm_up"]
