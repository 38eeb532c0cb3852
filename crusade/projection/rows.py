"""Brings a Crusade's rows in line with a fold, in memory."""

from typing import cast
from uuid import UUID

from django.db.models import Model, Q
from django.utils.functional import SimpleLazyObject

from crusade.engine import changes, facts
from crusade.engine.state import Card, Crusade, Force
from crusade.models import (
    Battle,
    BattleSide,
    Chapter,
    CrusadeCard,
    OpenStep,
    OrderOfBattle,
    Requisition,
)
from crusade.projection import columns, standings, tracker_changes
from crusade.projection.columns import Json
from crusade.projection.war_rows import WarRows
from warledger.ledger.game_facts import Subjects, Waivers
from warledger.ledger.projection import Change, Projection, Rows
from warledger.models import Campaign

# The columns of the war that a preview shows only if one of their numbers has moved.
WAR_COLUMNS = ("alliances", "tables")


class CrusadeProjection(Projection):
    """The rows of some forces (or of all), with their cards, requisitions and battles.

    Given the state `before` a write, it reads and sets only the rows that the write has `touched`.
    """

    def __init__(
        self,
        campaign: Campaign,
        state: Crusade,
        subjects: Subjects,
        waivers: Waivers,
        before: Crusade | None,
    ) -> None:
        super().__init__()
        self.campaign = campaign
        self.state = state
        self.waivers = waivers
        self.touched = changes.between(before, state) if before else None

        self.forces = self._read_forces(subjects)
        self.cards = self._read_cards()
        self.requisitions = self._read_requisitions()
        self.open_steps = self._read_open_steps(state)
        for force in state.forces.values():
            self._put_force(force)

        # After the forces, since a change to a force's flags touches more battles.
        self.battles = self._read_battles(subjects)
        self.sides = self._read_sides()
        for header in state.battles.values():
            if not self.touched or header.id in self.touched.battles:
                self._put_battle(header, state.chapter_of[header.id])
        self._set_halves(state)

        self.chapters: dict[UUID, Chapter] = {}
        if subjects is None:
            self._set_campaign(state)
        self.war = self._put_war(state, before)
        self._void_the_rest()
        self.owners = {pk: force.seat_id for pk, force in self.forces.items()}

    def compared(self) -> list[Change]:
        """Those of forces, then those of cards, then the rest."""
        rows: list[Model] = [*self.forces.values(), *self.cards.values()]
        order = {row: position for position, row in enumerate(rows)}
        shown = [self._itemised(change) for change in super().compared()]
        shown = [change for change in shown if change.shown or change.field not in WAR_COLUMNS]
        shown = standings.with_territories(shown)
        forces = self.war.forces if self.war else self.forces
        shown += standings.moves(
            self.campaign, forces, self.changes, has_every_force=bool(self.war)
        )
        return sorted(shown, key=lambda change: order.get(change.row, len(order)))

    def _itemised(self, change: Change) -> Change:
        if change.field not in ("counters", "trackers"):
            return self.war.itemised(change) if self.war else change
        row = change.row
        force_id = row.force_id if isinstance(row, CrusadeCard) else row.pk
        return tracker_changes.itemised(change, self.state.forces[force_id])

    @property
    def _sets_requisitions(self) -> bool:
        return not self.touched or self.touched.requisitions

    def _read_forces(self, subjects: Subjects) -> dict[UUID, OrderOfBattle]:
        forces = self.campaign.forces.order_by()
        if subjects is not None:
            forces = forces.filter(pk__in=subjects)
        if self.touched:
            forces = forces.defer("history")
        return forces.in_bulk()

    def _read_cards(self) -> Rows[CrusadeCard]:
        cards = CrusadeCard.objects.filter(force__in=self.forces)
        return Rows(cards, only=self.touched.cards if self.touched else None)

    def _read_requisitions(self) -> Rows[Requisition]:
        requisitions = Requisition.objects.filter(force__in=self.forces)
        return Rows(requisitions, only=None if self._sets_requisitions else ())

    def _read_open_steps(self, state: Crusade) -> dict[UUID, OpenStep]:
        """Those that were open, and any row that an open step has had before."""
        forces = state.forces.values()
        open_ids = [columns.open_step_id(step) for force in forces for step in force.open_steps]
        if not (open_ids or any(force.steps_open for force in self.forces.values())):
            return {}
        were_open = Q(force__in=self.forces, void=False)
        return OpenStep.objects.filter(were_open | Q(pk__in=open_ids)).order_by().in_bulk()

    def _read_battles(self, subjects: Subjects) -> Rows[Battle]:
        battles = self.campaign.battles.all()
        if self.touched:
            return Rows(battles, only=self.touched.battles)
        if subjects is not None:
            sides = BattleSide.objects.filter(force__in=subjects)
            battles = battles.filter(pk__in=sides.values("battle"))
        return Rows(battles, only=None)

    def _read_sides(self) -> dict[UUID, BattleSide]:
        if not self.battles:
            return {}
        return BattleSide.objects.filter(battle__in=self.battles).order_by().in_bulk()

    def _put_force(self, force: Force) -> None:
        flags = columns.flags(force, self.waivers)
        if self.touched and force.id in self.forces:
            self.touched.battles.update(_reflagged_battles(self.forces[force.id].flags, flags))
        row = self.put(
            self.forces,
            OrderOfBattle,
            force.id,
            campaign_id=self.campaign.pk,
            **columns.of_force(force),
            flags=flags,
        )
        row.campaign = self.campaign
        if not self.touched or force.id in self.touched.histories:
            self.set(row, **columns.of_history(force))

        projected = {
            card.id: self._put_card(row, position, card, force)
            for position, card in enumerate(force.cards.values())
            if not self.touched or card.id in self.touched.cards
        }

        def all_cards() -> list[CrusadeCard]:
            cards = row.cards.in_bulk() | projected
            return [cards[pk] for pk in force.cards]

        # A preview's cards are not stored yet. The untouched ones are read only if asked for.
        row.all_cards = cast(list[CrusadeCard], SimpleLazyObject(all_cards))
        if self._sets_requisitions:
            self._put_requisitions(row, force)
        for position, step in enumerate(force.open_steps):
            step_id = columns.open_step_id(step)
            details = columns.of_open_step(step)
            self.put(self.open_steps, OpenStep, step_id, position=position, **details).force = row

    def _put_card(
        self, force_row: OrderOfBattle, position: int, card: Card, force: Force
    ) -> CrusadeCard:
        row = self.put(
            self.cards,
            CrusadeCard,
            card.id,
            force_id=force.id,
            position=position,
            **columns.of_card(card),
        )
        row.force = force_row
        row.folded = force
        return row

    def _put_requisitions(self, force_row: OrderOfBattle, force: Force) -> None:
        for position, (bought, name) in enumerate(force.requisitions):
            row = self.put(
                self.requisitions,
                Requisition,
                bought.id,
                force_id=force.id,
                card_id=bought.card if bought.card in force.cards else None,
                position=position,
                kind=bought.requisition,
                name=name,
                price=bought.price,
            )
            row.force = force_row

    def _put_battle(self, header: facts.BattleFought, chapter: int) -> None:
        battle = self.put(
            self.battles,
            Battle,
            header.id,
            campaign_id=self.campaign.pk,
            chapter=chapter,
            **columns.of_battle(header),
        )
        battle.campaign = self.campaign
        battle.armies = []
        for position, side in enumerate(header.sides):
            row = self.put(
                self.sides,
                BattleSide,
                side.id,
                battle_id=header.id,
                position=position,
                **columns.of_side(side),
            )
            row.battle = battle
            battle.armies.append(row)

    def _set_halves(self, state: Crusade) -> None:
        if not self.sides:
            return
        histories = {
            force.id: columns.battle_histories(force, self.battles)
            for force in state.forces.values()
        }
        for side in self.sides.values():
            if side.force_id is None or side.force_id not in state.forces:
                continue
            force = state.forces[side.force_id]
            half = force.halves.get(side.pk)
            flags = self.forces[force.id].flags
            self.set(
                side,
                **columns.of_half(half, force.answers.get(side.battle_id)),
                history=histories[force.id].get(side.battle_id, []) if half else [],
                flags=[flag for flag in flags if flag["battle"] == str(side.battle_id)],
            )

    def _set_campaign(self, state: Crusade) -> None:
        self.set(self.campaign, **columns.of_campaign(state))
        self.chapters = self.campaign.chapters.in_bulk()
        for number, chapter in enumerate(state.chapters, 1):
            self.put(
                self.chapters,
                Chapter,
                chapter.id,
                campaign_id=self.campaign.pk,
                number=number,
                name=chapter.name,
                base_supply=chapter.base_supply,
                briefing=chapter.briefing,
            )

    def _put_war(self, state: Crusade, before: Crusade | None) -> WarRows | None:
        war_before = before.war if before else None
        has_none = war_before and state.war and not (war_before.has_begun or state.war.has_begun)
        if state.war is None or has_none:
            return None
        return WarRows(self, self.campaign, state.war, war_before, self.waivers, self.forces)

    def _void_the_rest(self) -> None:
        # A card that becomes void is shown in a preview, with the name of its force.
        for card in self.cards.values():
            card.force = self.forces[card.force_id]
        self.void_the_rest(self.forces.values())
        self.void_the_rest(self.cards.values())
        self.void_the_rest(self.requisitions.values())
        self.void_the_rest(self.open_steps.values())
        # A force whose founding is void has no step open.
        for force in self.forces.values():
            if force.pk not in self.folded:
                self.set(force, steps_open=0)
        self.void_the_rest(self.chapters.values())
        self.void_the_rest(battle for battle in self.battles.values() if battle.recorded)
        # A void battle keeps its sides, so that its page can still say who fought.
        self.void_the_rest(side for side in self.sides.values() if side.battle_id in self.folded)


def _reflagged_battles(old_flags: list[Json], new_flags: list[Json]) -> set[UUID]:
    """The battles that have gained or lost a flag."""
    if old_flags == new_flags:
        return set()
    old = {frozenset(flag.items()) for flag in old_flags}
    new = {frozenset(flag.items()) for flag in new_flags}
    battles = {dict(flag)["battle"] for flag in old ^ new}
    return {UUID(battle) for battle in battles if battle}
