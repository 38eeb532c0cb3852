"""Measures one database, in a process of its own: `python -m tests.benchmark.database FOLDER`."""

import os
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import django

from tests.benchmark import options
from tests.posts.stand_in import listening
from tests.servers import Installation


def main(folder, *arguments):
    parts = options.read(arguments).parts
    with listening() as receiver:
        installation = Installation(
            Path(folder),
            DATABASE_URL=os.environ["DATABASE_URL"],
            WARLEDGER_WEBHOOK_HOSTS=urlsplit(receiver.discord_url).netloc,
        )
        set_up_django(installation)
        # It imports models, so Django must be set up first.
        from tests.benchmark import report

        report.print_tables(parts, installation, receiver.discord_url)


def set_up_django(installation):
    os.environ.update(installation.environment, DJANGO_SETTINGS_MODULE="tests.benchmark.settings")
    django.setup()
    from warledger.hosting import startup

    startup.migrate()
    startup.collect_static()
    import_module("warledger.wsgi")


if __name__ == "__main__":
    main(*sys.argv[1:])
