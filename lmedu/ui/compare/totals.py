"""*A test set*: bits per byte, whether the difference could be chance, and where it comes from."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from lmedu.figures import compare as figures
from lmedu.figures.ngram.labels import number
from lmedu.i18n import _
from lmedu.language.comparison.totals import Comparison
from lmedu.language.latex import decimal
from lmedu.ui.compare import quantities, terms, work
from lmedu.ui.compare.plans import NAMES
from lmedu.ui.compare.row import Pair
from lmedu.ui.kit import cache, controls, screen, show, state, views

LISTED = 30  # sentences in the list


def view() -> views.View:
    words = terms.of("surprisal", "per byte", "interval", "unknown", "transformer")
    question = _("Is it better on many sentences?")
    return views.View(_("A test set"), question, _draw, words, opened_by=["test"])


def _draw() -> None:
    pair = Pair()
    with pair.row():
        pair.test_picker()
    if (comparison := work.result_of(work.compared, pair.plans(), pair.test_lines())) is None:
        return
    views.answer(_answer(comparison))
    quantities.of_test(comparison)
    if (gap := _interval(comparison, *NAMES)).is_known:
        quantities.of_interval(gap.difference, gap.low, gap.high)
    show.exports()["totals.csv"] = lambda: show.as_csv(comparison.to_frame())
    show.exports()["sentences.csv"] = lambda: show.as_csv(comparison.sentences_frame())
    left, right = st.columns([5, 6], gap="medium")
    warnings = terms.small_print(comparison)
    with left:
        show.chart("totals", _totals(comparison), height=screen.pick(115, 115, 110))
        if gap.is_known and not warnings:
            show.chart("interval", figures.gap_interval(gap), height=screen.pick(125, 135, 115))
        for total in comparison.totals:
            symbols = rf"\frac{{\text{{{_('bits')}}}_{total.name}}}{{\text{{{_('bytes')}}}}}"
            numbers = rf"\frac{{{decimal(total.bits, 3)}}}{{{total.bytes}}}"
            show.formula(total.name, symbols, numbers, decimal(total.bits_per_byte, 3))
    with right:
        _differing(comparison, screen.pick(6, 5, 5) - warnings)


def _differing(comparison: Comparison, count: int) -> None:
    def open_line(index: object) -> None:
        if isinstance(index, int) and 0 <= index < len(comparison.lines):
            state.reset("word")
            state.put("sentence", comparison.lines[index])
            state.put("tab", "sentence")

    def clicked(point: Mapping[str, Any]) -> None:
        open_line(point.get("customdata"))

    count = max(2, count)
    figure = _lines(comparison, count, screen.pick(80, 58, 48))
    show.chart("lines", figure, clicked, height=40 + count * screen.pick(48, 58, 46))
    label = _("Open a sentence, word by word")
    options = {"": label}
    for rank, index in enumerate(_ranked(comparison, LISTED), 1):
        options[str(index)] = f"{rank}. {comparison.lines[index][:90]}"
    controls.menu("open", label, options, "", lambda at: open_line(int(at or -1)), labelled=False)


def _answer(comparison: Comparison) -> str:
    fewer, more = sorted(comparison.bits_per_byte.values())
    if fewer == more:
        return _("Both models need **{bits}** bits per byte.", bits=number(fewer))
    result = _(
        "**{name}** needs **{fewer}** bits per byte against {more}.",
        name=comparison.best,
        fewer=number(fewer),
        more=number(more),
    )
    gap = _interval(comparison, *NAMES)
    if not gap.is_known:
        return result
    low, high = (number(end).replace("-", "−") for end in (gap.low, gap.high))
    values = {"count": len(comparison.lines), "low": low, "high": high}
    if gap.excludes_zero and not gap.has_enough_items:
        chance = _("Too few sentences differ ({count}) to rule out chance.", count=gap.differing)
    elif gap.excludes_zero:
        chance = _("On {count:,} sentences, A − B is {low} to {high}: more than chance.", **values)
    else:
        chance = _("On {count:,} sentences, A − B is {low} to {high}: it may be chance.", **values)
    return f"{result} {chance}"


_interval = cache.cached(Comparison.interval)
_ranked = cache.cached(Comparison.differing)
_totals = cache.cached_per_language(figures.totals)
_lines = cache.cached_per_language(figures.differing_lines)
