"""What honours foresee before a battle, and the points that they gather in it."""

from crusade.engine import facts, picks
from crusade.packs.thousand_sons import cults, rituals
from crusade.packs.thousand_sons.cults import ARCANA, LORE
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    Muster,
    Number,
    Record,
    Records,
    blessings,
    gain_xp,
    give_honour,
    honours,
    perks,
)

REVEALED_TRAIT = Records("revealed-trait")

MOST_AGENDAS = 9


def foresee(muster: Muster, ask: Ask) -> Effects:
    if _best_roll(muster.bearers("guided-by-the-whispers"), ask, "guided-by-the-whispers") >= 4:
        yield blessings.one_more("Guided by the Whispers")
    ruse = _best_roll(muster.bearers("ulterior-ruse"), ask, "ulterior-ruse")
    if ruse >= 2:
        agendas = 2 if ruse >= 5 else 1
        yield perks.extra_agendas(agendas, "Ulterior Ruse")


def mirror_the_victor(battle: Battle, ask: Ask) -> Effects:
    survivors = battle.surviving_bearers("mirrored-machinator")
    if _best_roll(survivors, ask, "mirrored-machinator") >= 4:
        yield perks.extra_victor_bonus("Mirrored Machinator")


def _best_roll(bearers: list[Card], ask: Ask, award_id: str) -> int:
    """The highest of one die for each bearer, or 0 with none."""
    rolls = [
        ask.roll(award_id, f"{card.rules.award[award_id].name}: {card.name}", about=card)
        for card in bearers
    ]
    return max(rolls, default=0)


def reveal_a_trait(force: Force, card: Card, ask: Ask) -> Effects:
    """The card holds it until the battle is over, so that its rules are worked out."""
    why = "Fickle Revelation"
    yield from forget_the_trait(card)
    traits = {}
    for table in [*rituals.codex_tables(force, card), force.rules.table["thousand-sons-rubricae"]]:
        for face, trait in enumerate(table.faces, 1):
            if face not in picks.traits_held(card, table):
                traits[trait.name] = facts.Trait(table=table.id, roll=face)
    name = ask.name("revelation", f"{why}: a trait for {card.name}", list(traits), card)
    yield give_honour(card, traits[name], why, takes_slot=False, crusade_points=0)
    yield REVEALED_TRAIT.set(card, [Record(name=name)], name)


def forget_the_trait(card: Card) -> Effects:
    yield from honours.take_back(card, REVEALED_TRAIT, "it was for one battle")
    yield REVEALED_TRAIT.clear(card, "the battle is over")


def count_lore(card: Card, ask: Ask, name: str, why: str) -> Effects:
    label = f"{why}: Lore points that {card.name} gained"
    yield LORE.add(card, ask.number(name, label, MOST_KILLS, about=card), why)


def roll_for_a_point(card: Card, ask: Ask, points: Number, needed: int, why: str) -> Effects:
    label = f"{why}: {card.name} gains a point on a {needed}+"
    if ask.roll(f"{points.id}-on-{needed}", label, about=card) >= needed:
        yield points.add(card, 1, why)


def profit_by_the_enemy(card: Card, ask: Ask) -> Effects:
    why = "Malevolence"
    label = f"{why}, for {card.name}: your opponent’s Agendas that gave them XP"
    agendas = ask.number("malevolence", label, MOST_AGENDAS, about=card)
    label = f"{why}: how many of its {agendas} points are Lore? The rest are Arcana"
    lore = ask.number("malevolence-lore", label, agendas, about=card)
    yield gain_xp(card, agendas, why)
    yield LORE.add(card, lore, why)
    yield ARCANA.add(card, agendas - lore, why)


def study(card: Card, ask: Ask) -> Effects:
    why = "Ardent Scholar"
    roll = ask.roll("ardent-scholar", f"{why}: {card.name}", about=card)
    lore = 1 if roll <= 2 else ask.roll("scholar-lore", f"{why}: Lore points", "D3", card)
    yield LORE.add(card, lore, why)
    if roll == 6:
        yield gain_xp(card, ask.roll("scholar-xp", f"{why}: XP", "D3", card), why)


def claim_the_soul(battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Enthralling Soul-Mark"
    label = f"{why}: if {card.name} destroyed its mark in melee, who gains 1 Arcana point?"
    if sorcerer := ask.one_or_none("soul-mark", label, cults.sorcerers_in(battle), card):
        yield ARCANA.add(sorcerer, 1, why)
