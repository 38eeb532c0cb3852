"""A force that was kept in a list builder moves in whole."""

import pytest

from tests.clients import refused
from tests.crusade import exports
from tests.crusade.importing import ImportPage, answer_the_proposal, send
from tests.rosters.tree_exports import pick, weapon

HERO = ("Character", "Infantry")
LORD = exports.unit(
    "Overlord (Heroic)",
    85,
    exports.enhancement("Veil of Darkness", 20),
    exports.trait("Death Incarnate (Aura)"),
    exports.relic("Crown of Dust", "Antiquity", 2),
    weapon("Voidscythe"),
    pick("Grudges", number=3, group="Crusade"),
    xp=33,
    kills=9,
    played=8,
    lived=6,
    tags=HERO,
    customName="Ahmes",
)
KING = exports.unit(
    "Imotekh the Stormlord", 100, exports.champion("Patient Champions"), tags=["Epic Hero"]
)
MONOLITH = exports.unit(
    "Monolith", 400, exports.trait("Old Stone", 2), xp=6, tags=["Titanic", "Vehicle"]
)
ARK = exports.unit(
    "Doomsday Ark", 450, exports.scar("Rust", -2), xp=16, tags=["Vehicle"], customNotes="Slow."
)


def immortals(size=5, pts=70, xp=7, arms=None):
    arms = arms or [exports.modified("Gauss blaster", "Brutal (S+1)", "Master-worked (D+1)")]
    entries = [exports.modifications(), exports.scar("Battle-weary")]
    return exports.squad("Immortals", pts, size, arms, *entries, xp=xp, played=4)


STANDING = exports.order_of_battle(supply=1400, battles=8, wins=5)
FORCE = exports.export(STANDING, MONOLITH, army=[LORD, immortals(), KING, ARK])


def figures(force):
    read = force.read()
    totals = ("supply_used", "supply_limit", "requisition_points", "battle_tally", "wins")
    return [read[total] for total in (*totals, "crusade_points")]


def records(force):
    kept = ("name", "points", "xp", "kills", "crusade_points", "pending_honours")
    return [[card[key] for key in kept] for card in force.cards]


def held(card):
    return [(h["kind"], h["name"], h["crusade_points"]) for h in card["honours"]]


FIGURES = [1125, 1400, 0, 8, 5, 4]
RECORDS = [
    ["Monolith", 400, 6, 0, 2, 0],
    ["Ahmes", 105, 33, 9, 3, 0],
    ["Immortals", 70, 7, 0, 0, 0],
    ["Imotekh the Stormlord", 100, 0, 0, 1, 0],
    ["Doomsday Ark", 450, 16, 0, -2, 2],
]


def test_an_officers_import_counts_at_once(club, force):
    answer = send(force, FORCE, by=club)
    _, lord, squad, king, ark = force.cards

    assert (figures(force), records(force)) == (FIGURES, RECORDS)
    assert (answer["waiting"], answer["differences"], club.flags) == ([], [], [])
    assert held(lord) == [("trait", "Death Incarnate", 1), ("relic", "Crown of Dust", 2)]
    assert held(squad) == [("weapon-modification", "Gauss blaster: Brutal and Master-Worked", 1)]
    assert held(king) == [("ability", "Patient Champions", 1)]
    assert [scar["slug"] for scar in squad["scars"] + ark["scars"]] == ["battle-weary", "rust"]
    assert lord["lore"] == "Also on its Crusade card: 3x Grudges."
    assert club.differences() == []


def test_a_players_record_waits_and_the_units_that_fit_join_fresh(club, force):
    answer = send(force, FORCE)
    assert figures(force) == [655, 1000, 5, 0, 0, 0]
    assert [(card["points"], card["xp"], card["enhancement"]) for card in force.cards] == [
        (points, 0, None) for points in (400, 85, 70, 100)
    ]
    assert "0 RP, a Supply Limit of 1,400, 5 of 8 battles won" in answer["waiting"][0]
    assert "Doomsday Ark" in answer["waiting"][1]

    again = send(force, FORCE)
    assert (again["cards"], [m["offers"] for m in again["matched"]]) == ([], [[]] * 4)
    assert again["waiting"]

    answer_the_proposal(force)
    assert (figures(force), records(force)) == (FIGURES, RECORDS)
    assert (force.cards[-1]["lore"], club.flags, club.differences()) == ("Slow.", [], [])


