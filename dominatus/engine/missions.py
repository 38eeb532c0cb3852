"""A battle's set-up: who plays which mission, under which Twist, on which battlefield."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from dominatus.engine import battles, facts
from dominatus.engine.battlefields import (
    LAYOUTS,
    Layout,
    Twist,
    matchup,
    mission_deck,
)
from dominatus.engine.cards import Agenda, Alliance, Disposition, Location, Mission, Numbers, deck
from warledger.core.facts import Refused, Value

RANDOM = "random"
RANDOM_DEPLOYMENT = "random-deployment"
# Picks one of the options at random, for a purpose.
Chance = Callable[[str, Sequence[str]], str]


class Battlefield(Value):
    """What both players share. As a wish, any part can be RANDOM, until it is `settled`."""

    twist: str = ""
    shared_primary: str = RANDOM
    # A recommended layout's letter, or a Deployment card.
    layout: str = RANDOM
    central: Literal["one", "two", "random"] = "random"
    attacker: Literal["first", "second", "random"] = "random"


class Contender(Value):
    name: str
    alliance: Alliance | None = None
    disposition: Disposition | None = None
    attempts_agenda: bool = True
    # A Primary Mission chosen in place of the one that the Force Dispositions give.
    primary: str = ""
    upgrades: tuple[facts.Given, ...] = ()

    @property
    def starting_cp(self) -> int:
        cards = ((deck().upgrade[given.card], given.keywords) for given in self.upgrades)
        return sum(card.starting_cp[card.has_bonus(keywords)] for card, keywords in cards)


class Setup(Value):
    sides: tuple[Contender, Contender]
    phase: int | None = None
    location: str = ""
    battlefield: Battlefield | None = None
    # The missions that a filed result names, which later changes of Alliance leave as they were.
    played: tuple[str, str] = ("", "")

    @property
    def location_card(self) -> Location | None:
        return deck().location.get(self.location)

    def attempts_agenda(self, side: Contender) -> bool:
        return bool(side.attempts_agenda and side.alliance and self.phase)

    def allows(self, twist: Twist) -> bool:
        return not (twist.changes_primaries and any(map(self.attempts_agenda, self.sides)))

    @property
    def twist(self) -> Twist | None:
        twist = mission_deck().twist.get(self.battlefield.twist) if self.battlefield else None
        return twist if twist and self.allows(twist) else None

    @cached_property
    def missions(self) -> list[Mission | None]:
        one, other = self.sides
        given = [self._mission(one, other), self._mission(other, one)]
        if self.battlefield and self.twist and self.twist.shares:
            given = [deck().primary[self.battlefield.shared_primary]] * 2
        elif self.twist and self.twist.swaps:
            given.reverse()
        return [deck().mission.get(was) or now for was, now in zip(self.played, given, strict=True)]

    def _mission(self, own: Contender, theirs: Contender) -> Mission | None:
        if own.disposition is None or theirs.disposition is None:
            return None
        if own.attempts_agenda and own.alliance and self.phase:
            return agenda_for(own.disposition, theirs.disposition, own.alliance, self.phase)
        paired = primary_for(own.disposition, theirs.disposition)
        return deck().primary.get(own.primary, paired)

    @property
    def matchup(self) -> str | None:
        one, other = (side.disposition for side in self.sides)
        return matchup(one, other) if one and other else None

    @property
    def layout(self) -> Layout | None:
        if self.battlefield is None:
            return None
        if card := mission_deck().deployment.get(self.battlefield.layout):
            one = {} if self.battlefield.central == "two" else {"central": mission_deck().centre}
            return Layout(deployment=card.id, objectives=card.objectives.model_copy(update=one))
        return (
            mission_deck().layouts[self.matchup][self.battlefield.layout] if self.matchup else None
        )

    def upgrades_allowed(self, numbers: Numbers) -> int:
        return battles.upgrades_allowed(numbers, self.location_card)


def settled(wish: Battlefield, setup: Setup, chance: Chance) -> Battlefield:
    cards = mission_deck()
    allowed = [twist.id for twist in cards.twists if setup.allows(twist)]
    if wish.twist not in ("", RANDOM, *allowed):
        message = f"{cards.twist[wish.twist].name} is left out when an Agenda is attempted."
        raise Refused.outright("twist-with-agenda", message, "twist")
    options: dict[tuple[str, str], Sequence[str]] = {
        ("twist", RANDOM): allowed,
        ("shared_primary", RANDOM): cards.shareable,
        ("layout", RANDOM): LAYOUTS,
        ("layout", RANDOM_DEPLOYMENT): list(cards.deployment),
        ("central", RANDOM): ["two" if d6 >= cards.two_central_on else "one" for d6 in range(1, 7)],
        ("attacker", RANDOM): ("first", "second"),
    }
    rolled = {
        part: chance(f"{part}:{asked}", options[part, asked])
        for part, asked in wish
        if (part, asked) in options
    }
    return wish.model_copy(update=rolled)


def located(asked: str, phase: int | None, chance: Chance) -> str:
    options = [location.id for location in deck().locations_of(phase or 0) for _ in location.faces]
    if asked == RANDOM:
        return chance("location", options) if options else ""
    if asked and asked not in options:
        place = deck().location[asked]
        message = f"{place.name} is a Location of phase {place.phase}."
        raise Refused.outright("wrong-phase", message, "location")
    return asked


def primary_for(own: Disposition, theirs: Disposition) -> Mission:
    return deck().primary[deck().matrix[own][theirs]]


def agenda_for(own: Disposition, theirs: Disposition, alliance: str, phase: int) -> Agenda:
    return deck().agenda[deck().briefing[alliance, phase].chart[own][theirs]]
