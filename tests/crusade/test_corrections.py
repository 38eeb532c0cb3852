from tests.clients import refused, text_of
from tests.crusade.club import CHARACTER
from warledger.ledger import games


def test_a_mistake_three_battles_back(club, force):
    hero = force.add(keywords=CHARACTER)
    squad = force.add()
    other = force.add()
    force.fight(hero, squad.does(kills=2), other)
    wrong = force.fight(hero, squad.does(kills=1, marked=True), other)
    squad.trait(1)
    for _ in range(3):
        force.fight(hero, squad.does(kills=1), other)
    assert (squad.kills, squad.xp) == (6, 10)

    right = force.against_guest(hero, squad, other.does(kills=1, marked=True))
    preview = club.correct(wrong, right, "?dry_run=true")
    moved = {(c["id"], c["field"]): (c["before"], c["after"]) for c in preview["changes"]}
    assert (moved[squad.id, "xp"], squad.xp) == ((10, 6), 10)

    club.correct(wrong, right)
    assert (squad.kills, squad.xp, len(squad.honours), squad.pending_honours) == (5, 6, 1, 0)
    assert "no-honour-owed" in force.rules_flagged
    assert club.differences() == []


def test_voiding_a_battle_puts_both_forces_back(club, force):
    rival = club.force()
    squad = force.add()
    boyz = rival.add()
    before = force.read(), rival.read()
    battle = club.record(
        force.side(squad.does(kills=4, marked=True)),
        rival.side(boyz.falls(scar="fatigued"), result="loss"),
    )
    assert club.void(battle)["status"] == "void"
    assert (force.read(), rival.read()) == before


def test_a_point_lost_to_the_cap_is_not_taken_back(club, force):
    force.set_rp(10)
    battle = force.fight(force.add())
    for _ in range(3):
        force.buy("increase-supply-limit")
    club.void(battle)
    assert force.requisition_points == 7


def test_a_purchase_that_a_void_leaves_unpaid_is_named_and_flagged(club, force):
    force.set_rp(0)
    battle = force.fight(force.add(points=1000))
    force.buy("increase-supply-limit")
    recruit = force.add(points=200)
    (flag,) = club.void(battle, "?dry_run=true")["flags_raised"]
    assert "Increase Supply Limit" in flag["message"]
    club.void(battle)
    assert (force.requisition_points, force.rules_flagged) == (0, ["not-enough-rp"])
    assert not recruit.removed


def test_what_is_read_can_be_sent_back_unchanged(club, force):
    squad = force.add(xp=6, traits=[1])
    battle = force.fight(squad.falls(scar_roll=2) | {"kills": 2}, agendas=["headhunters"])
    assert club.correct(battle, club.api.get(f"battles/{battle['id']}/"))["changes"] == []


def test_later_battles_keep_the_blessings_they_were_played_with(club, force):
    squad = force.add()
    scarring = force.fight(squad.falls(scar="fatigued"))
    force.fight(squad, blessings=["what-doesnt-kill-you"], guest_points=4)
    club.void(scarring)
    assert squad.xp == 2
    assert "too-many-blessings" not in force.rules_flagged


def test_only_an_officer_corrects_and_gives_a_reason(club, force):
    battle = force.fight(force.add())
    with refused(403):
        force.api.post(f"battles/{battle['id']}/void/", reason="I lost")
    with refused("required"):
        club.api.post(f"battles/{battle['id']}/void/")


def test_a_forgotten_battle_goes_in_its_place(club, force):
    force.set_rp(9)
    squad = force.add()
    later = force.fight(squad.does(kills=2))
    force.buy("increase-supply-limit")
    forgotten = force.against_guest(squad.does(kills=1), result="loss")
    with refused(403):
        force.api.post("battles/", forgotten, before=later["id"], reason="Forgot")
    club.api.post("battles/", forgotten, before=later["id"], reason="Forgot")
    assert (force.requisition_points, squad.xp) == (9, 3)
    assert "Dealers of Death" in [line["text"] for line in squad.history[-1]["lines"]]


def test_the_preview_shows_the_standings_move(club, force):
    rival = club.force()
    third = club.force()
    third.fight(third.add(), result="draw")
    ours = force.add()
    theirs = rival.add()
    battle = club.record(force.side(ours), rival.side(theirs, result="loss"))
    body = {"points_limit": 1000, "sides": [force.side(ours, result="loss"), rival.side(theirs)]}
    changes = club.correct(battle, body, "?dry_run=true")["changes"]
    places = {c["id"]: (c["before"], c["after"]) for c in changes if c["field"] == "place"}
    assert places == {force.id: (1, 3), rival.id: (3, 1)}


def test_an_old_version_stays_readable_and_can_be_restored(club, force):
    squad = force.add()
    battle = force.fight(squad.does(kills=3))
    first = club.api.all(f"{club.path}entries/")[-1]["action"]
    club.correct(battle, force.against_guest(squad.does(kills=7), result="loss"))
    club.void(battle)
    page = text_of(force.browser.get(f"/{club.path}records/{battle['id']}/"))
    assert "kills 3" in page
    assert "kills 7" in page
    club.rule_on(battle["id"], "restore", action=first)
    assert (squad.kills, force.wins, club.differences()) == (3, 1, [])


