"""An illustrated campaign comes back from its zip, however that was saved, or not at all."""

import json
from functools import cache
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.campaigns.test_archives import a_dominatus_event
from warledger.models import Campaign, Picture, PictureFile
from warledger.pictures import limits, services
from warledger.pictures.photos import read_photo
from warledger.pictures.zips import photos

FIRST = "pictures/0001-campaign.jpg"
FIRST_SMALL = "pictures/small/0001-campaign.jpg"
PLACE = b"12 Hive Street"


def image(image_format="JPEG", mode="RGB", size=(640, 400), **options):
    file = BytesIO()
    Image.effect_noise(size, 40).convert(mode).save(file, image_format, **options)
    return file.getvalue()


@cache
def photo(transparent=False):
    source = BytesIO()
    picture = Image.effect_noise((640, 400), 40).convert("RGBA")
    picture.putalpha(128 if transparent else 255)
    picture.save(source, "PNG")
    return read_photo(source)


def illustrate(club, kind="campaign", subject=None, *, transparent=False):
    subject = subject or club.campaign.pk
    seat = club.campaign.seats.get(is_chief=True)
    services.store(club.campaign, kind, subject, photo(transparent), seat=seat, caption="Ûthar 🛡")


def download(club):
    path = f"/api/v1/{club.path}archive/zip/"
    return club.api.client.get(path, headers={"Accept": "application/zip"}).getvalue()


def send(club, content, content_type="application/zip"):
    return club.api.client.post("/api/v1/archives/", content, content_type=content_type)


def restore(club, content, content_type="application/zip"):
    answer = send(club, content, content_type)
    assert answer.status_code == 201, answer.text
    return Campaign.objects.get(pk=answer.json()["id"])


