"""Takes every previewed write in turn, and changes the ledger before it is confirmed."""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver, resolve

from tests.clients import refused
from tests.crusade.club import CHARACTER, Club
from tests.crusade.test_the_club import lone_report
from tests.crusade.war import WarClub
from tests.dominatus.event import Event
from tests.tabs import Forms, Tab
from warledger.models import Entry

PREVIEWING = {"preview_then_submit", "preview_page", "as_previewed"}
# These go through `preview_then_submit` only to offer an override, and show no preview.
ONE_STEP = {"round-new", "round-swap"}
REASON = {"reason": "A slip"}
LIST = "Intercessor Squad (80 points)\n  • 5x Intercessor\n\nCaptain (80 points)\n"
CASES = {}


class Write(NamedTuple):
    """A tab that shows a preview, and someone else's change that makes the preview untrue."""

    tab: Tab
    meanwhile: Callable[[], object]
    button: str = ""


def previewed(route):
    return lambda case: CASES.setdefault(route, case)


def preview(club, url, button="Preview", **typed):
    return Tab(club.browser, url).press(button, typed)


def give_xp(unit):
    return partial(unit.adjust, xp=1)


def take_rp(force):
    return partial(force.adjust, requisition_points=-1)


def record_of(club, fact, step):
    return Tab(club.browser, f"/{club.path}records/{fact}/{step}/")


@previewed("force-requisition")
def supply(club, force):
    tab = Tab(force.browser, f"/{force.path}requisitions/")
    return Write(tab, take_rp(force), "Buy for 1 RP")


@previewed("card-requisition")
def repair(club, force):
    squad = force.add(xp=6, owed=True)
    force.fight(squad.falls(scar="fatigued"))
    tab = Tab(force.browser, f"/{squad.path}requisitions/repair-and-recuperate/")
    return Write(tab, partial(squad.trait, 1))


@previewed("step-again")
def step_again(club, force):
    orks = Club(codexes=True).force(faction="Orks")
    boss = orks.recruit("Warboss")
    orks.fight(boss)
    (step,) = orks.open_steps
    orks.answer()
    tab = Tab(orks.club.browser, f"/{orks.path}steps/{step['fact']}/again/")
    return Write(tab, partial(orks.api.patch, orks.path, name="Da Renamed"))


@previewed("force-import")
def army_list(club, force):
    tab = preview(force, f"/{force.path}import/", text=LIST)
    return Write(tab, partial(force.add, points=300), "Add units")


def sheet(club, force, url):
    rows = f"Force,Unit,Points\n{force.name},Pikes,100\n"
    tab = preview(club, url, "Preview", file=SimpleUploadedFile("units.csv", rows.encode()))
    return Write(tab, partial(force.add, name="Pikes"))


previewed("force-sheet")(lambda club, force: sheet(club, force, f"/{force.path}sheet/"))
previewed("campaign-sheet")(lambda club, force: sheet(club, force, f"/{club.path}sheet/"))


@previewed("report")
def report(club, force):
    hero = force.add(keywords=CHARACTER)
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[hero.does()], warlord=hero.id)
    force.api.put(f"{side}orders/", agendas=[])
    tab = preview(force, f"/{side}report/", "Save draft", result="win")
    return Write(tab, give_xp(hero), "Confirm")


@previewed("card-honour")
def another_honour(club, force):
    squad = force.add(xp=16, traits=[1], owed=True)
    url = f"/{squad.path}honour/?corrects={squad.honours[0]['id']}"
    tab = preview(club, url, "Preview Battle Trait", **{"trait-roll": 2, "trait-reason": "A slip"})
    return Write(tab, partial(squad.trait, 3))


@previewed("card-consequence")
def another_scar(club, force):
    squad = force.add()
    force.fight(squad.falls())
    squad.settle(scar="fatigued")
    url = f"/{squad.path}out-of-action/?corrects={club.campaign.entries.last().fact}"
    tab = preview(club, url, consequence="scar:battle-weary", **REASON)
    return Write(tab, partial(force.fight, squad.falls(scar="disgraced")))


