"""A throwaway PostgreSQL server. `python -m tests.postgres COMMAND...` runs against one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class Postgres:
    def __init__(self, folder, durable):
        self.folder = folder
        self.durable = durable
        self.port = free_port()
        self.url = f"postgres://warledger@127.0.0.1:{self.port}/postgres"
        # The server refuses to run as root.
        self.owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        if self.owner:
            shutil.chown(folder, **self.owner)
        options = ["--username=warledger", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        self.run("initdb", *options, "--no-sync")

    def run(self, program, *arguments):
        command = [programs() / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **self.owner
        )

    def start(self):
        fsync = "on" if self.durable else "off"
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={fsync}"
        self.run("pg_ctl", "-o", options, "-l", f"{self.folder}/log", "start")

    def stop(self):
        self.run("pg_ctl", "-m", "immediate", "stop")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


@contextmanager
def throwaway(durable=True):
    with tempfile.TemporaryDirectory(prefix="warledger-postgres-") as folder:
        server = Postgres(folder, durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def running(durable=True):
    """Gives its DATABASE_URL."""
    with throwaway(durable) as server:
        yield server.url


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed: `initdb` was not found.")
    with running(durable=False) as url:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": url}).returncode)
