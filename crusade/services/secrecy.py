"""What a reader of a Crusade is not shown.

A side's Agendas are secret until every side has chosen its own, or has reported without any. Its
own player always sees them, and so does an officer who is not one of its opponents. An officer's
reasons and a player's disputes are for the campaign's members. `WarSecrecy` has the war's secrets.

Whatever shows a side, a half or a line of history passes it through `Secrecy` first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from crusade.engine import facts
from crusade.engine.rules import from_copy
from crusade.models import Battle, BattleSide, rules_of
from crusade.services.ledger import read_any_fact, read_fact
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Role
from warledger.ledger import discretion
from warledger.models import Campaign, Entry

Json = dict[str, Any]
A_SECRET = "A secret Agenda"
A_SECRET_STEP = "Secret until every side has chosen its Agendas"
AN_ADJUSTMENT = "An officer’s adjustment"
# The kinds of the war's facts that can be secret.
WAR_SECRETS = ("decided", "score-adjusted")


@dataclass(frozen=True)
class Secrecy:
    """What one reader of a campaign may not see."""

    role: Role

    def hides(self, side: BattleSide) -> bool:
        """Whether the side's Agendas are secret from this reader."""
        if side.reported:
            return bool(side.agendas) and str(side.pk) in self._secret_halves
        if _all_have_chosen(side.battle) or self.role.holds(side.seat_id):
            return False
        is_opponent = any(self.role.holds(other.seat_id) for other in side.opponents)
        return is_opponent or not self.role.is_officer

    def fact(self, fact: facts.CrusadeFact) -> facts.CrusadeFact:
        if isinstance(fact, facts.HalfReported) and str(fact.id) in self._secret_halves:
            return without_agendas(fact)
        if isinstance(fact, facts.StepTaken) and str(fact.cause) in self._secret_halves:
            return fact.model_copy(update={"questions": (), "answers": (), "effects": ()})
        if isinstance(fact, facts.Decided):
            return self._war.fact(fact)
        if isinstance(fact, facts.ScoreAdjusted):
            return self._war.adjustment(fact)
        return fact

    def history(self, occasions: Sequence[Json]) -> list[Json]:
        return [occasion | {"lines": self.lines(occasion["lines"])} for occasion in occasions]

    def lines(self, lines: Sequence[Json]) -> list[Json]:
        """Only the texts are changed, so that the lines still add up."""
        return [line | {"text": self._text_of(line)} for line in lines]

    def dispute(self, side: BattleSide) -> str:
        return side.dispute if self.role.seat else ""

    def _text_of(self, line: Json) -> str:
        text: str = line["text"]
        if line["fact"] in self._withheld_adjustments:
            return AN_ADJUSTMENT
        if line["fact"] in self._secret_steps:
            return A_SECRET_STEP
        if line["fact"] in self._secret_halves:
            for agenda in self._agenda_names:
                if text == agenda or text.startswith(f"{agenda}: "):
                    return A_SECRET + text.removeprefix(agenda)
        return text

    def hides_anything_in_the_ledger(self) -> bool:
        entries = self.role.campaign.entries
        may_be_secret = entries.filter(Q(fact__in=self._secret_halves) | Q(kind__in=WAR_SECRETS))
        story = [
            read_any_fact(*stored) for stored in may_be_secret.values_list("payload", "format")
        ]
        return any(self.fact(fact) != fact for fact in story)

    @cached_property
    def _war(self) -> WarSecrecy:
        return WarSecrecy.of(self.role)

    @cached_property
    def _secret_halves(self) -> set[str]:
        """The ids of the reported halves whose Agendas are secret, as lines of history hold them.

        They are read from the stored rows, so that the dry run of a report reveals nothing.
        """
        if self.role.is_officer and not _has_a_battle_to_report(self.role):
            return set()
        sides = _sides_of_half_reported_battles(self.role.campaign)
        choosing = [side for side in sides if not (side.reported or side.agendas)]
        if self.role.is_officer:
            choosing = [side for side in choosing if self.role.holds(side.seat_id)]
        secret_battles = {side.battle_id for side in choosing}
        return {
            str(side.pk)
            for side in sides
            if side.reported
            and side.battle_id in secret_battles
            and not self.role.holds(side.seat_id)
        }

    @cached_property
    def _secret_steps(self) -> set[str]:
        """The ids of the secret halves' steps, whose lines can give an Agenda away in any words."""
        campaign = self.role.campaign
        if not (self._secret_halves and (campaign.packs or rules_of(campaign).takes_steps)):
            return set()
        steps = campaign.entries.filter(kind="step-taken", payload__cause__in=self._secret_halves)
        return {str(step_id) for step_id in steps.values_list("fact", flat=True)}

    @cached_property
    def _withheld_adjustments(self) -> set[str]:
        return discretion.lines_withheld(self.role, "adjustment")

    @cached_property
    def _agenda_names(self) -> list[str]:
        """Every name that an Agenda has had here, since a line quotes the one in force then."""
        campaign = self.role.campaign
        agendas = list(from_copy(campaign.rules_copy).agendas)
        if campaign.packs:
            for codex_digest in set(campaign.forces.values_list("codex_digest", flat=True)):
                agendas += rules_of(campaign, codex_digest).agendas
        for entry in campaign.entries.filter(kind="house-rules-set"):
            agendas += read_fact(facts.HouseRulesSet, entry.payload, entry.format).pack.agendas
        return list(dict.fromkeys(agenda.name for agenda in agendas))


