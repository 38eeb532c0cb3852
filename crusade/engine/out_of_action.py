"""Out of Action tests, and what a failed one costs."""

from collections.abc import Iterator, Sequence

from crusade.engine import dice, eligibility, facts, honours, order_of_battle, perks, rewards
from crusade.engine.rules import Rules
from crusade.engine.state import Card, FailedTest, Force, Honour
from crusade.engine.tables import DIE_FACES, Scar, ScarTable
from warledger.core.facts import Severity
from warledger.core.names import by_id

# How the line of a new scar begins.
SCAR_GAINED = "Battle Scar: "


def passes(force: Force, card: Card, roll: int) -> bool:
    modifier = sum(share.amount for share in _modifiers(force, card, roll))
    return roll + modifier > card.rules.out_of_action.fails_on


def describe_roll(force: Force, card: Card, roll: int) -> str:
    """The sum behind a test, such as "2 − 1 for Battle-Weary"."""
    terms = [str(roll)]
    for share in _modifiers(force, card, roll):
        sign = "+" if share.amount > 0 else "−"
        terms.append(f"{sign} {abs(share.amount)} for {share.source}")
    return " ".join(terms)


def _modifiers(force: Force, card: Card, roll: int) -> list[perks.Share]:
    scars = [
        perks.Share(scar.out_of_action, scar.name) for scar in card.scars if scar.out_of_action
    ]
    with_scars = roll + sum(share.amount for share in scars)
    return scars + perks.shares(force, "out-of-action", with_scars, [card])


def possible_costs(force: Force, card: Card) -> FailedTest:
    """What a failure would cost now. It comes before XP, so a new rank's honour is never here."""
    scars: tuple[Scar, ...] = ()
    if sum(scar.takes_slot for scar in card.scars) < force.rules.out_of_action.most_scars:
        new_scars = (scar for scar in force.rules.scars if scar not in card.scars)
        scars = tuple(scar for scar in new_scars if _is_for(force, card, scar))
    scar_tables = _tables_for(force, card) if scars else ()
    return FailedTest(force.occasion, scars, tuple(card.losable_honours), scar_tables)


def _tables_for(force: Force, card: Card) -> tuple[ScarTable, ...]:
    every = force.rules.scar_tables
    return tuple(table for table in every if eligibility.allows(force, table.needs, card))


def scar_on(table: ScarTable, face: int, open_scars: Sequence[Scar]) -> Scar | None:
    """None if the face defers to the core die, as one that would be a repeat does."""
    return by_id(open_scars).get(table.faces[face - 1])


def _is_for(force: Force, card: Card, scar: Scar) -> bool:
    return scar.offered and eligibility.allows(force, scar.needs, card)


def name_scar(
    rules: Rules, choice: facts.BattleScar, open_scars: Sequence[Scar], rolls: Iterator[int] | None
) -> facts.BattleScar:
    """The scar that a choice comes to, rolling for it when it gives neither a scar nor a die."""
    if choice.scar:
        return facts.BattleScar(scar=choice.scar)
    if choice.table:
        return _name_from_table(rules, choice, open_scars, rolls)
    if choice.roll:
        return facts.BattleScar(scar=rules.scars[choice.roll - 1].id, roll=choice.roll)
    if rolls is None:
        return facts.BattleScar()
    free = by_id(open_scars)
    held = {face for face, scar in enumerate(rules.scars[:DIE_FACES], 1) if scar.id not in free}
    roll = dice.roll_avoiding(held, rolls)
    return facts.BattleScar(scar=rules.scars[roll - 1].id, roll=roll, by_app=True)


def _name_from_table(
    rules: Rules, choice: facts.BattleScar, open_scars: Sequence[Scar], rolls: Iterator[int] | None
) -> facts.BattleScar:
    table = by_id(rules.scar_tables).get(choice.table or "")
    if table is None:
        return choice
    roll = choice.roll
    if roll is None:
        if rolls is None:
            return choice
        roll = next(rolls)
    if scar := scar_on(table, roll, open_scars):
        return facts.BattleScar(scar=scar.id, table=table.id, roll=roll, by_app=not choice.roll)
    core = name_scar(rules, facts.BattleScar(roll=choice.core_roll), open_scars, rolls)
    return core.model_copy(update={"table": table.id, "roll": roll, "core_roll": core.roll})


def describe_scar_dice(rules: Rules, choice: facts.BattleScar) -> str:
    """Such as "3", or "5 on the Walker table, then 3"."""
    table = by_id(rules.scar_tables).get(choice.table or "")
    on_table = f" on the {table.name} table" if table else ""
    then = f", then {choice.core_roll}" if choice.core_roll else ""
    return f"{choice.roll}{on_table}{then}"


