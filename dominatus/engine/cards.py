"""The shape of `rules_data/dominatus/`: every card, and the campaign's few numbers."""

from functools import cache, cached_property
from typing import Literal, get_args

from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import Named, by_id

Alliance = Literal["liberators", "oppressors", "raiders"]
ALLIANCES: tuple[Alliance, ...] = get_args(Alliance)
Disposition = Literal[
    "take-and-hold", "purge-the-foe", "disruption", "reconnaissance", "priority-assets"
]
DISPOSITIONS: dict[Disposition, str] = {
    "take-and-hold": "Take and Hold",
    "purge-the-foe": "Purge the Foe",
    "disruption": "Disruption",
    "reconnaissance": "Reconnaissance",
    "priority-assets": "Priority Assets",
}
Chart = dict[Disposition, dict[Disposition, str]]
UpgradeKind = Literal["battle-honour", "battle-skill", "relic"]
Choice = Literal["fresh-supplies", "discard-honour", "discard-skill"]
When = Literal[
    "turn",
    "any-turn",
    "command",
    "command-or-last-turn",
    "their-turn",
    "their-turn-or-end",
    "round",
    "battle",
]
MOMENTS: dict[When, str] = {
    "turn": "End of your turn",
    "any-turn": "End of either turn",
    "command": "End of your Command phase",
    "command-or-last-turn": "End of your Command phase (your turn, in round 5)",
    "their-turn": "End of their turn",
    "their-turn-or-end": "End of their turn, or of round 5",
    "round": "End of the round",
    "battle": "End of the battle",
}


class PhaseRules(Named):
    battles: int
    points: int
    for_control: int
    for_ascendancy: int
    agenda_cards: int
    last: bool = False


class Numbers(Value):
    most_agenda_achieved: int
    upgrades_a_battle: int
    cards_drawn: int
    agenda_vp: int
    phases: tuple[PhaseRules, PhaseRules, PhaseRules]


class Line(Value):
    text: str
    vp: int
    when: When
    rounds: tuple[int, ...] = ()
    each: bool = False
    link: Literal["plus", "or"] | None = None
    cap: int | None = None

    @property
    def moment(self) -> str:
        rounds = "–".join(map(str, dict.fromkeys(self.rounds[:1] + self.rounds[-1:])))
        return f"{MOMENTS[self.when]}{f', round {rounds}' if rounds else ''}"


class Mission(Named):
    rules: tuple[str, ...] = ()
    lines: tuple[Line, ...]


class Agenda(Mission):
    alliance: Alliance
    phase: int
    story: str
    achieved_by: tuple[str, ...]
    second_card: tuple[str, ...] = ()


class Secondary(Mission):
    redraw: Literal["discard", "reshuffle"] | None = None
    # A redraw is offered only in these rounds (all, if left out), and while this card is in hand.
    redraw_rounds: tuple[int, ...] = ()
    redraw_with: str = ""
    fixed: tuple[Line, ...] = ()


class Briefing(Value):
    alliance: Alliance
    phase: int
    story: str
    outcomes: tuple[str, ...]
    chart: Chart


class Rule(Named):
    effect: str


class Bonus(Rule):
    extra_draw: UpgradeKind | None = None
    chooses_location: bool = False
    offers: tuple[Choice, ...] = ()
    augury: int = 0
    agenda_for: UpgradeKind | None = None
    needs: int = 0


class Location(Named):
    phase: int
    faces: tuple[int, ...]
    story: str
    extra_upgrades: int = 0
    bonus: Bonus
    war_zone: tuple[Rule, ...]


class Upgrade(Rule):
    pile: str
    not_for: tuple[str, ...] = ()
    bonus_for: tuple[str, ...] = ()
    bonus: str = ""
    kept_back: bool = False
    # Without its bonus, and with it.
    starting_cp: tuple[int, int] = (0, 0)

    @property
    def kind(self) -> UpgradeKind:
        return kind_of(self.pile)

    @property
    def label(self) -> str:
        labels = {
            "battle-honour": f"{self.pile.replace('-', ' ')} Battle Honour",
            "relic": f"{self.pile}’ Relic",
        }
        label = labels.get(self.kind, "Battle Skill")
        return label[0].upper() + label[1:]


SKILLS = "skills"


def honours_of(phase: int) -> str:
    return f"phase-{phase}"


def kind_of(pile: str) -> UpgradeKind:
    return "battle-skill" if pile == SKILLS else "relic" if pile in ALLIANCES else "battle-honour"


class Deck(Value):
    numbers: Numbers
    suits: dict[Alliance, tuple[str, ...]]
    briefings: tuple[Briefing, ...]
    agendas: tuple[Agenda, ...]
    locations: tuple[Location, ...]
    upgrades: tuple[Upgrade, ...]
    matrix: Chart
    primaries: tuple[Mission, ...]
    secondaries: tuple[Secondary, ...]

    @cached_property
    def briefing(self) -> dict[tuple[str, int], Briefing]:
        return {(briefing.alliance, briefing.phase): briefing for briefing in self.briefings}

    @cached_property
    def agenda(self) -> dict[str, Agenda]:
        return by_id(self.agendas)

    @cached_property
    def location(self) -> dict[str, Location]:
        return by_id(self.locations)

    @cached_property
    def upgrade(self) -> dict[str, Upgrade]:
        return by_id(self.upgrades)

    @cached_property
    def primary(self) -> dict[str, Mission]:
        return by_id(self.primaries)

    @cached_property
    def secondary(self) -> dict[str, Secondary]:
        return by_id(self.secondaries)

    @cached_property
    def pile(self) -> dict[str, list[str]]:
        piles: dict[str, list[str]] = {}
        for upgrade in self.upgrades:
            piles.setdefault(upgrade.pile, []).append(upgrade.id)
        return piles

    def locations_of(self, phase: int) -> list[Location]:
        return [location for location in self.locations if location.phase == phase]


@cache
def deck() -> Deck:
    return Deck.model_validate(
        read_rules(
            "dominatus",
            "core",
            "briefings",
            "agendas",
            "locations",
            "upgrades",
            "primaries",
            "secondaries",
        )
    )
