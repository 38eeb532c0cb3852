"""Steps through the database: the API, the pages, and what corrections do to them."""

import pytest

from crusade.models import BattleSide
from crusade.packs import catalogue, tyrannic_war
from crusade.steps import Number, gain_xp
from tests.campaigns.test_archives import everything
from tests.clients import Api, refused
from tests.crusade.club import Club
from tests.crusade.test_the_club import lone_report
from tests.factories import AccountFactory
from tests.tabs import Tab
from warledger.ledger import verification
from warledger.models import Campaign

STOMPIN = "stompin-points"


@pytest.fixture
def club(db):
    return Club(codexes=True)


@pytest.fixture
def orks(club):
    force = club.force(name="Da Ladz", faction="Orks")
    force.boss = force.recruit("Warboss")
    return force


@pytest.fixture
def omens(monkeypatch):
    """Gives the Orks a rule before each battle: a D6 of Stompin' points."""

    def read_the_omens(force, moment, ask):
        yield Number(STOMPIN).add(force, ask.roll("omens", "The omens"), "Omens")

    monkeypatch.setitem(catalogue.system_of("orks").rules, "before-battle", [read_the_omens])


def points(force):
    return force.counters[STOMPIN]


def muster(force, opponent="A guest"):
    side, _ = force.club.plan(force, opponent)
    force.api.put(f"{side}muster/", units=[force.boss.does()])
    return side


def battle_of(force, side):
    return {"id": BattleSide.objects.get(pk=side.split("/")[1]).battle_id}


def test_a_step_is_answered_once(club, orks):
    orks.fight(orks.boss)
    (step,) = orks.open_steps
    (question,) = step["questions"]
    assert (question["name"], question["kind"]) == ("warlord-slain", "yes-no")
    path = f"steps/{step['id']}/"
    answers = {"warlord-slain": True}

    with refused("bad-answer"):
        orks.api.post(path, answers={"warlord-slain": "yes"})
    with refused("unknown-question"):
        orks.api.post(path, answers={"slain": True})
    shown = orks.api.post(f"{path}?dry_run=true", answers=answers)
    assert points(orks) == 0

    answered = orks.api.post(f"{path}?preview={shown['preview']}", answers=answers, key="a")
    assert [line["amount"] for line in answered["lines"]] == [2, 2, 1]
    assert answered["steps"] == orks.open_steps == []
    assert orks.api.post(f"{path}?preview={shown['preview']}", answers=answers, key="a") == answered
    with refused("step-answered"):
        orks.api.post(path, answers=answers)
    assert points(orks) == 5
    assert club.differences() == []


def test_an_officer_has_a_step_asked_again(club, orks):
    orks.fight(orks.boss)
    (step,) = orks.open_steps
    orks.answer(warlord_slain=True)
    with refused("worked-out"):
        club.rule_on(step["fact"], "void")
    club.api.post(f"{orks.path}steps/{step['fact']}/again/", reason="He got away")
    assert (orks.asked, points(orks)) == (["warlord-slain"], 5)
    orks.answer(warlord_slain=False)
    assert points(orks) == 3
    assert club.differences() == []


def test_a_correction_works_a_step_out_again_and_its_preview_says_so(club, orks):
    battle = orks.fight(orks.boss)
    orks.answer(warlord_slain=True)
    club.correct(battle, orks.against_guest(orks.boss, result="loss"))
    assert (points(orks), orks.open_steps) == (3, [])
    log = Tab(club.browser, f"/{club.path}log/")
    assert "Worked out again: Da Ladz: After the battle" in log.text
    assert club.differences() == []


def test_a_muster_leads_through_its_step_to_the_orders(omens, orks):
    side, _ = orks.club.plan(orks, "A guest")
    tab = Tab(orks.browser, f"/{side}muster/")
    tab.press("Agendas")
    assert "The omens" in tab.text
    tab.press("4")
    assert tab.url == f"/{side}orders/"
    assert "Omens (+4 Stompin’ points)" in tab.text


def test_a_changed_muster_keeps_its_answers(omens, club, orks):
    side = muster(orks)
    orks.answer(omens=[4])
    boyz = orks.recruit("Boyz")
    orks.api.put(f"{side}muster/", units=[orks.boss.does(), boyz.does()])
    assert (orks.open_steps, points(orks)) == ([], 4)
    assert club.differences() == []


def test_calling_off_leaves_nothing_and_gets_no_better_dice(omens, club, orks, app_dice):
    app_dice.extend([2, 6])
    side = muster(orks)
    orks.answer()
    with refused("escapes-a-roll"):
        orks.undo()
    orks.api.delete(f"battles/{battle_of(orks, side)['id']}/")
    assert (orks.open_steps, points(orks)) == ([], 0)

    muster(orks)
    orks.answer()
    assert points(orks) == 2
    assert club.differences() == []


