"""Skull points: taking them in a battle, and offering them to Khorne."""

from crusade.engine import experience, facts
from crusade.packs.boons import Boons
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Number,
    casualties,
    end_perks,
    gain_xp,
    give_honour,
    honours,
    mark,
    remind,
    units,
)

SKULLS = Number("skull-points")
LEGENDARY_SKULLS = Number("legendary-skull-points")
LESSER_REWARDS = Number("lesser-rewards")
FIELD_ANOINTED = Flag("field-anointed")
OFFERING_MADE = Flag("offering-made")
JUDGED_WORTHY = Flag("judged-worthy")
TRANSFORMED = Flag("caged-or-spawned")
ASCENDED = Flag("has-ascended")
BADGES = Choices("world-eaters-badges")

GREATER_REWARDS = "greater-rewards-of-khorne"
CAGE = "Enter the Cage"
MOST_IN_A_BATTLE = 5
MOST_WITH_A_TITHE = 8


def _after_spawndom(force: Force, card: Card, ask: Ask) -> Effects:
    yield end_perks(CAGE, card)
    yield TRANSFORMED.set(force, f"the Spawndom of {card.name}")


BOONS = Boons("boons-of-khorne", after_spawndom=_after_spawndom)


def reapers(battle: Battle) -> list[Card]:
    """The units of the army that keep Skull points."""
    return units.that_progress(battle.having("WORLD EATERS"))


def harvest(battle: Battle, ask: Ask) -> Effects:
    """The report counts kills, but does not say which were in melee, or of what."""
    army = reapers(battle)
    killers = [card for card in army if battle.report(card).kills]
    taken = {card.id: _ask_for_skulls(card, ask) for card in killers}
    others = [card for card in army if card.id not in taken]
    label = "Did a unit with no kills gain Skull points, as a Leader or Bodyguard?"
    if others and ask.yes_no("shared-skulls", label):
        taken |= {card.id: _ask_for_skulls(card, ask) for card in others}
    label = "Did you destroy an EPIC HERO or a Legendary unit in melee?"
    has_legendary = bool(army) and ask.yes_no("legendary-kill", label)
    most_legendary = MOST_KILLS if has_legendary else 0

    for card in army:
        label = f"Legendary Skull points for {card.name}"
        legendary = ask.number("legendary-skulls", label, most_legendary, about=card)
        yield from _take_skulls(battle, card, taken.get(card.id, 0), legendary)


def _take_skulls(battle: Battle, card: Card, skulls: int, legendary: int) -> Effects:
    if card.holds("scarified-dedications") and not battle.survived(card):
        skulls += 1
        yield gain_xp(card, 1, "Scarified Dedications")
    most = MOST_WITH_A_TITHE if card.holds("skull-tithe") else MOST_IN_A_BATTLE
    why = f"Taken in battle: {skulls}, capped at {most}" if skulls > most else "Taken in battle"
    yield SKULLS.add(card, min(skulls, most), why)
    yield LEGENDARY_SKULLS.add(card, legendary, "Taken in battle")
    if card.holds("skull-tithe") and (skulls or legendary):
        yield from _mark(card, "Skull Tithe")


def _ask_for_skulls(card: Card, ask: Ask) -> int:
    label = (
        f"Skull points for {card.name}: 1 a melee kill, and 1 more each for a Warlord, "
        "for TITANIC, and for a CHARACTER, MONSTER or WALKER"
    )
    return ask.number("skulls", label, MOST_KILLS, about=card)


def _mark(card: Card, why: str) -> Effects:
    if reason := experience.why_not_marked(card):
        yield remind(f"{why}: {reason}", card)
    else:
        yield mark(card, why)


def lose_all(card: Card, why: str) -> Effects:
    yield SKULLS.set(card, 0, why)
    yield LEGENDARY_SKULLS.set(card, 0, why)


