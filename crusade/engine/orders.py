"""What an army chooses before a battle: the Underdog's Blessings, and Agendas with their XP."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from crusade.engine import eligibility, perks
from crusade.engine.facts import Orders, UnitReport
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.engine.tables import Agenda, Blessing, Described, ForceBonus, Needs, Tally
from warledger.core.facts import Problem, Severity

Army = Sequence[tuple[Card, UnitReport]]


def blessings_allowed(rules: Rules, own: int, opponent: int | None) -> int:
    gap = 0 if opponent is None else opponent - own
    return max((row.blessings for row in rules.army.underdog if gap >= row.gap), default=0)


def blessings_of(rules: Rules, ids: Sequence[str]) -> list[Blessing]:
    return [rules.blessing[blessing] for blessing in ids if blessing in rules.blessing]


def agendas_of(rules: Rules, ids: Sequence[str]) -> list[Agenda]:
    return [rules.agenda[agenda] for agenda in ids if agenda in rules.agenda]


def chosen_by(rules: Rules, orders: Orders) -> list[Described]:
    """The entries whose perks an army has for its battle."""
    return [*agendas_of(rules, orders.agendas), *blessings_of(rules, orders.blessings)]


def blessings_for(force: Force, army: Sequence[Card], own: int, opponent: int | None) -> int:
    """Those that the gap in Crusade points gives, with the army's perks."""
    return perks.value(force, "blessings", blessings_allowed(force.rules, own, opponent), army)


def agendas_allowed(force: Force, army: Sequence[Card], blessings: Sequence[str]) -> int:
    """Not counting those that have an extra slot of their own."""
    chosen = blessings_of(force.rules, blessings)
    usual = force.rules.army.agendas + sum(blessing.extra_agendas for blessing in chosen)
    reserved = _reserved_agendas(force, army, chosen)
    return perks.value(force, "agendas", usual, army, chosen=chosen) + sum(reserved.values())


def _reserved_agendas(
    force: Force, army: Sequence[Card], blessings: Sequence[Blessing]
) -> dict[str, int]:
    """How many of an army's Agendas can only be the book's, and how many the codex's."""
    return {
        "book": perks.value(force, "book-agendas", 0, army, chosen=blessings),
        "codex": perks.value(force, "codex-agendas", 0, army, chosen=blessings),
    }


def agendas_for(force: Force, army: Sequence[Card]) -> list[Agenda]:
    """Those that an army may choose."""
    offered = (agenda for agenda in force.rules.agendas if agenda.offered)
    return [agenda for agenda in offered if _is_open_to(force, army, agenda.needs)]


def _is_open_to(force: Force, army: Sequence[Card], needs: Needs) -> bool:
    """A battle that is entered whole sets its own trackers only after its Agendas are given."""
    if needs.trackers and force.mustered.keys() <= force.set_aside.keys():
        to_be_set = {tracker.id for tracker in force.rules.trackers if tracker.for_a_battle}
        settled = {key: wanted for key, wanted in needs.trackers.items() if key not in to_be_set}
        needs = needs.model_copy(update={"trackers": settled})
    return not eligibility.why_not_army(force, needs, army)


def blessings_offered(force: Force, army: Sequence[Card]) -> list[Blessing]:
    every = force.rules.blessings
    return [entry for entry in every if _is_open_to(force, army, entry.needs)]


def holds_to(force: Force, army: Sequence[Card], revealed: Orders, new: Orders) -> bool:
    """Whether new orders hold to revealed Agendas, adding only those that new Blessings give."""
    before = agendas_allowed(force, army, revealed.blessings)
    room = agendas_allowed(force, army, new.blessings) - before
    added = len(new.agendas) - len(revealed.agendas)
    return set(new.agendas) >= set(revealed.agendas) and added <= max(room, 0)


