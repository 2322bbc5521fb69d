"""A test set from files, or from what a program has in memory."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from lmedu.ctc.detection.written import Labels, Written
from lmedu.ctc.emissions import Emissions
from lmedu.ctc.evaluation.reading import batches, bundles, outputs
from lmedu.ctc.evaluation.reading.folders import files_in, start_of
from lmedu.ctc.evaluation.reading.lines import Known
from lmedu.ctc.evaluation.reading.manifests import from_manifest
from lmedu.ctc.evaluation.reading.matrices import Load, Stored
from lmedu.ctc.evaluation.reading.options import Options
from lmedu.ctc.evaluation.reading.pairing import Listing, finished, paired
from lmedu.ctc.evaluation.reading.records import with_list
from lmedu.ctc.evaluation.utterances import TestSet, Utterance
from lmedu.ctc.formats.matrices import NPY_MAGIC
from lmedu.errors import InputError
from lmedu.language.rescoring import Hypothesis
from lmedu.text.archive import ZIP_MAGIC
from lmedu.text.files import GZIP_MAGIC, Source, Upload, in_memory, name_of, read_bytes


def read_test_set(
    source: Source,
    references: Source | TestSet | None = None,
    labels: Source | Labels | None = None,
    **how: Any,
) -> TestSet:
    """The test set in a file, a folder or a zip. No matrix is kept in memory.

    `references` is needed if `source` has only the recogniser's output. `recognise` is a function
    from a recording to its `Emissions`. The other keywords are those of `Options`.
    """
    options = Options(labels, **how)
    source = _expanded_if_binary(_kept_if_a_pipe(source))
    if references is not None and not isinstance(references, TestSet):
        references = _kept_if_a_pipe(references)
    said = partial(_given_references, references, options)
    title = name_of(source)
    if (files := files_in(source)) is not None:
        return finished(*bundles.from_bundle(title, files, said, options))
    if batches.is_npy(source):
        array = batches.open_array(source)
        if options.lengths is None and not bundles.is_batch(array):
            raise InputError("{file} is one matrix; give the folder that has them all", file=title)
        given = said(None)
        return finished(*bundles.from_batch(array, title, None, [given] if given else [], options))
    return finished(*from_manifest(source, None if references is None else said, options))


def _kept_if_a_pipe(source: Source) -> Source:
    """A pipe can be read only once."""
    if isinstance(source, Upload) or Path(source).is_dir() or Path(source).is_file():
        return source
    return in_memory(source, read_bytes(source))


def _expanded_if_binary(source: Source) -> Source:
    """A gzipped zip or batch. A gzipped manifest keeps its path, since it names files beside it."""
    data = read_bytes(source) if start_of(source).startswith(GZIP_MAGIC) else b""
    return in_memory(source, data) if data.startswith((ZIP_MAGIC, NPY_MAGIC)) else source


def _given_references(
    references: Source | TestSet | None, options: Options, stems: Known
) -> Listing | None:
    if isinstance(references, TestSet):
        said = [Utterance(one.name, one.reference, file=one.file) for one in references]
        return Listing("the first set", said, references.has_names)
    return None if references is None else bundles.read_references(references, options, stems)


def as_test_set(
    references: Sequence[str] | Mapping[str, str],
    heard: Any,
    labels: Source | Labels | None = None,
    **how: Any,
) -> TestSet:
    """A test set from two lists, or from two dictionaries with the same ids.

    Each entry of `heard` is a transcript, a matrix, or a list of (text, natural-log score).
    With `lengths`, `heard` is a padded batch: an array or a tensor.
    """
    options = Options(labels, **how)
    if isinstance(references, str) or isinstance(heard, str):
        raise InputError("a test set needs lists of texts; put a single text in a list")
    said = [Utterance(name, text) for name, text in _named(references)]
    listed = Listing("references", said, isinstance(references, Mapping))
    if options.lengths is not None or len(getattr(heard, "shape", ())) == 3:
        return finished(*bundles.from_batch(heard, "heard", None, [listed], options))
    given = [_with_output(name, output) for name, output in _named(heard)]
    if not said or not given:
        raise InputError("{file} lists no utterances; give one on each line", file="heard")
    listing, _by_order = paired(listed, Listing("heard", given, isinstance(heard, Mapping)))
    values = dict(_named(heard))
    loads: dict[int, Load] = {
        index: partial(_in_memory, values[one.file])
        for index, one in enumerate(listing.utterances)
        if one.file
    }
    filled, notices = outputs.from_loads(listing.utterances, loads, options)
    return finished(listing._replace(utterances=filled), notices)


def _named(entries: Any) -> list[tuple[str, Any]]:
    pairs = entries.items() if isinstance(entries, Mapping) else enumerate(entries, 1)
    return [(str(name), entry) for name, entry in pairs]


def _with_output(name: str, output: Any) -> Utterance:
    """Numbers that have still to be read as a matrix are marked by a `file`."""
    if output is None or isinstance(output, str):
        return Utterance(name, None, output)
    if isinstance(output, Emissions):
        return Utterance(name, matrix=lambda: output)
    if isinstance(output, list | tuple) and all(map(_is_hypothesis, output[:1])):
        return with_list(Utterance(name), output)
    return Utterance(name, file=name)


def _is_hypothesis(entry: Any) -> bool:
    if isinstance(entry, list | tuple):
        return any(isinstance(part, str) for part in entry)
    return isinstance(entry, Hypothesis | dict | str)


def _in_memory(values: Any) -> Stored:
    return Stored(Written.of(values))
