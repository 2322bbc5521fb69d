"""What every view says about a search: its result, what it did not know, and its quantities."""

import html

import streamlit as st

from lmedu.figures.lattice import labels
from lmedu.i18n import _
from lmedu.lattice import Step
from lmedu.samples import chinese
from lmedu.text import escape
from lmedu.ui.kit import screen, show, views
from lmedu.ui.lattice import differences
from lmedu.ui.lattice.presets import TEXTS
from lmedu.ui.lattice.reading import Decoded
from lmedu.ui.lattice.row import Choices

NAMED = 3  # unknown tokens in a warning
ROOM_FOR_RIVAL = 20  # letters, at least


def sentence(now: Decoded) -> str:
    best, rival = now.search.best, now.rival
    if best is None:
        return _no_path(now)
    shown = differences.excerpt(best, rival, now.join, _room_for_best(now))
    values = {
        "best": escape.markdown(shown),
        "score": labels.score(best.score),
        "rival": now.rival_name,
    }
    if rival is None:
        return _("Best path: {best} (**{score}**); {rival} finds no path.", **values)
    if rival.words == best.words:
        return _("Best path: {best} (**{score}**); {rival} finds it too.", **values)
    other = differences.excerpt(rival, best, now.join, _room() - labels.width(shown))
    values |= {"other": escape.markdown(other), "its": labels.score(rival.score)}
    return _("Best path: {best} (**{score}**); {rival} says {other} ({its}).", **values)


def _room() -> int:
    """The letters that the two paths of the answer may take together."""
    return screen.pick(84, 56, 84)


def _room_for_best(now: Decoded) -> int:
    best, rival = now.search.best, now.rival
    if best and rival and rival.words != best.words:
        return _room() - min(ROOM_FOR_RIVAL, labels.width(now.text(rival)))
    return _room()


def _no_path(now: Decoded) -> str:
    tokens, reached = now.search.lattice.tokens, now.search.reached
    return _(
        "**No path**: every way into {token} has probability 0. Choose a model with smoothing, or "
        "check the map.",
        token=escape.markdown(labels.clipped((*tokens, "</s>")[reached], 20)),
    )


def details(now: Decoded, choices: Choices) -> int:
    """Publish the result, and show what the answer has no room for. Return the lines used."""
    _publish(now)
    if choices.model in TEXTS and TEXTS[choices.model].extra:
        views.about(str(chinese.CREDIT))
    best = now.search.best
    if best is None:
        return 0
    show.exports()["best-path.txt"] = now.text(best).encode
    is_long = labels.width(now.text(best)) > _room_for_best(now)
    if is_long:
        with views.result("whole-line"):
            st.html(f'<div class="whole-line">{html.escape(now.text(best))}</div>')
    if now.unknown:
        st.caption(_unknown(now, choices))
    if now.doubtful_tones:
        st.caption(_tones(now))
    return is_long + bool(now.unknown) + bool(now.doubtful_tones)


def _named(now: Decoded, steps: list[Step]) -> str:
    typed = list(dict.fromkeys(map(now.typed_for, steps)))
    named = ", ".join(escape.markdown(labels.clipped(token, 12)) for token in typed[:NAMED])
    return f"{named}, …" if len(typed) > NAMED else named


def _tones(now: Decoded) -> str:
    return _(
        "⚠ **The digit was read as a tone** in {tokens}. For a number, put a space before it.",
        tokens=_named(now, now.doubtful_tones),
    )


def _unknown(now: Decoded, choices: Choices) -> str:
    named = _named(now, now.unknown)
    is_unmapped = now.request.task == "map" and any(step.word == "<unk>" for step in now.unknown)
    if is_unmapped:
        return _("⚠ **Not in the map:** {tokens}. Such a token stands for `<unk>`.", tokens=named)
    if choices.model in TEXTS and TEXTS[choices.model].is_small:
        return _(
            "⚠ **The model knows no word for** {tokens}. Train it on a larger text.", tokens=named
        )
    return _(
        "⚠ **The model knows no word for** {tokens}. The other words are still decided.",
        tokens=named,
    )


def _publish(now: Decoded) -> None:
    best, rival = now.search.best, now.rival
    count = len(now.search.lattice.words)
    views.quantity("candidates", count, _("the number of candidate words"))
    if best:
        views.quantity("best_text", now.text(best), _("the words of the best path"))
        views.quantity("best_score", best.score, _("the score of the best path"))
    if rival and now.request.task == "unspaced":
        views.quantity("longest_match_text", now.text(rival), _("the words of longest match"))
        views.quantity("longest_match_score", rival.score, _("their score"))
    elif rival:
        views.quantity("greedy_text", now.text(rival), _("the words that greedy takes"))
        views.quantity("greedy_score", rival.score, _("their score"))
