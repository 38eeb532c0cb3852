"""Atonement, and the Requisitions that give a squad a new datasheet."""

from crusade.packs.adepta_sororitas.saint import MILESTONES
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    Perk,
    end_perks,
    gain_xp,
    give_honour,
    grant_perk,
    honours,
    perks,
    remind,
    take_scar,
    units,
)

REDEMPTION_POINTS = Number("redemption-points")
EARLIER_BLOWS = Number("earlier-blows")
REPLACED = Flag("changed-datasheet")

SHAMEFUL_SCARS = ("fatigued", "disgraced", "mark-of-shame", "battle-weary")
MILITANT_SQUADS = ("Battle Sisters Squad", "Dominion Squad", "Retributor Squad")
REDEEMED_SQUADS = ("Seraphim Squad", "Zephyrim Squad", "Celestian Sacresants", "Paragon Warsuits")
CHEAP_VETERANS = Perk(number="price", only="legendary-veterans", to=1)


def atone(battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Atonement in Battle"
    scars = [scar for scar in battle.old_scars(card) if scar.id in SHAMEFUL_SCARS]
    if not (card.has("PENITENT") or scars):
        yield remind(f"{why}: it was not PENITENT, and had no scar to atone for", card)
        return
    yield gain_xp(card, 3, why)
    if scars:
        scar = ask.entry("atoned-scar", f"{why}: which scar does {card.name} lose?", scars, card)
        yield take_scar(card, scar.id, why)
    if card.has("REPENTIA SQUAD"):
        yield REDEMPTION_POINTS.add(card, 1, why)


def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from _replace(force, card, ask, "ascension-to-the-order", *MILITANT_SQUADS)
    yield gain_xp(card, 5, "Ascension to the Order")


def walk_the_path(force: Force, card: Card, ask: Ask) -> Effects:
    has_suffered = _blows_suffered(force, card) > EARLIER_BLOWS.of(card)
    is_taken_on_trust = card.came_as_veteran and not REPLACED.is_set(card)
    if not (has_suffered or is_taken_on_trust):
        raise NotAllowed(f"{card.name} has not suffered a Devastating Blow.")
    datasheet = "Mortifiers" if card.has("REPENTIA SQUAD") else "Repentia Squad"
    yield from _replace(force, card, ask, "the-penitent-path", datasheet)
    yield from perks.double_kill_xp(card, "The Penitent Path")


def redeem(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Glorious Redemption"
    yield from _replace(force, card, ask, "glorious-redemption", *REDEEMED_SQUADS)
    yield grant_perk(CHEAP_VETERANS, why, card)
    if honours.open_tables(force, card):
        trait = honours.pick_trait(force, card, ask, by_choice=True)
        yield give_honour(card, trait, why, takes_slot=False)


def _blows_suffered(force: Force, card: Card) -> int:
    texts = [line.text for line in force.lines if line.card == card.id]
    return sum("a Devastating Blow" in text for text in texts if text.startswith("Lost "))


def _replace(force: Force, card: Card, ask: Ask, requisition_id: str, *names: str) -> Effects:
    """The book makes it a new unit, so it leaves its Blows and its penance behind."""
    why = force.rules.requisition[requisition_id].name
    yield from units.change_datasheet(force, card, ask, units.datasheets_named(force, *names), why)
    yield EARLIER_BLOWS.set(card, _blows_suffered(force, card), why)
    yield REPLACED.set(card, why)
    yield REDEMPTION_POINTS.set(card, 0, why)
    yield end_perks("The Penitent Path", card)
    yield MILESTONES.add(force, requisition_id, card.name)
