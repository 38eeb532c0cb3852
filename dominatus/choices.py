"""What a mission's set-up can be asked for, in the words that the pages and the API share."""

from collections.abc import Mapping
from typing import Any

from dominatus.engine.battlefields import LAYOUTS, mission_deck
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.engine.missions import RANDOM, RANDOM_DEPLOYMENT, Battlefield, Contender, Setup

AGENDA, PAIRED = "agenda", "primary"
SIDES = ("", "opponent_")

MISSIONS = {
    AGENDA: "Attempt the Agenda",
    PAIRED: "Decline: the Primary for this pairing",
    **{slug: card.name for slug, card in sorted(deck().primary.items())},
}
BATTLEFIELD = {
    "layout": {
        RANDOM: "A random recommended layout",
        **{letter: f"Recommended layout {letter}" for letter in LAYOUTS},
        RANDOM_DEPLOYMENT: "A random Deployment card",
        **{slug: card.name for slug, card in mission_deck().deployment.items()},
    },
    "central": {RANDOM: "Roll", "one": "One", "two": "Two"},
    "twist": {
        "": "None",
        RANDOM: "Draw one",
        **{slug: twist.name for slug, twist in mission_deck().twist.items()},
    },
    "shared_primary": {
        RANDOM: "Roll",
        **{slug: MISSIONS[slug] for slug in mission_deck().shareable},
    },
    "attacker": {RANDOM: "Roll off", "first": "The first player", "second": "The second player"},
}
SIDE: dict[str, dict[str, str]] = {
    "alliance": {alliance: alliance_name(alliance) for alliance in ALLIANCES},
    "disposition": {entry.id: entry.name for entry in deck().dispositions},
    "mission": MISSIONS,
}
LOCATIONS = {
    "": "None",
    RANDOM: "Roll a D6",
    **{slug: f"{place.name} (phase {place.phase})" for slug, place in deck().location.items()},
}


def mission_of(side: Contender) -> str:
    return AGENDA if side.attempts_agenda else side.primary or PAIRED


def plan_for(mission: str) -> dict[str, Any]:
    return {
        "attempts_agenda": mission == AGENDA,
        "primary": mission if mission in deck().primary else "",
    }


def setup_from(asked: Mapping[str, Any]) -> Setup:
    first, second = (
        Contender(
            name=asked.get(f"{side}name") or name,
            alliance=asked.get(f"{side}alliance") or None,
            disposition=asked[f"{side}disposition"],
            **plan_for(asked.get(f"{side}mission", AGENDA)),
        )
        for side, name in zip(SIDES, ("Player 1", "Player 2"), strict=True)
    )
    return Setup(
        sides=(first, second),
        phase=asked.get("phase") or None,
        location=asked.get("location", ""),
        battlefield=Battlefield(**{part: asked[part] for part in BATTLEFIELD if part in asked}),
    )
