"""Where lmedu keeps what it can rebuild: compiled kernels and the sample models."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The user's cache folder, or `LMEDU_CACHE`. It may not exist yet, and may be deleted."""
    return Path(os.environ.get("LMEDU_CACHE") or platformdirs.user_cache_path("lmedu"))
