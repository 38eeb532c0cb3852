"""What an army chooses before a battle: the Underdog's Blessings, and Agendas with their XP."""

from collections.abc import Iterator, Mapping, Sequence

from crusade.engine.facts import Orders, UnitReport
from crusade.engine.rules import Rules
from crusade.engine.state import Card
from crusade.engine.tables import Agenda, Blessing, Tally
from warledger.core.facts import Problem, Severity


def blessings_allowed(rules: Rules, own: int, opponent: int | None) -> int:
    gap = 0 if opponent is None else opponent - own
    return max((row.blessings for row in rules.army.underdog if gap >= row.gap), default=0)


def blessings_of(rules: Rules, ids: Sequence[str]) -> list[Blessing]:
    return [rules.blessing[blessing] for blessing in ids if blessing in rules.blessing]


def agendas_of(rules: Rules, ids: Sequence[str]) -> list[Agenda]:
    return [rules.agenda[agenda] for agenda in ids if agenda in rules.agenda]


def agendas_allowed(rules: Rules, blessings: Sequence[str]) -> int:
    extra = sum(blessing.extra_agendas for blessing in blessings_of(rules, blessings))
    return rules.army.agendas + extra


def holds_to(rules: Rules, revealed: Orders, new: Orders) -> bool:
    """Whether new orders hold to revealed Agendas, adding only those that new Blessings give."""
    room = agendas_allowed(rules, new.blessings) - agendas_allowed(rules, revealed.blessings)
    added = len(new.agendas) - len(revealed.agendas)
    return set(new.agendas) >= set(revealed.agendas) and added <= max(room, 0)


def problems(rules: Rules, orders: Orders) -> Iterator[Problem]:
    blessings = blessings_allowed(rules, orders.crusade_points, orders.opponent_crusade_points)
    yield from _choice_problems("Blessing", orders.blessings, rules.blessing, blessings)
    agendas = agendas_allowed(rules, orders.blessings)
    yield from _choice_problems("Agenda", orders.agendas, rules.agenda, agendas)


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


def questions_for(card: Card, agenda: Agenda) -> list[Tally]:
    """The questions that an Agenda puts to a unit."""
    return [tally for tally in agenda.tallies if card.progresses and not card.has(*tally.not_for)]


def achieved(card: Card, unit: UnitReport, agenda: Agenda) -> Iterator[tuple[Tally, int]]:
    """Each tally that a unit has a count for, and how many times it pays."""
    if counts := unit.agendas.get(agenda.id):
        for tally in questions_for(card, agenda):
            if not (tally.must_survive and unit.destroyed):
                yield tally, counts.get(tally.id, 0) // tally.every


def agenda_xp(card: Card, unit: UnitReport, agenda: Agenda) -> int:
    return sum(tally.xp * times for tally, times in achieved(card, unit, agenda))


def tally_problems(
    agendas: Sequence[Agenda], army: Sequence[tuple[Card, UnitReport]]
) -> Iterator[Problem]:
    asked = {(agenda.id, tally.id) for agenda in agendas for tally in agenda.tallies}
    for card, unit in army:
        given = {(agenda, tally) for agenda, counts in unit.agendas.items() for tally in counts}
        for agenda_id, tally_id in sorted(given - asked):
            message = f"{card.name}: no chosen Agenda asks for “{agenda_id}: {tally_id}”."
            yield Problem("unknown-tally", message, Severity.IMPOSSIBLE)
    for agenda in agendas:
        for tally in agenda.tallies:
            yield from _limit_problems(agenda, tally, army)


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


def _limit_problems(
    agenda: Agenda, tally: Tally, army: Sequence[tuple[Card, UnitReport]]
) -> Iterator[Problem]:
    what = f"{agenda.name}, “{tally.ask}”"
    total = 0
    for card, unit in army:
        counts = unit.agendas.get(agenda.id, {})
        count = counts.get(tally.id, 0)
        total += count
        if count and card.has(*tally.not_for):
            yield Problem("agenda-limit", f"{what}: not for {card.name}.")
        if tally.most and count > tally.most:
            yield Problem("agenda-limit", f"{what}: at most {tally.most} for {card.name}.")
        if tally.part_of and count > counts.get(tally.part_of, 0):
            whole = next(other.ask for other in agenda.tallies if other.id == tally.part_of)
            yield Problem(
                "agenda-limit",
                f"{what}: {card.name} needs “{whole}” counted at least as many times.",
            )
    if tally.most_in_army and total > tally.most_in_army:
        yield Problem("agenda-limit", f"{what}: at most {tally.most_in_army} units.")
