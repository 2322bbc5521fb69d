"""*Code*: the functions behind each view, and the same result in a notebook."""

from lmedu import ngram
from lmedu.i18n import _
from lmedu.language.comparison.authorship import bayes_rule
from lmedu.language.comparison.bootstrap import paired_bootstrap
from lmedu.language.comparison.cost import read
from lmedu.language.models.fitting import em_step
from lmedu.neural import named
from lmedu.ui.compare import authors, candidates, work
from lmedu.ui.compare.plans import NAMES, Plan, Plans, scores_end
from lmedu.ui.compare.row import Pair
from lmedu.ui.kit import code_view, controls, snippets
from lmedu.ui.kit.code_view import Step
from lmedu.ui.kit.items import Recipe
from lmedu.ui.ngram import chinese
from lmedu.ui.ngram import code as ngram_code


def draw() -> None:
    pair = Pair()
    subjects = {
        "sentence": _("One sentence"),
        "test": _("A test set"),
        "mix": _("Mix them"),
        "authors": _("Which model wrote it?"),
    }
    with pair.row():
        subject = controls.choice("code", _("The code of"), subjects)
    if subject == "authors":
        _authors(authors.task_of(pair))
    elif subject == "mix":
        _mix(pair.plans(), pair.test_lines())
    elif subject == "test":
        _compare(pair.plans(), pair.test_lines(), is_one=False)
    else:
        _compare(pair.plans(), (pair.sentence(),), is_one=True)


def _compare(plans: Plans, lines: work.Lines, is_one: bool) -> None:
    if (comparison := work.result_of(work.compared, plans, lines)) is None:
        return
    code = [*_models(plans), f"lines = {list(comparison.lines)!r}"]
    code.append(f"result = language.compare(models, lines{_end(plans)})")
    if is_one:
        code.append("print(result.sentence(0))")
        code_view.draw([_reading()], "\n".join(code), str(comparison.sentence(0)))
        return
    caption = _("Draw the sentences again and again, to see how much the difference varies.")
    notation = {
        "first, second": _("each sentence's bits under the two models"),
        "sizes": _("bytes"),
    }
    steps = [_reading(), *[Step(paired_bootstrap, caption, notation)] * bool(comparison.behind)]
    code_view.draw(steps, "\n".join([*code, "print(result)"]), str(comparison))


def _mix(plans: Plans, lines: work.Lines) -> None:
    if (fitted := work.result_of(work.fitted, plans, lines)) is None:
        return
    code = [*_models(plans), f"lines = {list(work.as_scored(fitted.models, lines, plans))!r}"]
    code.append(f"print(language.fit_mix(models, lines{_end(plans)}))")
    caption = _("One step of EM. It is repeated until the weights stop moving.")
    step = Step(em_step, caption, {"weights": "λ, 1 − λ"})
    code_view.draw([step], "\n".join(code), str(fitted))


def _authors(task: authors.Task) -> None:
    if (scored := task.scored((task.text(),))) is None:
        return
    (answer,) = scored.answers(task.priors())
    code = _models(task.plans) if task.plans else _per_label(task.training)
    code.append(f"classifier = language.Classifier(models, {answer.priors!r}{_end(task.plans)})")
    code.append(f"print(classifier.explain({answer.text!r}))")
    caption = _("Bayes' rule turns the priors and the bits into posteriors.")
    code_view.draw([_reading(), Step(bayes_rule, caption)], "\n".join(code), str(answer))


def _reading() -> Step:
    caption = _("Each model cuts the text in its own way, and pays in bits for all of it.")
    notation = {
        "token_bits": _("the surprisal of each token"),
        "spelling": _("8 bits for each byte of an unknown word, and 8 to end it"),
        "restoring": _("8 bits for each byte that the model's cutting drops"),
    }
    return Step(read, caption, notation)


def _end(plans: Plans) -> str:
    return "" if scores_end(plans) else ", end=False"


def _models(plans: Plans) -> list[str]:
    """Lines that put both models into `models`."""
    networks = list(dict.fromkeys(plan.network for plan in plans if plan.network))
    code = [f"from lmedu import language, {'neural, ' * bool(networks)}ngram, text"]
    if any(plan.sample for plan in plans):
        code.append("from lmedu.samples import compare as samples")
    code += ["", "models = {}"]
    variables = dict(zip(networks, ("transformer", "other")))
    for network, variable in variables.items():
        code.append(f"{variable} = neural.load({named.label_of(network)!r})")
    for name, plan in zip(NAMES, plans):
        transformer = variables.get(plan.network, "")
        if plan.is_transformer:
            code.append(f"models[{name!r}] = {transformer}")
        else:
            code += [*_model(plan, transformer), f"models[{name!r}] = lm"]
    return code


def _model(plan: Plan, transformer: str) -> list[str]:
    """Lines that make one model as `lm`."""
    tokens = f"{transformer}.tokens" if transformer else repr(plan.tokens)
    if plan.source is None:
        corpus = f"corpus = samples.corpus({plan.sample!r}, {tokens})"
        return [*chinese.comments(plan.sample), corpus, *ngram_code.training(plan.settings)]
    file = snippets.source(plan.source)
    if plan.opened is None:
        return [f"corpus = text.read({file}, {tokens})", *ngram_code.training(plan.settings)]
    if not isinstance(plan.opened, ngram.Model):
        contexts = f", contexts={plan.contexts!r}" if plan.contexts else ""
        return [f"lm = language.read_table({file}, tokens={tokens}{contexts})"]
    code = [f"lm = ngram.load({file})"]
    if isinstance(plan.source, Recipe):
        code.insert(0, "# Download this model under All your data.")
    if plan.opened.tokens == plan.tokens != "spaces":
        code.append(f"lm = lm.with_tokens({tokens})")
    return code


def _per_label(training: candidates.Training) -> list[str]:
    train = [f"    {line}" for line in ngram_code.training(candidates.PER_LABEL)]
    return [
        "from lmedu import language, ngram, text",
        "",
        f"examples = {training.texts!r}",
        "models = {}",
        "for label, lines in examples.items():",
        "    corpus = text.parse('\\n'.join(lines), 'characters')",
        *train,
        "    models[label] = lm",
    ]
