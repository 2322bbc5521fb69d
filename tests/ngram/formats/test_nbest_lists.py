import contextlib
import io
import math
import random

import openpyxl
import pytest
from pytest import approx

from lmedu import ngram, notices
from lmedu.errors import InputError
from lmedu.ngram.formats.nbest.hypotheses import read_hypotheses
from lmedu.text import Upload

BYTELOG = 1024 / 10000.5  # in natural logs


@pytest.fixture(autouse=True)
def told():
    with notices.collected() as kept:
        yield kept


def read(typed, **settings):
    return ngram.read_nbest(Upload("list", typed.encode()), **settings)


def texts(typed, **settings):
    return [[h.text for h in one.hypotheses] for one in read(typed, **settings)]


ONE_LIST = [
    "0.5 a b\n0.25 a 2",
    "0,5\ta b\r\n\r\n25%\ta 2",
    "```\n0.5\xa0a\xa0b\n0.25 a 2\n```",
    "0,5 a b\n0,25 a 2",
    "score,text\n0.5,a b\n0.25,a 2\n",
    "text,confidence - word level\na b,0.5\na 2,0.25",
    "Results of 3 May\n\nscore text\n0.5 a b\n0.25 a 2\n",
    "文本，概率\na b，0.5\na 2，0.25\n",
    'text;p;\n"a b";0,5;\n"a 2";0,25;',
    "a b,0.5\na 2,0.25",
    "# from the recogniser\na b 0.5\na 2 0.25",
    "1. a b: 0.5\n3. a 2: 0.25",
    "1 0.5 a b\n2 0.25 a 2",
    "utt_07-1 a b 0.5\nutt_07-2 a 2 0.25",
    "rank,text,score\n1,a b,-0.693147\n2,a 2,-1.386294",
    ",text,score\n0,a b,-0.693147\n1,a 2,-1.386294",
    "rank,text,cost\n1,a b,0.693147\n2,a 2,1.386294",
    "text\tnll\na b\t0.693147\na 2\t1.386294",
    "utt,id,text,cost\nu,1,a b,0.693147\nu,2,a 2,1.386294",
    "text\tlog10 prob\na b\t-0.30103\na 2\t-0.60206",
    "text,am,lm\na b,-0.693147,-5\na 2,-1.386294,-3",
    "| text | score |\n|---|---|\n| a b | 0.5 |\n| a 2 | 0.25 |",
    "-0.30103 -1 2 a b\n-0.60206 -1 2 a 2",
]


@pytest.mark.parametrize("typed", ONE_LIST)
def test_lists_as_people_write_them_are_read_alike(typed):
    (one,) = read(typed)
    assert [h.text for h in one.hypotheses] == ["a b", "a 2"]
    assert [math.exp(h.acoustic) for h in one.hypotheses] == approx([0.5, 0.25], abs=1e-5)


TWO_LISTS = [
    "NBestList1.0\n(-1) a b\n(-2) a c\nNBestList1.0\n(-3) d e\n(-4) d f",
    "u-1 -1 a b\nu-2 -2 a c\nv-1 -3 d e\nv-2 -4 d f",
    "utt1-1 a b -1\nutt2-1 d e -3\nutt1-2 a c -2\nutt2-2 d f -4",
    "utt1-1 a b\t-1\nutt1-2 a c\t-2\nutt2-1 d e\t-3\nutt2-2 d f\t-4",
    "u-1 -1 -9 2 a b\nu-2 -2 -9 2 a c\nv-1 -3 -9 2 d e\nv-2 -4 -9 2 d f",
    "id,text,score\n1,a b,-1\n1,a c,-2\n2,d e,-3\n2,d f,-4",
    "text,score,utterance\na b,-1,x\na c,-2,\nd e,-3,y\nd f,-4,",
    "utt,rank,score,text\nx,1,-1,a b\nx,2,-2,a c\ny,1,-3,d e\ny,2,-4,d f",
    "x\ta b\t-1\nx\ta c\t-2\ny\td e\t-3\ny\td f\t-4",
    "x -1 a b\nx -2 a c\ny -3 d e\ny -4 d f",
    "0 -1 a b\n0 -2 a c\n1 -3 d e\n1 -4 d f",
    "1. a b -1\n2. a c -2\n1. d e -3\n2. d f -4",
    "-1 a b (u1)\n-2 a c (u1)\n-3 d e (u2)\n-4 d f (u2)",
    "score,text\n-1,a b\n-2,a c\nscore,text\n-3,d e\n-4,d f",
    "0 ||| a b ||| lm= -7 ||| -1\n0 ||| a c ||| lm= -7 ||| -2\n"
    "1 ||| d e ||| lm= -7 ||| -3\n1 ||| d f ||| lm= -7 ||| -4",
]
APART = [["a b", "a c"], ["d e", "d f"]]