@previewed("card-adjust")
def another_card_adjustment(club, force):
    squad = force.add(xp=2)
    url = f"/{squad.path}adjust/?corrects={club.campaign.entries.last().fact}"
    return Write(preview(club, url, xp=3), give_xp(squad))


@previewed("force-adjust")
def another_force_adjustment(club, force):
    force.set_rp(7)
    url = f"/{force.path}adjust/?corrects={club.campaign.entries.last().fact}"
    return Write(preview(club, url, requisition_points=1), take_rp(force))


@previewed("catch-up")
def catch_up(club, force):
    return Write(preview(club, f"/{force.path}catch-up/"), force.add)


@previewed("chapter-new")
def chapter(club, force):
    tab = preview(club, f"/{club.path}chapters/new/", name="Two", base_supply=1500)
    return Write(tab, club.force)


@previewed("campaign-packs-change")
def codexes(club, force):
    tab = preview(club, f"/{club.path}packs/change/", codexes="on")
    return Write(tab, partial(club.force, faction="Orks"))


@previewed("map-generate")
def generated_map(club, force):
    return Write(preview(club, f"/{club.path}map/generate/", home_ground="on"), club.force)


@previewed("reprice")
def reprice(club, force):
    add = partial(force.add, datasheet="Pikes")
    add()
    return Write(preview(club, f"/{club.path}reprice/", **{"pikes-1-now-50": 60}), add)


@previewed("house-settings")
def settings(club, force):
    typed = {"force.supply_limit": 1500, "from_the_start": "on"}
    return Write(preview(club, f"/{club.path}house-rules/settings/", "Save", **typed), club.force)


@previewed("house-load")
def pack(club, force):
    file = SimpleUploadedFile("pack.json", b'{"settings": {"force.starting_rp": 7}}')
    tab = preview(club, f"/{club.path}house-rules/load/", "Save", file=file, from_the_start="on")
    return Write(tab, club.force)


@previewed("house-edit")
def counter(club, force):
    tab = preview(club, f"/{club.path}house-rules/own/counters/", "Save", name="Glory", on="force")
    return Write(tab, club.force)


def battle_for_a_territory(club, force):
    """Gives the territory's id."""
    hive = club.api.post(f"{club.path}territories/", name="Hive")["id"]
    force.api.post("battles/", force.against_guest(force.add()), territory=hive)
    return hive


PAID_FROM_THE_START = {"income": "taken", "reward-supply": 50, "from_the_start": "on"}


@previewed("map-settings")
def map_settings(club, force):
    battle_for_a_territory(club, force)
    tab = preview(club, f"/{club.path}map/settings/", "Save", **PAID_FROM_THE_START)
    return Write(tab, partial(force.buy, "increase-supply-limit"))


@previewed("territory-edit")
def territory_income(club, force):
    hive = battle_for_a_territory(club, force)
    tab = preview(club, f"/territories/{hive}/edit/", "Save", **PAID_FROM_THE_START)
    return Write(tab, partial(force.buy, "increase-supply-limit"))


@previewed("territory-list")
def places(club, force):
    tab = preview(club, f"/{club.path}territories/list/", text="Hive: Docks")
    return Write(tab, partial(club.api.post, f"{club.path}territories/", name="Docks"))


@previewed("battle-enter")
def paper_battle(club, force):
    squad = force.add()
    typed = {"points_limit": 500, "side0-result": "win", "guest0-result": "loss"}
    typed |= {"guest0-guest": "A guest", f"side0-{squad.id}-fielded": "on"}
    tab = preview(club, f"/{club.path}battles/enter/?force={force.id}&guests=1", **typed)
    return Write(tab, take_rp(force))


@previewed("battle-edit")
def another_result(club, force):
    battle = force.fight(force.add())
    typed = {"side0-result": "loss", "guest0-result": "win"}
    tab = preview(club, f"/battles/{battle['id']}/edit/", **typed, **REASON)
    return Write(tab, partial(force.adjust, score=1))


