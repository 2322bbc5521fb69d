import gzip
import io
import os
import tracemalloc

import pytest

from lmedu.errors import InputError
from lmedu.text import Upload, files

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
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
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


def test_one_accent_far_into_a_file_is_noticed():
    text = "plain words\n" * 50_000 + "a café au lait\n"
    assert files.read_text(Upload("long", text.encode("cp1252"))) == text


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
def test_one_flaw_in_a_utf8_file_is_named_and_does_not_garble_the_rest(flaw):
    with pytest.raises(InputError, match="line 3: a character"):
        files.read_text(Upload("web.txt", ENGLISH.encode() + flaw))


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
    with pytest.raises((KeyboardInterrupt, InputError)), files.writing(path) as file:
        file.write(b"half of the new")
        raise failure
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("model", b"old")]


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions and links")
def test_rewriting_keeps_a_link_and_private_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with files.writing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


def test_gz_names_are_compressed_and_open_files_pass_through(tmp_path):
    memory = io.BytesIO()
    for target in (tmp_path / "a.gz", memory):
        with files.writing(target) as file:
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
    with files.writing("/dev/stdout") as file:
        file.write(b"tea")
    assert capfdbinary.readouterr().out == b"before\ntea"
