"""Starting a phase, ending it, and reading out its Outcomes."""

from collections.abc import Mapping, Sequence
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, phases, state
from dominatus.engine.cards import Alliance, Location, deck
from dominatus.models import Phase, War
from dominatus.services.ledger import Writer, as_warmaster, phase_in, writing
from warledger.campaigns import dice
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.campaigns.models import Campaign
from warledger.facts import Refused


def begin(
    *,
    actor: Actor,
    campaign: Campaign,
    location: str = "",
    roll: int | None = None,
    terms: Terms = COMMIT,
) -> Outcome[Phase]:
    """Start the next phase at a chosen Location, by a die from the table, or by the app's."""
    with as_warmaster(actor, campaign.pk, terms) as writer:
        before, by_app = writer.as_it_stood(), False
        number = min(len(before.phases) + 1, len(before.numbers.phases))
        if not (location or roll) and (alliance := phases.chooser(before)):
            if before.next_location is None:
                message = (
                    f"The {alliance.title()} choose the next Location. "
                    "Give their choice as the location."
                )
                raise Refused.outright("location-needed", message, "location")
            location = before.next_location.location
        if location:
            roll = None
        elif roll:
            dice.accept_typed(writer.campaign, terms.override)
        elif terms.dry_run:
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
            id=writer.new_id(facts.PhaseBegun), location=place.slug, roll=roll, by_app=by_app
        )
        how = f"{'app' if by_app else 'table'} roll {roll}" if roll else "chosen"
        writer.write(fact, f"Phase {number} began at {place.name} ({how})")
        return writer.commit().of(lambda board: board.phases[fact.id])


def choose_location(
    *, actor: Actor, campaign: Campaign, location: Location, terms: Terms = COMMIT
) -> Outcome[War]:
    """For a player whose Alliance has won the choice. The latest choice stands."""
    with writing(actor, campaign.pk, terms) as writer:
        seat, now = writer.role.require_seat(), writer.state
        alliance, player = phases.chooser(now), now.players.get(seat.pk)
        if alliance is None or location.phase != len(now.phases) + 1:
            raise Refused.outright("no-choice", "No Alliance has that Location to choose.")
        if not (writer.role.is_officer or (player and player.alliance == alliance)):
            raise PermissionDenied(f"The choice belongs to the {alliance.title()}.")
        fact = facts.LocationChosen(id=uuid4(), seat=seat.pk, location=location.slug)
        writer.write(fact, f"The {alliance.title()} chose {location.name} for the next phase")
        return writer.commit().of(lambda board: board.wars[campaign.pk])


def end(
    *,
    actor: Actor,
    phase: Phase,
    control: Alliance | None = None,
    augury: Mapping[UUID, int] | None = None,
    close_anyway: bool = False,
    terms: Terms = COMMIT,
) -> Outcome[Phase]:
    """End a phase. Ending one again counts it afresh, in its place, as a correction."""
    with as_warmaster(actor, phase.campaign_id, terms) as writer:
        earlier = phase_in(writer.state, phase.pk).ended
        if earlier and not (terms.reason or terms.dry_run):
            raise Refused.outright(
                "phase-ended", "This phase has ended. To count it again, give a reason.", "reason"
            )
        before = writer.before_fact(earlier.id) if earlier else writer.state
        ending = phase_in(before, phase.pk)
        missing = sum(
            game.paired.phase == phase.pk and not game.result for game in before.games.values()
        )
        if missing and not (earlier or close_anyway or terms.override):
            message = f"Games with no result: {missing}. Enter them, or close the phase anyway."
            raise Refused.outright("games-missing", message, "close_anyway")

        control = control or _takes_control(before, ending, earlier)
        if control not in before.alliances:
            raise Refused.outright("unknown-alliance", "That Alliance has no players.", "control")
        known = {**(earlier.augury if earlier else {}), **(augury or {})}
        fact = facts.PhaseEnded(
            id=earlier.id if earlier else uuid4(),
            phase=phase.pk,
            control=control,
            ascendant=(),
            augury={
                (seat := player.enlisted.seat): _augury(writer, ending, seat, known.get(seat))
                for player in phases.augurs(before, ending, control)
            },
        )
        # Ascendancy is counted after the Location's bonus, which only the fold works out.
        writer.write(fact)
        ascendant = tuple(writer.preview().phases[phase.pk].ascendant)
        summary = (
            f"Phase {ending.number} {'recounted' if earlier else 'ended'}: "
            f"{phases.named([control])} hold {ending.location.name}"
        )
        writer.write(fact.model_copy(update={"ascendant": ascendant}), summary)
        return writer.commit().of(lambda board: board.phases[phase.pk])


def _takes_control(
    before: state.Dominatus, phase: state.Phase, earlier: facts.PhaseEnded | None
) -> Alliance:
    leaders = phases.leading(before, phase)
    if earlier and earlier.control in leaders:
        return earlier.control
    if len(leaders) > 1:
        message = f"Control is tied between {phases.named(leaders)}, so the Warmaster decides it."
        raise Refused.outright("control-tied", message, "control")
    return leaders[0]


def _augury(writer: Writer, phase: state.Phase, seat: UUID, given: int | None) -> int:
    cards = phase.location.bonus.augury
    if given is not None:
        return min(given, cards)
    if writer.terms.dry_run:
        return 0
    if writer.state.physical_cards:
        message = (
            "Auspicious Augury: give the number of Fixed cards that "
            f"{writer.state.name(seat)} drew."
        )
        raise Refused.outright("augury-needed", message, "augury")
    drawn = dice.shuffled(writer.campaign, uuid5(phase.begun.id, str(seat)), deck().secondary)[
        :cards
    ]
    return sum(bool(deck().secondary[card].fixed) for card in drawn)


def reveal(
    *, actor: Actor, phase: Phase, alliances: Sequence[Alliance] = (), terms: Terms = COMMIT
) -> Outcome[Phase]:
    """Show some Alliances' Outcomes to everyone, or with none named all that are left."""
    with as_warmaster(actor, phase.campaign_id, terms) as writer:
        now = phase_in(writer.state, phase.pk)
        hidden = [
            a for a in now.alliances if a not in now.revealed and a in (alliances or now.alliances)
        ]
        if not hidden:
            raise Refused.outright("nothing-to-reveal", "There is no hidden Outcome to reveal.")
        fact = facts.OutcomesRevealed(id=uuid4(), phase=phase.pk, alliances=tuple(hidden))
        writer.write(fact, f"Phase {now.number}: Outcome read out for {phases.named(hidden)}")
        return writer.commit().of(lambda board: board.phases[phase.pk])
