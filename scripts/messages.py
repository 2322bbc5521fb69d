"""Bring the Chinese catalogue up to date with the source: add new messages, drop stale ones."""

from pathlib import Path

from babel.messages import Catalog, extract, pofile

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "lmedu" / "locale" / "zh.po"
KEYWORDS = dict.fromkeys(["_", "Phrase", "InputError"])


def messages_in_source() -> dict[str, list[str]]:
    """Each English message, with the files that use it."""
    found: dict[str, list[str]] = {}
    for path in sorted([*ROOT.glob("lmedu/**/*.py"), *ROOT.glob("pages/*.py")]):
        for _line, message, *_rest in extract.extract_from_file("python", path, KEYWORDS):
            found.setdefault(str(message), []).append(path.relative_to(ROOT).as_posix())
    return found


def translations() -> dict[str, str]:
    with CATALOGUE.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in pofile.read_po(file) if entry.id}


def main() -> None:
    known = translations()
    credit = "# Simplified Chinese for lmedu. The translation is model-written."
    catalogue = Catalog("zh", project="lmedu", header_comment=credit, fuzzy=False)
    catalogue.last_translator = catalogue.language_team = "The lmedu contributors"
    for message, files in messages_in_source().items():
        entry = catalogue.add(message, known.get(message, ""), [(file, 0) for file in files])
        entry.flags.discard("python-format")  # a percent sign is only a percent sign here
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False)
    print(sum(not entry.string for entry in catalogue), "messages wait for a translation")


if __name__ == "__main__":
    main()
