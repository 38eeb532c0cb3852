"""The names and addresses by which this machine is reached."""

import socket
from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")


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
    if address.startswith("192.168."):
        return 0
    return 2 if address.startswith("172.") else 1
