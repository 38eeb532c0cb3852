"""Whether a force, a unit or an army meets what an entry `needs`, and if not, why."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from crusade.engine.state import Card, Force
from crusade.engine.tables import NOT_SET, Kept, Needs
from warledger import datasheets
from warledger.core.names import by_id, slugify


def allows(force: Force, needs: Needs, card: Card | None = None) -> bool:
    return not why_not(force, needs, card)


def why_not(force: Force, needs: Needs, card: Card | None = None) -> str:
    """The first thing lacking, to follow "It needs". With no card, no unit is asked about."""
    if needs.is_empty:
        return ""
    return next(_lacking(force, needs, card), "")


def why_not_army(force: Force, needs: Needs, army: Sequence[Card]) -> str:
    if lacking := why_not(force, needs):
        return lacking
    if needs.asks_of_a_unit and not any(allows(force, needs, card) for card in army):
        return "a unit that can use it"
    if needs.army_with and not _army_has(force, army, needs.army_with):
        return f"an army with {' or '.join(needs.army_with)}"
    if _army_has(force, army, needs.army_without):
        return f"an army with no {' or '.join(needs.army_without)}"
    if needs.army_only and not _army_is_all(army, needs.army_only):
        return f"an army that is all {' or '.join(needs.army_only)}"
    return ""


def _army_is_all(army: Sequence[Card], keywords: Sequence[str]) -> bool:
    """A card that names no faction is taken to be like the others."""
    others = [card for card in army if not card.has(*keywords)]
    return len(others) < len(army) and not any(card.profile.faction_keywords for card in others)


def _army_has(force: Force, army: Sequence[Card], keywords: Sequence[str]) -> bool:
    """A card that names no faction is of its force's."""
    if any(card.has(*keywords) for card in army):
        return True
    is_own_faction = any(_is_of(force.faction or "", keyword) for keyword in keywords)
    return is_own_faction and not all(card.profile.faction_keywords for card in army)


def fits_faction(force: Force, needs: Needs) -> bool:
    return not needs.factions or any(_is_of(force.faction or "", one) for one in needs.factions)


@lru_cache(maxsize=1024)
def _is_of(faction: str, wanted: str) -> bool:
    """Both are as people typed them. A chapter is also of its parent codex's faction."""
    known = datasheets.find_faction(faction)
    if known and (meant := datasheets.find_faction(wanted)):
        return meant.name in (known.name, known.codex.name)
    return slugify(faction) == slugify(wanted)


def _lacking(force: Force, needs: Needs, card: Card | None) -> Iterator[str]:
    if not fits_faction(force, needs):
        yield f"a force of {' or '.join(needs.factions)}"
    if card:
        yield from _unit_lacks(card, needs)
    yield from _counters_lack(force, needs, card)
    yield from _trackers_lack(force, needs, card)


def _unit_lacks(card: Card, needs: Needs) -> Iterator[str]:
    if not all(card.has(keyword) for keyword in needs.all_of):
        yield f"a unit that is {' and '.join(needs.all_of)}"
    if needs.any_of and not card.has(*needs.any_of):
        yield f"a unit that is {' or '.join(needs.any_of)}"
    if card.has(*needs.none_of):
        yield f"a unit that is not {' or '.join(needs.none_of)}"
    if needs.datasheets and slugify(card.profile.datasheet) not in map(slugify, needs.datasheets):
        yield f"the datasheet {' or '.join(needs.datasheets)}"
    rank = card.rules.rank.get(needs.rank or "")
    if rank and card.xp < rank.xp:
        yield f"the rank of {rank.name}"


def _counters_lack(force: Force, needs: Needs, card: Card | None) -> Iterator[str]:
    for counter_id, least in sorted(needs.at_least.items()):
        holder = _holder(force, card, force.rules.counter.get(counter_id))
        if holder and holder.counters.get(counter_id, 0) < least:
            yield f"at least {least} {force.rules.counter_name(counter_id)}"
    for counter_id, bound in sorted(needs.below.items()):
        holder = _holder(force, card, force.rules.counter.get(counter_id))
        if holder and holder.counters.get(counter_id, 0) >= bound:
            yield f"fewer than {bound} {force.rules.counter_name(counter_id)}"


def _trackers_lack(force: Force, needs: Needs, card: Card | None) -> Iterator[str]:
    for tracker_id, wanted in sorted(needs.trackers.items()):
        tracker = force.rules.tracker.get(tracker_id)
        holder = _holder(force, card, tracker)
        if not (tracker and holder):
            continue
        held = holder.trackers.get(tracker_id, NOT_SET)
        if wanted and set(wanted).isdisjoint(held.options):
            options = by_id(tracker.options)
            names = [options[option].name for option in wanted if option in options]
            yield f"{' or '.join(names)} as its {tracker.name}"
        elif held == NOT_SET:
            yield f"“{tracker.name}” to be set"
    for tracker_id in needs.unset:
        tracker = force.rules.tracker.get(tracker_id)
        holder = _holder(force, card, tracker)
        if tracker and holder and tracker_id in holder.trackers:
            yield f"“{tracker.name}” not to be set"


def _holder(force: Force, card: Card | None, kept: Kept | None) -> Force | Card | None:
    return card if kept and kept.on == "unit" else force
