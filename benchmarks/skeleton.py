"""About as many elements as /sentence has, and no code of lmedu: what Streamlit takes of a view."""

import streamlit as st

PAGES, VIEWS = 11, 8


def view() -> None:
    clicks = st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1
    with st.container(horizontal=True):
        st.button("Click", key="click")
        st.button("Present")
        st.popover("Share")
        st.popover("Export")
    with st.tabs([f"View {number}" for number in range(VIEWS)])[0]:
        with st.container(horizontal=True):
            st.title("A question", anchor=False)
            st.popover("Notes").markdown("**A term**: its meaning")
        st.container().markdown(f"The answer is **{clicks}**.")
        with st.container():
            controls()
            figures(clicks)


def controls() -> None:
    first, second, third, last = st.columns(4)
    first.text_input("Sentence", "we like tea")
    second.selectbox("Text", ["tea", "coffee"])
    with third.popover("Model"):
        st.selectbox("Smoothing", ["none", "some"])
        st.segmented_control("Order", [1, 2, 3])
        st.expander("Advanced")
    last.segmented_control("Show", ["Probability", "Bits"])


def figures(clicks: int) -> None:
    for name, column in zip("ab", st.columns(2)):
        column.plotly_chart({"data": [{"type": "bar", "y": [clicks, 2, 1]}]}, key=name, theme=None)
    st.container().container().markdown(f"A caption for click {clicks}")
    st.container().container().latex(rf"P = \frac{{1}}{{{clicks}}}")


pages = [st.Page(view, title=f"Page {number}", url_path=str(number)) for number in range(PAGES)]
page = st.navigation(pages, position="top")
st.set_page_config(layout="wide")
page.run()
