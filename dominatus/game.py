from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from dominatus import sample
from dominatus.engine import facts
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.fold import fold
from dominatus.engine.state import Dominatus
from dominatus.models import War, numbers_of
from dominatus.projection import Board
from dominatus.services import desk, drafts, draws, players, room, waiting
from dominatus.services.ledger import Writer
from dominatus.services.past import DominatusPast
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.games import Game, Matter, Subjects, Summons, Waivers
from warledger.campaigns.ledger import Ledger
from warledger.campaigns.models import Campaign, Seat


class DominatusGame(Game[Dominatus, Board]):
    slug = app = "dominatus"
    name = "Dominatus"
    officer_title = "Warmaster"
    past = DominatusPast()
    words = players.Words

    def default_rules(self) -> dict[str, Any]:
        return deck().numbers.model_dump(mode="json")

    def rules_in_force(self, campaign: Campaign) -> Numbers:
        return numbers_of(campaign)

    def parse(self, payload: Mapping[str, Any]) -> facts.DominatusFact:
        return facts.FACTS.validate_python(payload)

    def entries_about(self, subjects: Collection[UUID]) -> Q:
        return Q()

    def fold(self, campaign: Campaign, story: Sequence[facts.DominatusFact]) -> Dominatus:
        seats = list(campaign.seats.values_list("pk", "name", "removed"))
        names = {pk: name for pk, name, _ in seats}
        removed = {pk for pk, _, is_removed in seats if is_removed}
        return fold(numbers_of(campaign), names, story, removed)

    def follow_up(self, writer: Writer, state: Dominatus) -> bool:
        drafts.follow(writer, state)
        return draws.deal(writer, state)

    def project(
        self,
        campaign: Campaign,
        state: Dominatus,
        subjects: Subjects,
        waivers: Waivers,
        before: Dominatus | None = None,
    ) -> Board:
        return Board(campaign, state)

    def enlist(self, actor: Actor, seat: Seat, details: Mapping[str, Any]) -> None:
        players.enlist(actor=actor, campaign=seat.campaign, changes={seat.pk: details})

    def seat_renamed(self, campaign: Campaign) -> None:
        Ledger(self, campaign).project().save()

    def seat_details(self, campaign: Campaign) -> dict[UUID, dict[str, Any]]:
        rows = campaign.players.filter(void=False).values_list("pk", "alliance", "faction")
        return {
            pk: {"alliance": alliance or None, "faction": faction} for pk, alliance, faction in rows
        }

    def waiting_on(self, seats: Sequence[Seat]) -> list[Summons]:
        return waiting.waiting_on(seats)

    def overview(self, role: Role) -> dict[str, Any]:
        return {"room": room.Room(role)}

    def desk(self, campaign: Campaign) -> list[Matter]:
        return desk.matters(campaign)

    def next_season(
        self,
        actor: Actor,
        old: Campaign,
        new: Campaign,
        seats: Mapping[UUID, Seat],
        carry_over: bool,
    ) -> None:
        war = War.of(old)
        players.set_up(
            actor=actor,
            campaign=new,
            schedule=war.schedule,
            physical_cards=war.physical_cards,
            players_arrange=war.players_arrange,
        )
        staying = {seats[p.pk].pk: p for p in old.players.filter(void=False, seat__in=seats)}
        changes = {
            seat: {"alliance": was.alliance or None, "faction": was.faction, "group": was.group}
            for seat, was in staying.items()
        }
        players.enlist(actor=actor, campaign=new, changes=changes)
        for seat, was in staying.items():
            new.players.filter(pk=seat).update(units=was.units)

    def describe(self, campaign: Campaign) -> dict[str, Any]:
        return {
            "units": {
                str(pk): units for pk, units in campaign.players.values_list("pk", "units") if units
            }
        }

    def restore(
        self, campaign: Campaign, words: Mapping[str, Any], project: Callable[[], None]
    ) -> None:
        project()
        for seat, units in players.Words.model_validate(words).units.items():
            campaign.players.filter(pk=seat).update(units=[unit.model_dump() for unit in units])

    def load_sample(self) -> Campaign:
        return sample.play()
