"""What a system knows of a battle without asking."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from crusade.engine import experience, facts, orders
from crusade.engine.out_of_action import SCAR_GAINED
from crusade.engine.state import Card, Force, Fought, Line, Total
from crusade.engine.tables import Scar
from crusade.steps.ask import NotAllowed
from warledger.core.names import by_id


@dataclass
class Muster:
    """An army as it takes the field."""

    force: Force
    card_ids: frozenset[UUID]
    warlord_id: UUID | None
    points_limit: int
    mission: str

    @classmethod
    def of(cls, force: Force, fact: facts.Mustered) -> "Muster":
        return cls(force, frozenset(fact.units), fact.warlord, fact.points_limit, fact.mission_id)

    @property
    def army(self) -> list[Card]:
        """Those of its units that are still in the Order of Battle."""
        return [card for card in self.force.serving if card.id in self.card_ids]

    @property
    def warlord(self) -> Card | None:
        return next((card for card in self.army if card.id == self.warlord_id), None)

    @property
    def size(self) -> str:
        """The id of the smallest battle size that its points fit in, or else of the largest."""
        sizes = self.force.rules.army.sizes
        return next((size for size in sizes if self.points_limit <= size.points), sizes[-1]).id

    def fielded(self, card: Card | None) -> bool:
        return card is not None and card.id in self.card_ids

    def having(self, *keywords: str) -> list[Card]:
        """The army's units that have any of these keywords."""
        return [card for card in self.army if card.has(*keywords)]

    def bearers(self, entry_id: str) -> list[Card]:
        """The army's units that have this honour or scar."""
        return [card for card in self.army if card.holds(entry_id)]


