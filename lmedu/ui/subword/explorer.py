"""*Pieces and neighbours*: a word's pieces, its neighbours, and the arithmetic between them."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lmedu.errors import InputError
from lmedu.figures import subword as figures
from lmedu.figures.theme import BLUE, GREY, VERMILION, figures3, tinted
from lmedu.i18n import Phrase, _
from lmedu.subword.explain.cosine import CosineSplit
from lmedu.subword.explain.word import Piece
from lmedu.text import escape
from lmedu.ui import pages
from lmedu.ui.kit import cache, controls, screen, show, state, views
from lmedu.ui.subword import choices, models, quantities, terms
from lmedu.ui.subword.query import Query, comparison, switch_off

COLOURS = {"word": GREY, "seen": BLUE, "shared": VERMILION, "untrained": GREY}
UNSEEN = ("shared", "untrained")
NAMED_TEACHERS = 3
LADDERS = (365, 16), (325, 20), (340, 12)  # the height and the largest letters, on each screen


def view() -> views.View:
    return views.View(
        _("Pieces and neighbours"),
        str(pages.called("subword").question),
        _draw,
        terms.explained("vector", "piece", "vocabulary", "cosine", "row", "bucket"),
    )


def _answer(query: Query) -> Phrase:
    count = sum(piece.status != "word" for piece in query.pieces.without(query.off).pieces)
    values: dict[str, object] = {"word": query.word, "count": count}
    if not query.neighbors:
        if query.off:
            return Phrase("With those pieces off, nothing is left of {word}.", **values)
        if count:
            return Phrase(
                "{word} has **no vector**: none of its {count} pieces was trained.", **values
            )
        return Phrase(
            "{word} is **not in the vocabulary**, and without pieces it has no vector at all.",
            **values,
        )
    values["nearest"], values["cosine"] = query.neighbors[0]
    if not query.pieces.is_learned:
        return Phrase(
            "**No piece** of {word} was seen in training, so it is near {nearest} only by chance.",
            **values,
        )
    if not query.pieces.known:
        return Phrase(
            "{word} is **not in the vocabulary**, but the average of its {count} pieces is nearest "
            "to {nearest} (cosine similarity **{cosine:.3f}**).",
            **values,
        )
    if not query.pieces.without(query.off).known:
        return Phrase(
            "Without its own row, the {count} pieces of {word} average to a vector nearest to "
            "{nearest} (cosine **{cosine:.3f}**).",
            **values,
        )
    if count:
        return Phrase(
            "{word} is in the vocabulary: its own row and its {count} pieces average to a vector "
            "nearest to {nearest} (cosine **{cosine:.3f}**).",
            **values,
        )
    return Phrase(
        "{word} is one row, with no pieces, and is nearest to {nearest} (cosine **{cosine:.3f}**).",
        **values,
    )


def _draw() -> None:
    *places, piece_place = views.control_row(3, 3, 2, 3)
    query = choices.word_query(*places)
    if query is None:
        return
    views.answer(show.markdown(_answer(query)))
    quantities.of_word(query)
    views.about(_conventions(query))
    pieces = query.pieces.pieces
    names = {
        index: _("Piece {number}: {text}", number=index + 1, text=piece.text)
        for index, piece in enumerate(pieces)
    }
    selected = None
    if pieces:
        with piece_place:
            selected = controls.choice("piece", _("Piece"), names, _most_telling(query))
        state.note_subject("piece", selected)
    try:
        split = comparison(query, state.get("other", "", str))
    except InputError:  # *Why these two?* has that control, and says what is wrong with it
        split = comparison(query)

    left, right = st.columns([3, 2])
    with left:
        ladder = _ladder(query.pieces, query.off, selected, *screen.pick(*LADDERS))
        with views.given("pieces"):
            show.chart("pieces", ladder, lambda point: state.put("piece", point.get("customdata")))
        if selected is not None:
            _piece_row(query, selected)
    with right:
        bars = neighbor_bars(query, split.other if split else None)
        height = screen.pick(400, 365, 320)
        show.chart("neighbours", bars, lambda point: _compare_with(query, point), height)
    if split:
        _formulas(split)
    show.exports()["neighbours.csv"] = lambda: show.as_csv(query.neighbors.to_frame())
    show.exports()["pieces.csv"] = lambda: show.as_csv(query.pieces.to_frame())


def _offer_the_large_model(word: str) -> None:
    def switch() -> None:
        state.reset(*models.QUERY)
        state.put("model", "daily")
        state.put("word", word)

    st.button(_("Try the People's Daily"), controls.key("to-daily"), on_click=switch)


def _compare_with(query: Query, point: Mapping[str, Any]) -> None:
    words = dict(enumerate(query.neighbors.words))
    if clicked := words.get(point.get("customdata", -1)):
        state.put("other", clicked)


def _piece_row(query: Query, selected: int) -> None:
    piece, off = query.pieces.pieces[selected], set(query.off)
    phone = screen.is_phone()
    with st.container(horizontal=not phone, vertical_alignment="center", wrap=phone):
        if query.name == "chinese" and all(one.status in UNSEEN for one in query.pieces.pieces):
            _offer_the_large_model(query.word)
        label = _("Switch it on") if selected in off else _("Switch it off")
        st.button(label, controls.key("toggle"), on_click=switch_off, args=(off ^ {selected},))
        if off:
            st.button(_("All on"), controls.key("all-on"), on_click=switch_off, args=(set(),))
        views.result("origin").markdown(show.markdown(_origin(piece)))


def _origin(piece: Piece) -> Phrase:
    named = ", ".join(piece.teachers[:NAMED_TEACHERS])
    values = {
        "bucket": piece.bucket,
        "count": piece.teacher_count,
        "words": named + "…" * (piece.teacher_count > NAMED_TEACHERS),
    }
    if piece.status == "word":
        return Phrase("The word's own row, which no other word trains.")
    if piece.status == "seen":
        return Phrase("Bucket {bucket:,}. Words that trained it ({count:,}): {words}", **values)
    if piece.status == "shared":
        return Phrase("Never seen, but bucket {bucket:,} also holds a piece of: {words}", **values)
    return Phrase("Never seen, and no word in the vocabulary trained bucket {bucket:,}.", **values)


def _formulas(split: CosineSplit) -> None:
    rows = [tinted(f"z_{{{escape.latex(p.text)}}}", COLOURS[p.status]) for p in split.pieces]
    rows = rows if len(rows) <= 3 else [rows[0], r"\cdots", rows[-1]]
    dot, length, other_length = map(figures3, (split.dot, split.length, split.other_length))
    left, right = st.columns([2, 3], vertical_alignment="center")
    with left:
        show.formula("vector", "v", rf"\tfrac{{1}}{{{len(split.pieces)}}}({' + '.join(rows)})")
    with right:
        if split.other_length == 0:
            st.markdown(
                show.markdown(Phrase("{word} has no vector to compare with.", word=split.other))
            )
            return
        show.formula(
            "cosine",
            rf"\cos(v, u_{{{escape.latex(split.other)}}})",
            r"\frac{v \cdot u}{|v|\,|u|}",
            rf"\frac{{{dot}}}{{{length} \times {other_length}}}",
            tinted(f"{split.cosine:.3f}", BLUE),
        )


def _conventions(query: Query) -> str:
    settings = query.model.settings
    values = {"words": len(query.model.words), "dim": settings.dim}
    if settings.has_pieces:
        facts = _(
            "{words:,} words in {dim} dimensions; pieces of {low} to {high} characters, hashed "
            "into {buckets:,} buckets. An untrained piece still counts in the average.",
            low=settings.min_n,
            high=settings.max_n,
            buckets=settings.buckets,
            **values,
        )
    else:
        facts = _("{words:,} words in {dim} dimensions, with no pieces.", **values)
    if query.name in models.CHINESE_LENGTHS:
        caveat = _("This small text shows pieces; for meaning, choose the model *People's Daily*.")
        return f"{facts} {caveat}"
    return facts


def _most_telling(query: Query) -> int:
    """The piece that starts selected: the longest trained one, leftmost first."""
    pieces = query.pieces.pieces
    ranks = [(p.status == "seen", p.status == "shared", len(p.text)) for p in pieces]
    return ranks.index(max(ranks))


_ladder = cache.cached_per_language(figures.piece_ladder)


@cache.cached_per_language
def neighbor_bars(query: Query, selected: str | None = None) -> go.Figure:
    random_cosine = models.health(query.model).random_cosine
    pieces = query.pieces.without(query.off)
    return figures.neighbor_bars(query.neighbors, pieces, random_cosine, selected)
