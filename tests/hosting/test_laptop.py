"""The commands as they meet a laptop: a narrow console, spawned workers, a browser, mistakes."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from importlib.metadata import version
from io import BytesIO, TextIOWrapper

import pytest

from tests.hosting.conftest import Remote
from tests.servers import WARLEDGER, Installation
from warledger.hosting import browser
from warledger.hosting.management.commands.serve import UNENCRYPTED, print_qr_code

SPAWNING = (
    "import multiprocessing; multiprocessing.set_start_method('spawn');"
    "from warledger.cli import main; main()"
)
WITH_NO_SOCKET = """
import granian
from warledger.cli import main
from warledger.hosting import network
granian.Granian.serve = lambda server: None
network.free_address = lambda host, port: host
network.lan_addresses = lambda: ["192.168.1.20"]
main()
"""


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


def test_every_command_writes_to_a_cp1252_console(elsewhere):
    laptop = elsewhere(PYTHONIOENCODING="cp1252")
    account = laptop.run("account", "Łukasz").stdout
    assert account.startswith("\\u0141ukasz may create campaigns.")
    with laptop.serving() as server:
        api = Remote(server, account.split()[-1])
        campaign = api.post("campaigns/", name="Łomża", system="crusade")["id"]
        seat = api.post(f"campaigns/{campaign}/seats/", name="Player 1")["id"]
        api.post("forces/", seat=seat, name="The Watch", faction="Orks")
    with closing(sqlite3.connect(laptop.data / "warledger.sqlite3", isolation_level=None)) as edit:
        edit.execute("UPDATE crusade_orderofbattle SET requisition_points = 9")

    # Its quotation marks are cp1252's own, and `run` reads UTF-8.
    verify = [*WARLEDGER, "verify", "--rebuild"]
    mended = subprocess.check_output(verify, env=laptop.environment, encoding="cp1252")
    assert mended.startswith("\\u0141om\\u017ca: ")
    assert "“The Watch”" in mended
    assert "rows to \\u0141.warledger" in laptop.run("backup", "Ł.warledger").stdout
    assert "Campaigns: 1." in laptop.run("restore", "--overwrite", "Ł.warledger").stdout
    assert "\\u0141.lost" in refusal_of(laptop.run("restore", "Ł.lost", check=False))


def test_the_version_is_warledgers_and_not_djangos(tmp_path):
    assert Installation(tmp_path).run("--version").stdout == f"Warledger {version('warledger')}\n"


@pytest.mark.parametrize(
    ("host", "url", "address", "warns"),
    [
        ("127.0.0.1", "", "http://127.0.0.1:8000", False),
        ("0.0.0.0", "", "http://192.168.1.20:8000", True),
        ("0.0.0.0", "http://club.lan", "http://club.lan", True),
        ("0.0.0.0", "https://club.test", "https://club.test", False),
    ],
)
def test_serving_a_network_without_https_comes_with_a_warning(
    elsewhere, monkeypatch, host, url, address, warns
):
    monkeypatch.setattr("tests.servers.WARLEDGER", [sys.executable, "-c", WITH_NO_SOCKET])
    said = elsewhere(WARLEDGER_URL=url).run("serve", "--host", host).stdout
    assert (UNENCRYPTED in said) == warns
    assert said.startswith(f"Warledger is at {address}/")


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
