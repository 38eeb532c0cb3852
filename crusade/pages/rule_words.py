"""Who may have an entry, and what it costs, for the Rules page."""

from collections.abc import Iterator

from crusade.engine import tables
from crusade.engine.rules import Rules
from warledger.core.names import by_id


def terms_of(entry: tables.Described, rules: Rules) -> list[str]:
    """Short sentences, in the order in which a player asks: the price, the limits, the reward."""
    terms = [*_price(entry, rules), *_limits(entry), needs_in_words(entry.needs, rules)]
    if isinstance(entry, tables.Rewarding):
        terms.append(rules.describe_reward(entry.reward))
    return [term for term in terms if term]


def needs_in_words(needs: tables.Needs, rules: Rules) -> str:
    parts = [*_unit_needs(needs, rules), *_tracked_needs(needs, rules)]
    return f"Needs {'; '.join(parts)}" if parts else ""


def _rp_price(requisition: tables.Requisition) -> str:
    price = f"{requisition.rp} RP"
    if not requisition.grows_with:
        return price
    each = f"every {requisition.step} (rounded up)" if requisition.step > 1 else "each"
    counted = "unit’s honours" if requisition.grows_with == "honours" else "force’s Enhancements"
    limit = f", at most {requisition.most_rp}" if requisition.most_rp else ""
    return f"{price}, +1 for {each} of the {counted}{limit}"


def _price(entry: tables.Described, rules: Rules) -> Iterator[str]:
    if not isinstance(entry, tables.Requisition | tables.Award):
        return
    parts = [f"{amount} {rules.counter_name(counter)}" for counter, amount in entry.price.items()]
    if isinstance(entry, tables.Requisition) and (entry.rp or entry.grows_with):
        parts.insert(0, _rp_price(entry))
    if parts:
        yield " and ".join(parts)
    elif isinstance(entry, tables.Requisition):
        yield "No RP"


def _limits(entry: tables.Described) -> Iterator[str]:
    if isinstance(entry, tables.Relic) and entry.only_for:
        yield f"{' or '.join(entry.only_for)} only"
    if isinstance(entry, tables.Relic) and entry.not_for:
        yield f"Not for {' or '.join(entry.not_for)}"
    if isinstance(entry, tables.Award | tables.Scar) and entry.crusade_points is not None:
        yield f"{entry.crusade_points:+} Crusade pts"
    if isinstance(entry, tables.Award) and entry.for_rank:
        yield "May be chosen for a new rank"
    if isinstance(entry, tables.Award) and entry.unique:
        yield "One in a force"
    if isinstance(entry, tables.Requisition) and entry.after:
        yield f"After a {entry.after}"
    if isinstance(entry, tables.Requisition) and entry.once_a_battle:
        yield "Once between two battles"
    if isinstance(entry, tables.Agenda) and entry.extra_slot:
        yield f"{entry.extra_slot}, on top of the usual Agendas"
    if isinstance(entry, tables.Agenda | tables.Blessing) and entry.group:
        yield f"One {entry.group} for an army"


def _unit_needs(needs: tables.Needs, rules: Rules) -> Iterator[str]:
    if needs.factions:
        yield f"a force of {' or '.join(needs.factions)}"
    if needs.army_with:
        yield f"an army with {' or '.join(needs.army_with)}"
    if needs.army_without:
        yield f"an army with no {' or '.join(needs.army_without)}"
    if needs.army_only:
        yield f"an army that is all {' or '.join(needs.army_only)}"
    if needs.all_of:
        yield " and ".join(needs.all_of)
    if needs.any_of:
        yield " or ".join(needs.any_of)
    if needs.none_of:
        yield f"not {' or '.join(needs.none_of)}"
    if needs.datasheets:
        yield " or ".join(needs.datasheets)
    if rank := rules.rank.get(needs.rank or ""):
        yield f"{rank.name} or higher"


def _tracked_needs(needs: tables.Needs, rules: Rules) -> Iterator[str]:
    for counter_id, least in needs.at_least.items():
        yield f"at least {least} {rules.counter_name(counter_id)}"
    for counter_id, bound in needs.below.items():
        yield f"fewer than {bound} {rules.counter_name(counter_id)}"
    for tracker in rules.trackers:
        if wanted := needs.trackers.get(tracker.id):
            options = by_id(tracker.options)
            names = [options[option].name for option in wanted if option in options]
            yield f"{' or '.join(names)} as its {tracker.name}"
        elif tracker.id in needs.trackers:
            yield f"“{tracker.name}” to be set"
        elif tracker.id in needs.unset:
            yield f"“{tracker.name}” not to be set"
