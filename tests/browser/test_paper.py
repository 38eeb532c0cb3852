"""Prints each paper page to PDF. With SCREENSHOTS set, the files are kept there."""

import io
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.crusade.club import CHARACTER, Club
from tests.dominatus.event import Event
from tests.factories import CardFactory

pytestmark = pytest.mark.django_db(transaction=True)
LONG_NAME = "The Most Venerable and Thrice-Returned Warden of the Seventh Gate of the Long Night"


def printed(phone, url, name, paper="A4"):
    phone.open(url)
    phone.page.emulate_media(media="print")
    colours = "(s => [s.color, s.backgroundColor])(getComputedStyle(document.body))"
    assert phone.page.evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    pdf = phone.page.pdf(format=paper)
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder, f"{name}-{paper}.pdf").write_bytes(pdf)
    phone.page.emulate_media(media="null")
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_everything_prints_whole_in_black_on_white(phones, live_server):
    club = Club()
    club.set(force__supply_limit=2000)
    force = club.force()
    cards = [
        CardFactory(force=force.row, name=f"Squad {n}", keywords=["LASTLINE"]) for n in range(5)
    ]
    hero = force.add(name=LONG_NAME, keywords=[*CHARACTER, "LASTLINE"], xp=51, owed=True)
    for roll in range(1, 7):
        club.api.post(
            f"{hero.path}honours/", kind="trait", table="character", roll=roll, override="A legend"
        )
    for scar in ("fatigued", "battle-weary", "deep-scars"):
        force.fight(hero.falls(scar=scar))
    cards += [CardFactory(force=force.row, keywords=["LASTLINE"]) for _ in range(14)]
    side, _ = club.plan(force, "A guest")
    force.api.put(
        f"{side}muster/", units=[hero.does(), *({"card": card.pk} for card in cards[:11])]
    )
    force.api.put(f"{side}orders/", agendas=["headhunters"])
    event = Event(22, officer=club.officer.account)
    event.begin()
    paired = event.pair()

    officer = phones(live_server.url, club.officer.account, scheme="dark")
    for paper in ("A4", "Letter"):
        pages = printed(officer, f"/{force.path}print/cards/", "cards", paper)
        whole = [(page.count(" pts · "), page.count("LASTLINE")) for page in pages]
        assert [tops for tops, _ in whole] == [ends for _, ends in whole]
        assert sum(tops for tops, _ in whole) == 20
    officer.check("paper")
    assert LONG_NAME in printed(officer, f"/{force.path}print/", "order-of-battle")[0]
    for url, name, top, end, slips in (
        (f"/{side}table/print/", "tally-sheet", " so far", "Marked", 12),
        (f"/rounds/{paired['id']}/print/", "pairings", ", table ", "A draw", 11),
        (f"/{event.path}players/print/", "seats", "Scan this", "invitations", 22),
    ):
        pages = printed(officer, url, name)
        assert [page.count(top) for page in pages] == [page.count(end) for page in pages], name
        assert sum(page.count(top) for page in pages) == slips
