import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmedu import notices, samples, text
from lmedu.errors import InputError
from lmedu.text.tokens import number_tokens


@given(st.lists(st.sampled_from([b"a", b"b", b"\0", b"\xff", b"abcdefg", b" ", b"\t", b"\n"])))
def test_numbered_tokens_equal_splitting_line_by_line(parts):
    data = b"".join(parts)
    tokens = number_tokens(data)
    vocab = tokens.spellings.split(b"\n")[:-1]
    bounds = zip(tokens.line_starts, tokens.line_starts[1:])
    lines = [[vocab[i] for i in tokens.ids[start:end]] for start, end in bounds]
    assert lines == [re.findall(b"[^ \t]+", line) for line in data.splitlines()]
    assert len(set(vocab)) == len(vocab)


def test_words_keep_their_numbers_across_blocks_while_the_table_grows():
    words = [str(pow(7, i, 10 ** (i % 25 + 1))) for i in range(20_000)] * 2
    tokens = number_tokens(" ".join(words).encode())
    assert list(map(tokens.vocab().__getitem__, tokens.ids)) == words
    assert tokens.vocab() == list(dict.fromkeys(words))


def test_only_ascii_spaces_separate_and_blank_lines_are_not_sentences():
    corpus = text.parse("\n a\xa0b  <s>\r\n\t\nc\u3000d")
    assert list(corpus) == [("a\xa0b", "<s>"), ("c\u3000d",)]


def test_prose_gives_lower_case_sentences_in_both_languages():
    prose = "Mr. Smith won’t pay $1,000.50 for <unk>! Will he?\n我喜欢语言模型。你呢？"
    assert [" ".join(sentence) for sentence in text.parse(prose, tokens="prose")] == [
        "mr smith won't pay 1,000.50 for <unk>",
        "will he",
        "我 喜欢 语言 模型",
        "你 呢",
    ]


def test_wrapped_prose_equals_the_same_prose_on_one_line():
    first, second = "The members of the committee met on a cold morning in the old", "town hall."
    wrapped, flowing = (text.parse(gap.join([first, second]), "prose") for gap in "\n ")
    assert list(wrapped) == list(flowing)
    assert len(text.parse(f"{first}\n{first}", "prose")) == 2  # a sentence a line


def test_characters_mark_the_gap_between_words_but_not_in_chinese():
    assert text.split("a b  我 们", "characters") == list("a␣b␣我们")


def test_unspaced_chinese_is_refused_but_long_words_are_not():
    with pytest.raises(InputError, match="Chinese without spaces"):
        text.parse("我喜欢语言模型\n今天天气很好，我们去公园。")
    assert len(text.parse("中华人民共和国\n一心一意\n语言模型").vocab) == 3


def test_a_word_is_found_with_composed_or_decomposed_accents():
    composed, decomposed = "caf\xe9", "cafe\u0301"
    assert text.as_spelled_in({composed}, decomposed) == composed
    assert text.as_spelled_in({decomposed}, composed) == decomposed
    assert text.as_spelled_in({composed, decomposed}, decomposed) == decomposed
    assert text.as_spelled_in(set(), decomposed) == decomposed


@given(st.integers(0, 99))
def test_a_split_keeps_every_sentence_once_and_only_the_words_in_use(seed):
    corpus = text.parse("a b\nc\nd a e\nf\nb b")
    parts = corpus.split(0.4, seed)
    assert sorted([*parts[0], *parts[1]]) == sorted(corpus)
    assert [set(part.vocab) for part in parts] == [set().union(*part) for part in parts]


def test_the_real_corpus_has_two_million_words_and_no_stage_notes():
    corpus, addresses = samples.state_of_the_union(), samples.addresses()
    assert len(corpus.ids) > 1_900_000
    assert (corpus.ids == corpus.vocab.index("applause")).sum() < 40
    assert addresses[0][0] == 1790
    assert sum(len(address) for _, address in addresses) == len(corpus)


def test_a_huge_line_of_prose_keeps_every_sentence_whole():
    corpus = text.parse("Everybody likes strawberries. Mr. Smith prefers tea. " * 5000, "prose")
    assert len(corpus) == 10_000
    assert set(corpus) == {
        ("everybody", "likes", "strawberries"),
        ("mr", "smith", "prefers", "tea"),
    }


