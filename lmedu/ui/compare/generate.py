"""*Generate*: each model's next token under temperature, top-k and top-p, and a drawn text."""

import html
from dataclasses import asdict

import streamlit as st

from lmedu.figures import ngram as figures
from lmedu.figures.ngram.labels import number
from lmedu.i18n import _
from lmedu.language.latex import decimal
from lmedu.language.sampling import Reshaping, Sampling
from lmedu.steps import Steps
from lmedu.text import escape
from lmedu.ui.compare import quantities, terms, work
from lmedu.ui.compare.plans import NAMES, Plans, models_of
from lmedu.ui.compare.row import Pair
from lmedu.ui.compare.work import Lines
from lmedu.ui.kit import controls, screen, show, state, views
from lmedu.ui.sentence import sampling, seeds

MAX_TOKENS, SHOWN = 20, 5


def view() -> views.View:
    words = terms.of("draw", "temperature", "top", "transformer")
    opened_by = ("prefix", "seed", *sampling.NAMES)
    return views.View(_("Generate"), _("How would each model go on?"), _draw, words, opened_by)


def written(
    plans: Plans, lines: Lines, settings: Sampling, seed: int
) -> Steps[list[tuple[Reshaping, str]]]:
    """For each model, the tokens that may follow the one line, and a text that goes on from it."""
    results: list[tuple[Reshaping, str]] = []
    for model in models_of(plans).values():
        yield len(results) / len(plans)
        prefix = model.cut(lines[0].strip())
        reshaping = model.reshape((*model.opening, *prefix), SHOWN, **asdict(settings))
        results.append(
            (reshaping, str(model.generate(seed, MAX_TOKENS, prefix, **asdict(settings))))
        )
    return results


def _draw() -> None:
    pair = Pair()
    with pair.row():
        is_own = any(side.choice in side.slots for side in pair.sides)
        prefix = controls.line("prefix", _("Begin with"), "" if is_own else pair.preset.opening)
    seed = seeds.chosen()
    results_place = st.container() if screen.is_phone() else None
    *for_sliders, for_button = st.columns([3, 3, 3, 2], gap="medium", vertical_alignment="center")
    for place, slider in zip(for_sliders, sampling.SLIDERS.values()):
        with place:
            slider()
    another = ("seed", (seed + 1) % seeds.SEEDS)
    for_button.button(_("Draw again"), controls.key("another"), on_click=state.put, args=another)
    with results_place or st.container():
        results = work.result_of(written, pair.plans(), (prefix,), sampling.chosen(), seed)
        if results is not None:
            _sides(results)


def _sides(results: list[tuple[Reshaping, str]]) -> None:
    likeliest = {
        name.lower(): f"{escape.markdown(result.words[0])} ({number(result.stages[-1].probs[0])})"
        for name, (result, _text) in zip(NAMES, results)
    }
    views.answer(_("The likeliest next token is {a} for A, and {b} for B.", **likeliest))
    for name, (result, text), column in zip(NAMES, results, st.columns(2, gap="medium")):
        first, last = result.stages[0], result.stages[-1]
        quantities.of_next_token(name, result.words[0], last.probs[0])
        title = f"{name}: {_('Before (outline) and after')}"
        with column:
            bars = figures.stage_bars(result, last, first, title)
            show.chart(name, bars, height=screen.pick(200, 190, 190))
            show.formula(name, *_formula(result))
            show.exports()[f"{name}.txt"] = text.encode
            box = '<p style="max-height: 3.9em; line-height: 1.3; overflow: auto; margin: 0">'
            label = html.escape(_("{name} writes:", name=name))
            views.result(name).html(f"{box}<b>{label}</b> {html.escape(text)}</p>")


def _formula(result: Reshaping) -> tuple[str, ...]:
    """The likeliest token's chance after all three settings."""
    before, after = result.stages[0].probs[0], result.stages[-1].probs[0]
    temperature = result.sampling.temperature
    total = decimal(before ** (1 / temperature) / after, 3)
    return (
        rf"\frac{{P^{{1/T}}}}{{\sum_{{\text{{{_('kept')}}}}} P^{{1/T}}}}",
        rf"\frac{{({decimal(before, 3)})^{{1/{temperature:g}}}}}{{{total}}}",
        decimal(after, 3),
    )
