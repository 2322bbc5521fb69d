"""Saved work: a whole workspace and every page's state, as one versioned file.

Version 2 is a zip of `work.json` and one numbered member for each item. Version 1 was the JSON of
one page, with its uploads in Base64.
"""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, get_args

from lmedu import limits
from lmedu.errors import InputError
from lmedu.text import Upload
from lmedu.text.files import in_memory, read_bytes
from lmedu.ui.kit.items import KINDS, Contents, Form, Item
from lmedu.ui.kit.links import FILE

KIND, VERSION = "lmedu page state", 2
INDEX, INDEX_SIZE = "work.json", 20 * limits.MB
TRAINED_HERE = ("vectors", "classifier")  # so these may be larger than an upload
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RuntimeError, OSError, EOFError)

# Version 1 named a file by its box on the page, and did not say of what kind it is.
KINDS_IN_VERSION_1 = {
    "sentence": {"train": "text", "model": "ngram", "test": "text", "counts": "counts"},
    "smoothing": {"train": "text", "held": "text"},
    "ctc": {"data": "matrix", "labels": "labels"},
    "rescoring": {"data": "matrix", "labels": "labels", "list": "nbest", "arpa": "ngram"},
    "maxent": {"data": "examples", "model": "classifier"},
    "subword": {"vectors": "vectors", "corpus": "text", "pairs": "pairs"},
}


@dataclass(frozen=True)
class Saved:
    """`page` is the one that was open."""

    page: str
    pages: Mapping[str, dict[str, str]]
    items: Sequence[Item]


def write(saved: Saved, file: IO[bytes]) -> None:
    index = {"kind": KIND, "version": VERSION, "page": saved.page, "pages": saved.pages}
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(INDEX, json.dumps(index | {"items": list(map(_about, saved.items))}))
        for number, item in enumerate(saved.items):
            archive.writestr(str(number), item.contents.data)


def _about(item: Item) -> dict[str, object]:
    return {
        "kind": item.kind,
        "name": item.contents.name,
        "form": item.contents.form,
        "id": item.id,
        "origin": item.origin,
        "reading": item.reading,
        "former": sorted(item.former),
    }


def read(source: Upload, upload_limit: int) -> Saved:
    """`source.limit` is for all the files in it, and `upload_limit` for each once expanded."""
    source = in_memory(source, read_bytes(source, source.limit), source.limit)
    try:
        if source.data.startswith(b"PK"):
            return _version_2(source, upload_limit)
        return _version_1(source, upload_limit)
    except InputError:
        raise
    except (*DAMAGE, zipfile.BadZipFile, zlib.error):
        raise InputError(
            "{file} is damaged, or is not saved work; choose a file made with Save your work",
            file=source.name,
        ) from None


def _version_2(source: Upload, upload_limit: int) -> Saved:
    archive = zipfile.ZipFile(io.BytesIO(source.data))
    limits.check_size(source.name, sum(one.file_size for one in archive.infolist()), source.limit)
    limits.check_size(INDEX, archive.getinfo(INDEX).file_size, INDEX_SIZE)
    index = _checked(json.loads(archive.read(INDEX)), source)
    items = [
        _item(about, archive.read(str(number)), upload_limit)
        for number, about in enumerate(index["items"])
    ]
    pages = {_string(page): _strings(values) for page, values in index["pages"].items()}
    return Saved(_string(index["page"]), pages, items)


def _item(about: Mapping[str, Any], data: bytes, upload_limit: int) -> Item:
    if about["kind"] not in KINDS or about["form"] not in get_args(Form):
        raise ValueError(about)
    limit = max(upload_limit, len(data)) if about["kind"] in TRAINED_HERE else upload_limit
    return Item(
        about["kind"],
        Contents(_string(about["name"]), data, limit, about["form"]),
        origin=_string(about["origin"]),
        reading=_strings(about["reading"]),
        former=set(map(_string, about["former"])),
        id=_string(about["id"]),
    )


def _version_1(source: Upload, upload_limit: int) -> Saved:
    saved = _checked(json.loads(source.data), source)
    page, values, items = _string(saved["page"]), _strings(saved["values"]), []
    for box, file in saved["files"].items():
        data = base64.b64decode(file["base64"], validate=True)
        contents = Contents(_string(file["name"]), data, upload_limit)
        items.append(Item(KINDS_IN_VERSION_1[page][box], contents))
        if text := values.pop(f"{box}.text", "").strip():  # the file hid it, but it is kept
            items.append(Item(items[-1].kind, Contents.pasted(text, upload_limit)))
        values[box + FILE] = contents.reference
    return Saved(page, {page: values}, items)


def _checked(saved: dict[str, Any], source: Upload) -> dict[str, Any]:
    if saved["kind"] != KIND:
        raise ValueError(saved["kind"])
    if saved["version"] > VERSION:
        raise InputError(
            "{file} was written by a newer lmedu; upgrade to open it", file=source.name
        )
    return saved


def _strings(values: Mapping[str, str]) -> dict[str, str]:
    return {_string(name): _string(value) for name, value in values.items()}


def _string(value: str) -> str:
    return value.encode().decode()  # raises for other types, and for half a surrogate pair
