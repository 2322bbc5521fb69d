import openpyxl
import pytest

from lmedu import language, notices, text
from lmedu.errors import InputError

ROWS = {"<s>": {"we": 0.75, "tea": 0.25}, "we": {"tea": 0.5, "</s>": 0.5}, "tea": {"</s>": 1.0}}
LIST = "<s>,we,0.75\n<s>,tea,0.25\nwe,tea,0.5\nwe,</s>,0.5\ntea,</s>,1\n"
GRID = ",we,tea,</s>\n<s>,0.75,0.25,0\nwe,0,0.5,0.5\ntea,0,0,1\n"


def bigram(word, context):
    return ROWS[context[-1]].get(word, 0)


def read(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    with notices.collected() as told:
        return language.read_table(text.Upload("mine.csv", data), **options), list(map(str, told))


def test_a_function_gets_the_chain_rule_sums_and_generation():
    mine = language.from_function(bigram, ["we", "tea", "</s>"])
    assert mine.explain("we tea").prob == pytest.approx(0.75 * 0.5 * 1)
    assert mine.prob_sum("we") == 1
    assert mine.predict("<s>").words == ("we", "tea")
    assert mine.explain(str(mine.generate(3))).prob > 0


def test_a_set_of_words_is_put_in_a_fixed_order():
    assert language.from_function(bigram, {"we", "tea", "</s>"}).vocab[3:] == ("tea", "we")


@pytest.mark.parametrize(
    ("prob", "words", "message"),
    [
        (bigram, ["we"], "lacks </s>"),
        (["we"], bigram, "not a function"),
        (lambda word, context: None, ["we", "</s>"], "returns None"),
    ],
)
def test_a_mistake_in_the_call_is_named(prob, words, message):
    with pytest.raises(InputError, match=message):
        language.from_function(prob, words).explain("we")


@pytest.mark.parametrize(
    "content",
    [
        LIST,
        "context,word,probability\n" + LIST,
        "My bigrams\n\nw1,w2,value\n" + LIST,
        ("上文,词,概率\n" + LIST).encode("gbk"),
        LIST.replace(",", ";").replace(".", ","),
        LIST.replace(",", " "),
        "<s> we\t3/4\n<s> tea\t25%\nwe tea\t.5\nwe </s>\t.5\ntea </s>\t1\n",
        "Word,Context,Count,P\nwe,<s>,3,.75\ntea,<s>,1,.25\ntea,we,1,.5\n</s>,we,1,.5\n</s>,tea,2,1",
        GRID,
        GRID.replace(",0,", ",,").replace(",", "\t"),
        GRID[1:].replace(",", " "),
        ",<s>,we,tea\nwe,0.75,0,0\ntea,0.25,0.5,0\n</s>,0,0.5,1\n",
        "context,we,tea,</s>,Total\n<s>,0.75,0.25,0,1\nwe,0,0.5,0.5,1\ntea,0,0,1,1\n",
        ",<s>,we,tea\nwe,0.75,0,0\ntea,0.25,0.5,0\n</s>,0,0.5,1\nsum,1,1,1\n",
    ],
)
def test_every_layout_gives_the_same_model(content):
    model, _told = read(content)
    assert set(model.vocab) == {"<s>", "</s>", "<unk>", "we", "tea"}
    for context in ROWS:
        expected = [bigram(word, [context]) for word in model.vocab]
        assert [model.prob(word, [context]) for word in model.vocab] == expected
        assert model.distribution([context]).tolist() == expected


def test_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in [["context", "we", "</s>"], ["<s>", 1, None], ["we", 0.25, 0.75]]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    assert language.read_table(tmp_path / "mine.xlsx").explain("we we").prob == pytest.approx(
        3 / 16
    )


def test_the_longest_listed_context_is_used():
    model, _told = read("a 0.5\n</s> 0.5\na a 1.0\n<s> a </s> 1.0\n")
    assert [model.prob("a", context) for context in ("<s>", "a a", "<s> a")] == [0.5, 1, 0]


def test_digits_can_be_words():
    model, _told = read("<s>,1,1.0\n1,2,0.5\n1,</s>,0.5\n2,</s>,1.0\n")
    assert model.explain("1 2").prob == 0.5


def test_a_grid_that_fits_both_ways_asks():
    both = ",a,b\na,0.1,0.2\nb,0.3,0.4\n"
    with pytest.raises(InputError, match="rows or in the columns"):
        read(both)
    assert read("context" + both)[0].prob("b", "a") == 0.2
    model, told = read(both, contexts="columns")
    assert model.prob("b", "a") == 0.3
    assert "sum to 0.4" in told[0]
    assert "end marker" in told[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LIST + "we,we,3\n", "line 6: “3” is not a probability"),
        (GRID.replace("0.75", "-0.12"), "line 2: “-0.12”"),
        (LIST + "we,tea,0.4\n", "line 6 gives P.tea . we. a second value"),
        ("we,<s>,1.0\n</s>,we,1.0\n", "in front of its context"),
        ("context,word,probability\n", "no probabilities"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("sign", [" = ", ": "])
def test_a_sign_before_each_number_is_not_the_word(sign):
    mine, _told = read(f"<s> we{sign}1\nwe tea{sign}3/4\nwe </s>{sign}1/4\ntea </s>{sign}1\n")
    assert mine.prob("tea", "we") == 0.75


def test_a_first_row_without_a_number_is_not_dropped_in_silence():
    _mine, told = read(LIST.replace("0.75", "NaN"))
    assert "mine.csv: the first line was read as a header." in told


@pytest.mark.parametrize(
    "form",
    [
        "P({word} | {context}) = {p}",
        "P({word}|{context})={p}",
        "P({word} | {context}),{p}",
        "{context} -> {word} {p}",
    ],
)
def test_a_list_may_be_written_as_on_a_blackboard(form):
    lines = [form.format(context=c, word=w, p=p) for c in ROWS for w, p in ROWS[c].items()]
    mine, told = read("\n".join(lines))
    assert (mine.rows, told) == ({(context,): row for context, row in ROWS.items()}, [])


def test_a_row_of_totals_is_left_out_but_the_word_total_is_not():
    mine, told = read(f"context,word,p\n{LIST}Total,,3\n")
    assert mine.rows == read(LIST)[0].rows
    assert told == ["mine.csv, line 7 is a row of totals, and was left out."]
    assert read(f"context,word,p\n{LIST}total,5,1\n")[0].prob("5", "total") == 1


@pytest.mark.parametrize(("saved", "typed"), [("Cafe\u0301", "café"), ("it’s", "it's")])
def test_a_table_of_prose_is_spelled_as_its_text_will_be(saved, typed):
    mine, _told = read(f"<s>,{saved},1\n{saved},</s>,1\n", tokens="prose")
    assert mine.explain(typed).prob == mine.explain(saved).prob == 1


@pytest.mark.parametrize("header", ["", "context,word,p\n"])
def test_merged_context_cells_are_read_as_the_cell_above(header):
    mine, told = read(f"{header}<s>,we,0.75\n,tea,0.25\nwe,tea,0.5\n,</s>,0.5\ntea,</s>,1\n")
    assert mine.rows == read(LIST)[0].rows
    assert "were read as the cell above" in told[0]


def test_only_the_older_word_of_a_context_may_be_merged():
    mine, _told = read(
        "context,context,word,p\nwe,like,tea,1\n,love,milk,1\nI,love,tea,0.5\n,,milk,0.5"
    )
    assert set(mine.rows) == {("we", "like"), ("we", "love"), ("I", "love")}


def test_rows_without_a_context_stay_so_if_the_sums_say_so_or_say_nothing():
    mine, told = read(f"context,word,p\n{LIST},we,0.5\n,tea,0.5\n")
    assert (mine.rows[()], told) == ({"we": 0.5, "tea": 0.5}, [])
    mine, told = read("context,word,p\nwe,tea,0.2\n,we,0.3\n")
    assert mine.rows[()] == {"we": 0.3}
    assert "from line 3 on, were read as no word" in told[0]
