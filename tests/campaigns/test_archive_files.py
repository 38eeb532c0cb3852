"""An archive comes back as it was saved, whatever its names, its size or its encoding."""

import json
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404

from tests.campaigns.test_archives import a_crusade, everything
from tests.clients import Api, refused, text_of
from tests.dominatus.event import Event
from warledger.access import Actor
from warledger.ledger import archives, verification
from warledger.ledger.archives import folding, reading
from warledger.models import Campaign, Entry

HEX = "0123456789abcdef" * 2


def saved(club):
    return club.api.get(f"{club.path}archive/")


def copy_of(club):
    """The archive of the campaign that this one's archive makes."""
    restored = club.api.post("archives/", saved(club))
    return club.api.get(f"campaigns/{restored['id']}/archive/")


def upload(club, content, **fields):
    return club.browser.post("/archives/", {"file": SimpleUploadedFile("a", content), **fields})


def test_a_name_that_looks_like_an_id_is_unchanged(club):
    club.house(counters=[{"name": HEX, "on": "force"}])
    force = club.force(name=HEX)
    club.api.post(f"{force.path}adjustments/", counters={HEX: 3}, reason=HEX)
    force.add(name=force.id, weapons=[HEX])

    restored = club.api.post("archives/", saved(club))
    (copy,) = club.api.all("forces/", campaign=restored["id"])
    (card,) = copy["cards"]
    assert (copy["name"], copy["counters"]) == (HEX, {HEX: 3})
    assert (card["name"], card["weapons"]) == (force.id, [HEX])
    assert copy["id"] != force.id


def test_an_event_keeps_a_players_name_and_units(db):
    event = Event(2)
    units = [{"name": HEX, "keywords": ["CHARACTER"]}]
    event.campaign.seats.filter(pk=event.seats[0]).update(name=HEX)
    event.campaign.players.filter(pk=event.seats[0]).update(units=units)
    copy = copy_of(event)
    (seat,) = (seat["id"] for seat in copy["seats"] if seat["name"] == HEX)
    assert copy["words"]["units"] == {seat: units}
    assert seat != event.seats[0]


def test_an_id_inside_a_proposal_is_renewed_with_the_rest(club, force):
    card = force.add()
    archive = saved(club)
    last = archive["entries"][-1]
    asked = {"id": str(uuid4()), "force": force.id, "card": card.id, "points": 5}
    proposal = {"id": str(uuid4()), "kind": "proposal", "force": force.id, "summary": HEX}
    proposal["facts"] = [asked | {"kind": "unit-repriced"}]
    number = last["sequence"] + 1
    archive["entries"].append(last | {"sequence": number, "place": number, "payload": proposal})

    restored = club.api.post("archives/", archive)["id"]
    entries = Entry.objects.filter(campaign=restored)
    (repricing,) = entries.get(kind="proposal").payload["facts"]
    assert repricing["card"] == str(entries.get(kind="unit-added").fact) != card.id


def test_the_time_zone_is_carried_and_may_be_missing(club):
    Campaign.objects.update(time_zone="Pacific/Chatham")
    assert copy_of(club)["campaign"]["time_zone"] == "Pacific/Chatham"
    archive = saved(club)
    archive["campaign"]["time_zone"] = "Armageddon/Hades"
    with refused("bad-archive"):
        club.api.post("archives/", archive)
    del archive["campaign"]["time_zone"]
    assert Campaign.objects.get(pk=club.api.post("archives/", archive)["id"]).time_zone == ""


def test_folding_a_force_at_a_time_gives_the_same_campaign(club, monkeypatch):
    monkeypatch.setattr(folding, "FACTS_AT_ONCE", 1)
    restored = club.api.post("archives/", saved(a_crusade(club)))["id"]
    assert everything(club.api, restored) == everything(club.api, club.id)
    assert verification.differences(Campaign.objects.get(pk=restored)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_opens_as_any_editor_saves_it(club, force, encoding, monkeypatch):
    force.add(name="Ûthar’s 钢 🛡")
    # So that blocks end in the middle of characters.
    monkeypatch.setattr(reading, "BLOCK", 1_001)
    text = json.dumps(saved(club), ensure_ascii=False, indent=1, sort_keys=True)
    assert upload(club, text.replace("\n", "\r\n").encode(encoding)).status_code == 302
    assert Campaign.objects.first().forces.get().cards.get().name == "Ûthar’s 钢 🛡"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[:-40], "not a whole JSON archive"),
        (lambda text: text + text, "not a whole JSON archive"),
        (lambda text: text.replace(b"Boss", b"B\xf6ss"), "saved as UTF-8"),
        (lambda text: text.replace(b'"Boss"', b"Boss"), "&quot;name&quot;: Boss, "),
        (lambda text: text.replace(b'"Boss"', b"7"), "damaged. In entry 3: unit-added › name"),
        (lambda text: b"[]", "not a Warledger campaign archive"),
        (lambda text: b'{"roster": {}}', "not a Warledger campaign archive"),
        (lambda text: text.replace(b'"entries"', b'"entry"'), "an unexpected part"),
        (lambda text: text.replace(b"Boss", b"x" * 1_100_000), "a text longer than any"),
        (lambda text: text.replace(b'"Boss"', b"[" * 60 + b"]" * 60), "more deeply nested"),
        (lambda text: text.replace(b'"seats": [', b'"seats": [' + b"{}," * 160_000), "is larger"),
    ],
)
def test_what_is_wrong_with_a_file_is_named(club, force, damage, said):
    force.add(name="Boss", datasheet="Warboss")
    assert said in text_of(upload(club, damage(json.dumps(saved(club)).encode())))
    assert Campaign.objects.count() == 1


def test_the_first_bad_entry_ends_the_reading(club):
    with refused("bad-archive") as caught:
        club.api.post("archives/", saved(club) | {"entries": [{}] * 250_000})
    (error,) = caught.value.errors
    assert error["detail"].startswith("The archive is damaged. In entry 1: ")


def test_a_campaign_is_unseen_until_it_is_handed_over_and_gone_if_it_is_not(club, force):
    force.fight(force.add())
    actor = Actor(club.officer.account)
    entries = Entry.objects.count()
    with archives.restoring(actor=actor, file=BytesIO(json.dumps(saved(club)).encode())) as hidden:
        assert hidden.entries.count() == entries
        assert list(actor.campaigns) == [club.campaign]
        with pytest.raises(Http404):
            actor.enter(hidden.pk)
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def test_an_archive_that_is_sent_twice_makes_one_campaign(club, force):
    archive = saved(club)
    answers = [club.api.post("archives/", archive, key="once") for _ in range(2)]
    pages = [upload(club, json.dumps(archive).encode(), request_key="one") for _ in range(2)]
    assert (answers[0], pages[0].url) == (answers[1], pages[1].url)
    with refused("request-key-reused"):
        club.api.post("archives/", archive | {"entries": []}, key="once")
    assert Campaign.objects.count() == 3


def test_a_players_account_cannot_restore(club, force):
    player = force.row.seat.account
    player.may_create_campaigns = False
    with refused(403):
        Api(player).post("archives/", saved(club))


def test_a_version_in_quotation_marks_is_not_taken_for_a_later_release(club):
    archive = json.dumps(saved(club) | {"version": "2"}).encode()
    assert "version is a text" in text_of(upload(club, archive))
