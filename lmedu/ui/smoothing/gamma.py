"""*Choose γ*: γ = 0 is always best on the training text, so held-out text has to decide."""

import math
from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lmedu.figures import ngram as figures
from lmedu.figures.theme import figures3
from lmedu.i18n import _
from lmedu.language.latex import decimal
from lmedu.ngram.explain.gamma import GAMMAS, ROUNDING, GammaCurve
from lmedu.ui.kit import cache, controls, layout, screen, show, state, views
from lmedu.ui.smoothing import choices as chosen
from lmedu.ui.smoothing import quantities, settings, terms
from lmedu.ui.smoothing.study import TOO_SMALL, counts_of, curve_of, study_of


def view() -> views.View:
    words = terms.meanings("gamma", "held-out", "perplexity", "order", "mle", "size")
    return views.View(_("Choose γ"), _("How much should we add?"), draw, words, ("order",))


def draw() -> None:
    choices = chosen.read()
    places = settings.row(2.8, 1.3, 1.6, 6.3, second_in_sight=True)
    with places[0]:
        settings.preset(TOO_SMALL)
    with places[1]:
        settings.gamma(choices)
    with places[2]:
        order = controls.choice("order", _("Order"), {1: 1, 2: 2, 3: 3}, 2, style="buttons")
    study = study_of(choices)
    curve = curve_of(study, order)
    if curve is None:
        return
    gamma = choices.gamma
    views.answer(_answer(curve, gamma))
    quantities.of_gamma(curve, gamma)
    show.exports()["gamma.csv"] = lambda: show.as_csv(curve.to_frame())
    figure = _figure(curve, gamma, screen.is_phone())
    show.chart("gamma", figure, _clicked, screen.pick(365, 355, 380))
    with st.container() if screen.is_phone() else places[3]:  # a phone folds the places away
        label = _("Use the best γ")
        is_off = curve.best is None
        st.button(label, controls.key("best"), on_click=_take, args=(curve.best,), disabled=is_off)
    with views.given("text"):
        st.markdown(str(study.description))
    show.formula("perplexity", *_formula(curve, gamma))
    size = terms.size_of(counts_of(study, order).vocabulary)
    notes = [
        _("The vocabulary has {size}.", size=size),
        _("The training text has no unseen n-grams, so it always prefers γ = 0."),
        _("Click a curve to take that γ."),
    ]
    layout.note(" ".join(notes))
    views.about(_("The search tries ten values of γ for each power of 10, from 10⁻¹⁵ to 10¹²."))


def _take(gamma: float) -> None:
    """Use this γ here, and in the table of *Budget*."""
    state.put("gamma", f"{gamma:g}")
    if chosen.read().listed.method != "lidstone":
        state.put("method", "lidstone")


def _clicked(point: Mapping[str, Any]) -> None:
    gamma = point.get("customdata")
    if isinstance(gamma, int | float) and 0 <= gamma <= GAMMAS[-1]:
        _take(gamma)


def _answer(curve: GammaCurve, gamma: float) -> str:
    if curve.best is None:
        return _no_minimum(curve)
    other = 1.0 if gamma == curve.best else gamma
    best = _(
        "**γ = {gamma:g}** predicts held-out text best, with perplexity **{perplexity}**.",
        gamma=curve.best,
        perplexity=figures3(curve.at(curve.best)),
    )
    if other == curve.best:
        return best
    perplexity = figures3(curve.at(other))
    return best + " " + _("γ = {gamma:g} gives {perplexity}.", gamma=other, perplexity=perplexity)


def _no_minimum(curve: GammaCurve) -> str:
    smallest = curve.at(GAMMAS[0])
    largest = curve.at(GAMMAS[-1])
    if not math.isfinite(largest):
        return _("There is **no best γ**: the held-out text has words that the model cannot score.")
    if math.isclose(smallest, largest, rel_tol=ROUNDING):
        return _("There is **no best γ**: no γ does better than a uniform guess on this text.")
    if smallest < largest:
        return _(
            "There is **no best γ**: perplexity keeps falling as γ shrinks, because the held-out "
            "text has no new word after a known context."
        )
    return _(
        "There is **no best γ**: perplexity keeps falling toward V as γ grows, so a uniform guess "
        "beats these counts."
    )


@cache.cached_per_language
def _figure(curve: GammaCurve, gamma: float, narrow: bool) -> go.Figure:
    return figures.gamma_curve(curve, chosen=gamma, narrow=narrow)


def _formula(curve: GammaCurve, gamma: float) -> tuple[str, ...]:
    """The held-out perplexity with this γ."""
    log10_prob, tokens = curve.scorer.log10_prob(gamma)
    perplexity = curve.at(gamma)
    name = rf"\mathrm{{PP}}(\gamma = {decimal(gamma, 6)})"
    if not math.isfinite(perplexity):
        return name, "P(W)^{-1/N}", "0^{-1/N}", r"\infty"
    numbers = rf"\left(10^{{{decimal(log10_prob, 4)}}}\right)^{{-1/{tokens}}}"
    return name, "P(W)^{-1/N}", rf"{numbers} \approx {decimal(perplexity, 3)}"
