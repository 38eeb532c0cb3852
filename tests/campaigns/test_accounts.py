import re

import pytest
from rest_framework.test import APIClient

from tests.clients import Api, refused, signed_in, text_of
from tests.factories import PASSWORD, AccountFactory
from warledger.models import Account, Receipt
from warledger.people import links

pytestmark = pytest.mark.django_db


def new_account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_link_makes_the_host_and_then_dies(client):
    link = links.first_account_link()
    assert client.get(link[:-3] + "x/").status_code == 404
    assert (client.get(link).status_code, Account.objects.count()) == (200, 0)
    client.post(link, new_account("first"))
    assert Account.objects.get().is_host
    assert signed_in(None).post(link, new_account("second")).status_code == 404


def test_sign_up_is_closed_until_the_host_opens_it(client, settings):
    settings.OPEN_SIGNUP = True
    assert client.post("/accounts/signup/", new_account("early")).status_code == 404
    AccountFactory()
    client.post("/accounts/signup/", new_account("late"))
    assert not Account.objects.get(username="late").may_create_campaigns
    settings.OPEN_SIGNUP = False
    assert signed_in(None).get("/accounts/signup/").status_code == 404


def test_signing_in(client):
    name = AccountFactory().username
    assert client.post("/accounts/login/", {"login": name, "password": "no"}).status_code == 200
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).url == "/"


def test_an_invitation_seats_one_person_once(club, client):
    link = club.api.post(f"{club.path}seats/", name="A friend")["invitation_url"]
    client.get(link)
    client.post(link, new_account("friend"))
    assert client.post(link).url == f"/{club.path}"
    assert signed_in(None).post(link, new_account("stranger")).status_code == 404
    assert [seat["account"] for seat in club.api.all(f"{club.path}seats/")][1:] == ["friend"]


def test_a_new_link_kills_the_old_one(club, client):
    seat = club.api.post(f"{club.path}seats/", name="A friend")
    renewed = club.api.post(f"seats/{seat['id']}/new-link/")
    assert [client.get(s["invitation_url"]).status_code for s in (seat, renewed)] == [404, 200]


def test_the_host_decides_who_starts_campaigns():
    host = AccountFactory()
    player = AccountFactory(may_create_campaigns=False)
    with refused(403):
        Api(player).post("campaigns/", name="Mine", system="crusade")
    Api(host).patch(f"accounts/{player.username}/", may_create_campaigns=True)
    player.refresh_from_db()
    assert not Api(player).post("campaigns/", name="Mine", system="crusade")["published"]


def test_a_token_is_shown_once_and_works_until_revoked():
    account = AccountFactory()
    browser = signed_in(account)
    made = browser.post("/account/", {"name": "Roster script", "request_key": "k"})
    token = re.search(r'value="(\w{64})" aria-label="New token"', text_of(made))[1]
    assert token not in text_of(browser.get("/account/")) + str(Receipt.objects.get().answer)

    api = APIClient(headers={"Authorization": f"Bearer {token}"})
    assert api.get("/api/v1/campaigns/").status_code == 200
    browser.post(f"/account/tokens/{account.api_tokens.get().pk}/revoke/")
    assert api.get("/api/v1/campaigns/").status_code == 401
