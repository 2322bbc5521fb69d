"""/compare in a browser: from a test set to one word, and on to the best mixture."""

from playwright.sync_api import expect

ANSWER = ".st-key-answer >> nth=0"  # during a run, the old answer may be there too


def test_a_bar_opens_its_sentence_and_em_moves_the_weight(
    visit, settle, click_in_chart, open_from_top_bar
):
    page = visit("")
    open_from_top_bar(page, "compare")
    expect(page.locator(ANSWER)).to_contain_text("4.64 bits against 15.0")
    settle(page)
    page.get_by_role("tab", name="A test set").click()
    settle(page)
    expect(page.locator(ANSWER)).to_contain_text("it may be chance")
    lines = page.locator(".js-plotly-plot").filter(has_text="differ on most")
    click_in_chart(lines.locator(".point path").first)
    expect(page.get_by_label("Sentence", exact=True)).to_have_value("they drink cold coffee")
    expect(page.locator(ANSWER)).to_contain_text("B is less surprised")
    settle(page)
    page.get_by_role("tab", name="Mix them").click()
    settle(page)
    expect(page.locator(ANSWER)).to_contain_text("With λ = 0.5 ")
    settle(page)
    page.get_by_role("button", name="Use EM's best").click()
    expect(page.locator(ANSWER)).to_contain_text("With λ = 0.556")


def test_the_code_view_opens_on_the_view_that_was_left(visit, settle):
    page = visit("compare?tab=test")
    page.get_by_role("tab", name="Code").click()
    settle(page)
    expect(page.get_by_text("Draw the sentences again and again")).to_be_attached()
    assert "code=test" in page.url
