"""What the built-in lessons say about settings other than the screen's own.

A `Check:` line tests the screen's own setting; see test_built_in_lessons.py.
"""

from urllib.parse import parse_qsl

import pytest

from lmedu import text
from lmedu.ui.compare import presets
from lmedu.ui.compare.plans import models_of
from lmedu.ui.subword import models

KEY = "the+key+to+the+cabinet+are+on+the+table"
SEPARABLE = "maxent?tab=classify&view=paths&preset=separable&threshold=0.0"


@pytest.fixture
def quantities_at(open_page):
    def quantities(link):
        page, _, query = link.partition("?")
        screen = open_page(page, **dict(parse_qsl(query))).wait_for_jobs()
        visit = screen.app.session_state["visit"]
        return {name: quantity.value for name, quantity in visit.quantities.items()}

    return quantities


@pytest.mark.parametrize(
    ("link", "name", "value"),
    [
        (f"sentence?preset=union&sentence={KEY}&token=6", "token_probability", 0.00115),
        ("ctc?matrix=0.833,0.167;0.6,0.4", "best_text", "A"),
        ("ctc?matrix=0.834,0.166;0.6,0.4", "best_text", ""),
        ("maxent?tab=hand&preset=umbrella&weights=1_0_0_0_0_0", "expected_3", 1.96),
        ("ctc?preset=school&tab=listen&snr=15", "errors", 0),
        ("rescoring?preset=chinese&alpha=5.0&beta=0.35", "winner", "我 喜欢"),
        ("rescoring?preset=chinese&alpha=5.0&beta=0.37", "winner", "我 喜欢 语言 模型"),
        ("maxent?tab=why&fact2=1&c=8.0", "iterations", 188),
        ("maxent?tab=why&fact2=1&c=1.0", "iterations", 22),
        (f"{SEPARABLE}&iterations=100", "largest_weight", 3.91),
    ],
)
def test_a_quantity_at_another_setting(quantities_at, link, name, value):
    expected = value if isinstance(value, str) else pytest.approx(value, rel=2e-3)
    assert quantities_at(link)[name] == expected


def test_the_character_model_has_the_lower_perplexity():
    by_word = presets.PRESETS["tea"].plans[0]
    both = models_of((by_word, by_word._replace(tokens="characters"))).values()
    lines = "\n".join(presets.test_lines("drinks"))
    perplexities = [lm.evaluate(text.parse(lines, lm.tokens)).perplexity for lm in both]
    assert perplexities == pytest.approx([3.85, 3.56], abs=0.005)


def test_only_spelling_brings_schooner_nearer_to_school_than_college():
    with_pieces, without = models.sample("union"), models.sample("union", False)
    assert with_pieces.cosine("school", "schooner") > with_pieces.cosine("school", "college")
    assert without.cosine("school", "schooner") < without.cosine("school", "college")


def test_nonsense_has_a_neighbour_and_the_long_chinese_pieces_give_none(quantities_at):
    nonsense = quantities_at("subword?word=xqzjk")
    assert nonsense["nearest_cosine"] > nonsense["random_cosine"] + 0.1
    assert quantities_at("subword?model=chinese-long")["neighbours"] == 0
