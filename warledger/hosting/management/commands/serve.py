import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from warledger.campaigns.services import samples
from warledger.hosting import network, startup
from warledger.hosting.management.base import DatabaseCommand

# Python threads share one core, and SQLite has one writer: more threads only queue.
THREADS = 4


class Command(DatabaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole LAN")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="processes: up to one a core")
        parser.add_argument("--sample", action="store_true", help="load the sample campaigns, once")

    def handle(self, *, host: str, port: int, workers: int, sample: bool, **options: Any) -> None:
        self.require_free(host, port)
        startup.migrate()
        startup.collect_static()
        startup.tidy()
        if sample:
            samples.load_once()

        names = network.names_for(host)
        # A forked worker inherits the settings, and a spawned one reads the environment again.
        settings.ALLOWED_HOSTS += names
        os.environ["WARLEDGER_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)

        origin = settings.SITE_URL or f"http://{names[0]}:{port}"
        self.stdout.write(f"Warledger is at {origin}/ with its data in {settings.DATA_DIR}")
        if names[0] not in settings.LOOPBACK and not settings.SITE_URL:
            settings.SITE_URL = os.environ["WARLEDGER_URL"] = origin
            self.stdout.write(f"It also answers to: {', '.join(names[1:]) or 'no other name'}")
            segno.make(f"{origin}/").terminal(out=sys.stdout, compact=True, border=2)
        self.stdout.write(startup.first_account_notice(origin))
        self.stdout.flush()
        connections.close_all()
        Granian(
            "warledger.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            respawn_failed_workers=True,
            blocking_threads=THREADS,
            websockets=False,
            log_level=LogLevels.warning,
            workers_kill_timeout=5,
        ).serve()

    def require_free(self, host: str, port: int) -> None:
        """Granian shares a port that is in use, which would split visitors between two sites."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot serve on {host}, port {port}: {error}") from error
