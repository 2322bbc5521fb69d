import io
import json
import zipfile

import pytest

from lmedu.samples import spoken_set
from lmedu.ui.kit import server

RECORDS = [
    {"id": "<b>one</b>", "text": "we like tea", "pred_text": "we like <s>"},
    {"id": "two", "text": "good morning", "pred_text": "good morning"},
    {"id": "three", "text": "a b c"},
]
MANIFEST = "\n".join(map(json.dumps, RECORDS))


def own(open_page):
    return open_page("rescoring", tab="data", input="set")


def test_the_preset_has_both_kinds_of_error_and_each_bar_has_its_formula(open_page):
    page = open_page("rescoring", tab="set")
    assert "40 utterances the word error rate is **14.4%**, or 53 in 367" in page.text
    assert "**13**, and the models for **40**" in page.text
    bars = [trace for trace in page.charts[0]["data"] if trace["type"] == "bar"]
    assert len(bars) == 9
    for bar in bars:
        formula = page.put("set.number", bar["customdata"][0][0]).exported("rate.tex")
        assert f"{bar['x'][0]:.3g}" in formula
    errors = [int(row["errors"]) for row in page.table("utterances")]
    assert errors == sorted(errors, reverse=True)


def test_a_second_system_has_an_interval_and_its_disagreements(open_page):
    page = open_page("rescoring", tab="set", **{"set.against": "wide"})
    assert "53 - 43" in page.exported("rate.tex")
    assert "interval" in page.exported("rate.tex")
    assert f"disagree on {len(page.table('disagreements'))} of 40" in page.text


def test_a_click_opens_an_utterance_and_the_set_stays(open_page):
    page = open_page("rescoring", tab="set", **{"set.width": 4})
    worst = page.table("utterances")[0]
    page.click(f"set.open.{int(worst['utterance'][4:]) - 1}").run()
    link = page.link
    assert (link["tab"], link["reference"], link["alpha"]) == ("guesses", worst["reference"], "0.7")
    assert (page.errors, link["set.width"]) == ([], "4")
    assert page.table("rescoring")


def test_pasted_transcripts_are_counted_and_the_bad_one_is_named(open_page):
    page = own(open_page).paste("set", MANIFEST)
    assert "4 in 8 words" in page.text
    assert "` three ` counts as wholly deleted" in page.click("set.show").text
    page.tab("data").upload("second", "other.txt", b"two good\nthree a b c\nu9 x\n").tab("set")
    assert "against **50%**" in page.text


def test_an_uploaded_zip_is_decoded_in_the_background_with_no_model(open_page):
    page = own(open_page).upload("set", "mine.zip", spoken_set.FILE.read_bytes())
    page.wait_for("65 in 367 words")


def test_a_notice_about_a_file_in_a_zip_is_shown_under_the_zip(open_page):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("dev/u1.nbest", "-1 a c\n-2 a b\n")
        archive.writestr("dev/text", "u1 a b\n".encode("utf-16"))
    page = own(open_page).upload("set", "dev.zip", packed.getvalue())
    page.wait_for("1 in 2 words")
    assert "` dev/text ` was read as ` UTF-16 `" in page.text


def test_a_list_opens_in_two_guesses(open_page):
    page = (
        own(open_page).paste("said", "u1 a b\nu2 c").paste("set", "u1 -1 a c\nu1 -2 a b\nu2 -1 c")
    )
    page.wait_for("1 in 3 words").click("set.show").click("set.open.0").run()
    assert [row["hypothesis"] for row in page.table("rescoring")] == ["a c", "a b"]


def test_a_manifest_cannot_make_the_server_read_a_path(open_page, tmp_path):
    page = own(open_page).paste("set", f"file,reference\n{tmp_path}/a.npy,we like tea")
    assert "did not come with it" in page.errors[0]


@pytest.mark.parametrize("tab", ["data", "set"])
def test_a_shared_server_refuses_a_very_long_text(open_page, monkeypatch, tab):
    monkeypatch.setattr(server, "is_shared", lambda: True)
    long = json.dumps({"text": "a " * 6000, "pred_text": "b"}).encode()
    assert "shared server" in own(open_page).upload("set", "long.json", long).tab(tab).errors[0]


def test_a_matrix_that_was_decoded_alone_opens_on_the_ctc_page(open_page):
    page = open_page("rescoring", tab="set", **{"set.lm": "none"})
    worst = page.table("utterances")[0]
    page.click(f"set.open.{int(worst['utterance'][4:]) - 1}")
    assert worst["verdict"].capitalize() in page.text
    assert worst["heard"] in [row["text"] for row in page.table("diagnosis")]


def with_companions(open_page):
    page = own(open_page).upload("set", "hyp.txt", b"u1 a b\nu2 c")
    page.upload("said", "text", b"u1 a b\nu2 d").upload("vocab", "labels.txt", b"-\na\nb")
    return page.upload("second", "other.txt", b"u1 a\nu2 d")


def companions(page):
    return {"said.file", "vocab.file", "second.file"} & page.link.keys()


def test_the_companions_of_a_set_go_and_return_with_it(open_page):
    page = with_companions(open_page).click("set.remove").paste("set", MANIFEST)
    assert "4 in 8 words" in page.text and not companions(page)
    page.tab("set").choose("test", "set", "hyp.txt")
    assert len(companions(page)) == 3
    assert any("a <del>b</del>" in html.proto.body for html in page.app.get("html"))
    assert "53 in 367" in page.set("test", "spoken").text


def test_a_companion_that_was_removed_stays_removed(open_page):
    page = with_companions(open_page).click("vocab.remove").click("set.remove")
    page.upload("set", "hyp.txt", b"u1 a b\nu2 c")
    assert companions(page) == {"said.file", "second.file"}


def test_labels_do_not_block_a_table_of_transcripts(open_page):
    page = own(open_page).upload("vocab", "labels.txt", b"-\na\nb")
    page.upload("set", "res.csv", b"File;Ground Truth;Prediction\n001;a b;a c\n002;d;d")
    assert "1 in 3 words" in page.text


def test_an_error_that_names_a_flag_says_where_the_page_has_it(open_page):
    page = own(open_page).upload("set", "hyp.txt", b"u1 a b\nu2 c")
    assert "References and labels" in page.errors[0]
    assert page.app.expander[0].proto.expanded
