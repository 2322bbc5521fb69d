import io
import json

import numpy as np
import pytest

from lmedu.samples.ctc import DATA, REFERENCES

TABS = ["paths", "prefix", "beam", "score", "data", "try", "code"]
TABLES = ["forward", "backward", "occupancy", "gradient", "alignment"]


def test_the_first_screen_is_the_worked_example(open_page):
    screen = open_page("ctc")
    assert "with probability 0.42, but the paths of ` A ` add up to **0.58**" in screen.text
    assert r"0.3 \times 0.6 + 0.3 \times 0.4 = 0.58" in screen.exported("paths.tex")
    assert "` AA ` → merge repeats → ` A ` → drop blanks → ` A `" in screen.set("path", "1.3").text


@pytest.mark.parametrize("preset", REFERENCES)
@pytest.mark.parametrize("search", ["exact", "beam"])
def test_every_preset_draws_every_tab_and_its_snippet_agrees(open_page, preset, search):
    screen = open_page("ctc", preset=preset, search=search).put("step", 2)
    for tab in TABS:
        assert not screen.tab(tab).errors
    screen.check_snippet()


def test_exact_search_ends_with_its_proof_and_the_brute_force_check(open_page):
    screen = open_page("ctc", preset="m2", step=3)
    assert "can reach only 0.171" in screen.text
    assert "all 243 paths gives ` AA `, with 0.22 ✓" in screen.text
    sums = screen.set("detail", "sums").table("masses")
    assert sums[1]["BA, n: ends in its label"] == "0.4 × (0.05 + 0) = 0.02"
    sums = screen.put("node", "p2").table("masses")
    assert sums[1]["B, n: ends in its label"] == "0.4 × (0.9 + 0.05) = 0.38"
    assert len(screen.set("detail", "bounds").table("children")) == 2
    assert "Budget spent" in open_page("ctc", preset="m2", budget=1).text


def test_a_narrow_beam_fails_the_check_and_is_diagnosed(open_page):
    screen = open_page("ctc", preset="narrow", search="beam", width=3, step=3)
    assert "gives ` AB `, with 0.3 ✗" in screen.text
    assert "` AB ` (0.3) was lost at **frame 2**" in screen.text
    assert "finds the best text" in open_page("ctc", preset="narrow", width=4).text
    assert "pruned at frame 2" in screen.tab("data").text
    assert "Model error" in open_page("ctc", preset="house", tab="data").text


@pytest.mark.parametrize(
    ("link", "view"),
    [
        ({"preset": "narrow"}, None),
        ({"step": 1}, "prefix"),
        ({"tab": "search"}, "prefix"),
        ({"bound": "lookahead"}, "prefix"),
        ({"preset": "narrow", "search": "exact", "step": 2}, "prefix"),
        ({"preset": "narrow", "tab": "search"}, "beam"),
        ({"search": "beam", "width": 3, "step": 2}, "beam"),
        ({"search": "beam"}, "beam"),
        ({"width": 1}, "beam"),
        ({"text": "A"}, "score"),
    ],
)
def test_a_released_link_opens_the_view_that_it_meant(open_page, link, view):
    screen = open_page("ctc", **link)
    assert screen.link.get("tab") == view
    assert "damaged" not in screen.text


@pytest.mark.parametrize(
    ("link", "formula"),
    [
        ({"table": "forward", "frame": 2, "state": 2}, r"0.4 \times (0.3 + 0.7) = 0.4"),
        ({"table": "backward", "frame": 1, "state": 2}, r"0.3 \times (0.4 + 0.6) = 0.3"),
        ({"table": "occupancy", "state": 2}, r"{0.3 \times 0.3}{0.3 \times 0.58} = 0.517"),
        ({"table": "gradient", "symbol": 2}, "0.3 - 0.517 = -0.217"),
        ({"table": "gradient", "symbol": 1}, "0.7 - (0.483 + 0) = 0.217"),
    ],
)
def test_a_cell_opens_into_its_formula(open_page, link, formula):
    assert open_page("ctc", **link).exported("cell.tex").endswith(formula)


def test_a_text_that_cannot_fit_or_be_spelt_is_explained(open_page):
    screen = open_page("ctc", tab="score", text="AA")
    assert "needs 3 frames" in screen.text
    for table in TABLES:
        assert not screen.set("table", table).errors
    assert "no label spells" in screen.set("text", "<s>").errors[0]


def test_a_pasted_matrix_drives_the_page_and_a_bad_one_stays_typed(open_page):
    screen = open_page("ctc", tab="data").paste("data", "0.6,0.9")
    assert "row 1 sums to 1.5" in screen.errors[0]
    assert screen.widget("data.text").value == "0.6,0.9"
    assert not screen.set("scale", "logit").errors
    screen.set("scale", "auto").paste("data", "<s>;$x$;<pad>\n0,6;0,1;0,3\n0,1;0,8;0,1")
    assert "**column 2**" in screen.text
    for tab in TABS:
        assert not screen.tab(tab).errors
    assert "<s>" not in json.dumps(screen.tab("prefix").charts)
    screen.check_snippet()


