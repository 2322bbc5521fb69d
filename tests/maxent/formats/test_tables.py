"""A table is read as far as it settles its own layout. Otherwise the reader asks."""

import io
import itertools
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from lmedu import maxent
from lmedu.errors import InputError
from lmedu.text import Upload

DAYS = [
    [sky, wind, road, "yes" if (wind, road) == ("calm", "dry") else "no"]
    for sky, wind, road in itertools.product(
        ["clear", "low cloud"], ["calm", "gusty"], ["dry", "wet"]
    )
] * 2
HEADINGS = ["Sky", "wind", "road", "ride"]
MESSAGES = "spam,win a prize\nham,see you at lunch\nspam,claim your prize\nham,lunch at noon\n"


def file(rows, name="t.csv", delimiter=","):
    text = rows if isinstance(rows, str) else "\n".join(map(delimiter.join, rows))
    return Upload(name, text.encode())


def read(rows, **options):
    return maxent.read_labelled(file(rows), **options)


def reopened(model):
    saved = io.BytesIO()
    maxent.save(model, saved)
    return maxent.load(Upload("model", saved.getvalue()))


def labelled(*labels):
    return "label,text\n" + "".join(f"{label},word{label} here\n" for label in labels)


@pytest.fixture(scope="module")
def rides():
    return reopened(maxent.train(read([HEADINGS, *DAYS], label_column="ride")).model)


@pytest.fixture(scope="module")
def spam():
    return reopened(maxent.train(read("kind,said\n" + MESSAGES)).model)


def test_whole_numbers_are_one_label_however_they_are_written():
    events = read(labelled("1", "1", "1.0", "+1", "-1.00", "-1", "10", "1.0e+01"))
    assert events.labels.tolist() == [0, 0, 0, 0, 1, 1, 2, 2]
    assert "1.0 → 1" in str(events.notices)


def test_codes_and_section_numbers_stay_apart():
    codes = ("1", "01", "1.1", "1.10", "10", "1e1", "-1")
    assert read(labelled(*codes)).outcomes == codes


@pytest.mark.parametrize(("learned", "tested"), [("10", ("1.0", "0.0")), (("1.0", "0.0"), "10")])
def test_a_test_file_may_write_its_numbers_the_other_way(learned, tested, events):
    def table(labels):
        return read(MESSAGES.replace("spam", labels[0]).replace("ham", labels[1]))

    model = maxent.train(table(learned)).model
    result = model.evaluate(table(tested))
    assert (result.accuracy, result.outcomes) == (1, model.outcomes)
    assert f"{tested[0]} → {learned[0]}" in str(result.notices)
    assert model.evaluate(events(f"{tested[0]} prize")).accuracy == 1


def test_a_version_1_model_that_learned_both_spellings_is_scored_on_their_sum():
    model = maxent.load(Path(__file__).parents[1] / "reference" / "version1_labels.npz")
    assert (model.outcomes, model.tokens) == (("1", "0", "1.0", "0.0"), "prose")
    result = model.evaluate(read("label,text\n1.0,Win!\n1,claim it\n0,noon", model=model))
    assert (result.accuracy, result.outcomes) == (1, ("1", "0"))
    probs = model.predict("win")
    assert np.exp(result.log_probs[0]) == approx(probs["1"] + probs["1.0"])


def test_each_feature_column_gives_a_predicate(rides):
    assert set(rides.predicates) == {
        *("<bias>", "sky=clear", "sky=low_cloud", "wind=calm", "wind=gusty"),
        *("road=dry", "road=wet"),
    }
    typed = rides.predict("Wind=CALM road=dry")
    assert typed.best == "yes"
    assert typed == rides.predict({"wind": "calm", "Road": "dry", "sky": None})
    assert typed == rides.predict(["wind=Calm", "road=dry"])
    assert typed == rides.predict({"wind=calm": 1, "road=dry": 1})


@pytest.mark.parametrize("comma", [", ", ",", "; ", " , ", "，", ",,, "])
def test_commas_may_separate_the_features_of_a_typed_row(rides, comma):
    assert rides.predict(f"wind=calm{comma}road=dry{comma}") == rides.predict("wind=calm road=dry")


