import gzip
import io
import os
import tracemalloc
from pathlib import Path

import pytest

from lmedu import notices
from lmedu.errors import InputError
from lmedu.text import Upload, decoding, files, output, reading

ENGLISH = "the café’s menu is naïve\nwe like crème brûlée\n"
SIMPLIFIED = "我 喜欢 语言 模型\n语言 模型 很 有用\n"
TRADITIONAL = "我 喜歡 語言 模型\n語言 模型 很 有用\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *((SIMPLIFIED, name) for name in ("utf-8", "utf-16", "utf-16-be", "gb18030")),
        (TRADITIONAL, "big5"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, lambda data: gzip.compress(gzip.compress(data))]
)
def test_every_way_of_saving_gives_the_same_text(text, encoding, newline, pack):
    saved = pack(text.replace("\n", newline).encode(encoding))
    assert files.read_text(Upload("saved", saved)) == text


@pytest.mark.parametrize(
    "text",
    [
        "BMW makes cars\n",
        "MZ is a motorcycle\n",
        "ID3 tags\n",
        "# coding: cp1252\ncafé 中文\n",
        '<meta charset="big5">\ncafé 中文\n',
        "a ~{b~} +AGE-\n",
    ],
)
def test_text_that_resembles_another_format_is_still_text(text):
    assert files.read_text(Upload("saved", text.encode())) == text


@pytest.mark.parametrize("edge", [decoding.EVIDENCE // 2, decoding.EVIDENCE])
@pytest.mark.parametrize("shift", range(-4, 2))
def test_utf8_is_utf8_wherever_its_first_wide_character_stands(edge, shift):
    text = ("tea " * edge)[: edge + shift] + "😀 茶\n"
    assert files.read_text(Upload("long", text.encode())) == text


@pytest.mark.parametrize(
    ("late", "encoding"),
    [
        ("a café au lait\n", "cp1252"),
        (SIMPLIFIED, "gbk"),
        (ENGLISH, "utf-16-le"),
        (ENGLISH, "utf-16-be"),
    ],
)
def test_one_accent_far_into_a_file_is_noticed(late, encoding):
    text = "plain words\n" * 50_000 + late
    assert files.read_text(Upload("long", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("data", "lines"),
    [(b"", []), (b"\n", [""]), (b"a\n\nb", ["a", "", "b"]), (b"a\x0cb\n", ["a\x0cb"])],
)
def test_only_line_feeds_end_lines(data, lines):
    assert files.read_lines(Upload("saved", data)) == lines


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)) * 4, "not text"),
        (b"%PDF-1.4\n1 0 obj\n", "not text"),
        (gzip.compress(b"we like tea" * 99)[:-9], "incomplete gzip"),
        (gzip.compress(b" " * 9_000_000), "more than 1 MB"),
        (b" " * 2_000_000, "more than 1 MB"),
    ],
    ids=["binary", "pdf", "cut", "expands", "large"],
)
def test_an_unusable_file_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=f"bad.*{message}"):
        files.read_text(Upload("bad", data, limit=2**20))


@pytest.mark.parametrize("flaw", [b"caf\xe9\nmore\n", b"\xe5\xad"])
@pytest.mark.parametrize(("repeats", "named"), [(1, "utf-8"), (1000, None)])
def test_one_flaw_in_a_utf8_file_is_named_and_does_not_garble_the_rest(flaw, repeats, named):
    with pytest.raises(InputError, match=f"line {2 * repeats + 1}: a character"), reading(named):
        files.read_text(Upload("web.txt", ENGLISH.encode() * repeats + flaw))


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("я читаю книгу\nмы любим чай\n", "cp1251", "Windows-1251"),
        ("я читаю книгу\nмы любим чай\n", "koi8-r", "KOI8-R"),
        ("kupiłem książkę w sklepie\nidę do szkoły\n", "cp1250", "Windows-1250"),
        ("kupiłem książkę w sklepie\nidę do szkoły\n", "iso8859-2", "ISO-8859-2"),
        ("나는 학교에 간다\n우리는 차를 마신다\n", "euc-kr", "EUC-KR"),
        ("私 は 学校 に 行く\n猫 が 好き です\n", "shift-jis", "Shift-JIS"),
        ("私 は 学校 に 行く\n猫 が 好き です\n", "euc-jp", "EUC-JP"),
        ("μου αρέσει το τσάι\nπάμε στο σχολείο\n", "cp1253", "Windows-1253"),
        (TRADITIONAL, "big5", "Big5"),
        (SIMPLIFIED, "gbk", "GB18030"),
        (ENGLISH, "utf-16", "UTF-16"),
    ],
)
def test_another_encoding_is_read_and_named(text, encoding, name):
    with notices.collected() as told:
        assert files.read_text(Upload("saved", text.encode(encoding))) == text
    assert len(told) == 1
    assert f"saved was read as {name}" in str(told[0])


