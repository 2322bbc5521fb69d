"""Word lists, which both commands read and write."""

from collections.abc import Iterable

from lmedu.cli.console import notice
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