@pytest.mark.parametrize("typed", [typed for typed in TWO_LISTS if "-9" not in typed])
def test_each_utterance_gets_a_list_of_its_own(typed, told):
    assert texts(typed) == APART
    assert "2 utterances" in str(told[-1])


@pytest.mark.parametrize(
    ("typed", "message", "settings"),
    [
        ("-1 a b\n-2 a c\n\n-3 d e\n-4 d f", "line 4: .*separate", {"blank_lines": "separate"}),
        (
            "## u\n-1 0 2 a b\n-2 0 2 a c\n## v\n-3 0 2 d e\n-4 0 2 d f",
            "line 5",
            {"blank_lines": "separate"},
        ),
        ("u:\n-1 a b\n-2 a c\nu:\n-3 d e\n-4 d f", "line 1: there is no score", {"escape": "u"}),
        (
            "u1 a b -1\nu1 a c -2\nu2 d e -3\nu2 d f -4",
            "“id text score” or to “text score”",
            {"columns": "id text score"},
        ),
        ("0 a b -1\n0 a c -2\n1 d e -3\n1 d f -4", "“0”", {"columns": "id text score"}),
        ("a b,-1,x\na c,-2,x\nd e,-3,y\nd f,-4,y", "“x”", {"columns": "text score id"}),
        (TWO_LISTS[4], "two scores", {"columns": "key score skip skip text"}),
    ],
)
def test_what_the_file_does_not_settle_is_asked(typed, message, settings):
    with pytest.raises(InputError, match=message):
        read(typed)
    assert texts(typed, **settings) == APART


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("-1.2 -3.4 a b\n-1.5 -2.2 a c", "two scores"),
        ("we want peace\n-1.2 we want piece", "line 1: there is no score"),
        ('{"u": [{"text": "a", "score": -1}]}', "is JSON"),
        ("utterance,text,score\nutt-1,a,-1\nutt-2,b,-2", "tell utterances apart"),
        ("id,text,score\n1,a,-1\n2,b,-2", "“id text score” or to “skip text score”"),
        ("text\tloss\na\t0.2\nb\t0.7", "under “loss” .* set the scale"),
        ("u1 -1 a b\nu2 -2 d e", "tell utterances apart"),
        ("text,score\na,-1\nb,N/A", "line 3: the score “N/A”"),
        ("12.5 a b\n13 a c", "line 1: 12.5 is not a probability"),
        ("-1.5 10 20 people came\n-2.5 10 20 people game", "“srilm” or to “score text”"),
        ("NBestList2.0\n(-3) a ( st: 0 et: 1 g: 0 a: -3 ) b ( st: 1", "line 2: in NBestList2.0"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(typed, message):
    with pytest.raises(InputError, match=message):
        read(typed)


HEADINGS_BY_FACTOR = {
    1: "log P;ln P;lnP;am-log-prob;Score - log P;wav2vec2 log prob;对数概率;自然对数",
    1 / math.log(10): "log10 P;log_10(P);lg P;log P base 10;Log10Prob;常用对数;以10为底的对数",
    1 / math.log(2): "log2 P;log₂P;log 2 P;base-2 log prob;Score (bits);对数概率（以 2 为底）",
    -1: "-log P;−ln(P);- log P;Score (-logP);neg_log_prob;NegLogLik;Negative log-likelihood;"
    "log loss;NLL;负对数似然;－log P;代价",
    -1 / math.log(10): "-log10 P;-lg P;cost (log10)",
    -1 / math.log(2): "-log2(P);surprisal (bits);NLL in bits;负对数（比特）",
}


@pytest.mark.parametrize(
    ("heading", "factor"),
    [(one, factor) for factor, some in HEADINGS_BY_FACTOR.items() for one in some.split(";")],
)
@pytest.mark.parametrize("empty", ["", ","])
def test_a_heading_gives_the_sign_and_base_of_the_scores(heading, factor, empty):
    rows = [f"Hypothesis,{heading}", *(f"a b,{factor * math.log(p)}" for p in (0.5, 0.25))]
    (one,) = read("\n".join(empty + row for row in rows))
    assert [math.exp(h.acoustic) for h in one.hypotheses] == approx([0.5, 0.25])


@pytest.mark.parametrize(
    "column",
    [
        "-log P\n-0.5",
        "-2logL\n0.5",
        "log(1/P)\n0.5",
        "log3 P\n-0.5",
        "logprob_10\n-0.5",
        "LogProb10\n-0.5",
        "1-P\n0.5",
        "negative cost\n-0.5",
        "Score (bits)\n0.5",
        "Score (lower is better)\n0.5",
        "得分（越小越好）\n0.5",
    ],
)
def test_a_heading_that_cannot_be_followed_is_asked_about(column):
    typed = "Hypothesis," + column.replace("\n", "\na b,")
    with pytest.raises(InputError, match="set the scale"):
        read(typed)
    assert abs(read(typed, scale="cost2")[0].hypotheses[0].acoustic) == approx(math.log(2) / 2)


def table(header, row):
    """Two utterances. {r} is the reference and {u} a number; {R} and {U} are on first rows only."""
    rows = [header]
    for n, text in enumerate([*APART[0], *APART[1]]):
        r, u, is_first = APART[n // 2][0], n // 2 + 1, n % 2 == 0
        sparse = {"R": r * is_first, "U": str(u) * is_first}
        rows.append(row.format(t=text, s=-1 - n, n=n + 1, k=n % 2 + 1, r=r, u=u, **sparse))
    return "\n".join(rows)


WITH_REFERENCES = table("Reference,Hypothesis,Score", "{r},{t},{s}")


@pytest.mark.parametrize(
    "typed",
    [
        WITH_REFERENCES,
        WITH_REFERENCES.replace("-2\n", "-2\n\n"),
        WITH_REFERENCES.replace("\n", "\n\n"),
        table("No.,Correct sentence,ASR output,Score", "{n},{r},{t},{s}"),
        table("Hypothesis,Score,Ground truth (typed)", "{t},{s},{R}"),
        table("utt,hyp,ref_text,score,ref score", "u{u},{t},{R},{s},-9"),
        table("rank,ref,text,score", "{k},{r},{t},{s}"),
        table("参考文本,识别结果,得分", "{r},{t},{s}"),
    ],
)
def test_a_reference_column_parts_utterances_and_is_kept(typed):
    assert texts(typed) == APART
    assert [one.reference for one in read(typed)] == ["a b", "d e"]


@pytest.mark.parametrize("number", ["{u}", "{U}"])
def test_a_column_headed_sentence_can_number_the_utterances(number):
    assert texts(table("Sentence,Hypothesis,Score", number + ",{t},{s}")) == APART


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("Sentence,Hypothesis,Score", "{r},{t},{s}", "reference text score"),
        ("Sentence,Hypothesis,Score", "s{u},{t},{s}", "id text score"),
        ("No.,Sentence,ASR output,Score", "{n},{r},{t},{s}", "rank reference text score"),
        ("Hypothesis,Said,Score", "{t},{R},{s}", "text reference score"),
        ("No.,Reference,Hypothesis,Score", "{u},{r},{t},{s}", "id reference text score"),
        ("", "{r},{t},{s}", "reference text score"),
    ],
)
def test_the_question_about_a_column_offers_the_right_reading(header, row, columns):
    with pytest.raises(InputError, match=f"“{columns}”"):
        read(table(header, row))
    assert texts(table(header, row), columns=columns) == APART


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (WITH_REFERENCES + "\na b,a d,-5", "line 6: an earlier reference comes again"),
        (table("utt,ref,hyp,score", "u,{r},{t},{s}"), "line 4: the reference changes"),
        (WITH_REFERENCES.replace(",", " "), "line 2: it is not clear where the reference ends"),
    ],
)
def test_references_that_do_not_fit_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read(typed)