def take_test(force: Force, card: Card, test: facts.OutOfActionTest | None) -> bool:
    """Record a destroyed unit's test, and say whether it failed."""
    if not card.progresses:
        force.note(card, "Destroyed; takes no Out of Action test")
        return False
    if test is None:
        force.note(card, "Destroyed; Out of Action test not rolled")
        force.add_problem(
            "test-missing", f"{card.name} has an Out of Action test to roll.", Severity.FLAG
        )
        return False
    verdict = "passed" if test.passed else "failed"
    roll = f"{dice.source(test.by_app)} {describe_roll(force, card, test.roll)}"
    force.note(card, f"Destroyed; {verdict} its Out of Action test ({roll})")
    if test.passed != passes(force, card, test.roll):
        message = (
            f"{card.name} {verdict} on a {test.roll}, but a correction gives that roll the "
            "opposite result."
        )
        force.add_problem("test-differs", message, Severity.FLAG)
    perks.use(force, _modifiers(force, card, test.roll))
    return not test.passed


def leaves_a_choice(card: Card, consequence: facts.Consequence | None) -> bool:
    """No consequence, or a Blow that does not come to exactly one honour."""
    if isinstance(consequence, facts.DevastatingBlow):
        return len(_at_stake(consequence, card.losable_honours)) != 1
    return consequence is None


def _at_stake(blow: facts.DevastatingBlow, held: Sequence[Honour]) -> list[Honour]:
    """The honour that a Blow names, or all of them if it names none."""
    return [honour for honour in held if blow.honour in (None, honour.id)]


def pay(force: Force, card: Card, consequence: facts.Consequence | None) -> None:
    """Apply a failed test. With no choice made, a sole option applies and several stay open."""
    failure = possible_costs(force, card)
    match consequence:
        case facts.BattleScar():
            _gain_scar(force, card, consequence, failure)
        case facts.DevastatingBlow():
            _take_blow(force, card, consequence, failure)
        case None if not failure.scars and not failure.honours:
            order_of_battle.retire(force, card, "Lost for good: no honour left to lose")
        case None if not failure.scars:
            _take_blow(force, card, facts.DevastatingBlow(), failure)
        case None:
            card.failed_tests.append(failure)


def _gain_scar(force: Force, card: Card, choice: facts.BattleScar, failure: FailedTest) -> None:
    if not failure.scars:
        price = "take a Devastating Blow" if failure.honours else "leave the Order of Battle"
        force.add_problem(
            "scar-limit",
            f"{card.name} cannot take another Battle Scar, and must {price}.",
            about=card,
        )
    if choice.table and choice.table not in by_id(_tables_for(force, card)):
        message = f"{card.name} has no scar table called “{choice.table}”."
        force.add_problem("unknown-scar-table", message, Severity.IMPOSSIBLE, card)
    if choice.scar is None:
        force.note(card, "Battle Scar still to roll")
        return
    scar = force.rules.scar.get(choice.scar)
    if scar is None:
        force.add_problem(
            "unknown-scar", f"No scar is called “{choice.scar}”.", Severity.IMPOSSIBLE, card
        )
        return
    if scar in card.scars:
        force.add_problem(
            "duplicate-scar", f"{card.name} already has {scar.name}: take another.", about=card
        )
    if not _is_for(force, card, scar):
        force.add_problem("not-eligible", f"{card.name} cannot take {scar.name}.", about=card)
    if not (choice.roll or force.rules.out_of_action.may_choose):
        force.add_problem(
            "must-roll",
            f"In this campaign the scar of {card.name} must be rolled, not chosen.",
            about=card,
        )
    how = "chosen"
    if choice.roll:
        how = f"{dice.source(choice.by_app)} {describe_scar_dice(force.rules, choice)}"
    add_scar(force, card, scar, how)


def add_scar(force: Force, card: Card, scar: Scar, how: str) -> None:
    with force.changing(card, f"{SCAR_GAINED}{scar.name} ({how})"):
        card.scars.append(scar)
    rewards.grant(force, card, scar.reward, scar.name)
    force.reach("new-scar", card, scar.id)


def _take_blow(force: Force, card: Card, blow: facts.DevastatingBlow, failure: FailedTest) -> None:
    at_stake = _at_stake(blow, failure.honours)
    if len(at_stake) == 1:
        honours.lose(force, card, at_stake[0], "to a Devastating Blow")
        return
    if not at_stake:
        message = f"A Devastating Blow needs an honour that {card.name} took into the battle."
        force.add_problem("blow-needs-honour", message, Severity.IMPOSSIBLE, card)
    if failure.scars or failure.honours:
        card.failed_tests.append(failure)
    else:
        pay(force, card, None)
