"""Whole commands with no peer beside them: `python -m benchmarks.commands startup|large`."""

import argparse
import shlex
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Options, command, dictionary_text, timed
from lmedu import samples

TESTS = Path(__file__).resolve().parents[1] / "tests"

TOY = [
    "--help",
    "ngram-count -text ngram/train.txt -kndiscount -interpolate -lm toy.arpa",
    "ngram -lm toy.arpa -ppl ngram/test.txt -debug 2",
    "ngram -lm toy.arpa -gen 3",
    "ctc decode ctc/g3_clean.npy --labels ctc/vocab.json",
    "ctc decode ctc/g3_clean.npy --labels ctc/vocab.json --lm toy.arpa --reference WE",
    "maxent train maxent/spam.events -o toy.npz",
    "maxent predict toy.npz maxent/spam.events",
    "fasttext skipgram -input subword/corpus.txt -output toy -bucket 10000 -epoch 5",
    "fasttext supervised -input subword/train.txt -output toy -epoch 5",
    "fasttext predict toy.bin subword/test.txt",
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
    "ctc decode long.npy --labels ctc/vocab.json --method greedy",
    "ctc decode long.npy --labels ctc/vocab.json",
    "ctc decode long.csv --labels ctc/vocab.json --method beam",
    "ctc decode long.npy --labels ctc/vocab.json --lm kn.bin",
    "ctc decode flat.npy --labels ctc/vocab.json",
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


def lmedu(line: str, env: dict[str, str] | None = None) -> float:
    arguments, _, stdin = line.partition(" < ")
    return command("lmedu", *shlex.split(arguments), env=env, stdin=stdin or None)


def startup(only: str) -> None:
    print("| `lmedu` on a toy file | First ever, s | Later, s |\n|---|---|---|")
    for line in (line for line in TOY if only in line):
        with tempfile.TemporaryDirectory() as empty:
            run = partial(lmedu, line, {"LMEDU_CACHE": empty})
            cold, *warm = (timed(run).seconds for _ in range(4))
        print(f"| `{line}` | {cold:.2f} | {min(warm):.2f} |", flush=True)


def large(only: str) -> None:
    if not Path("pieces.txt").exists():
        write_texts()
        write_matrices()
    for line in TOY:
        lmedu(line)  # compiles
    print("| `lmedu` on large input | Seconds | Peak MB |\n|---|---|---|")
    for line in (line for line in LARGE if only in line):
        run = timed(partial(lmedu, line))
        print(f"| `{line}` | {run.seconds:.1f} | {run.answer:.0f} |", flush=True)


def write_texts() -> None:
    dictionary = dictionary_text(Options(Path())).read_text()
    dated = [(year, " ".join(words)) for year, text in samples.addresses() for words in text]
    union = samples.state_of_the_union()
    chinese = Path(samples.__file__).with_name("data") / "subword_zh.txt"
    clauses = chinese.read_text("utf-8").replace(" ", "").split()
    files = {
        "one-line.txt": [dictionary.replace("\n", " ")],
        "union.txt": [line for _, line in dated],
        "hypotheses.txt": [f"-1 0 0 {line}" for _, line in dated],
        "eras.tsv": [f"{year // 50}\t{line}" for year, line in dated],
        "eras.txt": [f"__label__{year // 50} {line}" for year, line in dated],
        "words.txt": union.vocab,
        "queries.txt": union.vocab[:1000],
        "chinese.txt": np.random.default_rng(0).choice(clauses, 300_000).tolist(),
    }
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines) + "\n", "utf-8")


def write_matrices() -> None:
    random = np.random.default_rng(0)
    long = np.tile(np.load("ctc/g8_long.npy"), (36, 1))[:30_000]
    np.save("long.npy", long)
    np.savetxt("long.csv", long, delimiter=",", fmt="%.6g")
    np.save("flat.npy", random.normal(size=(3000, 32)))
    pieces = random.normal(size=(1000, 5000))
    peaks = random.integers(1, 5000, 1000) * (random.random(1000) < 0.3)
    pieces[np.arange(1000), peaks] += 13
    np.save("pieces.npy", pieces)
    Path("pieces.txt").write_text("<blank>\n" + "".join(f"▁w{i}\n" for i in range(4999)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["startup", "large"])
    parser.add_argument("--only", default="", help="run the lines that contain this")
    parser.add_argument("--keep", help="a folder that keeps the files, which --only may need")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(args.keep or scratch):
        for topic in ("ngram", "ctc", "maxent", "subword"):
            if not Path(topic).exists():
                Path(topic).symlink_to(TESTS / topic / "reference")
        (startup if args.table == "startup" else large)(args.only)


if __name__ == "__main__":
    main()
