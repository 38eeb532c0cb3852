"""Opening balances: what a force and its units bring from paper, or from last season."""

from crusade.engine import facts, order_of_battle, rewards
from crusade.engine.state import Card, Force, Honour, Total
from warledger.facts import Severity

SOURCE = "Opening balance"

ORDER = list(facts.RESULT_NAMES)


def open_force(force: Force, fact: facts.ForceOpened) -> None:
    if fact.requisition_points is not None:
        if fact.requisition_points > (most := force.rules.force.most_rp):
            force.object("over-rp-cap", f"{fact.requisition_points} RP is over the cap of {most}.")
        change = fact.requisition_points - force.requisition_points
        force.post(None, Total.REQUISITION_POINTS, change, SOURCE)
    if fact.supply_limit is not None:
        force.post(None, Total.SUPPLY_LIMIT, fact.supply_limit - force.supply_limit, SOURCE)
    force.base_supply = max(force.base_supply, fact.base_supply)
    force.extra_marks += fact.extra_marks
    force.founding_hero_closed |= fact.founding_hero_closed
    for result, battles in sorted(fact.record.items(), key=lambda item: ORDER.index(item[0])):
        force.results += [result] * battles
        force.post(None, Total.SCORE, battles * getattr(force.rules.scoring, result), SOURCE)
    _counters(force, None, fact.counters)


def open_card(force: Force, card: Card, fact: facts.CardOpened) -> None:
    if force.halves:
        force.object(
            "force-has-fought",
            "The force has fought here, so a unit’s earlier record needs the officer.",
        )
    card.legendary_veterans |= fact.legendary_veterans
    card.enhancement = fact.enhancement or card.enhancement
    for total in facts.TALLIES:
        force.post(card, Total(total), getattr(fact, total) - getattr(card, total), SOURCE)
    for held in fact.honours:
        with force.changing(card, f"{SOURCE}: {held.name}"):
            card.honours.append(Honour(**dict(held)))
    for slug in fact.scars:
        if (scar := force.rules.scar.get(slug)) is None:
            force.object("unknown-scar", f"No scar is called “{slug}”.", Severity.IMPOSSIBLE)
            continue
        with force.changing(card, f"{SOURCE}: {scar.name}"):
            card.scars.append(scar)
    card.honours_claimed = card.honours_earned - fact.pending_honours + fact.honours_ahead
    _counters(force, card, fact.counters)
    _compare_with_the_rules(force, card)
    if fact.fate:
        order_of_battle.remove_unit(force, card, fact.fate)


def _counters(force: Force, card: Card | None, values: dict[str, int]) -> None:
    for slug, value in sorted(values.items()):
        if counter := force.rules.counter.get(slug):
            rewards.count(force, card, counter, value, SOURCE)


def _compare_with_the_rules(force: Force, card: Card) -> None:
    """Paper may win over each of these, with an officer's reason."""

    def differs(paper: str, rules: str) -> None:
        force.object("paper-differs", f"{card.name} has {paper}, where the rules allow {rules}.")

    if not card.progresses and (card.xp or card.honours or card.scars):
        differs("XP, honours or scars", "none for its keywords")
    elif card.xp_cap is not None and card.xp > card.xp_cap:
        differs(f"{card.xp} XP", f"{card.xp_cap} without Legendary Veterans")
    if len(card.honours) > card.most_honours:
        differs(f"{len(card.honours)} honours", str(card.most_honours))
    if len(card.scars) > (most := force.rules.out_of_action.most_scars):
        differs(f"{len(card.scars)} scars", str(most))
