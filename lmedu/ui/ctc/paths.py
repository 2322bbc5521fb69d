"""The *Paths* view: the matrix, the texts that its paths add up to, and one path in full."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from lmedu import ctc, figures
from lmedu.ctc.paths import Listed, Path, show_prob
from lmedu.figures.ctc import matrix as ctc_matrix
from lmedu.figures.ctc import parts as ctc_parts
from lmedu.i18n import Phrase, _
from lmedu.text import escape
from lmedu.ui import pages
from lmedu.ui.ctc import choices, editor, quantities, results, setting, sides, terms
from lmedu.ui.ctc.setting import Setting
from lmedu.ui.kit import cache, controls, layout, screen, show, state, views
from lmedu.ui.kit.parsers import Within

bars_figure = cache.cached_per_language(figures.text_bars)


def view() -> views.View:
    return views.View(_("Paths"), str(pages.called("ctc").question), _draw, terms.of_paths())


def _draw() -> None:
    places = sides.split(controls=3, matrix_first=True)
    with places.controls[0]:
        choices.choose_preset()
    now = setting.current()
    views.answer(_verdict(now))
    quantities.of_greedy(results.greedy(now.y))
    quantities.of_best(now.exact)
    with places.matrix:
        st.markdown(
            _("A **frame** is about 20 ms of sound. Each column holds one frame's probabilities.")
        )
    if now.y.is_small:
        _listed(now.y, places)
    else:
        _searched(now, places)
    with places.figure:
        layout.prose(
            _(
                "A **path** takes one symbol from each frame, and the **greedy** path takes the "
                "likeliest. The symbol – is the **blank**, which writes nothing."
            )
        )
        show.notices(now.y.notices)


def _verdict(now: Setting) -> str:
    greedy, best = results.greedy(now.y), now.exact
    texts = [h.symbols if now.y.is_small else h.text for h in (greedy, best)]
    names = [escape.markdown(name) for name in ctc_parts.excerpts(texts, 40)]
    values = {"greedy": names[0], "best": names[1]}
    values |= {"p": show_prob(greedy.log_prob), "q": show_prob(best.log_prob)}
    if not best.proved:
        return _(
            "Greedy's text has probability {p}, and the best found **{q}**; "
            "the budget was spent before a proof.",
            **values,
        )
    if best.log_prob <= greedy.log_prob + 1e-12:
        return _(
            "Here greedy is right: its text, with probability **{p}**, is proved the best.",
            **values,
        )
    return _(
        "Greedy says {greedy}, with probability {p}, but the paths of {best} add up to **{q}**.",
        **values,
    )


def _listed(y: ctc.Emissions, places: sides.Places) -> None:
    """A matrix with few enough paths to list."""
    texts, paths = _paths(y)
    names = {name: y.alphabet.show(entry[3]) for name, entry in paths.items()}
    with places.controls[1], views.result("choice"):
        rank, number, text, path = paths[controls.choice("path", _("Path"), names)]
    with places.matrix:
        sides.matrix_with_path(y, path)
    with places.figure:
        height = screen.pick(340, 370, 90 + 42 * len(texts))
        figure = bars_figure(texts, (rank, number), height, screen.is_phone())
        show.chart("texts", figure, on_click=choices.selector("path"))
        layout.note(_("Each bar is a text, and each part of it is one path. Click a part."))
        with views.result("collapse"):
            _collapse(y, path, text)
        _sum_of_paths(text, number)


@cache.cached
def _paths(y: ctc.Emissions) -> tuple[list[Listed], dict[str, tuple[int, int, Listed, Path]]]:
    """The texts shown, and the paths that can be selected, by the ids that the bars give them."""
    texts = ctc_matrix.shown_texts(results.distribution(y))
    return texts, {
        f"{rank + 1}.{number + 1}": (rank, number, text, path)
        for rank, text in enumerate(texts)
        for number, (path, _prob) in enumerate(text.paths[: ctc_matrix.SEGMENTS])
    }


def _select_text(point: Mapping[str, Any]) -> None:
    if point.get("customdata"):
        state.reset("from")
        state.put("rank", point["customdata"][0].partition(".")[0])


def _collapse(y: ctc.Emissions, path: Sequence[int], text: ctc.Transcript) -> None:
    merged = ctc.collapse(path, blank=-1)
    phrase = Phrase(
        "{path} → merge repeats → {merged} → drop blanks → {text}",
        path=y.alphabet.show(path),
        merged=y.alphabet.show(merged),
        text=text.symbols or _("(empty)"),
    )
    st.markdown(show.markdown(phrase))


def _sum_of_paths(text: Listed, selected: int) -> None:
    """Write out every product if they are few; otherwise only the selected path's."""
    rows, few = text.emissions.probs, len(text.paths) * len(text.emissions) <= 12
    terms = []
    for number, (path, prob) in enumerate(text.paths):
        product = r" \times ".join(f"{rows[t, k]:.3g}" for t, k in enumerate(path))
        if number == selected:
            name = escape.latex(text.emissions.alphabet.show(path))
            terms.append(rf"\underbrace{{{product}}}_{{{name}}}")
        elif few or number < 3:
            terms.append(product if few else f"{prob:.3g}")
        elif terms[-1] != r"\dots":
            terms.append(r"\dots")
    show.formula(
        "paths",
        "P(" + escape.latex(text.symbols or _("(empty)")) + ")",
        r"\textstyle\sum_{\pi} \prod_t y_t(\pi_t)",
        " + ".join(terms),
        show_prob(text.log_prob),
    )


def _searched(now: Setting, places: sides.Places) -> None:
    """A matrix with too many paths to list, whose best texts come from a search."""
    texts = results.contenders(now.y, now.exact)
    names = ctc_matrix.bar_names(texts)
    ranks = {rank: f"{rank}. {name}" for rank, name in enumerate(names, 1)}
    with places.controls[1], views.result("choice"):
        rank = controls.choice("rank", _("Text"), ranks, resets=("from",)) - 1
    text = texts[rank]
    alignment = results.align_answer(text)
    with places.controls[2]:
        first = _choose_first_frame(now.y, results.contested_frame(alignment, texts))
    with places.matrix:
        sides.matrix_with_path(now.y, alignment.path, first)
    with places.figure:
        figure = bars_figure(texts, (rank, 0), screen.pick(350, 340, 300), screen.is_phone())
        show.chart("texts", figure, on_click=_select_text)
        with views.result("text"), st.container(height=screen.pick(80, 96, 110), border=False):
            st.markdown(escape.markdown(ctc_parts.clipped(text.text, 300) or _("(empty)")))
        with views.result("share"):
            st.markdown(
                _(
                    "This text's best path has only {path} of its {total}.",
                    path=show_prob(alignment.log_prob),
                    total=show_prob(text.log_prob),
                )
            )
    if now.preset != "own" and not editor.fits(now.y):
        views.about(_("The matrix is wav2vec2's output on synthetic speech."))


def _choose_first_frame(y: ctc.Emissions, middle: int) -> int:
    """Counted from 0. By default, the frames in sight lie round `middle`."""
    last = len(y) - sides.frames_in_sight() + 1
    if last <= 1:
        return 0
    start = min(max(1, middle - sides.frames_in_sight() // 2), last)
    if state.get("from", start, Within(int, 1, len(y))) > last:
        state.put("from", last)  # the link came from a screen that shows fewer frames
    return controls.slider("from", _("First frame shown"), start, 1, last) - 1
