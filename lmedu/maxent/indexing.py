"""From events to a training set: the cut-off, over-long messages, duplicates and C."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.contexts import BIAS
from lmedu.maxent.events import Events
from lmedu.maxent.gis import Floats
from lmedu.maxent.rows import Ints, Rows

MAX_WEIGHTS = 100_000_000  # predicates x outcomes
LONG = 4  # a message is over-long at this many times the median length
SHORT = 16  # predicates; no message is cut below this


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """What is left of `events` to train on."""

    events: Events
    predicates: tuple[str, ...]
    rows: Rows  # identical events merged
    kept: int  # events with at least one predicate
    c: float
    longest: int  # the event that sets C, as an index into `events`
    notices: tuple[Phrase, ...]

    @property
    def outcomes(self) -> tuple[str, ...]:
        return self.events.outcomes

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.predicates), len(self.outcomes)


def index(events: Events, cutoff: int, shorten_long: bool) -> TrainingSet:
    """Keep the predicates that occur `cutoff` times, and the events that still have one."""
    _check_events(events)
    if shorten_long and events.tokens is not None:
        events = _shorten_long(events)
    predicates, x = _apply_cutoff(events, cutoff)
    kept = np.flatnonzero(np.diff(x.indptr))
    if len(kept) < len(events):
        x = x[kept]
    labels, lengths = events.labels[kept], x @ np.ones(len(predicates))
    if not lengths.any():
        raise InputError(
            "{file}: every value is zero, so there is nothing to learn from", file=events.name
        )
    notices = [*events.notices, *_losses(events, kept, cutoff)]
    longest, c = int(kept[lengths.argmax()]), float(lengths.max())
    notices += _doubts(events, x, lengths, int(events.lines[longest]))
    rows = Rows(x, labels, np.ones(len(kept)), len(events.outcomes)).merged()
    return TrainingSet(events, predicates, rows, len(kept), c, longest, tuple(notices))


def _check_events(events: Events) -> None:
    if not len(events):
        raise InputError(
            "{file} holds no events; give one a line: the outcome, then its predicates",
            file=events.name,
        )
    if (events.labels == events.labels[0]).all():
        raise InputError(
            "{file}: every event has the outcome {outcome!r}; a classifier needs examples of "
            "at least two outcomes",
            file=events.name,
            outcome=events.outcomes[events.labels[0]],
        )
    if len(events) >= 20 and 2 * len(_lone_outcomes(events)) > len(events):
        raise InputError(
            "{file}: most outcomes occur once only, such as {outcome!r}; check which column "
            "holds the label, and whether the file is a table or events",
            file=events.name,
            outcome=_lone_outcomes(events)[0][:40],
        )
    if events.tokens is not None and set(events.predicates) <= {BIAS}:
        raise InputError(
            "{file}: no message has a word in it; check which column holds the text",
            file=events.name,
        )
    if not len(events.ids):
        raise InputError(
            "{file}: no event has a predicate; put spaces between the outcome and its "
            "predicates, or read the file as a table of labelled text",
            file=events.name,
        )


def _lone_outcomes(events: Events) -> list[str]:
    return [events.outcomes[label] for label in np.flatnonzero(np.bincount(events.labels) == 1)]


def _apply_cutoff(events: Events, cutoff: int) -> tuple[tuple[str, ...], csr_array]:
    if cutoff < 0:
        raise InputError("the cut-off must be 0 or more, not {value}", value=cutoff)
    occurrences = np.bincount(events.ids, minlength=len(events.predicates))
    frequent = occurrences >= max(cutoff, 1)
    if not frequent.any():
        raise InputError(
            "{file}: a cut-off of {cutoff} removes every predicate; lower it to {most} or less",
            file=events.name,
            cutoff=cutoff,
            most=int(occurrences.max()),
        )
    predicates = tuple(compress(events.predicates, frequent.tolist()))
    if len(predicates) * len(events.outcomes) > MAX_WEIGHTS:
        raise InputError(
            "{file}: {predicates:,} predicates and {outcomes:,} outcomes need more than "
            "{limit:,} weights; raise the cut-off, and check that the outcome comes first",
            file=events.name,
            predicates=len(predicates),
            outcomes=len(events.outcomes),
            limit=MAX_WEIGHTS,
        )
    return predicates, events.matrix(np.where(frequent, frequent.cumsum() - 1, -1), len(predicates))


def _losses(events: Events, kept: Ints, cutoff: int) -> list[Phrase]:
    if len(kept) == len(events):
        return []
    notices = [
        Phrase(
            "Events left out because they have no predicate at a cut-off of {cutoff}: {count:,}.",
            cutoff=cutoff,
            count=len(events) - len(kept),
        )
    ]
    lost = [events.outcomes[label] for label in np.setdiff1d(events.labels, events.labels[kept])]
    if lost:
        notices.append(
            Phrase(
                "No event is left for these outcomes, so they cannot be learned: {outcomes}.",
                outcomes=", ".join(lost[:10]),
            )
        )
    return notices


def _shorten_long(events: Events) -> Events:
    """Keep only as many words of an over-long message as the longest ordinary one has.

    The step is 1 / C, so one enormous message would slow every weight. Scaling its values down
    instead does harm: it makes many features with tiny counts, whose weights run away.
    """
    sizes = np.diff(events.starts)
    long = sizes > max(LONG * np.median(sizes), SHORT)
    if not long.any():
        return events
    most = int(max(sizes[~long].max(), SHORT))
    kept = np.arange(len(events.ids)) - np.repeat(events.starts[:-1], sizes) < most
    notice = Phrase(
        "Very long messages: {count:,}. Training uses the start of each, up to {most} predicates "
        "instead of {longest:,}, so that they do not raise C and slow every step.",
        count=int(long.sum()),
        most=most,
        longest=int(sizes.max()),
    )
    return replace(
        events,
        ids=events.ids[kept],
        values=events.values[kept],
        starts=np.append(0, np.minimum(sizes, most).cumsum()),
        notices=(*events.notices, notice),
    )


def _doubts(events: Events, x: csr_array, lengths: Floats, line: int) -> list[Phrase]:
    """What is allowed, but seldom meant. `line` holds the longest event."""
    notices, c = [], float(lengths.max())
    if len(events) >= 10 and (lone := _lone_outcomes(events)):
        notices.append(
            Phrase(
                "These outcomes occur once only; check for a title line or a typing error: "
                "{outcomes}.",
                outcomes=", ".join(lone[:10]),
            )
        )
    if c > 100 and (c > 10 * np.median(lengths) or x.data.max() > 100 * np.median(x.data)):
        notices.append(
            Phrase(
                "Line {line} sums to C = {c:g}. Every step is divided by C, so training is slow; "
                "smaller values or shorter events train faster.",
                line=line,
                c=c,
            )
        )
    return notices
