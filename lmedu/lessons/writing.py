"""Writing a lesson: a screen as Markdown, and the lesson with its data as one file."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from lmedu import limits
from lmedu.lessons.folders import MAIN, folder_of
from lmedu.lessons.links import Link
from lmedu.lessons.model import FORMAT
from lmedu.lessons.reading import FILE, text_of
from lmedu.lessons.sections import has_a_meaning
from lmedu.text.files import Upload


@dataclass(frozen=True)
class Manuscript:
    """A lesson as its author has it, mistakes and all."""

    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def called(cls, title: str) -> "Manuscript":
        return cls(f"# {title}\nFormat: {FORMAT}\n")

    @classmethod
    def of(cls, packed: Upload) -> "Manuscript":
        folder = folder_of(packed, limits.UPLOAD)
        files = {name: folder.take(name) for name in folder.names}
        return cls(text_of(folder), files)

    def packed(self, stem: str, limit: int) -> Upload:
        """A Markdown file, or a zip if there is data. Equal lessons give equal bytes."""
        if not self.files:
            return Upload(f"{stem}.md", self.text.encode(), limit)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, contents in {**self.files, MAIN: self.text.encode()}.items():
                archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
        return Upload(f"{stem}.zip", file.getvalue(), limit)

    def with_screen(
        self, title: str, note: str, link: Link, data: Mapping[str, Upload], question: str = ""
    ) -> "Manuscript":
        """`data` has the file for each of the link's values that ends in .file."""
        files, values = dict(self.files), dict(link.values)
        for name, upload in data.items():
            values[name.removesuffix(FILE) + FILE] = free = _free_name(upload, files)
            files[free] = upload.data
        parts = [self.text.rstrip(), f"## {_one_line(title)}", _as_text(note)]
        parts += [str(replace(link, values=values)), question]
        return Manuscript("\n\n".join(filter(None, parts)) + "\n", files)


def question_with_answer(text: str, answer: str, wrong: str, misconception: str, why: str) -> str:
    return _lines(Question=text, Answer=answer, Wrong=wrong, Misconception=misconception, Why=why)


def question_with_choices(
    text: str,
    choices: Sequence[str],
    right: int | None,
    misconceptions: Mapping[int, str],
    why: str,
) -> str:
    lines = [_lines(Question=text)]
    for index, choice in enumerate(choices):
        lines.append(f"- [{'x' if index == right else ' '}] {_one_line(choice)}")
        if misconception := _lines(Misconception=misconceptions.get(index, "")):
            lines.append(f"  {misconception}")
    return "\n".join([*lines, _lines(Why=why)]).strip()


def _lines(**labelled: str) -> str:
    return "\n".join(
        f"{label}: {_one_line(text)}" for label, text in labelled.items() if text.strip()
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _as_text(note: str) -> str:
    """A line that would begin a screen or a question gets its first sign as a character code."""
    lines = [
        f"&#{ord(line.strip()[0])};{line.strip()[1:]}" if has_a_meaning(line) else line
        for line in note.strip().splitlines()
    ]
    return "\n".join(lines)


def _free_name(upload: Upload, files: Mapping[str, bytes]) -> str:
    """Two different files of one name become train.txt and 2-train.txt."""
    name = re.sub(r'[\\/:*?"<>|\0]', "-", PurePath(upload.name).name).lstrip(".") or "data"
    taken = {other.casefold(): contents for other, contents in files.items()} | {MAIN: b""}
    free, number = name, 1
    while free.casefold() in taken and files.get(free) != upload.data:
        number += 1
        free = f"{number}-{name}"
    return free
