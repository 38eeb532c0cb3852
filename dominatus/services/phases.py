"""Starting a phase, and reading out its Outcomes."""

from collections.abc import Sequence
from uuid import uuid4

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, phases
from dominatus.engine.cards import Alliance, Location, alliance_name, deck
from dominatus.models import Phase, War
from dominatus.services.ledger import as_warmaster, phase_in, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


def begin(
    *,
    actor: Actor,
    campaign: Campaign,
    location: str = "",
    roll: int | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[Phase]:
    """Start the next phase at a chosen Location, by a die from the table, or by the app's."""
    with as_warmaster(actor, campaign.pk, options) as writer:
        before, by_app = writer.state_before(), False
        number = min(len(before.phases) + 1, len(before.numbers.phases))
        if not (location or roll) and (alliance := phases.chooser(before)):
            if before.next_location is None:
                message = (
                    f"The {alliance_name(alliance)} choose the next Location. "
                    "Give their choice as the location."
                )
                raise Refused.outright("location-needed", message, "location")
            location = before.next_location.location
        if location:
            roll = None
        elif roll:
            dice.accept_typed(writer.campaign, options.override)
        elif options.dry_run:
            raise Refused.outright(
                "location-needed", "A preview rolls no dice: give the location.", "location"
            )
        else:
            # Never spent, so that voiding the phase and starting again finds the same roll.
            roll, by_app = (
                next(dice.rolls(writer.campaign, campaign.pk, f"location {number}", campaign.pk)),
                True,
            )
        place = phases.location_rolled(number, roll) if roll else deck().location[location]
        fact = facts.PhaseBegun(
            id=writer.new_id(facts.PhaseBegun), location=place.id, roll=roll, by_app=by_app
        )
        how = f"{'app' if by_app else 'table'} roll {roll}" if roll else "chosen"
        writer.write(fact, f"Phase {number} began at {place.name} ({how})")
        return writer.commit().map(lambda board: board.phases[fact.id])


def choose_location(
    *, actor: Actor, campaign: Campaign, location: Location, options: WriteOptions = COMMIT
) -> WriteResult[War]:
    """For a player whose Alliance has won the choice. The latest choice stands."""
    with writing(actor, campaign.pk, options) as writer:
        seat, now = writer.role.require_seat(), writer.state
        alliance, player = phases.chooser(now), now.players.get(seat.pk)
        if alliance is None or location.phase != len(now.phases) + 1:
            raise Refused.outright("no-choice", "No Alliance has that Location to choose.")
        if not (writer.role.is_officer or (player and player.alliance == alliance)):
            raise PermissionDenied(f"The choice belongs to the {alliance_name(alliance)}.")
        if not (writer.role.is_officer or (now.phase and now.phase.rewards(seat.pk))):
            raise PermissionDenied("The choice belongs to those who took part in the phase.")
        fact = facts.LocationChosen(id=uuid4(), seat=seat.pk, location=location.id)
        writer.write(
            fact, f"The {alliance_name(alliance)} chose {location.name} for the next phase"
        )
        return writer.commit().map(lambda board: board.wars[campaign.pk])


def reveal(
    *,
    actor: Actor,
    phase: Phase,
    alliances: Sequence[Alliance] = (),
    options: WriteOptions = COMMIT,
) -> WriteResult[Phase]:
    """Show some Alliances' Outcomes to everyone, or with none named all that are left."""
    with as_warmaster(actor, phase.campaign_id, options) as writer:
        now = phase_in(writer.state, phase.pk)
        hidden = [
            a for a in now.alliances if a not in now.revealed and a in (alliances or now.alliances)
        ]
        if not hidden:
            raise Refused.outright("nothing-to-reveal", "There is no hidden Outcome to reveal.")
        fact = facts.OutcomesRevealed(id=uuid4(), phase=phase.pk, alliances=tuple(hidden))
        writer.write(fact, f"Phase {now.number}: Outcome read out for {phases.named(hidden)}")
        return writer.commit().map(lambda board: board.phases[phase.pk])
