import re

import pytest
from playwright.sync_api import expect


def test_a_click_selects_a_path_and_the_keys_step(visit, settle, click_in_chart):
    page = visit("ctc?preset=m2")
    click_in_chart(page.locator(".st-key-ctc-chart-texts .bars .point").nth(1))
    expect(page.get_by_text("merge repeats")).to_contain_text("–A––A")
    page.get_by_role("tab", name="Prefix search").click()
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("is the new best text").locator("visible=true")).to_contain_text("0.22")
    settle(page)
    page.keyboard.press("PageDown")
    expect(page.get_by_text("can reach only 0.171")).to_be_visible()


def test_the_beam_names_the_frame_at_which_an_edited_matrix_lost_its_best_text(visit, settle):
    page = visit("ctc?preset=m2&tab=beam&matrix=0.2,0.5,0.3;0.5,0.1,0.4;0.1,0.6,0.3")
    page.get_by_label("Beam width").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-answer").first).to_contain_text("BA (0.231) was lost at frame 1")
    page.get_by_role("tab", name="Your data").click()
    settle(page)
    expect(page.get_by_text("Give the reference")).to_be_visible()
    expect(page.get_by_text("Model error")).to_have_count(0)


def test_the_beam_does_not_open_on_the_step_of_the_prefix_search(visit, settle):
    page = visit("ctc?preset=m2&tab=prefix&step=3")
    for tab, step in [("Paths", None), ("Prefix search", "3 /"), ("Beam", "1 /")]:
        page.get_by_role("tab", name=tab).click()
        settle(page)
        if step:
            expect(page.locator(".lmedu-stepper output")).to_contain_text(step)


def test_a_click_opens_a_cell_of_the_gradient(visit, click_in_chart):
    page = visit("ctc?table=gradient")
    click_in_chart(page.locator(".st-key-ctc-chart-trellis .point").last)
    expect(page.get_by_text("so training raises it").locator("visible=true")).to_contain_text("A")
    assert "frame=2" in page.url and "symbol=2" in page.url


def tab_to(page, element):
    for _ in range(80):
        page.keyboard.press("Tab")
        if element.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("Tab does not reach it")


def test_the_keyboard_opens_a_cell_of_the_gradient(visit, settle):
    page = visit("ctc?table=gradient")
    tab_to(page, page.locator(".st-key-ctc-chart-trellis .lmedu-chart"))
    expect(page.locator(".lmedu-chart .ring")).to_be_visible()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**symbol=2*")
    assert "frame=2" in page.url
    settle(page)
    for key in ("ArrowUp", "Space"):
        page.keyboard.press(key)
    page.wait_for_url("**symbol=1*")


def test_the_keyboard_selects_a_node_of_the_tree(visit):
    page = visit("ctc?preset=m2&tab=search&step=1")
    tab_to(page, page.locator(".lmedu-chart").first)
    page.keyboard.press("Enter")
    page.wait_for_url("**node=*")


def test_a_recording_goes_on_to_be_rescored_and_traced(visit, settle):
    page = visit("ctc?preset=winter&tab=data")
    page.get_by_role("button", name="Rescore the best texts").click()
    expect(page.locator(".st-key-answer").first).to_contain_text("the language model changes")
    settle(page)
    page.get_by_role("button", name="Trace it word by word").click()
    expect(page.get_by_label("Sentence", exact=True)).to_have_value(re.compile("^when the winter"))
