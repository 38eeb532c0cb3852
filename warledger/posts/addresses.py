"""Which addresses a webhook may have. An address is a secret, so no refusal quotes it."""

import re
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import SOCK_STREAM, gaierror, getaddrinfo
from threading import Thread
from urllib.parse import urlsplit

from django.conf import settings

from warledger.core.facts import Refused

PORTS = {"http": 80, "https": 443}
LOOKUP_SECONDS = 4
DISCORD_HOST = re.compile(r"(.+\.)?discord(app)?\.com")
URL_CHARACTERS = re.compile(r"[A-Za-z0-9._~:/?#\[\]@!$&'()*+,;=%-]+")
# Its last label starts with a letter, or the resolver could read it as a number: 0x7f.1.
DOMAIN_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{0,62}")
LOCAL_ENDINGS = (".localhost", ".localdomain", ".local", ".internal", ".lan", ".home", ".arpa")
GLOBAL_IPV6 = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Some releases of Python count these as global.
SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16")]


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    scheme: str
    host: str = field(repr=False)
    port: int

    @property
    def is_discord(self) -> bool:
        return bool(DISCORD_HOST.fullmatch(self.host))

    @property
    def is_listed(self) -> bool:
        """Whether the site's host allows it, public or not."""
        bracketed = f"[{self.host}]" if ":" in self.host else self.host
        spellings = {self.host, bracketed, f"{bracketed}:{self.port}"}
        return any(entry.strip().lower() in spellings for entry in settings.WEBHOOK_HOSTS)


def is_public(ip: IPv4Address | IPv6Address) -> bool:
    if ip in NAT64:
        return is_public(IPv4Address(ip.packed[-4:]))
    if ip.version == 6 and ip not in GLOBAL_IPV6:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in block for block in SPECIAL)


def read(url: str) -> Address:
    """The address, unless its text is enough to refuse it. This looks nothing up."""
    address = _parse(url)
    if address.is_listed:
        return address
    if not _looks_public(address.host):
        raise _not_public()
    if address.scheme != "https":
        raise Refused.outright("https-needed", "The address must begin with https://.", "url")
    return address


def check(url: str) -> Address:
    """As `read`, and its name must not lead to a private network. Call it outside a transaction.

    A name that cannot be looked up passes, because the site may be offline just now.
    """
    address = read(url)
    if not (address.is_listed or address.is_discord):
        with suppress(OSError):
            resolve(address)
    return address


def resolve(address: Address) -> list[str]:
    """The IP addresses to connect to. It is refused if any one of them is not allowed."""
    ips = _look_up(address)
    if not address.is_listed and not all(is_public(ip_address(ip)) for ip in ips):
        raise _not_public()
    return ips


def _parse(url: str) -> Address:
    message = "That is not a web address. Paste all of it, with no name or password before an @."
    malformed = Refused.outright("bad-address", message, "url")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise malformed from None
    is_plain = URL_CHARACTERS.fullmatch(url) and "@" not in parts.netloc
    if not is_plain or parts.scheme not in PORTS or not parts.hostname or port == 0:
        raise malformed
    return Address(url, parts.scheme, parts.hostname.removesuffix("."), port or PORTS[parts.scheme])


def _looks_public(host: str) -> bool:
    try:
        return is_public(ip_address(host))
    except ValueError:
        return bool(DOMAIN_NAME.fullmatch(host)) and not host.endswith(LOCAL_ENDINGS)


def _look_up(address: Address) -> list[str]:
    """The resolver takes no time-out, so it runs in a thread that can be left behind."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            found = getaddrinfo(address.host, address.port, type=SOCK_STREAM)
        except (OSError, UnicodeError):
            answer.set_exception(gaierror())
        else:
            answer.set_result([str(ip) for *_, (ip, *_) in found])

    Thread(target=ask, daemon=True).start()
    return answer.result(LOOKUP_SECONDS)


def _not_public() -> Refused:
    message = (
        "That address is not on the public internet. "
        "The site’s host can allow it with WARLEDGER_WEBHOOK_HOSTS."
    )
    return Refused.outright("address-not-public", message, "url")
