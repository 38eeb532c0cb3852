from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection

from crusade.models import Colour, OrderOfBattle
from tests.clients import refused
from tests.tabs import Tab


def colours_in(campaign_id):
    return list(OrderOfBattle.objects.filter(campaign=campaign_id).values_list("colour", flat=True))


def test_a_new_force_takes_a_colour_that_nobody_wears(club):
    club.force(colour="blue")
    assert [club.force().colour for _ in range(2)] == ["crimson", "green"]


def test_a_full_palette_is_shared_out_evenly():
    assert Colour.least_used([*Colour.values, "crimson"]) == "blue"


def test_forces_from_a_spreadsheet_differ_too(club, force):
    club.api.post(f"{club.path}sheets/", text="Player,Unit,Points\nAda,Guards,90\nBo,Mob,80\n")
    assert colours_in(club.id) == ["crimson", "blue", "green"]


def test_a_player_picks_a_colour_from_the_palette(club, force):
    Tab(force.browser, f"/{force.path}edit/").press("Save", colour="teal")
    assert force.colour == "teal"
    with refused(400):
        force.api.patch(force.path, colour='red" onclick="')
    assert force.api.patch(force.path, colour="gold")["colour"] == "gold"


def test_the_colour_shows_wherever_the_force_does(club):
    force = club.force(colour="teal")
    force.fight(force.add())
    for page in ("", "standings/", "battles/"):
        assert "swatch teal" in Tab(force.browser, f"/{club.path}{page}").html
    battle = force.fight(force.add())
    for url in (f"/{force.path}", battle["page_url"], f"/{club.path}chronicle/"):
        assert "swatch teal" in Tab(force.browser, url).html
    assert 'polyline class="series-0 teal"' in Tab(force.browser, f"/{club.path}standings/").html
    assert club.api.get(f"{club.path}standings/")["forces"][0]["colour"] == "teal"


def test_colours_are_kept_in_the_next_season_and_in_an_archive(club):
    club.force(colour="teal")
    club.force(colour="pink")
    season = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True)
    assert colours_in(season["id"]) == ["teal", "pink"]

    archive = club.api.get(f"{club.path}archive/")
    assert colours_in(club.api.post("archives/", archive)["id"]) == ["teal", "pink"]

    for force in archive["words"]["forces"]:
        del force["colour"]
    assert colours_in(club.api.post("archives/", archive)["id"]) == ["crimson", "blue"]


def test_the_upgrade_gives_each_campaigns_forces_different_colours(club):
    for _ in range(2):
        club.force(colour="grey")
    migration = import_module("crusade.migrations.0010_army_colours")
    migration.give_out_colours(apps, connection.schema_editor())
    assert colours_in(club.id) == ["crimson", "blue"]


def test_every_colour_has_a_style():
    styles = Path(settings.STATICFILES_DIRS[0], "css/base.css").read_text()
    assert [colour for colour in Colour.values if f".{colour} {{" not in styles] == []
