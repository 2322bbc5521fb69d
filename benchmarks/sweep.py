"""Time the library, the commands and the views at 1x and 10x: `python -m benchmarks.sweep`.

It prints a table for each part, and then the worst rows. It exits with 1 if a row has failed.
"""

import argparse
import math
import sys
from collections.abc import Iterable, Sequence

from benchmarks import commands, library, views
from benchmarks.measuring import (
    BLOCKED,
    FAILED,
    REDRAW,
    SECONDS,
    SENT,
    Plan,
    Row,
    print_heading,
    print_row,
)

PARTS = {"library": library, "commands": commands, "views": views}
TOO_MUCH = {SECONDS: 1.0, BLOCKED: 1.0, REDRAW: 0.1, SENT: 200}
NOISE = 0.1  # seconds; the growth of a shorter time says little
WORST = 15  # rows in each table


def print_table(title: str, columns: Sequence[str], rows: Iterable[Row]) -> list[Row]:
    """Each row is printed as soon as it is measured."""
    print(f"\n## {title}\n")
    print_heading("1x → 10x", *columns, "Growth")
    printed = []
    for row in rows:
        growth = "" if math.isnan(row.growth) else f"{row.growth:.1f}x"
        print_row(f"`{row.name}`", *map(row.cell, columns), growth)
        printed.append(row)
    return printed


def worst(rows: list[Row]) -> dict[str, list[Row]]:
    """The rows that are bad in each way, the worst first."""
    tables = {"No result": [row for row in rows if row.trouble]}
    for column, limit in TOO_MUCH.items():
        above = [row for row in rows if row.largest(column) > limit]
        above.sort(key=lambda row: -row.largest(column))
        tables[f"{column}: above {limit:g}"] = above[:WORST]
    steep = [row for row in rows if row.growth > 10 and row.largest(SECONDS) > NOISE]
    tables["Growth above 10x"] = sorted(steep, key=lambda row: -row.growth)[:WORST]
    return {title: bad for title, bad in tables.items() if bad}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="all, by default")
    rows = []
    with Plan.from_command_line(parser) as (plan, options):
        for name in options.parts:
            rows += print_table(name.capitalize(), PARTS[name].COLUMNS, PARTS[name].rows(plan))
    for title, bad in worst(rows).items():
        print_table(title, list(TOO_MUCH), bad)
    return int(any(row.trouble.startswith(FAILED) for row in rows))


if __name__ == "__main__":
    sys.exit(main())