@previewed("battle-merge")
def merge(club, force):
    club.house(missions=[{"name": "Depot", "reward": {"rp": 1}}])
    rival = club.force()
    lone_report(club, force, rival, "win")
    second = lone_report(club, rival, force, "loss", "Depot")
    return Write(Tab(club.browser, f"/battles/{second['id']}/merge/"), take_rp(force))


@previewed("record-void")
def void(club, force):
    squad = force.add()
    return Write(record_of(club, force.fight(squad)["id"], "void"), give_xp(squad))


@previewed("record-restore")
def restore(club, force):
    squad = force.add()
    battle = force.fight(squad)
    action = club.campaign.entries.last().action
    club.void(battle)
    return Write(record_of(club, battle["id"], f"restore/{action}"), give_xp(squad))


def early_honour(club, force):
    squad = force.add(xp=6, traits=[1])
    club.rule_on(club.campaign.entries.filter(kind="adjustment").get().fact, "void")
    return squad, squad.honours[0]["id"]


@previewed("record-again")
def choose_again(club, force):
    squad, honour = early_honour(club, force)
    tab = record_of(club, honour, "again/no-honour-owed")
    return Write(tab, partial(squad.adjust, xp=6))


@previewed("record-keep")
def keep(club, force):
    squad = force.add(points=900)
    club.house(from_the_start=True, settings={"force.supply_limit": 800})
    smaller = partial(club.house, from_the_start=True, settings={"force.supply_limit": 500})
    return Write(record_of(club, squad.id, "keep/over-supply"), smaller)


@previewed("undo")
def undo(club, force):
    rival = club.force()
    force.fight(force.add())
    tab = Tab(force.browser, f"/{club.path}undo/{club.campaign.entries.last().action}/")
    return Write(tab, partial(rival.adjust, score=2))


def at_war(players=4):
    event = Event(players)
    event.begin("the-mannheim-gap")
    return event


@previewed("phase-end")
def phase_end(club, force):
    event = at_war()
    first, second = event.pair()["games"]

    def liberator_wins(game):
        seats = {side["seat"] for side in game["sides"]}
        event.report(game, *seats.intersection(event.seats[::2]))
        event.keep_all()

    liberator_wins(first)
    tab = preview(event, f"/phases/{event.phase}/end/", close_anyway="on")
    return Write(tab, partial(liberator_wins, second))


@previewed("game-result")
def another_winner(club, force):
    event = at_war(2)
    (game,) = event.play_round(keep=False)
    tab = preview(event, f"/games/{game['id']}/result/", winner="1", **REASON)
    return Write(tab, event.keep_all)


@previewed("stash-hand")
def hand(club, force):
    event = at_war(2)
    tab = preview(event, f"/players/{event.seats[0]}/hand/", agenda_achieved=1, **REASON)
    return Write(tab, partial(event.give, event.seats[0], agenda_achieved=1))


@previewed("draw")
def another_card(club, force):
    event = at_war(2)
    game = event.pair()["games"][0]
    event.report(game, event.seats[0], {event.seats[0]: 1})
    draw = next(draw for draw in event.draws() if len(draw["offered"]) > 1)
    event.keep(draw)
    tab = preview(event, f"/draws/{draw['id']}/", card=draw["offered"][1], **REASON)
    return Write(tab, lambda: event.give(draw["seat"], draw["offered"][1]))


@previewed("game-call-off")
def call_off(club, force):
    event = at_war(2)
    paired = event.pair()
    substitute = event.seat("liberators")
    tab = Tab(event.browser, f"/games/{paired['games'][0]['id']}/call-off/")
    swap = partial(
        event.api.post, f"rounds/{paired['id']}/swap/", seats=[event.seats[0], substitute]
    )
    return Write(tab, swap)


@previewed("game-new")
def forgotten_game(club, force):
    event = at_war(2)
    event.end(control="oppressors")
    one, other = event.seats
    tab = preview(event, f"/phases/{event.phase}/games/new/", one=one, other=other, **REASON)
    games = f"phases/{event.phase}/games/"
    return Write(tab, partial(event.api.post, games, seats=event.seats, **REASON))


