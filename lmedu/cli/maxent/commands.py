"""The three commands. They import the library only when they run, so that --help is quick."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lmedu.cli.console import check_paths, notice
from lmedu.cli.maxent.json_output import evaluation_json, fit_json
from lmedu.errors import InputError

if TYPE_CHECKING:
    from lmedu.maxent import Events, Model


def train(args: Namespace) -> None:
    """Train a model, and print the log-likelihood and accuracy of each iteration."""
    from tqdm import tqdm

    from lmedu import maxent

    check_paths([args.output], [args.events])
    events = _read_events(args, tokens=args.tokens, bias=args.bias)
    held_out = None
    if args.held_out is not None:
        events, held_out = events.split(args.held_out, args.seed)
    with tqdm(total=args.iterations, unit="iteration", delay=1, leave=False, disable=None) as bar:
        fit = maxent.train(
            events,
            iterations=args.iterations,
            cutoff=args.cutoff,
            threshold=args.threshold,
            smoothing=args.smoothing,
            variance=args.variance,
            slack=args.slack,
            trainer=args.trainer,
            held_out=held_out,
            progress=lambda _: bar.update(),
        )
    notice(*fit.notices)
    if args.opennlp or args.opennlp_binary:
        maxent.write_opennlp(fit.model, args.output, binary=args.opennlp_binary or None)
        if events.tokens or events.real_valued:
            flag = f"--tokens {events.tokens}" if events.tokens else "--real-valued"
            notice(f"OpenNLP's format does not say how input is read: use this model with {flag}")
    else:
        maxent.save(fit.model, args.output)
    if held_out is not None and not held_out:
        notice("There are too few events to hold any out.")
    test = fit.model.evaluate(held_out) if held_out else None
    if args.json:
        report = json.dumps(fit_json(fit) | ({"held_out": evaluation_json(test)} if test else {}))
    else:
        report = f"{fit}\n\nHeld-out {test}" if test else str(fit)
    if args.output == "-":  # standard output holds the model
        notice(report)
    else:
        print(report)


def predict(args: Namespace) -> None:
    """Print the likeliest outcome and every probability, for each line or row."""
    from lmedu.maxent import BIAS, read_contexts
    from lmedu.text.files import at_line

    if args.explain and args.json:
        raise InputError("--explain prints text; drop it, or --json")
    model = _load(args, args.contexts)
    line = 0  # of the context being read, for an error message
    read = read_contexts(args.contexts, model, format=args.format, **_table_choices(args))
    notice(*read.notices)

    def contexts() -> Iterator[str]:
        nonlocal line
        for start, context in zip(read.lines, read.texts, strict=True):
            line = start
            yield context

    results = []
    without_evidence = 0
    try:
        for context, prediction in zip(read.texts, model.predict_all(contexts())):
            if prediction.best is None:
                without_evidence += 1
            if args.json:
                results.append(prediction.to_dict())
            else:
                print(f"{model.explain(context)}\n" if args.explain else prediction)
    except InputError as error:
        with at_line(args.contexts, line):
            raise error from None
    if args.json:
        print(json.dumps(results, ensure_ascii=False))
    if unseen := _unseen_values(model, read.texts):
        listed = " ".join(unseen[:10]) + " ..." * (len(unseen) > 10)
        notice(f"Ignored, because training never had them: {listed}")
    if not model.knows_reading:
        notice("OpenNLP's format does not say how input is read; it was read as plain predicates.")
    if without_evidence:
        notice(f"Lines with no evidence, because no predicate is known: {without_evidence}.")
        if not model.tokens:
            example = next((name for name in model.predicates if name != BIAS), BIAS)
            notice(f"The model reads predicates such as {example!r}.")


def _unseen_values(model: "Model", contexts: Sequence[str]) -> tuple[str, ...]:
    """For a model of feature columns: each `heading=value` that it lacks, often a typing error."""
    if not (model.layout and model.layout.features):
        return ()
    fields = dict.fromkeys(field for context in contexts for field in context.split(" "))
    return model.explain([field for field in fields if "=" in field]).unknown


def evaluate(args: Namespace) -> None:
    """Print accuracy, precision, recall, F1 and the confusion matrix."""
    model = _load(args, args.events)
    result = model.evaluate(_read_events(args, model=model))
    notice(*result.notices)
    print(json.dumps(evaluation_json(result), ensure_ascii=False) if args.json else result)


def _load(args: Namespace, other_input: str) -> "Model":
    from lmedu import maxent

    if args.model == other_input == "-":
        raise InputError("standard input can be read only once; give the model as a file")
    if args.predicates and (args.tokens or args.real_valued):
        raise InputError("choose one of --predicates, --tokens and --real-valued")
    real_valued = False if args.predicates else args.real_valued or None
    return maxent.load(args.model, tokens=args.tokens, real_valued=real_valued)


def _read_events(args: Namespace, **options: Any) -> "Events":
    from lmedu.maxent import read_examples

    options |= {"format": args.format, "label_column": args.label_column}
    return read_examples(
        args.events, real_valued=args.real_valued, **options, **_table_choices(args)
    )


def _table_choices(args: Namespace) -> dict[str, Any]:
    return {
        "text_column": args.text_column,
        "feature_columns": args.feature_columns,
        "header": args.header == "yes" if args.header else None,
    }
