"""The names and addresses by which this machine is reached."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

# Each with its loopback address.
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
VIRTUALBOX = "192.168.56."


def own_address(host: str) -> str:
    """Where this machine reaches a server that is bound to `host`."""
    return EVERY_INTERFACE.get(host, host)


def free_address(host: str, port: int) -> str:
    """The IP address of `host`. Raises `OSError` unless a server can have that port to itself."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        address: str = listener.getsockname()[0]
    # Windows and macOS let one program listen on every interface, and another on one of them.
    with socket.socket(family) as visitor:
        visitor.settimeout(0.1)
        if visitor.connect_ex((own_address(address), port)) == 0:
            raise OSError(errno.EADDRINUSE, "Address already in use")
    return address


def names_for(host: str) -> list[str]:
    """The names by which a server bound to `host` is reached, the one to hand out first."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    name = socket.gethostname()
    return [*lan_addresses(), f"{name.removesuffix('.local')}.local", name]


def lan_addresses() -> list[str]:
    found: list[IPv4Address] = []
    for adapter in ifaddr.get_adapters():
        found += [IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(map(str, usable), key=_preference)


def _preference(address: str) -> int:
    """Routers hand out 192.168 addresses, while containers favour 172 and VPNs the rest."""
    if address.startswith(VIRTUALBOX):
        return 2
    if address.startswith("192.168."):
        return 0
    return 2 if address.startswith("172.") else 1
