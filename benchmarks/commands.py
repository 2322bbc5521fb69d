"""Whole commands with no peer beside them: `python -m benchmarks.commands startup|large`.

`benchmarks.sweep` times the lines of `NEW` at two sizes.
"""

import argparse
import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.harness import command
from benchmarks.inputs import FILES, Inputs, require_model
from benchmarks.measuring import SECONDS, Figures, Plan, Row, measured, print_heading, print_row
from lmedu.neural.recogniser_loading import RECOGNISER

TESTS = Path(__file__).resolve().parents[1] / "tests"
COLUMNS = (SECONDS, "Peak MB")

TOY = [
    "--help",
    "ngram-count -text ngram/train.txt -kndiscount -interpolate -lm toy.arpa",
    "ngram-count -text ngram/zh_train.txt -tokens prose -wbdiscount -lm zh.arpa",
    "ngram -lm toy.arpa -ppl ngram/test.txt -debug 2",
    "ngram -lm toy.arpa -gen 3",
    "ngram -lm toy.arpa -mix-lm ngram/handmade.arpa -prune 1e-4 -write-lm small.arpa",
    "lattice map zh.arpa > zh.map",
    "lattice pinyin ngram/zh_test.txt > zh.keys",
    "disambig -text zh.keys -map zh.map -lm zh.arpa -keep-unk > zh.found",
    "lattice score ngram/zh_test.txt zh.found",
    "lattice segment zh.arpa ngram/zh_test.txt --score",
    "ctc decode ctc/g3_clean.npy --labels ctc/vocab.json",
    "ctc decode ctc/g3_clean.npy --labels ctc/vocab.json --lm toy.arpa --reference WE",
    "ctc score ctc/g3_clean.npy --labels ctc/vocab.json --text WE",
    "ctc decode speech.wav --model facebook/wav2vec2-base-960h",
    "ctc evaluate set.zip --beam-width 4",
    "ctc tune set.zip --lm toy.arpa --beam-width 4 --weights 0,1 --bonuses 0",
    "maxent train maxent/spam.events -o toy.npz",
    "maxent train maxent/spam.events -o iis.npz --trainer iis",
    "maxent predict toy.npz maxent/spam.events",
    "fasttext skipgram -input subword/corpus.txt -output toy -bucket 10000 -epoch 5",
    "fasttext supervised -input subword/train.txt -output toy -epoch 5",
    "fasttext predict toy.bin subword/test.txt",
    "lesson list",
    "lesson check lesson.md",
    "lesson export lesson.md -o lesson.html",
]
LARGE = [
    "ngram-count -text gcide.txt -lm katz.arpa",
    "ngram-count -text gcide.txt -wbdiscount -interpolate -lm wb.arpa",
    "ngram-count -text gcide.txt -addsmooth 0.1 -lm add.arpa",
    "ngram-count -text gcide.txt -kndiscount -lm kn.arpa.gz",
    "ngram-count -text one-line.txt -kndiscount -interpolate -lm kn.arpa",
    "ngram-count -text gcide.txt -tokens characters -order 5 -wbdiscount -lm letters.arpa",
    "ngram-count -text gcide.txt -tokens prose -kndiscount -lm prose.arpa",
    "ngram-count -text chinese.txt -tokens prose -kndiscount -lm chinese.arpa",
    "ngram-count -text gcide.txt -sort -write gcide.counts",
    "ngram-count -read gcide.counts -kndiscount -lm read.arpa",
    "ngram -lm kn.arpa -write-bin-lm kn.bin",
    "ngram -lm kn.bin -ppl union.txt",
    "ngram -lm kn.bin -ppl union.txt -debug 2",
    "ngram -lm kn.bin -ppl union.txt -debug 3",
    "ngram -lm kn.bin -counts gcide.counts",
    "ngram -lm katz.arpa -gen 10000",
    "ngram -lm kn.bin -rescore hypotheses.txt",
    "ctc decode long.npy --labels vocab.json --method greedy",
    "ctc decode long.npy --labels vocab.json",
    "ctc decode long.csv --labels vocab.json --method beam",
    "ctc decode long.npy --labels vocab.json --lm kn.bin",
    "ctc decode flat.npy --labels vocab.json",
    "ctc decode pieces.npy --labels pieces.txt",
    "ctc decode pieces.npy --labels pieces.txt --method beam --nbest 10",
    "maxent train eras.tsv -o eras.npz",
    "maxent train eras.tsv -o eras.npz --variance 2",
    "maxent evaluate eras.npz eras.tsv",
    "maxent predict eras.npz union.txt",
    "fasttext skipgram -input gcide.txt -output words -epoch 1",
    "fasttext print-word-vectors words.bin < words.txt",
    "fasttext print-sentence-vectors words.bin < union.txt",
    "fasttext nn words.bin < queries.txt",
    "fasttext nn words.vec < queries.txt",
    "fasttext supervised -input eras.txt -output eras -wordNgrams 2",
    "fasttext predict-prob eras.bin eras.txt 3",
    "fasttext quantize -output eras -cutoff 100000",
    "fasttext test eras.ftz eras.txt",
]
# The commands and flags that came after release 0.1.0.
NEW = [
    "ngram-count -text chinese-words.txt -encoding utf-8 -write-order 2 -write bigrams.counts",
    "ngram-count -read gcide.counts -vocab words.txt -limit-vocab -wbdiscount -lm limited.arpa",
    "ngram-count -text gcide.txt -kndiscount -interpolate -prune 1e-7 -lm counted.arpa",
    "ngram -lm kn.bin -prune 1e-7 -write-lm pruned.arpa",
    "ngram -lm kn.bin -renorm -write-bin-lm renormalised.bin",
    "ngram -lm kn.bin -mix-lm union.arpa -lambda 0.7 -write-lm mixed.arpa",
    "ngram -lm kn.bin -mix-lm union.arpa -bayes 0 -ppl union.txt",
    "ngram -lm kn.arpa -vocab words.txt -limit-vocab -ppl union.txt",
    "lattice map characters.arpa > pinyin.map",
    "lattice pinyin chinese-unspaced.txt > typed.txt",
    "disambig -text typed.txt -map pinyin.map -lm characters.arpa -order 3 -keep-unk > found.txt",
    "disambig -text keys.txt -map keypad.map -lm book.arpa -nbest 10",
    "lattice score chinese-unspaced.txt found.txt",
    "lattice segment chinese-words.arpa chinese-unspaced.txt",
    "lattice segment chinese-words.arpa chinese-held.txt --score",
    "ctc decode speech.npy --labels vocab.json --method split",
    "ctc decode speech.wav --model facebook/wav2vec2-base-960h --snr 10",
    "ctc evaluate heard.jsonl --output results.jsonl",
    "ctc evaluate heard.jsonl --against heard-too.jsonl",
    "ctc evaluate set.zip --method exact",
    "ctc evaluate set.zip --lm book.arpa --against-lm none",
    "ctc tune set.zip --lm book.arpa --beam-width 10",
    "maxent train eras.tsv -o eras-iis.npz --trainer iis",
    "maxent train eras.tsv -o opennlp.model --opennlp-binary",
    "maxent train columns.csv -o columns.npz --label-column era --feature-columns all",
    "fasttext similarity vectors.npz pairs.csv -columns word1,word2,score",
    "fasttext cbow -input chinese.txt -tokens prose -output prose -epoch 1",
    "lesson check lesson.md",
    "lesson export lesson.md -o lesson.html",
]


