"""Names are not keys: whatever is reworded, a stored campaign opens whole and play goes on."""

import importlib
import sys
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps
from django.urls import reverse

from dominatus import fold_cache
from dominatus.engine import battlefields, cards, draws
from dominatus.engine.cards import ALLIANCES, DISPOSITIONS, deck
from dominatus.models import Draw, Game, Player, Round, numbers_of
from dominatus.pages.urls import urlpatterns
from tests.clients import Api
from tests.dominatus.event import THREE, Event
from tests.tabs import Tab
from warledger.core.assets import read_rules
from warledger.ledger import versions

# Add an entry's line when it is released. No line is ever changed or removed.
RELEASED_IDS = Path(__file__).with_name("released_ids.txt")
NEW_LINE = {"id": "new", "text": "A line that an erratum adds", "vp": 9, "when": "turn"}
POST_ONLY = ("phase-reveal", "score-finish")


def reworded(words):
    return f"New {words[::-1]}"


def mended(data):
    """Every name and line in other words, and every line and condition in another position."""
    if isinstance(data, list):
        return [mended(part) for part in data]
    if not isinstance(data, dict):
        return data
    entry = {
        key: reworded(part) if key in ("name", "text") else mended(part)
        for key, part in data.items()
    }
    for key in entry.keys() & {"lines", "fixed"}:
        entry[key].insert(0, NEW_LINE)
    for key in entry.keys() & {"achieved_by", "second_card"}:
        entry[key].insert(0, {"id": "new", "text": "A condition that an erratum adds"})
    return entry


