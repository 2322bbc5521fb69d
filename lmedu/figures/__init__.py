"""Every figure on the pages, as one call from a library result to a plotly figure."""

from lmedu.figures.ctc import *  # noqa: F403
from lmedu.figures.maxent import *  # noqa: F403
from lmedu.figures.ngram import *  # noqa: F403
from lmedu.figures.subword import *  # noqa: F403
