"""Which pretrained models a page offers. A link can choose among them, and cannot add one."""

import streamlit as st

from lmedu import neural
from lmedu.errors import InputError
from lmedu.i18n import _
from lmedu.neural import checkpoint, hub, named
from lmedu.ui.kit import cache, controls, server

ANY_MODEL = hub.Needs(((checkpoint.CONFIG,),), (), lambda _config, _name: None)

_typed: dict[hub.Needs, list[str]] = {}  # by the owner, since the server started


def models(needs: hub.Needs, *usual: str) -> dict[str, str]:
    """What to load for each label. `needs` says which kind suits the page.

    The `usual` ones, and those that the owner typed, are offered only on their own computer.
    """
    found = {label: name for label, name in named.offered().items() if _suits(name, needs)}
    if not server.is_shared():
        found |= {name: name for name in (*usual, *_typed.get(needs, ())) if name not in found}
    return found


def name_box(
    name: str, needs: hub.Needs, example: str = "HuggingFaceTB/SmolLM2-135M"
) -> str | None:
    """A box for a name on the hub, and the name if one was just added. No link can fill it."""
    if server.is_shared():
        st.caption(
            _("This server runs only the models that its owner named: `lmedu --model NAME`.")
        )
        return None
    with st.form(controls.key(f"{name}.form"), clear_on_submit=True, border=False):
        label = _("A model's name on the Hugging Face hub")
        typed = st.text_input(label, key=controls.key(name), placeholder=example).strip()
        is_sent = st.form_submit_button(_("Use it"), key=controls.key(f"{name}.add"))
    if not (is_sent and typed):
        return None
    if not named.is_hub_name(typed):
        raise InputError(
            "this is not a name on the hub; to use a folder, start the app with: "
            "lmedu --model FOLDER"
        )
    _typed.setdefault(needs, []).append(typed)
    return typed


def _suits(name: str, needs: hub.Needs) -> bool:
    """A model of unknown kind is offered, so that choosing it says what is missing."""
    if cache.is_kept(_passes, name, needs):  # then the disk need not be searched at every click
        return _passes(name, needs)
    try:
        folder = neural.is_installed() and hub.find(name, ANY_MODEL)
    except InputError:
        return True
    return not folder or _passes(name, needs)


@cache.cached
def _passes(name: str, needs: hub.Needs) -> bool:
    try:
        folder = hub.find(name, ANY_MODEL)
        assert folder is not None
        needs.check(checkpoint.read_config(folder, name), name)
    except InputError:
        return False
    return True
