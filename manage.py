#!/usr/bin/env python
"""Django's commands and Warledger's own, with `runserver` in debug mode."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")
    if "runserver" in sys.argv:
        os.environ.setdefault("WARLEDGER_DEBUG", "true")
    execute_from_command_line(sys.argv)
