"""Checks that only a direct call reaches, as the pages and the API refuse the same people first."""

import pytest
from django.core.exceptions import PermissionDenied

from crusade.models import BattleSide
from crusade.services.battles import reports
from tests.access.audiences import MEMBER, NEWCOMER
from vehicles import services as vehicles
from warledger.access import Actor
from warledger.ledger import archives
from warledger.models import Campaign, Claim
from warledger.people.services import accounts, claims

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("service", "arguments"),
    [
        (accounts.allow_campaigns, {"account": None, "allowed": True}),
        (accounts.create_token, {"name": "A script"}),
        (accounts.delete, {"password": "A guess"}),
        (claims.ask, {"token": "guess", "name": "Late"}),
        (claims.withdraw, {"claim": None}),
        (vehicles.create_roster, {"name": "A column"}),
    ],
)
def test_a_visitor_is_told_to_sign_in(service, arguments):
    with pytest.raises(PermissionDenied, match="Sign in first"):
        service(actor=Actor(), **arguments)


def test_only_its_maker_withdraws_a_claim(world):
    claim = Claim.objects.get()
    claims.withdraw(actor=Actor(world.accounts[MEMBER]), claim=claim)
    assert Claim.objects.exists()
    claims.withdraw(actor=Actor(world.accounts[NEWCOMER]), claim=claim)
    assert not Claim.objects.exists()


def test_a_restored_campaign_goes_only_to_someone_who_may_start_one(world):
    campaign = Campaign.objects.get(pk=world.ids["elsewhere"])
    with pytest.raises(PermissionDenied):
        archives.hand_over(actor=Actor(world.accounts[MEMBER]), campaign=campaign)


def test_nobody_previews_the_report_of_another(world):
    side = BattleSide.objects.get(pk=world.ids["side"])
    report = reports.Report(result="win")
    with pytest.raises(PermissionDenied):
        reports.preview(actor=Actor(world.accounts[MEMBER]), side=side, report=report)
