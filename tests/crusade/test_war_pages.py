"""A book's war, run from its pages."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from crusade.services.war import adjustments
from tests.crusade.war import WarClub
from tests.tabs import Forms, Tab

REASON = {"reason": "A slip"}


def war_tab(person, club, page=""):
    return Tab(person.browser, f"/{club.path}war/{page}")


def desk_text(club):
    return Tab(club.browser, f"/{club.path}desk/").text


def at_war(book, *alliances, **details):
    club = WarClub(book)
    club.forces = club.enlist(*alliances)
    club.declare(**details)
    return club


def field_of(force, club, name):
    """The form field of a force's open decision."""
    asked = force.api.get(f"{club.path}war/decisions/")["results"]
    return next(f"decision-{one['id']}" for one in asked if one["name"] == name)


def test_the_war_page_serves_a_club_with_only_teams(db):
    club = WarClub()
    club.battle(*club.enlist("North", "South"))
    assert "Teams 1. North3 2. South" in war_tab(club, club, "").text


def test_an_officer_begins_the_war_and_is_told_what_it_still_needs(db):
    club = WarClub("tyrannic-war")
    defender, invader, undecided = club.enlist("", "", "Raiders")
    assert "the war has not begun" in desk_text(club)

    tab = war_tab(club, club, "begin/")
    stale = war_tab(club, club, "begin/")
    members = {defender.id: "defenders", invader.id: "invaders"}
    tab.press("Begin the war", members, alliances=["defenders", "invaders"], battles_a_phase=1)
    assert "Tick the Raiders above" in tab.text
    tab.press("Begin the war", {undecided.id: ""})
    assert (club.war.phase, defender.team, undecided.team) == (1, "Defenders", "")
    assert "The war has already begun" in stale.press("Begin the war").text

    club.battle(defender, invader)
    assert "Phase 1 is due to end" in desk_text(club)
    assert "1 force is in no alliance" in desk_text(club)
    Tab(club.browser, f"/{club.path}teams/").press("Save", {undecided.id: "Invaders"})
    assert "in no alliance" not in desk_text(club)


def test_a_phase_ends_as_its_count_explained_and_the_chronicle_tells_of_it(db):
    club = at_war("tyrannic-war", "Defenders", "Invaders")
    tab = war_tab(club, club, "phases/1/end/")
    assert "No battle has been fought" in tab.text
    assert "This field is required" in tab.press("Preview").text

    club.battle(*club.forces)
    tab = war_tab(club, club, "phases/1/end/")
    second_tab = war_tab(club, club, "phases/1/end/")
    assert "The Defenders win the phase" in tab.text
    assert "Campaign points: 3 Victory for" in tab.press("End phase 1").text
    assert "Phase 1 is not under way" in second_tab.press("End phase 1").text
    assert "From earlier phases+1" in war_tab(club, club, "phases/2/").text

    chronicle = Tab(club.browser, f"/{club.path}chronicle/").text
    first, second = chronicle.split("Chapter 2: Phase 2")
    assert "The Defenders win the phase" in first
    assert "How phase" not in second


def test_a_draft_follows_a_roll_off_which_can_be_corrected(db):
    club = at_war("pariah-nexus", "Seekers", "Protectors", alliances=["seekers", "protectors"])
    club.battle(*club.forces, "draw")
    count = club.api.post(f"{club.path}war/phases/1/count/")["phase"]
    first, second, *_ = (option["slug"] for option in count["choices"][0]["options"])

    tab = war_tab(club, club, "phases/1/end/")
    same = {"choice-upgrade-seekers": first, "choice-upgrade-protectors": first}
    assert "An earlier choice rules that out" in tab.press("Preview", same, roll_off="1").text
    tab.press("Preview", {"choice-upgrade-protectors": second}, override="Its steps can wait")
    tab.press("End phase 1")
    assert club.scores("strategic-points") == [1, 2]

    ending = club.api.get(f"{club.path}war/phases/1/")["ending"]
    edit = f"war/phases/1/end/?corrects={ending}"
    assert edit in Tab(club.browser, f"/{club.path}records/{ending}/").html
    Tab(club.browser, f"/{club.path}{edit}").press("Preview", REASON, roll_off="0").press("Apply")
    assert (club.scores("strategic-points"), club.differences()) == ([2, 1], [])