def problems(force: Force, army: Sequence[Card], orders: Orders) -> Iterator[Problem]:
    rules = force.rules
    blessings = blessings_for(force, army, orders.crusade_points, orders.opponent_crusade_points)
    yield from _choice_problems("Blessing", orders.blessings, rules.blessing, blessings)

    agendas = agendas_of(rules, orders.agendas)
    extra_slots = {agenda.extra_slot for agenda in agendas if agenda.extra_slot}
    most = agendas_allowed(force, army, orders.blessings) + len(extra_slots)
    yield from _choice_problems("Agenda", orders.agendas, rules.agenda, most)
    yield from _reserved_problems(force, army, orders, spare=most - len(agendas))

    yield from _group_problems("too-many-agendas", (agenda.group for agenda in agendas))
    slots = (agenda.extra_slot for agenda in agendas if not agenda.group)
    # Any past the first take the place of usual Agendas.
    most_in_a_slot = perks.value(force, "agendas-in-a-slot", 1, army)
    yield from _group_problems("too-many-agendas", slots, most_in_a_slot)
    blessing_groups = (blessing.group for blessing in blessings_of(rules, orders.blessings))
    yield from _group_problems("too-many-blessings", blessing_groups)
    for agenda in agendas:
        if not agenda.offered:
            yield Problem("not-eligible", f"{agenda.name} cannot be chosen.")
    for entry in chosen_by(rules, orders):
        yield from _eligibility_problems(force, army, entry)


def _reserved_problems(
    force: Force, army: Sequence[Card], orders: Orders, spare: int
) -> Iterator[Problem]:
    """A slot that is reserved for one pack's Agendas holds one of them, or is among the `spare`."""
    rules = force.rules
    agendas = agendas_of(rules, orders.agendas)
    reserved = _reserved_agendas(force, army, blessings_of(rules, orders.blessings))
    for source, slots in reserved.items():
        theirs = [agenda for agenda in agendas if rules.agenda_sources.get(agenda.id) == source]
        own_slots = {agenda.extra_slot for agenda in theirs if agenda.extra_slot}
        unfilled = max(0, slots - len(theirs) + len(own_slots))
        if 0 <= spare < unfilled:
            message = f"This army’s extra Agenda must be one of its {source}’s."
            yield Problem("too-many-agendas", message, Severity.FLAG)
        spare -= unfilled


def _group_problems(code: str, groups: Iterable[str | None], most: int = 1) -> Iterator[Problem]:
    allowance = "one" if most == 1 else f"{most} of the kind"
    for group, chosen in Counter(groups).items():
        if group and chosen > most:
            yield Problem(code, f"An army may have {allowance} {group}.", Severity.FLAG)


def _eligibility_problems(
    force: Force, army: Sequence[Card], entry: Described
) -> Iterator[Problem]:
    """An open step may be about to give what is lacking, so then only the faction is checked."""
    lacking = eligibility.why_not_army(force, entry.needs, army)
    may_yet_be_met = force.open_steps and eligibility.fits_faction(force, entry.needs)
    if lacking and not may_yet_be_met:
        yield Problem("not-eligible", f"{entry.name} needs {lacking}.")


def _choice_problems(
    noun: str, chosen: Sequence[str], known: Mapping[str, object], most: int
) -> Iterator[Problem]:
    code = noun.lower()
    for entry_id in chosen:
        if entry_id not in known:
            message = f"No {noun} is called “{entry_id}”."
            yield Problem(f"unknown-{code}", message, Severity.IMPOSSIBLE)
    if len(set(chosen)) < len(chosen):
        yield Problem(f"duplicate-{code}", f"Each {noun} can be chosen once.", Severity.IMPOSSIBLE)
    if len(chosen) > most:
        message = f"{noun}s chosen: {len(chosen)}. This army may have {most}."
        yield Problem(f"too-many-{code}s", message, Severity.FLAG)


def questions_for(force: Force, card: Card, agenda: Agenda) -> list[Tally]:
    """The questions that an Agenda puts to a unit."""
    return [tally for tally in agenda.tallies if _is_asked(force, card, agenda, tally)]


def _is_asked(force: Force, card: Card, agenda: Agenda, tally: Tally) -> bool:
    """A unit that gains no XP is asked only if its deeds can pay the force."""
    pays_the_force = agenda.by_step or any(bonus.tally == tally.id for bonus in agenda.bonuses)
    return (card.progresses or pays_the_force) and _is_for(force, card, tally)


