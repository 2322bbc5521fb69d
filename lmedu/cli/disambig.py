"""`lmedu disambig`, with the flags and the output of SRILM's program."""

from argparse import Namespace
from typing import TYPE_CHECKING

from lmedu.cli.console import check_paths, notice
from lmedu.cli.srilm.flags import parse_flags, srilm_parser
from lmedu.cli.srilm.values import File, number, whole

if TYPE_CHECKING:
    from lmedu.lattice import Path, Search


def main(argv: list[str]) -> None:
    options = parse(argv)
    check_paths(["-"], [options.text, options.map, options.lm])
    from lmedu import lattice, ngram, text  # only now, so that --help answers at once
    from lmedu.text.files import at_line, read_lines
    from lmedu.text.tagged import untagged_texts

    word_map = lattice.read_map(options.map)
    lines = untagged_texts(read_lines(options.text), options.text)
    model = ngram.load(options.lm, options.order)
    notice(*model.notices)
    weights = {"lm_weight": options.lmw, "map_weight": options.mapw}
    unmapped: dict[str, int] = {}  # each with its first line
    for line, typed in enumerate(lines, 1):
        tokens = text.split(typed)
        if not tokens or typed.startswith("##"):
            continue
        eos = tokens[-1] == "</s>" or not options.no_eos
        for token in tokens:
            if token not in word_map and token not in lattice.candidates.MARKERS:
                unmapped.setdefault(token, line)
        with at_line(options.text, line):
            found = lattice.search(model, lattice.from_map(tokens, word_map), eos=eos, **weights)
        _print_paths(found, line, options)
    if unmapped:
        token, line = next(iter(unmapped.items()))
        notice(
            f"Different tokens that are not in the map, and were read as <unk>: {len(unmapped):,}. "
            f"The first is {token}, on line {line}."
        )


def parse(argv: list[str]) -> Namespace:
    parser = srilm_parser(
        "disambig",
        "Replace each token of a text by the word that it most probably stands for.",
        "lmedu disambig -text keys.txt -map map.txt -lm lm.arpa -order 3",
    )
    add = parser.add_argument
    add("-text", action=File, required=True, help="the typed tokens, a sentence a line")
    add(
        "-map",
        action=File,
        required=True,
        help="on each line a token, then its words, each with an optional P(token | word)",
    )
    add("-lm", action=File, required=True, help="an ARPA file, or a model in lmedu's format")
    add("-order", type=whole, default=2, metavar="N", help="use no longer n-grams (default 2)")
    add("-keep-unk", action="store_true", help="print a token that is not in the map, not <unk>")
    add("-lmw", type=number, default=1.0, metavar="X", help="the model's weight (default 1)")
    add("-mapw", type=number, default=1.0, metavar="X", help="the map's weight (default 1)")
    add("-no-eos", action="store_true", help="do not put </s> behind each sentence")
    add("-nbest", type=whole, default=1, metavar="N", help="print the N best, with their scores")
    options = parse_flags(parser, argv)
    if options.order < 1 or options.nbest < 1:
        parser.error("-order and -nbest take a number from 1 up")
    if options.lmw < 0 or options.mapw < 0:
        parser.error("-lmw and -mapw take a number from 0 up")
    return options


def _print_paths(found: "Search", line: int, options: Namespace) -> None:
    if found.best is None:
        token = (*found.lattice.tokens, "</s>")[found.reached]
        notice(
            f"{options.text}, line {line}: every path has probability zero at {token} "
            f"(token {found.reached + 1}); check its map entry, or use a smoothed model"
        )
        print()  # so that the later results stay beside their sentences
    elif options.nbest == 1:
        print(_written(found.best, found.lattice.tokens, options.keep_unk))
    else:
        for rank, path in enumerate(found.nbest(options.nbest)):
            sentence = _written(path, found.lattice.tokens, options.keep_unk)
            print(f"NBEST_{rank} {path.score:g} {sentence}")


def _written(path: "Path", tokens: tuple[str, ...], keep_unk: bool) -> str:
    words = (
        tokens[step.start] if keep_unk and step.word == "<unk>" else step.word
        for step in path.steps
    )
    return " ".join(["<s>", *words])