LONG = [
    "we like to drink tea in the garden when the weather is warm",
    "they like to drink milk in the kitchen when the weather is cold",
    "nobody likes to drink coffee in the street when the rain is heavy.",
]


@pytest.mark.parametrize("case", [str.lower, str.upper, str.capitalize])
def test_long_lines_without_punctuation_stay_sentences_when_the_last_has_a_full_stop(case):
    with notices.collected() as told:
        assert (len(text.parse("\n".join(map(case, LONG)), "prose")), told) == (3, [])


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("width", [66, 72, 80])
def test_a_wrapped_page_has_the_sentences_of_the_same_page_unwrapped(case, width):
    page = case(" ".join(f"{line.rstrip('.').capitalize()} in London." for line in LONG * 3))
    with notices.collected() as told:
        wrapped = text.parse(textwrap.fill(page, width), "prose")
    assert list(wrapped) == list(text.parse(page, "prose"))
    assert "long lines were joined" in str(told[0])


@pytest.mark.parametrize(
    "written",
    [
        "<s> I am Sam . </s>\n<s> Sam I am ! </s>",
        "<s> I am Sam . </s> <s> Sam I am . </s>",
        "<S>I am Sam.</S>\n<s>Sam. I am.</s>",
    ],
)
def test_prose_with_its_own_markers_has_just_the_marked_sentences(written):
    sentences = [" ".join(sentence) for sentence in text.parse(written, "prose")]
    assert sentences == ["<s> i am sam </s>", "<s> sam i am </s>"]


def test_wrapped_chinese_is_joined_inside_its_words():
    page = "今天天气很好，公园里还有许多小朋友在草地上玩耍。傍晚我们一起回家，大家都非常开心。" * 4
    wrapped = "\n".join(textwrap.wrap(page, 35))
    assert list(text.parse(wrapped, "prose")) == list(text.parse(page, "prose"))


def test_each_emoji_is_one_word():
    typed = "Good😡😡! ❤️ ❤ 👍🏽, 👩‍👩‍👧 🇵🇱🇰🇷 © 好吃😀"
    expected = ["good", "😡", "😡", "❤", "❤", "👍🏽", "👩‍👩‍👧", "🇵🇱", "🇰🇷", "好吃", "😀"]
    assert text.split(typed, "prose") == expected


@pytest.mark.parametrize("lines", [10, 999, 1500, 2999])
def test_unspaced_chinese_is_found_beside_a_column_of_ids(lines):
    with pytest.raises(InputError, match="Chinese without spaces"):
        text.parse("a 今天天气很好我们去公园\n" * lines)


@pytest.mark.parametrize(
    ("ids", "starts", "message"),
    [
        ([0, 2], [0, 2], r"ids\[1\] of the corpus is 2"),
        ([-1, 0], [0, 2], r"ids\[0\] of the corpus is -1"),
        ([0, 2**32], [0, 2], "is 4294967296"),
        ([0.0, 1.0], [0, 2], "whole numbers"),
        ([[0, 1]], [0, 2], "one row"),
        ([0, 1], [0, 3], r"starts\[1\]"),
        ([0, 1], [0, 2, 1, 2], "must rise"),
        ([0, 1], [1, 2], "must rise"),
        ([0, 1], [], "must rise"),
    ],
)
def test_a_corpus_made_by_hand_is_checked(ids, starts, message):
    with pytest.raises(InputError, match=message):
        text.Corpus(("a", "b"), ids, starts)


def test_a_corpus_made_by_hand_may_use_lists():
    assert text.Corpus(("a", "b"), [0, 1, 0], [0, 2, 3]).digest == text.parse("a b\na").digest


def test_a_full_width_point_inside_a_number_or_an_address_ends_no_sentence():
    wide = text.parse("卖了３．５万本．请看ａｂ．ｃｎ网站。", "prose")
    assert list(wide) == list(text.parse("卖了3.5万本。请看ab.cn网站。", "prose"))
    assert len(wide) == 2


@pytest.mark.parametrize(("name", "count"), [("a.csv", 1), ("A.TSV", 1), ("a.txt", 0)])
def test_a_table_is_read_as_it_stands_with_a_notice(name, count):
    with notices.collected() as told:
        corpus = text.read(text.Upload(name, b"id,sentence\n1,we like tea\n"))
    assert (corpus[0], len(told)) == (("id,sentence",), count)
