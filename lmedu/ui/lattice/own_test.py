"""The visitor's own test text, for *How often right?*."""

from itertools import islice

import numpy as np
import streamlit as st

from lmedu import ngram
from lmedu.errors import InputError
from lmedu.figures.lattice import labels
from lmedu.i18n import _
from lmedu.language.stream import corpus_of
from lmedu.lattice.candidates import without_markers
from lmedu.text import Corpus, Source, Tokenisation
from lmedu.text.files import name_of
from lmedu.text.splitting import as_prose_words
from lmedu.ui.kit import cache, controls, inputs
from lmedu.ui.kit.slots import Slot
from lmedu.ui.lattice.trials import Trial
from lmedu.ui.ngram import models as ngram_models

TEST = Slot("sentences", "text")
MOST_TOKENS = 100_000  # each is searched once for each order, while other visitors' jobs wait
LONGEST_EXAMPLE = 36  # letters that fit on one line of the table


def box(trial: Trial) -> None:
    with st.popover(_("Your test text"), key=controls.key("own-test"), width="stretch"):
        inputs.data(TEST, str(trial.prompt), placeholder="\n".join(trial.examples))


def sentences(trial: Trial) -> Corpus | None:
    """The text as it should come out, or None until there is one."""
    source = TEST.given()
    return _read(source, trial.tokens) if source else None


@cache.cached
def _read(source: Source, tokens: Tokenisation) -> Corpus:
    corpus = ngram_models.read_corpus(source, tokens)
    if len(corpus.ids) > MOST_TOKENS:
        raise InputError(
            "{file} has more than {limit:,} tokens, which is the limit here; test on a part of it",
            file=name_of(source),
            limit=MOST_TOKENS,
        )
    lines = map(without_markers, corpus)
    if tokens == "spaces":  # the writer's cuts stay, but the model never saw punctuation
        lines = map(_as_prose, lines)
    if not (kept := list(filter(None, lines))):
        raise InputError("the test text has no words; give at least one sentence")
    return corpus_of(kept)


def _as_prose(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(as_prose_words(" ".join(words)).split())


def examples(corpus: Corpus, trial: Trial) -> tuple[str, ...]:
    """The first short sentences of the text, or the usual examples if it has none."""
    lines = map(trial.gap.join, corpus)
    short = (line for line in lines if labels.width(line) <= LONGEST_EXAMPLE)
    return tuple(islice(short, len(trial.examples))) or trial.examples


def summary(corpus: Corpus, lm: ngram.Model) -> str:
    """A low score may come from the words that the model lacks, so they are counted."""
    is_unknown = np.array([word not in lm for word in corpus.vocab])
    return _(
        "Tested on your text. The models do not know {unknown:,} of its {total:,} tokens.",
        unknown=int(is_unknown[corpus.ids].sum()),
        total=len(corpus.ids),
    )
