from crusade.models import OrderOfBattle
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
