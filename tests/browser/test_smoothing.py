from playwright.sync_api import expect


def test_a_click_on_a_cell_fills_the_answer_and_gamma_moves_it(visit):
    page = visit("smoothing?tab=try")
    answer = page.locator(".st-key-answer")
    expect(answer).to_contain_text("608 acts like 238")
    cell = page.locator(".st-key-smoothing-chart-table .scatterlayer .point").nth(4 * 8 + 5)
    for _ in range(30):  # plotly draws a moment before it listens
        page.mouse.move(0, 0)
        cell.hover(force=True)
        cell.click(force=True, delay=60)
        page.wait_for_timeout(700)
        if "word=" in page.url:
            break
    expect(answer).to_contain_text("82 acts like 8.18")
    assert "context=chinese" in page.url and "word=food" in page.url

    page.get_by_role("slider").press("ArrowLeft")
    expect(answer).to_contain_text("82 acts like 14.8")
