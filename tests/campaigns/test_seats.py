from datetime import timedelta

import pytest
from django.utils import timezone

from tests.clients import Api, refused, signed_in, text_of
from tests.factories import PASSWORD, AccountFactory, SeatFactory
from tests.tabs import Tab
from warledger.models import Seat


@pytest.fixture
def linked(club):
    """A force whose player has no account, and a browser that has opened its link."""
    force = club.force(seat=SeatFactory(campaign=club.campaign, account=None))
    browser = signed_in(None)
    browser.post(link_of(club, force), {"open": ""})
    return force, browser


def link_of(club, force):
    return club.api.get(f"seats/{force.row.seat_id}/")["invitation_url"]


def buy_supply(browser, force):
    url = f"/{force.path}requisitions/increase-supply-limit/"
    shown = browser.get(url)
    return browser.post(
        url, {"apply": shown.context["form"].previewed if shown.status_code == 200 else "any"}
    )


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
    force = linked[0]
    join = club.api.get(f"{club.path}join-link/")["join_url"]
    claimant = Api(AccountFactory())
    impostor = Api(AccountFactory())
    claims = [
        who.post("claims/", join_url=join, name=force.row.seat.name) for who in (claimant, impostor)
    ]
    with refused(404):
        claimant.get(force.path)
    with refused(404):
        impostor.post(f"claims/{claims[1]['id']}/approve/")
    club.api.post(f"claims/{claims[0]['id']}/approve/", override="It is them")
    assert (claimant.get(force.path)["id"], club.api.all("claims/")) == (force.id, [])
    club.api.post(f"{club.path}join-link/")
    with refused(404):
        impostor.post("claims/", join_url=join, name="Anyone")


def test_joining_a_finished_campaign_says_so(club, client):
    join = club.api.get(f"{club.path}join-link/")["join_url"]
    club.api.patch(club.path, frozen=True)
    assert "is finished" in text_of(client.get(join))


def test_a_deputy_corrects_but_cannot_appoint_or_delete(club, force):
    seat = f"seats/{force.row.seat_id}/"
    other = club.force()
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


def test_a_pasted_name_that_has_a_seat_is_named(club):
    tab = Tab(club.browser, f"/{club.path}players/")
    tab.press("Add seats", names="D’Arcy\nd'arcy.\nSecond")
    assert "Seats added: 2. Skipped, because they are already listed: d'arcy." in tab.text


def test_seat_names_differ(club, force):
    seat = f"seats/{force.row.seat_id}/"
    club.api.patch(f"seats/{club.officer.pk}/", name="Rémy")
    for alike in ("RÉMY", "Re\u0301my.", "Ré\u200bmy"):
        with refused("name-taken"):
            force.api.patch(seat, name=alike)
        with refused("name-taken"):
            club.api.post(f"{club.path}seats/", name=alike)
    assert club.api.patch(f"seats/{club.officer.pk}/", name="RÉMY")["name"] == "RÉMY"


def test_names_are_cleaned_on_entry(club):
    assert club.api.post(f"{club.path}seats/", name="Two\n lines\uffff")["name"] == "Two lines"
    with refused("blank"):
        club.api.post(f"{club.path}seats/", name="\u200b\u3164")
    assert club.api.patch(club.path, briefing="One\r\ntwo\uffff")["briefing"] == "One\ntwo"


def claim_on(club, name):
    account = AccountFactory()
    join = club.api.get(f"{club.path}join-link/")["join_url"]
    return account, Api(account).post("claims/", join_url=join, name=name)


def test_the_officer_is_told_that_a_claimed_seat_is_in_use(club, linked):
    force, browser = linked
    _, claim = claim_on(club, force.row.seat.name)
    with refused("seat-in-use"):
        club.api.post(f"claims/{claim['id']}/approve/")
    assert browser.get(f"/{club.path}").status_code == 200
    desk = Tab(club.browser, f"/{club.path}desk/")
    assert "approving locks them out" in desk.text
    assert "has joined" in desk.press("Approve anyway").text


@pytest.mark.parametrize("first", ["Approve", "Decline"])
def test_a_claim_settled_twice_says_so(club, first):
    claim_on(club, "Newcomer")
    one, other = (Tab(club.browser, f"/{club.path}desk/") for _ in range(2))
    one.press(first)
    assert "already been answered" in other.press("Approve").text
    assert club.campaign.seats.filter(name="Newcomer").count() == (first == "Approve")


def test_a_declined_claim_is_told_until_it_is_dismissed(club):
    account, claim = claim_on(club, "Newcomer")
    club.api.delete(f"claims/{claim['id']}/")
    assert [own["declined"] for own in Api(account).all("claims/")] == [True]
    home = Tab(signed_in(account), "/")
    assert "You were not given the seat of Newcomer" in home.text
    assert "Newcomer" not in home.press("Dismiss").text


def test_an_answered_request_is_told_once(club, force):
    asked = force.api.post("correction-requests/", campaign=club.id, fact=force.id, note="Wrong")
    club.api.post(f"correction-requests/{asked['id']}/close/", answer="It is right")
    with refused("already-settled"):
        club.api.post(f"correction-requests/{asked['id']}/close/", answer="Or not")
    assert club.api.all("notices/") == []
    page = Tab(force.browser, f"/{club.path}")
    assert "closed your request “Wrong”: “It is right”" in page.text
    assert "It is right" not in page.press("Got it").text


@pytest.mark.parametrize("by_link", [True, False])
def test_use_keeps_a_sign_in_alive(club, linked, monkeypatch, by_link):
    browser = linked[1] if by_link else club.browser
    now = timezone.now()

    def visit_on(day):
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=day))
        return browser.get(f"/{club.path}").status_code

    assert [visit_on(day) for day in (30, 60, 100, 180, 271)] == [200, 200, 200, 200, 404]
    last_seen = Seat.objects.get(pk=linked[0].row.seat_id).link_opened
    assert (last_seen - now).days >= 179 if by_link else last_seen < now


def test_a_link_player_signs_out(club, linked):
    _, browser = linked
    Tab(browser, "/accounts/logout/").press("Sign out")
    assert browser.get(f"/{club.path}").status_code == 404


def test_a_stale_desk_does_not_approve_a_changed_claim(club):
    SeatFactory(campaign=club.campaign, name="Veteran", account=None)
    account, _ = claim_on(club, "Newcomer")
    desk = Tab(club.browser, f"/{club.path}desk/")
    join = club.api.get(f"{club.path}join-link/")["join_url"]
    Api(account).post("claims/", join_url=join, name="Veteran")
    desk.press("Approve")
    assert not account.seats.exists()


def test_pasted_players_lose_their_numbers_and_two_columns_are_refused(club):
    tab = Tab(club.browser, f"/{club.path}players/")
    tab.press("Add seats", names="Ada\r\n\r\nZoë\tOrks\r\n")
    assert "Line 3 has several columns: “Zoë”, “Orks”." in tab.text

    tab.press("Add seats", names="7\tAda\t\t\r\n\t\t\r\n•\tZoë\r\n2) 8 Ball\r\n\t13\t\r\n")
    seats = club.campaign.seats.exclude(pk=club.officer.pk)
    assert {seat.name for seat in seats} == {"Ada", "Zoë", "8 Ball", "13"}
