"""Give each utterance its output: a matrix that is read when needed, or an n-best list."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from lmedu.ctc.alphabet import without_punctuation
from lmedu.ctc.emissions import Emissions
from lmedu.ctc.evaluation.reading.contents import LISTS
from lmedu.ctc.evaluation.reading.folders import File
from lmedu.ctc.evaluation.reading.listings import nbest_lists
from lmedu.ctc.evaluation.reading.matrices import Load, Reader, Stored, read_stored, reader_for
from lmedu.ctc.evaluation.reading.options import Options
from lmedu.ctc.evaluation.reading.pairing import SOUNDS
from lmedu.ctc.evaluation.utterances import Utterance
from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.notices import collected
from lmedu.text.files import Source, suffix_of

NEEDS_A_MODEL = Phrase("it is a recording; name a recogniser with --model (in Python, recognise=…)")
ONE_RECORDING_AT_A_TIME = threading.Lock()  # a recogniser uses all cores, and much memory


def is_sound(path: str) -> bool:
    return suffix_of(path) in SOUNDS


def from_files(
    utterances: Sequence[Utterance], files: Mapping[int, File], options: Options
) -> tuple[list[Utterance], list[Phrase]]:
    """Utterance i gets what `files[i]` holds, in place of any transcript."""
    filled = list(utterances)
    loads: dict[int, Load] = {}
    for index, file in files.items():
        one = utterances[index]._replace(text=None, hypotheses=())
        if options.recognise and suffix_of(one.file) != ".npy":
            one = one._replace(matrix=partial(_recognised, options.recognise, file))
        elif is_sound(one.file):
            one = one._replace(problem=NEEDS_A_MODEL)
        elif suffix_of(one.file) in LISTS:
            one = _with_list(one, file, options)
        else:
            loads[index] = partial(_stored, file)
        filled[index] = one
    return from_loads(filled, loads, options)


def from_loads(
    utterances: Sequence[Utterance], loads: Mapping[int, Load], options: Options
) -> tuple[list[Utterance], list[Phrase]]:
    """Utterance i gets the matrix that `loads[i]` gives. All are read in one way."""
    filled = list(utterances)
    if not loads:
        return filled, []
    reader = reader_for(list(loads.values()), options)
    for index, load in loads.items():
        if reader:
            filled[index] = filled[index]._replace(matrix=partial(reader.read, load))
            continue
        try:
            load()
        except InputError as error:
            filled[index] = filled[index]._replace(problem=error.phrase)
    if reader and not reader.has_labels:
        _check_default_labels(reader, filled)
    return filled, list(reader.notices) if reader else []


def _check_default_labels(reader: Reader, utterances: Sequence[Utterance]) -> None:
    """Columns without labels are called A, B, C and so on, which only suits a toy example."""
    letters = set(reader.like.alphabet.spellings)
    said = "".join(without_punctuation(one.reference or "", "") for one in utterances)
    if len(letters) > 10 or not letters.issuperset(said.upper()):
        raise InputError(
            "the matrices have no labels; give them with --labels (in Python, labels=…), or put "
            "vocab.json or labels.txt beside the matrices"
        )


def _stored(file: File) -> Stored:
    return read_stored(file())


def _recognised(recognise: Callable[[Source], Emissions], file: File) -> Emissions:
    with ONE_RECORDING_AT_A_TIME:
        return recognise(file())


def _with_list(utterance: Utterance, file: File, options: Options) -> Utterance:
    try:
        with collected():  # the same notice for each of thousands of files would hide the others
            lists = nbest_lists(file(), options, options.columns).utterances
    except InputError as error:
        return utterance._replace(problem=error.phrase)
    if len(lists) > 1:
        return utterance._replace(problem=Phrase("its file has the lists of several utterances"))
    return utterance._replace(hypotheses=lists[0].hypotheses)
