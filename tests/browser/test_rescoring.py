from playwright.sync_api import expect


def test_too_much_weight_deletes_words_and_the_bonus_restores_them(visit):
    page = visit("rescoring?preset=chinese&alpha=5.0")
    answer = page.locator(".st-key-answer")
    expect(answer).to_contain_text("errors go from 1 to 4")
    page.get_by_role("slider", name="Word bonus").focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(answer).to_contain_text("errors go from 1 to 0")