def test_a_comma_inside_or_after_a_known_value_stays():
    table = b'place,label\n"a,",yes\n"a,b",yes\na,no\nb,no\n'
    model = maxent.train(
        maxent.read_examples(Upload("t.csv", table), feature_columns="place")
    ).model
    assert [model.predict(f"place={value}").best for value in ("a,", "a,b", "a")] == [
        "yes",
        "yes",
        "no",
    ]
    assert model.explain("place=a,c").unknown == ("place=a,c",)


@pytest.mark.parametrize(
    "rows",
    [
        [HEADINGS, *DAYS],
        [row[::-1] for row in [HEADINGS, *DAYS]],
        [["n", *HEADINGS, "mood"], *([str(n), *row, "glad"] for n, row in enumerate(DAYS))],
        [[cell.upper() for cell in row] for row in [HEADINGS, *DAYS]],
        DAYS,
        [HEADINGS, DAYS[0]],
        DAYS[:1],
    ],
)
def test_a_model_finds_its_columns_in_a_new_table(rides, rows):
    events = read(rows, model=rides)
    assert events.context(0) == "sky=clear wind=calm road=dry"
    assert rides.evaluate(events).accuracy == 1
    assert maxent.read_contexts(file(rows), rides).texts == list(events.texts)


@pytest.mark.parametrize("name", ["new.csv", "new"])
@pytest.mark.parametrize("rows", [[HEADINGS, *DAYS], DAYS])
def test_rows_without_labels_are_classified(rides, rows, name):
    texts = maxent.read_contexts(file([row[:3] for row in rows], name), rides).texts
    assert [each.best for each in rides.predict_all(texts)] == [row[3] for row in DAYS]


def test_missing_and_misplaced_columns_are_named_and_can_be_chosen(rides):
    renamed = [["sky", "breeze", "road", "ride"], *DAYS]
    with pytest.raises(InputError, match="lacks columns that the model learned from: wind"):
        read(renamed, model=rides)
    assert rides.evaluate(read(renamed, model=rides, feature_columns="1,2,3")).accuracy == 1
    swapped = [[wind, sky, *rest] for sky, wind, *rest in DAYS]
    with pytest.raises(InputError, match="column 1 is sky by its position, but wind by its values"):
        read(swapped, model=rides)
    assert rides.evaluate(read(swapped, model=rides, feature_columns=[2, 1, 3])).accuracy == 1
    with pytest.raises(InputError, match="model=model"):
        rides.evaluate(read([HEADINGS, *DAYS], label_column=4, feature_columns="sky,road"))


def test_a_table_without_a_header_names_its_columns_by_position():
    events = read([[row[3], *row[:3]] for row in DAYS], label_column=1)
    assert events.context(0) == "column2=clear column3=calm column4=dry"
    assert "read as data" in str(events.notices)


@pytest.mark.parametrize(("heading", "ids"), [("day", "D{}"), ("", "{}"), ("who", "x{}y")])
def test_an_id_column_is_left_out_and_named(heading, ids):
    rows = [[heading, *HEADINGS], *([ids.format(n), *row] for n, row in enumerate(DAYS))]
    events = read(rows, label_column="ride")
    assert events.layout.features == (1, 2, 3)
    assert "not used: 1" in str(events.notices)
    assert read(rows, label_column="ride", feature_columns="all").layout.features == (0, 1, 2, 3)


def test_numbers_are_categories_and_empty_cells_give_no_predicate():
    events = read("size,wet,class\n1,TRUE,a\n1.0,True,a\n2,,b\n3,False,b\n3,,b")
    assert events.texts[:3] == ("size=1 wet=true", "size=1 wet=true", "size=2")
    assert "columns 1 (size) is a category of its own" in str(events.notices)


