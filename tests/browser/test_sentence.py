from urllib.parse import urlencode

from playwright.sync_api import expect

AWKWARD = "<s> $x$ * `a` a\\b :red[a] ![](x) <script> =1+1"


def test_a_click_on_a_bar_fills_the_formula_and_a_zero_is_named(visit, click_in_chart):
    page = visit("sentence")
    click_in_chart(page.locator(".st-key-sentence-chart-surprisal .bars .point").nth(1))
    page.wait_for_url("**/sentence?token=2")
    expect(page.locator(".katex-display").first).to_contain_text("we like")

    page.get_by_label("Sentence", exact=True).fill("we drink coffee")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-answer")).to_contain_text("gives we drink nothing")


def test_awkward_training_text_stays_text_in_the_ladder_and_in_generation(visit):
    link = {"train.text": AWKWARD, "tokens": "spaces", "order": 3, "token": 7}
    page = visit("sentence?" + urlencode(link))
    main = page.get_by_test_id("stMain")
    expect(main.locator(".plain-table").first).to_contain_text("![](x) <script> =1+1")
    expect(main.locator(".katex-error, img, s, script")).to_have_count(0)

    page = visit("sentence?" + urlencode(link | {"smoothing": "mle", "tab": "generate"}))
    page.get_by_role("button", name="Last").click()
    expect(page.get_by_test_id("stHtml").filter(has_text="=1+1")).to_have_text(
        AWKWARD[4:] + " </s>"
    )
    expect(page.get_by_test_id("stMain").locator(".katex-error, img, s, script")).to_have_count(0)