def test_a_program_that_does_not_listen_gets_a_warning():
    with pytest.warns(notices.Notice, match="Windows-1252, which gives words such as café"):
        files.read_text(Upload("menu", ENGLISH.encode("cp1252")))


@pytest.mark.parametrize("encoding", ["cp866", "utf-8", "utf-8-sig"])
def test_a_named_encoding_is_used_for_the_files_that_are_not_unicode(encoding):
    with reading(encoding="cp866"), notices.collected() as told:
        assert files.read_text(Upload("dos", "мой чай\n".encode(encoding))) == "мой чай\n"
    assert told == []


@pytest.mark.parametrize("name", ["klingon", "zip"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match=f"{name} is not a known encoding"), reading(name):
        pass


@pytest.mark.parametrize(
    "saved", [b"\x1b[1;31mwe\x1b[0m like\x1b[K\n", b"we like\r\n\x1a", b"we like\r\r\n"]
)
def test_colour_codes_and_a_final_ctrl_z_are_not_words(saved):
    with notices.collected() as told:
        assert (files.read_text(Upload("log", saved)), told) == ("we like\n", [])


@pytest.mark.parametrize(
    ("saved", "lines", "said"),
    [
        (b"a\rb\rc\n", ["a", "b", "c"], ""),
        (b"a\rb\r\n", ["a", "b"], ""),
        (b"a\r", ["a"], ""),
        (b"a\nb\rc\rd\r", ["a", "b", "c", "d"], "read as line ends"),
        (b"a\nb\rc\nd\n", ["a", "b c", "d"], "read as spaces"),
    ],
)
def test_a_lone_carriage_return_ends_lines_where_it_is_the_usual_end(saved, lines, said):
    with notices.collected() as told:
        assert files.read_lines(Upload("mixed", saved)) == lines
    assert [said in str(notice) for notice in told] == [True] * bool(said)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_files_that_belong_together_are_replaced_together_or_not_at_all(tmp_path):
    first = tmp_path / "model.bin"
    first.write_bytes(b"old")
    with (
        pytest.raises(InputError, match="No space"),
        output.writing_all(["/dev/full", first]) as both,
    ):
        for file in both:
            file.write(b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("model.bin", b"old")]


def test_joined_files_lose_their_byte_order_marks():
    assert files.read_text(Upload("both", ENGLISH.encode("utf-8-sig") * 2)) == ENGLISH * 2


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(InputError, match=f"{path.name} cannot be read"):
            files.read_text(path)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    path = tmp_path / "model"
    path.write_bytes(b"old")
    with pytest.raises((KeyboardInterrupt, InputError)), output.writing(path) as file:
        file.write(b"half of the new")
        raise failure
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("model", b"old")]


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions and links")
def test_rewriting_keeps_a_link_and_private_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with output.writing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


def test_gz_names_are_compressed_and_open_files_pass_through(tmp_path):
    memory = io.BytesIO()
    for target in (tmp_path / "a.gz", memory):
        with output.writing(target) as file:
            file.write(b"tea")
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == memory.getvalue() == b"tea"


def test_a_gzip_file_is_not_expanded_in_memory_to_find_it_past_the_limit():
    packed = gzip.compress(bytes(2**20)) * 101
    assert len(files.read_bytes(Upload("fits", packed))) == 101 * 2**20
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than 100 MB"):
            files.read_bytes(Upload("large", packed, limit=100 * 2**20))
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


def test_dev_stdout_adds_to_standard_output_even_if_that_is_a_file(capfdbinary):
    print("before")
    with output.writing("/dev/stdout") as file:
        file.write(b"tea")
    assert capfdbinary.readouterr().out == b"before\ntea"


def test_a_closed_standard_input_is_named(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="standard input is closed"):
        files.read_text("-")