def test_a_headed_text_column_is_read_alone_unless_features_are_asked_for():
    rows = "label,text,by\nspam,Hello you,web\nham,Hello you,sms\nspam,Hi all,web\nham,Hi all,sms"
    assert "not used: 3 (by)" in str(read(rows).notices)
    model = reopened(maxent.train(read(rows, text_column="text", feature_columns=["by"])).model)
    assert model.explain("by=Web HELLO!").predicates == ("<bias>", "by=web", "hello")
    texts = maxent.read_contexts(file("by,text\nsms,Hi you\nweb,Hi you"), model).texts
    assert [each.best for each in model.predict_all(texts)] == ["ham", "spam"]


@pytest.mark.parametrize(
    ("rows", "asked", "answer"),
    [
        ([HEADINGS, *DAYS], r"1 \(Sky\), .* 4 \(ride\).*--label-column", {"label_column": 4}),
        ("a,see you\nb,win cash\nc,buy some\n" * 3, "--header", {"header": False}),
        ("urgent,call me now\n" + MESSAGES, "--header yes or --header no", {"header": False}),
        (
            "label,a,b\nx,one two,three four\ny,five six,seven eight",
            "--text-column",
            {"text_column": 3},
        ),
        (
            "class,who,deck\nx,Ann Lee,a\ny,Bo Li,a\nx,Cy Wu,b\ny,Di Ng,b",
            "--text-column.*--feature-columns",
            {"feature_columns": "deck"},
        ),
        (
            "x,y,class\n0.1,0.5,a\n0.2,0.7,b\n0.3,0.9,a",
            "no value comes twice",
            {"feature_columns": "all"},
        ),
    ],
)
def test_what_a_table_leaves_open_is_asked_and_the_answer_works(rows, asked, answer):
    with pytest.raises(InputError, match=asked):
        read(rows)
    assert maxent.train(read(rows, **answer), iterations=2).iterations == 2


def test_a_heading_that_ends_in_a_word_for_text_or_in_id_settles_its_column():
    rows = [f"{n % 2},{line},{'ab'[n // 2]}" for n, line in enumerate(MESSAGES.splitlines())]
    layout = read("\n".join(["user_id,label,review_text,shop", *rows])).layout
    assert (layout.label, layout.text, layout.features) == (1, 2, ())


def test_joined_files_lose_their_second_header():
    events = read(("label,text\n" + MESSAGES) * 2)
    assert (len(events), events.outcomes) == (8, ("spam", "ham"))
    assert "Copies of the header" in str(events.notices)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('id,tweet\n1,win a prize\n2,"see you\nat lunch"', "new.csv"),
        ("ticket,wording\nA-1,win a prize\nA-2,see you at lunch", "new.csv"),
        ("编号,短信内容\n1,win a prize\n2,see you at lunch", "new.csv"),
        (",0\n0,win a prize\n1,see you at lunch", "new.csv"),
        ("0\nwin a prize\nsee you at lunch", "new.csv"),
        ("1,win a prize\n2,see you at lunch", "new.csv"),
        ("spam,win a prize\nham,see you at lunch", "new.csv"),
        ("title,said\nsome news,win a prize\nmore news,see you at lunch", "new.csv"),
        ('Tweet text\n"win a prize"\n"see you\nat lunch"', "new.csv"),
        ("Comment\nwin a, prize\nsee you, at lunch", "new.csv"),
        ("win a prize\nsee you, at lunch", "new.csv"),
        ("id\ttweet\n1\twin a prize\n2\tsee you at lunch", "-"),
        ("ticket,wording\n7,win a prize\n8,see you at lunch", "-"),
        ("said\nwin a prize\nsee you at lunch", "new.txt"),
        ("win, a prize\nsee you, at lunch", "new.txt"),
    ],
)
def test_only_the_messages_are_classified(spam, text, name):
    texts = maxent.read_contexts(file(text, name), spam).texts
    assert [each.replace(",", "").split() for each in texts] == [
        ["win", "a", "prize"],
        ["see", "you", "at", "lunch"],
    ]


def test_lines_with_stray_quotes_and_a_message_like_the_heading_are_all_answered(spam):
    lines = ['ok,"so he said', "ok,see you", 'ok,that was it"', "ok,then"]
    assert maxent.read_contexts(file("\n".join(lines), "new.txt"), spam).texts == lines
    assert len(maxent.read_contexts(file("hello, there\n5, win", "-"), spam).texts) == 2
    assert maxent.read_contexts(file("text\ntext\n\nwin it"), spam).texts == ["text", "", "win it"]