@previewed("phase-new")
def another_location(club, force):
    event = Event(2)
    event.reach("cerbera-base", 2)
    url = f"/{event.path}phases/new/?corrects={event.phase}"
    tab = preview(event, url, location="victorinius-spaceport", **REASON)
    return Write(tab, lambda: (event.play_round(), event.end()))


@previewed("stash-edit")
def another_alliance(club, force):
    event = at_war(2)
    enlisted = event.campaign.entries.filter(kind="enlisted").first()
    url = f"/players/{event.seats[0]}/edit/?corrects={enlisted.fact}"
    return Write(preview(event, url, alliance="oppressors", **REASON), event.play_round)


def war_under_way(book, *alliances):
    club = WarClub(book)
    club.forces = club.enlist(*alliances)
    club.declare()
    club.battle(*club.forces)
    return club


@previewed("war-phase-end")
def war_phase(club, force):
    club = war_under_way("tyrannic-war", "Defenders", "Invaders")
    tab = Tab(club.browser, f"/{club.path}war/phases/1/end/")
    return Write(tab, partial(club.battle, *club.forces))


@previewed("war-adjust")
def war_score(club, force):
    club = war_under_way("tyrannic-war", "Defenders", "Invaders")
    tab = preview(club, f"/{club.path}war/adjust/", amount=2, **REASON)
    return Write(tab, partial(club.battle, *club.forces))


@previewed("war-decision")
def war_decision(club, force):
    club = war_under_way("nachmund-gauntlet", "Guardians", "Despoilers")
    decisions = f"{club.path}war/decisions/"
    asked = club.api.get(decisions)["results"]
    decision = next(one["id"] for one in asked if one["name"] == "battle-points")
    tab = preview(club, f"/{decisions}{decision}/", option="tower", **REASON)
    choices = [{"decision": decision, "option": "bastion"}]
    return Write(tab, partial(club.api.post, decisions, choices=choices))


def confirm(write):
    """Press the button that applies the preview, giving a reason if one is still needed."""
    forms = Forms(write.tab.html).forms
    buttons = (button for form in forms for button in form["buttons"])
    applying = (button.label for button in buttons if button.attributes.get("name") == "apply")
    label = next(applying, write.button)
    unanswered = any(form["values"].get("reason") == [""] for form in forms)
    write.tab.press(label, REASON if unanswered else {})


@pytest.mark.parametrize("route", CASES)
def test_a_write_is_made_only_as_it_was_last_previewed(club, force, route):
    write = CASES[route](club, force)
    assert route in (resolve(urlsplit(write.tab.url).path).url_name, "force-requisition")
    write.meanwhile()
    entries = Entry.objects.count()
    confirm(write)
    assert Entry.objects.count() == entries
    assert "new preview" in write.tab.text or "confirm again" in write.tab.text
    previewed_at = write.tab.url
    confirm(write)
    assert write.tab.url != previewed_at, "the new preview is accepted"


def names_called_by(function):
    calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}


@cache
def previewing_functions(module):
    """Those that call one of `PREVIEWING`, by themselves or through others of their module."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    calls = {function.name: names_called_by(function) for function in functions}
    found = set()
    while more := {name for name in calls.keys() - found if calls[name] & (PREVIEWING | found)}:
        found |= more
    return found


def pages(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from pages(pattern)
        else:
            yield pattern.name, pattern.callback


def test_no_previewed_page_is_left_out():
    previewing = {
        name
        for name, view in pages(get_resolver())
        if view.__name__ in previewing_functions(view.__module__)
    }
    assert previewing | {"report"} == CASES.keys() | ONE_STEP


def test_the_api_makes_a_write_only_as_its_dry_run_showed(force):
    def buy(query):
        return force.api.post(f"{force.path}requisitions/?{query}", kind="increase-supply-limit")

    shown = buy("dry_run=true")["preview"]
    force.add()
    assert buy("dry_run=true")["preview"] == shown
    buy(f"preview={shown}")
    with refused("preview-changed"):
        buy(f"preview={shown}")
    assert force.supply_limit == 1200
