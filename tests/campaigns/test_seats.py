import pytest

from tests.clients import Api, refused, signed_in, text_of
from tests.factories import PASSWORD, AccountFactory, SeatFactory


@pytest.fixture
def linked(club):
    """A force whose player has no account, and a browser that has opened its link."""
    force, browser = (
        club.force(seat=SeatFactory(campaign=club.campaign, account=None)),
        signed_in(None),
    )
    browser.post(link_of(club, force), {"open": ""})
    return force, browser


def link_of(club, force):
    return club.api.get(f"seats/{force.row.seat_id}/")["invitation_url"]


def buy_supply(browser, force):
    return browser.post(f"/{force.path}requisitions/increase-supply-limit/")


def test_pasting_names_twice_adds_each_once(club):
    for _ in range(2):
        club.browser.post(f"/{club.path}players/", {"names": "1. One\r\n\r\n- Two\r\n  two \r\n"})
    assert [seat["name"] for seat in club.api.all(f"{club.path}seats/")][1:] == ["One", "Two"]


def test_a_link_opens_one_seat_only(club, force, linked):
    own, browser = linked
    buy_supply(browser, own)
    assert (own.supply_limit, buy_supply(browser, force).status_code) == (1200, 403)
    for url in (f"/{club.path}players/", "/account/", "/campaigns/new/"):
        assert browser.get(url).status_code == 403
    assert browser.get("/api/v1/campaigns/").status_code == 401


def test_fetching_a_link_opens_nothing(club, linked):
    stranger = signed_in(None)
    stranger.get(link_of(club, linked[0]))
    assert stranger.get(f"/{club.path}").status_code == 404


def test_a_new_link_shuts_out_the_lost_phone(club, linked):
    force, browser = linked
    club.api.post(f"seats/{force.row.seat_id}/new-link/")
    assert browser.get(f"/{club.path}").status_code == buy_supply(browser, force).status_code == 404


def test_an_account_takes_the_seat_with_its_history(club, linked):
    force, browser = linked
    buy_supply(browser, force)
    newcomer = Api(AccountFactory())
    newcomer.post("seats/accept/", invitation_url=link_of(club, force))
    assert newcomer.get(force.path)["supply_limit"] == 1200
    assert browser.get(f"/{club.path}").status_code == 404


def test_a_claim_gives_nothing_until_it_is_approved(club, linked):
    force, join = linked[0], club.api.get(f"{club.path}join-link/")["join_url"]
    claimant, impostor = Api(AccountFactory()), Api(AccountFactory())
    claims = [
        who.post("claims/", join_url=join, name=force.row.seat.name) for who in (claimant, impostor)
    ]
    with refused(404):
        claimant.get(force.path)
    with refused(404):
        impostor.post(f"claims/{claims[1]['id']}/approve/")
    club.api.post(f"claims/{claims[0]['id']}/approve/")
    assert (claimant.get(force.path)["id"], club.api.all("claims/")) == (force.id, [])
    club.api.post(f"{club.path}join-link/")
    with refused(404):
        impostor.post("claims/", join_url=join, name="Anyone")


def test_joining_a_finished_campaign_says_so(club, client):
    join = club.api.get(f"{club.path}join-link/")["join_url"]
    club.api.patch(club.path, frozen=True)
    assert "is finished" in text_of(client.get(join))


def test_a_deputy_corrects_but_cannot_appoint_or_delete(club, force):
    seat, other = f"seats/{force.row.seat_id}/", club.force()
    club.api.post(f"{seat}appoint/", is_officer=True)
    force.api.post(f"{other.path}adjustments/", requisition_points=1, reason="Painted")
    with refused(403):
        force.api.post(f"seats/{other.row.seat_id}/appoint/", is_officer=True)
    with refused(403):
        force.api.delete(club.path)
    with refused("last-officer"):
        force.api.delete(f"seats/{club.officer.pk}/")
    club.api.post(f"{seat}hand-over/")
    force.api.delete(f"seats/{club.officer.pk}/")
    with refused(404):
        club.api.get(club.path)


def test_the_log_says_who_typed_what_for_whom(club, force):
    club.api.post("battles/", force.against_guest(force.add()))
    assert f"{club.officer} for {force.row.seat}" in text_of(force.browser.get(f"/{club.path}log/"))


@pytest.mark.parametrize("leaving", ["removed", "deleted"])
def test_an_opponent_keeps_their_games(club, force, leaving):
    rival = club.force()
    battle = club.record(force.side(force.add()), rival.side(rival.add(), result="loss"))
    if leaving == "removed":
        club.api.delete(f"seats/{rival.row.seat_id}/")
    else:
        deletion = f"accounts/{rival.row.seat.account.username}/deletion/"
        with refused("wrong-password"):
            rival.api.post(deletion, password="guess")
        rival.api.post(deletion, password=PASSWORD, key="once")
    assert force.api.get(f"battles/{battle['id']}/")["sides"] == battle["sides"]
    assert (force.wins, rival.losses, club.differences()) == (1, 1, [])


def test_a_chief_hands_over_before_deleting_their_account(club):
    chief = AccountFactory()
    Api(chief).post("campaigns/", name="Mine", system="crusade")
    with refused("last-officer"):
        Api(chief).post(f"accounts/{chief.username}/deletion/", password=PASSWORD)


def test_the_host_gives_a_password_link_that_works_once(club, force, client):
    name = force.row.seat.account.username
    with refused(403):
        force.api.get(f"accounts/{name}/reset-link/")
    link = club.api.get(f"accounts/{name}/reset-link/")["reset_url"]
    form = client.get(link).url
    client.post(form, {"new_password1": "another-horse-7", "new_password2": "another-horse-7"})
    assert signed_in(None).login(username=name, password="another-horse-7")
    assert "has been used" in text_of(signed_in(None).get(link))
