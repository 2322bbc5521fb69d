"""The page's formulas: a guess's score, its unknown words and zeros, and where two scores cross."""

import streamlit as st

from lmedu import ctc, ngram
from lmedu.ctc.analysis.tuning import WinningRange
from lmedu.ctc.fusion.scorer import LN10, ZERO_LOG10_PROB
from lmedu.ctc.fusion.shallow import UnknownWords
from lmedu.figures import theme
from lmedu.figures.ctc.parts import clipped
from lmedu.i18n import _
from lmedu.text import escape
from lmedu.ui.kit import cache, show
from lmedu.ui.rescoring.setting import Setting


def symbols() -> str:
    return _sum(_log_prob(_("sound")), rf"\alpha {_log_prob(_('LM'))}", r"\beta\, n")


def score(now: Setting, number: int) -> None:
    rescoring = now.rescoring
    lm_log_prob = rescoring.lm_log_prob[number]
    numbers = _sum(
        f"{rescoring.acoustic[number]:.2f}",
        rf"{now.weight:g} \times {_bracketed(f'{lm_log_prob:.2f}')}",
        rf"{_bracketed(f'{now.bonus:g}')} \times {rescoring.lengths[number]}",
    )
    name = escape.latex(_("score of #{n}", n=number + 1))
    show.formula("score", name, symbols(), numbers, f"{rescoring.scores[number]:.2f}")
    unknown, impossible = _charged_words(now.lm, rescoring.sentences[number])
    if unknown.words or impossible:
        with st.container(key="unknown-words"):
            _charges(unknown, impossible, lm_log_prob)


@cache.cached
def _charged_words(lm: ngram.Model, words: tuple[str, ...]) -> tuple[UnknownWords, tuple[str, ...]]:
    fusion = ctc.Fusion(lm)
    return fusion.unknown_words(words), fusion.impossible_words(words)


def _charges(unknown: UnknownWords, impossible: tuple[str, ...], lm_log_prob: float) -> None:
    """The parts of ln P_LM that are not the model's own probabilities."""
    zero = ZERO_LOG10_PROB * LN10
    rest = lm_log_prob - unknown.charge - len(impossible) * zero
    symbols = rf"\ln P({escape.latex(_('the rest') if impossible else _('known'))})"
    numbers = f"{rest:.2f}"
    if unknown.words:
        named = escape.latex(_("unknown: {words}", words=_listed(unknown.words)))
        symbols += rf" + \ln P({named}) - c \times {escape.latex(_('letters'))}"
        numbers += rf" {unknown.log_prob:+.2f} - {unknown.penalty:.2f} \times {unknown.letters}"
    if impossible:
        named = escape.latex(_("zeros ({words})", words=_listed(impossible)))
        symbols += rf" + {named} \times \ln 10^{{{ZERO_LOG10_PROB:g}}}"
        numbers += rf" + {len(impossible)} \times ({zero:.2f})"
    name = theme.tinted(_log_prob(_("LM")), theme.BLUE)
    show.formula("unknown-words", name, symbols, numbers, f"{lm_log_prob:.2f}")


def _listed(words: tuple[str, ...]) -> str:
    return clipped(", ".join(words), 14)


def crossing(now: Setting, before: WinningRange, after: WinningRange) -> None:
    """The weight at which one guess overtakes another."""
    at_zero = now.rescoring.reweighted(0, now.bonus).scores
    slopes = now.rescoring.lm_log_prob
    old, new = before.winner, after.winner
    name = _("#{new} overtakes #{old} at", new=new + 1, old=old + 1)
    lead = escape.latex(_("lead of #{n} at α = 0", n=old + 1))
    gain = escape.latex(_("lead of #{n} in", n=new + 1))
    show.formula(
        "crossing",
        rf"{escape.latex(name)}\ \alpha",
        rf"\frac{{{lead}}}{{{gain}\ {_log_prob(_('LM'))}}}",
        rf"\frac{{{at_zero[old] - at_zero[new]:.4g}}}{{{slopes[new] - slopes[old]:.4g}}}",
        theme.figures3(after.start),
    )


def _log_prob(source: str) -> str:
    return rf"\ln P_{{{escape.latex(source)}}}"


def _sum(acoustic: str, language: str, bonus: str) -> str:
    return f"{acoustic} + {theme.tinted(language, theme.BLUE)} + {bonus}"


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number
