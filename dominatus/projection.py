"""Turns a fold into the rows that pages and the API read."""

from typing import Any
from uuid import UUID, uuid5

from django.db.models import Model

from dominatus.engine import draws, facts, phases, state
from dominatus.engine.cards import deck
from dominatus.models import Draw, Game, Phase, Player, Round, War, default_schedule
from warledger.ledger.projection import Change, Projection
from warledger.models import Campaign


def draw_id(key: facts.DrawKey) -> UUID:
    return uuid5(key.source, f"{key.seat} {key.kind}")


class DominatusProjection(Projection):
    def __init__(self, campaign: Campaign, folded: state.Dominatus) -> None:
        super().__init__()
        self.campaign, self.state = campaign, folded
        self.seats = campaign.seats.in_bulk()
        self.owners = {pk: pk for pk in self.seats}
        self.wars = War.objects.filter(pk=campaign.pk).in_bulk()
        self.players = campaign.players.in_bulk()
        self.phases = campaign.phases.in_bulk()
        self.rounds = Round.objects.filter(phase__campaign=campaign).in_bulk()
        self.games = Game.objects.filter(phase__campaign=campaign).in_bulk()
        self.draws = campaign.draws.in_bulk()
        for row in self.players.values():
            row.seat = self.seats[row.pk]

        if folded.players or folded.phases or folded.set_up or folded.problems:
            self._war()
        for seat, player in folded.players.items():
            self._player(seat, player)
        for phase in folded.phases.values():
            self._phase(phase)
        rounds = (paired for phase in folded.phases.values() for paired in phase.rounds)
        for number, paired in enumerate(rounds, 1):
            self.put(
                self.rounds,
                Round,
                paired.id,
                phase_id=paired.phase,
                number=number,
                byes=[*map(str, paired.byes)],
            )
        for position, game in enumerate(folded.games.values()):
            self._game(position, game)
        self._draws()
        tables: list[dict[UUID, Any]] = [
            self.wars,
            self.players,
            self.phases,
            self.rounds,
            self.games,
            self.draws,
        ]
        self.void_the_rest(row for table in tables for row in table.values())

    def compared(self) -> list[Change]:
        order: dict[Model, int] = {
            row: n for n, row in enumerate([*self.phases.values(), *self.players.values()])
        }
        return sorted(super().compared(), key=lambda change: order[change.row])

    def _war(self) -> None:
        set_up, choice = self.state.set_up, self.state.next_location
        self.put(
            self.wars,
            War,
            self.campaign.pk,
            campaign_id=self.campaign.pk,
            schedule=[one.model_dump() for one in set_up.schedule]
            if set_up
            else default_schedule(self.state.numbers),
            physical_cards=self.state.physical_cards,
            players_arrange=bool(set_up and set_up.players_arrange),
            chooser=phases.chooser(self.state) or "",
            next_location=choice.location if choice else "",
        )

    def _player(self, seat: UUID, player: state.Player) -> None:
        self.put(
            self.players,
            Player,
            seat,
            campaign_id=self.campaign.pk,
            seat_id=seat,
            alliance=player.alliance or "",
            **player.enlisted.model_dump(include={"faction", "group", "sitting_out"}),
            wins=player.results.count("win"),
            draws=player.results.count("draw"),
            losses=player.results.count("loss"),
            agenda_achieved=len(player.agenda_achieved),
            cards=[{"slug": slug, "name": deck().upgrade[slug].name} for slug in player.cards],
            owed=[Draw.NAMES[draw.key.kind] for draw in player.draws],
            history=[{"fact": str(fact), "text": text} for fact, text in player.history],
        ).seat = self.seats[seat]

    def _phase(self, phase: state.Phase) -> None:
        now, ended = self.state, phase.ended
        alliances = phase.alliances if ended else now.alliances
        held = phase.agenda_achieved if ended else now.agenda_achieved()
        self.put(
            self.phases,
            Phase,
            phase.begun.id,
            campaign_id=self.campaign.pk,
            number=phase.number,
            location=phase.begun.location,
            honours={alliance: phase.honours(alliance) for alliance in alliances},
            campaign_honours=phase.campaign_honours
            if ended
            else {a: now.campaign_honours(a) for a in alliances},
            agenda_achieved={alliance: held[alliance] for alliance in alliances},
            records={
                a: [phase.results.get(a, []).count(r) for r in facts.RESULT_NAMES]
                for a in alliances
            },
            narrative_points={a: phase.narrative_points(a) for a in alliances} if ended else {},
            leaders=phase.leaders if ended else phases.leading(now, phase),
            rising=phase.ascendant if ended else phases.ascendant(now),
            ending=ended.id if ended else None,
            control=ended.control if ended else "",
            ascendant=list(ended.ascendant) if ended else [],
            revealed=sorted(phase.revealed) if ended else [],
            took_part=None if phase.took_part is None else sorted(map(str, phase.took_part)),
        ).campaign = self.campaign

    def _game(self, position: int, game: state.Game) -> None:
        paired = game.paired
        told = {
            side.seat: side.model_dump(mode="json")
            for side in (game.result.sides if game.result else ())
        }
        unplayed: dict[str, Any] = {
            "result": None,
            "victory_points": None,
            "agenda_achieved": 0,
            "mission": "",
            "upgrades": [],
        }
        row = self.put(
            self.games,
            Game,
            paired.id,
            phase_id=paired.phase,
            round_id=paired.round,
            first_id=paired.seats[0],
            second_id=paired.seats[1],
            position=position,
            table=paired.table,
            sides=[
                told.get(s, unplayed) | {"seat": str(s), "alliance": game.alliances[s]}
                for s in paired.seats
            ],
            result=game.result.id if game.result else None,
        )
        row.first, row.second = (self.seats[seat] for seat in paired.seats)
        row.phase = self.phases[paired.phase]

    def _draws(self) -> None:
        for position, draw in enumerate(self.state.settled):
            dealt = self.state.dealt.get(draw.key)
            self._draw(position, draw, "kept", list(dealt.cards) if dealt else [])
        for player in self.state.players.values():
            for position, draw in enumerate(player.draws):
                offered = [] if position else draws.offered(self.state, player)
                self._draw(position, draw, "waiting" if position else "open", offered)

    def _draw(self, position: int, draw: state.Draw, status: str, offered: list[str]) -> None:
        self.put(
            self.draws,
            Draw,
            draw_id(draw.key),
            campaign_id=self.campaign.pk,
            seat_id=draw.key.seat,
            position=position,
            kind=draw.key.kind,
            why=draw.why,
            count=draw.count,
            status=status,
            offered=offered,
            kept=draw.kept.card if draw.kept else "",
            fact=draw.kept.id if draw.kept else None,
        )
