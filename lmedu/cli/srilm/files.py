"""What both commands do with files: word lists, and keeping outputs off the inputs."""

from collections.abc import Iterable
from pathlib import Path

from lmedu.cli.console import notice
from lmedu.errors import InputError
from lmedu.ngram.conventions import SRILM
from lmedu.ngram.lines import read_lines
from lmedu.text.files import writing


def read_words(path: str) -> list[str]:
    """The first word of each line, so that a list with frequencies serves too."""
    corpus = read_lines(path, None, SRILM.comments).corpus
    if len(corpus.ids) > 2 * len(corpus):
        notice(f"Only the first word of each line of {path} is used; list one word a line.")
    return [corpus.vocab[word] for word in corpus.ids[corpus.starts[:-1]].tolist()]


def write_words(words: Iterable[str], path: str) -> None:
    with writing(path) as file:
        file.write("".join(f"{word}\n" for word in sorted({*words, *SRILM.pauses})).encode())


def check_paths(outputs: list[str | None], inputs: list[str | None]) -> None:
    """Refuse to write over an input, to write two things to one file, or to read a pipe twice."""
    if inputs.count("-") > 1:
        raise InputError("standard input can be read only once; name a file for the others")
    taken = {Path(path).resolve() for path in inputs if path and path != "-"}
    for output in outputs:
        if output and output != "-" and (Path(output).is_file() or not Path(output).exists()):
            if Path(output).resolve() in taken:
                raise InputError(
                    "{file} is named twice, and writing it would lose data; choose another name",
                    file=output,
                )
            taken.add(Path(output).resolve())
