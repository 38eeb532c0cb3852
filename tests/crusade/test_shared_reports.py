"""Two people, or two devices, tell the same battle."""

from tests.clients import refused
from tests.crusade.test_battle_claims import WARLORD
from tests.crusade.test_secret_agendas import Game
from tests.tabs import Tab


def allied_sides(force, ally, claims):
    own = [
        one.side(one.add().does(agendas=claim), agendas=["headhunters"], team=1)
        for one, claim in zip((force, ally), claims, strict=True)
    ]
    return [*own, {"guest": "A guest", "result": "loss", "team": 2}]


def test_allies_entered_together_share_the_one_warlord(club, force):
    ally = club.force()
    with refused("agenda-limit"):
        club.record(*allied_sides(force, ally, [WARLORD, WARLORD]))
    sides = allied_sides(force, ally, [WARLORD, {}])
    battle = club.record(*sides)
    sides[1]["units"][0]["agendas"] = sides[0]["units"][0].pop("agendas")
    club.correct(battle, {"points_limit": 1000, "sides": sides})
    assert (force.cards[-1]["xp"], ally.cards[-1]["xp"]) == (1, 5)


def test_the_second_ally_to_report_cannot_claim_the_warlord_too(club, force):
    ally = club.force()
    plan = {"force": force.id, "ally": ally.id, "guest": "A guest", "points_limit": 1000}
    battle = force.api.post("battles/planned/", plan)
    sides = {side["force"]: f"sides/{side['id']}/" for side in battle["sides"]}
    units = {one: one.add() for one in (force, ally)}
    for one, unit in units.items():
        one.api.put(f"{sides[one.id]}muster/", units=[unit.does()])
        one.api.put(f"{sides[one.id]}orders/", agendas=["headhunters"])

    def report(one, claim):
        claimed = [units[one].does(agendas=claim)]
        one.api.post(f"{sides[one.id]}report/", result="win", units=claimed)

    report(force, WARLORD)
    with refused("agenda-limit"):
        report(ally, WARLORD)
    report(ally, {})
    assert [unit.xp for unit in units.values()] == [5, 1]


def test_two_devices_keep_each_others_typing(club, force):
    units = [force.add(), force.add()]
    first, second = units
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[unit.does() for unit in units])
    phone, tablet = (Tab(force.browser, f"/{side}report/") for _ in range(2))
    phone.press("Save draft", {f"kills-{first.id}": "3"})

    tablet.press("Confirm", {f"kills-{second.id}": "6"}, result="win")
    assert "also changed on another page" in tablet.text
    assert force.battle_tally == 0
    tablet.press("Confirm")
    assert (first.kills, second.kills, force.wins) == (3, 6, 1)


def test_a_halfs_own_record_keeps_its_agendas_secret(club, force):
    game = Game(club, force)
    half = game.theirs.split("/")[1]
    record = Tab(force.browser, f"/{club.path}records/{half}/").text
    assert "The report of" in record
    assert "monstrous" not in record.lower()
