"""A real Caddy, started by compose.yaml's command with our Caddyfile, and kept to loopback."""

import json
import os
import shutil
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import yaml

from tests.hosting.visitors import Visitor
from tests.servers import free_port

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
NAME = "warledger.test"
LOOPBACK_ONLY = """
	default_bind 127.0.0.1
	http_port {http_port}
	auto_https disable_redirects
	local_certs
	skip_install_trust
	ocsp_stapling off
	storage file_system storage
"""


class Caddy:
    def __init__(self, folder):
        if not shutil.which("caddy"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("No Caddy on PATH")
        self.folder = folder
        self.log = folder / "caddy.log"
        self.port = free_port()
        self.host = f"{NAME}:{self.port}"
        self.typed_url = f"HTTPS://{self.host.title()}/"

    def visitor(self):
        authority = self.folder / "storage/pki/authorities/local/root.crt"
        return Visitor(self.port, self.host, tls=ssl.create_default_context(cafile=authority))

    @contextmanager
    def proxying(self, server):
        options = LOOPBACK_ONLY.format(http_port=free_port())
        shipped = (ROOT / "Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(shipped.replace("\n{\n", "\n{" + options, 1))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "WARLEDGER_URL": self.typed_url,
            "UPSTREAM": f"127.0.0.1:{server.port}",
        }
        self.require_contained(environment)
        command = [part.replace("$$", "$") for part in COMPOSE["services"]["caddy"]["command"]]
        with self.log.open("w") as output:
            process = subprocess.Popen(
                command, env=environment, cwd=self.folder, stdout=output, stderr=output
            )
        try:
            self.await_certificate(process)
            yield
        finally:
            process.kill()
            process.wait()

    def require_contained(self, environment):
        """Before it starts: no other listener, no ACME server and no change to the trust store."""
        adapted = subprocess.check_output(
            ["caddy", "adapt", "--config", "Caddyfile"],
            env=environment | {"SITE": f"https://{self.host}"},
            cwd=self.folder,
        )
        config = json.loads(adapted)
        apps = config["apps"]
        [server] = apps["http"]["servers"].values()
        [policy] = apps["tls"]["automation"]["policies"]
        assert config["admin"]["disabled"]
        assert server["listen"] == [f"127.0.0.1:{self.port}"]
        assert server["automatic_https"]["disable_redirects"]
        assert policy["issuers"] == [{"module": "internal"}]
        assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False

    def await_certificate(self, process):
        for _ in range(1200):
            assert process.poll() is None, self.log.read_text()
            with suppress(OSError):
                self.visitor().ask("GET", "/healthz")
                return
            time.sleep(0.05)
        raise TimeoutError(self.log.read_text())
