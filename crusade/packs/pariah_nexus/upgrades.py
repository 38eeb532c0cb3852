"""What an Alliance Upgrade does for a member, beyond the reward that the war pays."""

from collections.abc import Iterator

from crusade.engine.tables.wars import Upgrade
from crusade.packs import wars
from crusade.packs.pariah_nexus.badges import FRAGMENTS_GAINED
from crusade.steps import (
    Ask,
    Choice,
    Effects,
    Force,
    Holder,
    Perk,
    blessings,
    gain_xp,
    grant_perk,
    honours,
    remind,
    units,
)

UPGRADE = Choice("alliance-upgrade")
UNDERESTIMATED_RIVAL = Choice("underestimated-rival")

FOR_ONE_BATTLE = ("orbital-bombardment", "fortified-defences")
THREAT = "Underestimated Threat"


def in_force(force: Holder) -> Iterator[str]:
    if upgrade := UPGRADE.of(force):
        yield f"Your alliance has {UPGRADE.explained(force)[upgrade]}"
    if rival := _underestimated_rival(force):
        yield f"The {rival} have {THREAT}. Against them, two or more Blessings become one fewer."


def change_blessings(force: Force, ask: Ask) -> Effects:
    """An army musters before it knows its opponent's Crusade points, so its player is asked."""
    has_threat = UPGRADE.of(force) == "underestimated-threat"
    if has_threat and ask.yes_no("threat-underdog", f"{THREAT}: are you the Underdog?"):
        yield blessings.one_more(THREAT)
    if rival := _underestimated_rival(force):
        label = f"{THREAT}: are you facing the {rival}, and due two or more Blessings?"
        if ask.yes_no("threat-faced", label):
            yield grant_perk(Perk(number="blessings", by=-1, battles=1), f"The {rival}’ {THREAT}")


def remind_of_ability(force: Force, has_advantage: bool) -> Effects:
    upgrade = UPGRADE.of(force)
    if upgrade in FOR_ONE_BATTLE or (upgrade == "teleport-arrays-armed" and has_advantage):
        yield remind(UPGRADE.explained(force)[upgrade])


def use_up_ability(force: Force) -> Effects:
    if UPGRADE.of(force) in FOR_ONE_BATTLE:
        yield UPGRADE.clear(force, "its one battle is over")


def give_a_relic(force: Force, ask: Ask) -> Effects:
    why = "Might of Antiquity"
    characters = units.that_progress(units.having(force, "CHARACTER"))
    bearers = [
        card for card in characters if not card.has("EPIC HERO") and honours.relics_for(force, card)
    ]
    if not bearers:
        yield remind(f"{why}: no CHARACTER can take a relic")
    elif card := ask.one_or_none("bearer", f"{why}: which CHARACTER gains a relic?", bearers):
        yield from honours.gain(card, honours.pick_relic(force, card, ask), ask, why)


def train_infantry(force: Force, ask: Ask) -> Effects:
    upgrade = _upgrade("excellence-through-adversity")
    why = upgrade.name
    xp = upgrade.numbers["xp"]
    infantry = units.that_progress(units.having(force, "INFANTRY"))
    squads = [card for card in infantry if not card.has("CHARACTER")]
    if squads:
        yield gain_xp(ask.one("infantry", f"{why}: which unit gains {xp} XP?", squads), xp, why)
    else:
        yield remind(f"{why}: no INFANTRY unit can gain the XP")


def count_the_hoard(force: Force, ask: Ask) -> Effects:
    upgrade = _upgrade("hoarded-noctilith")
    yield FRAGMENTS_GAINED.add(force, upgrade.reward.counter_change, upgrade.name)


def _upgrade(upgrade_id: str) -> Upgrade:
    return wars.rules_of("pariah-nexus").upgrade[upgrade_id]


def _underestimated_rival(force: Holder) -> str:
    """The name of the other alliance that has Underestimated Threat, or nothing."""
    rival = UNDERESTIMATED_RIVAL.of(force)
    return rival and UNDERESTIMATED_RIVAL.options(force)[rival]
