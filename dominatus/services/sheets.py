"""A score sheet: a campaign game's, or a one-off game's. It is a draft until it is filed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from dominatus.engine import scoring, sheet
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.cell_names import VERDICT, SideNames
from dominatus.engine.facts import Result
from dominatus.engine.missions import Setup
from dominatus.models import Game, ScoreSheet, numbers_of
from dominatus.services import games, plans, results
from warledger.access import Actor
from warledger.core import readings
from warledger.core.facts import Refused
from warledger.core.formulas import Marks, Sums
from warledger.core.taps import Cell, Rules, Tap
from warledger.ledger.locks import locked, require_open
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# Shuffling a card back brings a deck to its next order. After the last comes the first again.
DECK_ORDERS = 8
LOCKED_SHEETS = (
    ScoreSheet.objects.select_for_update(of=["self"])
    .filter(game__void=False)
    .select_related("game__phase__campaign", "game__first", "game__second")
)


class Revision(NamedTuple):
    """How far a phone has read. The ledger counts too, because a result changes the page."""

    sheet: int
    ledger: int

    def __str__(self) -> str:
        return f"{self.sheet}.{self.ledger}"

    @staticmethod
    def sheet_part_of(text: str) -> int | None:
        digits, _, _ledger = text.partition(".")
        digits = digits[:9]
        return int(digits) if digits.isdecimal() else None


class SideResult(NamedTuple):
    result: Result
    victory_points: int
    agenda_achieved: int


@dataclass
class Sheet:
    row: ScoreSheet
    setup: Setup
    numbers: Numbers
    # None for a one-off game.
    game: Game | None = None
    # Why each of the taps just received had no effect, by its id.
    refused: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> list[sheet.Column]:
        return sheet.columns(self.setup)

    @cached_property
    def rules(self) -> Rules:
        decks = [_deck_orders(self.row.pk, column.side) for column in self.columns]
        return sheet.rules(self.setup, self.numbers, decks)

    @property
    def sums(self) -> Sums:
        return self.rules.over(self.row.marks)

    @property
    def scores(self) -> list[scoring.Score]:
        sums = self.sums
        return [scoring.score(sums, column.side) for column in self.columns]

    @property
    def offered(self) -> list[Cell]:
        return self.rules.offered(self.row.marks)

    @property
    def results(self) -> list[SideResult]:
        sums = self.sums
        return [
            SideResult(
                result=scoring.result(sums, column.side),
                victory_points=sums[SideNames(column.side).total],
                agenda_achieved=sums[SideNames(column.side).agenda_achieved],
            )
            for column in self.columns
        ]

    @property
    def differs_from_filed(self) -> bool:
        if self.game is None or not (self.game.result and self.row.marks):
            return False
        filed = [
            SideResult(side["result"], side["victory_points"], side["agenda_achieved"])
            for side in self.game.sides
        ]
        return self.results != filed

    @property
    def verdict(self) -> str:
        return str(self.sums[VERDICT])

    @property
    def revision(self) -> str:
        ledger = self.game.phase.campaign.last_sequence if self.game else 0
        return str(Revision(self.row.revision, ledger))

    @property
    def pairing(self) -> str:
        """A digest of who is playing, which changes when the Warmaster swaps a player."""
        return readings.shape_of(self.game.seat_ids if self.game else None)

    @property
    def reading(self) -> readings.Reading:
        filed = None
        if self.game:
            filed = (self.game.result, self.differs_from_filed, self.row.contested)
        shape = readings.shape_of(_edition(), self.pairing, self.setup.model_dump_json(), filed)
        return readings.Reading(self.revision, shape, self.row.marks, self.rules, self.refused)

    def save_taps(self, taps: Sequence[Tap]) -> None:
        """Call this under the row's lock."""

        def apply(tap: Tap) -> None:
            self.row.marks = self.rules.after(tap, self.row.marks)

        marks_before = self.row.marks
        self.refused = readings.receive(self.row, taps, apply)
        if self.game and self.game.result:
            self._update_contested(self.game, marks_before)
        self.row.save(update_fields=["marks", "revision", "taps_seen", "contested"])

    def _update_contested(self, game: Game, marks_before: Marks) -> None:
        """Only a change of winner counts, so a result that the Warmaster has kept stays settled."""
        first_side, _ = game.sides
        before = scoring.result(self.rules.over(marks_before), side=0)
        after = scoring.result(self.sums, side=0)
        if after != before:
            self.row.contested = after != first_side["result"]


