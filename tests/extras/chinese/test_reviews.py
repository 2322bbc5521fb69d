import pytest

from lmedu.samples.maxent import reviews


def word_sets(events):
    return [frozenset(events.ids[a:b].tolist()) for a, b in zip(events.starts, events.starts[1:])]


@pytest.mark.parametrize("seed", range(3))
def test_no_held_out_review_was_trained_on(seed):
    training, held_out = reviews().split(0.25, seed)
    assert len(held_out) > 4000
    assert not set(word_sets(training)) & set(word_sets(held_out))
    assert not {text[:40] for text in training.texts} & {text[:40] for text in held_out.texts}


def test_swear_words_are_masked_and_words_that_look_like_them_are_not():
    texts = "\n".join(reviews().texts)
    assert "不知道这×× 的是什么想法" in texts
    assert not any(word in texts for word in ("TMD", "NND", "我靠", "狗屁"))
    assert all(word in texts for word in ("USB", "其他妈妈的", "我操心", "可靠"))


def test_the_classifier_learns_sentiment(open_page):
    screen = open_page("maxent", preset="reviews", tab="classify").wait_for_jobs()
    assert "**Decision:** ` 好评 `" in screen.text
    assert "states no licence" in screen.text
    assert "**Decision:** ` 差评 `" in screen.set("message", "等了一个小时，太失望了").text
    assert "今天 ` | ` 天气" in screen.set("message", "今天天气很好").text
    screen.check_snippet()
    scores = screen.tab("classify").set("view", "mistakes").table("mistakes-scores")
    assert min(float(row["F1"]) for row in scores) > 0.78


def test_every_view_draws(open_page):
    screen = open_page("maxent", preset="reviews", iterations=20, step=3)
    for tab in ("gis", "data", "hand"):
        assert not screen.tab(tab).wait_for_jobs().errors
    assert not screen.click("gis-finish").errors
    screen.tab("classify")
    for view in ("mistakes", "paths", "log"):
        assert not screen.set("view", view).errors
    screen.check_snippet()
