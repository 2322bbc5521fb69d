import pytest
from pytest import approx

from lmedu import lattice
from lmedu.samples import pinyin
from lmedu.steps import run_to_end


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("jin tian tian qi hen hao", "今天天气很好"),
        ("yinhang hangzhang", "银行行长"),
        ("di", "地"),
        ("wo3 yao4 mai3 shu1", "我要买书"),
        ("wǒ yào mài shū", "我要卖书"),
        ("xīān", "西安"),
        ("zai1998nian", "在1998年"),
        ("wo xue AI", "我学AI"),
        ("woyongiphonedadianhua.", "我用iphone打电话。"),
        ("jintaintianqihenhao", "今天天气很好"),
    ],
)
def test_typed_pinyin(typed, meant):
    candidates = lattice.from_pinyin(typed, pinyin.character_map())
    assert "".join(lattice.search(pinyin.character_model(), candidates).best.words) == meant


def test_the_readings_of_each_word_sum_to_one_and_hold_its_pinyin():
    vocab = ["行", "的", "嗯", "女", "银行", "村长", "3月", "，", "ok"]
    word_map = lattice.pinyin_map(vocab)
    for word in vocab:
        assert sum(meanings.get(word, 0) for meanings in word_map.values()) == approx(1)
        assert word_map[lattice.to_pinyin([word])][word] > 0.5
    assert "3月" in lattice.from_pinyin("3 yue", word_map).words
    assert {"银行", "村长"} <= set(lattice.from_pinyin("yinhang cun zhang", word_map).words)


def test_text_as_pinyin():
    assert lattice.to_pinyin("银行，a1\n\n女儿") == "yin hang ， a 1\n\nnv er"
    assert lattice.to_pinyin("西安 的", "spaces", tones=True) == "xi1'an1 de5"


def test_the_figures_of_the_manual():
    shares = [one.share for one in run_to_end(pinyin.climb()).values()]
    assert shares == approx([0.510, 0.850, 0.886], abs=0.002)
    scores = run_to_end(pinyin.segmentation())
    assert (scores.best.f, scores.longest_match.f) == approx((0.91, 0.89), abs=0.005)


def test_tones_that_share_a_syllable_add_up_to_exactly_one():
    probs = [prob for words in pinyin.character_map().values() for prob in words.values()]
    assert not [prob for prob in probs if 1 - 1e-9 < prob != 1]
