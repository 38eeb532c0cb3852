"""A program that runs the `backup` command at low priority, for as long as its server lives."""

import os
import sys
import time
from contextlib import suppress
from threading import Thread

from django.core.management import execute_from_command_line

NICENESS = 10
POLL_SECONDS = 0.1


def main(file: str) -> None:
    Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)
    execute_from_command_line(["warledger", "backup", "--skip-checks", file])


def _end_with_the_server() -> None:
    """The server reads standard output, so writing to it fails however the server has ended."""
    with suppress(OSError):
        while True:
            os.write(sys.stdout.fileno(), b".")
            time.sleep(POLL_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
