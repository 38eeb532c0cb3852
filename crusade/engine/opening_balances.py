"""Opening balances: what a force and its units bring from paper, or from last season."""

from collections.abc import Iterator

from crusade.engine import eligibility, facts, order_of_battle, paper, picks, trackers
from crusade.engine.state import Card, Force, Honour, Total
from warledger.core.facts import Severity

SOURCE = "Opening balance"


def open_force(force: Force, fact: facts.ForceOpened) -> None:
    if fact.requisition_points is not None:
        _set_rp(force, fact.requisition_points, _severity(fact))
    if fact.supply_limit is not None:
        _set_supply_limit(force, fact.supply_limit, fact.imported)
    force.base_supply = max(force.base_supply, fact.base_supply)
    force.opened = True
    force.extra_marks += fact.extra_marks
    force.founding_hero_closed |= fact.founding_hero_closed
    for result in facts.RESULT_NAMES:
        battles = fact.record.get(result, 0)
        force.results += [result] * battles
        force.post(None, Total.SCORE, battles * force.rules.scoring.points_for(result), SOURCE)
    _add_counters(force, None, fact.counters)


def _set_rp(force: Force, rp: int, severity: Severity) -> None:
    most = force.rules.force.most_rp
    if rp > most:
        force.add_problem("over-rp-cap", f"{rp} RP is over the cap of {most}.", severity)
    force.post(None, Total.REQUISITION_POINTS, rp - force.requisition_points, SOURCE)


def _set_supply_limit(force: Force, limit: int, imported: bool) -> None:
    if imported and limit < force.base_supply:
        message = f"A Supply Limit of {limit:,} is below the campaign’s {force.base_supply:,}."
        force.add_problem("paper-differs", message, Severity.FLAG)
    force.post(None, Total.SUPPLY_LIMIT, limit - force.supply_limit, SOURCE)


def open_card(force: Force, fact: facts.CardOpened) -> None:
    card = force.check_card(fact.card)
    if card is None:
        return
    if force.halves and not fact.imported:
        message = "The force has fought here, so the officer must approve a unit’s earlier XP."
        force.add_problem("force-has-fought", message)

    card.legendary_veterans |= fact.legendary_veterans
    card.came_as_veteran |= fact.veteran
    card.enhancement = fact.enhancement or card.enhancement
    for total in facts.CAREER_TOTALS:
        force.post(card, Total(total), getattr(fact, total) - getattr(card, total), SOURCE)
    _add_honours(force, card, fact)
    _add_scars(force, card, fact)
    card.honours_claimed = card.honours_earned - fact.pending_honours + fact.honours_ahead
    _add_counters(force, card, fact.counters)

    differences = list(_limits_passed(card))
    if fact.imported:
        differences += _unearned(card, fact.stated_crusade_points)
    for message in differences:
        force.add_problem("paper-differs", message, _severity(fact))
    if fact.fate:
        order_of_battle.retire(force, card, fact.fate)


def _add_honours(force: Force, card: Card, fact: facts.CardOpened) -> None:
    for honour in fact.honours:
        if fact.imported:
            _check_relic(force, card, honour)
        with force.changing(card, f"{SOURCE}: {honour.name}"):
            card.honours.append(Honour(**dict(honour)))
    for ability in fact.abilities:
        with force.changing(card, f"{SOURCE}: {ability.name}"):
            card.abilities.append(Honour(**dict(ability)))


def link_honour(force: Force, fact: facts.HonourLinked) -> None:
    """It pays no reward, since it was gained before. One that the unit may not have is flagged."""
    card = force.check_card(fact.card)
    if card is None:
        return
    written = next(
        (held for held in card.honours + card.abilities if held.id == fact.honour.id), None
    )
    if written is None:
        force.add_problem("unknown-honour", f"{card.name} has no such honour.", Severity.IMPOSSIBLE)
        return
    linked = Honour(**dict(fact.honour))
    _check_relic(force, card, fact.honour)
    entry = card.entry_of(linked)
    if (
        entry
        and linked.kind != "relic"
        and (lacking := eligibility.why_not(force, entry.needs, card))
    ):
        message = f"{card.name} has {entry.name}, which needs {lacking}."
        force.add_problem("paper-differs", message, Severity.FLAG)
    with force.changing(card, f"Linked “{written.name}” to {linked.name}"):
        (card.honours if written in card.honours else card.abilities).remove(written)
        in_a_slot = paper.takes_slot(force.rules, fact.honour)
        (card.honours if in_a_slot else card.abilities).append(linked)


def _add_scars(force: Force, card: Card, fact: facts.CardOpened) -> None:
    for held in fact.scars:
        scar = force.rules.scar.get(held) if isinstance(held, str) else held
        if scar is None:
            force.add_problem("unknown-scar", f"No scar is called “{held}”.", Severity.IMPOSSIBLE)
            continue
        with force.changing(card, f"{SOURCE}: {scar.name}"):
            card.scars.append(scar)


def _add_counters(force: Force, card: Card | None, values: dict[str, int]) -> None:
    # Sorted, because a database need not keep the order of a JSON object's keys.
    for counter_id, value in sorted(values.items()):
        if counter := force.rules.counter.get(counter_id):
            trackers.change_counter(force, card, counter, value, SOURCE)


def _severity(fact: facts.ForceOpened | facts.CardOpened) -> Severity:
    """Paper wins over the rules with an officer's reason. An army list wins, and is flagged."""
    return Severity.FLAG if fact.imported else Severity.REFUSAL


def _limits_passed(card: Card) -> Iterator[str]:
    def differs(paper: str, rules: str) -> str:
        return f"{card.name} has {paper}, where the rules allow {rules}."

    may_have_a_record = card.progresses or card.has(*card.rules.keeps_record)
    if not may_have_a_record and (card.xp or card.honours or card.scars):
        yield differs("XP, honours or scars", "none for its keywords")
    elif card.xp_cap is not None and card.xp > card.xp_cap:
        yield differs(f"{card.xp} XP", f"{card.xp_cap} without Legendary Veterans")
    if len(card.honours) > card.most_honours:
        yield differs(f"{len(card.honours)} honours", str(card.most_honours))
    most_scars = card.rules.out_of_action.most_scars
    scars = sum(scar.takes_slot for scar in card.scars)
    if scars > most_scars:
        yield differs(f"{scars} scars", str(most_scars))


def _unearned(card: Card, stated_crusade_points: int | None) -> Iterator[str]:
    """What a list builder lets through, and play here would not have given."""
    # A pack's system gives most awards, whatever the unit's XP.
    for_ranks = sum(honour.kind != "award" for honour in card.honours)
    if card.progresses and card.honours_earned < for_ranks <= card.most_honours:
        yield (
            f"{card.name} has more honours ({for_ranks}) "
            f"than its {card.xp} XP have earned ({card.honours_earned})."
        )
    if stated_crusade_points not in (None, card.crusade_points):
        yield (
            f"The list gives {card.name} {stated_crusade_points} Crusade points. "
            f"By the campaign’s rules it has {card.crusade_points}."
        )


def _check_relic(force: Force, card: Card, held: facts.HeldHonour) -> None:
    relic_id = next(iter(held.slugs), "")
    if held.kind != "relic" or relic_id not in force.rules.relic:
        return
    tier, relic = force.rules.relic[relic_id]
    for problem in picks.relic_problems(force, card, tier, relic):
        message = f"{card.name} bears {relic.name}. {problem.message}"
        force.add_problem("paper-differs", message, Severity.FLAG)