def lmedu(line: str, inputs: Inputs, plan: Plan, env: dict[str, str] | None = None) -> Figures:
    """Run the line in the folder of its files."""
    prepare(line, inputs, plan)
    arguments = re.split(" [<>] ", line)[0].split()
    stdin, stdout = line.partition(" < ")[2], line.partition(" > ")[2]
    with chdir(inputs.folder):
        start = plan.clock()
        peak = command(
            "lmedu", *arguments, env=env, stdin=stdin, stdout=stdout, patience=plan.patience
        )
        return dict(zip(COLUMNS, (plan.clock() - start, peak)))


def prepare(line: str, inputs: Inputs, plan: Plan) -> None:
    """Make the files that the line reads, if they are not there yet."""
    for model in re.findall(r"--model (\S+)", line):
        require_model(model, RECOGNISER)
    for name, writer in writers(line).items():
        if name in FILES:
            inputs[name]
        elif writer != line and not (inputs.folder / name).exists():
            lmedu(writer, inputs, plan)


def writers(line: str) -> dict[str, str]:
    """A file that is not one of the inputs is written by the first line that names it."""
    names = (word for word in line.split() if "." in word and word[-1].isalpha())
    lines = TOY + LARGE + NEW
    return {name: next(first for first in lines if name in first.split()) for name in names}


def rows(plan: Plan) -> Iterator[Row]:
    for line in filter(plan.wants, NEW):
        found = [measured(partial(lmedu, line, inputs, plan)) for inputs in plan.sizes]
        yield Row(f"lmedu {line}", found)


def startup(plan: Plan) -> None:
    inputs = plan.sizes[0]
    for topic in ("ngram", "ctc", "maxent", "subword"):
        if not (inputs.folder / topic).exists():
            (inputs.folder / topic).symlink_to(TESTS / topic / "reference")
    print_heading("`lmedu` on a toy file", "First ever, s", "Later, s")
    for line in filter(plan.wants, TOY):
        with tempfile.TemporaryDirectory() as empty:
            run = partial(lmedu, line, inputs, plan, {"LMEDU_CACHE": empty})
            first, *later = (Row(line, [measured(run)]) for _ in range(4))
        fastest = min(later, key=lambda row: row.largest(SECONDS))
        print_row(f"`{line}`", first.cell(SECONDS), fastest.cell(SECONDS))


def large(plan: Plan) -> None:
    print_heading("`lmedu` on large input", *COLUMNS)
    for line in filter(plan.wants, LARGE):
        row = Row(line, [measured(partial(lmedu, line, plan.sizes[-1], plan))])
        print_row(f"`{line}`", *map(row.cell, COLUMNS))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("table", choices=["startup", "large"])
    with Plan.from_command_line(parser) as (plan, options):
        (startup if options.table == "startup" else large)(plan)


if __name__ == "__main__":
    main()
