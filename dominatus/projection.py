"""Turns a fold into the rows that pages and the API read."""

from dataclasses import replace
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Model

from dominatus.engine import draws, facts, phases, state
from dominatus.engine.cards import deck
from dominatus.engine.play import Play
from dominatus.models import Draw, Game, Phase, Player, Round, War, default_schedule
from warledger.ledger.projection import Change, Projection
from warledger.models import Campaign


class DominatusProjection(Projection):
    """After a new result or kept card, it holds only the players, games and draws that it moved."""

    def __init__(
        self, campaign: Campaign, folded: state.Dominatus, before: state.Dominatus | None = None
    ) -> None:
        super().__init__()
        self.campaign = campaign
        self.state = folded
        self.play = _new_play(before, folded)
        seats = campaign.seats.all()
        players = campaign.players.all()
        games = Game.objects.filter(phase__campaign=campaign)
        draw_rows = campaign.draws.all()
        if self.play:
            seats = seats.filter(pk__in=self.play.seats)
            players = players.filter(pk__in=self.play.seats)
            games = games.filter(pk__in=self.play.games)
            draw_rows = draw_rows.filter(seat__in=self.play.seats)
        self.seats = seats.in_bulk()
        self.owners = {pk: pk for pk in folded.names}
        self.wars = War.objects.filter(pk=campaign.pk).in_bulk()
        self.players = players.in_bulk()
        self.phases = campaign.phases.in_bulk()
        self.rounds = Round.objects.filter(phase__campaign=campaign).in_bulk()
        self.games = games.in_bulk()
        self.draws = draw_rows.in_bulk()
        for row in self.players.values():
            row.seat = self.seats[row.pk]
        self._put_all()

    def compared(self) -> list[Change]:
        """Phases come first and then players, with the names of cards in place of their ids."""
        rows: list[Model] = [*self.phases.values(), *self.players.values()]
        position = {row: index for index, row in enumerate(rows)}
        changes = sorted(super().compared(), key=lambda change: position[change.row])
        return [_with_names(change) for change in changes]

    def _includes(self, seat: UUID) -> bool:
        return self.play is None or seat in self.play.seats

    @property
    def _players(self) -> list[state.Player]:
        return [player for seat, player in self.state.players.items() if self._includes(seat)]

    def _put_all(self) -> None:
        folded = self.state
        if folded.players or folded.phases or folded.set_up or folded.problems:
            self._put_war()
        for player in self._players:
            self._put_player(player)
        for phase in folded.phases.values():
            self._put_phase(phase)
        for number, paired in enumerate(folded.rounds, 1):
            self._put_round(number, paired)
        for position, game in enumerate(folded.games.values()):
            if self.play is None or game.paired.id in self.play.games:
                self._put_game(position, game)
        self._put_draws()

        tables: list[dict[UUID, Any]]
        tables = [self.wars, self.players, self.phases, self.rounds, self.games, self.draws]
        self.void_the_rest(chain.from_iterable(table.values() for table in tables))

    def _put_war(self) -> None:
        schedule = default_schedule(self.state.numbers)
        if self.state.set_up:
            schedule = [phase.model_dump() for phase in self.state.set_up.schedule]
        choice = self.state.next_location
        self.put(
            self.wars,
            War,
            self.campaign.pk,
            campaign_id=self.campaign.pk,
            schedule=schedule,
            physical_cards=self.state.physical_cards,
            players_arrange=self.state.players_arrange,
            chooser=phases.chooser(self.state) or "",
            next_location=choice.location if choice else "",
        )

    def _put_player(self, player: state.Player) -> None:
        row = self.put(
            self.players,
            Player,
            player.seat,
            campaign_id=self.campaign.pk,
            seat_id=player.seat,
            alliance=player.alliance or "",
            faction=player.enlisted.faction,
            group=player.enlisted.group,
            sitting_out=player.enlisted.sitting_out,
            wins=player.results.count("win"),
            draws=player.results.count("draw"),
            losses=player.results.count("loss"),
            agenda_achieved=len(player.agenda_achieved),
            cards=list(player.cards),
            owed=[draw.key.kind for draw in player.draws],
            history=[line.to_json() for line in player.history],
        )
        row.seat = self.seats[player.seat]

    def _put_phase(self, phase: state.Phase) -> None:
        if phase.ended:
            alliances = phase.alliances
            count = _count_when_ended(phase, phase.ended)
        else:
            alliances = self.state.alliances
            count = _count_so_far(self.state, phase)
        row = self.put(
            self.phases,
            Phase,
            phase.begun.id,
            campaign_id=self.campaign.pk,
            number=phase.number,
            location=phase.begun.location,
            honours={alliance: phase.honours(alliance) for alliance in alliances},
            records={alliance: _tally(phase.results.get(alliance, [])) for alliance in alliances},
            **count,
        )
        row.campaign = self.campaign

    def _put_round(self, number: int, paired: facts.RoundPaired) -> None:
        byes = [str(seat) for seat in paired.byes]
        self.put(self.rounds, Round, paired.id, phase_id=paired.phase, number=number, byes=byes)

    def _put_game(self, position: int, game: state.Game) -> None:
        paired = game.paired
        first, second = paired.seats
        row = self.put(
            self.games,
            Game,
            paired.id,
            phase_id=paired.phase,
            round_id=paired.round,
            first_id=first,
            second_id=second,
            position=position,
            table=paired.table,
            sides=[_side(game, first), _side(game, second)],
            result=game.result.id if game.result else None,
        )
        row.first = self.seats[first]
        row.second = self.seats[second]
        row.first_faction = self._faction_of(first)
        row.second_faction = self._faction_of(second)
        row.phase = self.phases[paired.phase]

    def _faction_of(self, seat: UUID) -> str:
        player = self.state.players.get(seat)
        return player.enlisted.faction if player else ""

    def _put_draws(self) -> None:
        for position, draw in enumerate(self.state.settled):
            if self._includes(draw.key.seat):
                dealt = self.state.dealt.get(draw.key)
                self._put_draw(position, draw, "kept", list(dealt.cards) if dealt else [])
        for player in self._players:
            for position, draw in enumerate(player.draws):
                if draw is player.open_draw:
                    self._put_draw(position, draw, "open", draws.offered(self.state, player))
                else:
                    self._put_draw(position, draw, "waiting", [])

    def _put_draw(self, position: int, draw: state.Draw, status: str, offered: list[str]) -> None:
        self.put(
            self.draws,
            Draw,
            draw.key.id,
            campaign_id=self.campaign.pk,
            seat_id=draw.key.seat,
            position=position,
            kind=draw.key.kind,
            why=draw.why.words,
            bonus=draw.why.bonus,
            count=draw.count,
            status=status,
            offered=offered,
            kept=draw.kept.card if draw.kept else "",
            fact=draw.kept.id if draw.kept else None,
        )


