"""The sample campaigns of every game. They are published, and the host is their officer."""

from django.db import transaction

from warledger.access import Actor
from warledger.ledger.games import GAMES
from warledger.models import Campaign
from warledger.people.services import accounts


@transaction.atomic
def load_once() -> None:
    """For the start of a server, which leaves a deleted sample deleted."""
    if not accounts.lock_installation().sample_loaded:
        _play_missing()


def load(*, actor: Actor) -> list[Campaign]:
    """Play any sample that the site lacks. Gives them all, in the order of the games."""
    actor.require_host()
    return _play_missing()


@transaction.atomic
def _play_missing() -> list[Campaign]:
    installation = accounts.lock_installation()
    samples = []
    for system, game in GAMES.items():
        samples += game.samples(list(Campaign.objects.filter(is_sample=True, system=system)))
    accounts.give_samples_to_host()
    installation.sample_loaded = True
    installation.save()
    return samples
