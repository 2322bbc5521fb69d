"""*Which model wrote it?*: Bayes' rule for one text, and its accuracy on a labelled set."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from lmedu.figures import compare as figures
from lmedu.figures.ngram.labels import number
from lmedu.i18n import _
from lmedu.language.comparison.authorship import Accuracy, Attribution
from lmedu.language.latex import decimal
from lmedu.text import escape
from lmedu.ui.compare import candidates, quantities, terms, work
from lmedu.ui.compare.candidates import EXAMPLES, NO_TRAINING, SETS, Pairs, Scored, Training
from lmedu.ui.compare.plans import NAMES, Plans
from lmedu.ui.compare.row import Pair
from lmedu.ui.kit import cache, controls, inputs, layout, screen, show, slots, state, views
from lmedu.ui.kit.parsers import Within

MOST_TERMS = 4  # of a sum that is written out
MOST_TESTED = 2000


@dataclass(frozen=True)
class Task:
    """The models are those of the `plans`, or else one for each label of `training`."""

    plans: Plans
    training: Training
    test: Pairs
    usual_text: str

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES if self.plans else tuple(self.training.texts)

    @property
    def value(self) -> str:
        """The name of the text in the link. A and B read the sentence of the other views."""
        return "sentence" if self.plans else "message"

    def text(self) -> str:
        return state.get(self.value, self.usual_text, str).replace("\n", " ")[
            : controls.LINE_LENGTH
        ]

    def priors(self) -> tuple[float, ...]:
        """The first model has the link's, and the others share the rest."""
        others = len(self.names) - 1
        first = state.get("prior", 1 / len(self.names), Within(float, 0.0, 1.0))
        return (first, *[(1 - first) / others] * others)

    def scored(self, lines: tuple[str, ...], name: str = "work") -> Scored | None:
        arguments = self.plans, lines, self.training
        size = self.training.bytes
        return work.result_of(candidates.scored, *arguments, name=name, training_bytes=size)


def task_of(pair: Pair) -> Task:
    among = slots.chosen("among", SETS, EXAMPLES)
    if among == "sides":
        plans = pair.plans()
        return Task(plans, NO_TRAINING, candidates.held_out(plans), pair.usual_sentence())
    if among in SETS:
        return Task((), *candidates.split(among), SETS[among][1])
    source = EXAMPLES.needed()
    pairs = candidates.read_pairs(source)
    if {label for label, _text in pairs} <= set(NAMES) and pairs:
        return Task(pair.plans(), NO_TRAINING, pairs, pairs[0][1])
    training, test = candidates.split(source)
    return Task((), training, test, (test or pairs)[0][1])


def view() -> views.View:
    words = terms.of("bayes", "surprisal", "unknown")
    question = _("Which model wrote it?")
    return views.View(question, question, _draw, words, opened_by=["among", "prior", "message"])


def _draw() -> None:
    pair = Pair()
    for_text, for_models, for_prior = views.control_row(5, 3, 3)
    with for_models:
        labels = {name: label for name, (label, _text) in SETS.items()}
        inputs.picker("among", _("Choose among"), labels, EXAMPLES, resets=["prior", "message"])
    task = task_of(pair)
    with for_text:
        controls.line(task.value, _("Text"), task.usual_text, resets=["word"])
    with for_prior:
        label = _("Prior of {name}", name=escape.markdown(task.names[0][:16]))
        controls.slider("prior", label, 1 / len(task.names), 0.0, 1.0, 0.01)
    if (scored := task.scored((task.text(),))) is None:
        return
    (answer,) = scored.answers(task.priors())
    views.answer(_answer(answer))
    quantities.of_author(answer)
    show.exports()["posteriors.csv"] = lambda: show.as_csv(answer.to_frame())
    left, right = st.columns(2, gap="medium")
    with left:
        height = min(screen.pick(270, 250, 240), 70 + 60 * len(task.names))
        show.chart("posteriors", figures.posteriors(answer), height=height)
    with right:
        _accuracy(task)
    if answer.best is not None:
        show.formula("bayes", *_formula(answer))
    if task.plans:
        st.caption(" · ".join(map(escape.markdown, pair.titles)))
    else:
        layout.note(
            _(
                "Each label has a trigram model of characters. It is trained on four in five of "
                "the label's examples, and tested on the others."
            )
        )


def _answer(answer: Attribution) -> str:
    if answer.best is None:
        return show.markdown(answer.notices[0])
    best = answer.names.index(answer.best)
    return _(
        "Most probably {name}: its probability goes from {prior} before reading to "
        "**{posterior}** after.",
        name=escape.markdown(answer.best[:30]),
        prior=number(answer.priors[best]),
        posterior=number(answer.posteriors[best]),
    )


def _formula(answer: Attribution) -> tuple[str, ...]:
    order = sorted(range(len(answer.names)), key=lambda model: -answer.posteriors[model])
    products = [
        rf"{decimal(answer.priors[model], 2)} \cdot 2^{{-{decimal(answer.bits[model], 3)}}}"
        for model in order
    ]
    most = screen.pick(MOST_TERMS, 3, 2)
    total = " + ".join(products[:most] + [r"\ldots"] * (len(products) > most))
    text = rf"\text{{{_('text')}}}"
    return (
        rf"P({escape.latex(answer.names[order[0]][:12])} \mid {text})",
        rf"\frac{{P(m)\,P({text} \mid m)}}{{\sum P(m)\,P({text} \mid m)}}",
        rf"\frac{{{products[0]}}}{{{total}}}",
        decimal(answer.posteriors[order[0]], 3),
    )


def _accuracy(task: Task) -> None:
    if not task.test:
        st.caption(_("For an accuracy, give more labelled texts under *Your data*."))
        return
    labels, lines = zip(*task.test[:: 1 + (len(task.test) - 1) // MOST_TESTED])
    if (scored := task.scored(lines, "labelled")) is None:
        return
    checked = _checked(scored, labels, task.priors())
    quantities.of_accuracy(checked.accuracy)
    right = len(labels) - len(checked.mistakes)
    summary = _(
        "On labelled texts, accuracy is {right:,} / {count:,} = **{share:.0%}**.",
        right=right,
        count=len(labels),
        share=checked.accuracy,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        views.result("accuracy").markdown(summary)
        if checked.mistakes:
            with st.popover(_("Mistakes"), key=controls.key("mistakes")):
                rows = [(labels[i], checked.answers[i].best, lines[i]) for i in checked.mistakes]
                columns = [_("label"), _("chosen"), _("text")]
                show.table("mistakes", pd.DataFrame(rows, columns=columns))
    show.table("confusions", _confusions(checked), height=screen.pick(200, 245, 260))


def _confusions(checked: Accuracy) -> pd.DataFrame:
    rows = [(name, *row) for name, row in zip(checked.names, checked.confusions)]
    frame = pd.DataFrame(rows, columns=[_("label ↓, chosen →"), *checked.names, _("no answer")])
    return frame if any(row[-1] for row in rows) else frame.iloc[:, :-1]


_checked = cache.cached(Scored.accuracy)
