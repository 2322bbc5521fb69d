from playwright.sync_api import expect


def test_a_click_on_a_cell_fills_the_answer_and_gamma_moves_it(visit, click_in_chart):
    page = visit("smoothing?tab=try")
    answer = page.locator(".st-key-answer")
    expect(answer).to_contain_text("608 acts like 238")
    cells = page.locator(".st-key-smoothing-chart-table .scatterlayer .point")
    click_in_chart(cells.nth(4 * 8 + 5))
    expect(answer).to_contain_text("82 acts like 8.18")
    assert "context=chinese" in page.url and "word=food" in page.url

    page.get_by_role("slider").press("ArrowLeft")
    expect(answer).to_contain_text("82 acts like 14.8")