def restart():
    """Forget all that this process has worked out from the rules."""
    versions._cache.clear()
    fold_cache._recent.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith("dominatus."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


@pytest.fixture
def mend_the_rules(monkeypatch):
    def mend():
        for module in (cards, battlefields):
            monkeypatch.setattr(module, "read_rules", lambda *files: mended(read_rules(*files)))
        restart()

    yield mend
    monkeypatch.undo()
    restart()


@pytest.fixture
def played(db):
    """Phase 3, with draws kept and open, a game half scored and a one-off game."""
    event = Event(3, THREE)
    liberator, oppressor, raider = event.seats
    event.api.patch(f"players/{raider}/", sitting_out=True)
    event.give(liberator, "kingslayer", "shadow-stalker")
    # A reason can be the same words as a bonus's name, and is not renamed with it.
    event.api.post(f"players/{liberator}/hand/", remove=["shadow-stalker"], reason="Fresh Supplies")

    event.begin("volcanus-archipelago")
    event.fight(liberator, {liberator: 1})
    event.end()
    event.api.post(f"phases/{event.phase}/reveal/")
    event.keep_all()

    event.begin("victorinius-spaceport")
    event.fight(liberator)
    event.keep_all()
    event.end()
    event.keep(*event.draws(liberator), "battle-skill")

    event.begin("titangrave")
    event.game = f"games/{event.pair()['games'][0]['id']}/"
    plan_the_battle(event, liberator, oppressor)
    score_half_of_it(event)

    one_off = {"disposition": "disruption", "opponent_disposition": "reconnaissance"}
    event.one_off = Api().post("one-off-games/", one_off, twist="mirrored-world", layout="A")["id"]
    return event


def plan_the_battle(event, liberator, oppressor):
    api = event.api
    api.put(f"{event.game}disposition/", seat=liberator, disposition="take-and-hold")
    api.put(f"{event.game}disposition/", seat=oppressor, disposition="disruption")
    api.put(f"{event.game}battlefield/", twist="night-fighting", layout="tipping-point")
    given = [{"card": "kingslayer", "unit": "Captain"}]
    api.put(f"{event.game}upgrades/", seat=liberator, upgrades=given)
    api.put(f"{event.game}upgrades/", seat=oppressor, upgrades=[])


def score_half_of_it(event):
    offered = [cell["name"] for cell in event.api.get(f"{event.game}sheet/")["offered"]]
    agenda_lines = [name for name in offered if name.startswith("0.2.") and name.endswith(".1")]
    conditions = [name for name in offered if name.endswith((".first-1", ".second-1"))]
    assert (len(agenda_lines), len(conditions)) == (1, 4)
    tap(event, *agenda_lines, *conditions)
    tap(event, "0.1.no-prisoners.drawn", "0.1.cleanse.drawn", "0.1.no-prisoners.1", "0.2.draw")
    tap(event, "1.0.bring-it-down.fixed", "1.1.bring-it-down.fixed-their-1")


def tap(event, *cells):
    sheet = event.api.post(f"{event.game}taps/", taps=[{"cell": cell} for cell in cells])
    assert sheet["refused"] == {}
    return sheet


def totals(event):
    def without(key, rows):
        return [{name: row[name] for name in row if name != key} for row in rows]

    sheet = event.api.get(f"{event.game}sheet/")
    return {
        "players": without("history", event.api.all("players/")),
        "draws": without("why", event.api.all("draws/")),
        "phases": event.api.all(f"{event.path}phases/"),
        "games": event.api.all("games/"),
        "flags": event.flags,
        "sheet": (sheet["cells"], sheet["scores"], sheet["mission"]),
        "one-off": Api().get(f"one-off-games/{event.one_off}/")["mission"],
    }


def every_page(event):
    rows = {
        "campaigns": [event.id],
        "players": event.seats,
        "phases": event.campaign.phases.values_list("pk", flat=True),
        "rounds": Round.objects.values_list("pk", flat=True),
        "games": Game.objects.values_list("pk", flat=True),
        "draws": Draw.objects.values_list("pk", flat=True),
    }
    for url in urlpatterns:
        if url.name in POST_ONLY:
            continue
        folder, *_ = str(url.pattern).split("/")
        for pk in rows.get(folder, [None]):
            values = {"pk": pk, "seat": event.seats[0], "token": event.one_off, "side": 0}
            yield reverse(url.name, kwargs={name: values[name] for name in url.pattern.converters})
    yield from (f"/{event.path}{page}" for page in ("", "desk/", "log/"))
    for fact in event.campaign.entries.values_list("fact", flat=True):
        yield reverse("record", args=[event.id, fact])


def history(event, seat):
    return [line["text"] for line in event.player(seat)["history"]]


def test_a_campaign_opens_whole_and_plays_on_once_every_entry_is_reworded(played, mend_the_rules):
    before = totals(played)
    log = list(played.campaign.entries.values_list("summary", flat=True))
    mend_the_rules()

    assert deck().upgrade["kingslayer"].name == reworded("Kingslayer")
    assert played.differences() == []
    assert totals(played) == before
    assert list(played.campaign.entries.values_list("summary", flat=True)) == log
    for url in every_page(played):
        assert played.browser.get(url, follow=True).status_code == 200, url

    played.keep_all()
    tap(played, "0.3.draw", "0.3.cleanse.1")
    sides = played.api.post(f"{played.game}finish/")["sides"]
    assert [side["agenda_achieved"] for side in sides] == [2, 2]
    assert played.end()["ended"]
    assert played.differences() == []


def test_what_was_stored_is_shown_under_the_new_names(played, mend_the_rules):
    liberator, _, _ = played.seats
    mend_the_rules()
    supplies = reworded("Fresh Supplies")

    assert history(played, liberator)[:4] == [
        f"Joined the {reworded('Liberators')}",
        f"Gained {reworded('Kingslayer')}: Set up",
        f"Gained {reworded('Shadow Stalker')}: Set up",
        f"Gave up {reworded('Shadow Stalker')}: Fresh Supplies",
    ]
    assert [draw["why"] for draw in played.draws(liberator)] == [supplies]
    played.keep_all()
    assert history(played, liberator)[-1].endswith(f": {supplies}")

    game = Tab(played.browser, f"/{played.game}").text
    names = ("Liberators", "Take and Hold", "Titangrave", "Night Fighting", "Tipping Point")
    for name in (*names, "Kingslayer"):
        assert reworded(name) in game
        assert name not in game

    search = f"/dominatus/cards/?q=briefings {reworded('Planetfall')}"
    assert "The fleet is in orbit." in Tab(played.browser, search).text


def test_the_migration_turns_the_names_in_stored_rows_into_ids(played):
    liberator, oppressor, _ = played.seats
    # With the pile empty, the Liberator's open draw leaves a line that begins with its bonus.
    held = played.player(liberator)["cards"]
    played.give(liberator, *(card for card in deck().pile["skills"] if card not in held))
    assert history(played, liberator)[-1] == "Fresh Supplies: nothing left to offer"
    played.give(oppressor, agenda_achieved=2)
    played.give(oppressor, agenda_achieved=-1)
    last_kept = Draw.objects.filter(seat=oppressor, status="kept").last()
    played.rule_on(last_kept.fact, "void", reason="So that a draw is owed")

    for player in Player.objects.all():
        lines = player.history_lines
        player.history = [{"fact": str(line.fact), "text": str(line)} for line in lines]
        player.cards = [{"slug": card.id, "name": card.name} for card in player.upgrades]
        player.owed = [draws.kind_name(kind) for kind in player.owed]
        player.save()
    for draw in Draw.objects.all():
        Draw.objects.filter(pk=draw.pk).update(why=draw.earned_by, bonus="")

    migration = importlib.import_module("dominatus.migrations.0004_ids_in_place_of_names")
    migration.store_ids(apps, schema_editor=None)
    assert played.differences() == []


def test_a_campaigns_copy_of_the_numbers_needs_no_ids(event):
    campaign = event.campaign
    rules = campaign.rules
    for phase in rules["phases"]:
        del phase["id"]
    campaign.rules = rules
    assert numbers_of(campaign) == deck().numbers


def ids_in(data, path=""):
    """The path of every entry, such as `primaries/death-trap/lines/2`."""
    for key, value in data.items():
        entries = value if isinstance(value, list) else [value]
        for entry in entries:
            if not isinstance(entry, dict):
                continue
            # A table that is neither in a list nor named is known by its key, as a layout is.
            if isinstance(value, list) or "name" in entry:
                entry_path = f"{path}{key}/{entry['id']}"
                yield entry_path
            else:
                entry_path = f"{path}{key}"
                if "deployment" in entry:
                    yield entry_path
            yield from ids_in(entry, f"{entry_path}/")


def test_every_entry_has_an_id_of_its_own():
    counts = Counter(ids_in(read_rules("dominatus")))
    assert [path for path, count in counts.items() if count > 1] == []
    # Sheets and results name any of these by its id alone.
    missions = [*deck().primaries, *deck().agendas, *deck().secondaries]
    assert len({card.id for card in missions}) == len(missions)
    assert len(deck().bonus) == len(deck().locations)


def test_every_released_id_is_still_there():
    released = RELEASED_IDS.read_text(encoding="utf-8").split()
    assert set(released) - set(ids_in(read_rules("dominatus"))) == set()


def test_the_code_and_the_rules_list_the_same_alliances_and_dispositions():
    assert tuple(deck().alliance) == ALLIANCES
    assert tuple(deck().disposition) == DISPOSITIONS
