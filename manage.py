#!/usr/bin/env python
"""Django's commands and Warledger's own, with `runserver` in debug mode."""

import os
import sys

from warledger.cli import run

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")
    if "runserver" in sys.argv:
        os.environ.setdefault("WARLEDGER_DEBUG", "true")
    run(sys.argv)
