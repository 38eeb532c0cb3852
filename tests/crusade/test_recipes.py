"""Catches a place that was forgotten in adding a fact or a requisition, where mypy cannot."""

from typing import get_args

from crusade.api.requisitions import PurchaseSerializer
from crusade.engine import facts
from crusade.engine.rules import book
from crusade.pages.requisitions import FORMS
from tests.crusade.club import Club
from tests.tabs import Tab
from warledger.core.facts import Fact


def kinds_of(shape):
    """The classes under a class that give a `kind` of their own."""
    for subclass in shape.__subclasses__():
        if not subclass.model_fields["kind"].is_required():
            yield subclass
        yield from kinds_of(subclass)


def test_every_fact_can_be_read_back():
    ours = {shape for shape in kinds_of(Fact) if shape.__module__.startswith("crusade.")}
    assert ours == set(get_args(facts.CrusadeFact))


def test_every_fact_reaches_the_fold_of_a_single_force():
    about_no_force = {
        shape for shape in get_args(facts.CrusadeFact) if not issubclass(shape, facts.ForceFact)
    }
    about_a_battle = {facts.BattleFought, facts.BattleCalledOff}
    for_no_force = {facts.ArchiveDownloaded, *get_args(facts.WarOnly)}
    assert about_no_force - about_a_battle - for_no_force == set(get_args(facts.CampaignWide))


def test_every_purchase_is_in_the_book_and_has_a_form():
    assert facts.CARD_PURCHASES.keys() <= book().requisition.keys()
    assert facts.CARD_PURCHASES.keys() == FORMS.keys()


def test_a_requisition_that_only_pays_its_reward_needs_only_data(db):
    club = Club()
    rules = club.campaign.rules
    darning = {"id": "sock-darning", "name": "Sock Darning", "rp": 2, "reward": {"xp": 3}}
    rules["requisitions"]["sock_darning"] = darning
    club.campaign.rules = rules
    club.campaign.save(update_fields=["rules_copy"])
    force = club.force()
    squad = force.add()
    force.buy("sock-darning", squad)
    Tab(force.browser, f"/{squad.path}requisitions/sock-darning/").press("Buy for 2 RP")
    assert (squad.xp, force.requisition_points, club.differences()) == (6, 1, [])


def test_the_api_takes_every_detail_of_every_purchase():
    details = {name for shape in facts.CARD_PURCHASES.values() for name in shape.model_fields}
    # The service works this one out.
    assert details - set(PurchaseSerializer().fields) == {"in_place_of_honour"}
