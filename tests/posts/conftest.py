import socket

import pytest

from tests.posts.stand_in import listening


class Resolver:
    """Knows only the names that a test gives it."""

    def __init__(self):
        self.names = {"127.0.0.1": ["127.0.0.1"]}
        self.asked = []

    def __call__(self, host, port, *args, **kwargs):
        self.asked.append(host)
        if host not in self.names:
            raise socket.gaierror
        return [(0, socket.SOCK_STREAM, 0, "", (ip, port)) for ip in self.names[host]]


@pytest.fixture
def resolver(monkeypatch):
    resolver = Resolver()
    monkeypatch.setattr("warledger.posts.addresses.getaddrinfo", resolver)
    return resolver


@pytest.fixture
def stand_in(settings, resolver):
    settings.WEBHOOK_HOSTS = ["127.0.0.1"]
    with listening() as stand_in:
        yield stand_in
