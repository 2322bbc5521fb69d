"""What the commands share: strict flags, and notices on standard error."""

import argparse
import sys
from typing import Any, NoReturn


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
