import io
import math
import re
import threading
from itertools import repeat

import pytest
from pytest import approx

from lmedu import maxent
from lmedu.maxent.training import training_steps
from lmedu.samples.maxent import DATA, TRANSLATIONS
from lmedu.text import Upload
from lmedu.ui.kit import server
from lmedu.ui.maxent import background, runs

PRESETS = ["spam", "chinese", "umbrella", "umbrella-zh", "separable", "century"]
TABLE = "kind,words\nspam,win cash\nham,see you\nSpam,win now\nham,<s> ok"


def opened(screen, popover):
    """AppTest does not keep a popover open from one run to the next."""
    screen.app.session_state[f"maxent.{popover}"] = True
    return screen.run()


def test_it_opens_on_the_smallest_example_at_its_first_step_in_plain_words(open_page):
    screen = open_page("maxent")
    assert screen.link == {"preset": "umbrella", "step": "1"}
    assert "Iteration 1: every weight is 0" in screen.text
    assert "softmax of weights (logistic regression)" in screen.text
    assert [switch.label for switch in screen.app.toggle] == []


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ({"step": 31}, "Iteration 31 gained"),
        ({"smoothing": "gaussian", "pin": "200_1_0.0001_None_None_0_1"}, "in the pinned run"),
        ({"tab": "classify"}, "**Decision:** ` spam `"),
        ({"view": "log"}, "Events: 226"),
        ({"tab": "faster", "long": 1600}, "C = 1,600"),
    ],
)
def test_a_link_without_a_preset_means_the_spam_filter(open_page, link, shown):
    screen = open_page("maxent", **link)
    assert shown in screen.text
    assert "226 training" in screen.tab("gis").text
    assert "226 training" in open_page("maxent", **screen.link).text


@pytest.mark.parametrize("link", [{"tab": "why"}, {"fact2": 1}, {"c": 8.0}])
def test_a_link_to_the_facts_shows_only_the_facts(open_page, link):
    screen = open_page("maxent", **link)
    assert len(screen.table("fairest")) == 5
    assert "history.csv" not in screen.app.session_state["exports"]


def test_the_spam_filter_is_trained_with_a_rising_curve(open_page):
    screen = open_page("maxent", preset="spam")
    curve = [float(row["log_likelihood"]) for row in screen.table("history")]
    assert len(curve) == 200
    assert curve == sorted(curve)
    assert curve[0] == approx(-226 * math.log(2))
    assert "Stopped at the limit" in screen.text
    assert len(screen.charts) == 2


def test_the_first_update_can_be_followed_by_hand(open_page):
    screen = open_page("maxent", preset="umbrella", step=1)
    assert re.search(r"\\ln\(.*\{3\} / .*\{2\}\) .* 2 = 0\.203", screen.exported("update.tex"))
    assert "Iteration 2 gained" in screen.put("step", 2).text


@pytest.mark.parametrize("step", [1, 30, 200])
def test_the_displayed_arithmetic_gives_the_displayed_step(open_page, step):
    latex = open_page("maxent", step=step).exported("update.tex")
    numbers = re.search(r"\{([\d.]+)\} / .*\{([\d.]+)\}\) \\,/\\, (\d+) = ([\d.]+)", latex)
    observed, expected, c, shown = map(float, numbers.groups())
    assert math.log(observed / expected) / c == approx(shown, rel=0.02)


def test_a_pinned_run_stays_on_the_chart_and_in_the_link(open_page):
    screen = open_page("maxent", preset="spam").click("pin").set("smoothing", "gaussian")
    again = open_page("maxent", **screen.link)
    assert "**86.7%** now, and **85.3%** in the pinned run (no smoothing" in again.text
    assert sum("pinned" in trace.get("name", "") for trace in again.charts[0]["data"]) == 2
    assert "pin" not in again.click("pin").link


@pytest.mark.parametrize("pin", ["x", "9999999_1_0_None_None_0_1", "10_1_0_1_1_0_1"])
def test_a_damaged_pin_is_dropped(open_page, pin):
    screen = open_page("maxent", pin=pin)
    assert (screen.errors, screen.link) == ([], {"preset": "spam"})


def test_a_message_is_explained_or_has_no_evidence(open_page):
    screen = open_page("maxent", message="claim your xyzzy")
    assert "**Decision:** ` spam `" in screen.text
    assert "ignored: ` xyzzy `" in screen.text
    assert "No evidence" in screen.set("message", "xyzzy").text


