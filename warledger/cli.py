"""The `warledger` command: a short front door to the management commands."""

import os
import signal
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# The exit statuses that shells give to Ctrl+C and to `kill`.
INTERRUPTED = 130
TERMINATED = 143
USAGE = """\
usage: warledger COMMAND [--help]
       warledger --version

  serve     Migrate the database and serve the site
  account   Create or update an account, and print a new API token
  roster    Read army lists
  verify    Check every stored total against its ledger
  backup    Write the whole installation to a file
  restore   Read it back
"""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(USAGE, end="")
        return
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would give its own.
        print(f"Warledger {version('warledger')}")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "warledger.settings"
    run(["warledger", *sys.argv[1:]])


def run(arguments: list[str]) -> None:
    """Run a management command, or end with one sentence if a setting is unusable."""
    if isinstance(sys.stdout, TextIOWrapper):
        # As standard error does already. On Windows, redirected output is not UTF-8.
        sys.stdout.reconfigure(errors="backslashreplace")
    # So that a command that is stopped removes what it had half written.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(TERMINATED))
    try:
        # Django would hide a refusal from the settings, and call the command unknown.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(arguments)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
