"""The score of a battle whose mission is in a campaign book, which both sides keep together.

It is a draft, outside the ledger. Its totals go into each side's draft report, under the names of
the report form's fields.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.shortcuts import get_object_or_404

from crusade.engine import missions
from crusade.engine.missions.sheet import Score, Sheet
from crusade.models import Battle, BattleSide, ScoreSheet, book_of
from crusade.services.battles.sides import SAVED_BY, require_taking_part
from warledger.access import Actor
from warledger.core import readings
from warledger.core.facts import Refused
from warledger.core.formulas import Marks
from warledger.core.sheet_pages import SIDES
from warledger.core.taps import Cell, Tap
from warledger.ledger.locks import locked

# Each book asks for it before a battle.
ROLE_TRACKER = "role"
REPORT_FIELDS = ("result", "victory_points", "opponent_victory_points")


@dataclass
class BattleSheet:
    battle: Battle
    briefing: missions.Briefing
    row: ScoreSheet
    # Why each of the taps just received had no effect, by its id.
    refused: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Sheet:
        """Allies share a column."""
        names = [" and ".join(map(str, team)) for team in self.battle.teams]
        return Sheet(self.briefing.book, self.briefing.mission, names)

    @property
    def marks(self) -> Marks:
        attacker = self._mustered_attacker
        if attacker is None:
            return dict(self.row.marks)
        return self.layout.with_attacker(self.row.marks, attacker)

    @cached_property
    def _mustered_attacker(self) -> int | None:
        """The column that attacks by the players' answers before the battle, if those agree."""
        attackers = set()
        for column, team in enumerate(self.battle.teams):
            roles = {_mustered_role(side) for side in team}
            if "attacker" in roles:
                attackers.add(column)
            if "defender" in roles:
                attackers.add(1 - column)
        return attackers.pop() if len(attackers) == 1 else None

    @property
    def scores(self) -> list[Score]:
        return self.layout.scores(self.marks)

    @property
    def offered(self) -> list[Cell]:
        return self.layout.rules.offered(self.marks)

    @property
    def is_open(self) -> bool:
        """Once a battle is reported, its result is the ledger's."""
        return not self.battle.recorded

    @cached_property
    def shape(self) -> str:
        return readings.shape_of(
            self.briefing.mission, self.layout.names, self._mustered_attacker, self.is_open
        )

    @property
    def reading(self) -> readings.Reading:
        revision = str(self.row.revision)
        return readings.Reading(revision, self.shape, self.marks, self.layout.rules, self.refused)

    def report_fields(self, column: int) -> dict[str, str]:
        """What the sheet puts in the report of a side in this column."""
        if not self.layout.has_begun(self.marks):
            return dict.fromkeys(REPORT_FIELDS, "")
        scores = self.scores
        own = scores[column]
        enemy = scores[1 - column]
        values = [own.result or "", str(own.victory_points), str(enemy.victory_points)]
        return dict(zip(REPORT_FIELDS, values, strict=True))


def _mustered_role(side: BattleSide) -> str:
    """Until a side has mustered and answered, its force's tracker is that of its last battle."""
    if side.force is None or not side.plan or side.force.steps_open:
        return ""
    chosen = side.force.trackers.get(ROLE_TRACKER, {}).get("options", [])
    return next(iter(chosen), "")


def briefing_of(battle: Battle) -> missions.Briefing | None:
    return missions.briefing(book_of(battle.campaign), battle.mission_id)


def can_be_scored(battle: Battle) -> bool:
    """The books' missions are for two sides, so a three-way battle has no sheet."""
    return not battle.void and len(battle.teams) == len(SIDES)


def of_battle(battle: Battle) -> BattleSheet:
    """A battle that nobody has scored yet has a blank sheet, which is not saved."""
    briefing = briefing_of(battle)
    if briefing is None or not can_be_scored(battle):
        message = "A score sheet is for two sides, playing a mission from the campaign’s book."
        raise Refused.outright("no-score-sheet", message)
    row = ScoreSheet.objects.filter(battle=battle).first() or ScoreSheet(battle=battle)
    return BattleSheet(battle, briefing, row)


def tap(*, actor: Actor, battle: Battle, sent: Sequence[Tap]) -> BattleSheet:
    """Any of the battle's players may keep both scores, so a guest needs no phone."""
    with locked(battle.campaign_id) as campaign:
        battle = get_object_or_404(campaign.battles, pk=battle.pk)
        require_taking_part(actor.role_in(campaign), battle)
        sheet = of_battle(battle)
        if not sheet.is_open:
            message = "This battle has been reported, so its score sheet is closed."
            raise Refused.outright("already-reported", message)

        def apply(tap: Tap) -> None:
            sheet.row.marks = sheet.layout.rules.after(tap, sheet.marks)

        before = sheet.report_fields(column=0)
        sheet.refused = readings.receive(sheet.row, sent, apply)
        sheet.row.save()
        if sheet.report_fields(column=0) != before:
            _fill_reports(sheet)
        return sheet


def refill_reports(battle: Battle) -> None:
    """Bring the draft reports into line with a battle's new mission. Call it under the lock."""
    is_scored = ScoreSheet.objects.filter(battle=battle).exists()
    if is_scored and briefing_of(battle):
        _fill_reports(of_battle(battle))


def _fill_reports(sheet: BattleSheet) -> None:
    for column, team in enumerate(sheet.battle.teams):
        for side in team:
            if side.force_id:
                _update_draft(side, sheet.report_fields(column))


def _update_draft(side: BattleSide, values: dict[str, str]) -> None:
    draft = (side.draft or {}) | values
    # A report that is open on another page then learns that these are newer than its own.
    draft.pop(SAVED_BY, None)
    side.draft = draft
    side.save(update_fields=["draft"])