def test_a_flag_on_an_ending_is_ruled_on_at_the_desk(db):
    club = at_war("nachmund-gauntlet", "Guardians", "Despoilers")
    guardian, _ = club.forces
    goal = {field_of(guardian, club, "goal"): "decisive-first-strike"}
    war_tab(guardian, club, "decisions/").press("Decide", goal)
    ending = club.api.post(f"{club.path}war/phases/1/end/", override="Early")["ending"]
    for score in ("bastion-sap", "tower-sap"):
        change = {"alliance": "guardians", "score": score, "amount": 1, "phase": 1}
        adjustments.adjust(**club.as_officer, **change, **REASON)
    assert "The ending of phase 1 needs a choice." in desk_text(club)
    keep = f"/{club.path}records/{ending}/keep/choice-needed/"
    assert Tab(club.browser, f"/{club.path}desk/").html.count(f"records/{ending}/") == 2
    assert Forms(Tab(club.browser, keep).html).forms

    tab = war_tab(club, club, f"phases/1/end/?corrects={ending}")
    tab.press("Preview", REASON | {"choice-guardians-site": "tower"}).press("Apply")
    assert "Flagged" not in desk_text(club)


def test_players_decide_from_their_receipt_and_a_stale_tab_changes_nothing(db):
    club = at_war("nachmund-gauntlet", "Guardians", "Guardians", "Despoilers")
    guardian, ally, rival = club.forces
    battle = club.battle(guardian, rival)
    receipt = Tab(guardian.browser, f"/sides/{battle['sides'][0]['id']}/receipt/")
    assert "has 2 decisions to make" in receipt.text
    assert "has a decision to make" in Tab(ally.browser, f"/{club.path}").text

    goal = {field_of(guardian, club, "goal"): "decisive-first-strike"}
    points = {field_of(guardian, club, "battle-points"): "tower"}
    stale = war_tab(ally, club, "decisions/")
    tab = war_tab(guardian, club, "decisions/")
    assert "Choose an answer first" in tab.press("Decide").text
    assert "Waiting on you" not in tab.press("Decide", goal | points).text
    assert "since you opened the page" in stale.press("Decide", goal).text

    # The rival plays on paper.
    war_tab(club, club, "decisions/").press(
        "Decide", {field_of(rival, club, "goal"): [*goal.values()]}
    )
    decisions = club.api.get(f"{club.path}war/phases/1/")["decisions"]
    assert [one["answer"] for one in decisions].count("decisive-first-strike") == 2
    made = next(one["id"] for one in decisions if one["answer"] == "tower")
    tab = war_tab(club, club, f"decisions/{made}/")
    tab.press("Preview", REASON, option="bastion").press("Apply")
    assert "Corrected: Guardians" in Tab(ally.browser, f"/{club.path}log/").text


def test_the_war_pages_make_no_more_queries_as_the_war_grows(db):
    club = at_war("nachmund-gauntlet", "Guardians", "Despoilers")
    club.territory("Mine")
    player = club.forces[0]

    def visit():
        for page in ("", "decisions/", "phases/1/"):
            browser.get(f"/{club.path}war/{page}")

    def queries():
        # The first visit reads new facts into the ledger's cache.
        visit()
        with CaptureQueriesContext(connection) as made:
            visit()
        return len(made)

    browser = player.browser
    before = queries()
    for number, rival in enumerate(club.enlist("Despoilers", "Marauders")):
        club.battle(player, rival, territory=club.territory(f"Moon {number}"))
    club.api.post(f"{club.path}fixtures/", date=str(club.campaign.today()))
    assert queries() == before
