"""The cards of the home page."""

from collections.abc import Callable, Sequence

import plotly.graph_objects as go
import streamlit as st

from lmedu.ui.kit import cache, charts, layout, state
from lmedu.ui.pages import Page

CARDS_IN_A_ROW = 4


def cards(pages: Sequence[Page]) -> None:
    for first in range(0, len(pages), CARDS_IN_A_ROW):
        for column, page in zip(st.columns(CARDS_IN_A_ROW), pages[first:]):
            with column:
                _card(page)


def _card(page: Page) -> None:
    with st.container(border=True, height="stretch", key=f"card-{page.name}"):
        st.page_link(state.menu()[page.name], label=str(page.question))
        charts.draw(page.name, {0: _drawn(page.sketch)}, None, None, still=True)
        layout.prose(str(page.idea))


@cache.cached_per_language
def _drawn(sketch: Callable[[], go.Figure]) -> go.Figure:
    return sketch()
