"""What players' battle reports have gained them with no opponent to check it.

It counts at once, like any report, and waits at the desk until an officer keeps or voids it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from crusade.engine import orders
from crusade.engine.rules import Rules
from crusade.models import Battle, BattleSide, battles_of, rules_of
from warledger.models import Campaign

KINDS = ("battle-fought", "half-reported", "chapter-begun")
READ = ("reported", "report", "force__seat__removed")


@dataclass
class Trail:
    """Who wrote a campaign's battles, and when."""

    # The latest action on each header or half: by an officer, and by a player.
    by_officer: dict[UUID, int] = field(default_factory=lambda: defaultdict(int))
    by_player: dict[UUID, int] = field(default_factory=lambda: defaultdict(int))
    undone_in: dict[UUID, set[int]] = field(default_factory=lambda: defaultdict(set))
    # The headers that a player dated into a chapter which had already ended.
    backdated: set[UUID] = field(default_factory=set)

    @classmethod
    def of(cls, campaign: Campaign) -> "Trail":
        trail = cls()
        chapter_place = 0.0
        columns = ("fact", "kind", "action", "place", "undoes", "seat__is_officer")
        for entry in campaign.entries.filter(kind__in=KINDS).values_list(*columns, named=True):
            first = entry.fact not in trail.by_officer and entry.fact not in trail.by_player
            if entry.kind == "chapter-begun":
                chapter_place = max(chapter_place, entry.place)
            elif first and entry.place < chapter_place and not entry.seat__is_officer:
                trail.backdated.add(entry.fact)
            authors = trail.by_officer if entry.seat__is_officer else trail.by_player
            authors[entry.fact] = entry.action
            if entry.undoes:
                trail.undone_in[entry.fact].add(entry.action)
        return trail

    def rests_on_a_player(self, side: BattleSide) -> bool:
        ruled = max(self.by_officer[side.pk], self.by_officer[side.battle_id])
        return side.reported and self.by_player[side.pk] > ruled

    def changed_after_an_answer(self, side: BattleSide) -> bool:
        """An undo leaves the header standing only when an opponent has answered it."""
        return bool(self.undone_in[side.pk] - self.undone_in[side.battle_id])


def battles(campaign: Campaign) -> dict[Battle, list[str]]:
    """Oldest first, each with what nobody has checked."""
    trail = Trail.of(campaign)
    rules = rules_of(campaign)
    players = campaign.entries.filter(kind="half-reported", seat__is_officer=False)
    theirs = BattleSide.objects.filter(pk__in=players.values("fact")).values("battle")
    sides = BattleSide.objects.filter(battle__in=theirs, battle__recorded=True, battle__void=False)
    found = {}
    for battle in reversed(battles_of(sides.select_related("force__seat"), *READ)):
        claims = [
            claim
            for side in battle.armies
            if trail.rests_on_a_player(side)
            for claim in _claims(side, trail, rules)
        ]
        if claims:
            found[battle] = list(dict.fromkeys(claims))
    return found


def _claims(side: BattleSide, trail: Trail, rules: Rules) -> Iterator[str]:
    report = side.report or {}
    excuses = [_cannot_check(other, side) for other in side.opponents]
    if all(excuses):
        yield from excuses
    if xp := sum(unit["bonus_xp"] for unit in report["units"]):
        yield f"{side} gave itself {xp} other XP."
    if (blessings := len(report["orders"]["blessings"])) > _blessings_proved(side, rules):
        typed = report["orders"]["opponent_crusade_points"]
        took = "a Blessing" if blessings == 1 else f"{blessings} Blessings"
        yield f"{side} took {took} against {typed or 0} Crusade points that no report bears out."
    if trail.changed_after_an_answer(side):
        yield f"{side} undid its report after an opponent’s answer, and reported again."
    if side.battle_id in trail.backdated:
        yield "It is dated in a chapter that had ended."


def _cannot_check(opponent: BattleSide, side: BattleSide) -> str:
    if opponent.force is None:
        return f"{opponent} is a guest."
    if opponent.seat_id == side.seat_id:
        return "One player has both forces."
    if opponent.force.seat.removed and opponent.agrees is None:
        return f"{opponent} left the campaign without confirming it."
    return ""


def _blessings_proved(side: BattleSide, rules: Rules) -> int:
    """Those that the opposing armies' own reports give. One still to report may give more."""
    chosen = (side.report or {})["orders"]
    if any(other.force_id and not other.reported for other in side.opponents):
        return len(chosen["blessings"])
    totals = [other.report["orders"]["crusade_points"] for other in side.opponents if other.report]
    return orders.blessings_allowed(rules, chosen["crusade_points"], max(totals, default=None))