def test_emoji_tell_labels_apart():
    rows = [f"{label},the {thing} {face}" for thing in "abc" for label, face in ("+😀", "-😡")]
    assert maxent.train(read("\n".join(rows))).model.predict("the a 😡")["-"] > 0.8


def test_a_first_line_that_may_be_a_message_is_asked_about(spam):
    new = file("Hello\nwin a prize\nsee you at lunch")
    with pytest.raises(InputError, match="--header yes or --header no"):
        maxent.read_contexts(new, spam)
    assert len(maxent.read_contexts(new, spam, header=True).texts) == 2
    assert len(maxent.read_contexts(new, spam, header=False).texts) == 3
    assert len(maxent.read_contexts(new, spam, format="lines").texts) == 3


@pytest.mark.parametrize(
    ("text", "is_table"),
    [
        (MESSAGES, True),
        ("ham\tSee you.\nspam\tWin now", True),
        ("a b class\nx y p\nx z q\nw y p\nw z q", True),
        ("好 明天中午有空一起吃饭吗\n坏 恭喜您获得现金大奖", True),
        ("A p q\nB q", False),
        ("A\tp q\nB\tq", False),
        ("A w=, p\nB w=, q\nA w=, p", False),
        ("A\tp\tq\nB\tq\nA\tp", False),
        ("A\tWin NOW\nB\tSee you", None),
        ("x\ty\tp\nx\tz\tq\nw\ty\tp", None),
    ],
)
def test_a_file_without_a_suffix_shows_its_format_or_is_asked_about(text, is_table):
    if is_table is None:
        with pytest.raises(InputError, match="--format table or --format events"):
            maxent.read_examples(file(text, "data"))
        assert maxent.read_examples(file(text, "data"), format="events").layout is None
    else:
        events = maxent.read_examples(file(text, "data"))
        assert (events.layout is not None) == is_table
        assert "The file was read as" in str(events.notices[0])


def test_evaluation_reads_events_as_the_model_does(events):
    letters = maxent.train(read("label,text\na,xy z\nb,pq r", tokens="characters")).model
    assert letters.evaluate(read("label,text\na,yx xx\nb,qp pp")).no_evidence == 0
    valued = maxent.train(events("A p=2;B q=2", real_valued=True)).model
    assert valued.evaluate(events("A p=3 q=1;B p=1 q=3")).accuracy == 1


def test_a_model_of_features_can_be_used_after_export_to_opennlp(rides):
    exported = io.BytesIO()
    maxent.write_opennlp(rides, exported, binary=True)
    model, table = maxent.load(Upload("m", exported.getvalue())), file([HEADINGS, *DAYS])
    assert model.evaluate(maxent.read_examples(table, model=model)).accuracy == 1
    assert maxent.read_contexts(table, model).texts[0] == "sky=clear wind=calm road=dry"
    with pytest.raises(InputError, match="'wind=calm', but not 'wind=Calm'"):
        model.predict("sky=clear wind=Calm")


WEATHER = "clear,20,yes\nrain,20,no\nclear,25,yes\nrain,25,no\n"


@pytest.mark.parametrize(
    "text",
    [
        "label,text\n标签,文本\n" + MESSAGES,
        "Annotation,Source\nlabel,text\n" + MESSAGES,
        "sky,temp,class\n,°C,\n" + WEATHER,
        "sky,temp,class\n-,(°C),yes/no\n" + WEATHER,
        "Weather,,Decision\nsky,temp,class\n" + WEATHER,
        [["Weather", "", "", "Decision"], HEADINGS, *DAYS],
    ],
)
def test_a_second_header_or_a_row_of_units_is_named(text):
    with pytest.raises(InputError, match="line 2 looks like a second header row or a row of units"):
        read(text)


@pytest.mark.parametrize("last", ["Total,90,", "Total:,90,4", "合计,,4", "Sum,90,\nMean,22.5,"])
def test_totals_are_left_out_with_a_notice(last):
    events = read("sky,temp,class\n" + WEATHER + last)
    assert (len(events), events.outcomes) == (4, ("yes", "no"))
    assert "Line 6 is a row of totals" in str(events.notices)


