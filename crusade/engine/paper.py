"""Honours and scars as people and list builders write them down, matched to the rules' entries.

Names go in, and ids come out.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar
from uuid import UUID

from rapidfuzz.distance import OSA

from crusade.engine.facts import HeldHonour, HeldScar
from crusade.engine.rules import Rules
from crusade.engine.tables import Award, CardEffect, find_named
from warledger.core.names import RuleEntry, by_id, slugify

E = TypeVar("E", bound=RuleEntry)

# Such as the `(Aura)` of a trait, or the `(S+1)` of a modification.
_TAG = re.compile(r"\([^()]*\)")
_AND = re.compile(r",|&|\+|\band\b")
# How an entry that the rules lack is written down whole: `Star of Terra [relic +3]`.
_WITH_WORTH = re.compile(
    r"(?P<name>.+) \[(?P<kind>trait|relic|weapon-modification|award|own|ability|scar) "
    r"(?P<worth>[+-][0-9]{1,3})\]"
)
# In a short name, one letter may be all that tells two entries apart.
_SHORTEST_WITH_A_TYPO = 12


def honour_named(rules: Rules, text: str, honour_id: UUID) -> HeldHonour:
    """Reads "Elite Crew", "Artificer Weapon: Fang" or "Rifle: Brutal and Heirloom".

    Any other name is kept as a trait of its own, with no `slugs`.
    """
    if written_whole := _WITH_WORTH.fullmatch(text):
        return _honour_with_worth(rules, written_whole, honour_id)
    before, _, after = (part.strip() for part in text.rpartition(":"))
    modified = modification(rules, results=after, weapon=before, honour_id=honour_id)
    if modified.slugs:
        return modified
    for name, weapon in ((text, ""), (before, after), (after, "")):
        known = known_relic(rules, name, weapon, honour_id) or known_trait(rules, name, honour_id)
        known = known or known_award(rules, name, weapon, honour_id)
        if known:
            return known
    return HeldHonour(id=honour_id, kind="trait", name=text)


def entry_meant_by(
    rules: Rules, kind: str, slug: str, name: str, honour_id: UUID
) -> HeldHonour | None:
    """For an honour that a card holds only as text: the rules' entry of that name, if any."""
    is_text = not slug or (kind != "weapon-modification" and (kind, slug) not in rules.honour)
    known = honour_named(rules, name, honour_id) if is_text else None
    return known if known and known.slugs else None


def _honour_with_worth(rules: Rules, written_whole: re.Match[str], honour_id: UUID) -> HeldHonour:
    name = written_whole["name"]
    kind = written_whole["kind"]
    known = honour_named(rules, name, honour_id)
    if known.slugs and known.kind == kind:
        return known
    before, _, after = name.rpartition(": ")
    weapon = ""
    if kind == "weapon-modification":
        weapon = before
    elif kind == "relic" and before:
        weapon = after
    return HeldHonour(
        id=honour_id,
        kind=kind,
        name=name,
        weapon=weapon,
        crusade_points=int(written_whole["worth"]),
    )


def describe(entry: Mapping[str, Any]) -> str:
    """One of a card's honours or scars, in words that `honour_named` or `scar_named` reads back."""
    is_scar = "kind" not in entry
    if not is_scar and entry["kind"] != "award" and not is_in_a_slot(entry):
        return f"{entry['name']} [ability {entry['crusade_points']:+}]"
    is_a_known_scar = is_scar and "crusade_points" not in entry
    is_a_known_honour = not is_scar and entry["slug"] != ""
    if is_a_known_scar or is_a_known_honour:
        return str(entry["name"])
    return f"{entry['name']} [{entry.get('kind', 'scar')} {entry['crusade_points']:+}]"


def is_in_a_slot(honour: Mapping[str, Any]) -> bool:
    """Whether one of a card's honours, as it is stored, counts towards its most."""
    return honour["kind"] != "ability" and bool(honour.get("takes_slot", True))


def takes_slot(rules: Rules, honour: HeldHonour) -> bool:
    award = _award_of(rules, honour)
    return award.takes_slot if award else honour.kind != "ability"


def uses_a_rank(rules: Rules, honour: HeldHonour) -> bool:
    """Whether a rank paid for it, and not a pack's system."""
    award = _award_of(rules, honour)
    return award.for_rank if award else honour.kind != "ability"


