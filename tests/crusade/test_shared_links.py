"""A shared link shows one force to anyone, and nothing once it is dead."""

import logging
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from crusade.models import SharedLink
from tests.clients import Api, refused, text_of
from tests.dominatus.event import Event
from tests.photos import give_picture
from tests.tabs import Tab
from warledger.hosting.logs import Redacting
from warledger.people.links import token_of


def share(force):
    force.club.api.patch(force.club.path, shared_links=True)
    return force.api.post(f"{force.path}shared-link/")["shared_url"]


def tags_of(url):
    page = Client().get(url).content.decode()
    return dict(re.findall(r'<meta (?:name|property)="([^"]+)" content="([^"]*)"', page))


def test_the_officer_allows_it_and_the_player_makes_the_link(club, force):
    with refused("sharing-off"):
        force.api.post(f"{force.path}shared-link/")
    assert "Ask the Crusade officer" in text_of(force.browser.get(f"/{force.path}share/"))

    Tab(club.browser, f"/{club.path}settings/").press("Save", shared_links=True)
    first_tab = Tab(force.browser, f"/{force.path}share/")
    second_tab = Tab(force.browser, f"/{force.path}share/")
    first_tab.press("Make a link")
    url = force.api.get(f"{force.path}shared-link/")["shared_url"]
    second_tab.press("Make a link")
    assert url in text_of(force.browser.get(f"/{force.path}share/"))
    assert force.name in text_of(Client().get(url))


def test_dominatus_has_no_such_setting(db):
    event = Event(players=0)
    assert "shared_links" not in text_of(event.browser.get(f"/{event.path}settings/"))


def test_it_shows_the_force_and_nothing_else_of_the_campaign(club, force):
    rival = club.force(name="Rival host")
    squad = force.add(name="<b>Sentries</b>", traits=[1])
    force.api.patch(force.path, lore="They *never* sleep.")
    club.record(force.side(squad.falls(scar="fatigued")), rival.side(result="loss"))
    url = share(force)

    page = text_of(Client().get(url))
    answer = Api().get(f"shared-forces/{token_of(url)}/")
    assert "<em>never</em>" in page
    assert "&lt;b&gt;Sentries" in page
    (card,) = answer["cards"]
    assert [scar["name"] for scar in card["scars"]] == ["Fatigued"]
    for award in card["honours"] + card["scars"]:
        assert award["name"] in page
    private = [club.id, club.campaign.name, force.id, squad.id, rival.name, force.row.seat.name]
    assert [text for text in private if text in page + str(answer)] == []


def test_it_serves_only_the_pictures_of_the_force_and_its_units(club, force):
    squad = force.add()
    mistake = force.add()
    rival = club.force()
    battle = force.fight(squad.does())
    subjects = [
        ("force", force.id, 200),
        ("card", squad.id, 200),
        ("card", mistake.id, 404),
        ("force", rival.id, 404),
        ("battle", battle["id"], 404),
        ("campaign", club.id, 404),
    ]
    expected = {give_picture(club.campaign, kind, pk).pk: status for kind, pk, status in subjects}
    club.rule_on(mistake.id, "void")
    url = share(force)

    page = text_of(Client().get(url))
    for pk, status in expected.items():
        assert Client().get(f"{url}pictures/{pk}/").status_code == status
        assert (str(pk) in page) == (status == 200)


def test_the_preview_has_whole_addresses_and_the_best_picture(club, force):
    squad = force.add(points=90)
    url = share(force)
    tags = tags_of(url)
    assert (tags["og:title"], tags["og:url"], tags["robots"]) == (force.name, url, "noindex")
    assert "1 unit, 90 points" in tags["og:description"]
    assert (tags["twitter:card"], tags["og:image"]) == (
        "summary",
        "http://testserver/static/icon-512.png",
    )

    for kind, subject in [("card", squad), ("force", force), ("force", force)]:
        picture = give_picture(club.campaign, kind, subject.id)
        tags = tags_of(url)
        assert tags["og:image"] == tags["twitter:image"] == f"{url}pictures/{picture.pk}/"
        assert tags["twitter:card"] == "summary_large_image"


def restore(club, force):
    founding = club.campaign.entries.filter(fact=force.id).first()
    club.rule_on(force.id, "restore", action=founding.action)


def revoke(club, force):
    force.api.delete(f"{force.path}shared-link/")
    yield
    share(force)


def switch_off(club, force):
    club.api.patch(club.path, shared_links=False)
    yield
    club.api.patch(club.path, shared_links=True)


def disband(club, force):
    force.api.delete(force.path)
    yield
    restore(club, force)


def void(club, force):
    club.rule_on(force.id, "void")
    yield
    restore(club, force)


def remove_the_player(club, force):
    club.api.delete(f"seats/{force.row.seat_id}/")
    yield
    club.api.post(f"seats/{force.row.seat_id}/reopen/")


@pytest.mark.parametrize(
    "kill_then_reverse", [revoke, switch_off, disband, void, remove_the_player]
)
def test_a_link_and_its_pictures_die_at_once_and_for_good(club, force, kill_then_reverse):
    picture = give_picture(club.campaign, "force", force.id)
    url = share(force)
    urls = [url, f"/api/v1/shared-forces/{token_of(url)}/", f"{url}pictures/{picture.pk}/"]
    for address in urls:
        response = Client().get(address)
        assert response.status_code == 200
        assert "no-store" in response["Cache-Control"]
        assert response["X-Robots-Tag"] == "noindex"
    as_cached = {"If-None-Match": response["ETag"]}

    def statuses():
        return {Client().get(address, headers=as_cached).status_code for address in urls}

    for _ in kill_then_reverse(club, force):
        assert statuses() == {404}
    assert statuses() == {404}


def test_fetching_it_only_reads_and_takes_no_query_for_a_card(club, force):
    url = share(force)

    def queries_with_another_unit():
        give_picture(club.campaign, "card", force.add().id)
        with CaptureQueriesContext(connection) as queries:
            assert not Client().get(url).cookies
        return [query["sql"].split()[0] for query in queries]

    assert queries_with_another_unit() == queries_with_another_unit() == ["SELECT"] * 3


def test_it_is_in_no_log_archive_or_later_campaign(club, force):
    url = share(force)
    assert token_of(url) not in Redacting().format(logging.makeLogRecord({"msg": url}))
    archive = club.api.get(f"{club.path}archive/")
    link_id = SharedLink.objects.get().pk
    assert link_id.hex not in str(archive).replace("-", "")

    restored = club.api.post("archives/", archive)
    season = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True)
    assert not restored["shared_links"]
    assert not season["shared_links"]
    assert SharedLink.objects.count() == 1