def test_ids_part_utterances_that_share_a_reference_or_lack_one():
    lists = read("utt,ref,hyp,score\nu,a b,a c,-1\nv,a b,a d,-2\nw,,d e,-3")
    assert [(one.title, one.reference) for one in lists] == [("u", "a b"), ("v", "a b"), ("w", "")]


def test_numbers_and_punctuation_in_a_text_stay_there():
    assert texts("10 green bottles\t-3\n10 green battles\t-4")[0][0] == "10 green bottles"
    assert texts("-1 Yes, we do.\n-2 Yes, we dew.") == [["Yes, we do.", "Yes, we dew."]]
    assert texts("-1 -2 1 我喜欢语言模型\n") == [["我喜欢语言模型"]]
    assert texts("-1 a\n-2 b\n\n-3 c", blank_lines="ignore") == [["a", "b", "c"]]


def test_the_reading_is_stated(told):
    read("u-1 a b 0.5\nu-2 a c 0.25")
    assert "“key text score”, and its scores as probabilities" in str(told[0])


def test_a_workbook_is_read_like_a_table():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("utt", "text", "score"), ("u", "a b", -1), ("u", "a c", -2), ("v", "d", -3)]:
        book.active.append(row)
    book.save(file)
    lists = ngram.read_nbest(Upload("list.xlsx", file.getvalue()))
    assert [(one.title, len(one.hypotheses)) for one in lists] == [("u", 2), ("v", 1)]


