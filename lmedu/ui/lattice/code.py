"""The *Code* view: the functions that searched this line, and a snippet that does the same."""

from lmedu import lattice
from lmedu.i18n import _
from lmedu.lattice import viterbi
from lmedu.lattice.shortlist import quick_lookup, shortlist
from lmedu.lattice.unspaced import longest_spans, unspaced_lattice
from lmedu.ui.kit import code_view, snippets
from lmedu.ui.kit.code_view import Step
from lmedu.ui.kit.items import Recipe
from lmedu.ui.lattice import reading
from lmedu.ui.lattice.presets import TEXTS
from lmedu.ui.lattice.reading import Decoded
from lmedu.ui.lattice.row import MAP, Choices, Row
from lmedu.ui.ngram import code as ngram_code

SEARCH = vars(lattice.Search)  # its cached properties hold their functions
SAMPLES = {
    "samples": "from lmedu.samples import lattice as samples",
    "compare": "from lmedu.samples import compare",
    "chinese": "from lmedu.samples import chinese",
}


def draw() -> None:
    row = Row()
    if (now := row.decoded()) is None:
        return
    candidates = _candidates(now)
    lines = [*_model(row.choices), *candidates, f"found = lattice.search({_arguments(now)})"]
    lines.append("print(found.best, found.best and round(found.best.score, 4))")
    best = now.search.best
    prints = f"{best} {best and round(best.score, 4)}"
    if now.request.task == "unspaced":
        lines.append("print(*lattice.longest_match(candidates))")
        prints += "\n" + " ".join(lattice.longest_match(now.search.lattice))
    else:
        lines.append("print(found.greedy)")
        prints += f"\n{now.search.greedy}"
    code_view.draw(_steps(now), "\n".join([*_imports(lines), "", *lines]), prints)


def _steps(now: Decoded) -> list[Step]:
    notation = {
        "nodes": _("the boxes of the figure"),
        "context": _("the words that the model remembers, as a row of its table"),
        "previous": _("the back-pointer"),
        "first[p]": _("the number of the first node of column p"),
    }
    search = _("**Viterbi search** keeps the best way into each node, a column at a time.")
    steps = [
        _making_candidates(now.request.task),
        Step(viterbi.viterbi, search, notation, [shortlist]),
        Step(viterbi.extend, _("What one word adds to a score."), {}, [quick_lookup]),
        Step(SEARCH["backtrace"].func, _("**The back-trace** follows the back-pointers.")),
    ]
    if now.request.task == "unspaced":
        return [*steps, Step(longest_spans, _("**Longest match** needs no probabilities."))]
    return [*steps, Step(SEARCH["greedy"].func, _("**Greedy** never goes back on a word."))]


def _making_candidates(task: str) -> Step:
    making = {"pinyin": lattice.from_pinyin, "unspaced": unspaced_lattice}
    return Step(making.get(task, lattice.from_map), _("The typed line gives the candidates."))


def _imports(lines: list[str]) -> list[str]:
    used = [line for name, line in SAMPLES.items() if any(f"{name}." in one for one in lines)]
    return ["from lmedu import lattice, ngram, text", *used]


def _model(choices: Choices) -> list[str]:
    if choices.source is None:
        return [f"corpus = {TEXTS[choices.model].call}", *ngram_code.training(choices.settings)]
    file = snippets.source(choices.source)
    if choices.model == "own":
        corpus = f"corpus = text.read({file}, tokens={choices.tokens!r})"
        return [corpus, *ngram_code.training(choices.settings)]
    download = ["# Download this model under All your data."] * isinstance(choices.source, Recipe)
    return [*download, f"lm = ngram.load({file})"]


def _candidates(now: Decoded) -> list[str]:
    task, line = now.request.task, now.line
    if task == "unspaced":
        return [f"candidates = lattice.from_unspaced({line!r}, lm.vocab)"]
    if task == "pinyin":
        is_small = reading.has_small_readings(now.request.lm)
        word_map = "samples.small_pinyin_map()" if is_small else "lattice.pinyin_map(lm.vocab)"
        candidates = f"lattice.from_pinyin({line!r}, word_map, split=False)"
        return [f"word_map = {word_map}", f"candidates = {candidates}"]
    word_map = "lattice.keypad_map(lm.vocab)"
    if task == "map":
        own = MAP.given()
        word_map = f"lattice.read_map({snippets.source(own) if own else 'samples.first_letters()'})"
    return [f"word_map = {word_map}", f"candidates = lattice.from_map({line!r}, word_map)"]


def _arguments(now: Decoded) -> str:
    settings = {name: getattr(now.request, name) for name in ("lm_weight", "map_weight", "eos")}
    changed = [f"{name}={value}" for name, value in settings.items() if value != 1]
    return ", ".join(["lm", "candidates", *changed])
