"""Factories go through the services, so a test's rows are made as a user's are.

Each factory's `model` is a function that calls a service, and its fields are that function's
arguments: `ForceFactory(faction="Orks")` also makes a seat, a campaign and their accounts.
"""

import factory

from crusade.services import cards, forces
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.models import Account
from warledger.people.services import accounts, seats

PASSWORD = "correct-horse-9"


def officer_of(campaign):
    return Actor(seat=campaign.seats.filter(is_officer=True).first())


def _register(username, may_create_campaigns):
    account = Account(username=username, may_create_campaigns=may_create_campaigns)
    account.set_password(PASSWORD)
    return accounts.register(account=account)


def _start(officer, **details):
    return campaigns.start(actor=Actor(officer), **details)


def _seat(campaign, name, account):
    username = account.username if account else ""
    return seats.add(actor=officer_of(campaign), campaign=campaign, name=name, username=username)


def _found(seat, **details):
    return forces.found(actor=Actor(seat=seat), seat=seat, **details).row


def _enlist(force, name, **details):
    profile = cards.tidy_profile(details)
    return cards.add(actor=Actor(seat=force.seat), force=force, name=name, profile=profile).row


class AccountFactory(factory.Factory):
    class Meta:
        model = _register

    username = factory.Sequence("user{}".format)
    may_create_campaigns = True


class CampaignFactory(factory.Factory):
    class Meta:
        model = _start

    officer = factory.SubFactory(AccountFactory)
    name = factory.Sequence("Campaign {}".format)
    system = "crusade"


class SeatFactory(factory.Factory):
    class Meta:
        model = _seat

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Player {}".format)
    account = factory.SubFactory(AccountFactory, may_create_campaigns=False)


class ForceFactory(factory.Factory):
    class Meta:
        model = _found

    seat = factory.SubFactory(SeatFactory)
    name = factory.Sequence("Force {}".format)
    faction = "Space Marines"


class CardFactory(factory.Factory):
    class Meta:
        model = _enlist

    force = factory.SubFactory(ForceFactory)
    name = factory.Sequence("Unit {}".format)
    datasheet = factory.SelfAttribute("name")
    points = 50
    keywords = ("INFANTRY",)
