"""Which files of a folder or a zip are matrices, recordings, references or labels."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lmedu.ctc.evaluation.reading import records
from lmedu.ctc.evaluation.reading.folders import File, Files, start_of
from lmedu.ctc.evaluation.reading.pairing import SOUNDS, stem
from lmedu.errors import InputError
from lmedu.text.files import suffix_of

# What a file holds, by its name without the ending.
NAMED = {
    "labels": re.compile(r"vocab(ulary)?|labels|tokens|alphabet|dict(\.ltr)?"),
    "lengths": re.compile(r"((input|output|logits?|frame|seq|wav|encoded)_)?(lengths?|lens?)"),
    "ids": re.compile(r"ids|utt_ids|names|keys"),
    "references": re.compile(
        r"texts?|refs?|references?|transcripts?|transcriptions?|sentences|metadata|.*\.trans"
    ),
    "hypotheses": re.compile(r"hyps?|hypothes[ei]s|preds?|predictions?|n-?best"),
    "notes": re.compile(r"readme.*|licen[cs]e.*|.*config|special_tokens_map|target(s|_lengths)"),
}
TABLES = (".csv", ".tsv", ".json", ".xlsx")
TEXTS = ("", ".txt", ".lab", ".trn", ".jsonl")
LISTS = (".nbest", ".score")
HAS_FIELDS = re.compile(r'"(text|pred_text|reference|sentence|transcript)"\s*:')


@dataclass
class Contents:
    """`outputs` hold one utterance each. `own_references` are the text files named like them."""

    outputs: Files = field(default_factory=dict)
    own_references: Files = field(default_factory=dict)
    named: dict[str, Files] = field(default_factory=lambda: {role: {} for role in NAMED})
    listings: Files = field(default_factory=dict)  # whose names do not say what they hold

    def one(self, role: str) -> File | None:
        return only(self.named[role])


def only(files: Files) -> File | None:
    if len(files) > 1:
        raise InputError(
            "it is not clear which of {files} to use; name one of them, or remove the others",
            files=", ".join(list(files)[:5]),
        )
    return next(iter(files.values()), None)


def sorted_out(files: Files, wants_sound: bool) -> Contents:
    contents = Contents()
    kinds: dict[str, Files] = {kind: {} for kind in ("npy", "sound", "list", "table", "text")}
    for path, file in files.items():
        suffix = suffix_of(path)
        name = PurePosixPath(path.lower().removesuffix(".gz")).stem
        role = next((role for role, names in NAMED.items() if names.fullmatch(name)), None)
        if suffix in SOUNDS:
            kinds["sound"][path] = file
        elif suffix in LISTS and not role:
            kinds["list"][path] = file
        elif suffix not in (".npy", *TABLES, *TEXTS, *LISTS):
            continue
        elif role:
            contents.named[role][path] = file
        else:
            kind = "npy" if suffix == ".npy" else "table" if suffix in TABLES else "text"
            kinds[kind][path] = file
    tables = {path: file for path, file in kinds["table"].items() if not _has_fields(file)}
    contents.listings = {p: file for p, file in kinds["table"].items() if p not in tables}
    if wants_sound:
        contents.outputs = kinds["sound"]
    elif kinds["npy"] or kinds["list"] or len(tables) < 2:
        contents.outputs = kinds["npy"] or kinds["list"] or kinds["sound"]
    if contents.outputs or len(tables) < 2:
        kinds["text"] |= tables
    else:
        contents.outputs = tables
    stems = {stem(path) for path in contents.outputs}
    for path, file in kinds["text"].items():
        if stem(path) not in stems:
            contents.listings[path] = file
        elif suffix_of(path) in TEXTS:
            contents.own_references[path] = file
    return contents


def _has_fields(file: File) -> bool:
    """Whether a table or a JSON file lists utterances, and is not a matrix."""
    start = start_of(file(), 2000).replace(b"\0", b"").decode("utf-8-sig", "ignore")
    return bool(HAS_FIELDS.search(start)) or records.is_header(start.partition("\n")[0].strip())
