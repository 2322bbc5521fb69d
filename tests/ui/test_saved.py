"""Saved work opens whole, in every format that was ever released."""

import gzip
import io
import json
import random
import zipfile
from pathlib import Path

import pytest

from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.ui.app import saved

VERSION_1 = Path(__file__).with_name("saved-page-v1.json")
VERSION_2 = Path(__file__).with_name("saved-work-v2.zip")


def saved_from(screen):
    pages = {name: work.values for name, work in screen.app.session_state["visit"].pages.items()}
    file = io.BytesIO()
    saved.write(saved.Saved(screen.page, pages, screen.workspace.items), file)
    return file.getvalue()


def opened(open_page, name, data, page):
    screen = open_page("data")
    screen.widget("work.file").upload(name, data)
    screen.run().page = page
    return screen


def test_saved_work_has_every_page_and_the_trained_models(open_page):
    screen = open_page("subword", tab="training").paste("corpus", "owls hunt mice at night")
    screen.click("train").wait_for("Trained").tab("pieces").set("word", "owls")
    neighbours = screen.table("neighbours")
    screen.go_to("sentence").choose("preset", "train", "Pasted: owls hunt mice at night")
    trace = screen.set("order", 3).exported("trace.txt")
    other = opened(open_page, "work.zip", saved_from(screen), "sentence")
    assert other.exported("trace.txt") == trace
    assert other.go_to("subword").table("neighbours") == neighbours
    assert [item.kind for item in other.workspace.items] == ["text", "vectors", "ngram"]


@pytest.mark.parametrize("file", [VERSION_1, VERSION_2])
def test_a_stored_file_of_each_version_opens(open_page, file):
    screen = opened(open_page, file.name, file.read_bytes(), "sentence")
    assert "p( b | a" in screen.exported("trace.txt") and screen.link["sentence"] == "a b"
    assert screen.workspace.items[0].contents.data == b"a b\nb a\n"


def test_a_page_of_version_1_keeps_its_pasted_text_and_the_list_from_the_ctc_page(open_page):
    values = {"preset": "sent", "sent": "-1 owls hunt nice\n-1.1 owls hunt mice"}
    old = json.loads(VERSION_1.read_text()) | {"page": "rescoring", "values": values, "files": {}}
    screen = opened(open_page, "old.json", json.dumps(old).encode(), "rescoring")
    assert "owls hunt" in screen.tab("data").exported("trace.txt") and not screen.errors


def test_a_file_that_expands_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("0", bytes(10**6))
    with pytest.raises(InputError, match="limit"):
        saved.read(Upload("work.zip", file.getvalue(), 10**5), 10**5)


def damaged_json(document, parts, rng):
    part = rng.choice([document, *parts])
    part[rng.choice(list(part))] = rng.choice([None, 7, [], {"a": 1}, "?", "\ud800"])
    return json.dumps(document).encode()


def damaged_version_1(rng):
    document = json.loads(VERSION_1.read_text())
    return damaged_json(document, [document["values"], document["files"]["train"]], rng)


def damaged_version_2(rng):
    file = io.BytesIO()
    with zipfile.ZipFile(VERSION_2) as old, zipfile.ZipFile(file, "w") as new:
        index = json.loads(old.read(saved.INDEX))
        new.writestr(saved.INDEX, damaged_json(index, [index["pages"], *index["items"]], rng))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
    data = bytearray(file.getvalue())
    data[rng.randrange(len(data))] ^= rng.choice([0, 0, rng.randrange(256)])
    return bytes(data)


@pytest.mark.parametrize("damaged", [damaged_version_1, damaged_version_2])
def test_a_damaged_file_gives_a_message_or_saved_work(damaged):
    rng, refused = random.Random(0), 0
    for _ in range(400):
        data = damaged(rng)[: rng.choice([None, None, rng.randrange(99)])]
        try:
            work = saved.read(Upload("work", data), 1000)
        except InputError:
            refused += 1
        else:
            assert all(isinstance(v, str) for page in work.pages.values() for v in page.values())
    assert 0 < refused < 400


def test_gzipped_work_opens_and_another_binary_file_is_not_called_text():
    work = saved.read(Upload("work.zip.gz", gzip.compress(VERSION_2.read_bytes())), 10**6)
    assert work.items[0].contents.data == b"a b\nb a\n"
    with pytest.raises(InputError, match="is not saved work"):
        saved.read(Upload("model.bin", bytes(range(256))), 10**6)
