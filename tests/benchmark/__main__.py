"""`make bench`. ARGS=--tenfold adds ten times the data.

ARGS=--packs measures what a book and codexes cost instead, and ARGS=--limits tries the limits.
"""

import os
import subprocess
import sys
import tempfile

from tests import postgres
from tests.benchmark import engines


def measure(name, url):
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory(prefix="warledger-bench-") as folder:
        command = [sys.executable, "-m", "tests.benchmark.database", folder, *sys.argv[1:]]
        subprocess.run(command, env=os.environ | {"DATABASE_URL": url}, check=True)


if not {"--limits", "--packs"} & set(sys.argv):
    engines.report()
if postgres.programs():
    with postgres.running() as url:
        measure("PostgreSQL", url)
else:
    print("\nPostgreSQL is not installed, so only SQLite is measured.")
measure("SQLite", "")
