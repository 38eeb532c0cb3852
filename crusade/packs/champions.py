"""Mighty Champions: the Crusade Abilities of EPIC HEROES, in the books that have them."""

from functools import partial

from crusade.engine import facts, out_of_action
from crusade.engine.battle import marks_allowed
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    Muster,
    NotAllowed,
    Number,
    System,
    blessings,
    gain_xp,
    give_honour,
    honours,
    mark,
    perks,
    remind,
    spare,
)
from warledger.core.names import slugify

FAMILY = "mighty-champions"
LATER = "later"


def add_rules(system: System, points: Number) -> None:
    """All but a Logistical Champion's, which differs by book, and those before a battle."""
    system.new_unit(welcome)
    system.purchase_for_unit("assign-a-crusade-ability")(assign)
    system.failed_test(reroll_a_test)
    system.after_battle(partial(reward_a_nemesis, points=points))
    system.after_battle(mark_again)


def ability_of(card: Card) -> str:
    """Its id, or nothing. It is found by name, since an imported card's may have no entry."""
    known = {award.id for award in honours.table_of(card, FAMILY)}
    held = (slugify(ability.name) for ability in card.abilities)
    return next((ability_id for ability_id in held if ability_id in known), "")


def in_army(muster: Muster, ability_id: str) -> list[Card]:
    return [card for card in muster.army if ability_of(card) == ability_id]


def welcome(force: Force, card: Card, ask: Ask) -> Effects:
    """A list that is being imported adds its own ability after this, so the answer can wait."""
    if _lacks_an_ability(card):
        later = {LATER: "Decide later, or keep the one in its imported list"}
        yield from _choose(force, card, ask, later)


def assign(force: Force, card: Card, ask: Ask) -> Effects:
    if not _lacks_an_ability(card):
        raise NotAllowed(f"{card.name} already has a Crusade Ability.")
    yield from _choose(force, card, ask, {})


def assign_in_army(force: Force, muster: Muster, ask: Ask) -> Effects:
    for card in filter(_lacks_an_ability, muster.army):
        yield from _choose(force, card, ask, {})


def _lacks_an_ability(card: Card) -> bool:
    return card.has("EPIC HERO") and not ability_of(card)


def _choose(force: Force, card: Card, ask: Ask, other_options: dict[str, str]) -> Effects:
    abilities = {award.id: award.name for award in honours.awards_for(force, card, FAMILY)}
    label = f"Which Crusade Ability does the officer give {card.name}?"
    chosen = ask.choice("crusade-ability", label, abilities | other_options, card)
    if chosen in abilities:
        yield give_honour(card, facts.AwardChoice(award=chosen), "Mighty Champions")


def roll_for_a_blessing(muster: Muster, ask: Ask, unless_underdog: int) -> Effects:
    """An Underdog needs a 4+, and any other army the roll `unless_underdog`."""
    if not in_army(muster, "strategic-champions"):
        return
    roll = ask.roll("strategic-champion", "Your Strategic Champion’s roll for a Blessing")
    if roll < 4:
        return
    if roll >= unless_underdog or ask.yes_no("underdog", "Are you the Underdog?"):
        yield blessings.one_more("Strategic Champions")


def victorious_logisticians(battle: Battle) -> list[Card]:
    """The army's Logistical Champions, if it has a victor bonus for them to double."""
    has_a_bonus = battle.won and battle.mission in battle.force.rules.mission
    return in_army(battle, "logistical-champions") if has_a_bonus else []


def double_the_bonus() -> Effects:
    yield perks.extra_victor_bonus("Logistical Champions")


def mark_again(force: Force, battle: Battle, ask: Ask) -> Effects:
    """A report has room for a victor bonus's extra Mark once, so a second is chosen here."""
    mission = force.rules.mission.get(battle.mission)
    times = battle.fought.victor_bonuses
    if not (mission and mission.reward.extra_marks and times > 1):
        return
    allowed = marks_allowed(force, battle.army, battle.fought.half.orders)
    allowed += mission.reward.extra_marks * times
    marks_left = allowed - sum(map(battle.was_marked, battle.army))
    label = "The second victor bonus: who else is Marked for Greatness?"
    for card in ask.some("second-mark", label, battle.markable, most=min(marks_left, times - 1)):
        yield mark(card, "Logistical Champions")


def reroll_a_test(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if not in_army(battle, "restorative-champions"):
        return
    label = f"Your Restorative Champion re-rolls the test of {card.name}"
    if out_of_action.passes(force, card, ask.roll("restorative-champion", label, about=card)):
        yield spare(card, "Restorative Champions")


def reward_a_nemesis(force: Force, battle: Battle, ask: Ask, points: Number) -> Effects:
    if not in_army(battle, "nemesis-champions"):
        return
    did_they_destroy = "Did a Nemesis Champion or its unit destroy"
    slew_warlord = ask.yes_no("nemesis-warlord", f"{did_they_destroy} the enemy Warlord?")
    slew_another = ask.yes_no("nemesis-character", f"{did_they_destroy} another CHARACTER?")
    if slew_warlord or slew_another:
        for card in battle.army:
            yield gain_xp(card, 1, "Nemesis Champions")
    if slew_warlord:
        yield points.add(force, 1, "Nemesis Champions")


def use_trait(force: Force, card: Card, trait_id: str) -> Effects:
    """A trait that costs RP to use. A Front-line Champion may have taken it for the battle."""
    trait = force.rules.trait[trait_id]
    if not (card.holds(trait_id) or ability_of(card) == "front-line-champions"):
        raise NotAllowed(f"{card.name} does not have {trait.name}.")
    yield remind(f"Uses {trait.name} in this battle", card)