def _new_play(before: state.Dominatus | None, after: state.Dominatus) -> Play | None:
    """None unless the write files a result or keeps a card, and changes no earlier fact."""
    play = Play.since(before, after.story) if before else None
    if play is None or all(isinstance(fact, facts.Dealt) for fact in play.added):
        return None
    return play


def _count_so_far(folded: state.Dominatus, phase: state.Phase) -> dict[str, Any]:
    alliances = folded.alliances
    achieved = folded.agenda_achieved()
    return {
        "campaign_honours": {alliance: folded.campaign_honours(alliance) for alliance in alliances},
        "agenda_achieved": {alliance: achieved[alliance] for alliance in alliances},
        "narrative_points": {},
        "leaders": phases.leading(folded, phase),
        "rising": phases.ascendant(folded),
        "ending": None,
        "control": "",
        "ascendant": [],
        "revealed": [],
        "took_part": None,
    }


def _count_when_ended(phase: state.Phase, ended: facts.PhaseEnded) -> dict[str, Any]:
    alliances = phase.alliances
    return {
        "campaign_honours": phase.campaign_honours,
        "agenda_achieved": {alliance: phase.agenda_achieved[alliance] for alliance in alliances},
        "narrative_points": {alliance: phase.narrative_points(alliance) for alliance in alliances},
        "leaders": phase.leaders,
        "rising": phase.ascendant,
        "ending": ended.id,
        "control": ended.control,
        "ascendant": list(ended.ascendant),
        "revealed": sorted(phase.revealed),
        "took_part": None if phase.took_part is None else sorted(map(str, phase.took_part)),
    }


def _tally(results: list[facts.Result]) -> list[int]:
    return [results.count("win"), results.count("draw"), results.count("loss")]


def _side(game: state.Game, seat: UUID) -> dict[str, Any]:
    side: dict[str, Any] = {
        "result": None,
        "victory_points": None,
        "agenda_achieved": 0,
        "mission": "",
        "upgrades": [],
    }
    if game.result:
        reported = {reported.seat: reported for reported in game.result.sides}
        side = reported[seat].model_dump(mode="json")
    return side | {"seat": str(seat), "alliance": game.alliances[seat]}


def _with_names(change: Change) -> Change:
    if change.field == "cards":
        return replace(change, before=_upgrades(change.before), after=_upgrades(change.after))
    if change.field == "owed":
        return replace(change, before=_draw_names(change.before), after=_draw_names(change.after))
    return change


def _upgrades(cards: list[str]) -> list[dict[str, str]]:
    return [{"slug": card, "name": deck().upgrade[card].name} for card in cards]


def _draw_names(kinds: list[str]) -> list[str]:
    return [draws.kind_name(kind) for kind in kinds]
