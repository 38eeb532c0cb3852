"""A form writes only what its user changed, so a stale page undoes no newer work."""

from tests.tabs import Tab


def teams(club):
    return {force["name"]: force["team"] for force in club.api.all("forces/", campaign=club.id)}


def test_teams_saved_from_two_tabs(club):
    red = club.force(name="Red")
    blue = club.force(name="Blue")
    one, other = (Tab(club.browser, f"/{club.path}teams/") for _ in range(2))
    one.press("Save", {red.id: "Order"})
    other.press("Save", {blue.id: "Ruin"})
    assert teams(club) == {"Red": "Order", "Blue": "Ruin"}


def test_a_team_has_one_spelling(club):
    red = club.force(name="Red")
    blue = club.force(name="Blue")
    club.api.patch(red.path, team="Void-born")
    club.api.patch(blue.path, team="VOID-BORN")
    assert teams(club) == {"Red": "Void-born", "Blue": "Void-born"}
    club.api.patch(blue.path, team="Void-Born")
    assert teams(club) == {"Red": "Void-Born", "Blue": "Void-Born"}


def test_edits_of_different_fields_both_stand(club):
    tab = Tab(club.browser, f"/{club.path}settings/")
    club.api.patch(club.path, published=True, briefing="Newer", time_zone="Asia/Tokyo")
    tab.press("Save", name="Renamed")
    stored = club.api.get(club.path)
    assert [stored[key] for key in ("name", "published", "briefing", "time_zone")] == [
        "Renamed", True, "Newer", "Asia/Tokyo",
    ]  # fmt: skip


def test_edits_of_one_field_are_put_to_the_second_writer(force):
    tab = Tab(force.browser, f"/{force.path}edit/")
    force.api.patch(force.path, lore="Theirs", name="Renamed")
    assert "It now has lore “Theirs”" in tab.press("Save", lore="Mine").text
    tab.press("Save")
    assert (force.lore, force.name) == ("Mine", "Renamed")


def test_a_stale_card_form_leaves_a_newer_price(force):
    unit = force.add(keywords=[], weapons=["Pike", "Shot"])
    tab = Tab(force.browser, f"/{unit.path}edit/")
    force.api.patch(unit.path, points=75, weapons=["Lance"])
    tab.press("Save", keywords=["MOUNTED"], models="0").press("Save", models="2")
    assert unit.points == 75
    assert unit.weapons == ["Lance"]
    assert unit.keywords == ["MOUNTED"]
    assert unit.models == 2


def test_a_stale_freeze_form_does_not_publish_again(club):
    club.api.patch(club.path, published=True)
    tab = Tab(club.browser, f"/{club.path}freeze/")
    club.api.patch(club.path, published=False)
    tab.press("Freeze")
    assert [club.api.get(club.path)[key] for key in ("frozen", "published")] == [True, False]


def test_a_stale_chapter_form_leaves_a_newer_briefing(club):
    chapter = club.api.post(f"{club.path}chapters/", name="One")["id"]
    tab = Tab(club.browser, f"/{club.path}chapters/new/?corrects={chapter}")
    club.api.post(
        f"{club.path}chapters/", name="One", briefing="Newer", corrects=chapter, reason="More"
    )
    tab.press("Preview", name="The First", reason="Its name").press("Apply")
    assert [(c["name"], c["briefing"]) for c in club.api.all(f"{club.path}chapters/")] == [
        ("The First", "Newer")
    ]
