"""The examples that all views share: a preset or the visitor's data, and the part held out."""

from collections import Counter

import streamlit as st

from lmedu.i18n import _
from lmedu.samples.chinese import REVIEWS_CREDIT
from lmedu.text import escape
from lmedu.ui.kit import controls, extras, inputs, slots, state, views
from lmedu.ui.kit.parsers import Within
from lmedu.ui.maxent import reading, runs

SMALL = ("umbrella", "umbrella-zh", "separable")
SHARES, SEEDS = (0.0, 0.5), (0, 9999)
_NEEDS_NO_PRESET = ("tab", "c", "phrase", "long")


def start_small() -> None:
    """Open on the smallest example at its first step, unless the link means another.

    A link that says how to train or what to classify, but names no preset, means the spam filter
    at its last step. Such links are in use, so the small example is written into the link.
    """
    values = state.work().values
    about_a_run = [
        name
        for name in values
        if name not in _NEEDS_NO_PRESET and not name.startswith(("fact", "try."))
    ]
    is_new = values.get("tab") in (None, "why", "hand", "gis") and not about_a_run
    if is_new and not reading.EXAMPLES.is_filled:
        values.update(preset="umbrella", step="1")
    elif values.get("tab") == "faster":  # this view has examples of its own
        chosen()


def names() -> dict[str, str]:
    return {
        "umbrella": _("Eight days"),
        "umbrella-zh": _("Eight days, Chinese"),
        "separable": _("Four messages"),
        "spam": _("Spam filter"),
        "chinese": _("Spam filter, Chinese"),
        "century": _("Which century?"),
        "reviews": _("Real reviews, Chinese"),
    }


def title() -> str:
    """What the examples on the screen are called, as Markdown."""
    return names().get(chosen()) or escape.markdown(reading.EXAMPLES.title)


def chosen() -> str:
    """The preset. The default goes into the link too, so that `start_small` leaves it alone."""
    preset = slots.chosen("preset", names(), reading.EXAMPLES, default="spam")
    if preset == "spam" and state.work().values:
        state.work().values["preset"] = preset
    return preset


def control() -> None:
    own, resets = reading.EXAMPLES, runs.OF_THE_DATA
    inputs.picker(
        "preset", _("Preset"), names(), own, default=chosen(), resets=resets, needs=runs.NEEDS
    )


def data() -> runs.Data:
    preset = chosen()
    extras.require(runs.NEEDS.get(preset), names().get(preset), "preset", *runs.OF_THE_DATA)
    source = reading.chosen(reading.EXAMPLES.needed()) if preset == "own" else preset
    share = state.get("held_out", runs.HELD_OUT, Within(float, *SHARES))
    seed = state.get("seed", 0, Within(int, *SEEDS))
    return runs.Data(source, share, seed)


def split_controls() -> None:
    resets = runs.OF_THE_SPLIT
    label = _("Held-out share, of {count} or more examples", count=runs.FEWEST_TO_SPLIT)
    controls.slider("held_out", label, runs.HELD_OUT, *SHARES, 0.05, resets=resets)
    controls.number("seed", _("Seed of the split"), 0, *SEEDS, resets=resets)


def origin(data: runs.Data) -> str:
    """Where a preset comes from."""
    if data.source in ("spam", "chinese"):
        return _("The messages are model-written.")
    if data.source == "reviews":
        return str(REVIEWS_CREDIT)
    if data.source == "century":
        return _("Sentences from State of the Union addresses, 2,000 a century at most.")
    return _("The examples are made up.") if data.source in SMALL else ""


def list_examples(data: runs.Data) -> None:
    """A small preset is shown in full, so that its counts can be checked by eye."""
    if data.source not in SMALL:
        return
    events = runs.events_of(data.source)
    counts = Counter(
        f"{events.context(event)} → {events.outcomes[label]}"
        for event, label in enumerate(events.labels)
    )
    listed = "; ".join(text + (f" ×{count}" if count > 1 else "") for text, count in counts.items())
    with views.given("examples"):
        st.caption(_("The {count} examples: {listed}.", count=len(events), listed=listed))
