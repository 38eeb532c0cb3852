"""What a book's war is waiting for its players and its officer to do."""

from collections.abc import Iterable, Iterator

from django.urls import reverse

from crusade.models import OrderOfBattle, War, book_of, war_of
from crusade.services.war.declarations import rules_on_offer
from warledger.access import Role
from warledger.campaigns.prompts import Button, DeskItem, PlayerTask
from warledger.core.names import name_key
from warledger.models import Campaign, Seat

HEADING = "The war"


def decision_task(seat: Seat, force_name: str, count: int) -> PlayerTask:
    title = f"{force_name} has {_decisions(count)} to make in the war."
    url = reverse("war-decisions", args=[seat.campaign_id])
    return PlayerTask(seat, title, "Decide before the phase ends.", "Decide", url)


def tasks_for(role: Role, forces: Iterable[OrderOfBattle]) -> list[PlayerTask]:
    """Those of the forces that are the reader's own."""
    if role.seat is None or not role.may_write:
        return []
    return [
        decision_task(role.seat, force.name, force.decisions_open)
        for force in forces
        if force.decisions_open and role.holds(force.seat_id)
    ]


def desk_items(campaign: Campaign) -> Iterator[DeskItem]:
    if not book_of(campaign):
        return
    war = war_of(campaign)
    if war and war.is_under_way:
        yield from _phase_due(campaign, war)
        yield from _outside_the_alliances(campaign, war)
        yield from _open_decisions(campaign, war)
    else:
        yield from _not_begun(campaign, war)


def _not_begun(campaign: Campaign, war: War | None) -> Iterator[DeskItem]:
    """A club that fights on without the war is not asked again."""
    rules = rules_on_offer(campaign, war)
    if rules is None or campaign.battles.filter(recorded=True, void=False).exists():
        return
    if campaign.forces.filter(void=False).count() >= rules.fewest_alliances:
        note = "Battles score for the alliances only once it has."
        buttons = [Button("Begin the war", reverse("war-begin", args=[campaign.pk]))]
        yield DeskItem(HEADING, f"{rules.name}: the war has not begun.", note, buttons)


def _phase_due(campaign: Campaign, war: War) -> Iterator[DeskItem]:
    if war.battles_due and war.battles >= war.battles_due:
        note = f"Battles fought: {war.battles} of {war.battles_due}."
    elif war.due_on and war.due_on <= campaign.today():
        note = f"It was to last until {war.due_on.day} {war.due_on:%B}."
    else:
        return
    buttons = [Button("End the phase", reverse("war-phase-end", args=[campaign.pk, war.phase]))]
    yield DeskItem(HEADING, f"Phase {war.phase} is due to end.", note, buttons)


def _outside_the_alliances(campaign: Campaign, war: War) -> Iterator[DeskItem]:
    alliance_keys = {name_key(name) for name in war.alliance_names.values()}
    playing = campaign.forces.filter(void=False, seat__removed=False).values_list("name", "team")
    names = [name for name, team in playing if name_key(team) not in alliance_keys]
    if names:
        forces = "1 force is" if len(names) == 1 else f"{len(names)} forces are"
        title = f"{forces} in no alliance, and cannot score in the war."
        buttons = [Button("Choose alliances", reverse("teams", args=[campaign.pk]))]
        yield DeskItem(HEADING, title, ", ".join(names), buttons)


def _open_decisions(campaign: Campaign, war: War) -> Iterator[DeskItem]:
    if war.decisions:
        title = f"The alliances have {_decisions(len(war.decisions))} to make."
        buttons = [Button("Decide for them", reverse("war-decisions", args=[campaign.pk]))]
        yield DeskItem(HEADING, title, "", buttons)


def _decisions(count: int) -> str:
    return "a decision" if count == 1 else f"{count} decisions"
