"""A score sheet: a campaign game's, or a one-off game's. It is a draft until it is filed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from dominatus.engine import scoring, sheet
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.missions import Setup
from dominatus.models import Game, ScoreSheet, numbers_of
from dominatus.services import games, plans, results
from warledger.access import Actor
from warledger.core import readings
from warledger.core.facts import Refused
from warledger.core.formulas import Marks, Spreadsheet
from warledger.core.taps import Cell, Rules, Tap
from warledger.ledger.locks import locked, require_open
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# A card that is shuffled back brings the deck to its next order, and the last leads to the first.
DECK_ORDERS = 8


@dataclass
class Sheet:
    row: ScoreSheet
    setup: Setup
    numbers: Numbers
    game: Game | None = None
    refused: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> list[sheet.Column]:
        return sheet.columns(self.setup)

    @cached_property
    def rules(self) -> Rules:
        decks = [_deck_orders(self.row.pk, column.side) for column in self.columns]
        return sheet.rules(self.setup, self.numbers, decks)

    @property
    def sums(self) -> Spreadsheet:
        return self.rules.over(self.row.marks)

    @property
    def scores(self) -> list[scoring.Score]:
        sums = self.sums
        return [scoring.score(sums, column.side) for column in self.columns]

    @property
    def offered(self) -> list[Cell]:
        return self.rules.offered(self.row.marks)

    @property
    def results(self) -> list[dict[str, Any]]:
        sums = self.sums
        return [
            {
                "result": scoring.result(sums, column.side),
                "victory_points": sums[f"{column.side}.total"],
                "agenda_achieved": sums[f"{column.side}.agenda_achieved"],
            }
            for column in self.columns
        ]

    @property
    def differs_from_filed(self) -> bool:
        if self.game is None or not (self.game.result and self.row.marks):
            return False
        sides = zip(self.results, self.game.sides, strict=True)
        return any(not told.items() <= filed.items() for told, filed in sides)

    @property
    def verdict(self) -> str:
        return str(self.sums["verdict"])

    @property
    def revision(self) -> str:
        """A result or a correction changes a game without touching its sheet."""
        ledger = self.game.phase.campaign.last_sequence if self.game else 0
        return f"{self.row.revision}.{ledger}"

    @property
    def pairing(self) -> str:
        """Whose game this is. It changes when the Warmaster swaps a player."""
        return readings.shape_of(self.game and self.game.seat_ids)

    @property
    def reading(self) -> readings.Reading:
        filed = self.game and (self.game.result, self.differs_from_filed, self.row.contested)
        shape = readings.shape_of(_edition(), self.pairing, self.setup.model_dump_json(), filed)
        return readings.Reading(self.revision, shape, self.row.marks, self.rules, self.refused)

    def take(self, sent: Sequence[Tap]) -> None:
        """Call it under the row's lock."""

        def apply(tap: Tap) -> None:
            self.row.marks = self.rules.after(tap, self.row.marks)

        before = self.row.marks
        self.refused = readings.receive(self.row, sent, apply)
        if self.game and self.game.result:
            self._contest(self.game.sides[0]["result"], before)
        self.row.save(update_fields=["marks", "revision", "taps_seen", "contested"])

    def _contest(self, filed: str, before: Marks) -> None:
        """Only a change of winner counts, so that a result which was kept stays settled."""
        now = scoring.result(self.sums, 0)
        if now != scoring.result(self.rules.over(before), 0):
            self.row.contested = now != filed


@lru_cache(maxsize=256)
def _deck_orders(sheet_id: UUID, side: int) -> list[list[str]]:
    """They are fixed from the start, so a card that is put back is drawn again."""

    def order(shuffles: int) -> list[str]:
        seed = f"{sheet_id}:{side}:{shuffles}:"
        cards = deck().secondary
        return sorted(cards, key=lambda card: hashlib.sha256(f"{seed}{card}".encode()).digest())

    return [order(shuffles) for shuffles in range(DECK_ORDERS)]


@cache
def _edition() -> str:
    """Changes when an upgrade mends a card or a rule, so that open phones fetch the new one."""
    return readings.shape_of(deck().primaries, deck().agendas, sheet.rules_of(sheet.Column(0, "")))


def of_game(game: Game, row: ScoreSheet | None = None) -> Sheet:
    row = (
        row
        or ScoreSheet.objects.filter(pk=game.pk).first()
        or ScoreSheet(pk=game.pk, game_id=game.pk)
    )
    return Sheet(row, plans.setup_of(game), numbers_of(game.phase.campaign), game)


def is_current(actor: Actor, game_id: UUID, revision: str) -> bool:
    """Most polls find nothing new, so for anyone with a seat this is one small query."""
    seats = actor.seats.filter(campaign__phases__games=game_id).order_by()
    now = seats.values_list("campaign__phases__games__sheet__revision", "campaign__last_sequence")
    return any(f"{own or 0}.{ledger}" == revision for own, ledger in now)


def tap(*, actor: Actor, game_id: UUID, sent: Sequence[Tap], pairing: str = "") -> Sheet:
    """Either player may keep both scores. Only this sheet is locked, not the whole campaign.

    A phone names the `pairing` that it showed, since its taps may arrive long after a swap.
    """
    rows = ScoreSheet.objects.select_for_update(of=["self"]).filter(game__void=False)
    rows = rows.select_related("game__phase__campaign", "game__first", "game__second")
    with transaction.atomic():
        row = rows.filter(pk=game_id).order_by().first()
        game = row.game if row and row.game else get_object_or_404(Game, pk=game_id, void=False)
        games.require_taking_part(actor.role_in(game.phase.campaign), game)
        require_open(game.phase.campaign)
        if row is None:
            ScoreSheet.objects.get_or_create(pk=game_id, game=game)
            row = rows.get(pk=game_id)
        opened = of_game(game, row)
        if pairing not in ("", opened.pairing):
            message = "The game’s players have changed since, and it has a clean sheet."
            raise Refused.outright("players-changed", message)
        opened.take(sent)
        return opened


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
        opened = of_game(game, ScoreSheet.objects.select_for_update().filter(pk=game.pk).first())
        if not opened.row.marks:
            raise Refused.outright("empty-sheet", "Nothing has been scored on this sheet.")
        if revision not in (None, opened.row.revision) or shape not in ("", opened.reading.shape):
            message = "The sheet has just changed. Check it, then finish again."
            raise Refused.outright("sheet-changed", message, "revision")
        sides = [
            {"seat": seat, **told} for seat, told in zip(game.seat_ids, opened.results, strict=True)
        ]
        return results.report(actor=actor, game=game, sides=sides, options=options)
