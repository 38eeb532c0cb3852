"""Adding, serving and removing pictures, and what becomes of them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.clients import Api, refused, text_of
from tests.dominatus.event import Event
from tests.photos import JPEG, PHOTO, give_picture, upload
from warledger.models import Campaign, Picture, PictureFile
from warledger.pictures import limits
from warledger.pictures.api import views


@pytest.fixture
def unconverted(monkeypatch):
    """Skips the converter. Gives how deep in transactions each reading of a photo was."""
    depths = []

    def read_photo(file):
        depths.append(len(connection.atomic_blocks))
        return PHOTO

    monkeypatch.setattr(views, "read_photo", read_photo)
    return depths


def test_a_card_lists_its_picture_whose_url_takes_a_token(force):
    squad = force.add()
    picture = upload(force.api, squad.path, caption="Freshly painted")
    assert squad.pictures == [picture]

    token = force.api.post("tokens/", name="Script")["token"]
    for url in (picture["url"], picture["small_url"]):
        answer = Client().get(url, headers={"Authorization": f"Bearer {token}"})
        assert (answer["Content-Type"], answer.content[:2]) == ("image/jpeg", JPEG[:2])
        assert answer["Cache-Control"] == "private, no-cache"
        assert answer["X-Content-Type-Options"] == "nosniff"
    assert Client().get(url, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_kept_copy_is_good_only_while_the_reader_may_see_it(club):
    url = give_picture(club.campaign, "campaign", club.id).get_absolute_url()
    club.api.patch(club.path, published=True)
    kept = {"If-None-Match": Client().get(url)["ETag"]}
    with CaptureQueriesContext(connection) as queries:
        assert Client().get(url, headers=kept).status_code == 304
    assert len(queries) == 1

    club.api.patch(club.path, published=False)
    assert Client().get(url, headers=kept).status_code == 404
    club.api.delete(url.removeprefix("/"))
    assert club.browser.get(url, headers=kept).status_code == 404
    assert not PictureFile.objects.exists()
    assert not Campaign.objects.get(pk=club.id).has_pictures


def test_a_photo_is_read_once_before_its_transaction_and_only_for_its_player(force, unconverted):
    with refused(403):
        upload(force.club.force().api, force.path)
    assert upload(force.api, force.path, key="a") == upload(force.api, force.path, key="a")
    assert unconverted == [len(connection.atomic_blocks)]
    assert len(force.pictures) == 1


def test_a_file_of_the_largest_size_passes_the_request_limit(force):
    assert upload(force.api, force.path, JPEG.ljust(limits.MAX_BYTES, b"\0"))["width"] == 60


def test_the_quota_counts_a_replaced_map_once(club, settings, unconverted):
    settings.PICTURE_QUOTA_MB = 1.5 * PHOTO.size / limits.MB
    upload(club.api, f"{club.path}map/")
    replacement = upload(club.api, f"{club.path}map/")
    assert club.api.all("pictures/", kind="map") == [replacement]
    with refused("picture-quota"):
        upload(club.api, club.path)
    club.api.delete(f"pictures/{replacement['id']}/")
    upload(club.api, club.path)


@pytest.mark.parametrize("limit", ["MAX_OF_ONE_SUBJECT", "MAX_IN_A_CAMPAIGN"])
def test_pictures_are_counted(force, monkeypatch, unconverted, limit):
    monkeypatch.setattr(limits, limit, 1)
    upload(force.api, force.path)
    with refused("picture-quota"):
        upload(force.api, force.path)


def test_a_player_may_remove_what_an_officer_added_to_their_force(club, force, unconverted):
    force.api.delete(f"pictures/{upload(club.api, force.path)['id']}/")
    assert force.pictures == []


def test_a_page_says_why_a_file_is_refused(club, force):
    url = f"/{club.path}pictures/force/{force.id}/"
    answer = force.browser.post(url, {"file": SimpleUploadedFile("list.jpg", b"Boyz")})
    assert "not a JPEG, PNG or WebP" in text_of(answer)


def test_pictures_leave_with_a_voided_battle_and_return_with_it(club, force, unconverted):
    battle = club.record(force.side(), club.force().side(result="loss"))
    picture = upload(force.api, f"battles/{battle['id']}/")
    pages = [f"/{club.path}chronicle/", f"/{club.path}pictures/", f"/battles/{battle['id']}/"]

    def shown():
        return {picture["id"] in text_of(force.browser.get(page)) for page in pages}

    assert shown() == {True}
    recorded = club.campaign.entries.last().action
    club.void(battle)
    assert shown() == {False}
    assert picture["id"] in text_of(club.browser.get(f"/{club.path}pictures/"))
    with refused(404):
        upload(force.api, f"battles/{battle['id']}/")
    club.api.post(
        f"{club.path}facts/{battle['id']}/restore/", action=recorded, reason="It did count"
    )
    assert shown() == {True}


def test_a_merge_keeps_the_pictures_of_both_reports(club, force):
    rival = club.force()
    report = {"campaign": club.id, "points_limit": 1000}
    lost = {"force": rival.id, "result": "loss"}
    won = {"force": force.id, "result": "win"}
    earlier = force.api.post("battles/", report, sides=[force.side(force.add()), lost])
    later = rival.api.post("battles/", report, sides=[rival.side(rival.add(), result="loss"), won])
    give_picture(club.campaign, "battle", later["id"])
    rival.api.post(f"battles/{later['id']}/merge/")
    assert len(club.api.get(f"battles/{earlier['id']}/")["pictures"]) == 1


def test_a_battle_that_is_called_off_takes_its_pictures(club, force):
    planned = force.api.post("battles/planned/", force=force.id, guest="Ann", points_limit=500)
    give_picture(club.campaign, "battle", planned["id"])
    force.api.delete(f"battles/{planned['id']}/")
    assert not Picture.objects.exists()


def test_the_next_season_copies_all_but_the_pictures_of_battles(club, force):
    squad = force.add()
    battle = club.record(force.side(), club.force().side(result="loss"))
    subjects = {"campaign": club.id, "map": club.id, "force": force.id, "card": squad.id}
    for kind, subject in (subjects | {"battle": battle["id"]}).items():
        give_picture(club.campaign, kind, subject)
    season = club.api.post(f"{club.path}next-season/", name="Next", carry_over=True, override="Go")
    club.api.delete(club.path)

    carried = {picture["kind"]: picture for picture in club.api.all("pictures/")}
    assert carried.keys() == subjects.keys()
    assert carried["map"]["subject"] == season["id"]
    assert club.api.get(f"cards/{carried['card']['subject']}/")["pictures"] == [carried["card"]]
    assert club.browser.get(carried["card"]["url"]).content == JPEG


def test_a_dominatus_game_shows_its_picture_in_the_chronicle(db, unconverted):
    event = Event(2)
    event.begin()
    game = f"games/{event.pair()['games'][0]['id']}/"
    picture = upload(event.api, game)
    assert event.api.get(game)["pictures"] == [picture]
    for page in (game, f"{event.path}war/"):
        assert picture["id"] in text_of(event.browser.get(f"/{page}"))
    with refused(404):
        upload(event.api, f"{event.path}map/")


def test_more_pictures_take_no_more_queries(club, force):
    rival = club.force()
    pages = [force.path, f"{force.path}print/cards/", f"{club.path}pictures/"]
    pages += [f"{club.path}chronicle/", "api/v1/battles/"]

    def illustrate():
        give_picture(club.campaign, "card", force.add().id)
        battle = club.record(force.side(), rival.side(result="loss"))
        give_picture(club.campaign, "battle", battle["id"])

    def queries_of(page):
        client = Api(force.row.seat.account).client if "api" in page else force.browser
        client.get(f"/{page}")
        with CaptureQueriesContext(connection) as queries:
            assert "/pictures/" in text_of(client.get(f"/{page}"))
        return len(queries)

    illustrate()
    before = list(map(queries_of, pages))
    illustrate()
    assert list(map(queries_of, pages)) == before