@pytest.mark.parametrize("preset", PRESETS)
def test_every_view_of_every_preset_draws_and_its_snippet_agrees(open_page, preset):
    screen = open_page("maxent", preset=preset, iterations=20, slack=1, step=3)
    assert not screen.tab("hand").click("gis-finish").errors
    screen.tab("classify")
    for view in ("mistakes", "paths", "log"):
        assert not screen.set("view", view).errors
    assert "loglikelihood=" in screen.exported("log.txt")
    screen.check_snippet()


@pytest.mark.parametrize("smoothing", ["simple", "gaussian"])
def test_the_snippet_follows_the_settings_and_odd_text(open_page, smoothing):
    odd = "free ''' \"<s>\" \\ {x}"
    open_page("maxent", smoothing=smoothing, cutoff=2, seed=3, message=odd).check_snippet()


def test_constraints_can_be_switched_and_contradictions_are_named(open_page):
    screen = open_page("maxent", tab="why")
    assert "✓" in screen.text
    screen.set("fact2", True)
    opened(screen, "facts").set("fact2.words", "Dans, a")
    assert float(screen.table("fairest")[0]["probability"]) == approx(0.18586, abs=1e-5)
    assert "p(dans) + p(en) = 0.3; p(dans) = 0.5" in screen.put("fact2.words", "dans").errors[0]
    assert "constraint 2" in screen.put("fact2.words", "sur").errors[0]


def test_a_long_event_slows_gis_far_more_than_the_others(open_page):
    def objectives(screen):
        return [float(row["Objective"]) for row in screen.table("race")]

    screen = open_page("maxent", tab="faster")
    gis, iis, lbfgs = objectives(screen)
    slowed, improved, unmoved = objectives(screen.set("long", 1600))
    assert "C = 1,600" in screen.text
    assert slowed < 1.5 * gis < gis < lbfgs == approx(unmoved, rel=0.1)
    assert slowed < improved < lbfgs
    assert gis < iis < lbfgs


@pytest.mark.parametrize("smoothing", ["none", "gaussian"])
def test_iis_can_be_stepped_pinned_and_run_from_its_snippet(open_page, smoothing):
    screen = open_page("maxent", trainer="iis", smoothing=smoothing, step=3, iterations=20)
    assert r"\sum\nolimits_t" in screen.exported("update.tex")
    screen.check_snippet()
    assert "trainer='iis'" in screen.exported("snippet.py")
    link = opened(screen.tab("gis").click("pin"), "advanced").set("trainer", "gis").link
    assert "cut-off 1, IIS)" in open_page("maxent", **link).text


def test_the_displayed_equation_of_iis_is_solved_by_the_displayed_step(open_page):
    latex = open_page("maxent", preset="umbrella", trainer="iis", step=1).exported("update.tex")
    _symbols, equation, result = re.split(r"\\newline|\\Rightarrow", latex)
    observed = float(re.search(r"\{([\d.]+)\} =", equation)[1])
    step = float(re.search(r"= ([\d.]+)", result)[1])
    terms = re.findall(r"\{([\d.]+)\} \\, e\^\{(\d+)", equation)
    assert len(terms) == 2
    assert sum(float(a) * math.exp(int(t) * step) for a, t in terms) == approx(observed, rel=0.01)


def test_the_page_says_when_it_chose_iis(open_page):
    assert "improved iterative scaling (IIS), because" in open_page("maxent", preset="century").text


def test_a_pasted_table_drives_the_whole_page(open_page):
    screen = open_page("maxent", tab="data").paste("data", TABLE)
    assert "**4 events:** ` spam ` × 2, ` ham ` × 2" in screen.text
    assert "4 training and 0 held-out" in screen.tab("gis").text
    assert "5 events" in screen.tab("data").set("header", "0").text
    assert "5 training" in screen.tab("gis").text
    assert "header=False" in screen.tab("code").exported("snippet.py")


@pytest.mark.parametrize("contents", [TABLE, "A p q\nB q\nA p"])
def test_the_snippet_for_an_upload_runs_beside_that_file(
    open_page, tmp_path, monkeypatch, contents
):
    screen = open_page("maxent", tab="data").upload("data", "it's mine.txt", contents.encode())
    (tmp_path / "it's mine.txt").write_text(contents)
    monkeypatch.chdir(tmp_path)
    screen.check_snippet()