def offer(force: Force, card: Card, ask: Ask) -> Effects:
    bonus = SKULLS.of(card) // 3 + LEGENDARY_SKULLS.of(card) + FIELD_ANOINTED.is_set(force)
    label = f"The Judgement of {card.name}, at +{bonus}"
    judgement = ask.roll("judgement", label) + bonus
    if card.holds("bloody-destiny") and judgement < 8:
        options = {"keep": f"Keep the {judgement}", "roll": "Roll again"}
        if ask.choice("bloody-destiny", "Bloody Destiny", options) == "roll":
            judgement = ask.roll("second-judgement", f"{label}, rolled again") + bonus
    yield from lose_all(card, "Offered to Khorne")
    yield OFFERING_MADE.set(card, f"a Judgement of {judgement}")
    if judgement <= 3:
        yield from _unworthy_offering(force, card, ask)
        return

    if card.has("CHARACTER"):
        yield JUDGED_WORTHY.set(card, f"a Judgement of {judgement}")
    if judgement <= 5:
        yield from _mark(card, "Pleasing Bounty")
    elif judgement <= 7:
        yield from _lesser_reward(force, card, ask)
    else:
        yield from _greater_reward(force, card, ask)


def _unworthy_offering(force: Force, card: Card, ask: Ask) -> Effects:
    needed = casualties.leadership_needed(force, card, ask)
    label = f"Unworthy Offering: a Leadership test, passed on {needed}+"
    if ask.roll("leadership-test", label, "2D6") < needed:
        yield from casualties.fail_test(force, card, ask, "Unworthy Offering")


def _lesser_reward(force: Force, card: Card, ask: Ask) -> Effects:
    roll = ask.roll("lesser-reward", "A Lesser Reward of Khorne")
    yield LESSER_REWARDS.add(card, 1, "Bloody Harvest")
    if roll <= 2:
        yield gain_xp(card, 5, "Lessons of Slaughter")
    elif roll >= 5:
        yield from honours.gain_any_by_choice(force, card, ask, "Favoured Champions")
    elif card.has("CHARACTER") and BOONS.can_gain(card):
        yield from BOONS.choose(force, card, ask, "a Lesser Reward")
    else:
        yield gain_xp(card, 5, "A Lesser Reward, in place of a Boon of Khorne")


def _greater_reward(force: Force, card: Card, ask: Ask) -> Effects:
    table = honours.table_of(force, GREATER_REWARDS)
    unclaimed = honours.awards_for(force, card, GREATER_REWARDS)
    held = honours.of_family(card, GREATER_REWARDS)
    others = [honour for honour in card.losable_honours if honour not in held]
    is_full = len(card.honours) >= card.most_honours
    if not unclaimed or (is_full and not others):
        yield from _lesser_reward(force, card, ask)
        return
    faces = [face for face, award in enumerate(table, 1) if award in unclaimed]
    reward = table[ask.roll_among("greater-reward", "A Greater Reward of Khorne", faces) - 1]
    yield from honours.make_room(card, ask, reward.id, keeping=held)
    yield give_honour(card, facts.AwardChoice(award=reward.id), "Mighty Offering")


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    greater = sum(len(honours.of_family(card, GREATER_REWARDS)) for card in force.serving)
    rewards = greater + sum(map(LESSER_REWARDS.of, force.serving))
    boons = max(map(BOONS.count, units.having(force, "CHARACTER")), default=0)
    is_warped = TRANSFORMED.is_set(force) and boons >= 2
    has_ascended = ASCENDED.is_set(force)
    goals = {
        "taker-of-skulls": wins >= 3 and rewards >= 3 and greater >= 1 and boons >= 1,
        "greater-gore-maker": wins >= 6 and rewards >= 4 and greater >= 2 and is_warped,
        "exalted-slaughterer": wins >= 10 and rewards >= 8 and greater >= 3 and has_ascended,
    }
    yield from BADGES.earn(force, goals)
