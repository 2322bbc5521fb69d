"""A test set in a folder or a zip. An .npz file is a zip of .npy files."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lmedu.ctc.evaluation.reading import batches, outputs
from lmedu.ctc.evaluation.reading.contents import Contents, only, sorted_out
from lmedu.ctc.evaluation.reading.folders import File, Files
from lmedu.ctc.evaluation.reading.lines import Known
from lmedu.ctc.evaluation.reading.listings import read_listing
from lmedu.ctc.evaluation.reading.options import Options
from lmedu.ctc.evaluation.reading.pairing import Listing, paired, stem, without_suffix
from lmedu.ctc.evaluation.utterances import Utterance
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.text.files import Source, name_of, read_text, suffix_of

Found = tuple[Listing, list[Phrase]]
# Reads the references that were given apart, if any. It is told the names that they may use.
References = Callable[[Known], Listing | None]


def from_bundle(title: str, files: Files, references: References, options: Options) -> Found:
    contents = sorted_out(files, wants_sound=options.recognise is not None)
    if options.labels is None and contents.outputs and (file := contents.one("labels")):
        labels = file()
        options = replace(
            options, labels=batches.read_strings(labels) if batches.is_npy(labels) else labels
        )
    if options.lengths is None and (file := contents.one("lengths")):
        options = replace(options, lengths=file())
    if len(contents.outputs) == 1 and suffix_of(path := next(iter(contents.outputs))) == ".npy":
        array = batches.open_array(contents.outputs[path]())
        if options.lengths is not None or is_batch(array):
            names = _strings(ids()) if (ids := contents.one("ids")) else None
            said = _all_references(references(names), contents, title, options, names)
            return from_batch(array, f"{title}/{path}", names, said, options)
    if options.lengths is not None:
        raise InputError("{file} has lengths, but not one batch that they belong to", file=title)
    stems = {stem(path) for path in contents.outputs}
    given = references(stems)
    only_sound = all(map(outputs.is_sound, contents.outputs)) and not options.recognise
    if only_sound and (heard := _transcripts_in(contents, options, given is not None)):
        return _with_references(heard, _all_references(given, contents, title, options, stems))
    said = _all_references(given, contents, title, options, stems)
    if said and only_sound and any(one.has_output for one in said[0].utterances):
        return said[0], []
    if not contents.outputs:
        raise InputError(
            "{file} has no matrices, recordings, n-best lists or transcripts; add them, or name "
            "the file that has them",
            file=title,
        )
    heard = Listing(title, [Utterance(p, file=p) for p in contents.outputs], has_order=False)
    listing, notices = _with_references(heard, said)
    return _with_files(listing, contents.outputs, options, notices)


def is_batch(array: Any) -> bool:
    return bool(array.ndim == 3 and 1 not in array.shape[:2])


def from_batch(
    batch: Any, title: str, names: list[str] | None, said: Sequence[Listing], options: Options
) -> Found:
    loads, notices = batches.unbatched(batch, title, options)
    if names is not None and len(names) != len(loads):
        raise InputError(
            "{file} has {count:,} utterances but {ids:,} ids; give one for each",
            file=title,
            count=len(loads),
            ids=len(names),
        )
    ids = names or [str(number) for number in range(1, len(loads) + 1)]
    # An utterance's file is its place in the batch, which pairing does not change.
    heard = [Utterance(name, file=f"{index}/{name}") for index, name in enumerate(ids)]
    places = {one.file: load for one, load in zip(heard, loads, strict=True)}
    listing = Listing(title, heard, has_names=names is not None)
    listing, on_pairs = _with_references(listing, said)
    by_index = {i: places[one.file] for i, one in enumerate(listing.utterances) if one.file}
    filled, on_matrices = outputs.from_loads(
        listing.utterances, by_index, replace(options, frames="rows")
    )
    filled = [one._replace(file="") for one in filled]  # or a second system is paired by them
    return listing._replace(utterances=filled), [*notices, *on_pairs, *on_matrices]


def _with_references(heard: Listing, said: Sequence[Listing]) -> Found:
    """The first of `said` is used, and the others must agree with it."""
    return paired(said[0], heard, said[1:]) if said else (heard, [])


def _with_files(listing: Listing, files: Files, options: Options, notices: list[Phrase]) -> Found:
    counted = enumerate(listing.utterances)
    by_index = {i: files[u.file] for i, u in counted if u.file in files and u.reference is not None}
    filled, on_matrices = outputs.from_files(listing.utterances, by_index, options)
    return listing._replace(utterances=filled), notices + on_matrices


def _transcripts_in(contents: Contents, options: Options, has_references: bool) -> Listing | None:
    """The recogniser's texts, in a folder without matrices. Their file leaves `contents`."""
    files = contents.named["hypotheses"]
    if not files and (has_references or contents.named["references"]):
        files = contents.listings or (contents.named["references"] if has_references else {})
    if (file := only(files)) is None:
        return None
    files.clear()
    return read_listing(file(), options, as_output=True)


def _all_references(
    given: Listing | None, contents: Contents, title: str, options: Options, stems: Known
) -> list[Listing]:
    """Every source of references: those that were given apart, and then the set's own."""
    own = []
    # References that were given apart also settle a set whose own are unclear.
    with contextlib.suppress(InputError) if given else contextlib.nullcontext():
        own.append(_references_in(contents, title, options, stems))
    if contents.own_references:
        texts = [_own_reference(path, file) for path, file in contents.own_references.items()]
        own.append(Listing(title, texts, has_order=False))
    return [listing for listing in (given, *own) if listing]


def _references_in(
    contents: Contents, title: str, options: Options, stems: Known
) -> Listing | None:
    """In files named like references, or else in the only other list."""
    named = contents.named["references"]
    if not named and contents.own_references:
        return None
    if len(named) > 1 and all(path.endswith(".trans.txt") for path in named):  # LibriSpeech
        parts = [read_listing(file(), options, False, stems) for file in named.values()]
        return Listing(title, [one for part in parts for one in part.utterances])
    file = only(named or contents.listings)
    return read_references(file(), options, stems) if file else None


def _own_reference(path: str, file: File) -> Utterance:
    name = without_suffix(path)
    try:
        return Utterance(name, " ".join(read_text(file()).split()))
    except InputError as error:
        return Utterance(name, problem=error.phrase)


def read_references(source: Source, options: Options, stems: Known) -> Listing:
    if not batches.is_npy(source):
        return read_listing(source, options, False, stems)
    numbered = enumerate(batches.read_strings(source), 1)
    return Listing(name_of(source), [Utterance(str(n), text) for n, text in numbered], False)


def _strings(source: Source) -> list[str]:
    return batches.read_strings(source) if batches.is_npy(source) else read_text(source).split()
