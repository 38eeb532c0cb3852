"""What a reader of a Crusade is not shown.

Agendas are secret until every side has chosen its own, or has reported without any. An officer's
reasons are for the campaign's members.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied

from crusade.engine import facts
from crusade.engine.rules import from_copy
from crusade.models import Battle, BattleSide
from warledger.access import Role
from warledger.core.facts import Fact
from warledger.ledger import discretion
from warledger.ledger.games import GAMES
from warledger.models import Entry

Json = dict[str, Any]
A_SECRET = "A secret Agenda"
AN_ADJUSTMENT = "An officer’s adjustment"


@dataclass(frozen=True)
class Secrecy:
    """What one reader of a campaign may not see."""

    role: Role

    @cached_property
    def halves(self) -> set[UUID]:
        """The reported halves whose Agendas are secret.

        They are read from the database, so that the dry run of a report reveals nothing.
        """
        unreported = BattleSide.objects.filter(
            battle__campaign=self.role.campaign,
            battle__recorded=True,
            battle__void=False,
            force__seat__removed=False,
            reported=False,
            void=False,
        )
        sides = BattleSide.objects.filter(
            battle__in=unreported.values("battle"), force__seat__removed=False, void=False
        ).values_list(
            "pk", "battle", "force__seat", "reported", "plan__orders__agendas", named=True
        )
        choosing = [side for side in sides if not (side.reported or side.plan__orders__agendas)]
        if self.role.is_officer:
            choosing = [side for side in choosing if self.role.holds(side.force__seat)]
        battles = {side.battle for side in choosing}
        return {
            side.pk
            for side in sides
            if side.reported and side.battle in battles and not self.role.holds(side.force__seat)
        }

    def hides(self, side: BattleSide) -> bool:
        if side.reported:
            return bool(side.agendas) and side.pk in self.halves
        if all_chosen(side.battle) or self.role.holds(side.seat_id):
            return False
        playing = any(self.role.holds(other.seat_id) for other in side.opponents)
        return playing or not self.role.is_officer

    def require_none(self, side: BattleSide) -> None:
        """An officer may act for their own opponent, but not so as to learn the Agendas early."""
        if side.agendas and self.hides(side):
            raise PermissionDenied("Their Agendas are secret until you have chosen yours.")

    def fact(self, fact: facts.CrusadeFact) -> facts.CrusadeFact:
        if isinstance(fact, facts.HalfReported) and fact.id in self.halves:
            return without_agendas(fact)
        return fact

    def history(self, occasions: Sequence[Json]) -> list[Json]:
        return [occasion | {"lines": self.lines(occasion["lines"])} for occasion in occasions]

    def lines(self, lines: Sequence[Json]) -> list[Json]:
        """The amounts stay, so that the lines still add up."""
        return list(map(self._line, lines))

    def dispute(self, side: BattleSide) -> str:
        return side.dispute if self.role.seat else ""

    def _line(self, line: Json) -> Json:
        if line["fact"] in self._adjustments:
            return line | {"text": AN_ADJUSTMENT}
        if line["fact"] not in self._half_ids:
            return line
        for agenda in self._agenda_names:
            if line["text"] == agenda or line["text"].startswith(f"{agenda}: "):
                return line | {"text": line["text"].replace(agenda, A_SECRET, 1)}
        return line

    @cached_property
    def _half_ids(self) -> set[str]:
        return set(map(str, self.halves))

    @cached_property
    def _adjustments(self) -> set[str]:
        return discretion.lines_withheld(self.role, "adjustment")

    @cached_property
    def _agenda_names(self) -> list[str]:
        """Every name that an Agenda has had here, since a line quotes the one in force then."""
        campaign = self.role.campaign
        agendas = list(from_copy(campaign.rules).agendas)
        for entry in campaign.entries.filter(kind="house-rules-set"):
            agendas += cast(facts.HouseRulesSet, _fact_of(entry)).pack.agendas
        return list(dict.fromkeys(agenda.name for agenda in agendas))


def _fact_of(entry: Entry) -> Fact:
    return GAMES["crusade"].read(entry.payload, entry.format)


def without_agendas(half: facts.HalfReported) -> facts.HalfReported:
    units = tuple(unit.model_copy(update={"agendas": {}}) for unit in half.units)
    orders = half.orders.model_copy(update={"agendas": ()})
    return half.model_copy(update={"units": units, "orders": orders})


def all_chosen(battle: Battle) -> bool:
    return all(side.agendas for side in battle.armies if side.force_id)


def binding_orders(side: BattleSide) -> facts.Orders | None:
    """The orders that a side is held to, because it could read an opponent's Agendas after them."""
    readable = [other for other in side.opponents if other.agendas]
    opponent_reported = any(other.reported for other in readable)
    if not readable:
        return None
    if side.muster and side.agendas:
        return side.muster.orders if opponent_reported or all_chosen(side.battle) else None
    # A report that was undone has shown them too.
    if undone := Entry.objects.filter(fact=side.pk).last():
        orders = cast(facts.HalfReported, _fact_of(undone)).orders
        return orders if orders.agendas or opponent_reported else None
    return None


def require_no_secret(role: Role, side: BattleSide) -> None:
    Secrecy(role).require_none(side)
