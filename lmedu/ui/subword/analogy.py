"""The analogies of *Map and analogies*: the words nearest to a - b + c, and why one can fail."""

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmedu import subword
from lmedu.figures import subword as figures
from lmedu.i18n import Phrase, _
from lmedu.subword.search.neighbors import Neighbors
from lmedu.text import escape
from lmedu.ui.kit import cache, controls, screen, show, state, views
from lmedu.ui.subword import choices, models, quantities, query

Triple = tuple[str, ...]

NAMES = ("a", "b", "c")
ANSWERS_SHOWN = 7
RARE = 50  # occurrences
# Each with its expected answer. All but the king win by a clear margin, with any seed tried.
ENGLISH: dict[Triple, str] = {
    ("larger", "large", "small"): "smaller",
    ("were", "are", "is"): "was",
    ("chinese", "china", "japan"): "japanese",
    ("women", "woman", "man"): "men",
    ("king", "man", "woman"): "queen",
}
CHINESE: dict[Triple, str] = {("牛肉", "牛奶", "鸡蛋"): "鸡肉", ("英语", "英国", "法国"): "法语"}
DAILY: dict[Triple, str] = {
    ("小学生", "小学", "大学"): "大学生",
    ("上午", "上", "下"): "下午",
    ("美元", "美国", "日本"): "日元",
    ("北京", "中国", "日本"): "东京",
    ("国王", "男人", "女人"): "女王",
}


def draw(words_place: DeltaGenerator, settings_place: DeltaGenerator) -> None:
    settings = choices.advanced(settings_place)
    chosen = choices.model(settings, settings)
    if chosen is None:
        return
    examples = {"union": ENGLISH, "daily": DAILY} | dict.fromkeys(models.CHINESE_LENGTHS, CHINESE)
    offered = examples.get(chosen.name, {})
    left, right = st.columns([4, 3], gap="medium")
    with words_place:
        typed = _typed(chosen)
    with right:
        _offer(offered, typed)
    words = tuple(query.spelled(chosen.model, word, box) for word, box in zip(typed, _labels()))
    if unlearned := query.unlearned(chosen.model, words):
        refusal = Phrase(
            "The analogy has **no answer**: this model learned nothing about {words}. Type other "
            "words, or choose another model.",
            words=", ".join(unlearned),
        )
        views.answer(show.markdown(refusal))
        return
    found, figure = _solved(chosen.model, words)
    views.about(_("Each vector is scaled to length 1 first. The three words cannot be the answer."))
    with left:
        if found:
            _result(words, found, figure)
        else:
            views.answer(_("These words give no vector, so the analogy has no answer."))
    with right:
        show.notices(found.notices)
        if found:
            with views.result("analogy"):
                st.markdown(_reasons(chosen.model, words, offered.get(words)))


def _labels() -> Triple:
    return _("Start from"), _("subtract"), _("add")


def _typed(chosen: choices.Chosen) -> Triple:
    defaults = query.suggested(*chosen)[1:]
    with st.container(horizontal=True, wrap=False):  # columns would be stacked on a phone
        return tuple(map(controls.line, NAMES, _labels(), defaults))


def _offer(examples: dict[Triple, str], typed: Triple) -> None:
    def take(words: Triple) -> None:
        for name, word in zip(NAMES, words):
            state.put(name, word)

    with st.container(horizontal=True, gap="xsmall", key="analogies"):
        for words in examples:
            st.button(
                "{} − {} + {}".format(*words),
                controls.key(f"example.{words[0]}"),
                on_click=take,
                args=(words,),
                type="primary" if words == typed else "secondary",
            )


def _result(words: Triple, found: Neighbors, figure: go.Figure) -> None:
    answer = Phrase(
        "{a} − {b} + {c} is nearest to {best} (cosine **{cosine:.3f}**).",
        **dict(zip(NAMES, words)),
        best=found[0].word,
        cosine=found[0].cosine,
    )
    views.answer(show.markdown(answer))
    quantities.of_neighbours(found)
    show.chart("analogy", figure, height=screen.pick(410, 370, 280))
    a, b, c, best = (rf"\hat v_{{{escape.latex(word)}}}" for word in (*words, found[0].word))
    show.formula("analogy", rf"\cos({a} - {b} + {c},\ {best})", f"{found[0].cosine:.3f}")


@cache.cached_per_language
def _reasons(model: subword.Model, words: Triple, expected: str | None) -> str:
    """Whether the answer is the expected one, and the counts and pieces that are behind it."""
    a, b, c = words
    ranking = model.analogies(a, b, c, k=len(model.words) if expected else 1).words
    fails = expected in ranking[1:]
    sentences = []
    if expected == ranking[0]:
        sentences.append(Phrase("**It works.**"))
    elif expected and fails:
        place = ranking.index(expected) + 1
        failure = Phrase(
            "**It fails:** {word} comes only in place {place:,}.", word=expected, place=place
        )
        sentences.append(failure)
    elif expected and expected not in model:
        sentences.append(Phrase("**It fails:** {word} is not in the vocabulary.", word=expected))
    if model.outputs is not None:  # a file of finished vectors has no counts
        counted = dict.fromkeys([*words, expected if expected and fails else ranking[0]])
        counts = ", ".join(f"{word} {_count(model, word):,}" for word in counted)
        sentences.append(Phrase("Counts in the text: {counts}.", counts=counts))
    if expected and fails and _count(model, expected) < RARE:
        sentences.append(Phrase("{word} is too rare for its meaning to be learned.", word=expected))
    if expected != ranking[0]:
        sentences += _shared_spelling(model, words[0], ranking[0])
    return "\n\n".join(map(show.markdown, sentences))


def _count(model: subword.Model, word: str) -> int:
    ids = model.dictionary.ids
    return int(model.dictionary.counts[ids[word]]) if word in ids else 0


def _shared_spelling(model: subword.Model, word: str, best: str) -> list[Phrase]:
    split = subword.explain_cosine(model, word, best)
    if not any(split.common):
        return []
    shared = Phrase(
        "Spelling matters too: {best} shares {common} of the {count} pieces of {word}.",
        best=best,
        common=sum(split.common),
        count=sum(piece.status != "word" for piece in split.pieces),
        word=word,
    )
    return [shared]


@cache.cached_per_language
def _solved(model: subword.Model, words: Triple) -> tuple[Neighbors, go.Figure]:
    a, b, c = words
    found = model.analogies(a, b, c, k=ANSWERS_SHOWN)
    return found, figures.neighbor_bars(found)
