"""What an installation does to get ready, so that its host has nothing to set up."""

import hashlib
import socket
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from warledger.campaigns import links
from warledger.campaigns.models import Account

# Django REST framework's browsable pages are not served.
UNUSED_STATIC = ["rest_framework", "redoc"]
EVERY_INTERFACE = ("0.0.0.0", "::")


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def collect_static() -> None:
    """Hash and compress the static files into the data folder, unless none has changed."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED_STATIC), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.DATA_DIR / "static" / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        options = {"ignore_patterns": UNUSED_STATIC, "interactive": False, "verbosity": 0}
        call_command("collectstatic", clear=stamp.exists(), **options)
        stamp.write_text(digest.hexdigest())


def names_for(host: str) -> list[str]:
    """The names by which a server bound to `host` is reached, the one to hand out first."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    name = socket.gethostname()
    return [*lan_addresses(), f"{name.removesuffix('.local')}.local", name]


def lan_addresses() -> list[str]:
    """Routers hand out 192.168 addresses, while containers and VPNs favour the other ranges."""
    found = (
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    )
    usable = [
        str(address) for address in found if not (address.is_loopback or address.is_link_local)
    ]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."))
    )


def first_account_notice(origin: str) -> str:
    if Account.objects.exists():
        return ""
    link = origin + links.first_account_link()
    return f"Make the first account with this one-time link:\n\n  {link}\n"
