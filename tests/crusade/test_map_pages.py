"""Generating a map, drawing it, and stepping through its history."""

import pytest

from crusade.pages.maps.drawings import drawing_of
from tests.clients import refused
from tests.crusade.war import WarClub
from tests.tabs import Tab


@pytest.fixture
def club(db):
    return WarClub()


def generate(club, query="", **body):
    return club.api.post(f"{club.path}map/generate/{query}", {"size": 12} | body)


def the_map(club, **query):
    return club.api.get(f"{club.path}map/", **query)


def names(answer):
    return [territory["name"] for territory in answer["territories"]]


def undo(club):
    action = club.campaign.entries.last().action
    tab = Tab(club.browser, f"/{club.path}undo/{action}/")
    tab.press("Undo it")


def test_a_generated_map_is_one_line_in_the_log_and_one_undo(club):
    club.enlist("Red", "Red", "Blue")
    shown = generate(club, "?dry_run=true", home_ground=True, held_by="teams")
    assert the_map(club)["territories"] == []

    generate(club, f"?preview={shown['preview']}", home_ground=True, held_by="teams")
    made = the_map(club)
    assert names(made) == names(shown)
    assert {(holder["name"], holder["territories"]) for holder in made["holders"]} == {
        ("Red", 1),
        ("Blue", 1),
    }
    entries = club.campaign.entries.filter(action=club.campaign.entries.last().action)
    assert entries.exclude(summary="").count() == 1
    undo(club)
    assert the_map(club)["territories"] == []
    assert club.differences() == []


def test_a_map_is_replaced_only_on_purpose_and_stays_in_the_history(club):
    red, blue = club.enlist("", "")
    first = generate(club)
    club.battle(red, blue, territory=first["territories"][0]["id"])
    with refused("map-exists"):
        generate(club, drawn_as="stars")
    second = generate(club, drawn_as="stars", replace=True)
    assert names(the_map(club)) == names(second)

    earlier = the_map(club, step=1)
    assert earlier["drawn_as"] == "hexes"
    assert earlier["territories"][1:] == first["territories"][1:]
    assert earlier["territories"][0]["holder"] == red.id
    undo(club)
    assert the_map(club) == earlier


def test_home_ground_needs_a_territory_for_each_side(club):
    club.enlist("", "", "")
    with refused("too-few-territories"):
        generate(club, size=2, home_ground=True)


def test_the_officer_gets_the_map_that_they_last_saw(club):
    tab = Tab(club.browser, f"/{club.path}map/generate/").press("Preview").press("Try another")
    seen = tab.text
    tab.press("Use this map")
    assert len(names(the_map(club))) == 12
    assert all(name in seen for name in names(the_map(club)))


def test_the_history_says_what_changed_and_why(club):
    red, blue = club.enlist("", "")
    ford = club.territory("The Ford", holder=blue)
    battle = club.battle(red, blue, territory=ford)
    club.battle(red, blue, "draw", territory=ford)

    tab = Tab(red.browser, f"/{club.path}map/?step=2")
    assert f"{red.name} won, and took The Ford from {blue.name}." in tab.text
    for link in (f"/battles/{battle['id']}/", "?step=1#map", "?step=3#map"):
        assert f'href="{link}"' in tab.html
    steps = club.api.get(f"{club.path}map/history/")["results"]
    assert [step["turns"][0]["outcome"] for step in steps] == ["given", "taken", "unchanged"]
    assert the_map(club, step=1)["territories"][0]["holder"] == blue.id
    with refused(404):
        the_map(club, step=4)
    assert red.browser.get(f"/{club.path}map/?step=x").status_code == 404


def test_names_stay_text(club):
    (force,) = club.enlist("")
    force.api.patch(force.path, name="<i>Lads</i>")
    club.territory("<u>Ford", neighbours=[club.territory('"><s>Hill', holder=force)])
    tab = Tab(club.browser, f"/{club.path}map/")
    assert not any(markup in tab.html for markup in ("<i>Lads", "<u>", "<s>"))
    assert 'Next to "><s>Hill.' in tab.text


def test_a_drawing_takes_two_queries_and_marks_every_holder_apart(club, django_assert_num_queries):
    for number, force in enumerate(club.enlist(*[""] * 3)):
        force.api.patch(force.path, name="The A" + "!" * number)
    generate(club, size=60, home_ground=True)
    war = club.war
    with django_assert_num_queries(2):
        drawing = drawing_of(club.campaign, war)
        assert drawing.picture.count("<a href") == drawing.list_items.count("<li>") == 60
    assert len({side.mark for side, _ in drawing.map.holdings()}) == 3


def test_a_second_tab_is_told_of_the_map_that_it_would_replace(club):
    first, second = (Tab(club.browser, f"/{club.path}map/generate/") for _ in range(2))
    second.press("Preview")
    first.press("Preview").press("Use this map")
    made = the_map(club)
    second.press("Use this map")
    assert "It replaces today’s map of 12." in second.text
    assert the_map(club) == made
