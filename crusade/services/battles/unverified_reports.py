"""Players' reports that have gained them something with no opponent to check it.

Such a report counts at once, like any other, and waits at the desk until an officer keeps or
voids it.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from uuid import UUID

from crusade.engine import orders
from crusade.engine.rules import Rules
from crusade.models import Battle, BattleSide, battles_of, rules_of
from warledger.models import Campaign


class NoWitness(Enum):
    """Why an opponent cannot vouch for a report."""

    GUEST = auto()
    SAME_PLAYER = auto()
    LEFT_THE_CAMPAIGN = auto()


@dataclass(frozen=True)
class UnverifiedReport:
    """What in one side's report rests on its player's word alone."""

    side: BattleSide
    # Empty if any opponent can vouch for it.
    no_witnesses: dict[BattleSide, NoWitness]
    bonus_xp: int
    # All of its Blessings, if they are more than the opponents' own reports give it. Otherwise 0.
    unproved_blessings: int
    claimed_opponent_points: int
    changed_after_an_answer: bool
    backdated: bool

    @property
    def needs_a_ruling(self) -> bool:
        return bool(
            self.no_witnesses
            or self.bonus_xp
            or self.unproved_blessings
            or self.changed_after_an_answer
            or self.backdated
        )


def by_battle(campaign: Campaign) -> dict[Battle, list[UnverifiedReport]]:
    """The oldest battle first."""
    authorship = _Authorship(campaign)
    rules = rules_of(campaign)
    unverified = defaultdict(list)
    for battle in reversed(_battles_reported_by_players(campaign)):
        for side in battle.armies:
            if not authorship.rests_on_a_player(side):
                continue
            report = _examine(side, authorship, rules)
            if report.needs_a_ruling:
                unverified[battle].append(report)
    return dict(unverified)


class _Authorship:
    """Who wrote each header and half of a campaign, and in which action. Keys are facts' ids."""

    def __init__(self, campaign: Campaign) -> None:
        self.last_by_officer: dict[UUID, int] = {}
        self.last_by_player: dict[UUID, int] = {}
        self.undone_in: dict[UUID, set[int]] = defaultdict(set)
        # What a player has dated into a chapter that had already ended.
        self.backdated: set[UUID] = set()

        kinds = ("battle-fought", "half-reported", "chapter-begun")
        columns = ("fact", "kind", "action", "place", "undoes", "seat__is_officer")
        latest_chapter = 0.0
        for entry in campaign.entries.filter(kind__in=kinds).values_list(*columns, named=True):
            by_officer = entry.seat__is_officer
            is_new = not (entry.fact in self.last_by_officer or entry.fact in self.last_by_player)
            if entry.kind == "chapter-begun":
                latest_chapter = max(latest_chapter, entry.place)
            elif is_new and entry.place < latest_chapter and not by_officer:
                self.backdated.add(entry.fact)
            last_actions = self.last_by_officer if by_officer else self.last_by_player
            last_actions[entry.fact] = entry.action
            if entry.undoes:
                self.undone_in[entry.fact].add(entry.action)

    def rests_on_a_player(self, side: BattleSide) -> bool:
        """Whether a player wrote the half after any officer last wrote it, or its header."""
        last_ruling = max(
            self.last_by_officer.get(side.pk, 0), self.last_by_officer.get(side.battle_id, 0)
        )
        return side.reported and self.last_by_player.get(side.pk, 0) > last_ruling

    def changed_after_an_answer(self, side: BattleSide) -> bool:
        """An undo takes back a half without its header only when an opponent has answered it."""
        return bool(self.undone_in[side.pk] - self.undone_in[side.battle_id])


def _battles_reported_by_players(campaign: Campaign) -> list[Battle]:
    halves = campaign.entries.filter(kind="half-reported", seat__is_officer=False)
    battles = BattleSide.objects.filter(pk__in=halves.values("fact")).values("battle")
    sides = BattleSide.objects.filter(battle__in=battles, battle__recorded=True, battle__void=False)
    columns = ("reported", "report", "force__seat__removed")
    return battles_of(sides.select_related("force__seat"), *columns)


def _examine(side: BattleSide, authorship: _Authorship, rules: Rules) -> UnverifiedReport:
    # The half is read as JSON, since parsing every one in the campaign would slow the desk.
    half = side.report or {}
    chosen = half["orders"]
    return UnverifiedReport(
        side=side,
        no_witnesses=_no_witnesses(side),
        bonus_xp=sum(unit["bonus_xp"] for unit in half["units"]),
        unproved_blessings=_unproved_blessings(side, chosen, rules),
        claimed_opponent_points=chosen["opponent_crusade_points"] or 0,
        changed_after_an_answer=authorship.changed_after_an_answer(side),
        backdated=side.battle_id in authorship.backdated,
    )


def _no_witnesses(side: BattleSide) -> dict[BattleSide, NoWitness]:
    reasons = {}
    for opponent in side.opponents:
        if opponent.force is None:
            reasons[opponent] = NoWitness.GUEST
        elif opponent.seat_id == side.seat_id:
            reasons[opponent] = NoWitness.SAME_PLAYER
        elif opponent.force.seat.removed and opponent.agrees is None:
            reasons[opponent] = NoWitness.LEFT_THE_CAMPAIGN
        else:
            return {}
    return reasons


def _unproved_blessings(side: BattleSide, chosen: dict[str, Any], rules: Rules) -> int:
    if any(other.force_id and not other.reported for other in side.opponents):
        # That opponent's report may yet bear them out.
        return 0
    totals = [other.report["orders"]["crusade_points"] for other in side.opponents if other.report]
    proved = orders.blessings_allowed(rules, chosen["crusade_points"], max(totals, default=None))
    claimed = orders.blessings_allowed(
        rules, chosen["crusade_points"], chosen["opponent_crusade_points"]
    )
    taken = len(chosen["blessings"])
    # Any beyond the gap that it claims come from its perks, or else have a flag of their own.
    return taken if min(taken, claimed) > proved else 0
