"""What a row of the matrix is, and the short ways to write one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partialmethod
from typing import NamedTuple

from tests.access.audiences import FORBIDDEN, LINKS, READ_ONLY, YES

API = "/api/v1/"


class Upload(NamedTuple):
    name: str
    content: str | bytes


def nothing_more(world):
    pass


@dataclass(frozen=True)
class Row:
    """A request, and the answer that each person should get. `{name}` is one of the world's ids."""

    method: str
    path: str
    audience: dict
    body: object = None
    # A change to the world that the request needs first.
    given: Callable = nothing_more
    # Text that those who are allowed must see, and nobody else may.
    shows: str = ""
    # For a read that leads to another page.
    redirects: bool = False
    # False for a write that only works something out.
    stores: bool = True
    # For a write that a frozen campaign still takes.
    even_frozen: bool = False

    def __str__(self):
        return f"{self.method.upper()} {self.path}"

    @property
    def is_api(self):
        return self.path.startswith(API)

    @property
    def is_write(self):
        return self.method != "get"

    @property
    def answers(self):
        left_out = (READ_ONLY, *LINKS) if self.is_api else (READ_ONLY,)
        return {
            person: answer for person, answer in self.audience.items() if person not in left_out
        }

    @property
    def read_only_answer(self):
        return FORBIDDEN if self.is_write else self.audience.get(READ_ONLY, YES)

    @property
    def allowed(self):
        return [person for person, answer in self.answers.items() if answer is YES]


class Table:
    """Collects the rows under one prefix."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.rows = []

    def add(self, method, path, audience, body=None, **details):
        self.rows.append(Row(method, self.prefix + path, audience, body, **details))

    get = partialmethod(add, "get")
    post = partialmethod(add, "post")
    put = partialmethod(add, "put")
    patch = partialmethod(add, "patch")
    delete = partialmethod(add, "delete")

    def form(self, path, audience, body=None, **details):
        """A page that shows its form to the same people who may send it."""
        self.get(path, audience, **details)
        self.post(path, audience, body, **details)


def tables():
    """One for pages, and one for the API."""
    return Table("/"), Table(API)
