"""Measures one database, in a process of its own: `python -m tests.benchmark.database FOLDER`."""

import os
import sys
from pathlib import Path

import django

from tests.benchmark.timing import table
from tests.servers import Installation


def main(folder, *options):
    installation = Installation(Path(folder), DATABASE_URL=os.environ["DATABASE_URL"])
    os.environ.update(installation.environment, DJANGO_SETTINGS_MODULE="tests.benchmark.settings")
    django.setup()
    from tests.benchmark import pages, served
    from warledger.campaigns import startup

    startup.migrate()
    startup.collect_static()
    floor, rows = pages.measure(scale=1)
    print(f"\nThe floor is {floor:.2f} ms.")
    table(
        ["Request", "Queries", "Median, ms", "95th, ms", "× floor", "Target"],
        [
            (name, queries, *timing, timing.median / floor, target)
            for name, target, queries, timing in rows
        ],
    )
    table(["On a real server", "Target", "Measured"], served.measure(installation))
    if "--quick" not in options:
        grown = zip(rows, pages.measure(scale=10)[1], strict=True)
        table(
            ["At ten times the data", "Queries", "Median, ms", "× as long"],
            [
                (name, queries, large.median, large.median / small.median)
                for (*_, small), (name, _, queries, large) in grown
            ],
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
