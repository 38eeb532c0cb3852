"""Measures one database, in a process of its own: `python -m tests.benchmark.database FOLDER`."""

import os
import sys
from importlib import import_module
from pathlib import Path

import django

from tests.benchmark.timing import table
from tests.servers import Installation


def main(folder, *options):
    installation = Installation(Path(folder), DATABASE_URL=os.environ["DATABASE_URL"])
    os.environ.update(installation.environment, DJANGO_SETTINGS_MODULE="tests.benchmark.settings")
    django.setup()
    from tests.benchmark import limits, pages, served
    from warledger.hosting import startup

    startup.migrate()
    startup.collect_static()
    import_module("warledger.wsgi")
    if "--limits" in options:
        limits.report(installation)
        return
    if "--packs" in options:
        heads = ["Request", "Queries", "With packs", "Median, ms", "With packs", "Rise"]
        table(heads, pages.measure_packs())
        return
    rows = list(pages.measure(scale=1))
    table(
        ["Request", "Queries", "Median, ms", "95th, ms", "Floor, ms", "× floor", "Target"],
        [(row.name, row.queries, *row.timing, row.floor, row.ratio, row.target) for row in rows],
    )
    table(["On a real server", "Target", "Measured"], served.measure(installation))
    if "--tenfold" in options:
        grown = zip(rows, pages.measure(scale=10), strict=True)
        table(
            ["At ten times the data", "Queries", "Median, ms", "× floor", "Growth"],
            [
                (row.name, row.queries, row.timing.median, row.ratio, row.ratio / was.ratio)
                for was, row in grown
            ],
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
