"""The map as it stands, or as it stood: its territories, and the sides that hold them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple, cast
from uuid import UUID

from crusade.engine import facts
from crusade.engine.tables.territories import Income, MapSettings
from crusade.engine.war import fold, state
from crusade.models import Colour, OrderOfBattle, War
from crusade.packs import wars
from crusade.subjects import THE_WAR, of_the_war
from warledger.core.names import name_key
from warledger.ledger.games import GAMES
from warledger.ledger.reader import Ledger, story_of
from warledger.models import Campaign

# Words that a mark leaves out.
SMALL_WORDS = {"the", "of", "da", "and"}


class Site(NamedTuple):
    """A territory, with only what a map shows of it. Its ids are text."""

    id: str
    name: str
    x: int | None
    y: int | None
    neighbours: tuple[str, ...]
    holder: UUID | None = None
    home_of: UUID | None = None
    campaign_points: int = 0
    income: Income | None = None


@dataclass(eq=False)
class Side:
    """A force, or a team where teams hold."""

    name: str
    colour: str
    # A letter or two that no other side has, which tell it apart without colour.
    mark: str
    forces: list[UUID] = field(default_factory=list)


class Holding(NamedTuple):
    side: Side
    territories: int


@dataclass(frozen=True)
class Map:
    settings: MapSettings
    sites: list[Site]
    # These two are by the force's id.
    sides: Mapping[UUID | None, Side]
    force_names: Mapping[UUID | None, str]

    def holdings(self) -> list[Holding]:
        """Each side that holds anything, with how many territories. The largest is first."""
        holders = [site.holder for site in self.sites if site.holder in self.sides]
        counts = Counter(self.sides[holder] for holder in holders)
        return [Holding(side, held) for side, held in counts.most_common()]


def current(
    campaign: Campaign, war: War | None, forces: Iterable[OrderOfBattle] | None = None
) -> Map:
    """A caller that has read the campaign's forces gives them, which saves a query."""
    settings = war.settings if war else MapSettings()
    rows = campaign.territories.on_the_map().values_list(
        "id", "name", "x", "y", "neighbours", "holder", "home_of", "campaign_points", "income"
    )
    sites = [
        Site(
            id=str(pk),
            name=name,
            x=x,
            y=y,
            neighbours=tuple(neighbours),
            holder=holder,
            home_of=home_of,
            campaign_points=settings.campaign_points if points is None else points,
            income=Income.model_validate(income) if income else settings.income,
        )
        for pk, name, x, y, neighbours, holder, home_of, points, income in rows
    ]
    if not sites:
        return Map(settings, sites, {}, {})
    return with_sides(forces_of(campaign) if forces is None else forces, settings, sites)


def after_step(campaign: Campaign, step: int) -> Map:
    """With the territories, links, settings and teams of that time. The step must exist."""
    ledger = Ledger(GAMES["crusade"], campaign, [THE_WAR])
    assert ledger.state.war is not None
    touched = set()
    last_place = 0.0
    for territory in ledger.state.war.territories.values():
        for turn in territory.history:
            if turn.step <= step:
                touched.add(territory.id)
                last_place = max(last_place, ledger.versions[turn.fact].place)

    # A forgotten battle can be for a territory that was added after it.
    so_far = {
        fact_id: version
        for fact_id, version in ledger.versions.items()
        if version.place <= last_place
        or fact_id in touched
        or isinstance(version.fact, facts.ForceFounded)
    }
    story = cast(list[facts.CrusadeFact], story_of(so_far))
    war = fold.fold(of_the_war(story), wars.system_of)
    return with_sides(forces_of(campaign), war.settings, sites_of(war), war.teams)


def sites_of(war: state.War) -> list[Site]:
    on_the_map = [territory for territory in war.territories.values() if not territory.removed]
    positions = {territory.id: position for position, territory in enumerate(on_the_map)}
    return [
        Site(
            id=str(territory.id),
            name=territory.details.name,
            x=territory.details.x,
            y=territory.details.y,
            neighbours=tuple(map(str, sorted(territory.neighbours, key=positions.__getitem__))),
            holder=territory.holder,
            home_of=territory.home_of,
            campaign_points=war.worth_of(territory),
            income=war.income_of(territory),
        )
        for territory in on_the_map
    ]


def forces_of(campaign: Campaign) -> Iterable[OrderOfBattle]:
    return campaign.forces.filter(void=False).only("campaign", "name", "colour", "team")


def with_sides(
    forces: Iterable[OrderOfBattle],
    settings: MapSettings,
    sites: list[Site],
    teams: Mapping[UUID, str] | None = None,
) -> Map:
    """`teams` are by the force's id, and take the place of today's."""
    sides: dict[UUID | None, Side] = {}
    force_names: dict[UUID | None, str] = {}
    by_team: dict[str, Side] = {}
    marks: set[str] = set()
    for force in forces:
        team = teams.get(force.pk, "") if teams else force.team
        if settings.held_by == "forces" or not team:
            side = Side(force.name, force.colour, _spare_mark(force.name, marks))
        elif name_key(team) in by_team:
            side = by_team[name_key(team)]
        else:
            side = Side(team, _team_colour(force.colour, by_team), _spare_mark(team, marks))
            by_team[name_key(team)] = side
        side.forces.append(force.pk)
        marks.add(side.mark)
        sides[force.pk] = side
        force_names[force.pk] = force.name
    return Map(settings, sites, sides, force_names)


def _team_colour(of_first_force: str, earlier_teams: Mapping[str, Side]) -> str:
    worn = [team.colour for team in earlier_teams.values()]
    return Colour.least_used(worn) if of_first_force in worn else of_first_force


def _spare_mark(name: str, taken: set[str]) -> str:
    """Its initials if they are free, then its first letter with another, then with a number."""
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word and word.lower() not in SMALL_WORDS] or ["X"]
    first_word, *later_words = words
    initial = first_word[0].upper()
    seconds = [word[0].upper() for word in later_words] + list("".join(words)[1:].lower())
    marks = (f"{initial}{second}" for second in chain(seconds, count(1)))
    return next(mark for mark in marks if mark not in taken)
