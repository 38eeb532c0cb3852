"""A battle's set-up: who plays which mission, under which Twist, on which battlefield."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from dominatus.engine import facts, upgrades
from dominatus.engine.battlefields import LAYOUTS, Layout, Twist, matchup, mission_deck
from dominatus.engine.cards import Agenda, Alliance, Disposition, Location, Mission, Numbers, deck
from warledger.core.facts import Refused, Value

RANDOM = "random"
RANDOM_DEPLOYMENT = "random-deployment"
# Picks one of the options at random. The first argument says what the roll is for.
Chance = Callable[[str, Sequence[str]], str]


def primary_for(own: Disposition, theirs: Disposition) -> Mission:
    return deck().primary[deck().matrix[own][theirs]]


def agenda_for(own: Disposition, theirs: Disposition, alliance: str, phase: int) -> Agenda:
    chart = deck().briefing[alliance, phase].chart
    return deck().agenda[chart[own][theirs]]


class Battlefield(Value):
    """What both players share. Any part can be RANDOM until `roll_battlefield` settles it."""

    twist: str = ""
    shared_primary: str = RANDOM
    # A recommended layout's letter, or a Deployment card's id.
    layout: str = RANDOM
    central: Literal["one", "two", "random"] = "random"
    attacker: Literal["first", "second", "random"] = "random"


class Contender(Value):
    name: str
    alliance: Alliance | None = None
    disposition: Disposition | None = None
    attempts_agenda: bool = True
    # A Primary Mission chosen instead of the one that the Force Dispositions give.
    primary: str = ""
    upgrades: tuple[facts.Given, ...] = ()

    @property
    def starting_cp(self) -> int:
        return sum(
            deck().upgrade[given.card].starting_cp_for(given.keywords) for given in self.upgrades
        )


class Setup(Value):
    sides: tuple[Contender, Contender]
    phase: int | None = None
    location: str = ""
    battlefield: Battlefield | None = None
    # The missions that a filed result names. A later change of Alliance does not alter them.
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
        """The chosen Twist, unless an Agenda rules it out."""
        twist = mission_deck().twist.get(self.battlefield.twist) if self.battlefield else None
        return twist if twist and self.allows(twist) else None

    @cached_property
    def missions(self) -> list[Mission | None]:
        """Each side's mission, which is None until both Force Dispositions are known."""
        return [
            deck().mission.get(played) or planned
            for played, planned in zip(self.played, self._planned_missions(), strict=True)
        ]

    def _planned_missions(self) -> list[Mission | None]:
        if self.battlefield and self.twist and self.twist.shares:
            shared = deck().primary[self.battlefield.shared_primary]
            return [shared, shared]
        first, second = self.sides
        missions = [self._own_mission(first, second), self._own_mission(second, first)]
        if self.twist and self.twist.swaps:
            missions.reverse()
        return missions

    def _own_mission(self, own: Contender, theirs: Contender) -> Mission | None:
        if own.disposition is None or theirs.disposition is None:
            return None
        if own.attempts_agenda and own.alliance and self.phase:
            return agenda_for(own.disposition, theirs.disposition, own.alliance, self.phase)
        return deck().primary.get(own.primary) or primary_for(own.disposition, theirs.disposition)

    @property
    def matchup(self) -> str | None:
        first, second = self.sides
        if first.disposition and second.disposition:
            return matchup(first.disposition, second.disposition)
        return None

    @property
    def layout(self) -> Layout | None:
        if self.battlefield is None:
            return None
        cards = mission_deck()
        if deployment := cards.deployment.get(self.battlefield.layout):
            objectives = deployment.objectives
            if self.battlefield.central != "two":
                objectives = objectives.model_copy(update={"central": cards.centre})
            return Layout(deployment=deployment.id, objectives=objectives)
        return cards.layouts[self.matchup][self.battlefield.layout] if self.matchup else None

    def upgrades_allowed(self, numbers: Numbers) -> int:
        return upgrades.most_allowed(numbers, self.location_card)


def roll_battlefield(asked: Battlefield, setup: Setup, chance: Chance) -> Battlefield:
    """The battlefield that was asked for, with each of its RANDOM parts rolled."""
    cards = mission_deck()
    twists = [twist.id for twist in cards.twists if setup.allows(twist)]
    if asked.twist not in ("", RANDOM, *twists):
        message = f"{cards.twist[asked.twist].name} is left out when an Agenda is attempted."
        raise Refused.outright("twist-with-agenda", message, "twist")
    central_by_face = ["two" if face >= cards.two_central_on else "one" for face in range(1, 7)]
    options: dict[tuple[str, str], Sequence[str]] = {
        ("twist", RANDOM): twists,
        ("shared_primary", RANDOM): cards.shareable,
        ("layout", RANDOM): LAYOUTS,
        ("layout", RANDOM_DEPLOYMENT): list(cards.deployment),
        ("central", RANDOM): central_by_face,
        ("attacker", RANDOM): ("first", "second"),
    }
    rolled = {
        part: chance(f"{part}:{value}", options[part, value])
        for part, value in asked
        if (part, value) in options
    }
    return asked.model_copy(update=rolled)


def roll_location(asked: str, phase: int | None, chance: Chance) -> str:
    """The id of the Location that was asked for, which is rolled if that is RANDOM."""
    locations = deck().locations_of(phase) if phase else []
    by_face = [location.id for location in locations for _ in location.faces]
    if asked == RANDOM:
        return chance("location", by_face) if by_face else ""
    if asked and asked not in by_face:
        location = deck().location[asked]
        message = f"{location.name} is a Location of phase {location.phase}."
        raise Refused.outright("wrong-phase", message, "location")
    return asked
