"""Match the references with the recogniser's output: by name, or by order if one has no names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lmedu.ctc.analysis.error_rates import compared
from lmedu.ctc.evaluation.utterances import Problem, TestSet, Utterance
from lmedu.errors import InputError
from lmedu.i18n import Phrase

SOUNDS = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".sph", ".aiff", ".webm")
OTHERS = (".npy", ".csv", ".tsv", ".json", ".xlsx", ".txt", ".lab", ".nbest", ".score", ".pt")
SUFFIX = re.compile(rf"(?i)({'|'.join(map(re.escape, SOUNDS + OTHERS))})*(\.gz)?$")
NO_OUTPUT = Phrase("the recogniser's output has nothing with this name")
NO_TRANSCRIPT = Phrase("it has no transcript")
NO_REFERENCE = Phrase("it has no reference")


class Listing(NamedTuple):
    """The utterances of one file or folder. Without `has_names`, they are numbered from 1."""

    title: str
    utterances: list[Utterance]
    has_names: bool = True
    has_order: bool = True  # the files of a folder have none


def without_suffix(path: str) -> str:
    """The path with forward slashes, and without an ending such as .wav or .npy."""
    path = unicodedata.normalize("NFC", path)  # macOS stores é as two codes
    return SUFFIX.sub("", path.replace("\\", "/").removeprefix("./"), count=1)


def has_suffix(path: str) -> bool:
    return SUFFIX.sub("", path, count=1) != path


def stem(path: str) -> str:
    return without_suffix(path).rpartition("/")[2]


def _tail(parts: int) -> Callable[[Utterance], str]:
    return lambda u: "/".join(without_suffix(u.file or u.name).split("/")[-parts:])


# From the strictest on. A manifest's /data/dev/a.wav is also clips/a.npy, and Kaldi's id a.
KEYS: tuple[Callable[[Utterance], str], ...] = (
    lambda utterance: utterance.name,
    lambda utterance: without_suffix(utterance.name),
    _tail(3),
    _tail(2),
    _tail(1),
    lambda utterance: stem(utterance.name),
)


def matches(first: Sequence[Utterance], second: Sequence[Utterance]) -> dict[int, int]:
    """For an index into `first`, its partner in `second`. A key must be unique on both sides."""
    partner: dict[int, int] = {}
    for key in KEYS:
        if len(partner) == min(len(first), len(second)):
            break
        taken = set(partner.values())
        others = _unique(second, key)
        for name, i in _unique(first, key).items():
            if name in others and i not in partner and others[name] not in taken:
                partner[i] = others[name]
    return partner


def _unique(utterances: Sequence[Utterance], key: Callable[[Utterance], str]) -> dict[str, int]:
    places = defaultdict(list)
    for index, utterance in enumerate(utterances):
        places[key(utterance)].append(index)
    return {name: indices[0] for name, indices in places.items() if len(indices) == 1}


def paired(
    references: Listing, outputs: Listing, others: Sequence[Listing] = ()
) -> tuple[Listing, list[Phrase]]:
    """Each reference with its output, and then the outputs that have no reference.

    The references in `outputs` itself, and in any `others`, must agree with `references`.
    """
    references = _without_empty_end(references, outputs)
    outputs = _without_empty_end(outputs, references)
    said, heard = numbered_repeats(references.utterances), numbered_repeats(outputs.utterances)
    titles = {"references": references.title, "outputs": outputs.title}
    by_name = references.has_names and outputs.has_names
    partner = matches(said, heard) if by_name else _by_order(references, outputs)
    if not partner:
        raise InputError(
            "no name in {references} (such as {one}) matches a name in {outputs} (such as "
            "{other}); give both the same ids",
            one=said[0].name,
            other=heard[0].name,
            **titles,
        )
    notices = (
        [] if by_name else [Phrase("{references} and {outputs} were paired by order.", **titles)]
    )
    given = {j: said[i] for i, j in partner.items()}
    _check_agreement(references.title, given, outputs.title, dict(enumerate(heard)))
    for other in others:
        _check_agreement(references.title, given, other.title, _by_output(other, outputs))
    joined = []
    for i, one in enumerate(said):
        output = heard[partner[i]] if i in partner else Utterance("", problem=NO_OUTPUT)
        name = output.name if outputs.has_names and not references.has_names else one.name
        problem = one.problem or output.problem
        joined.append(output._replace(name=name, reference=one.reference, problem=problem))
    taken = set(partner.values())
    joined += [one._replace(reference=None) for j, one in enumerate(heard) if j not in taken]
    return Listing(outputs.title, joined, references.has_names or outputs.has_names), notices


def _without_empty_end(listing: Listing, other: Listing) -> Listing:
    """An empty line is an utterance, unless it only makes the file longer than the other."""
    count = len(other.utterances)
    are_empty = all({one.reference, one.text} == {"", None} for one in listing.utterances[count:])
    if listing.has_names or not are_empty:
        return listing
    return listing._replace(utterances=listing.utterances[:count])


def _by_output(references: Listing, outputs: Listing) -> dict[int, Utterance]:
    """For an index into `outputs`, its reference. Lists that cannot be paired give none."""
    said, heard = numbered_repeats(references.utterances), numbered_repeats(outputs.utterances)
    if references.has_names and outputs.has_names:
        return {j: said[i] for i, j in matches(said, heard).items()}
    is_in_order = references.has_order and outputs.has_order and len(said) == len(heard)
    return dict(enumerate(said)) if is_in_order else {}


def _check_agreement(
    title: str, said: dict[int, Utterance], other_title: str, other: dict[int, Utterance]
) -> None:
    if changed := [one.name for j, one in said.items() if j in other and _disagree(one, other[j])]:
        raise InputError(
            "{references} and {outputs} have different references for {name} ({count:,} such in "
            "all); make them the same, or keep the references in one file only",
            references=title,
            outputs=other_title,
            name=changed[0],
            count=len(changed),
        )


def _disagree(one: Utterance, other: Utterance) -> bool:
    if one.reference is None or other.reference is None or one.reference == other.reference:
        return False
    letters = ("".join(compared(u.reference or "", "words", "standard")) for u in (one, other))
    return len(set(letters)) > 1


def _by_order(references: Listing, outputs: Listing) -> dict[int, int]:
    for one, other in ((references, outputs), (outputs, references)):
        if not one.has_order:
            raise InputError(
                "{listing} has no ids, and the files in {folder} have no order; begin each line "
                "with the name of its file",
                listing=other.title,
                folder=one.title,
            )
    if len(references.utterances) != len(outputs.utterances):
        raise InputError(
            "{references} has {said:,} utterances and {outputs} has {heard:,}, and without ids "
            "they are paired by order; give both the same ids, or the same number",
            references=references.title,
            said=len(references.utterances),
            outputs=outputs.title,
            heard=len(outputs.utterances),
        )
    return {index: index for index in range(len(outputs.utterances))}


def numbered_repeats(utterances: list[Utterance]) -> list[Utterance]:
    """The second utterance called `a` becomes `a (2)`, so that neither is lost."""
    names = {utterance.name for utterance in utterances}
    if len(names) == len(utterances):
        return utterances
    times: dict[str, int] = defaultdict(int)
    renamed = []
    for utterance in utterances:
        name = given = utterance.name
        times[given] += 1
        if times[given] > 1:
            while (name := f"{given} ({times[given]})") in names:
                times[given] += 1
        renamed.append(utterance if name == given else utterance._replace(name=name))
    return renamed


def finished(listing: Listing, notices: Sequence[Phrase]) -> TestSet:
    """The test set, in which each utterance has one kind of output or else a problem."""
    counted, uncounted = [], []
    for one in numbered_repeats(listing.utterances):
        if one.reference is None:
            uncounted.append(Problem(one.name, one.problem or NO_REFERENCE, False))
        elif one.problem or not one.has_output:
            counted.append(Utterance(one.name, one.reference, problem=one.problem or NO_TRANSCRIPT))
        else:
            counted.append(one)
    if not any(compared(one.reference or "", "words", "standard") for one in counted):
        raise InputError(
            "{file} has no references, which say what was really said; add them, or give them "
            "with --references",
            file=listing.title,
        )
    if empty := [one.name for one in counted if not one.reference or one.reference.isspace()]:
        silent = Phrase(
            "The reference of {name} is empty ({count:,} such in all), so each word that was "
            "heard there counts as inserted.",
            name=empty[0],
            count=len(empty),
        )
        notices = [*notices, silent]
    return TestSet(tuple(counted), tuple(uncounted), listing.has_names, tuple(notices))
