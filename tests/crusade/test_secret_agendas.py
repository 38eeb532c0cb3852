"""A half that is reported first does not give its Agendas away."""

import pytest

from tests.clients import Api, refused, signed_in
from tests.factories import AccountFactory
from tests.tabs import Tab


class Game:
    """The rival has reported, with Monstrous Targets. The force has only mustered."""

    def __init__(self, club, force):
        self.club = club
        self.force = force
        self.rival = club.force()
        self.ours, self.theirs = club.plan(force, self.rival)
        self.boyz = self.rival.add()
        force.api.put(f"{self.ours}muster/", units=[force.add().does()])
        self.rival.api.put(f"{self.theirs}muster/", units=[self.boyz.does()])
        self.rival.api.put(f"{self.theirs}orders/", agendas=["monstrous-targets"])
        boyz = self.boyz.does(agendas={"monstrous-targets": {"titanic": 1}})
        self.id = self.rival.api.post(f"{self.theirs}report/", result="win", units=[boyz])["id"]

    def leaks_to(self, account):
        club = self.club
        both = [f"battles/{self.id}/", self.boyz.path, self.rival.path]
        calls = [*both, self.theirs, "battles/", "forces/", f"{club.path}entries/"]
        pages = [*both, f"{club.path}log/", f"{club.path}records/{self.id}/"]
        read = {f"/{path}": Tab(signed_in(account), f"/{path}").text for path in pages}
        if account:
            read |= {path: str(Api(account).get(path)) for path in calls}
        return [path for path, text in read.items() if "monstrous" in text.lower()]


@pytest.fixture
def game(club, force):
    return Game(club, force)


def test_they_are_secret_until_yours_are_chosen(club, force, game):
    account = force.row.seat.account
    club.api.patch(club.path, published=True)
    assert (game.leaks_to(account), game.leaks_to(None)) == ([], [])
    assert "A secret Agenda" in Tab(force.browser, f"/battles/{game.id}/").text
    dry_run = force.api.post(f"{game.ours}report/?dry_run=true", result="loss")
    assert "monstrous" not in str(dry_run).lower()
    known = game.leaks_to(game.rival.row.seat.account)
    assert len(known) == 8
    assert game.leaks_to(club.officer.account) == known

    force.api.put(f"{game.ours}orders/", agendas=["headhunters"])
    assert game.leaks_to(account) == known
    with refused("agendas-revealed"):
        force.api.put(f"{game.ours}orders/", agendas=["critical-objectives"])


def test_reporting_without_any_waives_them_for_good(force, game):
    force.api.post(f"{game.ours}report/", result="loss")
    assert force.api.get(game.theirs)["side"]["agendas"] == ["monstrous-targets"]
    force.undo()
    with refused("agendas-revealed"):
        force.api.put(f"{game.ours}orders/", agendas=["headhunters"])


def test_a_playing_officer_cannot_read_them_in_the_editor(club):
    game = Game(club, club.force(seat=club.officer))
    assert game.leaks_to(club.officer.account) == []
    assert club.browser.get(f"/battles/{game.id}/edit/").status_code == 403
    battle = club.api.get(f"battles/{game.id}/")
    with refused(403):
        club.correct(battle, battle)


def test_a_stranger_reads_no_reasons(club, force, game):
    club.api.patch(club.path, published=True)
    for changed, amounts in ((game.boyz, {"xp": 1}), (game.rival, {"requisition_points": 1})):
        club.api.post(f"{changed.path}adjustments/", amounts, reason="Hush money")
    force.api.post(f"{game.ours}dispute/", note="Hush, we drew")
    calls = [game.boyz.path, game.rival.path, f"battles/{game.id}/"]
    pages = [game.boyz.path, f"{game.rival.path}accounts/", f"battles/{game.id}/"]
    for account, readable in ((force.row.seat.account, True), (AccountFactory(), False)):
        read = [str(Api(account).get(path)) for path in calls]
        read += [Tab(signed_in(account), f"/{path}").text for path in pages]
        assert ["Hush" in text for text in read] == [readable] * 6
