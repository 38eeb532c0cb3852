import json
import re
from pathlib import Path

import pytest

from tests.clients import Api, refused
from tests.dominatus.event import Event
from tests.engines.crusade.seasons import Season
from tests.factories import AccountFactory
from warledger.ledger import verification
from warledger.models import Campaign

KEPT = Path(__file__).parent / "archives"


def everything(api, campaign):
    """What a reader can see of a campaign, with its ids blanked."""
    lists = ("forces", "battles", "players", "games")
    seen = {name: api.all(f"{name}/", campaign=campaign) for name in lists}
    seen["cards"] = [
        api.get(f"cards/{card['id']}/") for force in seen["forces"] for card in force["cards"]
    ]
    seen["draws"] = sorted(
        str((d["kind"], d["status"], d["offered"])) for d in api.all("draws/", campaign=campaign)
    )
    seen["games"].sort(
        key=lambda game: (
            str([side["name"] for side in game["sides"]]) + str(game["sides"][0]["result"])
        )
    )
    seen |= {name: api.all(f"campaigns/{campaign}/{name}/") for name in ("entries", "flags")}
    return json.loads(re.sub(r'[\da-f]{8}-[\da-f-]{27}|(?<="version": )\d+', "0", json.dumps(seen)))


def a_crusade(club):
    club.house(counters=[{"name": "Oaths"}], settings={"scoring.win": 4})
    season = Season(club, 1)
    season.play(2)
    club.api.post(f"{club.path}chapters/", name="Two", base_supply=1250)
    force = season.forces[0]
    hero = season.units[force][0]
    battle = force.fight(hero.does(kills=1))
    club.correct(battle, force.against_guest(hero.does(kills=2)))
    force.api.put(f"sides/{battle['sides'][0]['id']}/story/", story="We *held*.")
    force.api.patch(hero.path, lore="An old soldier.")
    club.void(force.fight(hero))
    return club


def a_dominatus_event():
    event = Event(4)
    event.begin("the-morpheon-line")
    event.play_round()
    event.give(event.seats[0], agenda_achieved=2)
    event.end(control=event.api.get(f"phases/{event.phase}/")["leaders"][0])
    event.begin("cerbera-base")
    event.pair()
    return event


@pytest.mark.parametrize("system", ["crusade", "dominatus"])
def test_a_campaign_restores_with_the_same_totals_and_history(club, system):
    club = a_crusade(club) if system == "crusade" else a_dominatus_event()
    archive = club.api.get(f"{club.path}archive/")
    elsewhere = Api(AccountFactory())
    restored = elsewhere.post("archives/", archive)
    assert everything(elsewhere, restored["id"]) == everything(club.api, club.id)
    assert verification.differences(Campaign.objects.get(pk=restored["id"])) == []
    accounts = [seat["account"] for seat in elsewhere.all(f"campaigns/{restored['id']}/seats/")]
    assert (restored["published"], len(list(filter(None, accounts)))) == (False, 1)


def test_an_archive_is_for_officers_and_holds_no_credential_or_secret(club, force):
    side, _ = club.plan(force, club.force())
    force.api.put(f"{side}muster/", units=[force.add().does()])
    force.api.put(f"{side}orders/", agendas=["headhunters"])
    with refused(403):
        force.api.get(f"{club.path}archive/")
    archive = club.api.get(f"{club.path}archive/")
    del archive["campaign"]["rules"]
    account = force.row.seat.account
    assert not any(
        word in json.dumps(archive)
        for word in (f'"{account.username}"', account.password, "headhunters", "link")
    )


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.archive.json")), ids=lambda path: path.name)
def test_every_released_archive_still_opens(db, path):
    api = Api(AccountFactory())
    restored = api.post("archives/", json.loads(path.read_text(encoding="utf-8")))["id"]
    expected = json.loads(
        path.with_name(path.name.replace("archive", "totals")).read_text(encoding="utf-8")
    )
    seen = everything(api, restored)
    for name, rows in expected.items():
        totals = [{key: row[key] for key in rows[0]} for row in seen[name]]
        assert as_released(totals) == as_released(rows)


def as_released(rows):
    """A flag is known by its rule, and its message may be reworded. An honour may gain fields."""
    for row in rows:
        for honour in row.get("honours", ()):
            honour.pop("takes_slot", None)
        for flag in row.get("flags", ()):
            flag.pop("message")
    return rows


@pytest.mark.parametrize(
    "damage",
    [
        lambda a: a.update(version=99),
        lambda a: a.update(format="other"),
        lambda a: a["campaign"].update(system="chess"),
        lambda a: a["campaign"].update(rules={"force": 1}),
        lambda a: a["seats"].pop(),
        lambda a: a["words"]["forces"].pop(),
        lambda a: a["entries"].append(a["entries"][0]),
        lambda a: a["entries"][-1]["payload"].update(kind="unheard-of"),
        lambda a: a["entries"][-1]["payload"]["profile"].update(points=10**30),
        lambda a: a["entries"][0].update(summary="\0"),
    ],
)
def test_a_damaged_archive_stores_nothing(club, force, damage):
    force.add()
    archive = club.api.get(f"{club.path}archive/")
    damage(archive)
    with refused("bad-archive"):
        club.api.post("archives/", archive)
    assert Campaign.objects.count() == 1


def test_a_battle_that_was_restored_and_undone_is_still_in_the_archive(club, force):
    battle = force.fight(force.add())
    action = club.campaign.entries.last().action
    club.void(battle)
    club.rule_on(battle["id"], "restore", action=action)
    club.api.post(f"{club.path}undo/")
    copy = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    assert [one["status"] for one in club.api.all("battles/", campaign=copy["id"])] == ["void"]


def test_what_postgresql_could_not_store_is_refused_on_any_database(club, force):
    force.add(datasheet="Lantern Guard")
    text = json.dumps(club.api.get(f"{club.path}archive/")).replace("Lantern Guard", "x" * 300)
    with refused(400):
        club.api.post("archives/", json.loads(text))
