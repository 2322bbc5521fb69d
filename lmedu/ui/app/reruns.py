"""No action is lost when the next one follows at once.

Each action reruns the page, and ends the run before it. `config.toml` lets a visitor have only one
run at a time. Three faults remain, and Streamlit has no setting for them:

1. It may end a run in the middle of a callback, which it does not call again.
2. An action comes with the browser's address, which may still lack the action before it.
3. An action comes with the value of every control. Streamlit forgets a control that the last run
   did not draw, and then takes its unchanged value for a new choice.
"""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

from lmedu.ui.kit import state

_streamlits_way = SafeSessionState.on_script_will_rerun


def keep_every_action() -> None:
    """Call it once, when the server starts."""
    SafeSessionState.on_script_will_rerun = _call_callbacks  # type: ignore[method-assign, assignment]


def _call_callbacks(self: Any, sent: Any, **kwargs: Any) -> None:
    runner = self._yield_callback.__self__
    runner._execing = False  # a run can be ended only while this is true
    try:
        address = st.query_params.to_dict()
        if sent is not None:
            _recall_forgotten(self._state, sent)
        _streamlits_way(self, sent, **kwargs)
        if _stays_on_page():
            state.write_link()
        elif st.query_params.to_dict() != address:  # a callback wrote the link of the page before
            st.query_params.from_dict(address)
    finally:
        runner._execing = True


def _recall_forgotten(session: Any, sent: Any) -> None:
    """Give each forgotten control the value that came with the action before this one."""
    earlier = st.session_state.get("values_sent", {})
    st.session_state["values_sent"] = {control.id: control for control in sent.widgets}
    widgets = session._new_widget_state
    for control in sent.widgets:
        is_known = control.id in widgets.states or control.id in session._old_state
        if not is_known and control.id in earlier and control.id in widgets.widget_metadata:
            widgets.set_widget_from_proto(earlier[control.id])


def _stays_on_page() -> bool:
    """Whether the visitor used a control, and not a link or the Back button."""
    run, page = get_script_run_ctx(), state.visit().page
    if run is None or not page or run.is_history_navigation:
        return False
    return bool(run.page_script_hash == state.menu()[page]._script_hash)
