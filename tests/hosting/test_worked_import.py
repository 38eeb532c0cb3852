"""Runs the worked import of docs/api.md, as it is written there, against a real server."""

import os
import re
import subprocess
import sys
from pathlib import Path

from crusade.models import CrusadeCard
from tests.clients import Api
from tests.factories import AccountFactory

API_DOCS = Path(__file__).parents[2] / "docs" / "api.md"


def code_blocks_under(heading):
    _, _, rest = API_DOCS.read_text(encoding="utf-8").partition(f"\n## {heading}\n")
    section, _, _ = rest.partition("\n## ")
    return dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))


def test_the_script_prints_what_the_docs_say(live_server, tmp_path):
    blocks = code_blocks_under("A worked import")
    (tmp_path / "import_roster.py").write_text(blocks["python"], encoding="utf-8")
    (tmp_path / "list.txt").write_text(blocks["text"], encoding="utf-8")
    token = Api(AccountFactory(may_create_campaigns=True)).post("tokens/", name="Import")["token"]

    script = subprocess.run(
        [sys.executable, "import_roster.py", "list.txt"],
        cwd=tmp_path,
        env=os.environ | {"SITE": live_server.url, "TOKEN": token, "no_proxy": "*"},
        capture_output=True,
        text=True,
        check=False,
    )

    assert script.stderr == ""
    documented = [line for line in blocks["console"].splitlines() if not line.startswith("$")]
    assert script.stdout.splitlines() == documented
    assert [card.name for card in CrusadeCard.objects.all()] == ["Captain", "Intercessor Squad"]
