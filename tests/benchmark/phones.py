"""Phones at a real server, each on its game's score sheet."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count
from threading import Event
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from tests.benchmark.pages import FORM
from tests.clients import signed_in

CSRF = "x" * 32
CELL = "0.6.other"
SECONDS_BETWEEN_POLLS = 2
POLLS_A_TAP = 5


def headers_of(account):
    session = signed_in(account).cookies["sessionid"].value
    return {
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": FORM,
    }


class Phone:
    def __init__(self, server, game, account):
        self.server = server
        self.url = f"/{game}sheet/taps/"
        self.headers = headers_of(account)
        self.seen = ""
        self.waits = []
        self.errors = 0
        self.taps = 0

    def poll(self):
        self._ask("GET", f"{self.url}?seen={self.seen}")

    def tap(self, times_sent=1):
        self.taps += 1
        body = urlencode({"id": uuid4().hex, "tap": f"add 1 {CELL}"})
        for _ in range(times_sent):
            self._ask("POST", self.url, body)

    def hurry(self, taps):
        """Tap and poll with no pause. Every fifth tap is sent twice, as after a lost answer."""
        for number in range(taps):
            self.tap(times_sent=1 if number % 5 else 2)
            self.poll()

    def play(self, first_turn, delay, done):
        """Poll and tap by the clock, however long the answers take, until `done` is set."""
        due = perf_counter() + delay
        for turn in count(first_turn):
            is_over = done.wait(due - perf_counter())
            if is_over and self.waits:
                return
            self.poll()
            if turn % POLLS_A_TAP == 0:
                self.tap()
            due += SECONDS_BETWEEN_POLLS

    def _ask(self, method, path, body=None):
        start = perf_counter()
        try:
            answer = self.server.ask(method, path, body, self.headers)
        except (OSError, HTTPException):
            self.errors += 1
        else:
            self.errors += answer.status not in (200, 204)
            if answer.status == 200:
                self.seen = answer.json()["revision"]
        self.waits.append(perf_counter() - start)


def phones_at(server, games):
    return [Phone(server, game, account) for game, accounts in games for account in accounts]


@contextmanager
def playing(phones):
    """The phones play until the block ends, evenly spread in time."""
    done = Event()
    gap = SECONDS_BETWEEN_POLLS / len(phones)
    with ThreadPoolExecutor(len(phones)) as pool:
        plays = [
            pool.submit(phone.play, number, number * gap, done)
            for number, phone in enumerate(phones)
        ]
        try:
            yield
        finally:
            done.set()
    for play in plays:
        play.result()
