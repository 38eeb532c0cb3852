"""The app's dice. Every roll is stored, so that nobody can ask again for a better one.

A roll is found by its subject (a card) and its purpose (an Out of Action test). It waits until an
occasion (a battle) spends it, and only then does that subject get new dice for that purpose.
"""

import math
import secrets
from collections.abc import Collection, Iterator
from typing import TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from warledger.core.facts import Problem, Refused
from warledger.models import Campaign, Roll

T = TypeVar("T")


def d6() -> int:
    return secrets.randbelow(6) + 1


def die(faces: int) -> int:
    """A D6 or a D3, for a fact that stores the roll at once."""
    return read_as(faces, d6())


def read_as(faces: int, roll: int) -> int:
    """A D6 that has been rolled, as a die with so many faces."""
    return math.ceil(roll * faces / 6)


def rolls(campaign: Campaign, subject: UUID, purpose: str, occasion: UUID) -> Iterator[int]:
    """The dice for a purpose: those already rolled, then new ones. Call it under the lock."""
    roll = _usable([subject], occasion).filter(purpose=purpose).first()
    roll = roll or Roll(campaign=campaign, subject=subject, purpose=purpose)
    yield from list(roll.dice)
    while True:
        roll.dice.append(d6())
        roll.save()
        yield roll.dice[-1]


def in_any_order(things: Collection[T]) -> list[T]:
    return secrets.SystemRandom().sample(list(things), len(things))


def shuffled(campaign: Campaign, subject: UUID, cards: Collection[str]) -> list[str]:
    """A deck's order for one draw, the same each time it is asked for. Call it under the lock."""
    deck = {"campaign": campaign, "subject": subject, "purpose": "shuffle"}
    roll, _ = Roll.objects.get_or_create(**deck, defaults={"dice": in_any_order(cards)})
    return list(roll.dice)


def lots(campaign: Campaign, purpose: str, names: Collection[str]) -> list[str]:
    """An order that no player can foresee, and that a preview and its write both find."""

    def lot(name: str) -> str:
        return salted_hmac("lots", f"{campaign.pk} {purpose} {name}").hexdigest()

    return sorted(names, key=lot)


def already_rolled(subjects: Collection[UUID], occasion: UUID) -> dict[tuple[UUID, str], list[int]]:
    return {(roll.subject, roll.purpose): roll.dice for roll in _usable(subjects, occasion)}


def spend(subjects: Collection[UUID], purposes: Collection[str], occasion: UUID) -> None:
    """Tie waiting dice to the occasion that used them, so that the next one gets its own."""
    waiting = Roll.objects.filter(subject__in=subjects, purpose__in=purposes, occasion=None)
    waiting.update(occasion=occasion)


def release(occasions: Collection[UUID]) -> None:
    """Let the dice of occasions that never happened wait for the next one."""
    Roll.objects.filter(occasion__in=occasions).update(occasion=None)


def accept_typed(campaign: Campaign, override: str) -> None:
    """Refuse dice that were typed in, if the campaign allows only the app's."""
    if campaign.app_dice_only and not override:
        raise Refused([Problem("app-dice-only", "In this campaign the app rolls every die.")])


def _usable(subjects: Collection[UUID], occasion: UUID) -> QuerySet[Roll]:
    """Those that this occasion has used, and those that no occasion has."""
    return Roll.objects.filter(Q(occasion=occasion) | Q(occasion=None), subject__in=subjects)
