"""The questions of a mission's set-up and their possible answers, for both pages and the API."""

from collections.abc import Iterable, Mapping
from typing import Any

from dominatus.engine.battlefields import LAYOUTS, mission_deck
from dominatus.engine.cards import deck
from dominatus.engine.missions import RANDOM, RANDOM_DEPLOYMENT, Battlefield, Contender, Setup
from warledger.core.names import RuleEntry

ATTEMPT_AGENDA = "agenda"
DECLINE_AGENDA = "primary"
# The prefixes of the first and the second player's questions.
SIDES = ("", "opponent_")


def _names(entries: Iterable[RuleEntry]) -> dict[str, str]:
    return {entry.id: entry.name for entry in entries}


MISSIONS = {
    ATTEMPT_AGENDA: "Attempt the Agenda",
    DECLINE_AGENDA: "Decline: the Primary for this pairing",
    **_names(sorted(deck().primaries, key=lambda card: card.id)),
}
BATTLEFIELD = {
    "layout": {
        RANDOM: "A random recommended layout",
        **{letter: f"Recommended layout {letter}" for letter in LAYOUTS},
        RANDOM_DEPLOYMENT: "A random Deployment card",
        **_names(mission_deck().deployments),
    },
    "central": {RANDOM: "Roll", "one": "One", "two": "Two"},
    "twist": {"": "None", RANDOM: "Draw one", **_names(mission_deck().twists)},
    "shared_primary": {
        RANDOM: "Roll",
        **{mission_id: MISSIONS[mission_id] for mission_id in mission_deck().shareable},
    },
    "attacker": {RANDOM: "Roll off", "first": "The first player", "second": "The second player"},
}
SIDE = {
    "alliance": _names(deck().alliances),
    "disposition": _names(deck().dispositions),
    "mission": MISSIONS,
}
LOCATIONS = {
    "": "None",
    RANDOM: "Roll a D6",
    **{card.id: f"{card.name} (phase {card.phase})" for card in deck().locations},
}


def mission_of(side: Contender) -> str:
    """The answer in MISSIONS that a side has given."""
    if side.attempts_agenda:
        return ATTEMPT_AGENDA
    return side.primary or DECLINE_AGENDA


def plan_for(mission: str) -> dict[str, Any]:
    """What an answer in MISSIONS means for a side's plan."""
    return {
        "attempts_agenda": mission == ATTEMPT_AGENDA,
        "primary": mission if mission in deck().primary else "",
    }


def setup_from(answers: Mapping[str, Any]) -> Setup:
    """The set-up that was asked for. Its RANDOM parts are not rolled yet."""
    first, second = SIDES
    battlefield = {part: answers[part] for part in BATTLEFIELD if part in answers}
    return Setup(
        sides=(_contender(answers, first, "Player 1"), _contender(answers, second, "Player 2")),
        phase=answers.get("phase") or None,
        location=answers.get("location", ""),
        battlefield=Battlefield(**battlefield),
    )


def _contender(answers: Mapping[str, Any], prefix: str, default_name: str) -> Contender:
    return Contender(
        name=answers.get(f"{prefix}name") or default_name,
        alliance=answers.get(f"{prefix}alliance") or None,
        disposition=answers[f"{prefix}disposition"],
        **plan_for(answers.get(f"{prefix}mission", ATTEMPT_AGENDA)),
    )
