import itertools
import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmedu import subword, text
from lmedu.errors import InputError
from lmedu.language.stream import corpus_of
from lmedu.samples.subword import chinese_corpus, five_words
from lmedu.subword.bpe import first_pieces, merged, spelled


def test_five_words_by_hand():
    learned = subword.learn_merges(five_words())
    first = learned.merges[0]
    assert (str(first), first.frequency) == ("e + r = er", 6 + 3)
    assert first.sources == (("newer", 6, 1), ("wider", 3, 1))
    assert learned.cut("lower") == ("␣low", "er")
    assert learned.explain("lower")[1] == ("␣", "l", "o", "w", "er")
    assert all(len(learned.cut(word)) == 1 for word in five_words().vocab)
    assert len(learned.to_frame()) == len(learned) < 30


def test_bytes_can_spell_a_character_that_was_never_seen():
    learned = subword.learn_merges(chinese_corpus(), 300, from_bytes=True)
    assert learned.explain("语言")[0][:4] == ("␣", r"\xe8", r"\xaf", r"\xad")
    assert learned.cut("语言") == ("␣语言",)
    assert len(learned.cut("龘")) > 2


def counted_afresh(words, merges):
    """The definition: count every pair again for each merge."""
    lines = ["|" + "|".join("_" + word) + "|" for word in words]
    for _ in range(merges):
        pairs = Counter(p for line in lines for p in itertools.pairwise(line[1:-1].split("|")))
        if not pairs:
            return
        left, right = min(pairs, key=lambda pair: (-pairs[pair], pair))
        yield (left, right), pairs[left, right]
        doubled = (line.replace("|", "||") for line in lines)
        joined = (line.replace(f"|{left}||{right}|", f"|{left}{right}|") for line in doubled)
        lines = [line.replace("||", "|") for line in joined]


@settings(max_examples=60)
@given(st.lists(st.text("abé", min_size=1, max_size=8), min_size=1, max_size=12))
def test_keeping_the_counts_equals_counting_afresh(words):
    learned = subword.learn_merges(text.parse(" ".join(words)), 20)
    ours = [
        (tuple(piece.decode().replace(" ", "_") for piece in merge.pair), merge.frequency)
        for merge in learned.merges
    ]
    assert ours == list(counted_afresh(words, 20))
    assert all("".join(learned.cut(word + "z")) == f"␣{word}z" for word in words)


@given(st.lists(st.text("abé", min_size=1, max_size=12), min_size=2, max_size=12), st.booleans())
def test_looking_up_the_pairs_equals_trying_every_merge_in_order(words, from_bytes):
    learned = subword.learn_merges(text.parse(" ".join(words[1:])), 40, from_bytes)
    assert len({merge.pair for merge in learned.merges}) == len(learned)
    for word in words:
        pieces = first_pieces(word, from_bytes)
        history = {0: spelled(pieces)}
        for number, merge in enumerate(learned.merges, 1):
            if merge.pair in itertools.pairwise(pieces):
                pieces = merged(pieces, merge.pair)
                history[number] = spelled(pieces)
        assert learned.explain(word) == history


@pytest.mark.parametrize("letters", ["abcdef", "语言模型学习"])
def test_the_tokenizers_package_agrees_up_to_the_first_tie(letters):
    tokenizers = pytest.importorskip("tokenizers")
    draw = random.Random(1)
    kinds = ["".join(draw.choices(letters, k=draw.randint(2, 8))) for _ in range(60)]
    words = [word for word in kinds for _ in range(draw.randint(1, 900))]
    corpus = corpus_of([tuple(words)])
    merges = subword.learn_merges(corpus, 100).merges
    untied = next(i for i, merge in enumerate(merges) if merge.rivals[1][1] == merge.frequency)
    assert untied >= 25
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    trainer = tokenizers.trainers.BpeTrainer(vocab_size=7 + untied, show_progress=False)
    theirs.train_from_iterator(["␣" + word for word in words], trainer)
    ours = subword.learn_merges(corpus, untied)
    pairs = ours.to_frame()[["left piece", "right piece"]].to_numpy().tolist()
    assert pairs == json.loads(theirs.to_str())["model"]["merges"]
    for word in (*kinds, *(one[::-1] for one in kinds)):
        assert list(ours.cut(word)) == theirs.encode("␣" + word).tokens


@pytest.mark.parametrize("word", ["", "two words", "a" * 1001])
def test_only_one_word_is_cut(word):
    with pytest.raises(InputError, match="not one word"):
        subword.learn_merges(five_words()).cut(word)