def test_a_pick_and_a_purchase_are_corrected_in_their_places(club, force):
    squad = force.add(xp=6, traits=[1], models=5)
    bought = force.buy("fresh-recruits", squad, models=10, points=100)
    force.fight(squad)
    pick = {"kind": "trait", "table": "infantry", "roll": 2, "corrects": squad.honours[0]["id"]}
    with refused(403):
        force.api.post(f"{squad.path}honours/", pick, reason="Mine")
    club.api.post(f"{squad.path}honours/", pick, reason="It was a 2")
    purchase = {"kind": "fresh-recruits", "card": squad.id, "models": 6, "points": 60}
    club.api.post(f"{force.path}requisitions/", purchase, corrects=bought["id"], reason="One only")
    assert ([h["slug"] for h in squad.honours], squad.models) == (["vanguard-espionage"], 6)
    assert force.requisition_points == 4
    with refused("unknown-fact"):
        club.api.post(
            f"{force.path}requisitions/", purchase, corrects=squad.id, reason="Wrong kind"
        )


def test_a_flag_is_kept_or_chosen_again(club, force):
    club.set(army__needs_warlord=False)
    kept = force.add(xp=5)
    redone = force.add(xp=5)
    battle = force.fight(kept, redone)
    picks = [unit.trait(1)["honours"][0]["id"] for unit in (kept, redone)]
    club.void(battle)
    assert [(flag["fact"], flag["may_choose_again"]) for flag in club.flags] == [
        (p, True) for p in picks
    ]

    club.rule_on(picks[0], "keep", rule="no-honour-owed")
    club.rule_on(picks[1], "choose-again", rule="no-honour-owed")
    assert (club.flags, len(kept.honours), redone.honours) == ([], 1, [])
    force.fight(kept, redone)
    assert (kept.pending_honours, redone.pending_honours) == (0, 1)


def test_a_scar_that_became_a_duplicate_is_chosen_again(club, force):
    club.set(army__needs_warlord=False)
    squad = force.add()
    first = force.fight(squad)
    force.fight(squad.falls(scar="fatigued"))
    club.correct(first, force.against_guest(squad.falls(scar="fatigued")))
    (flag,) = club.flags
    club.rule_on(flag["fact"], "choose-again", rule="duplicate-scar")
    assert (squad.scar_slugs, squad.pending_tests, club.flags) == (["fatigued"], 1, [])


def test_a_card_that_later_records_use_is_removed_and_not_voided(club, force):
    veteran = force.add()
    mistake = force.add()
    force.fight(veteran)
    with refused("card-in-use"):
        club.rule_on(veteran.id, "void")
    club.rule_on(mistake.id, "void")
    assert force.supply_used == 50


def test_a_player_asks_for_a_correction(club, force):
    battle = club.api.post("battles/", force.against_guest(force.add(keywords=CHARACTER)))
    asked = force.api.post(
        "correction-requests/", campaign=club.id, fact=battle["id"], note="2 kills"
    )
    assert club.desk == [("Corrections asked for", "2 kills")]
    assert "waiting for your answer" in club.api.all("waiting/")[0]["title"]
    club.api.post(f"correction-requests/{asked['id']}/close/", answer="Done")
    assert club.desk == []


def test_restoring_drops_a_half_that_a_correction_added(club, force):
    rival = club.force()
    ours = force.side(force.add())
    battle = club.record(ours, {"force": rival.id, "result": "loss"})
    first = club.api.all(f"{club.path}entries/")[-1]["action"]
    club.correct(
        battle, {"points_limit": 1000, "sides": [ours, rival.side(rival.add(), result="loss")]}
    )
    club.rule_on(battle["id"], "restore", action=first)
    assert (force.battle_tally, rival.battle_tally) == (1, 0)


def test_a_void_that_waits_behind_a_correction_clears_the_new_force(club, force, monkeypatch):
    other = club.force()
    locked = games.locked
    battle = force.fight(force.add())
    corrected = other.against_guest(other.add())

    def after_the_correction(*arguments, **options):
        monkeypatch.setattr(games, "locked", locked)
        club.correct(battle, corrected)
        return locked(*arguments, **options)

    monkeypatch.setattr(games, "locked", after_the_correction)
    club.void(battle)
    assert (other.battle_tally, club.differences()) == (0, [])


def test_a_battle_that_was_undone_and_called_off_is_restored_with_its_report(club, force):
    side, _ = club.plan(force, club.force())
    force.api.put(f"{side}muster/", units=[force.add().does()])
    battle = force.api.post(f"{side}report/", result="win")["id"]
    action = club.campaign.entries.last().action
    force.undo()
    force.api.delete(f"battles/{battle}/")
    club.rule_on(battle, "restore", action=action)
    assert (force.battle_tally, club.differences()) == (1, [])
