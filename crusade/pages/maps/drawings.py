"""A map as `crusade/parts/map.html` shows it: a picture, its key, and a list that says the same."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.urls import reverse
from django.utils.safestring import SafeString

from crusade.engine.tables.territories import Income
from crusade.models import OrderOfBattle, War, rules_of
from crusade.pages.maps import markup
from crusade.pages.maps.markup import Drawn
from crusade.pages.maps.shapes import Plot, Shapes, frontier, shapes_of
from crusade.services.war import maps
from crusade.services.war.descriptions import income_in_words
from crusade.services.war.maps import Map, Site
from warledger.core.words import counted
from warledger.models import Campaign

ANY_ID = str(UUID(int=0))


@dataclass(frozen=True)
class Drawing:
    campaign: Campaign
    map: Map
    # The ids of the territories to point out.
    changed: Collection[str] = ()
    # False for a map that is only proposed, whose territories have no pages.
    has_links: bool = True

    @cached_property
    def shapes(self) -> Shapes:
        positions = {site.id: position for position, site in enumerate(self.map.sites)}
        plots = tuple(
            Plot(site.name, site.x, site.y, tuple(positions[one] for one in site.neighbours))
            for site in self.map.sites
        )
        return shapes_of(plots, self.map.settings.drawn_as)

    @cached_property
    def territories(self) -> list[Drawn]:
        sites = self.map.sites
        sides = [self.map.sides.get(site.holder) for site in sites]
        url = reverse("territory", args=[ANY_ID]) if self.has_links else ""
        drawn = []
        for site, shape, side in zip(sites, self.shapes.territories, sides, strict=True):
            is_friendly = tuple(one is not None and sides[one] is side for one in shape.across)
            territory = Drawn(
                name=site.name,
                url=url.replace(ANY_ID, site.id),
                shape=shape,
                side=side,
                frontier=frontier(is_friendly),
                is_home=site.home_of in self.map.sides,
                has_changed=site.id in self.changed,
            )
            drawn.append(territory)
        return drawn

    @property
    def picture(self) -> SafeString:
        as_hexes = self.map.settings.drawn_as == "hexes"
        return SafeString("".join(markup.in_picture(one, as_hexes) for one in self.territories))

    @property
    def list_items(self) -> SafeString:
        listed = zip(self.territories, map(self._note, self.map.sites), strict=True)
        by_name = sorted(listed, key=lambda pair: pair[0].name.casefold())
        return SafeString("".join(markup.in_list(territory, note) for territory, note in by_name))

    @property
    def unclaimed(self) -> int:
        return sum(territory.side is None for territory in self.territories)

    @property
    def has_home_ground(self) -> bool:
        return any(territory.is_home for territory in self.territories)

    def _note(self, site: Site) -> str:
        """Whose home ground it is, what it is worth and pays, and its neighbours."""
        sentences = []
        if home_of := self.map.force_names.get(site.home_of):
            sentences.append(f"Home ground of {home_of}.")
        if points := site.campaign_points:
            sentences.append(f"Worth {counted(points, 'campaign point')}.")
        if pays := self._incomes.get(site.income):
            sentences.append(f"Pays {pays}.")
        neighbours = ", ".join(self._names[neighbour] for neighbour in site.neighbours)
        sentences.append(f"Next to {neighbours or 'nothing'}.")
        return " ".join(sentences)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {site.id: site.name for site in self.map.sites}

    @cached_property
    def _incomes(self) -> dict[Income | None, str]:
        incomes = {site.income for site in self.map.sites if site.income}
        if not incomes:
            return {}
        rules = rules_of(self.campaign)
        return {income: income_in_words(rules, income) for income in incomes}


def drawing_of(
    campaign: Campaign, war: War | None, forces: Iterable[OrderOfBattle] | None = None
) -> Drawing | None:
    """The map as it stands. None if it has no territories."""
    current = maps.current(campaign, war, forces)
    return Drawing(campaign, current) if current.sites else None
