"""Honours and scars as people write them down, matched to the rules' own."""

import re
from collections.abc import Iterable
from uuid import UUID

from crusade.engine.facts import HeldHonour
from crusade.engine.rules import Rules
from warledger.naming import by_slug, slugify


def honour_named(rules: Rules, text: str, honour_id: UUID) -> HeldHonour:
    """ "Elite Crew", "Artificer Weapon: Fang" or "Rifle: Brutal and Heirloom".

    Any other name is kept as a trait of its own, with no `slugs`.
    """
    before, _, after = (part.strip() for part in text.rpartition(":"))
    modifications = by_slug(rules.weapon_modifications)
    rolled = [slugify(name) for name in re.split(r",|&|\+|\band\b", after)]
    if all(slug in modifications for slug in rolled):
        names = " and ".join(modifications[slug].name for slug in rolled)
        return HeldHonour(
            id=honour_id,
            kind="weapon-modification",
            slugs=tuple(rolled),
            name=f"{before}: {names}" if before else names,
            effect=" ".join(modifications[slug].effect for slug in rolled),
            weapon=before,
        )
    traits = by_slug(trait for table in rules.trait_tables for trait in table.traits)
    for slug in map(slugify, (text, before, after)):
        if slug in rules.relic:
            tier, relic = rules.relic[slug]
            weapon = after if relic.is_weapon and slug == slugify(before) else ""
            name = f"{relic.name}: {weapon}" if weapon else relic.name
            return HeldHonour(
                id=honour_id,
                kind="relic",
                slugs=(slug,),
                name=name,
                effect=relic.effect,
                weapon=weapon,
                relic_points=tier.crusade_points,
            )
        if trait := traits.get(slug):
            return HeldHonour(
                id=honour_id, kind="trait", slugs=(slug,), name=trait.name, effect=trait.effect
            )
    return HeldHonour(id=honour_id, kind="trait", name=text)


def rejoin(rules: Rules, pieces: Iterable[str]) -> list[str]:
    """Put "Rifle: Brutal, Heirloom" back together after a list was split at its commas."""
    modifications, names = by_slug(rules.weapon_modifications), list[str]()
    for piece in pieces:
        if (
            names
            and slugify(piece) in modifications
            and slugify(names[-1].rpartition(":")[2]) in modifications
        ):
            names[-1] += f" and {piece}"
        else:
            names.append(piece)
    return names
