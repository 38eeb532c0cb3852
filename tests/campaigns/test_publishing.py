"""Publishing opens what happened. Reasons and requests stay with members."""

from tests.world import World

REASON = "Betweenus"


def leaks(world, person, urls):
    """Those of the addresses where the person reads the reason."""
    answers = {url: world.client(person, url.startswith("/api/")).get(url) for url in urls}
    return [url for url in urls if REASON.encode() in answers[url].content]


def test_a_stranger_reads_no_reason_anywhere(db):
    world = World()
    club = world.club
    force = world.force
    event = world.event
    hero = f"cards/{world.values['cards']}/"
    club.api.post(f"{force.path}adjustments/", requisition_points=1, reason=REASON)
    club.api.post(f"{hero}adjustments/", xp=1, pending_honours=1, reason=REASON)
    club.api.post(f"{club.path}undo/")
    club.api.post(f"{hero}adjustments/", xp=2, pending_honours=1, reason=REASON)
    club.api.post(f"{force.path}cards/", name="Too big", points=5000, override=REASON)
    battle = club.api.get(f"battles/{world.values['battles']}/")
    world.rival.api.post(f"sides/{battle['sides'][1]['id']}/dispute/", note=REASON)
    force.api.post("correction-requests/", campaign=club.id, fact=battle["id"], note=REASON)
    event.api.post(f"players/{world.values['players']}/hand/", agenda_achieved=1, reason=REASON)
    world.publish()

    entries = [*club.campaign.entries.all(), *event.campaign.entries.all()]
    records = [
        entry.get_absolute_url() for entry in entries if REASON in f"{entry.reason}{entry.payload}"
    ]
    exports = [f"/{force.path}export.{kind}" for kind in ("json", "txt")]
    every_address = [url for _, url in world.urls()]
    assert leaks(world, "outsider", [*every_address, *records, *exports]) == []

    logs = [f"/{club.path}log/", f"/api/v1/{club.path}entries/"]
    with_reasons = [*records, *logs, f"/{hero}", f"/api/v1/{hero}"]
    assert leaks(world, "member", with_reasons) == with_reasons
