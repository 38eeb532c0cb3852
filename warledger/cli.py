"""The `warledger` command: a short front door to the management commands."""

import os
import sys

from django.core.management import execute_from_command_line

USAGE = """\
usage: warledger COMMAND [--help]

  serve     Migrate the database and serve the site
  account   Create or update an account, and print a new API token
  roster    Read army lists
  verify    Check every stored total against its ledger
  backup    Write the whole installation to a file
  restore   Read it back
"""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE, end="")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "warledger.settings"
    execute_from_command_line(["warledger", *sys.argv[1:]])
