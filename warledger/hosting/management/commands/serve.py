import errno
import os
import sys
import time
from argparse import ArgumentParser
from threading import Event
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from warledger.campaigns.services import samples
from warledger.hosting import browser, daily_backups, network, startup
from warledger.hosting.management.base import DatabaseCommand
from warledger.models import Account
from warledger.people import links
from warledger.posts import sender

# Python threads share one core, and SQLite has one writer: more threads only queue.
THREADS = 4
HIGHEST_PORT = 65535
ADVICE = {
    errno.EADDRINUSE: "it is in use, so stop the program that has it or choose another --port",
    errno.EACCES: "the system reserves it, so choose another --port",
}
UNENCRYPTED = (
    "This is unencrypted HTTP: others on the same Wi-Fi may read passwords and links, "
    "so use no password that you use elsewhere."
)


class InterruptibleEvent(Event):
    """Granian waits on an event, and on Windows Ctrl+C cannot interrupt a plain one's wait."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not self.is_set():
            time.sleep(0.2)
        return True


class Command(DatabaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole LAN")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="processes: up to one a core")
        parser.add_argument("--sample", action="store_true", help="load the sample campaigns, once")
        parser.add_argument(
            "--open", action="store_true", dest="browse", help="open the site in a browser"
        )

    def handle(
        self,
        *,
        host: str,
        port: int,
        workers: int,
        sample: bool,
        browse: bool,
        **options: Any,
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        address = self.require_free(host, port)
        startup.migrate()
        startup.collect_static()
        startup.tidy()
        if sample:
            samples.load_once()

        names = network.names_for(host)
        # A forked worker inherits the settings, and a spawned one reads the environment again.
        settings.ALLOWED_HOSTS += names
        os.environ["WARLEDGER_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        os.environ[sender.SWITCH] = "1"

        origin = settings.SITE_URL or f"http://{names[0]}:{port}"
        self.stdout.write(f"Warledger is at {origin}/ with its data in {settings.DATA_DIR}")
        on_a_lan = names[0] not in settings.LOOPBACK
        if on_a_lan and not settings.SITE_URL:
            settings.SITE_URL = os.environ["WARLEDGER_URL"] = origin
            self.stdout.write(f"It also answers to: {', '.join(names[1:]) or 'no other name'}")
            print_qr_code(f"{origin}/")
        if on_a_lan and not settings.BEHIND_HTTPS:
            self.stdout.write(UNENCRYPTED)
        self.stdout.write(startup.first_account_notice(origin))
        self.stdout.flush()
        if browse:
            path = "/" if Account.objects.exists() else links.first_account_link()
            browser.open_when_ready(origin + path, network.own_address(address), port)
        connections.close_all()
        try:
            run_workers(address, port, workers)
        finally:
            daily_backups.discard_abandoned_drafts()

    def require_free(self, host: str, port: int) -> str:
        """Granian shares a port that is in use, which would split visitors between two sites."""
        if not 0 < port <= HIGHEST_PORT:
            raise CommandError(f"--port must be from 1 to {HIGHEST_PORT}.")
        try:
            return network.free_address(host, port)
        except (OSError, TypeError, UnicodeError) as error:
            advice = ADVICE.get(getattr(error, "errno", 0), "--host is not this machine's address")
            raise CommandError(f"Cannot serve on {host}, port {port}: {advice}.") from error


def run_workers(address: str, port: int, workers: int) -> None:
    """Returns once the server has been stopped."""
    server = Granian(
        "warledger.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        respawn_failed_workers=True,
        blocking_threads=THREADS,
        websockets=False,
        log_level=LogLevels.warning,
        workers_kill_timeout=5,
    )
    server.main_loop_interrupt = InterruptibleEvent()
    server.serve()


def print_qr_code(url: str) -> None:
    """With no block characters, a terminal gets it in colours and a file goes without."""
    code = segno.make(url)
    try:
        "█▀▄".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        if sys.stdout.isatty():
            code.terminal(out=sys.stdout, border=2)
    else:
        code.terminal(out=sys.stdout, compact=True, border=2)
