"""Opening balances: what a force and its units bring from paper, or from last season."""

from collections.abc import Iterator

from crusade.engine import facts, honours, order_of_battle, rewards
from crusade.engine.state import Card, Force, Honour, Total
from warledger.core.facts import Severity

SOURCE = "Opening balance"

ORDER = list(facts.RESULT_NAMES)


def open_force(force: Force, fact: facts.ForceOpened) -> None:
    if fact.requisition_points is not None:
        if fact.requisition_points > (most := force.rules.force.most_rp):
            message = f"{fact.requisition_points} RP is over the cap of {most}."
            force.add_problem("over-rp-cap", message, _severity(fact))
        change = fact.requisition_points - force.requisition_points
        force.post(None, Total.REQUISITION_POINTS, change, SOURCE)
    if fact.supply_limit is not None:
        if fact.imported and fact.supply_limit < (base := force.base_supply):
            message = f"A Supply Limit of {fact.supply_limit:,} is below the campaign’s {base:,}."
            force.add_problem("paper-differs", message, Severity.FLAG)
        force.post(None, Total.SUPPLY_LIMIT, fact.supply_limit - force.supply_limit, SOURCE)
    force.base_supply = max(force.base_supply, fact.base_supply)
    force.opened = True
    force.extra_marks += fact.extra_marks
    force.founding_hero_closed |= fact.founding_hero_closed
    for result, battles in sorted(fact.record.items(), key=lambda item: ORDER.index(item[0])):
        force.results += [result] * battles
        force.post(None, Total.SCORE, battles * getattr(force.rules.scoring, result), SOURCE)
    _counters(force, None, fact.counters)


def open_card(force: Force, card: Card, fact: facts.CardOpened) -> None:
    if force.halves and not fact.imported:
        force.add_problem(
            "force-has-fought",
            "The force has fought here, so a unit’s earlier record needs the officer.",
        )
    card.legendary_veterans |= fact.legendary_veterans
    card.came_as_veteran |= fact.veteran
    card.enhancement = fact.enhancement or card.enhancement
    for total in facts.TALLIES:
        force.post(card, Total(total), getattr(fact, total) - getattr(card, total), SOURCE)
    for held in fact.honours:
        if fact.imported:
            _check_relic(force, card, held)
        with force.changing(card, f"{SOURCE}: {held.name}"):
            card.honours.append(Honour(**dict(held)))
    for held in fact.abilities:
        with force.changing(card, f"{SOURCE}: {held.name}"):
            card.abilities.append(Honour(**dict(held)))
    for named in fact.scars:
        scar = force.rules.scar.get(named) if isinstance(named, str) else named
        if scar is None:
            force.add_problem("unknown-scar", f"No scar is called “{named}”.", Severity.IMPOSSIBLE)
            continue
        with force.changing(card, f"{SOURCE}: {scar.name}"):
            card.scars.append(scar)
    card.honours_claimed = card.honours_earned - fact.pending_honours + fact.honours_ahead
    _counters(force, card, fact.counters)
    differences = list(_limits_passed(card))
    if fact.imported:
        differences += _unearned(card, fact.stated_crusade_points)
    for message in differences:
        force.add_problem("paper-differs", message, _severity(fact))
    if fact.fate:
        order_of_battle.remove_unit(force, card, fact.fate)


def _counters(force: Force, card: Card | None, values: dict[str, int]) -> None:
    for slug, value in sorted(values.items()):
        if counter := force.rules.counter.get(slug):
            rewards.count(force, card, counter, value, SOURCE)


def _severity(fact: facts.ForceOpened | facts.CardOpened) -> Severity:
    """Paper wins over the rules with an officer's reason. An army list wins, and is flagged."""
    return Severity.FLAG if fact.imported else Severity.REFUSAL


def _limits_passed(card: Card) -> Iterator[str]:
    def differs(paper: str, rules: str) -> str:
        return f"{card.name} has {paper}, where the rules allow {rules}."

    if not card.progresses and (card.xp or card.honours or card.scars):
        yield differs("XP, honours or scars", "none for its keywords")
    elif card.xp_cap is not None and card.xp > card.xp_cap:
        yield differs(f"{card.xp} XP", f"{card.xp_cap} without Legendary Veterans")
    if len(card.honours) > card.most_honours:
        yield differs(f"{len(card.honours)} honours", str(card.most_honours))
    if len(card.scars) > (most := card.rules.out_of_action.most_scars):
        yield differs(f"{len(card.scars)} scars", str(most))


def _unearned(card: Card, stated_crusade_points: int | None) -> Iterator[str]:
    """What a list builder lets through, and play here would not have given."""
    if card.progresses and card.honours_earned < len(card.honours) <= card.most_honours:
        yield (
            f"{card.name} has more honours ({len(card.honours)}) "
            f"than its {card.xp} XP have earned ({card.honours_earned})."
        )
    if stated_crusade_points not in (None, card.crusade_points):
        yield (
            f"The list gives {card.name} {stated_crusade_points} Crusade points. "
            f"By the campaign’s rules it has {card.crusade_points}."
        )


def _check_relic(force: Force, card: Card, held: facts.HeldHonour) -> None:
    if held.kind != "relic" or not held.slugs or held.slugs[0] not in force.rules.relic:
        return
    tier, relic = force.rules.relic[held.slugs[0]]
    for problem in honours.relic_problems(force, card, tier, relic):
        message = f"{card.name} bears {relic.name}. {problem.message}"
        force.add_problem("paper-differs", message, Severity.FLAG)