def test_the_code_view_shows_what_ran_for_each_setting(open_page, check_code_views):
    days = "sky,wind,class\nclear,calm,yes\nclear,gusty,no\nrain,calm,yes\nrain,gusty,no"
    links = [
        {},
        {"preset": "chinese", "trainer": "iis"},
        {"preset": "umbrella", "smoothing": "gaussian"},
        {"preset": "umbrella", "smoothing": "gaussian", "trainer": "iis"},
        {"preset": "umbrella", "smoothing": "simple", "slack": 1},
        {"preset": "separable", "trainer": "iis", "slack": 1},
        {"preset": "spam", "weights": "1_0_0_-0.5_0_0"},
        {"data.text": TABLE},
        {"data.text": days, "slack": 1},
        {"data.text": "A p=1.5 q\nB q=2\nA p=0.5", "format": "real", "trainer": "iis"},
    ]
    screens = [open_page("maxent", iterations=10, **link) for link in links]
    check_code_views(*screens)
    plain, _, prior, *_ = ([name.split()[1] for name in each.code_steps] for each in screens)
    assert {"observed_counts", "gis", "expected_counts", "softmax"} <= set(plain)
    assert set(prior) - set(plain) == {"step_with_prior", "penalty"}


def test_the_columns_can_be_chosen(open_page):
    screen = open_page("maxent", tab="data").paste("data", "a,x,win\nb,x,see\na,y,now\nb,y,ok")
    assert screen.set("label", "2").set("text", "3").table("preview")[2] == {
        "Line": "3",
        "Outcome": "y",
        "Context": "now",
    }


def test_bad_data_gets_a_message_and_stays(open_page):
    screen = open_page("maxent", tab="data").paste("data", "A p=1\nB p=-1")
    assert not screen.errors
    assert "line 2" in screen.set("format", "real").errors[0]
    assert screen.widget("data.text").value == "A p=1\nB p=-1"
    assert "two outcomes" in screen.paste("data", "A p\nA q").errors[0]


def test_a_typed_accent_finds_its_predicate(open_page):
    screen = open_page("maxent", **{"data.text": "A caf\u00e9\nB tea", "message": "cafe\u0301"})
    assert "**Decision:** ` A `" in screen.text


def test_an_opennlp_model_is_explained_and_scored(open_page):
    model = b"GIS\n1\n1.0\n2\nA\nB\n1\n1 0 1\n1\np\n0.0\n1.0986122886681098\n"
    screen = open_page("maxent", tab="data").upload("model", "model.txt", model)
    assert "Choose that first" in screen.text
    screen.set("model.format", "events")
    assert "` B `, with probability **0.750**" in screen.text
    assert "**2 of 3** are right" in screen.paste("data", "B p\nB p\nA p").text


def test_a_model_of_events_with_a_bias_reopens_as_it_was(open_page):
    file, events = io.BytesIO(), Upload("events", b"A Sky=clear\nB Sky=rain")
    maxent.save(maxent.train(maxent.read_events(events, bias=True)).model, file)
    screen = open_page("maxent", tab="data").upload("model", "model.npz", file.getvalue())
    assert "**Decision:** ` B `" in screen.set("model.message", "Sky=rain").text


def test_feature_columns_are_asked_about_trained_on_and_read_by_heading(open_page):
    days = "sky,wind,ride\nclear,calm,yes\nclear,gusty,no\nrain,calm,yes\nrain,gusty,no"
    screen = open_page("maxent", tab="data").paste("data", days)
    assert "Choose the label column" in screen.errors[0]
    assert screen.set("label", "3").table("preview")[0]["Context"] == "sky=clear wind=calm"
    assert screen.set("features", "wind").table("preview")[0]["Context"] == "wind=calm"
    assert "not used" in screen.text
    assert "**Decision:** ` no `" in screen.tab("classify").set("message", "Wind=Gusty").text
    file, events = io.BytesIO(), maxent.read_labelled(Upload("t", days.encode()), label_column=3)
    maxent.save(maxent.train(events).model, file)
    screen.tab("data").upload("model", "model.npz", file.getvalue())
    assert "**2 of 2**" in screen.paste("data", "ride,wind,sky\nno,gusty,rain\nyes,calm,rain").text