class Battle(Muster):
    """A force's latest battle."""

    def __init__(self, force: Force, fought: Fought) -> None:
        half = fought.half
        header = fought.header
        super().__init__(
            force, fought.card_ids, half.warlord, header.points_limit, header.mission_id
        )
        self.fought = fought
        self.agendas = half.orders.agendas
        self.blessings = half.orders.blessings
        self.spoils = by_id(fought.spoils)
        self.won = fought.result == "win"
        self.lost = fought.result == "loss"

    @property
    def is_underdog(self) -> bool:
        chosen = self.fought.half.orders
        gap = (chosen.crusade_points, chosen.opponent_crusade_points)
        return orders.blessings_allowed(self.force.rules, *gap) > 0

    @property
    def lead(self) -> int | None:
        """Its Victory Points less the best opponent's. None unless all were given."""
        header = self.fought.header
        own = header.side(self.fought.half.id)
        if own is None or own.victory_points is None:
            return None
        scores = [side.victory_points for side in header.opponents_of(own)]
        known = [score for score in scores if score is not None]
        return own.victory_points - max(known) if known and known == scores else None

    @property
    def survivors(self) -> list[Card]:
        return [card for card in self.army if self.survived(card)]

    @property
    def every_unit(self) -> list[Card]:
        """The army, with the units that the battle has cost the force."""
        return [card for card in self.force.cards.values() if card.id in self.card_ids]

    @property
    def markable(self) -> list[Card]:
        return [card for card in self.army if self.can_mark(card)]

    @property
    def killers(self) -> list[Card]:
        """The army's units that destroyed a unit, and that gain XP."""
        return [card for card in self.army if card.progresses and self.report(card).kills]

    @property
    def kills(self) -> int:
        return sum(unit.kills for unit in self.fought.half.units)

    @property
    def lines_since(self) -> list[Line]:
        """The force's history, from this battle on."""
        return self.force.lines[self.fought.lines_before :]

    def surviving(self, *keywords: str) -> list[Card]:
        """The survivors that have any of these keywords."""
        return [card for card in self.survivors if card.has(*keywords)]

    def surviving_bearers(self, entry_id: str) -> list[Card]:
        return [card for card in self.survivors if card.holds(entry_id)]

    def report(self, card: Card) -> facts.UnitReport:
        """It is blank for a unit that was not fielded."""
        return self._reports.get(card.id) or facts.UnitReport(card=card.id)

    def survived(self, card: Card | None) -> bool:
        return card is not None and self.fielded(card) and not self.report(card).destroyed

    def failed_test(self, card: Card) -> bool:
        test = self.report(card).test
        return bool(test and not test.passed and card.id not in self.force.spared)

    def spared_by(self, why: str) -> int:
        """How many failed tests of this battle have been ignored for this reason."""
        return list(self.force.spared.values()).count(why)

    def count(self, agenda_id: str, tally_id: str, card: Card | None = None) -> int:
        """What a unit counted for a question of an Agenda, or with no unit, the whole army."""
        agenda = self.force.rules.agenda[agenda_id]
        units = [card] if card else self.every_unit
        counts = [orders.counts(self.force, unit, self.report(unit), agenda) for unit in units]
        return sum(counted.get(tally_id, 0) for counted in counts)

    def that_counted(self, agenda_id: str, tally_id: str) -> list[Card]:
        """The army's units that counted anything for a question of an Agenda."""
        return [card for card in self.army if self.count(agenda_id, tally_id, card)]

    def agenda_xp(self, agenda_id: str, card: Card | None = None) -> int:
        """The XP that an Agenda gave a unit, or with no unit, the whole army."""
        name = self.force.rules.agenda[agenda_id].name
        units = [card] if card else self.every_unit
        return sum(self.xp(unit, name) for unit in units)

    def xp(self, card: Card, source: str | None = None) -> int:
        """What a unit has gained in this battle so far: in all, or in lines with this text."""
        lines = [line for line in self._lines if line.card == card.id and line.total is Total.XP]
        return sum(line.amount for line in lines if source in (None, line.text))

    def mark_xp(self, card: Card) -> int:
        """The part of its `xp` that came from being Marked for Greatness."""
        lines = [line for line in self._lines if line.card == card.id and line.total is Total.XP]
        return sum(line.amount for line in lines if line.text.startswith("Marked for Greatness"))

    def was_marked(self, card: Card) -> bool:
        """Whether it has been Marked for Greatness in this battle or since."""
        marks = [line for line in self.lines_since if line.total is Total.TIMES_MARKED]
        return any(line.card == card.id for line in marks)

    def can_mark(self, card: Card) -> bool:
        """Whether a rule that gives an extra Marked for Greatness may give it to this unit."""
        return not (self.was_marked(card) or experience.why_not_marked(card))

    def took_a_blow(self, card: Card) -> bool:
        """Whether a Devastating Blow has cost it an honour in this battle."""
        texts = [line.text for line in self._lines if line.card == card.id]
        return any("a Devastating Blow" in text for text in texts if text.startswith("Lost "))

    def change_in(self, counter_id: str) -> int:
        """How far this battle has moved a counter so far."""
        lines = [line for line in self._lines if line.counter and line.counter.id == counter_id]
        return sum(line.amount for line in lines)

    def new_scars(self, card: Card) -> list[Scar]:
        """Those that it has gained in this battle or since, and still has."""
        texts = [line.text for line in self.lines_since if line.card == card.id]
        return [
            scar
            for scar in card.scars
            if any(text.startswith(f"{SCAR_GAINED}{scar.name} (") for text in texts)
        ]

    def old_scars(self, card: Card) -> list[Scar]:
        return [scar for scar in card.scars if scar not in self.new_scars(card)]

    @cached_property
    def _reports(self) -> dict[UUID, facts.UnitReport]:
        return {unit.card: unit for unit in self.fought.half.units}

    @property
    def _lines(self) -> list[Line]:
        return [line for line in self.lines_since if line.occasion.battle == self.fought.header.id]


def last_battle(force: Force) -> Battle | None:
    return Battle(force, force.last_battle) if force.last_battle else None


def battle_fought_by(force: Force, card: Card) -> Battle:
    battle = last_battle(force)
    if not (battle and battle.fielded(card)):
        raise NotAllowed(f"{card.name} did not fight in the last battle.")
    return battle
