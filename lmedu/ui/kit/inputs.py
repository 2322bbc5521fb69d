"""The controls for the visitor's own data: a page's picker, and boxes to paste and upload into."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import streamlit as st
from rapidfuzz.distance import Postfix, Prefix

from lmedu import limits, named_files
from lmedu.i18n import _
from lmedu.text import Tokenisation, escape
from lmedu.text.decoding import ENCODINGS
from lmedu.text.extras import Extra
from lmedu.ui.kit import controls, extras, file_notices, layout, server, slots, state, uploads
from lmedu.ui.kit.items import PASTED_NAME, Contents, Item, name_in
from lmedu.ui.kit.links import ENCODING, FILE, MULTILINE, PASTED, TAGS
from lmedu.ui.kit.slots import Missing, Slot

Keep = Mapping[str, object]
Take = Callable[[Contents], None]

WITH_SENTENCES = ("text", "examples")  # the kinds of data that may be tagged text


def picker(
    name: str,
    label: str,
    presets: Mapping[str, object],
    *own: Slot,
    default: str = "",
    resets: Sequence[str] = (),
    changed: str = "",
    needs: Mapping[str, Extra | None] | None = None,
) -> str:
    """A list of the presets and then of all the visitor's data that fits, as `slots.chosen`.

    Choosing a preset `resets` values. `changed` names what the visitor has made of the chosen
    entry; it has an entry of its own, so that the original can be chosen again.
    `needs` has the extra of each preset that needs one. Without it, that preset ends the view.
    """
    needs = needs or {}
    chosen = shown = slots.chosen(name, presets, *own, default=default)
    options = {option: extras.listed(title, needs.get(option)) for option, title in presets.items()}
    references = {}
    for slot in own:
        is_chosen = slot.choice == (name, chosen)
        for reference, title in _fitting(slot, with_current=is_chosen).items():
            option = f"{slot.name}:{reference}"
            options[option] = title if title not in options.values() else f"{title} ({slot.name})"
            references[option] = slot, reference
        if is_chosen:
            shown = f"{slot.name}:{slot.reference}"

    if changed:
        options, shown = {"changed": changed} | options, "changed"

    def pick(option: str) -> None:
        if option in references:
            slot, reference = references[option]
            slot.pick(reference)
        elif option in presets:
            state.reset(*resets)
            state.put(name, option)

    # A widget of its own. A second quick edit still carries the entry from before the first one,
    # and in the same widget that would count as choosing the original again.
    controls.menu(f"{name}.changed" if changed else name, label, options, shown, pick)
    extras.require(needs.get(chosen), presets.get(chosen), name, *resets)
    return chosen


def data(
    slot: Slot,
    label: str,
    *,
    placeholder: str | None = None,
    height: int = 120,
    keep: Keep | None = None,
) -> None:
    """A box to paste into, above an upload. While the slot holds a file, that stands in for both.

    `keep` has the settings on the screen that are a preset's defaults, so that they stay.
    """
    slot.source()
    item = slot.item
    text = item.contents.text if item else ""
    if slot.reference and not 0 < len(text) <= controls.LONGEST_TYPED:
        _held_file(slot, label)
        return
    with st.container(key=controls.key(f"{slot.name}.paste-box"), gap="small"):  # see `paste.js`
        controls.text_box(
            slot.name + PASTED,
            label,
            text,
            lambda typed: uploads.attempt(slot.name, lambda: _typed(slot, typed, keep or {})),
            placeholder=placeholder,
            height=height,
        )
        if item:
            if '"' in text or (slot.kind in WITH_SENTENCES and "/" in text):
                _reading_controls(slot, has_encoding=False)
            file_notices.place(_("pasted text"), item)
        uploads.box(slot.name, _("or upload a file"), _taker(slot, keep), labelled=False)
    _other_data(slot)


def upload(slot: Slot, label: str, *, may_be_large: bool = False, take: Take | None = None) -> None:
    """Like `data`, for what cannot be typed. With `take`, the page can refuse a first file."""
    if slot.source():
        _held_file(slot, label)
        return
    uploads.box(slot.name, label, take or _taker(slot))
    _other_data(slot)
    if may_be_large and not server.is_shared():
        layout.note(_("To open a larger one, name it when you start the app: `lmedu FILE`."))


@contextlib.contextmanager
def asking_for_what_is_missing() -> Iterator[None]:
    """In place of the rest of a view, say which file it needs."""
    try:
        yield
    except Missing as missing:
        slot, name = missing.slot, name_in(missing.reference)
        if not name:
            needs = _("**This screen needs data that is not in its link.**")
        elif name == PASTED_NAME:
            needs = _("**This screen needs a pasted text that is not here.**")
        else:
            needs = _("**This screen needs the file** {file}.", file=escape.markdown(name))
        cause = _(
            "The link may be someone else's, or lmedu was restarted, or the data was deleted."
        )
        with st.container(key="missing", width=640):
            st.warning(f"{needs} {cause}")
            uploads.box("missing", _("Upload it"), lambda file: _supply(slot, file))
            _other_data(slot)
            st.button(_("Go on without it"), controls.key("without-it"), on_click=slot.empty)


def _supply(slot: Slot, file: Contents) -> None:
    """The link's settings were meant for this file, so they all stay."""
    state.put(slot.name + FILE, state.workspace().add(slot.kind, file).reference)


