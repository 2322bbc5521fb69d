"""`lmedu lattice`: the files of a pinyin test for `lmedu disambig`, and word segmentation."""

import re
from argparse import Namespace
from itertools import compress

from lmedu.cli.console import Parser, check_paths, notice
from lmedu.errors import InputError

MODEL = "an ARPA file, or a model in lmedu's format"


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="lmedu lattice",
        description="Make and score a pinyin test for `lmedu disambig`, or cut text into words.",
        reads_files=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    mapping = commands.add_parser("map", help="print the pinyin map of a model's vocabulary")
    mapping.add_argument("model", help=MODEL)
    mapping.set_defaults(run=_map)
    pinyin = commands.add_parser("pinyin", help="print a text as pinyin")
    pinyin.add_argument("text", help="Chinese, a sentence a line")
    pinyin.set_defaults(run=_pinyin)
    score = commands.add_parser("score", help="count the tokens that disambig got right")
    score.add_argument("text", help="the sentences that were meant")
    score.add_argument("found", help="the output of `lmedu disambig`")
    score.set_defaults(run=_score)
    for command in (pinyin, score):
        command.add_argument(
            "--tokens",
            choices=["characters", "spaces", "prose"],
            default="characters",
            help="how the model's text was cut (default characters)",
        )
    segment = commands.add_parser("segment", help="put spaces between the words of a text")
    segment.add_argument("model", help=MODEL)
    segment.add_argument("text", help="a sentence a line")
    segment.add_argument(
        "--score", action="store_true", help="the text has the true spaces: remove them, and score"
    )
    segment.set_defaults(run=_segment)
    args = parser.parse_args(argv)
    check_paths(["-"], [vars(args).get(name) for name in ("model", "text", "found")])
    args.run(args)


def _map(args: Namespace) -> None:
    from lmedu import lattice, ngram

    lattice.write_map(lattice.pinyin_map(ngram.load(args.model).vocab), "-")


def _pinyin(args: Namespace) -> None:
    from lmedu import lattice, text

    for sentence in text.read(args.text, args.tokens):
        print(lattice.to_pinyin(sentence))


def _score(args: Namespace) -> None:
    from lmedu import text
    from lmedu.lattice.evaluation import accuracy
    from lmedu.text.files import read_lines

    true = [_unmarked(list(sentence)) for sentence in text.read(args.text, args.tokens)]
    found = [_unmarked(text.split(line)) for line in read_lines(args.found)]
    if not any(found[len(true) :]):  # empty lines at the end
        found = found[: len(true)]
    if len(true) != len(found):
        raise InputError(
            "{text} has {sentences:,} sentences, but {found} has {lines:,} lines; "
            "give the result for this text, with one line for each sentence",
            text=args.text,
            sentences=len(true),
            found=args.found,
            lines=len(found),
        )
    print(accuracy(zip(true, found)))
    chinese = accuracy(map(_chinese_only, true, found))
    if chinese.total:
        print(f"Chinese only: {chinese}")


def _chinese_only(true: list[str], found: list[str]) -> tuple[list[str], list[str]]:
    """Without punctuation, digits and letters, which are typed as themselves."""
    from lmedu.text.splitting import HAN_RUN

    is_chinese = [bool(re.search(HAN_RUN, token)) for token in true]
    if len(found) == len(true):
        found = list(compress(found, is_chinese))
    else:
        found = [token for token in found if re.search(HAN_RUN, token)]
    return list(compress(true, is_chinese)), found


def _unmarked(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token not in ("<s>", "</s>")]


def _segment(args: Namespace) -> None:
    from lmedu import lattice, ngram, text
    from lmedu.lattice.unspaced import dictionary_of, unspaced_lattice
    from lmedu.text.files import at_line, read_lines

    model = ngram.load(args.model)
    notice(*model.notices)
    if args.score:
        print(lattice.evaluate_segmentation(model, text.read(args.text)))
        return
    dictionary = dictionary_of(model.vocab)
    for line, typed in enumerate(read_lines(args.text), 1):
        with at_line(args.text, line):
            found = lattice.search(model, unspaced_lattice(typed, dictionary))
        if found.best is None:
            notice(f"{args.text}, line {line}: every path has probability zero; smooth the model")
        steps = found.best.steps[:-1] if found.best else ()
        print(*("".join(found.lattice.tokens[step.start : step.end]) for step in steps))