@lru_cache(maxsize=256)
def _deck_orders(sheet_id: UUID, side: int) -> list[list[str]]:
    """The orders follow from the sheet's id, so a card that is put back is drawn again."""

    def order(shuffles: int) -> list[str]:
        def lot(card_id: str) -> bytes:
            return hashlib.sha256(f"{sheet_id}:{side}:{shuffles}:{card_id}".encode()).digest()

        return sorted(deck().secondary, key=lot)

    return [order(shuffles) for shuffles in range(DECK_ORDERS)]


@cache
def _edition() -> str:
    """A digest of the cards and the sheet's rules, so that open phones fetch a mended one."""
    blank_column = sheet.column_rules(sheet.Column(side=0, mission_id=""))
    return readings.shape_of(deck().primaries, deck().agendas, blank_column)


def of_game(game: Game, row: ScoreSheet | None = None) -> Sheet:
    """A game that nobody has scored yet has a blank sheet, which is not saved."""
    row = row or ScoreSheet.objects.filter(pk=game.pk).first()
    row = row or ScoreSheet(pk=game.pk, game_id=game.pk)
    return Sheet(row, plans.setup_of(game), numbers_of(game.phase.campaign), game)


def is_current(actor: Actor, game_id: UUID, revision: str) -> bool:
    """Most polls find nothing new, so for anyone with a seat this is one small query."""
    seats = actor.seats.filter(campaign__phases__games=game_id).order_by()
    rows = seats.values_list("campaign__phases__games__sheet__revision", "campaign__last_sequence")
    return any(str(Revision(taps or 0, ledger)) == revision for taps, ledger in rows)


def tap(*, actor: Actor, game_id: UUID, sent: Sequence[Tap], pairing: str = "") -> Sheet:
    """Either player may keep both scores. Only this sheet is locked, not the whole campaign.

    A phone names the `pairing` that it showed, because its taps may arrive long after a swap.
    """
    with transaction.atomic():
        row = next(iter(LOCKED_SHEETS.filter(pk=game_id)), None)
        game = row.game if row and row.game else get_object_or_404(Game, pk=game_id, void=False)
        games.require_taking_part(games.role_of(actor, game), game)
        require_open(game.phase.campaign)
        if row is None:
            ScoreSheet.objects.get_or_create(pk=game_id, game=game)
            row = LOCKED_SHEETS.get(pk=game_id)
        score_sheet = of_game(game, row)
        if pairing and pairing != score_sheet.pairing:
            message = "The players of this game were swapped, so its score sheet was reset."
            raise Refused.outright("players-changed", message)
        score_sheet.save_taps(sent)
        return score_sheet


def finish(
    *,
    actor: Actor,
    game: Game,
    revision: int | None = None,
    shape: str = "",
    options: WriteOptions = COMMIT,
) -> WriteResult[Game]:
    """File the result that the sheet gives. With `revision` or `shape`, only if unchanged."""
    with locked(game.phase.campaign_id) as campaign:
        games.require_taking_part(actor.role_in(campaign), game)
        game.refresh_from_db()
        row = ScoreSheet.objects.select_for_update().filter(pk=game.pk).first()
        score_sheet = of_game(game, row)
        if not score_sheet.row.marks:
            raise Refused.outright("empty-sheet", "Nothing has been scored on this sheet.")
        has_new_taps = revision is not None and revision != score_sheet.row.revision
        if has_new_taps or (shape and shape != score_sheet.reading.shape):
            message = "The sheet has just changed. Check it, then finish again."
            raise Refused.outright("sheet-changed", message, "revision")
        sides = [
            {"seat": seat, **result._asdict()}
            for seat, result in zip(game.seat_ids, score_sheet.results, strict=True)
        ]
        return results.report(actor=actor, game=game, sides=sides, options=options)
