"""A bar for each token of a sentence: its probability, or its surprisal in bits."""

import math
from typing import Any

import plotly.graph_objects as go

from lmedu import ngram
from lmedu.figures import theme
from lmedu.figures.ngram.labels import heading, number, one_form, word_label
from lmedu.i18n import _
from lmedu.language.trace import Token, Trace

BARS = 10  # at most, at a time
WORD = 10  # letters of a word that are always shown
SHORT_WORD = 6  # letters that "2-gram" takes under a shorter word
ROW = 40  # pixels, for a bar that lies sideways

Part = dict[str, Any]


def token_probabilities(
    trace: Trace,
    selected: int | None = None,
    height: int = 250,
    letters: int = 84,
    sideways: bool = False,
) -> go.Figure:
    """A bar for each token, as long as its probability. The arguments are those of `surprisal`."""
    written = one_form(token.prob for token in trace.tokens)
    bars = [(token.prob, written(token.prob)) for token in trace.tokens]
    chart = _Chart(trace, bars, selected, letters, sideways)
    return chart.figure(_("Probability of each token"), height)


def surprisal(
    trace: Trace,
    selected: int | None = None,
    height: int = 250,
    letters: int = 84,
    sideways: bool = False,
) -> go.Figure:
    """A bar for each token, as long as its bits.

    For an n-gram model, each token also has the order of the n-gram that was found.
    `letters` fit side by side under the bars. A longer sentence is shown a part at a time.
    Bars that lie `sideways` set the height themselves.
    """
    costs = [token.surprisal for token in trace.tokens]
    endless = 1.3 * max([1.0, *filter(math.isfinite, costs)])
    bars = [(min(cost, endless), number(cost)) for cost in costs]
    chart = _Chart(trace, bars, selected, letters, sideways)
    for place in chart.places:
        if trace.tokens[place].zero:
            chart.break_bar(place)
    if math.isfinite(trace.entropy):
        bits = theme.figures3(trace.entropy)
        power = f"2<sup>{bits}</sup> = {theme.figures3(trace.perplexity)}"
        chart.mark_level(trace.entropy, [_("mean {bits}", bits=bits), _("perplexity"), power])
    return chart.figure(_("Surprisal in bits, −log₂ P"), height)


