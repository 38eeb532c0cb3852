"""What Dominatus gives the ledger and the services that every game shares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any
from uuid import UUID

from django.db.models import Q

from dominatus import fold_cache, sample
from dominatus.engine import facts
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.state import Dominatus
from dominatus.models import War, numbers_of
from dominatus.projection import DominatusProjection
from dominatus.services import drafts, draws, picture_subjects, players
from dominatus.services.corrections import DominatusCorrections
from dominatus.services.ledger import Writer
from dominatus.services.news import posting
from warledger.access import Actor
from warledger.core.facts import Payload
from warledger.ledger.game_facts import Subjects, Waivers
from warledger.ledger.games import Game, PictureSubject
from warledger.ledger.reader import Ledger
from warledger.models import Campaign, Seat, Topic


class DominatusGame(Game[Dominatus, DominatusProjection]):
    slug = "dominatus"
    corrections = DominatusCorrections()
    words = players.ArchivedUnits
    topics = (Topic.RESULTS, Topic.PAIRINGS, Topic.PHASES)

    def default_rules(self) -> dict[str, Any]:
        return deck().numbers.model_dump(mode="json")

    def rules_in_force(self, campaign: Campaign) -> Numbers:
        return numbers_of(campaign)

    def parse(self, payload: Payload) -> facts.DominatusFact:
        return facts.FACTS.validate_python(payload)

    def entries_about(self, subjects: Collection[UUID]) -> Q:
        return Q()

    def fold(
        self, campaign: Campaign, story: Sequence[facts.DominatusFact], subjects: Subjects
    ) -> Dominatus:
        seats = list(campaign.seats.values_list("pk", "name", "removed"))
        names = {pk: name for pk, name, _ in seats}
        removed = {pk for pk, _, is_removed in seats if is_removed}
        return fold_cache.state_of(numbers_of(campaign), names, list(story), removed)

    def follow_up(self, writer: Writer, state: Dominatus) -> bool:
        drafts.keep_in_step(writer, state)
        return draws.deal(writer, state)

    def posting(self, writer: Writer, state: Dominatus) -> AbstractContextManager[None]:
        return posting(writer, state)

    def project(
        self,
        campaign: Campaign,
        state: Dominatus,
        subjects: Subjects,
        waivers: Waivers,
        before: Dominatus | None = None,
    ) -> DominatusProjection:
        return DominatusProjection(campaign, state, before)

    def enlist(self, actor: Actor, seat: Seat, details: Mapping[str, Any]) -> None:
        players.enlist(actor=actor, campaign=seat.campaign, changes={seat.pk: details})

    def seat_renamed(self, campaign: Campaign) -> None:
        Ledger(self, campaign).project().save()

    def seat_details(self, campaign: Campaign) -> dict[UUID, dict[str, Any]]:
        rows = campaign.players.filter(void=False).values_list("pk", "alliance", "faction")
        return {
            pk: {"alliance": alliance or None, "faction": faction} for pk, alliance, faction in rows
        }

    def picture_subjects(self, campaign: Campaign, ids: Collection[UUID]) -> list[PictureSubject]:
        return picture_subjects.with_ids(campaign, ids)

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
        staying = old.players.filter(void=False, seat__in=seats)
        changes = {
            seats[player.pk].pk: {
                "alliance": player.alliance or None,
                "faction": player.faction,
                "group": player.group,
            }
            for player in staying
        }
        players.enlist(actor=actor, campaign=new, changes=changes)
        for player in staying:
            new.players.filter(pk=seats[player.pk].pk).update(units=player.units)

    def archive_words(self, campaign: Campaign) -> dict[str, Any]:
        rows = campaign.players.values_list("pk", "units")
        return {"units": {str(pk): units for pk, units in rows if units}}

    def restore_words(
        self, campaign: Campaign, words: Mapping[str, Any], make_rows: Callable[[], None]
    ) -> None:
        make_rows()
        for seat, units in players.ArchivedUnits.model_validate(words).units.items():
            campaign.players.filter(pk=seat).update(units=[unit.model_dump() for unit in units])

    def samples(self, present: Sequence[Campaign]) -> list[Campaign]:
        return list(present) or [sample.play()]
