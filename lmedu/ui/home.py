"""A card of the home page."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

from lmedu.ui import cache, layout


def card(page: str, question: str, idea: str, sketch: Callable[[], go.Figure]) -> None:
    with st.container(border=True, height="stretch", key=f"card-{page}"):
        st.page_link(layout.page_called(page), label=question)
        st.plotly_chart(
            _drawn(sketch), theme=None, key=f"sketch-{page}", config={"staticPlot": True}
        )
        layout.prose(idea)


@cache.cached_per_language
def _drawn(sketch: Callable[[], go.Figure]) -> go.Figure:
    return sketch()
