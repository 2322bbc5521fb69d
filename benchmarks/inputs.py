"""The files of the sweeps, each at 1x and at 10x. A file is made when it is first asked for.

The English is the GCIDE dictionary and the State of the Union, the Chinese is the People's Daily,
and the matrices are those of the tests. A text at 1x is every tenth line of the one at 10x.
"""

import io
import itertools
import json
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Options, Unavailable, dictionary_text
from lmedu import lattice, maxent, ngram, samples, subword, text
from lmedu.neural import hub
from lmedu.samples import chinese, speech
from lmedu.sound.clip import Sound
from lmedu.text.extras import CHINESE, NEURAL

MATRICES = Path(__file__).resolve().parents[1] / "tests" / "ctc" / "reference"
SPOKEN = "g5_noise15.npy"  # 224 frames


class Inputs:
    """`inputs["book.txt"]` is the path of that file, at this scale."""

    def __init__(self, scratch: Path, scale: int) -> None:
        self.scratch, self.scale = scratch, scale
        self.folder = scratch / f"{scale}x"
        self.folder.mkdir(parents=True, exist_ok=True)

    def __getitem__(self, name: str) -> Path:
        path = self.folder / name
        if not path.exists():
            path.write_bytes(FILES[name](self))
        return path

    def lines(self, name: str) -> list[str]:
        return self[name].read_text("utf-8").splitlines()

    def thinned(self, lines: Sequence[str]) -> bytes:
        return joined(lines[:: 10 // self.scale])

    def dictionary(self) -> list[str]:
        return dictionary_text(Options(self.scratch)).read_text().splitlines()


def require_model(name: str, needs: hub.Needs) -> None:
    if not (NEURAL.is_installed() and hub.find(name, needs)):
        raise Unavailable(f"the extra neural or {name} is not here")


def joined(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def written(write: Callable[[Any], object]) -> bytes:
    file = io.BytesIO()
    write(file)
    return file.getvalue()


# Text


@cache
def eras() -> list[tuple[int, str]]:
    """Each sentence of the State of the Union, after its half century."""
    return [(year // 50, " ".join(words)) for year, said in samples.addresses() for words in said]


def daily(held_out: bool = False) -> list[str]:
    if not CHINESE.is_installed():
        raise Unavailable("the extra chinese is not installed")
    corpus = chinese.peoples_daily_held_out() if held_out else chinese.peoples_daily()
    return [" ".join(words) for words in corpus]


def unspaced(lines: Iterable[str]) -> list[str]:
    return [line.replace(" ", "") for line in lines]


def words_of(lines: Iterable[str]) -> list[str]:
    """The different words of letters alone, the commonest first."""
    counts = Counter(word for line in lines for word in line.split())
    return [word for word, _count in counts.most_common() if word.isalpha()]


def keys(inputs: Inputs) -> bytes:
    spelled = (filter(str.isalpha, line.split()) for line in inputs.lines("held.txt"))
    return joined(lattice.keypad_digits(" ".join(words)) for words in spelled)


def word_pairs(inputs: Inputs) -> bytes:
    """The scores mean nothing: only the time counts."""
    words = words_of(inputs.lines("book.txt"))[: 1000 * inputs.scale + 1]
    pairs = enumerate(itertools.pairwise(words))
    return joined(["word1,word2,score", *(f"{a},{b},{i % 97 / 10}" for i, (a, b) in pairs)])


def bigram_table(inputs: Inputs) -> bytes:
    sentences = (["<s>", *line.split(), "</s>"] for line in inputs.lines("held.txt"))
    counts = Counter(pair for words in sentences for pair in itertools.pairwise(words))
    totals = Counter(context for context, _word in counts.elements())
    rows = (f"{a}\t{b}\t{count / totals[a]:.6g}" for (a, b), count in counts.items())
    return joined(["context\tword\tprobability", *rows])


def columns(inputs: Inputs) -> bytes:
    """A table whose features are each sentence's first three words."""
    rows = ([*line.replace(",", "").split(), "", ""][:4] for line in inputs.lines("eras.tsv"))
    return joined(["era,first,second,third", *(",".join(row) for row in rows)])


def lesson(inputs: Inputs) -> bytes:
    question = "Question: How many tokens?\nAnswer: tokens\n"
    links = ("+".join(line.split()[:6]) for line in inputs.lines("held.txt")[: 2 * inputs.scale])
    screens = (
        f"## Screen {number}\nhttp://localhost:8501/sentence?sentence={link}\n\n{question}"
        for number, link in enumerate(links)
    )
    return joined(["# A lesson\n", *screens])


# Models


def arpa(source: Path, order: int, tokens: text.Tokenisation = "spaces") -> bytes:
    model = ngram.train(text.read(source, tokens), order, ngram.WittenBell())
    return written(lambda file: ngram.write_arpa(model, file))


def keypad(inputs: Inputs) -> bytes:
    word_map = lattice.keypad_map(words_of(inputs.lines("book.txt")))
    return written(lambda file: lattice.write_map(word_map, file))


def vectors(inputs: Inputs) -> bytes:
    model = subword.train(inputs["book.txt"], dim=50, epochs=1, buckets=2000 * inputs.scale)
    return written(lambda file: subword.save(model, file))


def classifier(inputs: Inputs) -> bytes:
    model = maxent.train(maxent.read_labelled(inputs["labelled.tsv"]), iterations=10).model
    return written(lambda file: maxent.save(model, file))


# Speech


@cache
def recordings() -> dict[str, str]:
    """What was said, by the name of its matrix."""
    cases = json.loads((MATRICES / "cases.json").read_text())["matrices"]
    return {name: case["reference"]["text"] for name, case in cases.items()}


def npy(matrix: Any) -> bytes:
    return written(lambda file: np.save(file, matrix))


def word_pieces(frames: int) -> Any:
    random = np.random.default_rng(0)
    logits = random.normal(size=(frames, 5000))
    peaks = random.integers(1, 5000, frames) * (random.random(frames) < 0.3)
    logits[np.arange(frames), peaks] += 13
    return logits


def zipped_set(inputs: Inputs) -> bytes:
    file, utterances = io.BytesIO(), list(recordings().items()) * 2 * inputs.scale
    with zipfile.ZipFile(file, "w") as archive:
        archive.write(MATRICES / "vocab.json", "vocab.json")
        archive.writestr("text", joined(f"u{i} {said}" for i, (_, said) in enumerate(utterances)))
        for i, (name, _said) in enumerate(utterances):
            archive.write(MATRICES / name, f"u{i}.npy")
    return file.getvalue()


def transcripts(inputs: Inputs, lost: int) -> bytes:
    """The output of a recogniser that misses every `lost`th word."""
    records = []
    for number, said in enumerate(inputs.lines("union.txt")[::4]):
        heard = " ".join(word for i, word in enumerate(said.split(), number) if i % lost)
        records.append({"audio_filepath": f"u{number}.wav", "text": said, "pred_text": heard})
    return joined(map(json.dumps, records))


def recording(inputs: Inputs) -> bytes:
    clip = speech.clip("school")
    return Sound(np.tile(clip.samples, inputs.scale), clip.rate).to_wav()


def long_matrix(inputs: Inputs) -> Any:
    return np.tile(np.load(MATRICES / "g8_long.npy"), (36, 1))[: 3000 * inputs.scale]


FILES: dict[str, Callable[[Inputs], bytes]] = {
    # At 10x, these are near what a page of a shared server accepts: 10 MB, or 3,000 frames.
    "book.txt": lambda at: at.thinned(at.dictionary()[:220_000]),
    "held.txt": lambda at: at.thinned([line for _era, line in eras()[::10]]),
    "short.txt": lambda at: at.thinned([line for _era, line in eras()[::30]]),
    "book.arpa": lambda at: arpa(at["book.txt"], 2),
    "bigrams.tsv": bigram_table,
    "labelled.tsv": lambda at: at.thinned([f"{era}\t{line}" for era, line in eras()[::2]]),
    "classifier.npz": classifier,
    "chinese.txt": lambda at: at.thinned(unspaced(daily())),
    "chinese-words.txt": lambda at: at.thinned(daily()),
    "keypad.map": keypad,
    "vectors.npz": vectors,
    "pairs.csv": word_pairs,
    "speech.npy": lambda at: npy(np.tile(np.load(MATRICES / SPOKEN), (at.scale, 1))),
    "speech.txt": lambda at: " ".join([recordings()[SPOKEN]] * at.scale).encode(),
    "speech.wav": recording,
    "vocab.json": lambda at: (MATRICES / "vocab.json").read_bytes(),
    "nbest.txt": lambda at: at.thinned([f"-{i / 99:.2f}\t{eras()[i][1]}" for i in range(2000)]),
    "set.zip": zipped_set,
    "heard.jsonl": lambda at: transcripts(at, lost=9),
    "heard-too.jsonl": lambda at: transcripts(at, lost=11),
    # These are for the commands and the library.
    "gcide.txt": lambda at: at.thinned(at.dictionary()),
    "one-line.txt": lambda at: joined([" ".join(at.lines("gcide.txt"))]),
    "union.txt": lambda at: at.thinned([line for _era, line in eras()]),
    "union.arpa": lambda at: arpa(at["union.txt"], 3),
    "hypotheses.txt": lambda at: joined(f"-1 0 0 {line}" for line in at.lines("union.txt")),
    "eras.tsv": lambda at: at.thinned([f"{era}\t{line}" for era, line in eras()]),
    "eras.txt": lambda at: at.thinned([f"__label__{era} {line}" for era, line in eras()]),
    "words.txt": lambda at: at.thinned(samples.state_of_the_union().vocab),
    "queries.txt": lambda at: at.thinned(samples.state_of_the_union().vocab[:1000]),
    "columns.csv": columns,
    "keys.txt": keys,
    "chinese-held.txt": lambda at: at.thinned(daily(held_out=True)),
    "chinese-unspaced.txt": lambda at: joined(unspaced(at.lines("chinese-held.txt"))),
    "chinese-words.arpa": lambda at: arpa(at["chinese-words.txt"], 2),
    "characters.arpa": lambda at: arpa(at["chinese.txt"], 3, "characters"),
    "long.npy": lambda at: npy(long_matrix(at)),
    "long.csv": lambda at: written(lambda file: np.savetxt(file, long_matrix(at), "%.6g", ",")),
    "flat.npy": lambda at: npy(np.random.default_rng(0).normal(size=(300 * at.scale, 32))),
    "pieces.npy": lambda at: npy(word_pieces(100 * at.scale)),
    "pieces.txt": lambda at: joined(["<blank>", *(f"▁w{i}" for i in range(4999))]),
    "lesson.md": lesson,
}