@pytest.mark.parametrize(
    "text",
    [
        "label,text\nquestion,are you in\n" + MESSAGES,
        "label,text\nurgent,hello\n" + MESSAGES,
        "label,text\n" + MESSAGES + "total,what is the total",
        "text,label\nwin it,1\nsee you,0\nwin now,1\nat noon,0\ntotal,1",
        "sky,temp,class\nfog,NA,yes\n" + WEATHER,
    ],
)
def test_an_unusual_first_or_last_row_is_still_data(text):
    assert len(read(text)) == 5


def test_a_small_table_keeps_a_column_in_which_nothing_repeats():
    fruit = "color,size,label\nred,small,apple\nyellow,long,banana\ngreen,small,apple"
    assert read(fruit).context(0) == "color=red size=small"
    people = "n,age,income,label\n1,31,low,a\n2,25,high,b\n3,47,low,a\n4,52,high,b"
    assert read(people).context(0) == "age=31 income=low"


@pytest.mark.parametrize("comma", [", ", "，"])
def test_a_comma_in_every_message_does_not_cut_off_its_start(spam, comma):
    texts = maxent.read_contexts(file(f"Hello{comma}win a prize\nOk{comma}see you"), spam).texts
    assert [text[:2] for text in texts] == ["He", "Ok"]


def test_a_model_without_headings_asks_about_a_first_row_that_it_does_not_know():
    model = maxent.train(read(DAYS, label_column=4)).model
    with pytest.raises(InputError, match="--header yes or --header no"):
        maxent.read_contexts(file([HEADINGS[:3], DAYS[0][:3], DAYS[-1][:3]]), model)


def test_new_rows_need_only_the_columns_that_the_model_uses():
    rows = [["id", *HEADINGS], *([str(n), *row] for n, row in enumerate(DAYS))]
    model = maxent.train(read(rows, label_column="ride")).model
    assert maxent.read_contexts(file([DAYS[0][:3]]), model).texts == [
        "sky=clear wind=calm road=dry"
    ]


CELLS = st.sampled_from(
    ["", "1", "1.0", "id", "label", "text", "sky", "yes", "spam", "win it", "a=b"]
)
NAMES = st.sampled_from([None, None, None, 1, 2, "3", "sky", "text"])


@settings(max_examples=300)
@given(
    st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=5),
    st.sampled_from([",", "\t", " "]),
    st.sampled_from(["t.csv", "t"]),
    st.fixed_dictionaries(
        {
            "text_column": NAMES,
            "feature_columns": st.sampled_from([None, None, None, "all", "1,2,3", [2]]),
            "header": st.sampled_from([None, None, True, False]),
        }
    ),
    NAMES,
)
def test_any_table_gives_a_result_or_an_input_error(rides, spam, rows, gap, name, choices, label):
    source = file(rows, name, gap)
    with suppress(InputError):
        events = maxent.read_examples(source, label_column=label, **choices)
        assert reopened(maxent.train(events, iterations=2).model).evaluate(events).total == len(
            events
        )
    for model in (rides, spam):
        with suppress(InputError):
            model.evaluate(maxent.read_examples(source, label_column=label, model=model, **choices))
        with suppress(InputError):
            contexts = maxent.read_contexts(source, model, **choices)
            assert len(list(model.predict_all(contexts.texts))) == len(contexts.lines)


@given(
    st.permutations(range(4)),
    st.permutations(DAYS),
    st.sampled_from([",", "\t", ";", ", "]),
    st.sampled_from([str, str.upper, str.title]),
)
def test_a_good_table_is_accepted_in_any_order_and_spelling(rides, order, days, gap, spell):
    rows = [[spell(row[column]) for column in order] for row in [HEADINGS, *days]]
    source = file(rows, delimiter=gap)
    assert len(maxent.read_examples(source, label_column="ride")) == len(DAYS)
    assert rides.evaluate(maxent.read_examples(source, model=rides)).accuracy == 1
