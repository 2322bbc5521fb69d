import re

from playwright.sync_api import expect


def test_editing_a_cell_changes_the_answer_and_another_preset_drops_the_edit(visit):
    page = visit("ctc?preset=narrow&search=exact")
    answer = page.locator(".st-key-answer")
    expect(answer).to_contain_text("Greedy says BAB")
    grid = page.get_by_test_id("stDataFrame").first.bounding_box()
    page.mouse.dblclick(grid["x"] + 80, grid["y"] + 88, delay=60)  # A, in frame 1
    page.locator("#portal input").fill("0.9")
    page.wait_for_timeout(200)  # the grid takes the typed value a moment later
    page.keyboard.press("Enter")
    expect(answer).to_contain_text("greedy is right")
    assert "matrix=" in page.url

    page.get_by_label("Preset").click()
    page.get_by_role("option", name="Two frames").click()
    expect(answer).to_contain_text("0.58")
    assert "matrix=" not in page.url


def test_a_click_selects_a_path_and_the_keys_step(visit, click_in_chart):
    page = visit("ctc?preset=m2")
    click_in_chart(page.locator(".st-key-ctc-chart-texts .bars .point").nth(1))
    expect(page.get_by_text("merge repeats")).to_contain_text("–A––A")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("is the new best text")).to_be_visible()
    page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning]")
    page.keyboard.press("PageDown")
    expect(page.get_by_text("can reach only 0.171")).to_be_visible()


def test_a_recording_goes_on_to_be_rescored_and_traced(visit):
    page = visit("ctc?preset=winter&tab=data")
    page.get_by_role("button", name="Rescore the best texts").click()
    expect(page.locator(".st-key-answer")).to_contain_text("the language model changes")
    page.get_by_role("button", name="Trace it word by word").click()
    expect(page.get_by_label("Sentence", exact=True)).to_have_value(re.compile("^when the winter"))
