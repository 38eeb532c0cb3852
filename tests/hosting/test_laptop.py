"""The commands as they meet a laptop: a narrow console, spawned workers, a browser, mistakes."""

import os
import signal
import socket
import sys
import time
from io import BytesIO, TextIOWrapper

import pytest

from tests.servers import Installation
from warledger.hosting import browser
from warledger.hosting.management.commands.serve import print_qr_code

SPAWNING = (
    "import multiprocessing; multiprocessing.set_start_method('spawn');"
    "from warledger.cli import main; main()"
)


def refusal_of(done):
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return sentence


@pytest.mark.parametrize(
    ("command", "name", "value"),
    [
        ("serve", "WARLEDGER_TIME_ZONE", "London"),
        ("verify", "WARLEDGER_URL", "club.example.org"),
        ("account", "WARLEDGER_PICTURE_QUOTA_MB", "lots"),
        ("backup", "DATABASE_URL", "warledger"),
        ("restore", "WARLEDGER_DATA", __file__),
        ("roster", "WARLEDGER_DATA", f"{__file__}/data"),
    ],
    ids=["zone", "url", "number", "database", "file", "under-a-file"],
)
def test_a_bad_setting_gets_one_sentence(tmp_path, command, name, value):
    assert name in refusal_of(Installation(tmp_path, **{name: value}).run(command, check=False))


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Installation(tmp_path).run("serve", "--port", port, check=False)
    assert f"port {port}: it is in use" in refusal_of(done)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_narrow_console_gets_escapes_and_patterns_are_expanded(tmp_path, encoding):
    (tmp_path / "Łukasz.txt").write_text("", encoding="utf-8")
    done = Installation(tmp_path, PYTHONIOENCODING=encoding).run("roster", "*.txt", check=False)
    assert done.stdout.startswith("\\u0141ukasz.txt: ")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("encoding", "is_terminal", "start"),
    [("utf-8", False, "█".encode()), ("cp1252", True, b"\x1b[7"), ("cp1252", False, b"")],
)
def test_the_qr_code_suits_the_console(monkeypatch, encoding, is_terminal, start):
    written = BytesIO()
    written.isatty = lambda: is_terminal
    console = TextIOWrapper(written, encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    print_qr_code("http://192.168.1.20:8000/")
    assert written.getvalue()[:3] == start


def test_a_first_start_with_spawned_workers_opens_the_link_and_stops_at_ctrl_c(
    elsewhere, tmp_path, monkeypatch
):
    monkeypatch.setattr("tests.servers.WARLEDGER", [sys.executable, "-c", SPAWNING])
    opened = tmp_path / "opened"
    stand_in = tmp_path / "browser"
    stand_in.write_text(f'#!/bin/sh\necho "$1" >"{opened}.new" && mv "{opened}.new" "{opened}"\n')
    stand_in.chmod(0o700)
    laptop = elsewhere(
        BROWSER=str(stand_in), WARLEDGER_URL="http://club.test", PYTHONIOENCODING="ascii"
    )
    with laptop.serving("--open") as server:
        for _ in range(1200):
            if opened.exists():
                break
            time.sleep(0.05)
        link = opened.read_text().strip()
        assert link.startswith("http://club.test/accounts/first/")
        assert server.ask("GET", link.removeprefix("http://club.test")).status == 200
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.wait(60)
    assert "Traceback" not in server.log.read_text()


def test_the_browser_waits_for_the_site(monkeypatch):
    answers = [True, False, False]
    opened = []
    monkeypatch.setattr(browser, "POLL_SECONDS", 0)
    monkeypatch.setattr(browser, "_answers", lambda address, port: answers.pop())
    monkeypatch.setattr("webbrowser.open", opened.append)
    browser.main("https://club.test/", "127.0.0.1", "8000")
    assert (opened, answers) == (["https://club.test/"], [])