def require_no_secret(role: Role, side: BattleSide) -> None:
    """An officer may act for their own opponent, but not so as to learn the Agendas early."""
    if side.agendas and Secrecy(role).hides(side):
        raise PermissionDenied("Their Agendas are secret until you have chosen yours.")


def without_agendas(half: facts.HalfReported) -> facts.HalfReported:
    units = tuple(unit.model_copy(update={"agendas": {}}) for unit in half.units)
    orders = half.orders.model_copy(update={"agendas": ()})
    return half.model_copy(update={"units": units, "orders": orders})


def binding_orders(side: BattleSide) -> facts.Orders | None:
    """The orders that a side is held to, because it has since been shown an opponent's Agendas."""
    with_agendas = [other for other in side.opponents if other.agendas]
    if not with_agendas:
        return None
    opponent_reported = any(other.reported for other in with_agendas)

    if side.muster and side.agendas:
        revealed = opponent_reported or _all_have_chosen(side.battle)
        return side.muster.orders if revealed else None

    # A side that reported, and then undid its report, was shown them in between.
    undone = Entry.objects.filter(fact=side.pk).last()
    if undone is None:
        return None
    orders = read_fact(facts.HalfReported, undone.payload, undone.format).orders
    return orders if orders.agendas or opponent_reported else None


def _all_have_chosen(battle: Battle) -> bool:
    return all(side.agendas for side in battle.armies if side.force_id)


def _has_a_battle_to_report(role: Role) -> bool:
    return BattleSide.objects.filter(force__seat=role.seat, reported=False).exists()


class _SideRow(NamedTuple):
    pk: UUID
    battle_id: UUID
    seat_id: UUID
    reported: bool
    agendas: list[str] | None


def _sides_of_half_reported_battles(campaign: Campaign) -> list[_SideRow]:
    """A side whose player has left the campaign is not waited for, and keeps no secret."""
    playing = BattleSide.objects.filter(force__seat__removed=False, void=False)
    unreported = playing.filter(
        battle__campaign=campaign, battle__recorded=True, battle__void=False, reported=False
    )
    sides = playing.filter(battle__in=unreported.values("battle"))
    rows = sides.values_list("pk", "battle", "force__seat", "reported", "plan__orders__agendas")
    return [_SideRow(*row) for row in rows]