def test_a_battle_fought_while_the_record_waits_is_added_to_it(force):
    squad = send(force, FORCE)["cards"][2]
    force.fight({"card": squad["id"]})
    answer_the_proposal(force)
    assert (force.cards[2]["xp"], force.requisition_points, force.battle_tally) == (8, 1, 9)


def test_a_price_set_while_the_record_waits_gains_its_enhancement(club, force):
    (lord,) = send(force, exports.export(LORD))["cards"]
    club.api.patch(f"cards/{lord['id']}/", points=95)
    answer_the_proposal(force)
    assert force.supply_used == 115


def test_a_declined_record_can_be_asked_for_again(force):
    text = exports.export(STANDING, LORD)
    send(force, text)
    answer_the_proposal(force, approved=False)
    assert send(force, text)["waiting"] == []

    send(force, text, answers=[{"index": 0, "accept": ["record"]}], keep_standing=True)
    answer_the_proposal(force)
    assert (records(force), force.supply_limit) == ([RECORDS[1]], 1400)


def test_a_force_that_has_just_been_founded_has_nothing_to_approve(force):
    text = exports.export(
        exports.order_of_battle(supply=1000, rp=5), exports.unit("Overlord (Battle-ready)", 85)
    )
    assert (send(force, text)["waiting"], force.supply_used) == ([], 85)


def test_an_enhancement_that_the_exports_rp_paid_for_is_not_bought_again(club, force):
    lord = exports.unit("Overlord", 85, exports.enhancement("Veil of Darkness", 20), tags=HERO)
    answer = send(force, exports.export(exports.order_of_battle(supply=1000, rp=4), lord), by=club)
    assert (answer["enhancements_left_off"], figures(force)[:3]) == ([], [105, 1000, 4])


def test_a_tally_goes_to_the_campaigns_counter_of_its_name(club, force):
    club.house(counters=[{"name": "Loot"}, {"name": "Grudges", "on": "unit"}])
    standing = exports.order_of_battle(pick("Loot", number=7), pick("Omens", number=2), supply=1000)
    answer = send(force, exports.export(standing, LORD), by=club)
    assert (force.counters, force.cards[0]["counters"]) == ({"loot": 7}, {"grudges": 3})
    assert answer["unread"] == ["Order of Battle: 2x Omens"]


def one(*entries, xp=30, pts=90, **standing):
    warriors = exports.unit("Necron Warriors", pts, *entries, xp=xp)
    return exports.export(exports.order_of_battle(**{"supply": 1000} | standing), warriors)


DISAGREEMENTS = {
    "41 XP, where the rules allow 30": one(xp=41),
    "4 honours, where the rules allow 3": one(*map(exports.trait, "ABCD")),
    "more honours (2) than its 6 XP have earned (1)": one(*map(exports.trait, "AB"), xp=6),
    "800 is below the campaign’s 1,000": one(supply=800),
    "12 RP is over the cap": one(rp=12),
    "200 points over its Supply Limit": one(pts=1200),
    "3 Crusade points. By the campaign’s rules it has 1": one(exports.trait("Headhunters", 3)),
    "Only a CHARACTER can bear a relic": one(exports.relic("Master-crafted Armour")),
}


@pytest.mark.parametrize("difference", DISAGREEMENTS)
def test_a_difference_from_the_rules_is_imported_and_shown_at_the_desk(club, force, difference):
    assert difference in " ".join(send(force, DISAGREEMENTS[difference], by=club)["differences"])
    assert len(force.cards) == 1
    assert difference in str(club.api.all(f"{club.path}desk/") + club.flags)


