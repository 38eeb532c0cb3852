"""Diabolic Rituals, and the rewards that are applied at once."""

from crusade.engine import facts
from crusade.engine.tables import TraitTable
from crusade.packs.thousand_sons import cults
from crusade.packs.thousand_sons.cults import ARCANA, CULT_RANK, LORE
from crusade.packs.thousand_sons.mutations import BOONS
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    NotAllowed,
    Number,
    casualties,
    gain_rp,
    give_honour,
    honours,
    perks,
    remind,
    take_honour,
    take_scar,
    units,
)

LESSER_RELICS = ("artificer", "antiquity")


def perform(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    rank = cults.next_rank(card)
    if rank is None:
        raise NotAllowed(f"{card.name} has no higher rank to gain in a Great Cult.")
    if LORE.of(card) < rank.lore or ARCANA.of(card) < rank.arcana:
        raise NotAllowed(f"Its next rank takes {rank.lore} Lore and {rank.arcana} Arcana points.")
    yield LORE.add(card, -rank.lore, "Diabolic Ritual")
    yield ARCANA.add(card, -rank.arcana, "Diabolic Ritual")
    yield CULT_RANK.add(card, 1, "Diabolic Ritual")

    match rank.reward:
        case "exalted-mutation":
            yield from _mutate(force, card, ask)
        case "time-flux":
            yield from _turn_back_time(force, card, ask)
        case "grand-schemer":
            is_grand = ask.roll("grand-schemer", "Grand Schemer pays D3 RP on a 4+") >= 4
            yield gain_rp(ask.roll("rp", "RP gained", "D3") if is_grand else 1, "Grand Schemer")
        case "opus-arcana":
            yield from _trade(card, ask, LORE, ARCANA, "Opus Arcana")
        case "sacrificial-grimoire":
            yield from _trade(card, ask, ARCANA, LORE, "Sacrificial Grimoire")
        case "destinys-aberration":
            yield from _exchange_a_trait(force, battle, card, ask)
        case "artful-dualism":
            yield from _take_a_prize(force, card, ask)
        case award_id:
            yield from _gain_cult_honour(card, ask, award_id)


def _gain_cult_honour(card: Card, ask: Ask, award_id: str) -> Effects:
    if card.holds(award_id):
        return
    cult_honours = honours.of_family(card, "great-cult-honours")
    yield from honours.make_room(card, ask, award_id, keeping=cult_honours)
    yield give_honour(card, facts.AwardChoice(award=award_id), "Diabolic Ritual")


def _mutate(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Exalted Mutation"
    options = {"choose": "Choose one Boon", "roll": "Roll two Boons"}
    if not BOONS.can_gain(card) or ask.choice("mutation", why, options) == "choose":
        yield from BOONS.choose(force, card, ask, why)
        return
    for _ in range(2):
        if cults.is_sorcerer(card) and not card.removed:
            yield from BOONS.roll(force, card, ask, why)


def _turn_back_time(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Time Flux"
    legion = units.having(force, "THOUSAND SONS")
    scarred = [unit for unit in legion if casualties.repairable_scars(unit)]
    if not scarred:
        yield remind(f"{why}: no unit has a scar to remove")
        return
    label = f"{why}: who is healed? {card.name} loses all its scars, or another unit one"
    healed = ask.one("healed", label, scarred)
    scars = casualties.repairable_scars(healed)
    if healed is not card:
        scars = [ask.entry("scar", "Which scar?", scars, healed)]
    for scar in scars:
        yield take_scar(healed, scar.id, why)


def _trade(card: Card, ask: Ask, given: Number, gained: Number, why: str) -> Effects:
    given_name = given.name(card)
    gained_name = gained.name(card)
    label = f"{why}: {given_name} to give up. 1 gives D3 {gained_name}, and 2 give 3"
    traded = ask.number("traded", label, most=min(2, given.of(card)))
    if traded:
        yield given.add(card, -traded, why)
        yield gained.add(card, 3 if traded == 2 else ask.roll("gained", gained_name, "D3"), why)


def _exchange_a_trait(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Destiny’s Aberration"
    troops = [unit for unit in battle.having("THOUSAND SONS") if not unit.has("CHARACTER")]
    able = [
        unit
        for unit in [card, *troops]
        if honours.of_kind(unit, "trait") and codex_tables(force, unit)
    ]
    if not able:
        yield remind(f"{why}: no unit has a trait to exchange")
        return
    unit = ask.one("changed", f"{why}: which unit?", able)
    old_trait = ask.one("exchanged", "Which trait goes?", honours.of_kind(unit, "trait"), unit)
    new_trait = honours.pick_trait(force, unit, ask, codex_tables(force, unit))
    takes_slot = old_trait in unit.honours
    yield take_honour(unit, old_trait, why)
    yield give_honour(unit, new_trait, why, takes_slot)


def codex_tables(force: Force, card: Card) -> list[TraitTable]:
    """The Thousand Sons trait tables that still have a trait for it."""
    return honours.open_tables_of(force, card, "thousand-sons-")


def _take_a_prize(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Artful Dualism"
    options = {"enhancement": "Renowned Heroes, once, for no RP"}
    if honours.relics_for(force, card, LESSER_RELICS, any_rank=True):
        options["relic"] = "An Artificer or Antiquity relic"
    if ask.choice("prize", why, options) == "relic":
        relic = honours.pick_relic(force, card, ask, LESSER_RELICS, any_rank=True)
        yield from honours.gain(card, relic, ask, why)
    else:
        yield from perks.free_enhancement(card, why)
