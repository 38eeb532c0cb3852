"""A score sheet: a campaign game's, or a one-off game's. It is a draft until it is filed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse

from dominatus.engine import scoring, sheet
from dominatus.engine.cards import Numbers
from dominatus.engine.lines import PAGES
from dominatus.engine.missions import Setup
from dominatus.engine.secondaries import REPLACED
from dominatus.models import Game, ScoreSheet, numbers_of
from dominatus.services import games
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms, locked, require_open
from warledger.campaigns.services import taps
from warledger.facts import Refused
from warledger.taps import Cell, Tap


@dataclass
class Sheet:
    row: ScoreSheet
    setup: Setup
    numbers: Numbers
    game: Game | None = None
    refused: Mapping[str, str] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return reverse("score-sheet" if self.game else "one-off", args=[self.row.pk])

    @cached_property
    def columns(self) -> list[sheet.Column]:
        return sheet.columns(self.setup, self.row.marks)

    @cached_property
    def scores(self) -> list[scoring.Score]:
        return scoring.scores(self.setup, self.row.marks, self.numbers)

    @property
    def offered(self) -> list[Cell]:
        pages = [(column, page) for column in self.columns for page in PAGES]
        return [cell for one, page in pages for cell in (*one.cells(page), *one.hand.cells(page))]

    @property
    def results(self) -> list[dict[str, Any]]:
        return [
            {
                "result": scoring.result(own, theirs),
                "victory_points": own.total,
                "agenda_achieved": own.agenda_achieved,
            }
            for own, theirs in (self.scores, self.scores[::-1])
        ]

    @property
    def differs_from_filed(self) -> bool:
        if self.game is None or not (self.game.result and self.row.marks):
            return False
        sides = zip(self.results, self.game.sides, strict=True)
        return any(not told.items() <= filed.items() for told, filed in sides)

    @property
    def verdict(self) -> str:
        totals = [score.total for score in self.scores]
        leader = self.setup.sides[totals.index(max(totals))].name
        lead = "A draw" if totals[0] == totals[1] else f"{leader} wins"
        return f"{lead}, {max(totals)}–{min(totals)}"

    @property
    def revision(self) -> str:
        """A result or a correction changes a game without touching its sheet."""
        ledger = self.game.phase.campaign.last_sequence if self.game else 0
        return f"{self.row.revision}.{ledger}"

    @cached_property
    def reading(self) -> taps.Reading:
        figures = {"verdict": self.verdict, "revision": str(self.row.revision)}
        for side, score in enumerate(self.scores):
            figures |= {f"{side}.{name}": text for name, text in _figures(score).items()}
        hands = [
            (
                [card.slug for card in column.hand.fixed],
                [(held.card.slug, held.drawn, held.left) for held in column.hand.tactical],
                [column.hand.rounds_with(fate) for fate in REPLACED],
            )
            for column in self.columns
        ]
        filed = self.game and (self.game.result, self.differs_from_filed)
        shape = taps.shape_of(self.setup.model_dump_json(), hands, filed)
        return taps.Reading(self.revision, shape, self.row.marks, figures, self.refused)

    def shuffled(self, side: int, shuffles: int, cards: Sequence[str]) -> list[str]:
        """A deck's order is fixed from the start, so putting a card back draws it again."""
        deck = f"{self.row.pk}:{side}:{shuffles}:"
        return sorted(cards, key=lambda card: hashlib.sha256(f"{deck}{card}".encode()).digest())

    def take(self, sent: Sequence[Tap]) -> None:
        """Call it under the row's lock."""
        row = self.row
        self.refused = taps.receive(
            row, sent, lambda tap: sheet.apply(self.setup, row.marks, tap, self.shuffled)
        )
        row.save(update_fields=["marks", "revision", "taps_seen"])


def _figures(score: scoring.Score) -> dict[str, str]:
    figures = {
        name: str(getattr(score, name)).replace("-", "−")
        for name in (
            "total",
            "primary",
            "secondary",
            "battle_ready",
            "other",
            "cp",
            "agenda_achieved",
        )
    }
    figures["by_vp"] = "Met" if score.by_vp else "Not met"
    for kind, tallies in (
        ("primary", score.primary_by_round),
        ("secondary", score.secondary_by_round),
    ):
        for page, tally in tallies.items():
            capped = f" of {tally.earned}" if tally.earned > tally.scored else ""
            figures[f"{kind}.{page}"] = f"{tally.scored}{capped}"
    return figures


def of_game(game: Game, row: ScoreSheet | None = None) -> Sheet:
    row = row or ScoreSheet.objects.filter(pk=game.pk).first() or ScoreSheet(pk=game.pk)
    return Sheet(row, games.setup_of(game), numbers_of(game.phase.campaign), game)


def is_current(actor: Actor, game_id: UUID, revision: str) -> bool:
    """Most polls find nothing new, so for anyone with a seat this is one small query."""
    seats = actor.seats.filter(campaign__phases__games=game_id).order_by()
    now = seats.values_list("campaign__phases__games__sheet__revision", "campaign__last_sequence")
    return any(f"{own or 0}.{ledger}" == revision for own, ledger in now)


def tap(*, actor: Actor, game_id: UUID, sent: Sequence[Tap]) -> Sheet:
    """Either player may keep both scores. Only this sheet is locked, not the whole campaign."""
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
        opened.take(sent)
        return opened


def finish(
    *, actor: Actor, game: Game, revision: int | None = None, terms: Terms = COMMIT
) -> Outcome[Game]:
    """File the result that the sheet gives. With `revision`, only if the sheet is still that."""
    with locked(game.phase.campaign_id) as campaign:
        games.require_taking_part(actor.role_in(campaign), game)
        game.refresh_from_db()
        opened = of_game(game)
        if not opened.row.marks:
            raise Refused.outright("empty-sheet", "Nothing has been scored on this sheet.")
        if revision not in (None, opened.row.revision):
            message = "The sheet has just changed. Check it, then finish again."
            raise Refused.outright("sheet-changed", message, "revision")
        sides = [
            {"seat": seat, **told} for seat, told in zip(game.seat_ids, opened.results, strict=True)
        ]
        return games.report(actor=actor, game=game, sides=sides, terms=terms)
