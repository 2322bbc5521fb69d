"""The view's answer, and the formula behind each bar."""

from lmedu import ctc
from lmedu.ctc.analysis.counting import ErrorCounts
from lmedu.figures import theme
from lmedu.figures.ctc.error_rates import Bar, percent
from lmedu.i18n import _
from lmedu.text import escape
from lmedu.ui.kit import show


def answer(result: ctc.Evaluation) -> str:
    errors = result.errors
    values = {
        "rate": percent(errors.rate),
        "errors": errors.count,
        "length": errors.length,
        "count": len(result.outcomes),
    }
    if result.unit == "words":
        total = _(
            "Over {count:,} utterances the word error rate is **{rate}**, or {errors:,} in "
            "{length:,} words.",
            **values,
        )
    else:
        total = _(
            "Over {count:,} utterances the character error rate is **{rate}**, or {errors:,} in "
            "{length:,} characters.",
            **values,
        )
    search, model = result.causes.get("search error"), result.causes.get("model error")
    if not (search or model) or "not in the list" in result.causes:
        return total
    blame = _(
        "The search is to blame for **{search:,}**, and the models for **{model:,}**.",
        search=search.errors if search else 0,
        model=model.errors if model else 0,
    )
    return f"{total} {blame}"


def answer_for_two(comparison: ctc.Comparison) -> str:
    totals = _(
        "The error rate is **{first}**, against **{second}** for the second system. They disagree "
        "on {different:,} of {count:,} utterances.",
        first=percent(comparison.first.errors.rate),
        second=percent(comparison.second.errors.rate),
        different=len(comparison.disagreements),
        count=len(comparison.gaps),
    )
    if not comparison.interval.is_known or not comparison.interval.difference:
        return totals
    if comparison.interval.excludes_zero and comparison.interval.has_enough_items:
        return f"{totals} {_('The difference is more than chance.')}"
    return f"{totals} {_('The difference could be chance.')}"


def formula(bar: Bar, result: ctc.Evaluation, comparison: ctc.Comparison | None) -> None:
    if bar.name == "second" and comparison:
        _difference(comparison)
    elif bar.name in ("words", "characters"):
        _total(bar, result.words if bar.name == "words" else result.characters)
    elif bar.name == "unknown" and result.unknown_and_known:
        unknown, known = result.unknown_and_known
        aside = _(
            "({lacking} of {count:,} such words are wrong, and {others} of the others)",
            lacking=percent(unknown.rate),
            count=unknown.length,
            others=percent(known.rate),
        )
        _part(bar, _("errors on such words"), aside if unknown.length else "")
    else:
        _part(bar, _counted().get(bar.name, bar.label))


def _counted() -> dict[str, str]:
    """What stands above the line in a bar's fraction."""
    return {
        "search error": _("errors where the reference scores higher"),
        "model error": _("errors where the reference scores no higher"),
        "not in the list": _("errors where the list lacks the reference"),
        "failed": _("length of the utterances that failed"),
        "oracle": _("errors of the best text in each list"),
    }


def _over_length(above: str) -> str:
    return _fraction(above, escape.latex(_("length of the references")))


def _fraction(above: object, below: object) -> str:
    """The unseen rule keeps the lines apart on a phone."""
    return rf"\rule[-1.1em]{{0pt}}{{2.7em}}\frac{{{above}}}{{{below}}}"


def _result(rate: float, colour: str = theme.BLUE) -> str:
    return theme.tinted(escape.latex(percent(rate)), colour)


def _total(bar: Bar, counts: ErrorCounts) -> None:
    kinds = " + ".join(map(escape.latex, [_("substituted"), _("deleted"), _("inserted")]))
    edits = f"{counts.substitutions} + {counts.deletions} + {counts.insertions}"
    numbers = _fraction(edits, counts.length)
    show.formula(
        "rate", escape.latex(bar.label), _over_length(kinds), numbers, _result(bar.share.rate)
    )


def _part(bar: Bar, counted: str, aside: str = "") -> None:
    numbers = _fraction(bar.share.errors, bar.share.length)
    result = _result(bar.share.rate, theme.INK) + _aside(aside)
    show.formula("rate", _over_length(escape.latex(counted)), numbers, result)


def _aside(text: str) -> str:
    """In small pieces, so that it can wrap."""
    return r"\quad " + r"\ \allowbreak ".join(map(escape.latex, text.split())) if text else ""


def _difference(comparison: ctc.Comparison) -> None:
    first, second, interval = comparison.first.errors, comparison.second.errors, comparison.interval
    errors = " - ".join(map(escape.latex, [_("errors of the first"), _("errors of the second")]))
    numbers = _fraction(f"{first.count} - {second.count}", first.length)
    result = _result(interval.difference, theme.VERMILION)
    if interval.is_known:
        bounds = {"low": percent(interval.low), "high": percent(interval.high)}
        result += _aside(_("(95% interval: {low} to {high})", **bounds))
    show.formula("rate", _over_length(errors), numbers, result)
