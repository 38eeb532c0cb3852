"""The Rules page, with its books and codexes."""

from crusade.packs import contents
from tests.crusade.club import Club
from tests.tabs import Tab


def test_it_shows_each_codex_in_play_and_no_other(db):
    club = Club(codexes=True)
    assert "Stompin’ points" not in Tab(club.browser, f"/{club.path}rules/").text
    club.force(faction="Orks")
    text = Tab(club.browser, f"/{club.path}rules/").text
    assert "Book: Club tables" in text
    assert "Stompin’ points" in text
    assert "What the source has lost" in text


def test_a_search_needs_no_script(club):
    tab = Tab(club.browser, f"/{club.path}rules/").press("Find", q="SUPPLY limit")
    assert "Increase Supply Limit Worked out" in tab.text
    assert "Fatigued" not in tab.text
    assert "No rule here has “<b>zzz”" in tab.press("Find", q="<b>zzz").text


def test_every_pack_shows_all_its_entries_to_anyone(client, db):
    for pack in contents.every_pack():
        text = Tab(client, f"/rules/{pack.id}/").text
        held = contents.of_pack(pack.id)
        entries = held.awards + held.agendas + held.requisitions + held.actions + held.missions
        assert [entry.name for entry in entries if entry.name not in text] == []
    assert client.get("/rules/squats/").status_code == 404