def test_a_void_battle_takes_its_steps_with_it_until_it_is_restored(omens, club, orks):
    side = muster(orks)
    orks.answer(omens=[4])
    orks.api.post(f"{side}report/", result="win")
    orks.undo()
    assert (orks.open_steps, points(orks)) == ([], 4)

    orks.api.post(f"{side}report/", result="win")
    orks.answer(warlord_slain=True)
    battle = battle_of(orks, side)
    reported = club.campaign.entries.filter(fact=battle["id"]).last()
    club.void(battle)
    assert (orks.open_steps, points(orks)) == ([], 0)
    club.rule_on(battle["id"], "restore", action=reported.action)
    assert (orks.open_steps, points(orks)) == ([], 9)
    assert club.differences() == []


def test_a_merge_keeps_the_answers(omens, club, orks):
    rival = club.force(faction="")
    lone_report(club, rival, orks, "loss")
    twin = lone_report(club, orks, rival, "win")
    orks.answer(omens=[4], warlord_slain=True)

    orks.api.post(f"battles/{twin['id']}/merge/")
    assert (orks.battle_tally, orks.open_steps, points(orks)) == (1, [], 9)
    assert club.differences() == []


def test_the_receipt_asks_and_then_adds_the_step_up(orks):
    side = orks.fight(orks.boss)["sides"][0]["id"]
    assert "Da Ladz has a step to answer" in Tab(orks.browser, f"/{orks.club.path}").text
    tab = Tab(orks.browser, f"/sides/{side}/receipt/")
    other_tab = Tab(orks.browser, f"/{orks.path}")
    tab.press("Yes")
    assert tab.url == f"/sides/{side}/receipt/"
    assert "Destroyed the enemy Warlord +2 Stompin’ points" in tab.text
    assert "already been answered" in other_tab.press("No").text
    assert points(orks) == 5


def test_an_officer_learns_no_agenda_from_an_opponents_step(club, orks):
    rival = club.force(club.officer, faction="")
    side = muster(orks, rival)
    orks.api.put(f"{side}orders/", agendas=["skrag-da-killiest-gitz"])
    orks.api.post(f"{side}report/", result="win")
    (step,) = orks.open_steps
    assert club.api.all("steps/") == []
    assert "Killiest" not in Tab(club.browser, f"/{orks.path}").text
    with refused(403):
        club.api.post(f"steps/{step['id']}/?dry_run=true")


def test_with_app_dice_only_no_die_is_typed(omens, db, app_dice):
    force = Club(codexes=True, app_dice_only=True).force(faction="Orks")
    force.boss = force.recruit("Warboss")
    muster(force)
    with refused("app-dice-only"):
        force.answer(omens=[6])
    app_dice.append(3)
    assert "Omens (+3" in Tab(force.browser, f"/{force.path}").press("Roll for me").text


def test_an_archive_keeps_answered_and_open_steps(omens, club, orks):
    side = muster(orks)
    orks.answer(omens=[4])
    orks.api.post(f"{side}report/", result="win")
    orks.answer(warlord_slain=True)
    orks.api.post(f"{orks.boss.path}own-honours/", name="Da Biggest", reason="He is")
    orks.fight(orks.boss)

    elsewhere = Api(AccountFactory())
    restored = elsewhere.post("archives/", club.api.get(f"{club.path}archive/"))
    campaign = Campaign.objects.get(pk=restored["id"])
    assert everything(elsewhere, restored["id"]) == everything(club.api, club.id)
    assert verification.differences(campaign) == []
    (step,) = elsewhere.all("steps/")
    (following,) = elsewhere.post(f"steps/{step['id']}/", answers={"omens": [1]})["steps"]
    assert following["title"] == "After the battle"
    assert verification.differences(campaign) == []


def test_a_new_mission_asks_its_own_questions_of_a_mustered_army(db):
    force = Club(book="tyrannic-war").force()
    force.boss = force.add()
    side = muster(force)
    assert force.open_steps == []
    mission = min(tyrannic_war.MISSIONS_WITH_ROLES)
    force.api.put(f"battles/{battle_of(force, side)['id']}/mission/", mission=mission)
    assert force.asked == ["role"]


def test_the_receipt_shows_what_a_step_does_to_a_unit_at_home(orks, monkeypatch):
    def train(force, moment, ask):
        yield gain_xp(force.serving[0], 2, "Trained")

    monkeypatch.setitem(catalogue.system_of("orks").rules, "after-battle", [train])
    side = orks.fight(orks.recruit("Boyz"))["sides"][0]["id"]
    assert "Warboss 2 Trained +2 XP" in Tab(orks.browser, f"/sides/{side}/receipt/").text


def test_the_desk_lets_an_officer_answer_for_a_player(club, orks):
    orks.fight(orks.boss)
    assert ("Choices not made", "Da Ladz has a step to answer.") in club.desk


def test_a_choice_that_follows_the_apps_dice_can_be_undone(orks, app_dice):
    orks.api.post(f"{orks.path}trackers/", counters={STOMPIN: 20}, reason="From paper")
    orks.fight(orks.boss, result="loss")
    app_dice.extend([1, 1])
    assert orks.answer()["rolled"]
    (step,) = orks.open_steps
    (question,) = step["questions"]
    orks.answer(**{question["name"]: question["options"][0]["value"]})
    orks.undo()
    assert (orks.open_steps, points(orks)) == ([step], 20)