def test_a_format_that_the_file_leaves_open_can_be_chosen(open_page):
    screen = open_page("maxent", tab="data").paste("data", "A\tWin NOW\nB\tSee you")
    assert "Choose the format" in screen.errors[0]
    assert not screen.set("format", "table").errors


def test_heavy_data_trains_in_the_background_and_can_be_pinned(open_page, monkeypatch):
    monkeypatch.setattr(runs, "AT_ONCE", 0)
    screen = open_page("maxent", tab="data", iterations=20)
    screen.upload("data", "spam.tsv", (DATA / "spam_en.tsv").read_bytes())
    screen.tab("gis").wait_for("limit** of 20")
    screen.click("pin").put("iterations", 10).wait_for("limit** of 10")
    assert "in the pinned run" in screen.text


def test_a_run_that_is_pinned_while_it_trains_is_finished_too(open_page, monkeypatch):
    may_finish = threading.Event()

    def held_back(*arguments):
        may_finish.wait(60)
        return (yield from training_steps(*arguments))

    monkeypatch.setattr(runs, "AT_ONCE", 0)
    monkeypatch.setattr(background, "training_steps", held_back)
    screen = open_page("maxent", iterations=20, **{"data.text": TABLE})
    assert not screen.click("pin").set("smoothing", "gaussian").charts
    may_finish.set()
    screen.wait_for("in the pinned run")
    assert [trace["name"] for trace in screen.charts[0]["data"]] == ["training", "pinned: training"]
    screen.tab("classify").set("view", "paths")
    assert [trace["name"] for trace in screen.charts[0]["data"]] == ["training", "pinned: training"]


def test_a_question_about_the_file_leads_to_the_control_with_its_flag(open_page):
    screen = open_page("maxent", **{"data.text": "sky,wind,ride\na,b,c\na,d,e\nf,b,c\nf,d,e"})
    assert "--label-column" in screen.errors[0]
    assert "--label-column" in screen.click("to-data").widget("label").label
    assert len(screen.errors) == 1


def test_background_training_stays_cancelled_until_it_is_asked_for(open_page, monkeypatch):
    monkeypatch.setattr(runs, "AT_ONCE", 0)
    may_step = threading.Event()
    with monkeypatch.context() as endless:
        endless.setattr(background, "training_steps", lambda *_: map(may_step.wait, repeat(60)))
        screen = open_page("maxent", tab="data", iterations=10).paste("data", TABLE)
        assert "Training was cancelled" in screen.click("cancel").text
        may_step.set()
        assert "Training was cancelled" in screen.tab("why").tab("gis").text
    assert "cancelled" not in screen.click("train").wait_for("limit** of 10").text


def test_a_shared_server_refuses_too_much_work(open_page, monkeypatch):
    monkeypatch.setattr(server, "is_shared", lambda: True)
    monkeypatch.setattr(runs, "CLASSROOM_WORK", 100)
    screen = open_page("maxent", tab="data")
    assert not screen.errors
    assert "too much work" in screen.paste("data", TABLE).errors[0]


def test_a_link_means_the_same_example_in_chinese(open_page):
    screen = open_page("maxent", lang="zh", step=31)
    assert screen.link["preset"] == "spam"
    assert "对数似然" in screen.text


def test_the_views_that_do_not_use_the_visitors_data_do_not_claim_to(open_page):
    screen = open_page("maxent", tab="data").paste("data", TABLE)
    assert "*GIS*, *Classify* and the downloads now use: **` Pasted: " in screen.text
    assert "not your data" in screen.tab("faster").text
    assert "not your data" not in open_page("maxent", tab="faster").text


def test_the_preset_and_the_downloads_stand_under_the_box_for_the_data(open_page):
    left = open_page("maxent", tab="data").paste("data", TABLE).app.columns[0]
    assert [box.key for box in left.text_area] == ["maxent.data.text"]
    assert "maxent.preset" in [box.key for box in left.selectbox]
    assert len(left.get("download_button")) == 4


def test_the_question_names_the_translations_that_ask_first_hides_with_the_chart(open_page):
    screen = open_page("maxent", tab="why", present=1, ask=1)
    assert ", ".join(TRANSLATIONS[:-1]) + f" or {TRANSLATIONS[-1]}" in screen.app.title[0].value
