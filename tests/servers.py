"""Real server processes, on loopback, with a data folder of their own."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

WARLEDGER = [sys.executable, "-c", "from warledger.cli import main; main()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


@dataclass
class Server:
    port: int
    log: Path
    process: subprocess.Popen
    patience: int = 60

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=self.patience)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def kill(self):
        """The server and its workers, which have a process group of their own."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def memory(self):
        """The resident kilobytes of each of its processes, by id."""
        listed = subprocess.check_output(["ps", "-A", "-o", "pgid=,pid=,rss="], text=True)
        rows = (map(int, line.split()) for line in listed.splitlines())
        return {pid: kilobytes for group, pid, kilobytes in rows if group == self.process.pid}

    def worker(self):
        """The id of its largest process."""
        sizes = self.memory()
        return max(sizes.keys() - {self.process.pid}, key=sizes.get)

    def await_health(self):
        for _ in range(6000):
            assert self.process.poll() is None, self.log.read_text()
            with suppress(OSError):
                if self.ask("GET", "/healthz").status == 200:
                    return
            time.sleep(0.02)
        raise TimeoutError(self.log.read_text())


class Installation:
    """A data folder, and with `DATABASE_URL` among its `settings` a database elsewhere."""

    def __init__(self, folder, **settings):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.data = folder / "data"
        # An install keeps its bytecode, and so starts sooner.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("WARLEDGER_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE"))
        }
        defaults = {"WARLEDGER_DATA": str(self.data), "WARLEDGER_DAILY_BACKUPS": "false"}
        self.environment = inherited | defaults | settings

    def run(self, *arguments, check=True):
        command = [*WARLEDGER, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    @contextmanager
    def serving(self, *options):
        port = free_port()
        log = self.folder / f"serve-{port}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*WARLEDGER, "serve", "--port", str(port), *options],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        server = Server(port, log, process)
        try:
            server.await_health()
            yield server
        finally:
            server.kill()
