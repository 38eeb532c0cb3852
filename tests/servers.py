"""Real server processes, on loopback, with a data folder of their own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

WARLEDGER = [sys.executable, "-c", "from warledger.cli import main; main()"]


def environment(folder):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {"WARLEDGER_DATA": str(folder / "data")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, *options):
    """`warledger serve`. Gives its address and the file that holds what it has printed."""
    port, log = free_port(), folder / "serve.log"
    with log.open("w") as output:
        command = [*WARLEDGER, "serve", "--port", str(port), *options]
        process = subprocess.Popen(
            command, env=environment(folder), cwd=folder, stdout=output, stderr=output
        )
    try:
        origin = f"http://127.0.0.1:{port}"
        _await_health(origin, process, log)
        yield origin, log
    finally:
        process.terminate()
        process.wait()


def _await_health(origin, process, log):
    for _ in range(1200):
        assert process.poll() is None, log.read_text()
        with suppress(OSError), urlopen(f"{origin}/healthz"):
            return
        time.sleep(0.1)
    raise TimeoutError(log.read_text())
