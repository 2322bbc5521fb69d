"""*Code*: the functions that gave this sentence its perplexity, and the same in a notebook."""

from pathlib import Path

from lmedu import ngram
from lmedu.i18n import _
from lmedu.samples.chinese_texts import TEXTS
from lmedu.text import Upload
from lmedu.ui.kit import code_view, snippets, views
from lmedu.ui.ngram import chinese
from lmedu.ui.ngram import code as ngram_code
from lmedu.ui.sentence import checks, drawing_code, lesson, scores
from lmedu.ui.sentence.answer import asking
from lmedu.ui.sentence.answer import code as answer_code
from lmedu.ui.sentence.choices import Choices
from lmedu.ui.sentence.settings import Row


def draw() -> None:
    lessons = {
        "trace": (_("Trace"), lambda: _draw("trace")),
        "generate": (_("Generate"), lambda: _draw("generate")),
        "test": (_("Test text"), lambda: _draw("test")),
        "answer": (_("Check my answer"), answer_code.draw),
    }
    code_view.one_of(lessons, {"answer": asking.VALUES})


def _draw(subject: str) -> None:
    row = Row()
    choices = row.with_sentence().choices if subject == "trace" else row.choices
    lm = choices.model()
    if (corpus := choices.corpus()) is None:
        lines = _loading(choices, lm)
    else:
        imports, reading = ngram_code.reading(corpus, choices.source, choices.preset)
        lines = [f"from lmedu import {imports}", "", *chinese.comments(choices.preset)]
        lines.append(f"corpus = {reading}")
        lines += ngram_code.training(choices.settings)
    if subject == "generate":
        drawing_code.draw(choices, lines)
        return
    if subject == "test":
        _draw_test(choices, lines)
        return
    trace = choices.trace()
    is_cut_alike = lm.cut(choices.sentence.strip(" ")) == trace.sentence
    sentence = choices.sentence if is_cut_alike else list(trace.sentence)
    lines += [f"trace = lm.explain({sentence!r})", "print(trace)"]
    code_view.draw(lesson.steps(lm, trace), "\n".join(lines), str(trace))


def _draw_test(choices: Choices, lines: list[str]) -> None:
    if (test := checks.given_text(choices, has_example=True)) is None:
        views.answer(_("Paste or upload a text that the model was not trained on."))
        return
    source = checks.TEST.given()
    if source is None or choices.preset in TEXTS:  # the page has cut these itself
        cut = "\n".join(map(" ".join, test))
        reading = f"text.parse({cut!r})"
    else:
        reading = ngram_code.reading(test, source).expression
    imports = lines[0] if lines[0].endswith("text") else f"{lines[0]}, text"
    code = [imports, *lines[1:], f"test = {reading}", "print(lm.evaluate(test))"]
    evaluation = scores.evaluated(choices.model(), test)
    code_view.draw(lesson.steps(choices.model(), evaluation), "\n".join(code), str(evaluation))


def _loading(choices: Choices, lm: ngram.Model) -> list[str]:
    """Lines that open the visitor's model file as `lm`."""
    given = choices.source
    file = snippets.source(given if isinstance(given, Upload) else Path(given or ""))
    imports = "ngram, text" if file.startswith("text.") else "ngram"
    lines = [f"from lmedu import {imports}", "", f"lm = ngram.load({file})"]
    if choices.asks_tokens() and lm.tokens != "spaces":
        lines.append(f"lm = lm.with_tokens({lm.tokens!r})")
    if not lm.convention.pads_fully:
        lines.append(f"lm = lm.with_convention({lm.convention.name!r})")
    return lines
