"""`make bench`. ARGS picks what to measure, as in ARGS="--database sqlite --part requests"."""

import os
import subprocess
import sys
import tempfile

from tests import postgres
from tests.benchmark import engines, options


def measure(name, url):
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory(prefix="warledger-bench-") as folder:
        command = [sys.executable, "-m", "tests.benchmark.database", folder, *sys.argv[1:]]
        subprocess.run(command, env=os.environ | {"DATABASE_URL": url}, check=True)


def main():
    asked = options.read(sys.argv[1:])
    if "engines" in asked.parts:
        engines.report()
    if set(asked.parts) == {"engines"}:
        return
    if "postgresql" in asked.databases:
        if postgres.programs():
            with postgres.running() as url:
                measure("PostgreSQL", url)
        else:
            print("\nPostgreSQL is not installed, so it is not measured.")
    if "sqlite" in asked.databases:
        measure("SQLite", "")


main()
