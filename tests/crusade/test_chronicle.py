from crusade.models import BattleSide, OrderOfBattle
from crusade.services import chronicles
from tests.clients import refused
from tests.tabs import Tab


def test_the_chronicle_is_paged_and_loses_no_chapter(club, force, monkeypatch):
    monkeypatch.setattr(chronicles, "A_PAGE", 2)
    squad = force.add()
    fought = [force.fight(squad)["id"] for _ in range(2)]
    club.api.post(f"{club.path}chapters/", name="The lull")
    siege = club.api.post(f"{club.path}chapters/", name="The siege")
    fought.append(force.fight(squad)["id"])
    club.api.post(f"{club.path}chapters/", name="The rout")

    pages = [club.api.get(f"{club.path}chronicle/", page=number) for number in (1, 2)]
    assert [battle["id"] for page in pages for battle in page["results"]] == fought
    assert [(page["count"], bool(page["next"])) for page in pages] == [(3, True), (3, False)]
    with refused(404):
        club.api.get(f"{club.path}chronicle/", page=3)

    first = Tab(force.browser, f"/{club.path}chronicle/")
    second = Tab(force.browser, siege["page_url"])
    assert [tab.html.count("<article") for tab in (first, second)] == [2, 1]
    for chapter in ("The lull", "The siege", "The rout"):
        assert chapter not in first.text
        assert chapter in second.text


def test_a_team_stored_under_two_spellings_is_one(club):
    for team in ("Chaos", "chaos."):
        force = club.force()
        force.fight(force.add())
        OrderOfBattle.objects.filter(pk=force.id).update(team=team)
    assert [team["score"] for team in club.api.get(f"{club.path}standings/")["teams"]] == [6]


def turning_points(club):
    battles = club.api.get(f"{club.path}chronicle/")["results"]
    return [
        [(point["kind"], point["name"]) for point in battle["turning_points"]] for battle in battles
    ]


def test_a_rank_a_relic_and_its_loss_go_with_their_battles(club, force):
    captain = force.add(xp=5, keywords=["CHARACTER", "INFANTRY"])
    force.fight(captain)
    captain.take("relic", relic="master-crafted-armour")
    force.fight(captain)
    assert turning_points(club) == [[("rank", "Blooded"), ("relic", "Master-Crafted Armour")], []]

    force.fight(captain.falls(consequence="devastating-blow"))
    assert turning_points(club)[-1] == [("devastating-blow", "Master-Crafted Armour")]


def test_scars_lead_to_a_unit_lost_for_good(club, force):
    squad = force.add()
    for scar in ("fatigued", "deep-scars", "crippling-damage"):
        force.fight(squad.falls(scar=scar))
    force.fight(squad.falls())
    assert turning_points(club) == [
        [("scar", "Fatigued")],
        [("scar", "Deep Scars")],
        [("scar", "Crippling Damage")],
        [("lost", "Lost for good")],
    ]


def test_an_agenda_is_never_taken_for_a_rank(club, force):
    force.fight(force.add())
    side = BattleSide.objects.get(force=force.id)
    side.history = [line | {"text": "Now or Never"} for line in side.history]
    side.save()
    assert turning_points(club) == [[]]


def test_the_chronicle_links_to_what_it_names_and_a_battle_links_back(club, force, monkeypatch):
    monkeypatch.setattr(chronicles, "A_PAGE", 1)
    squad = force.add(xp=4, name="<b>Squad</b>")
    force.fight(squad)
    battle = force.fight(squad)
    back = f"/{club.path}chronicle/?battle={battle['id']}#battle-{battle['id']}"
    assert back in Tab(force.browser, battle["page_url"]).html

    html = Tab(force.browser, back).html
    episode = html[html.index(f'id="battle-{battle["id"]}"') : html.index("</article>")]
    for path in (force.path, squad.path, f"battles/{battle['id']}/"):
        assert f'href="/{path}"' in episode
    assert "&lt;b&gt;Squad" in episode


def test_a_battle_stays_in_the_chronicle_when_its_chapter_is_voided(club, force):
    chapter = club.api.post(f"{club.path}chapters/", name="A mistake")
    battle = force.fight(force.add())
    club.api.post(f"{club.path}facts/{chapter['id']}/void/", reason="Too early")
    assert f"battle-{battle['id']}" in Tab(force.browser, f"/{club.path}chronicle/").html
