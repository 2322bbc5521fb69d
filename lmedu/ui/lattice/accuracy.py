"""*How often right?*: each method's score on held-out text, and on a few everyday sentences."""

import html
from itertools import accumulate

import pandas as pd
import streamlit as st

from lmedu.figures import lattice as figures
from lmedu.figures.theme import figures3
from lmedu.i18n import _
from lmedu.lattice import Accuracy
from lmedu.samples import chinese
from lmedu.text import Corpus, escape
from lmedu.ui.kit import cache, controls, extras, jobs, layout, screen, show, state, stepping, views
from lmedu.ui.lattice import own_test, terms
from lmedu.ui.lattice.presets import TEXTS
from lmedu.ui.lattice.trials import TRIALS, Stage, Trial

Words = tuple[str, ...]

_shares = cache.cached_per_language(figures.shares)


def view() -> views.View:
    words = terms.of("n-gram", "held out", "longest", "f")
    question = _("How much does more context help?")
    return views.View(_("How often right?"), question, _draw, words, opened_by=("test", "method"))


def _draw() -> None:
    for_test, for_sentence, for_text = views.control_row(9, 6, 3)
    with for_test:
        options = {name: trial.label for name, trial in TRIALS.items()}
        task = state.work().values.get("task")
        usual = task if task in TRIALS else None
        name = controls.choice(
            "test", _("Input"), options, usual, style="buttons", resets=["meant"]
        )
    trial, text = TRIALS[name], TEXTS[TRIALS[name].text]
    with for_sentence:
        label = _("A sentence of your own, as it should come out")
        own = controls.line("meant", label, placeholder=trial.examples[0])
    with for_text:
        own_test.box(trial)
    extras.require(text.extra, text.label, "test", "meant", "task", "typed", "model")
    test = own_test.sentences(trial)
    if (stages := jobs.result_of("trial", trial.run, test, waiting=_wait)) is None:
        return
    views.answer(_answer(trial, stages, is_own=test is not None))
    _publish(stages)
    sentences = trial.examples if test is None else own_test.examples(test, trial)
    if trial.meant(stages[0], own):
        sentences = (own, *sentences)[: len(trial.examples)]
    shares = {stage.name: stage.share for stage in stages}
    with stepping.stepper("method", len(stages), seconds=2.5) as stepper:
        for_bars, for_lines = st.columns([2, 3], gap="medium")
        with for_bars:
            stepper.chart(
                "shares",
                lambda index: _shares(shares, index, str(trial.measure)),
                height=screen.pick(270, 290, 200),
            )
        with for_lines:
            stepper.part(lambda index: _lines(trial, stages[index], sentences))
        stepper.bar()
        stepper.caption(lambda index: _caption(stages[index]))
        stepper.part(lambda index: _formula(stages[index]))
    layout.note(_source(trial) if test is None else _own_source(trial, test, stages[0]))
    table = [{"method": stage.name, "share": stage.share} | vars(stage.scores) for stage in stages]
    show.exports()["shares.csv"] = lambda: show.as_csv(pd.DataFrame(table))


def _wait(done: list[float]) -> None:
    doing = _("Searching every test sentence…") if done else _("Training the models…")
    st.progress(max(done, default=0.0), doing)


def _answer(trial: Trial, stages: list[Stage], is_own: bool) -> str:
    results = " → ".join(f"{stage.name} **{figures3(stage.share)}**" for stage in stages)
    if is_own:
        return _("The {measure} in your text: {results}.", measure=trial.measure, results=results)
    return _("The {measure}: {results}.", measure=trial.measure, results=results)


def _lines(trial: Trial, stage: Stage, sentences: tuple[str, ...]) -> None:
    gap = trial.gap
    rows = [f"<tr><th>{_('meant')}</th><th>{stage.name}</th><th></th></tr>"]
    for sentence in sentences:
        meant = trial.meant(stage, sentence)
        found = trial.found(stage, meant)
        right = set(_placed(meant))
        marked = (_marked(word, (at, word) in right) for at, word in _placed(found))
        cells = html.escape(gap.join(meant)), gap.join(marked), "✓" * (found == meant)
        rows.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    box = '<div class="plain-table example-lines">'
    st.html(f"{box}<table>{''.join(rows)}</table></div>")


def _marked(word: str, is_right: bool) -> str:
    return html.escape(word) if is_right else f'<u class="wrong-word">{html.escape(word)}</u>'


def _placed(words: Words) -> list[tuple[int, str]]:
    """Each word, after the number of characters before it."""
    return list(zip(accumulate(map(len, words), initial=0), words))


def _caption(stage: Stage) -> str:
    if not stage.order:
        return _("Longest match knows the words, but not how likely they are.")
    if stage.order == 1:
        return _("A 1-gram prefers common tokens, and ignores their neighbours.")
    if stage.order == 2:
        return _("A 2-gram also sees the token before each one.")
    return _("A 3-gram sees the two tokens before each one.")


def _formula(stage: Stage) -> None:
    scores, result = stage.scores, figures3(stage.share)
    if isinstance(scores, Accuracy):
        symbols = rf"{escape.latex(_('right'))} \,/\, {escape.latex(_('all'))}"
        right, total = (escape.latex(f"{count:,}") for count in (scores.right, scores.total))
        show.formula("share", symbols, rf"{right} \,/\, {total}", result)
        return
    precision, recall = figures3(scores.precision), figures3(scores.recall)
    numbers = rf"2 \times {precision} \times {recall} \,/\, ({precision} + {recall})"
    show.formula("share", "F", r"2PR \,/\, (P + R)", numbers if scores.right else "", result)


def _source(trial: Trial) -> str:
    if TEXTS[trial.text].extra:
        held_out = _("Kneser-Ney models, tested on the corpus's last twentieth, which is held out.")
        return f"{held_out} {chinese.CREDIT}"
    return _(
        "Kneser-Ney models of the State of the Union up to 2020, tested on sentences from later "
        "speeches."
    )


def _own_source(trial: Trial, test: Corpus, stage: Stage) -> str:
    state_of_the_union = _("Kneser-Ney models of the State of the Union up to 2020.")
    origin = chinese.CREDIT if TEXTS[trial.text].extra else state_of_the_union
    return f"{own_test.summary(test, stage.lm)} {origin}"


def _publish(stages: list[Stage]) -> None:
    for stage in stages:
        name = f"share_{stage.order}" if stage.order else "share_longest_match"
        views.quantity(name, stage.share, _("the test's result for: {method}", method=stage.name))
