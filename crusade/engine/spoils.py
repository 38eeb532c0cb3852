"""What the war does to a force: the spoils that it gives, and the points that it counts."""

from collections.abc import Sequence

from crusade.engine import facts, perks, rewards, trackers
from crusade.engine.state import Card, Force
from crusade.engine.tables import NOT_SET
from crusade.engine.tables.wars import Spoil
from warledger.core.names import name_key


def pay(force: Force, spoils: Sequence[Spoil], taker: Card | None = None) -> None:
    """`taker` is the unit that gains whatever a reward gives to one."""
    for spoil in spoils:
        rewards.grant(force, taker, spoil.reward, spoil.name)


def receive(force: Force, spoils: Sequence[Spoil]) -> None:
    """Those that come outside a battle. Each is a moment for the force's book."""
    for spoil in spoils:
        if spoil.effect:
            force.note(None, f"{spoil.name}: {spoil.effect}")
        pay(force, [spoil])
        if spoil.for_the_phase:
            force.phase_spoils.append(spoil)
        force.reach("spoils", entry=spoil.id)


def withdraw(force: Force, why: str) -> None:
    """End whatever it was given for the phase."""
    for spoil in force.phase_spoils:
        perks.end(force, None, spoil.name)
        if tracker := force.rules.tracker.get(spoil.reward.tracker or ""):
            trackers.set_tracker(force, None, tracker, NOT_SET, why)
    force.phase_spoils = []


def join_team(force: Force, fact: facts.TeamJoined) -> None:
    if name_key(fact.team) != name_key(force.team or ""):
        withdraw(force, "it changed sides")
    force.team = fact.team