def test_a_players_differences_are_shown_with_the_proposal_and_settled_with_it(club, force):
    send(force, one(xp=41, rp=12))
    desk = str(club.api.all(f"{club.path}desk/"))
    assert "41 XP, where" in desk
    assert "over the cap" in desk
    answer_the_proposal(force)
    assert (force.cards[0]["xp"], force.requisition_points, club.flags) == (41, 12, [])


def test_legendary_veterans_lifts_the_cap(club, force):
    answer = send(force, one(exports.LEGENDARY_VETERANS, xp=41), by=club)
    assert (answer["differences"], answer["cards"][0]["pending_honours"]) == ([], 3)


def test_a_modified_weapon_cannot_be_modified_again(club, force):
    (squad,) = send(force, exports.export(immortals(xp=16)), by=club)["cards"]
    again = {"kind": "weapon-modification", "weapon": "Gauss blaster", "rolls": [1, 2]}
    with refused("weapon-taken"):
        force.api.post(f"cards/{squad['id']}/honours/", again)


def test_entries_that_the_campaign_lacks_survive_a_season_and_an_archive(club, force):
    def entries(campaign):
        (copy,) = club.api.all("forces/", campaign=campaign["id"])
        return [(held(card), card["scars"], card["crusade_points"]) for card in copy["cards"]]

    send(force, FORCE, by=club)
    before = entries({"id": club.id})
    season = club.api.post(f"{club.path}next-season/", name="Season two", carry_over=True)
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    assert entries(season) == entries(restored) == before


def test_a_scar_that_the_campaign_lacks_can_be_repaired(club, force):
    (ark,) = send(force, exports.export(ARK), by=club)["cards"]
    force.buy("repair-and-recuperate", card=ark["id"], scar="rust")
    assert force.crusade_points == 0


def test_a_nested_army_musters_only_itself(club, force):
    twin = immortals(xp=9)
    text = exports.export(twin, MONOLITH, army=[LORD, immortals()])
    cards = send(force, text, by=club)["cards"]
    side, _ = club.plan(force, "A guest")
    mustered = force.api.put(f"{side}muster/list/", text=text)
    assert [unit["card"] for unit in mustered["side"]["muster"]] == [c["id"] for c in cards[2:]]
    assert mustered["unmatched"] == []


@pytest.mark.parametrize("by_officer", [True, False])
def test_import_fight_and_import_again_gives_every_number_as_previewed(club, force, by_officer):
    by = club if by_officer else force
    page = ImportPage(force, FORCE, by)
    assert "16 XP · Rust (scar) · -2 Crusade points · 2 honours to choose" in page.text
    assert page.confirm()
    if not by_officer:
        answer_the_proposal(force)
    assert (figures(force), records(force)) == (FIGURES, RECORDS)

    force.fight(*({"card": card["id"]} for card in force.cards[1:3]))
    force.set_rp(3)
    grown = immortals(size=10, pts=150, xp=8)
    scarabs = exports.unit("Canoptek Scarab Swarms", 40, tags=["Swarm"])
    standing = exports.order_of_battle(supply=1400, rp=1, battles=9, wins=6)
    page = ImportPage(
        force, exports.export(standing, KING, ARK, army=[grown, LORD, MONOLITH, scarabs]), by
    )
    assert [list(page.offers(index)) for index in range(6)] == [
        [],
        [],
        ["fresh-recruits"],
        [],
        [],
        [],
    ]

    page.change(accept_2=["fresh-recruits"])
    assert "1,245 <small>/ 1,400 pts · 1 RP" in page.text
    assert "Immortals: Fresh Recruits: 10 models for 150 points (2 RP)." in page.confirm()
    assert figures(force) == [1245, 1400, 1, 9, 6, 4]
    assert records(force)[1:3] == [["Ahmes", 105, 34, 9, 3, 0], ["Immortals", 150, 8, 0, 0, 0]]
    assert club.differences() == []
