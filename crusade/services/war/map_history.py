"""The map's history: what each battle or officer did to its territories, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, assert_never
from uuid import UUID

from crusade.engine.war.state import Outcome
from crusade.models import Territory
from warledger.models import Campaign

# The outcomes that no battle brings about.
OFF_THE_TABLE = (Outcome.GIVEN, Outcome.HANDED_ON, Outcome.REMOVED)


class Turn(NamedTuple):
    """What one step did to one territory."""

    step: int
    fact: UUID
    # None for a change of team.
    day: date | None
    territory: UUID
    outcome: Outcome
    former_holder: UUID | None
    holder: UUID | None
    sentence: str

    @property
    def battle(self) -> UUID | None:
        return None if self.outcome in OFF_THE_TABLE else self.fact


@dataclass
class Step:
    """One battle, one change of team, or one day's changes by an officer."""

    number: int
    day: date | None
    battle: UUID | None
    turns: list[Turn] = field(default_factory=list)


def steps_of(campaign: Campaign) -> list[Step]:
    """Oldest first."""
    force_names = dict(campaign.forces.values_list("pk", "name"))
    steps: dict[int, Step] = {}
    for territory in campaign.territories.filter(void=False).only("campaign", "name", "history"):
        for turn in turns_of(territory, force_names):
            step = steps.setdefault(turn.step, Step(turn.step, turn.day, turn.battle))
            step.turns.append(turn)
    for step in steps.values():
        # A new map matters more than the one that it replaced.
        step.turns.sort(key=lambda turn: turn.outcome is Outcome.REMOVED)
    return [steps[number] for number in sorted(steps)]


def turns_of(territory: Territory, force_names: Mapping[UUID, str]) -> Iterator[Turn]:
    """Oldest first."""

    def name_of(force_id: UUID | None) -> str:
        return force_names.get(force_id, "a former force") if force_id else ""

    former = None
    for stored in territory.history:
        outcome = Outcome(stored["outcome"])
        holder = UUID(stored["holder"]) if stored["holder"] else None
        yield Turn(
            step=stored["step"],
            fact=UUID(stored["fact"]),
            day=date.fromisoformat(stored["day"]) if stored["day"] else None,
            territory=territory.pk,
            outcome=outcome,
            former_holder=former,
            holder=holder,
            sentence=outcome_in_words(outcome, territory.name, name_of(holder), name_of(former)),
        )
        former = holder


def outcome_in_words(outcome: Outcome, territory: str, holder: str, former_holder: str = "") -> str:
    """All three are names. A holder's is empty for nobody."""
    stays = f"{territory} stayed with {holder}" if holder else f"{territory} stayed unclaimed"
    from_former = f" from {former_holder}" if former_holder else ""
    match outcome:
        case Outcome.TAKEN:
            return f"{holder} won, and took {territory}{from_former}."
        case Outcome.HELD:
            return f"{stays}, whose side won."
        case Outcome.FREED:
            return f"{former_holder or 'Its holder'} did not win, so {territory} is unclaimed."
        case Outcome.UNCHANGED:
            return f"{stays}, since no force of the campaign won."
        case Outcome.OUT_OF_REACH:
            return f"{stays}, since the winner held nothing next to it."
        case Outcome.HOME_GROUND:
            return f"{stays}, since home ground cannot fall."
        case Outcome.GIVEN if holder:
            in_place = f", in place of {former_holder}" if former_holder else ""
            return f"An officer gave {territory} to {holder}{in_place}."
        case Outcome.GIVEN:
            return f"An officer took {territory}{from_former}, and left it unclaimed."
        case Outcome.HANDED_ON:
            return f"{former_holder or 'Its holder'} left the team, so {holder} holds {territory}."
        case Outcome.REMOVED:
            return f"An officer took {territory} off the map."
        case _:
            assert_never(outcome)
