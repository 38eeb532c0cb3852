"""Battle Traits that are rolled again for a unit whose weapons cannot use them."""

from crusade.engine import facts, picks
from crusade.engine.held_weapons import WeaponIndex
from crusade.steps import Ask, Card, Force, units

# The faces of each table that are of use to any unit.
INFANTRY_FACES = {1, 2, 3}
VEHICLE_FACES = {1, 2, 5, 6}


def reroll_if_useless(force: Force, card: Card, trait: facts.Trait, ask: Ask) -> facts.Trait:
    if force.rules.honours.may_choose:
        return trait
    held = picks.traits_held(card, force.rules.table[trait.table])
    faces = _useful_faces(force, card, trait.table) - held
    if not faces or trait.roll in faces:
        return trait
    label = f"{card.name} has no weapon for that trait, and rolls again"
    return trait.model_copy(update={"roll": ask.roll_among("melee-trait", label, faces, card)})


def _useful_faces(force: Force, card: Card, table_id: str) -> set[int]:
    """Empty, unless the unit is known to lack the weapons that the table's other faces need."""
    guns = _gun_keywords(force, card)
    if guns is None:
        return set()
    if table_id == "death-guard-infantry" and all("torrent" in gun for gun in guns):
        return INFANTRY_FACES
    is_lethal = card.holds("seeping-poisons") or any("lethal hits" in gun for gun in guns)
    if table_id == "death-guard-vehicle" and not is_lethal:
        return VEHICLE_FACES
    return set()


def _gun_keywords(force: Force, card: Card) -> list[set[str]] | None:
    """Those of each of its ranged weapons. None if its card does not tell."""
    if card.has("POXWALKERS"):
        return []
    index = WeaponIndex(units.stat_block_of(card, force.faction or ""))
    keys = {index.key_of(weapon) for weapon in card.profile.weapons}
    if not keys or not keys <= index.profiles.keys():
        return None
    profiles = [profile for key in keys for profile in index.profiles[key]]
    guns = [profile for profile in profiles if not profile.is_melee]
    return [set(map(str.casefold, gun.keywords)) for gun in guns]
