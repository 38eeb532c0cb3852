"""A mission for anyone, and a game of it outside any campaign. Its id is its secret link."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from dominatus.engine import facts, missions
from dominatus.engine.cards import deck
from dominatus.engine.missions import Setup
from dominatus.engine.upgrades import require_allowed
from dominatus.models import ScoreSheet
from dominatus.services.sheets import Sheet
from warledger.core.facts import Refused
from warledger.core.taps import Tap

LIFETIME = timedelta(days=7)
MOST_GAMES = 5_000


def generate(asked: Setup, seed: str = "") -> Setup:
    """The same set-up, with whatever it leaves to chance rolled. A seed gives the same rolls."""

    def chance(purpose: str, options: Sequence[str]) -> str:
        return Random(f"{seed}:{purpose}" if seed else None).choice(options)

    battlefield = asked.battlefield or missions.Battlefield()
    battlefield = missions.roll_battlefield(battlefield, asked, chance)
    location = missions.roll_location(asked.location, asked.phase, chance)
    return Setup(sides=asked.sides, phase=asked.phase, location=location, battlefield=battlefield)


def begin(asked: Setup, seed: str = "") -> Sheet:
    """Store a new game, and delete those that have expired."""
    setup = generate(asked, seed)
    now = timezone.now()
    ScoreSheet.objects.filter(expires__lte=now).delete()
    if ScoreSheet.objects.filter(game=None).count() >= MOST_GAMES:
        raise Refused.outright(
            "too-many-games", "This site has reached its limit of one-off games. Try again later."
        )
    row = ScoreSheet.objects.create(setup=setup.model_dump(mode="json"), expires=now + LIFETIME)
    return Sheet(row, setup, deck().numbers)


def find(secret: UUID, lock: bool = False) -> Sheet:
    rows = ScoreSheet.objects.select_for_update() if lock else ScoreSheet.objects.all()
    row = get_object_or_404(rows, pk=secret, expires__gt=timezone.now())
    return Sheet(row, Setup.model_validate(row.setup), deck().numbers)


@contextmanager
def _changing(secret: UUID) -> Iterator[Sheet]:
    with transaction.atomic():
        yield find(secret, lock=True)


def tap(*, secret: UUID, sent: Sequence[Tap]) -> Sheet:
    with _changing(secret) as sheet:
        sheet.save_taps(sent)
        return sheet


def give_upgrades(*, secret: UUID, side: int, upgrades: Sequence[Mapping[str, Any]]) -> Sheet:
    """A visitor vouches for their own stash, and for each model being a CHARACTER."""
    given = [_given(upgrade) for upgrade in upgrades]
    with _changing(secret) as sheet:
        require_allowed(given, deck().upgrade, sheet.setup.upgrades_allowed(sheet.numbers))
        stored_side = sheet.row.setup["sides"][side]
        stored_side["upgrades"] = [upgrade.model_dump(mode="json") for upgrade in given]
        sheet.row.revision += 1
        sheet.row.save(update_fields=["setup", "revision"])
    return find(secret)


def _given(upgrade: Mapping[str, Any]) -> facts.Given:
    added = [keyword.upper() for keyword in upgrade.get("keywords", ())]
    return facts.Given(card=upgrade["card"], unit=upgrade["unit"], keywords=("CHARACTER", *added))
