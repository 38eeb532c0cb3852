import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone

# Browsers trust loopback as if it were HTTPS. Under this name they treat it as a club's LAN.
LAN_NAME = "club.test"


@pytest.fixture
def chromium(monkeypatch):
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH: browser tests")
    # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"]
        )


@pytest.fixture
def phones(chromium):
    """Opens phones, and fails the test if any of them logs a script or policy error."""
    opened = []

    def open_phone(origin, account=None, **options):
        opened.append(Phone(chromium, origin, **options))
        if account:
            opened[-1].sign_in(account)
        return opened[-1]

    yield open_phone
    assert [error for phone in opened for error in phone.errors] == []
