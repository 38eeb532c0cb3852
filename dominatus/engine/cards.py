"""The shape of `rules_data/dominatus/`: every card, and the campaign's few numbers.

Facts, rows and score sheets store an entry's `id`. Its name is looked up when it is shown.
"""

from collections.abc import Collection, Mapping
from functools import cache, cached_property
from typing import Any, Literal, get_args

from pydantic import model_serializer

from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, RuleId, by_id
from warledger.core.scoring_lines import ScoringLine

Alliance = Literal["liberators", "oppressors", "raiders"]
ALLIANCES: tuple[Alliance, ...] = get_args(Alliance)
Disposition = Literal[
    "take-and-hold", "purge-the-foe", "disruption", "reconnaissance", "priority-assets"
]
DISPOSITIONS: tuple[Disposition, ...] = get_args(Disposition)
# A mission's id, by a player's own Force Disposition and then the opponent's.
Chart = dict[Disposition, dict[Disposition, str]]
UpgradeKind = Literal["battle-honour", "battle-skill", "relic"]
# What a Location's bonus can ask a player to decide.
Choice = Literal["fresh-supplies", "discard-honour", "discard-skill"]
SKILLS_PILE = "skills"


def honours_pile(phase: int) -> str:
    return f"phase-{phase}"


def kind_in_pile(pile: str) -> UpgradeKind:
    if pile == SKILLS_PILE:
        return "battle-skill"
    return "relic" if pile in ALLIANCES else "battle-honour"


class PhaseRules(RuleEntry):
    battles: int
    points: int
    # Narrative Points.
    for_control: int
    for_ascendancy: int
    # The most Agenda Achieved cards that one battle gives.
    agenda_cards: int
    last: bool = False


class Numbers(Value):
    most_agenda_achieved: int
    upgrades_a_battle: int
    cards_drawn: int
    agenda_vp: int
    phases: tuple[PhaseRules, PhaseRules, PhaseRules]

    def overlaid_with(self, own: Mapping[str, Any]) -> "Numbers":
        """A campaign's own copy of the numbers. The book fills in missing keys and phase ids."""
        merged = self.model_dump() | dict(own)
        phases = merged["phases"]
        if isinstance(phases, list) and len(phases) == len(self.phases):
            merged["phases"] = [
                {"id": in_book.id} | phase if isinstance(phase, dict) else phase
                for in_book, phase in zip(self.phases, phases, strict=True)
            ]
        return Numbers.model_validate(merged)


class Condition(Value):
    """One way to earn an Agenda Achieved card."""

    id: RuleId
    text: str

    def __str__(self) -> str:
        return self.text

    @model_serializer
    def _as_text(self) -> str:
        """The API lists an Agenda's conditions as plain text."""
        return self.text


class Mission(RuleEntry):
    rules: tuple[str, ...] = ()
    lines: tuple[ScoringLine, ...]


class Agenda(Mission):
    alliance: Alliance
    phase: int
    story: str
    achieved_by: tuple[Condition, ...]
    second_card: tuple[Condition, ...] = ()


class Secondary(Mission):
    redraw: Literal["discard", "reshuffle"] | None = None
    # A redraw is offered only in these rounds (all, if left out), and while this card is in hand.
    redraw_rounds: tuple[int, ...] = ()
    redraw_with: str = ""
    fixed: tuple[ScoringLine, ...] = ()


class Briefing(Value):
    id: RuleId
    alliance: Alliance
    phase: int
    story: str
    # By Narrative Points, from 0 up.
    outcomes: tuple[str, ...]
    chart: Chart


class Rule(RuleEntry):
    effect: str


class Bonus(Rule):
    """What the Alliance that takes a Location gains."""

    # Later draws of this kind have one more card.
    extra_draw: UpgradeKind | None = None
    chooses_location: bool = False
    offers: tuple[Choice, ...] = ()
    # How many Secondaries each player turns up. Each one that can be Fixed is an Agenda Achieved.
    augury: int = 0
    # A player who has `needs` Upgrades of this kind gains an Agenda Achieved card.
    agenda_for: UpgradeKind | None = None
    needs: int = 0


class Location(RuleEntry):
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
    # It stays in the stash, and is never given to a unit.
    kept_back: bool = False
    # Without its bonus, and with it.
    starting_cp: tuple[int, int] = (0, 0)

    @property
    def kind(self) -> UpgradeKind:
        return kind_in_pile(self.pile)

    @property
    def label(self) -> str:
        if self.kind == "relic":
            return f"{alliance_name(self.pile)}’ Relic"
        if self.kind == "battle-honour":
            phase = self.pile.replace("-", " ").capitalize()
            return f"{phase} Battle Honour"
        return "Battle Skill"

    def has_bonus(self, keywords: Collection[str]) -> bool:
        """Whether the bonus applies to a model with these keywords."""
        return any(keyword in keywords for keyword in self.bonus_for)

    def starting_cp_for(self, keywords: Collection[str]) -> int:
        without_bonus, with_bonus = self.starting_cp
        return with_bonus if self.has_bonus(keywords) else without_bonus


class Deck(Value):
    """Each plural field is a list as the TOML has it. Its singular finds an entry by id."""

    numbers: Numbers
    alliances: tuple[RuleEntry, ...]
    dispositions: tuple[RuleEntry, ...]
    # Words in a faction's name that suggest an Alliance.
    suits: dict[Alliance, tuple[str, ...]]
    briefings: tuple[Briefing, ...]
    agendas: tuple[Agenda, ...]
    locations: tuple[Location, ...]
    upgrades: tuple[Upgrade, ...]
    matrix: Chart
    primaries: tuple[Mission, ...]
    secondaries: tuple[Secondary, ...]

    @cached_property
    def alliance(self) -> dict[str, RuleEntry]:
        return by_id(self.alliances)

    @cached_property
    def disposition(self) -> dict[str, RuleEntry]:
        return by_id(self.dispositions)

    @cached_property
    def briefing(self) -> dict[tuple[str, int], Briefing]:
        """By Alliance and phase."""
        return {(briefing.alliance, briefing.phase): briefing for briefing in self.briefings}

    @cached_property
    def agenda(self) -> dict[str, Agenda]:
        return by_id(self.agendas)

    @cached_property
    def location(self) -> dict[str, Location]:
        return by_id(self.locations)

    @cached_property
    def bonus(self) -> dict[str, Bonus]:
        return by_id(location.bonus for location in self.locations)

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
    def mission(self) -> dict[str, Mission]:
        """All that a side can score Primary VP from: the Primary Missions and the Agendas."""
        return {**self.primary, **self.agenda}

    @cached_property
    def pile(self) -> dict[str, list[str]]:
        """The ids of the Upgrades in each pile."""
        piles: dict[str, list[str]] = {}
        for upgrade in self.upgrades:
            piles.setdefault(upgrade.pile, []).append(upgrade.id)
        return piles

    def locations_of(self, phase: int) -> list[Location]:
        return [location for location in self.locations if location.phase == phase]


@cache
def deck() -> Deck:
    files = ("core", "briefings", "agendas", "locations", "upgrades", "primaries", "secondaries")
    return Deck.model_validate(read_rules("dominatus", *files))


def alliance_name(alliance: str | None) -> str:
    """Empty for a player who has no Alliance."""
    return deck().alliance[alliance].name if alliance else ""


def disposition_name(disposition: str) -> str:
    return deck().disposition[disposition].name
