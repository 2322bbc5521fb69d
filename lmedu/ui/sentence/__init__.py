"""/sentence: a sentence's probability is a chain of count ratios, and one weak link decides it."""

from lmedu.figures import ngram as figures
from lmedu.ui import ngram_models
from lmedu.ui.sentence.choices import PRESETS


def warm_up() -> None:
    """Compile the kernels on the first screen's example, then train the real corpus's model."""
    for preset in (PRESETS["tea"], PRESETS["union"]):
        lm = ngram_models.trained(preset.corpus(), preset.settings)
        trace = lm.explain(preset.sentence)
        figures.surprisal(trace)
        figures.next_words(lm.predict(trace.tokens[0].context))
        trace.debug(3)
