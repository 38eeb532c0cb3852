"""The access matrix holds every route to these tokens. This is what it does not show."""

import re
from io import StringIO

from django.core.management import call_command

from tests.clients import api_with, read_only_api, refused, text_of
from tests.crusade.war import WarClub
from warledger.models import Entry

NEW_CAMPAIGN = {"name": "A", "system": "crusade"}


def test_the_account_page_makes_one(club):
    page = text_of(club.browser.post("/account/", {"name": "Bot", "read_only": "on"}))
    assert "read only, made" in page
    api = api_with(re.search(r'readonly value="(\w+)"', page)[1])
    assert [token["read_only"] for token in api.all("tokens/")] == [True]
    with refused("read-only-token"):
        api.post("tokens/", name="Stronger")


def test_the_command_makes_one_and_leaves_the_others_their_power(db):
    def api_from(*options):
        out = StringIO()
        call_command("account", "officer", *options, stdout=out)
        return api_with(out.getvalue().splitlines()[-1])

    writer = api_from()
    reader = api_from("--read-only")
    with refused("read-only-token"):
        reader.post("campaigns/", NEW_CAMPAIGN)
    campaign = writer.post("campaigns/", NEW_CAMPAIGN)
    assert reader.all("campaigns/") == [campaign]


def test_it_has_no_dry_run_and_replays_no_receipt(club, force):
    unit = {"name": "Squad", "points": 1}
    club.api.post(f"{force.path}cards/", unit, key="a")
    reader = read_only_api(club.officer.account)
    with refused("read-only-token"):
        reader.post(f"{force.path}cards/?dry_run=true", unit)
    with refused("read-only-token"):
        reader.post(f"{force.path}cards/", unit, key="a")


def test_it_takes_an_archive_unless_the_log_would_have_to_say_so(db):
    club = WarClub("nachmund-gauntlet")
    club.enlist("Guardians", "Despoilers")
    club.declare()
    reader = read_only_api(club.officer.account)
    assert reader.get(f"{club.path}archive/")["entries"]

    secret = {"alliance": "guardians", "score": "tower-sap", "amount": 7, "reason": "Sabotage"}
    club.api.post(f"{club.path}war/adjustments/", secret)
    entries = Entry.objects.count()
    with refused(403):
        reader.get(f"{club.path}archive/")
    assert Entry.objects.count() == entries


def test_a_token_that_is_not_text_is_only_wrong(db):
    with refused(401):
        api_with("\xff\xfe").get("campaigns/")