def _is_for(force: Force, card: Card, tally: Tally) -> bool:
    return not card.has(*tally.not_for) and eligibility.allows(force, tally.needs, card)


def counts(force: Force, card: Card, unit: UnitReport, agenda: Agenda) -> dict[str, int]:
    """What a unit has counted that stands, by the question's id."""
    given = unit.agendas.get(agenda.id)
    if not given:
        return {}
    asked = questions_for(force, card, agenda)
    standing = (tally for tally in asked if not (tally.must_survive and unit.destroyed))
    return {tally.id: given.get(tally.id, 0) for tally in standing}


def achieved(force: Force, card: Card, unit: UnitReport, agenda: Agenda) -> list[tuple[Tally, int]]:
    """Each tally that a unit has a count for, and how many times it pays."""
    counted = counts(force, card, unit, agenda)
    tallies = (tally for tally in agenda.tallies if tally.id in counted)
    return [(tally, counted[tally.id] // tally.every) for tally in tallies]


def agenda_xp(force: Force, card: Card, unit: UnitReport, agenda: Agenda) -> int:
    xp = sum(tally.xp * times for tally, times in achieved(force, card, unit, agenda))
    return min(xp, agenda.most_xp or xp)


def earns(force: Force, army: Army, agenda: Agenda, bonus: ForceBonus) -> bool:
    total = 0
    for card, unit in army:
        if eligibility.allows(force, bonus.needs, card):
            total += counts(force, card, unit, agenda).get(bonus.tally, 0)
    return total >= bonus.at_least


def tally_problems(force: Force, agendas: Sequence[Agenda], army: Army) -> Iterator[Problem]:
    asked = {(agenda.id, tally.id) for agenda in agendas for tally in agenda.tallies}
    for card, unit in army:
        given = {(agenda, tally) for agenda, tallies in unit.agendas.items() for tally in tallies}
        for agenda_id, tally_id in sorted(given - asked):
            message = f"{card.name}: no chosen Agenda asks for “{agenda_id}: {tally_id}”."
            yield Problem("unknown-tally", message, Severity.IMPOSSIBLE)
    for agenda in agendas:
        for tally in agenda.tallies:
            yield from _limit_problems(force, agenda, tally, army)


def claim_problems(
    agenda: Agenda, units: Sequence[UnitReport], allied: Sequence[UnitReport], opponents: int
) -> Iterator[Problem]:
    """More claims than the opposing armies have of a thing, such as their Warlords."""
    for tally in agenda.tallies:
        own = _claims(agenda, tally, units)
        claims = own + _claims(agenda, tally, allied)
        most = (tally.most_per_opponent or 0) * opponents
        if own and most and claims > most:
            what = f"{agenda.name}, “{tally.ask}”"
            whose = "" if claims == own else " with your ally’s"
            yield Problem(
                "agenda-limit", f"{what}: claimed {claims} times{whose}, but the limit is {most}."
            )


def _claims(agenda: Agenda, tally: Tally, units: Sequence[UnitReport]) -> int:
    return sum(unit.agendas.get(agenda.id, {}).get(tally.id, 0) for unit in units)


def _limit_problems(force: Force, agenda: Agenda, tally: Tally, army: Army) -> Iterator[Problem]:
    what = f"{agenda.name}, “{tally.ask}”"
    total = 0
    for card, unit in army:
        counted = unit.agendas.get(agenda.id, {})
        count = counted.get(tally.id, 0)
        total += count
        if count and not _is_for(force, card, tally):
            yield Problem("agenda-limit", f"{what}: not for {card.name}.")
        if tally.most and count > tally.most:
            yield Problem("agenda-limit", f"{what}: at most {tally.most} for {card.name}.")
        if tally.part_of and count > counted.get(tally.part_of, 0):
            whole = next(other.ask for other in agenda.tallies if other.id == tally.part_of)
            yield Problem(
                "agenda-limit",
                f"{what}: {card.name} needs “{whole}” counted at least as many times.",
            )
    if tally.most_in_army and total > tally.most_in_army:
        yield Problem("agenda-limit", f"{what}: at most {tally.most_in_army} units.")
