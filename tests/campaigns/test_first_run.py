"""What home offers to someone who has no campaign yet."""

import pytest
from django.test import Client

from tests.clients import Api
from tests.factories import AccountFactory, CampaignFactory
from tests.tabs import Tab
from warledger.campaigns import tasks
from warledger.campaigns.services import samples
from warledger.models import Campaign


@pytest.fixture
def host(db):
    return AccountFactory()


def home_of(account):
    client = Client()
    client.force_login(account)
    return Tab(client, "/")


def test_the_host_loads_the_samples_with_one_tap_and_a_second_adds_none(host):
    home = home_of(host)
    other_tab = home_of(host)
    assert "Start your campaign" in home.text

    home.press("Look at a sample")
    other_tab.press("Look at a sample")
    assert "The Salt Harbours" in home.text
    assert Campaign.objects.earliest("created").territories.exists()
    games = ["crusade", "crusade", "dominatus"]
    assert sorted(host.seats.values_list("campaign__system", flat=True)) == games

    Campaign.objects.get(system="dominatus").entries.all().delete()
    Campaign.objects.get(system="dominatus").delete()
    loaded = Api(host).post("samples/")["campaigns"]
    assert [campaign["system"] for campaign in loaded] == games
    assert Campaign.objects.count() == 3


def test_each_newcomer_is_offered_what_they_can_do_until_they_have_a_campaign(db, client):
    samples.load_once()
    visitor = Tab(client, "/").text
    assert "one-time link" in visitor
    assert "Look at a sample" in visitor

    host = AccountFactory()
    sample_tasks = tasks.for_seats(host.seats.all())
    assert sample_tasks
    assert not any(task.title in home_of(host).text for task in sample_tasks)
    assert "Sign in to play" in Tab(client, "/").text

    player = home_of(AccountFactory(may_create_campaigns=False)).text
    assert "invitation link" in player
    assert "Look at a sample" in player
    assert "Start your campaign" not in player

    CampaignFactory(officer=host, name="Our own war", published=True)
    for text in (home_of(host).text, Tab(client, "/").text):
        assert "Look at a sample" not in text
        assert text.index("Our own war") < text.index("(sample)")


def test_only_the_host_is_offered_samples_that_are_not_loaded(host):
    assert "sample" not in home_of(AccountFactory()).text
