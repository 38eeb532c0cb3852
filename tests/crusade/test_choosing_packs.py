"""Choosing a campaign's book and codexes, and what the catalogue says of each pack."""

import pytest

from crusade.packs import contents
from tests.clients import refused
from tests.crusade.club import Club
from tests.tabs import Tab
from warledger.models import Campaign


def start(club, **body):
    return club.api.post("campaigns/", {"name": "New", "system": "crusade"} | body)


def test_a_campaign_plays_the_club_tables_unless_it_asks_for_more(club):
    plain = start(club)
    assert (plain["book"], plain["codexes"]) == ("club-tables", False)
    book = contents.books()[0].id
    chosen = club.api.get(f"campaigns/{start(club, book=book, codexes=True)['id']}/")
    assert (chosen["book"], chosen["codexes"]) == (book, True)


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ({"book": "no-such-book"}, "unknown-book"),
        ({"book": "orks"}, "unknown-book"),
        ({"system": "dominatus", "book": "club-tables"}, "not-in-this-game"),
        ({"system": "dominatus", "codexes": True}, "not-in-this-game"),
    ],
)
def test_a_bad_choice_starts_no_campaign(club, body, rule):
    with refused(rule):
        start(club, **body)
    assert Campaign.objects.count() == 1


def test_the_page_suggests_a_book_with_codexes_for_a_crusade_alone(club):
    Tab(club.browser, "/campaigns/new/").press("Start campaign", name="War")
    Tab(club.browser, "/campaigns/new/").press("Start campaign", name="Event", system="dominatus")
    by_name = {found["name"]: found for found in club.api.all("campaigns/")}
    assert (by_name["War"]["book"], by_name["War"]["codexes"]) == (contents.books()[0].id, True)
    assert (by_name["Event"]["book"], by_name["Event"]["codexes"]) == (None, False)


def test_the_catalogue_lists_each_entry_of_a_pack_once(club):
    listed = {pack["slug"]: (pack["name"], pack["kind"]) for pack in club.api.all("packs/")}
    assert listed["club-tables"] == ("Club tables", "book")
    assert listed["orks"] == ("Orks", "codex")
    for slug in listed:
        awards = [award["slug"] for award in club.api.get(f"packs/{slug}/")["awards"]]
        assert len(awards) == len(set(awards)) > 0
    orks = club.api.get("packs/orks/")
    assert "increase-supply-limit" not in [entry["slug"] for entry in orks["requisitions"]]
    assert {award["worked_out"] for award in orks["awards"]} == {True, False}
    with refused(404):
        club.api.get("packs/squats/")


def test_a_dry_run_founds_no_force_with_a_codex(db):
    club = Club(codexes=True)
    body = {"seat": str(club.officer.pk), "name": "Da Boyz", "faction": "Orks"}
    shown = club.api.post("forces/?dry_run=true", body)
    assert "stompin-points" in shown["counters"]
    assert not club.campaign.forces.exists()
