"""*Map and analogies*: a word's neighbours or any list of words, drawn flat; and a - b + c."""

import re

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu import subword
from lmedu.errors import InputError
from lmedu.figures import subword as figures
from lmedu.i18n import Phrase, _
from lmedu.subword.explain.word_map import ListMap, Projection, WordMap
from lmedu.ui.kit import cache, controls, screen, show, state, views
from lmedu.ui.subword import analogy, choices, explorer, models, quantities, query, terms

MOST_WORDS = 40  # more labels do not fit a map
NOTICE_HEIGHT = 100  # pixels, for two lines
SEPARATORS = re.compile(r"[\s,;，；、]+")
ENGLISH_LIST = "france germany spain army navy troops school teacher college taxes budget budgit"
CHINESE_LIST = "英语 法语 德语 红茶 绿茶 奶茶 火车 汽车 电车 老师 教授"
DAILY_LIST = "北京 上海 广州 足球 篮球 篮球场 老师 学生 学校 火车 汽车 火车票"


def view() -> views.View:
    return views.View(
        _("Map and analogies"),
        _("Which words lie near each other?"),
        _draw,
        terms.explained("vector", "cosine", "components", "analogy"),
        opened_by=("show", "words", *analogy.NAMES),
    )


def _draw() -> None:
    values = state.work().values
    if "show" not in values and not values.keys().isdisjoint(("words", *analogy.NAMES)):
        state.put("show", "list" if "words" in values else "analogy")
    labels = {
        "neighbours": _("A word's neighbours"),
        "list": _("My list of words"),
        "analogy": _("An analogy"),
    }
    shown = controls.chosen("show", labels)
    # An analogy has three words, so its model is chosen under Advanced.
    widths = (7.8, 1.8) if shown == "analogy" else (5, 2.8, 1.8)
    if screen.is_phone():  # the words stay in sight too
        show_place, places = st.container(), views.control_row(*widths)
    else:
        show_place, *places = views.control_row(2.9, *widths)
    with show_place:
        controls.choice("show", _("What to show"), labels)
    if shown == "neighbours":
        _neighbours(*places)
    elif shown == "list":
        _list(*places)
    else:
        analogy.draw(*places)


def _neighbours(*places: DeltaGenerator) -> None:
    asked = choices.word_query(*places)
    if asked is None:
        return
    if not asked.neighbors:
        views.answer(_("A word without a vector has no place on the map."))
        st.info(_("Type another word, or switch its pieces on in the first view."))
        return
    flat, figure = _around(asked, _room())
    answer = Phrase(
        "**{kept} of the {checked}** true nearest neighbours of {word} are also the nearest on "
        "this flat map.",
        kept=flat.kept,
        checked=flat.checked,
        word=asked.word,
    )
    views.answer(show.markdown(answer))
    quantities.of_word(asked)
    quantities.of_map(flat.kept)
    with _map(flat, figure):
        show.chart("neighbours", explorer.neighbor_bars(asked), height=screen.pick(420, 380, 320))
        if asked.off:
            st.markdown(_("Pieces that are switched off: {count}.", count=len(asked.off)))


def _list(words_place: DeltaGenerator, *places: DeltaGenerator) -> None:
    chosen = choices.model(*places)
    if chosen is None:
        return
    label = _("Words, separated by spaces or commas")
    with words_place:
        typed = controls.line("words", label, _sample(chosen))
    words = dict.fromkeys(filter(None, SEPARATORS.split(typed)))
    if len(words) > MOST_WORDS:
        raise InputError(
            "this list has {count} words, and a map has room for {limit}; remove some",
            count=len(words),
            limit=MOST_WORDS,
        )
    spelled = [query.spelled(chosen.model, word, label) for word in words]
    flat, figure, nearest = _of_list(chosen.model, spelled, _room())
    answer = _(
        "For **{kept} of the {count}** words, the nearest word on the map is also the nearest by "
        "cosine.",
        kept=flat.kept,
        count=len(flat.words),
    )
    views.answer(answer)
    quantities.of_map(flat.kept)
    with _map(flat, figure):
        notices = _about_unlearned(chosen.model, flat)
        show.notices(notices)
        _nearest_table(nearest, _room().height - NOTICE_HEIGHT * len(notices))


def _about_unlearned(model: subword.Model, flat: ListMap) -> list[Phrase]:
    notices = []
    if flat.left_out:
        notices.append(Phrase("Left out, with no vector: {words}", words=" ".join(flat.left_out)))
    if by_chance := " ".join(query.unlearned(model, flat.words)):
        notices.append(Phrase("Placed by chance, as no piece was seen: {words}", words=by_chance))
    return notices


def _nearest_table(nearest: pd.DataFrame, height: int) -> None:
    """A phone gets every row. Elsewhere a long table scrolls, and a line under it says so."""
    row = screen.pick(34, 41, 40)
    needed = row * (len(nearest) + 1)
    if screen.is_phone() or needed <= height:
        show.table("nearest", nearest, needed)
        return
    show.table("nearest", nearest, height - row)
    with views.result("more-rows"):
        st.markdown(_("Scroll the table for all {count} words.", count=len(nearest)))


def _map(flat: Projection, figure: go.Figure) -> DeltaGenerator:
    """Draw the map, and return the place beside it."""
    views.about(
        _(
            "This map keeps {variance:.0%} of the variance: trust the cosines more than the "
            "picture.",
            variance=flat.variance,
        )
    )
    left, right = st.columns([2, 1], gap="medium")
    with left:
        show.chart("map", figure)
    show.exports()["map.csv"] = lambda: show.as_csv(flat.to_frame())
    return right


def _room() -> figures.Room:
    return screen.pick(
        figures.Room(830, 470, 15), figures.Room(790, 440, 20), figures.Room(360, 440, 13)
    )


def _sample(chosen: choices.Chosen) -> str:
    if chosen.name in models.SAMPLES:
        return {"union": ENGLISH_LIST, "daily": DAILY_LIST}.get(chosen.name, CHINESE_LIST)
    return " ".join(query.frequent_words(chosen.model)[:12])


@cache.cached_per_language
def _around(asked: query.Query, room: figures.Room) -> tuple[WordMap, go.Figure]:
    flat = subword.map_neighbors(asked.model, asked.word, len(asked.neighbors), without=asked.off)
    return flat, figures.word_map(flat, room)


@cache.cached_per_language
def _of_list(
    model: subword.Model, words: list[str], room: figures.Room
) -> tuple[ListMap, go.Figure, pd.DataFrame]:
    flat = subword.map_words(model, words)
    nearest = {
        _("word"): flat.words,
        _("its nearest"): [flat.words[position] for position in flat.nearest],
        _("cosine"): flat.cosines,
    }
    return flat, figures.list_map(flat, room), pd.DataFrame(nearest)