@pytest.mark.parametrize("page", ["ctc", "rescoring"])
@pytest.mark.parametrize(
    ("matrix", "labels", "control", "value"),
    [
        ("0.1,0.8,0.1\n0.1,0.1,0.8", "a\nb", "blank", "2"),
        ("3,-1\n-2,4\n0.5,2", "", "frames", "columns"),
        ("ms,a,-\n5,3.1,-1\n10,-2,4\n15,-0.5,2", "", "skip", "none"),
        ("0.1,0.9", '{"eng": ["-", "a"], "rus": ["-", "я"]}', "language", "rus"),
    ],
)
def test_a_question_is_answered_with_a_button(open_page, page, matrix, labels, control, value):
    screen = open_page(page, tab="data", input="matrix")
    screen.paste("labels", labels).paste("data", matrix)
    assert f"--{control} {value}" in screen.errors[0]
    assert not screen.click(f"answer.{value}").errors
    assert (
        screen.widget(control.replace("language", "vocabulary")).value == value
        and "Read as" in screen.text
    )


@pytest.mark.parametrize(("names", "spelled"), [("matrix", '"ab"'), ("labels", '"ba"')])
def test_the_visitor_says_whether_the_header_or_the_label_file_holds(open_page, names, spelled):
    screen = open_page("ctc", tab="data").paste("labels", "b\na\n-")
    screen.paste("data", "a,b,ε\n0.6,0.1,0.3\n0.1,0.2,0.7\n0.2,0.7,0.1")
    assert f"--names {names}" in screen.errors[0]
    assert not screen.click(f"answer.{names}").errors
    screen.check_snippet()
    assert spelled in screen.exported("snippet-output.txt")


def test_uploaded_logits_are_recognised_and_sent_on_for_rescoring(open_page):
    np.save(file := io.BytesIO(), np.load(DATA / "wav2vec2_winter.npy").T + 7)
    screen = open_page("ctc", tab="data").upload("data", "logits.npy", file.getvalue())
    screen.upload("labels", "vocab.json", (DATA / "wav2vec2_vocab.json").read_bytes())
    assert "**logits**: 856 frames in **columns**" in screen.text
    assert "the language model changes" in screen.click("rescore").text


@pytest.mark.parametrize("matrix", ["x", "0.5,1.9", "1", "nan,1", ";", "0.5,0.5;" * 99 + "1,0"])
def test_a_damaged_matrix_in_a_link_falls_back(open_page, matrix):
    screen = open_page("ctc", matrix=matrix)
    assert "damaged" in screen.text and "**0.58**" in screen.text


ODD_MATRICES = [
    "1,0",
    "0,1\n0,1",
    "0.5,0.5\n" * 30,
    "0.5,0.5\n" * 12,
    "-,?,?,A\n0.1,0.1,0.1,0.7\n0.7,0.1,0.1,0.1",
    "0.1,0.1,0.1,0.1,0.1,0.1,0.1,0.3\n" * 3,
    "1,0,0,0,0,0,0,0,0,0\n" * 40,
    "<pad>,▁the,`*,|\n0.1,0.6,0.2,0.1\n0.3,0.1,0.3,0.3",
    "0,-800\n-900,0\n-inf,0",
]


@pytest.mark.parametrize("pasted", ODD_MATRICES, ids=range(len(ODD_MATRICES)))
@pytest.mark.parametrize("link", [{"budget": 50}, {"search": "beam"}], ids=["exact", "beam"])
def test_odd_matrices_draw_every_tab(open_page, pasted, link):
    screen = open_page("ctc", **{"data.text": pasted}, **link, reference="A", text="")
    for tab in ("paths", "prefix", "beam"):
        assert not screen.tab(tab).put("step", 2).errors
    for table in TABLES:
        assert not screen.tab("score").put("table", table).errors
    assert "Read as" in screen.tab("data").text


def test_the_code_view_shows_what_ran(open_page, check_code_views):
    links = [
        {},
        {"preset": "m2", "bound": "lookahead"},
        {"preset": "m2", "budget": 1},
        {"preset": "narrow"},
        {"preset": "narrow", "split": 1},
        {"data.text": "0.9,0.05,0.05\n0.1,0.7,0.2\n1,0,0\n" * 6},
        {"data.text": "0.9,0.05,0.05\n0.1,0.7,0.2\n1,0,0\n" * 6, "search": "beam"},
        {"data.text": "1,0,0\n" * 40, "search": "beam"},
    ]
    check_code_views(*(open_page("ctc", **link) for link in links))


def test_an_answer_about_one_matrix_is_not_applied_to_the_next(open_page):
    screen = open_page("ctc", tab="data").paste("data", "0.1,0.8,0.1").set("blank", "2")
    assert "**column 0**" in screen.paste("data", "blank,a,b\n0.2,0.7,0.1").text


def test_the_beam_view_says_where_a_courses_beam_parts_from_the_usual_one(open_page):
    screen = open_page("ctc", preset="m1", width=2, split=1)
    assert "keep the same masses until the last frame" in screen.text
    screen = open_page("ctc", preset="m2", width=2, split=1)
    assert "They part at **frame 2**" in screen.text


def test_your_data_says_what_the_matrix_says_without_a_reference(open_page):
    screen = open_page("ctc", tab="data").paste("data", "-,c\n0.7,0.3\n0.6,0.4")
    assert "It says ` c `, with probability **0.58**" in screen.text
