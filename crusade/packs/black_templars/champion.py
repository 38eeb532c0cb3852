"""The Emperor's Champion, who serves for one Oathsworn Campaign, outside the core progression."""

from crusade.engine import facts, out_of_action
from crusade.packs.space_marines.campaigns import CAMPAIGN, HONOUR
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Number,
    gain_xp,
    honours,
    raise_supply,
    remind,
    remove_unit,
    take_honour,
    units,
)

ANOINTED = Flag("champion-anointed")
WARGEAR_LOST = Flag("sacred-wargear-lost")
SUPPLY_LENT = Number("champion-supply")

KEYWORD = "EMPEROR’S CHAMPION"
WHY = "Anoint a Champion"
VIRTUES = "champions-virtues"


def anoint(force: Force, ask: Ask) -> Effects:
    """One who is already in the Order of Battle is taken to be this campaign's."""
    if serving := units.having(force, KEYWORD):
        yield from _lend_supply(force, serving[0].points)
        return
    for datasheet in units.datasheets_named(force, "Emperor’s Champion"):
        if ask.yes_no("anoint", "Anoint an Emperor’s Champion for this campaign?"):
            profile = units.smallest_profile(force, datasheet)
            yield from _lend_supply(force, profile.points)
            yield units.add(profile, WHY)


def welcome(force: Force, card: Card) -> Effects:
    """A Champion whom his player has added, by hand or from a list."""
    if CAMPAIGN.is_set(force) and not ANOINTED.is_set(force):
        yield from _lend_supply(force, card.points)
    elif not SUPPLY_LENT.of(force) or len(units.having(force, KEYWORD)) > 1:
        yield remind("Only one Champion is anointed for each Oathsworn Campaign", card)


def _lend_supply(force: Force, points: int) -> Effects:
    yield raise_supply(points - SUPPLY_LENT.of(force), WHY)
    yield SUPPLY_LENT.set(force, points, WHY)
    yield ANOINTED.set(force, WHY)


def take_back_supply(force: Force) -> Effects:
    if not units.having(force, KEYWORD):
        why = "The Emperor’s Champion has left"
        yield raise_supply(-SUPPLY_LENT.of(force), why)
        yield SUPPLY_LENT.set(force, 0, why)


def dismiss(force: Force) -> Effects:
    """One who has mustered loses only his Virtues, since the battle's report needs his card."""
    why = "His Oathsworn Campaign is over"
    for card in units.having(force, KEYWORD):
        if any(card.id in muster.units for muster in force.mustered.values()):
            for virtue in honours.of_family(card, VIRTUES):
                yield take_honour(card, virtue, why)
        else:
            yield remove_unit(card, why)
    yield from take_back_supply(force)
    yield ANOINTED.clear(force, why)


def judge(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"CHARACTER models that {card.name} destroyed"
    yield HONOUR.add(force, ask.number("champion-kills", label, MOST_KILLS, about=card), card.name)
    if not battle.survived(card):
        roll = ask.roll("champion-test", f"Out of Action test for {card.name}", about=card)
        if not out_of_action.passes(force, card, roll):
            yield remove_unit(card, "Slain as the Emperor’s Champion")
            yield from _recover_wargear(force, battle, ask)
            return
    yield from _gain_virtues(force, card, ask)


def _recover_wargear(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Recovering Sacred Wargear"
    holders = {"you": "You", "enemy": "Your opponent", "nobody": "Nobody"}
    holder = ask.choice("wargear", f"{why}: who controlled its marker at the end?", holders)
    if holder == "you":
        label = "Which unit in range of it gains 3 XP?"
        if card := ask.one_or_none("wargear-unit", label, units.that_progress(battle.survivors)):
            yield gain_xp(card, 3, why)
        return
    yield HONOUR.add(force, -5, why)
    yield WARGEAR_LOST.set(force, why)
    if holder == "enemy":
        yield remind(f"{why}: one of your opponent’s units in range of the marker gains 3 XP")


def _gain_virtues(force: Force, card: Card, ask: Ask) -> Effects:
    lacking = {virtue.id: virtue.name for virtue in honours.awards_for(force, card, VIRTUES)}
    if not lacking:
        return
    label = f"A Champion’s Virtue for {card.name}"
    chosen = [ask.choice("virtue", label, {"roll": "Roll for two"} | lacking, card)]
    if chosen == ["roll"]:
        table = [award.id for award in honours.table_of(force, VIRTUES)]
        chosen = [table[face - 1] for face in ask.dice("virtues", label, "2D6", card).dice]
    for virtue_id in chosen:
        if not card.holds(virtue_id):
            yield from honours.gain(card, facts.AwardChoice(award=virtue_id), ask, WHY)
