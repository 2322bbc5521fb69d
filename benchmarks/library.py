"""What only Python reaches, for `benchmarks.sweep`.

A feature reads its inputs, and returns the work that is timed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Unavailable
from benchmarks.inputs import Inputs, require_model, words_of
from benchmarks.measuring import SECONDS, Clock, Figures, Plan, Row
from lmedu import ctc, language, lattice, maxent, neural, ngram, sound, subword, text
from lmedu.lessons import marking, reading
from lmedu.lessons.model import Quantity
from lmedu.neural.loading import CAUSAL
from lmedu.sound.spectrum import spectrogram

Work = Callable[[], object]
Feature = Callable[[Inputs], Work]

COLUMNS = (SECONDS,)
FEATURES: dict[str, Feature] = {}
TRANSFORMER = "distilbert/distilgpt2"


def feature(prepare: Feature) -> Feature:
    FEATURES[prepare.__name__] = prepare
    return prepare


def trigram(source: Path, tokens: text.Tokenisation = "spaces") -> ngram.Model:
    return ngram.train(text.read(source, tokens), 3, ngram.WittenBell())


def two_models(at: Inputs) -> list[ngram.Model]:
    return [trigram(at["book.txt"]), trigram(at["union.txt"])]


# Any language model


@feature
def function_model(at: Inputs) -> Work:
    held = text.read(at["held.txt"])
    words = [*held.vocab, "</s>"]
    return lambda: language.from_function(lambda *_: 1 / len(words), words).evaluate(held)


@feature
def table_model(at: Inputs) -> Work:
    table, held = at["bigrams.tsv"], text.read(at["held.txt"])
    return lambda: language.read_table(table).evaluate(held)


@feature
def mixture(at: Inputs) -> Work:
    models, held = two_models(at), text.read(at["held.txt"])
    return lambda: language.mix(models, [0.5, 0.5]).evaluate(held)


@feature
def mixture_generates(at: Inputs) -> Work:
    mixed = language.mix(two_models(at), [0.5, 0.5])
    return lambda: [mixed.generate(seed, max_words=20) for seed in range(10)]


@feature
def fit_mixture(at: Inputs) -> Work:
    return partial(language.fit_mix, two_models(at), at.lines("held.txt"))


@feature
def top_p_sampling(at: Inputs) -> Work:
    model = trigram(at["book.txt"])
    return lambda: [model.generate(seed, 20, temperature=0.7, top_p=0.9) for seed in range(10)]


@feature
def compare_models(at: Inputs) -> Work:
    models = {"words": trigram(at["book.txt"]), "letters": trigram(at["book.txt"], "characters")}
    lines = at.lines("held.txt")
    return lambda: str(language.compare(models, lines))


@feature
def bootstrap(at: Inputs) -> Work:
    sizes = np.array([len(line) for line in at.lines("union.txt")])
    first, second = np.random.default_rng(0).uniform(1, 3, (2, len(sizes))) * sizes
    return partial(language.paired_bootstrap, first, second, sizes)


@feature
def which_model_wrote_it(at: Inputs) -> Work:
    models = dict(zip(("book", "union"), two_models(at)))
    labelled = [("union", line) for line in at.lines("held.txt")]
    return lambda: language.Classifier(models).evaluate(labelled)


@feature
def transformer_scores(at: Inputs) -> Work:
    require_model(TRANSFORMER, CAUSAL)
    held = text.read(at["held.txt"])[: 10 * at.scale]
    return partial(neural.load(TRANSFORMER).evaluate, held)


# N-grams


@feature
def check_a_probability(at: Inputs) -> Work:
    return partial(ngram.check, "0.123", text.read(at["book.txt"]), "P(the | of)")


@feature
def check_a_perplexity(at: Inputs) -> Work:
    book, held = text.read(at["book.txt"]), text.read(at["held.txt"])
    return partial(ngram.check, 1234.5, book, held, 2, ngram.Laplace())


@feature
def pruning_curve(at: Inputs) -> Work:
    return partial(ngram.pruning_curve, trigram(at["book.txt"]), text.read(at["held.txt"]))


@feature
def explain_pruning(at: Inputs) -> Work:
    return partial(ngram.explain_pruning, trigram(at["book.txt"]), "one of the", 1e-6)


# Speech and typing


def spoken(at: Inputs) -> tuple[ctc.Emissions, str]:
    return ctc.read_emissions(at["speech.npy"], at["vocab.json"]), at["speech.txt"].read_text()


@feature
def alignment(at: Inputs) -> Work:
    y, said = spoken(at)
    return lambda: str(ctc.score(y, said).align())


@feature
def gradient(at: Inputs) -> Work:
    y, said = spoken(at)
    return lambda: ctc.score(y, said).gradient


@feature
def diagnosis(at: Inputs) -> Work:
    y, said = spoken(at)
    return lambda: ctc.diagnose(ctc.beam_search(y, width=100), said)


@feature
def errors_in_a_long_transcript(at: Inputs) -> Work:
    words = at["held.txt"].read_text("utf-8").split()[: 2000 * at.scale]
    heard = [word for i, word in enumerate(words) if i % 9]
    return lambda: str(ctc.word_errors(" ".join(words), " ".join(heard)))


@feature
def sound_and_spectrogram(at: Inputs) -> Work:
    if not neural.is_installed():
        raise Unavailable("the extra neural is not installed")
    source, times = at["speech.wav"], np.arange(0, 2 * at.scale, 0.02)
    return lambda: spectrogram(sound.read(source).with_noise(snr=10, seed=0), times)


@feature
def keypad_map(at: Inputs) -> Work:
    return partial(lattice.keypad_map, words_of(at.lines("gcide.txt")))


@feature
def read_map(at: Inputs) -> Work:
    return partial(lattice.read_map, at["keypad.map"])


@feature
def pinyin_without_spaces(at: Inputs) -> Work:
    model = ngram.read_arpa(at["chinese-words.arpa"])
    lines = at.lines("chinese-unspaced.txt")[: 20 * at.scale]
    typed = [lattice.to_pinyin(line).replace(" ", "") for line in lines]
    word_map = lattice.pinyin_map(model.vocab)
    return lambda: [lattice.search(model, lattice.from_pinyin(line, word_map)) for line in typed]


@feature
def one_long_unspaced_line(at: Inputs) -> Work:
    model = ngram.read_arpa(at["chinese-words.arpa"])
    line = "".join(at.lines("chinese-unspaced.txt"))[: 1000 * at.scale]
    return lambda: lattice.search(model, lattice.from_unspaced(line, model.vocab)).best


# Learning


@feature
def lbfgs(at: Inputs) -> Work:
    events = maxent.read_labelled(at["labelled.tsv"])
    return partial(maxent.train_lbfgs, events, variance=2, iterations=100)


@feature
def small_model(at: Inputs) -> Work:
    events = maxent.read_labelled(at["labelled.tsv"])
    return lambda: maxent.small_model(events).after_gis([0] * 6)


@feature
def learn_merges(at: Inputs) -> Work:
    return partial(subword.learn_merges, text.read(at["book.txt"]), 1000)


@feature
def cut_with_merges(at: Inputs) -> Work:
    merges, words = subword.learn_merges(text.read(at["held.txt"]), 1000), at.lines("words.txt")
    return lambda: [merges.cut(word) for word in words]


@feature
def word_maps(at: Inputs) -> Work:
    vectors = subword.load(at["vectors.npz"])
    words = vectors.words[100:140]
    return lambda: (subword.map_words(vectors, words), subword.map_neighbors(vectors, "water"))


# Lessons. `lmedu lesson` checks them and makes handouts.


@feature
def read_a_lesson(at: Inputs) -> Work:
    title, _, screens = at["lesson.md"].read_text("utf-8").partition("\n")
    return partial(reading.read, text.Upload("long.md", f"{title}\n{screens * 10}".encode()))


@feature
def mark_answers(at: Inputs) -> Work:
    question = reading.read(at["lesson.md"]).screens[0].question
    assert question
    key = marking.key_of(question, {"tokens": Quantity(7.0, "tokens")})
    return lambda: [key.mark(f"{number}/7") for number in range(1000 * at.scale)]


def run(name: str, inputs: Inputs, clock: Clock) -> Figures:
    work = FEATURES[name](inputs)
    start = clock()
    work()
    return {SECONDS: clock() - start}


def rows(plan: Plan) -> Iterator[Row]:
    for name in filter(plan.wants, FEATURES):
        measure = partial(plan.worker.measured, run, name)
        measure(plan.sizes[0], plan.clock)  # imports, and loads the kernels
        yield Row(name, [measure(inputs, plan.clock) for inputs in plan.sizes])