def unzipped(content):
    with ZipFile(BytesIO(content)) as zip_file:
        return {name: zip_file.read(name) for name in zip_file.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as zip_file:
        for name, content in files.items():
            zip_file.writestr(name, content)
    return file.getvalue()


def pictures_of(campaign):
    columns = ["kind", "caption", "seat__name", "created", "content_type", "width", "height"]
    return list(campaign.pictures.values_list(*columns, "size", "file__display", "file__small"))


@pytest.fixture
def files(club):
    illustrate(club)
    return unzipped(download(club))


def test_pictures_follow_their_subjects_unchanged_at_a_full_quota(club, force, monkeypatch):
    card = force.add()
    battle = force.fight(card)
    illustrate(club)
    illustrate(club, "map", transparent=True)
    illustrate(club, "force", force.id)
    illustrate(club, "card", card.id)
    illustrate(club, "battle", battle["id"])
    monkeypatch.setattr(services, "quota", lambda: 4 * photo().size + photo(True).size)
    monkeypatch.setattr(photos, "CHECKED_AT_ONCE", 3)

    assert f"/{club.path}archive/zip/" in club.browser.get(f"/{club.path}desk/").text
    content = club.browser.get(f"/{club.path}archive/zip/").getvalue()
    assert unzipped(content)["archive.json"] == club.browser.get(f"/{club.path}archive/").content
    club.browser.post("/archives/", {"file": SimpleUploadedFile("misnamed.json", content)})
    copy = Campaign.objects.exclude(pk=club.id).get()
    assert (copy.has_pictures, pictures_of(copy)) == (True, pictures_of(club.campaign))
    new_force = copy.forces.get()
    subjects = [copy, copy, new_force, new_force.cards.get(), copy.battles.get()]
    assert [picture.subject for picture in copy.pictures.all()] == [row.pk for row in subjects]


def test_a_picture_follows_an_events_game(db):
    event = a_dominatus_event()
    game = next(
        game for game in event.api.all("games/", campaign=event.id) if game["sides"][0]["result"]
    )
    illustrate(event, "battle", game["id"])
    subject = restore(event, download(event)).pictures.get().subject
    sides = event.api.get(f"games/{subject}/")["sides"]
    assert str(subject) != game["id"]
    assert [side["name"] for side in sides] == [side["name"] for side in game["sides"]]


def test_a_zip_that_holds_secrets_leaves_a_line_in_the_log(club, force):
    own_side = force.side(force.add()) | {"agendas": ["headhunters"]}
    sides = [own_side, {"force": club.force().id, "result": "loss"}]
    force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    download(club)
    assert club.campaign.entries.filter(summary__startswith="Downloaded the archive").count() == 1


def by_macos(files):
    inside = {f"Our war/{name}": content for name, content in files.items()}
    shadows = {"__MACOSX/Our war/._archive.json": b"\0", "Our war/.DS_Store": b"\0"}
    return {"Our war/": b""} | shadows | inside


def by_windows(files):
    edited = files["pictures.json"].decode().replace("\n", "\r\n").encode("utf-8-sig")
    files = files | {"pictures.json": edited, "pictures/Thumbs.db": b"\0"}
    return {f"Krieg Ü/{name}".replace("/", "\\"): content for name, content in files.items()}


@pytest.mark.parametrize(
    ("save", "content_type"),
    [(by_macos, "application/x-www-form-urlencoded"), (by_windows, "application/x-zip-compressed")],
)
def test_a_zip_opens_as_people_zip_it_again(club, files, save, content_type):
    copy = restore(club, zipped(save(files)), content_type)
    assert pictures_of(copy) == pictures_of(club.campaign)


def test_a_document_zipped_alone_opens(club, files):
    copy = restore(club, zipped({"our-war.json": files["archive.json"]}), "application/json")
    assert (copy.name, copy.has_pictures) == (club.campaign.name, False)


@pytest.mark.parametrize(
    "change",
    [
        lambda stored: stored + PLACE,
        lambda stored: stored[:-2] + b"\xff\xfe\x00\x10" + PLACE + stored[-2:],
        lambda stored: image(comment=PLACE),
        lambda stored: image("WEBP", xmp=PLACE),
        lambda stored: image(size=(2000, 100)),
    ],
)
def test_a_changed_picture_is_treated_as_an_upload(club, files, change):
    copy = restore(club, zipped(files | {FIRST: change(files[FIRST])}))
    picture = copy.pictures.get()
    assert PLACE not in bytes(picture.file.display)
    assert picture.width <= limits.DISPLAY_SIDE


def test_a_false_small_size_is_made_again(club, files):
    copy = restore(club, zipped(files | {FIRST_SMALL: b"<script>"}))
    assert Image.open(BytesIO(copy.pictures.get().file.small)).format == "JPEG"


def without(files, name):
    return zipped({other: content for other, content in files.items() if other != name})


def listing(files, copies=1, **changes):
    (picture,) = json.loads(files["pictures.json"])["pictures"]
    return zipped(files | {"pictures.json": json.dumps({"pictures": [picture | changes] * copies})})


def test_a_subject_keeps_all_the_pictures_that_merging_gave_it(club, files):
    count = limits.MAX_OF_ONE_SUBJECT + 1
    assert restore(club, listing(files, count)).pictures.count() == count


def patched(content, offset, value):
    """With a field of the first directory entry, the document's, overwritten."""
    start = content.index(b"PK\x01\x02") + offset
    return content[:start] + value + content[start + len(value) :]


def a_bomb(files):
    return zipped(files | {"archive.json": b" " * 50_000_001})


REFUSALS = {
    "cut short or damaged": lambda files: zipped(files)[:-30],
    "encrypted": lambda files: patched(zipped(files), 8, b"\1"),
    "unusual way": lambda files: zipped(files, ZIP_BZIP2),
    "over its limit of 50 MB": a_bomb,
    "or damaged. Download": lambda files: patched(a_bomb(files), 24, b"\xff\0\0\0"),
    "25,000 files": lambda files: zipped(dict.fromkeys(map(str, range(25_001)), b""), 0),
    "holds no archive.json": lambda files: without(files, "archive.json"),
    "exactly one": lambda files: zipped(files | {"old/archive.json": b"{}"}),
    "lacks “pictures.json”": lambda files: without(files, "pictures.json"),
    f"lacks “{FIRST}”": lambda files: without(files, FIRST),
    "lacks “../elsewhere.jpg”": lambda files: listing(files, file="../elsewhere.jpg"),
    "not a JPEG, PNG or WebP": lambda files: zipped(files | {FIRST: b"<svg/>"}),
    "picture is damaged": lambda files: zipped(files | {FIRST: files[FIRST][:5000]}),
    "cannot be read as JSON": lambda files: zipped(files | {"pictures.json": b"[" * 5000}),
    "In pictures.json": lambda files: listing(files, caption="a\0b"),
    "does not fit its kind": lambda files: listing(files, kind="card"),
    "more than one picture of the map": lambda files: listing(files, 2, kind="map"),
    "quota of 200 MB": lambda files: listing(files, 5000),
}


def test_a_bad_zip_is_refused_by_name_and_leaves_nothing(club, files):
    for said, damage in REFUSALS.items():
        (error,) = send(club, damage(files)).json()["errors"]
        assert (error["code"], said in error["detail"]) == ("bad-archive", True), error["detail"]
        assert [table.objects.count() for table in (Campaign, Picture, PictureFile)] == [1, 1, 1]


def test_pictures_stored_before_a_refusal_are_discarded(club, monkeypatch):
    illustrate(club)
    illustrate(club, "map")
    monkeypatch.setattr(photos, "MAX_CONVERTED", 0)
    files = unzipped(download(club)) | {"pictures/0002-map.jpg": image("PNG")}
    assert "were changed after" in send(club, zipped(files)).text
    assert (Campaign.objects.count(), PictureFile.objects.count()) == (1, 2)


def test_only_those_who_may_restore_may_send_a_large_body(club, client):
    large = {"file": SimpleUploadedFile("a.zip", b"PK" + bytes(3_000_000))}
    assert "cut short or damaged" in club.browser.post("/archives/", large).text
    assert client.post("/archives/", CONTENT_LENGTH="3000000").status_code == 413
    assert club.browser.post("/archives/", CONTENT_LENGTH="283000000").status_code == 413
    club.officer.account.may_create_campaigns = False
    assert send(club, bytes(3_000_000)).status_code == 413
