"""The CTC views over a matrix that the visitor typed."""

import json

from lmedu.ui.ctc import edits

FOUR_FRAMES = "0.5,0.4,0.1;0.4,0.3,0.3;0.2,0.1,0.7;0.5,0.1,0.4"


def press(screen, monkeypatch, kind):
    """Send one of the matrix's buttons in the next run, as the browser does."""
    history = screen.app.session_state["ctc.history"]
    message = {"edits": [{"number": history.last_edit + 1, "kind": kind}]}
    with monkeypatch.context() as patch:
        patch.setattr(edits, "history", lambda: history.receive(message) or history)
        patch.setattr(history, "record", lambda matrix: None)
        screen.run()
    return screen.run()


def test_the_backward_table_steps_from_the_last_frame_to_the_first(open_page):
    screen = open_page("ctc", matrix=FOUR_FRAMES, table="backward")
    assert screen.scripts("stepper")[0]["index"] == 0
    assert screen.scripts("matrix")[0]["backward"]
    for step, frame in enumerate([4, 3, 2, 1], 1):
        assert screen.exported("cell.tex").startswith(rf"\beta_{{{frame},")
        assert ("total.tex" in screen.app.session_state["exports"]) == (frame == 1)
        screen.put("back", min(step + 1, 4))
    assert screen.exported("total.tex").endswith("0.412")


def test_an_error_in_the_text_leaves_the_matrix_with_undo_and_redo(open_page, monkeypatch):
    screen = open_page("ctc", tab="score").put("matrix", FOUR_FRAMES).set("text", "BA")
    assert "no label spells" in press(screen, monkeypatch, "undo").errors[0]
    assert screen.scripts("matrix")[0]["allowed"]["redo"]
    assert not press(screen, monkeypatch, "redo").errors
    assert screen.link["matrix"] == FOUR_FRAMES
    assert screen.set("text", "Z").errors and screen.scripts("matrix")[0]["allowed"]["undo"]


def test_a_new_edit_ends_redo(open_page, monkeypatch):
    screen = press(open_page("ctc").put("matrix", FOUR_FRAMES), monkeypatch, "undo")
    assert not screen.put("matrix", "0.5,0.5").scripts("matrix")[0]["allowed"]["redo"]


def test_the_beams_answer_has_the_number_that_its_figure_shows(open_page):
    screen = open_page("ctc", matrix=FOUR_FRAMES, tab="beam", step=4)
    assert "keeps only **0.271** of its 0.412" in screen.text
    assert "0.271" in json.dumps(screen.charts)
    assert "**b**: paths that end in a blank" in screen.text
    assert "keeps all of its **0.412**" in screen.set("width", 50).text


def test_an_edited_matrix_is_not_called_by_its_presets_name(open_page):
    screen = open_page("ctc", matrix=FOUR_FRAMES)
    assert screen.widget("preset.changed").value == "changed"
    assert "**0.58**" in screen.set("preset.changed", "m1").text
    assert screen.widget("preset").value == "m1" and "matrix" not in screen.link


def test_the_search_buttons_have_half_a_row_beside_your_data(open_page):
    columns = open_page("ctc", tab="data").app.columns
    holding = [c for c in columns if any(getattr(e, "key", "") == "ctc.search" for e in c)]
    assert min(column.weight for column in holding) == 0.5
