"""A program that opens the host's browser once the site answers.

It runs in a process of its own, so that a browser that blocks or fails cannot touch the server.
"""

import os
import subprocess
import sys
import time
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.2


def open_when_ready(url: str, address: str, port: int) -> None:
    """Returns at once. `url` may be a tunnel's, so the site is asked at its own `address`."""
    # With TERM set, a machine with no desktop would start a text browser.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    subprocess.Popen(
        [sys.executable, "-Pm", __name__, url, address, str(port)],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def main(url: str, address: str, port: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if _answers(address, int(port)):
            webbrowser.open(url)
            return
        time.sleep(POLL_SECONDS)


def _answers(address: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(address, port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


if __name__ == "__main__":
    main(*sys.argv[1:])
