"""A force in the war for Armageddon: its alliance's goal, and the perks that change its records.

A battle's spoils name the goal and the perk of the phase in which it was fought.
"""

from crusade.engine.tables import Perk
from crusade.engine.tables.wars import Goal, Upgrade, WarRules
from crusade.packs import wars
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Number,
    gain_rp,
    gain_xp,
    grant_perk,
    honours,
    strategy,
    take_honour,
    units,
)
from warledger.core.names import by_id

CAMPAIGN_BADGE = Flag("armageddon-campaign-badge")

# The keyword of the units that each of these perks rewards for ending on the battlefield.
REWARDED_SURVIVORS = {"faith-rewarded": "CHARACTER", "overwhelming-numbers": "BATTLELINE"}


def could_escape(battle: Battle) -> bool:
    """Whether a unit that survived may have left the battlefield."""
    return battle.mission == "breakout" and strategy.ROLE.of(battle.force) != "attacker"


def commit_the_reserves(force: Force, card: Card, ask: Ask) -> Effects:
    if _has_now(force, "commit-the-reserves"):
        perk = _perk("commit-the-reserves")
        xp = perk.numbers["battleline-xp" if card.has("BATTLELINE") else "xp"]
        yield gain_xp(card, xp, perk.name)


def raise_a_champion(force: Force, ask: Ask) -> Effects:
    why = _perk("a-new-champion-rises").name
    characters = units.that_progress(units.having(force, "CHARACTER"))
    able = [card for card in characters if honours.open_tables(force, card)]
    label = f"{why}: which CHARACTER, if any, takes its Battle Traits afresh, and one more?"
    card = ask.one_or_none("new-champion", label, able)
    if card is None:
        return
    traits = [honour for honour in card.honours if honour.kind == "trait"]
    for trait in traits:
        yield take_honour(card, trait, why)
    for _ in range(len(traits) + 1):
        yield from honours.gain_trait(force, card, ask, why)


def mark_as_in_its_own_phase(force: Force, battle: Battle, ask: Ask) -> Effects:
    """A battle that is reported late meets the perks of a later phase, or misses its own."""
    is_due = "impenetrable-wall" in battle.spoils
    if is_due != _has_now(force, "impenetrable-wall"):
        wall = _perk("impenetrable-wall")
        xp = sum(perk.by for perk in wall.reward.perks)
        correction = Perk(number="mark-xp", by=xp if is_due else -xp, battles=1)
        yield grant_perk(correction, f"{wall.name}, as when the battle was fought")


def pursue_the_goal(force: Force, battle: Battle, ask: Ask, points: Number) -> Effects:
    goals = [_war().goal[spoil_id] for spoil_id in battle.spoils if spoil_id in _war().goal]
    for goal in goals:
        yield from strategy.give_campaign_badges(battle, CAMPAIGN_BADGE)
        if goal.question and _is_met(goal, battle, ask):
            yield points.add(force, _war().numbers["goal-points"], goal.name)


def _is_met(goal: Goal, battle: Battle, ask: Ask) -> bool:
    """The question has the goal's id, so that an answer is never taken for another goal's."""
    reported = _as_reported(goal, battle)
    if reported is not None:
        return reported
    label = f"{goal.name}: {goal.question}"
    if goal.id == "light-in-the-dark":
        lost = sum(card.points for card in battle.every_unit if not battle.survived(card))
        label += f" Yours were worth {lost}."
    return ask.yes_no(goal.id, label)


def _as_reported(goal: Goal, battle: Battle) -> bool | None:
    """Whether the goal was met. None if the report does not say."""
    able = battle.survivors
    if goal.id == "reclaim-the-lost-hives":
        able = [card for card in able if not card.has("AIRCRAFT")]
    if len(able) < goal.numbers.get("survivors", 0):
        return False

    if goal.id == "vile-rituals":
        made_no_kill = all(_made_a_kill(battle, card) is False for card in battle.every_unit)
        return False if made_no_kill else None
    if goal.id == "forgotten-relics":
        verdicts = {_made_a_kill(battle, card) for card in _most_experienced(battle)}
        return verdicts.pop() if len(verdicts) == 1 else None
    return None


def _made_a_kill(battle: Battle, card: Card) -> bool | None:
    """None for a unit that gains no XP, whose kills often go unreported."""
    if battle.report(card).kills:
        return True
    return False if card.progresses else None


def _most_experienced(battle: Battle) -> list[Card]:
    """As the battle began."""
    xp_before = {card.id: card.xp - battle.xp(card) for card in battle.every_unit}
    most = max(xp_before.values(), default=0)
    return [card for card in battle.every_unit if xp_before[card.id] == most]


def reward_the_survivors(force: Force, battle: Battle, ask: Ask) -> Effects:
    for perk_id in REWARDED_SURVIVORS.keys() & battle.spoils.keys():
        perk = _perk(perk_id)
        survivors = units.that_progress(battle.surviving(REWARDED_SURVIVORS[perk_id]))
        escaped = []
        if could_escape(battle):
            label = f"{perk.name}: which of these escaped from the battlefield, and gain nothing?"
            escaped = ask.some("escaped", label, survivors, most=len(survivors))
        for card in survivors:
            if card not in escaped:
                yield gain_xp(card, perk.numbers["xp"], perk.name)


def roll_for_the_rewards(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won and "rewards-of-success" in battle.spoils:
        perk = _perk("rewards-of-success")
        rp = perk.numbers["rp"]
        needed = perk.numbers["roll"]
        if ask.roll(perk.id, f"{perk.name}: {rp} RP on a {needed}+") >= needed:
            yield gain_rp(rp, perk.name)


def _has_now(force: Force, perk_id: str) -> bool:
    return perk_id in by_id(force.phase_spoils)


def _perk(perk_id: str) -> Upgrade:
    return _war().upgrade[perk_id]


def _war() -> WarRules:
    return wars.rules_of("armageddon")