def _award_of(rules: Rules, honour: HeldHonour) -> Award | None:
    is_known = honour.kind == "award" and honour.slugs
    return rules.award.get(honour.slugs[0]) if is_known else None


def known_award(rules: Rules, name: str, weapon: str, honour_id: UUID) -> HeldHonour | None:
    award = find(name, rules.awards)
    if award is None:
        return None
    weapon = weapon if award.is_weapon else ""
    return HeldHonour(
        id=honour_id,
        kind="award",
        slugs=(award.id,),
        name=f"{award.name}: {weapon}" if weapon else award.name,
        effect=award.effect,
        weapon=weapon,
        crusade_points=award.crusade_points,
    )


def known_trait(rules: Rules, name: str, honour_id: UUID) -> HeldHonour | None:
    trait = find(name, (trait for table in rules.trait_tables for trait in table.traits))
    if trait is None:
        return None
    return HeldHonour(
        id=honour_id, kind="trait", slugs=(trait.id,), name=trait.name, effect=trait.effect
    )


def known_relic(rules: Rules, name: str, weapon: str, honour_id: UUID) -> HeldHonour | None:
    relic = find(name, (relic for _, relic in rules.relic.values()))
    if relic is None:
        return None
    tier = rules.relic[relic.id].tier
    weapon = weapon if relic.is_weapon else ""
    return HeldHonour(
        id=honour_id,
        kind="relic",
        slugs=(relic.id,),
        name=f"{relic.name}: {weapon}" if weapon else relic.name,
        effect=relic.effect,
        weapon=weapon,
        crusade_points=tier.crusade_points,
    )


def modification(rules: Rules, results: str, weapon: str, honour_id: UUID) -> HeldHonour:
    """From results such as "Brutal and Heirloom". It has `slugs` if the rules have them all."""
    written_names = _AND.split(_TAG.sub("", results))
    found = [find(name, rules.weapon_modifications) for name in written_names]
    known = [result for result in found if result]
    is_known = len(known) == len(found)
    names = " and ".join(result.name for result in known) if is_known else results
    return HeldHonour(
        id=honour_id,
        kind="weapon-modification",
        slugs=tuple(result.id for result in known) if is_known else (),
        name=f"{weapon}: {names}" if weapon else names,
        effect=" ".join(result.effect for result in known),
        weapon=weapon,
    )


def scar_named(rules: Rules, name: str, crusade_points: int | None = None) -> str | HeldScar:
    """The id of one of the rules' scars, or a scar of its own."""
    if written_whole := _WITH_WORTH.fullmatch(name):
        name = written_whole["name"]
        crusade_points = int(written_whole["worth"])
    scar = find(name, rules.scars)
    if scar:
        return scar.id
    return HeldScar(id=slugify(name), name=name, crusade_points=crusade_points)


def rejoin(rules: Rules, pieces: Iterable[str]) -> list[str]:
    """Put "Rifle: Brutal, Heirloom" back together after a list was split at its commas."""
    results = rules.weapon_modifications

    def ends_with_a_result(name: str) -> bool:
        _, _, ending = name.rpartition(":")
        return find(ending, results) is not None

    names: list[str] = []
    for piece in pieces:
        if names and find(piece, results) and ends_with_a_result(names[-1]):
            names[-1] += f" and {piece}"
        else:
            names.append(piece)
    return names


def find(name: str, entries: Iterable[E]) -> E | None:
    """The entry that a name means, whatever its case, hyphens and tags, or with one slip."""
    distinct = by_id(entries).values()
    if exact := find_named(name, distinct):
        return exact
    wanted = match_key(name)
    by_key = {match_key(name): entry for entry in distinct for name in _other_spellings(entry)}
    by_key |= {match_key(entry.name): entry for entry in distinct}
    if wanted in by_key or len(wanted) < _SHORTEST_WITH_A_TYPO:
        return by_key.get(wanted)
    near = [entry for other, entry in by_key.items() if OSA.distance(wanted, other) == 1]
    return near[0] if len(near) == 1 else None


def _other_spellings(entry: RuleEntry) -> tuple[str, ...]:
    return entry.also_spelled if isinstance(entry, CardEffect) else ()


def match_key(name: str) -> str:
    """Equal for two names that differ only in case, spacing, punctuation and tags."""
    return (slugify(_TAG.sub("", name)) or slugify(name)).replace("-", "")