class _Chart:
    """`bars` has a length and a text for each token. A click gives its index as `customdata`."""

    def __init__(
        self,
        trace: Trace,
        bars: list[tuple[float, str]],
        selected: int | None,
        letters: int,
        sideways: bool,
    ) -> None:
        self.tokens = trace.tokens
        self.bars = bars
        self.sideways = sideways
        self.place_axis, self.length_axis = "yx" if sideways else "xy"
        self.longest = max((length for length, _text in bars), default=0) or 1
        self.places = _in_sight(trace, bars, selected or 0, math.inf if sideways else letters)
        self.word_length = 12 if sideways else letters // max(len(self.places), 4) - 1
        self.margin = {"l": 8, "r": 8, "t": 28, "b": 8}
        self.shapes: list[Part] = []
        self.notes: list[Part] = []
        self.lines: list[Part] = []
        if selected is not None and selected in self.places:
            band = {"type": "rect", "fillcolor": theme.PALE, "line": {"width": 0}, "layer": "below"}
            band[f"{self.length_axis}ref"] = "paper"
            self._add_shape(band, (selected - 0.48, selected + 0.48), (0, 1))

    def break_bar(self, place: int) -> None:
        """Cut through a bar that has no end."""
        cut = {"type": "line", "line": {"color": theme.WHITE, "width": 9}}
        lengths = (0.72 * self.longest, 0.84 * self.longest)
        self._add_shape(cut, (place - 0.36, place + 0.36), lengths)

    def mark_level(self, length: float, lines: list[str]) -> None:
        """A line across the gaps between the bars. It leaves the bars and their texts free."""
        gaps = [self.places[0] - 1, *self.places]
        places = [end for gap in gaps for end in (gap + 0.33, gap + 0.67, None)]
        level = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
        points = {self.place_axis: places, self.length_axis: [length] * len(places)}
        dots = {"color": theme.GREY, "width": 2, "dash": "2px,3px"}  # a dash would read as a minus
        self.lines.append(level | points | {"line": dots})
        if self.sideways:
            below = {"x": 1, "y": 0, "xref": "paper", "yref": "paper", "yanchor": "top"}
            self.notes.append(below | {"text": "{}; {} {}".format(*lines), "xanchor": "right"})
            self.margin["b"] = 30
        else:
            beside = {"x": 1.005, "xref": "paper", "y": length, "xanchor": "left", "align": "left"}
            self.notes.append(beside | {"text": "<br>".join(lines)})
            self.margin["r"] = 104

    def figure(self, title: str, height: int) -> go.Figure:
        first, last = self.places[0], self.places[-1]
        if len(self.places) < len(self.tokens):
            part = {"first": first + 1, "last": last + 1, "count": len(self.tokens)}
            title = _("{title} ({first} to {last} of {count})", title=title, **part)
        ends = [first - 0.55, last + 0.55]
        place_axis = {
            "tickvals": self.places,
            "ticktext": [_tick(self.tokens[place], self.word_length) for place in self.places],
            "tickangle": 0,
            "range": ends[::-1] if self.sideways else ends,
            "showgrid": False,
            "zeroline": False,
        }
        room = self.longest * (1.4 if self.sideways else 1.3)
        axes: dict[str, Any] = {
            f"{self.place_axis}axis": place_axis,
            f"{self.length_axis}axis": {"visible": False, "range": [0, room]},
        }
        return theme.figure(
            [self._bars(), *self.lines, self._click_targets(room)],
            height=60 + ROW * len(self.places) if self.sideways else height,
            barmode="overlay",
            shapes=self.shapes,
            annotations=[*self.notes, heading(title)],
            margin=self.margin,
            **axes,
        )

    def _add_shape(
        self, shape: Part, places: tuple[float, float], lengths: tuple[float, float]
    ) -> None:
        for axis, (start, end) in ((self.place_axis, places), (self.length_axis, lengths)):
            shape |= {f"{axis}0": start, f"{axis}1": end}
        self.shapes.append(shape)

    def _trace(self, lengths: list[float]) -> Part:
        return {
            "type": "bar",
            "orientation": "h" if self.sideways else "v",
            self.place_axis: self.places,
            self.length_axis: lengths,
            "customdata": self.places,
        }

    def _bars(self) -> Part:
        lengths, texts = zip(*(self.bars[place] for place in self.places))
        fills, edges, hatching = zip(*(_look(self.tokens[place]) for place in self.places))
        pattern = theme.hatched()["pattern"] | {"shape": hatching}
        return self._trace(list(lengths)) | {
            "width": 0.62,
            "marker": {"color": fills, "line": {"color": edges, "width": 1.5}, "pattern": pattern},
            "text": texts,
            "textposition": "outside",
            "constraintext": "none",
            "cliponaxis": False,
            "hoverinfo": "skip",
        }

    def _click_targets(self, length: float) -> Part:
        """Invisible bars of full length, so that a very short bar can be clicked too."""
        invisible = {"color": "rgba(0,0,0,0)", "line": {"width": 0}}
        return self._trace([length] * len(self.places)) | {"marker": invisible, "hoverinfo": "none"}


def _in_sight(
    trace: Trace, bars: list[tuple[float, str]], selected: int, letters: float
) -> list[int]:
    """The indices of the tokens around the selected one that there is room for."""
    texts = [*(token.word for token in trace.tokens), *(text for _length, text in bars)]
    widest = min(WORD, max(SHORT_WORD, *map(len, texts)))
    room = max(1, int(min(BARS, letters / (1 + widest))))
    first = max(0, min(selected // room * room, len(bars) - room))
    return list(range(first, min(first + room, len(bars))))


def _look(token: Token) -> tuple[str, str, str]:
    """Fill, edge and hatching. A bar is hatched if the whole n-gram was not found."""
    if token.unknown:
        return theme.WHITE, theme.GREY, ""
    if token.zero:
        return theme.GREY, theme.GREY, ""
    if isinstance(token, ngram.Token) and token.order <= len(token.context):
        return theme.VERMILION, theme.VERMILION, "/"
    return theme.BLUE, theme.BLUE, ""


def _tick(token: Token, length: int) -> str:
    if token.unknown:
        source = _("unknown")
    elif token.zero:
        source = _("P = 0")
    elif isinstance(token, ngram.Token):
        source = _("{n}-gram", n=token.order) if token.order else _("unseen")
    else:
        source = ""
    return f"<b>{word_label(token.word, length)}</b><br>{source}"
