"""A game's stored facts are upgraded as they are read, whichever way they are reached."""

import pytest
from django.core.management import CommandError, call_command

from tests.clients import refused, text_of
from warledger.ledger import verification, versions
from warledger.ledger.games import GAMES
from warledger.models import Campaign, Entry

CRUSADE = GAMES["crusade"]


def unwrap(payload):
    return payload["wrapped"]


@pytest.fixture
def unit(force, monkeypatch):
    """A unit whose every fact is stored in a format that only an upgrade can read."""
    unit = force.add(name="Veterans", xp=5)
    for entry in Entry.objects.all():
        entry.payload = {"wrapped": entry.payload}
        entry.save()
    monkeypatch.setattr(CRUSADE, "upgrades", [*CRUSADE.upgrades, unwrap])
    versions._cache.clear()
    return unit


def formats(campaign_id):
    return set(Entry.objects.filter(campaign=campaign_id).values_list("format", flat=True))


def test_old_and_new_formats_fold_together(club, unit):
    unit.adjust(xp=2)
    assert unit.xp == 7
    assert formats(club.campaign.pk) == {CRUSADE.format - 1, CRUSADE.format}
    assert verification.differences(club.campaign) == []


def test_an_old_fact_can_be_shown_and_undone(club, unit):
    assert "Veterans" in text_of(club.browser.get(f"/{club.path}records/{unit.id}/"))
    club.api.post(f"{club.path}undo/")
    assert unit.xp == 0


def test_an_archive_of_old_facts_is_restored_in_the_latest_format(club, unit):
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    assert formats(restored["id"]) == {CRUSADE.format}
    (force,) = club.api.all("forces/", campaign=restored["id"])
    assert club.api.get(f"forces/{force['id']}/")["cards"][0]["xp"] == 5


def test_upgrades_run_in_order_from_the_stored_format(monkeypatch):
    monkeypatch.setattr(CRUSADE, "parse", list)
    monkeypatch.setattr(
        CRUSADE, "upgrades", [lambda old: old | {"to 2": 1}, lambda old: old | {"to 3": 1}]
    )
    assert [CRUSADE.read({}, format) for format in (1, 2, 3)] == [["to 2", "to 3"], ["to 3"], []]


def test_an_archive_with_a_later_format_is_refused_with_the_cause(club, force):
    archive = club.api.get(f"{club.path}archive/")
    archive["entries"][0]["format"] = CRUSADE.format + 1
    with refused("bad-archive") as caught:
        club.api.post("archives/", archive)
    assert "later release" in str(caught.value)
    assert "damaged" not in str(caught.value)
    assert Campaign.objects.count() == 1


def test_verify_names_a_campaign_with_a_later_format(club, force):
    Entry.objects.update(format=CRUSADE.format + 1)
    versions._cache.clear()
    with pytest.raises(CommandError, match=f"{club.campaign}: .* later release"):
        call_command("verify")
