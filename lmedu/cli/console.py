"""What the commands share: strict flags, safe paths, and notices on standard error."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from lmedu.errors import InputError


class Parser(argparse.ArgumentParser):
    """Refuses an unknown flag by name, in one line, instead of guessing which was meant."""

    def error(self, message: str) -> NoReturn:
        message = message.replace("unrecognized arguments", "not supported")
        self.exit(2, f"{self.prog}: {message}; see `{self.prog} --help`\n")

    def _get_option_tuples(self, option_string: str) -> list[Any]:
        return []  # `allow_abbrev=False` would still take `-kn` for `-kndiscount`


def notice(*messages: object) -> None:
    """Tell the user each message without mixing it into the results."""
    for message in messages:
        print(message, file=sys.stderr)


def check_paths(outputs: Sequence[str | None], inputs: Sequence[str | None]) -> None:
    """Before any work: refuse to read a pipe twice, to write over an input, or to write nowhere."""
    if list(inputs).count("-") > 1:
        raise InputError("standard input can be read only once; name a file for the others")
    taken = {Path(path).resolve() for path in inputs if path and path != "-"}
    for output in (Path(path) for path in outputs if path and path != "-"):
        if output.exists() and not output.is_file():
            continue  # such as /dev/null
        if output.resolve() in taken:
            raise InputError("{file} would be overwritten; choose another name", file=output)
        if not os.access(output.resolve().parent, os.W_OK):
            raise InputError(
                "{folder} is not a folder that can be written to; choose another place",
                folder=output.parent,
            )
        taken.add(output.resolve())
