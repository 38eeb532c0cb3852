import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import QuerySet
from rest_framework.test import APIClient

from crusade.models import CrusadeCard
from tests.crusade.club import Club
from tests.rosters.exports import IOS


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def test_account_prints_a_working_token_last(db):
    run("account", "officer")
    token = run("account", "Officer", "--password", "a-new-one").splitlines()[-1]
    api = APIClient(headers={"Authorization": f"Bearer {token}"})
    assert api.post("/api/v1/campaigns/", {"name": "A", "system": "crusade"}).status_code == 201
    assert api.login(username="officer", password="a-new-one")


def test_roster_prints_an_object_a_line_with_no_database(tmp_path):
    (tmp_path / "list.txt").write_text(IOS, encoding="utf-8")
    files = [tmp_path / "list.txt", tmp_path / "missing.txt"]
    out = StringIO()
    with pytest.raises(CommandError, match="1 of 2"):
        call_command("roster", "--json", *files, stdout=out)
    read, failed = map(json.loads, out.getvalue().splitlines())
    assert (len(read["units"]), list(failed)) == (4, ["error"])


def test_verify_finds_a_row_that_drifted_and_rebuilds_it(force):
    squad = force.add(xp=3)
    CrusadeCard.objects.update(xp=9)
    with pytest.raises(CommandError, match="Differences: 1"):
        run("verify")
    assert "xp is 9, and the ledger says 3" in run("verify", "--rebuild")
    assert squad.xp == 3


def test_verify_names_an_unreadable_ledger_and_goes_on_to_the_rest(force):
    squad = force.add(xp=3)
    CrusadeCard.objects.update(xp=9)
    damaged = Club(name="Damaged")
    damaged.force()
    entry = damaged.campaign.entries.get(kind="force-founded")
    QuerySet(type(entry)).filter(pk=entry.pk).update(payload=entry.payload | {"stray": 1})
    with pytest.raises(CommandError, match=r"Damaged cannot be read, at force-founded\.stray"):
        run("verify", "--rebuild")
    assert squad.xp == 3


def test_the_schema_is_written_with_no_warning(db):
    """`test_schema_answers.py` validates it, with a far quicker validator than `--validate`'s."""
    assert "/api/v1/battles/{id}/void/" in run("spectacular", "--fail-on-warn")
