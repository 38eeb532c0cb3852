"""Starting a phase at its Location, and reading out its Outcomes."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, phases
from dominatus.engine.cards import Alliance, Location, alliance_name, deck
from dominatus.engine.state import Dominatus
from dominatus.models import Phase, War
from dominatus.services.ledger import Writer, as_warmaster, phase_or_404, writing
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
        before = writer.state_before()
        # The fold refuses a phase after the last one.
        number = min(len(before.phases) + 1, len(before.numbers.phases))
        if not (location or roll):
            location = _chosen_by_an_alliance(before)

        by_app = not (location or roll)
        if location:
            roll = None
            card = deck().location[location]
            how = "chosen"
        elif roll:
            dice.accept_typed(writer.campaign, options.override)
            card = phases.location_rolled(number, roll)
            how = f"table roll {roll}"
        else:
            roll = _roll_for_location(writer, number)
            card = phases.location_rolled(number, roll)
            how = f"app roll {roll}"

        fact_id = writer.new_id(facts.PhaseBegun)
        fact = facts.PhaseBegun(id=fact_id, location=card.id, roll=roll, by_app=by_app)
        writer.write(fact, f"Phase {number} began at {card.name} ({how})")
        return writer.commit().map(lambda rows: rows.phases[fact.id])


def _chosen_by_an_alliance(state: Dominatus) -> str:
    """The Location's id, or empty if no Alliance has won the choice."""
    alliance = phases.chooser(state)
    if alliance is None:
        return ""
    if state.next_location is None:
        message = (
            f"The {alliance_name(alliance)} choose the next Location. "
            "Give their choice as the location."
        )
        raise Refused.outright("location-needed", message, "location")
    return state.next_location.location


def _roll_for_location(writer: Writer, number: int) -> int:
    if writer.options.dry_run:
        message = "A preview cannot roll dice. Choose the Location instead."
        raise Refused.outright("location-needed", message, "location")
    # The die is never spent, so voiding the phase and starting again finds the same roll.
    campaign = writer.campaign
    return next(dice.rolls(campaign, campaign.pk, f"location {number}", campaign.pk))


def choose_location(
    *, actor: Actor, campaign: Campaign, location: Location, options: WriteOptions = COMMIT
) -> WriteResult[War]:
    """For a player whose Alliance has won the choice. The latest choice stands."""
    with writing(actor, campaign.pk, options) as writer:
        seat = writer.role.require_seat()
        state = writer.state
        alliance = phases.chooser(state)
        if alliance is None or location.phase != len(state.phases) + 1:
            raise Refused.outright("no-choice", "No Alliance has that Location to choose.")
        if not writer.role.is_officer:
            _require_share_in_the_choice(state, seat.pk, alliance)
        fact = facts.LocationChosen(id=uuid4(), seat=seat.pk, location=location.id)
        summary = f"The {alliance_name(alliance)} chose {location.name} for the next phase"
        writer.write(fact, summary)
        return writer.commit().map(lambda rows: rows.wars[campaign.pk])


def _require_share_in_the_choice(state: Dominatus, seat: UUID, alliance: Alliance) -> None:
    player = state.players.get(seat)
    if player is None or player.alliance != alliance:
        raise PermissionDenied(f"The choice belongs to the {alliance_name(alliance)}.")
    if state.phase is None or not state.phase.rewards(seat):
        raise PermissionDenied("The choice belongs to those who took part in the phase.")


def reveal(
    *,
    actor: Actor,
    phase: Phase,
    alliances: Sequence[Alliance] = (),
    options: WriteOptions = COMMIT,
) -> WriteResult[Phase]:
    """Show some Alliances' Outcomes to everyone, or with none named all that are left."""
    with as_warmaster(actor, phase.campaign_id, options) as writer:
        folded = phase_or_404(writer.state, phase.pk)
        hidden = [alliance for alliance in folded.alliances if alliance not in folded.revealed]
        if alliances:
            hidden = [alliance for alliance in hidden if alliance in alliances]
        if not hidden:
            raise Refused.outright("nothing-to-reveal", "There is no hidden Outcome to reveal.")
        fact = facts.OutcomesRevealed(id=uuid4(), phase=phase.pk, alliances=tuple(hidden))
        summary = f"Phase {folded.number}: Outcome read out for {phases.the_alliances(hidden)}"
        writer.write(fact, summary)
        return writer.commit().map(lambda rows: rows.phases[phase.pk])