TIMED = (
    "NBestList2.0\n(-330) we ( st: 0.00 et: 0.20 g: -10 a: -100 ) "
    "w ( st: 0.00 et: 0.10 g: 0 a: -60 ) w-0 ( st: 0.00 et: 0.03 g: 0 a: -20 ) "
    "iy ( st: 0.11 et: 0.20 g: 0 a: -40 ) like ( st: 0.21 et: 0.50 g: -15 a: -150 ) "
    "tea ( st: 0.50 et: 0.70 g: -5 a: -50 )\n"
)


def test_nbestlist2_gives_the_words_and_the_sum_of_their_acoustic_scores():
    (heard,) = read(TIMED)[0].hypotheses
    assert (heard.text, heard.acoustic) == ("we like tea", approx((-100 - 150 - 50) * BYTELOG))
    (whole,) = read_hypotheses(Upload("list", TIMED.encode()), None, totals=True)[1]
    assert whole.acoustic == approx(-330 * BYTELOG)


def test_rescore_does_not_drop_the_header_between_two_lists():
    source = Upload("list", TWO_LISTS[0].encode())
    with pytest.raises(InputError, match=r"line 4: .* -escape NBestList"):
        read_hypotheses(source, None)
    assert read_hypotheses(source, "NBestList")[0].breaks == [0, 2]


def test_a_damaged_list_gives_a_message_or_finite_scores():
    rng, accepted = random.Random(0), 0
    for _ in range(3000):
        typed = rng.choice([*ONE_LIST, *TWO_LISTS, TIMED])
        at = rng.randrange(len(typed))
        damage = rng.choice(["", "\n", "e999", "-", "9", ",", '"', "\t", "|"])
        with contextlib.suppress(InputError):
            lists = read(typed[:at] + damage + typed[at + 2 :])
            assert all(h.acoustic < math.inf for one in lists for h in one.hypotheses)
            accepted += 1
    assert accepted > 600


def test_a_list_in_a_code_block_is_the_same_list():
    plain = b"-1.5 we like tea\n-2.5 we like sea\n"
    fenced = ngram.read_nbest(Upload("a", b"```\n" + plain + b"```\n"))
    assert fenced == ngram.read_nbest(Upload("a", plain))


@pytest.mark.parametrize(
    "typed",
    [
        "id,score,text\nu1,-3.0,a b\nu1,-5.0,a c\nTotal,-8.0,",
        "id,score,text\nu1,-3.0,a b\nu1,-5.0,a c\n\nTotal,-8.0",
        "rank;text;score\n1;a b;-3,0\n2;a c;-5,0\n合计;;-8,0",
        "u1\t-3.0\ta b\nu1\t-5.0\ta c\nSum\t-8.0\t",
    ],
)
def test_a_row_of_totals_is_not_an_utterance(typed, told):
    assert texts(typed) == [["a b", "a c"]]
    assert "is a row of totals" in str(told[0])


@pytest.mark.parametrize(
    "typed", ["a b -3.0\ntotal -8.0", "text,score,notes\na b,-3.0,\ntotal,-8.0,"]
)
def test_the_word_total_can_be_the_last_hypothesis(typed):
    assert texts(typed) == [["a b", "total"]]
