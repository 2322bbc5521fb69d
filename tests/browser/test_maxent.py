from playwright.sync_api import expect


def test_a_lecturer_steps_clicks_a_feature_and_shares_the_link(visit, click_in_chart):
    page = visit("maxent?preset=umbrella&step=1")
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Iteration 2 gained")).to_be_visible()
    counts = page.locator(".js-plotly-plot").nth(1)
    click_in_chart(counts.locator(".bars .point").nth(3))
    expect(counts).to_contain_text("▸ cloudy → umbrella")
    expect(visit(page.url).locator(".js-plotly-plot").nth(1)).to_contain_text("▸ cloudy → umbrella")


def test_a_teacher_uploads_messages_and_odd_labels_stay_text(visit):
    page = visit("maxent?tab=data")
    rows = "v1,v2,,,\n<s>,Win £900,,,\n![](x) $y$,Café later,,,\n<s>,Win now, or never,,\n"
    file = {"name": "spam.csv", "mimeType": "text/csv", "buffer": rows.encode("latin-1")}
    page.locator("input[type=file]").first.set_input_files(file)
    counts = page.locator(".js-plotly-plot").nth(1)
    expect(counts).to_contain_text("win → <s>")
    expect(counts).to_contain_text("café → ![](x) $y$")
    with page.expect_download() as download:
        page.get_by_role("button", name="Observed and expected counts").click()
    assert "\nwin,<s>,2.0," in download.value.path().read_text(encoding="utf-8-sig")
    page.get_by_role("tab", name="Classify").click()
    expect(page.get_by_text("Decision:")).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)
