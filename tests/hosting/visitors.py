"""A browser's cookies and forms, sent to a loopback port under any host name."""

import socket
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.factories import PASSWORD
from tests.servers import Answer

LOGIN = "/accounts/login/"


class Visitor:
    def __init__(self, port, host, tls=None, headers=None):
        self.port = port
        self.host = host
        self.tls = tls
        self.headers = {"Host": host} | (headers or {})
        self.cookies = SimpleCookie()

    def ask(self, method, path, body=None, headers=None, source="127.0.0.1"):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = self.headers | {"Cookie": cookies} | (headers or {})
        with closing(HTTPConnection(self.host)) as connection:
            connection.sock = self.connect(source)
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Answer(response.status, response.headers, response.read().decode())

    def connect(self, source):
        plain = socket.create_connection(("127.0.0.1", self.port), 60, (source, 0))
        if self.tls is None:
            return plain
        name, _, _ = self.host.partition(":")
        return self.tls.wrap_socket(plain, server_hostname=name)

    def sign_in(self, origin):
        self.ask("GET", LOGIN)
        token = self.cookies["csrftoken"].value
        form = urlencode({"login": "host", "password": PASSWORD, "csrfmiddlewaretoken": token})
        headers = {"Origin": origin, "Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", LOGIN, form, headers)

    def secure_cookies(self):
        return {name for name, cookie in self.cookies.items() if cookie["secure"]}
