"""What befalls a unit: a rank, a scar, a lost honour, or its end.

No line of a history is quoted, because its cause may be an Agenda or someone's reason.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.urls import reverse

from crusade.engine import facts
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade, Force, Total
from crusade.services import turning_points
from warledger.core.facts import Fact
from warledger.models import Campaign
from warledger.posts import News, Topic

SENTENCES = {
    "rank": "{unit} is now {name}.",
    "scar": "{unit} bears a new Battle Scar: {name}.",
    "devastating-blow": "{unit} took a Devastating Blow, and lost {name}.",
    "lost": "{unit} has fallen, and will not fight again.",
    "retired": "{unit} has left the Order of Battle.",
}


class Event(NamedTuple):
    # A key of `SENTENCES`.
    kind: str
    # Of the rank, the scar or the honour.
    name: str = ""


class Fortune(NamedTuple):
    """One event, and the unit that it befell."""

    card: UUID
    card_name: str
    force: UUID
    force_name: str
    event: Event

    @property
    def topic(self) -> Topic:
        return Topic.PROMOTIONS if self.event.kind == "rank" else Topic.FALLEN

    @property
    def sentence(self) -> str:
        unit = f"{self.card_name} ({self.force_name})"
        return SENTENCES[self.event.kind].format(unit=unit, name=self.event.name)

    def as_data(self) -> dict[str, Any]:
        return {
            "card": self.card,
            "card_name": self.card_name,
            "force": self.force,
            "force_name": self.force_name,
            "kind": self.event.kind,
            "name": self.event.name,
        }


def rank_names(rules: Rules) -> set[str]:
    return {rank.name for rank in rules.rank.values()}


def event_in(text: str, fate: str, ranks: Collection[str]) -> Event | None:
    """The event that a line of a unit's history tells of, if any."""
    if fate and text == fate:
        return Event("lost")
    for kind, pattern in turning_points.LINES.items():
        found = pattern.fullmatch(text)
        if found is None:
            continue
        if kind == "rank":
            return Event(kind, found["name"]) if found["name"] in ranks else None
        if kind == "lost":
            return Event(kind)
        # What follows a bracket is the cause.
        name, _, _ = found["name"].partition(" (")
        return Event(kind, name)
    return None


def lines_by_topic(fortunes: Sequence[Fortune]) -> dict[Topic, list[str]]:
    return {
        topic: [fortune.sentence for fortune in of_topic]
        for topic, of_topic in _by_topic(fortunes).items()
    }


def data_by_topic(fortunes: Sequence[Fortune]) -> dict[str, Any]:
    return {
        topic: [fortune.as_data() for fortune in of_topic]
        for topic, of_topic in _by_topic(fortunes).items()
    }


def _by_topic(fortunes: Sequence[Fortune]) -> dict[Topic, list[Fortune]]:
    """A unit that rises twice is named once, with its last rank."""
    promoted = {fortune.card: fortune for fortune in fortunes if fortune.topic == Topic.PROMOTIONS}
    fallen = [fortune for fortune in fortunes if fortune.topic == Topic.FALLEN]
    return {Topic.PROMOTIONS: list(promoted.values()), Topic.FALLEN: fallen}


def news_outside_battles(campaign: Campaign, state: Crusade, changed: Sequence[Fact]) -> list[News]:
    """All that these facts did, as one piece of news. An opening balance is history, not news."""
    causes = [fact.id for fact in changed if not isinstance(fact, facts.CardOpened)]
    if not causes:
        return []
    unnamed: list[Fortune] = []
    for force in state.forces.values():
        unnamed += _caused_by(set(causes), force)
    if not unnamed:
        return []
    names = dict(campaign.forces.filter(pk__in=state.forces).values_list("pk", "name"))
    fortunes = [fortune._replace(force_name=names.get(fortune.force, "")) for fortune in unnamed]

    first = fortunes[0]
    if all(fortune.force == first.force for fortune in fortunes):
        title = f"Word from {first.force_name}"
        path = reverse("force", args=[first.force])
    else:
        title = "Word from the front"
        path = campaign.get_absolute_url()
    lines = lines_by_topic(fortunes)
    news = News(
        topic=first.topic,
        title=title,
        lines=lines.pop(first.topic),
        extras=lines,
        path=path,
        key=f"units-{causes[0]}",
        data=data_by_topic(fortunes),
    )
    return [news]


def _caused_by(causes: set[UUID], force: Force) -> Iterator[Fortune]:
    """They lack the name of the force, which only its row has."""
    ranks = rank_names(force.rules)
    xp_gained: Counter[UUID] = Counter()
    for line in force.lines:
        if line.occasion.battle or line.card is None or line.occasion.fact not in causes:
            continue
        card = force.cards[line.card]
        if line.total is Total.XP:
            xp_gained[card.id] += line.amount
        event = event_in(line.text, card.fate, ranks)
        if event is None or (event.kind == "rank" and xp_gained[card.id] <= 0):
            continue
        if event.kind == "lost":
            # Dropping a unit that never fought is only list-building.
            if not card.has_fought:
                continue
            event = Event("retired")
        yield Fortune(card.id, card.name, force.id, "", event)