def _typed(slot: Slot, text: str, keep: Keep) -> None:
    item, pasted = slot.item, Contents.pasted(text, server.data_limit())
    limits.check_size(_("pasted text"), len(pasted.data), pasted.limit)
    if not text.strip():
        slot.empty()
    elif item and _is_an_edit(item, text):
        slot.fill(state.workspace().change(item, pasted).reference)
    else:
        _taker(slot, keep)(pasted)


def _is_an_edit(item: Item, text: str) -> bool:
    """If not, `text` is new data, and the old text stays in the workspace."""
    boxes_that_hold_it = list(state.work().values.values()).count(item.reference)
    old = item.contents.text
    same_lines = Counter(old.splitlines()) & Counter(text.splitlines())
    in_same_lines = sum(map(len, same_lines.elements()))
    around_one_change = Prefix.similarity(old, text) + Postfix.similarity(old, text)
    is_mostly_the_same = 2 * max(in_same_lines, around_one_change) > max(len(old), len(text))
    return is_mostly_the_same and boxes_that_hold_it == 1


def _taker(slot: Slot, keep: Keep | None = None) -> Take:
    def take(contents: Contents) -> None:
        item = state.workspace().add(slot.kind, contents)
        for name, value in (keep or {}).items():
            state.work().values.setdefault(name, state.spelled(value))
        slot.fill(item.reference)

    return take


def _held_file(slot: Slot, label: str) -> None:
    item, source = slot.item, slot.source()
    stays = _("It stays under *All your data*.") if item else None
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(f"{label}  \n{escape.markdown(slot.title)}")
        _reading_controls(slot)
        with st.popover(_("Replace"), key=controls.key(f"{slot.name}.replace")):
            uploads.box(slot.name, _("Another file"), _taker(slot))
            _other_data(slot)
        st.button(_("Remove"), controls.key(f"{slot.name}.remove"), stays, on_click=slot.empty)
    if source:
        file_notices.place(source.name, item)


def _fitting(slot: Slot, with_current: bool = False) -> dict[str, str]:
    """The title of each item that fits `slot`, by its reference."""
    is_elsewhere = with_current and slot.item is None  # named at launch, or missing
    titles = state.workspace().titles().items()
    fitting = {item.reference: title for item, title in titles if item.kind == slot.kind}
    if is_elsewhere:
        fitting[slot.reference] = slot.title or _("Your data")
    return fitting


def _other_data(slot: Slot) -> None:
    others = _fitting(slot) | {name + slots.NAMED: name for name in named_files.offered()}
    others.pop(slot.reference, None)
    if others:
        label = _("or choose from your data")
        options = {"": label} | others
        controls.menu(f"{slot.name}.other", label, options, "", slot.pick, labelled=False)


def _reading_controls(slot: Slot, has_encoding: bool = True) -> None:
    """The page's form of `ReadOptions`. The readers' messages name this button."""
    with st.popover(_("How to read it"), key=controls.key(f"{slot.name}.reading")):
        if has_encoding:
            encodings = {"auto": _("detect it")} | ENCODINGS
            controls.choice(slot.name + ENCODING, _("Encoding"), encodings)
        controls.choice(
            slot.name + MULTILINE,
            _("In a table, may a cell in quotes run over several lines?"),
            {"auto": _("detect it"), "yes": _("yes"), "no": _("no")},
        )
        if slot.kind in WITH_SENTENCES:
            controls.choice(
                slot.name + TAGS,
                _("The tags of word/tag text"),
                {"auto": _("detect it"), "remove": _("remove them"), "keep": _("keep them")},
            )


def tokenisation(
    name: str, default: Tokenisation = "prose", resets: Sequence[str] = ()
) -> Tokenisation:
    """How to cut the visitor's text into tokens."""
    return controls.choice(name, _("Split the text"), tokenisations(), default, resets=resets)


def tokenisations() -> dict[Tokenisation, str]:
    return {
        "prose": _("as prose (English or Chinese)"),
        "spaces": _("at spaces, a sentence a line"),
        "characters": _("by character"),
    }
