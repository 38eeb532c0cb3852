"""What each battle does to the Threats: an attempt to uncover one, and one to thwart one."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.packs.imperial_agents import threats, twists
from crusade.packs.imperial_agents.threats import INVESTIGATION, POOLS, USED, Threat
from crusade.steps import Ask, Effects, Force, Number, remind

# The Asset that re-rolls each test.
REROLLS = {"intrigue": "bound-entity", "influence": "upholder-of-the-creed"}


class Lead(NamedTuple):
    """An attempt to uncover a Threat."""

    threat: Threat
    roll: int
    plot_roll: int


def advance(force: Force, ask: Ask) -> Effects:
    """Every die is asked for at once, needed or not, so that a battle takes one page."""
    with ask.together():
        lead = _ask_for_a_lead(force, ask)
        target = _ask_for_a_target(force, ask)
        label = "Split your points among Threats, and pick the one to thwart afterwards?"
        is_split = len(threats.active(force)) > 1 and ask.yes_no("split", label)
        rolls = {
            "intrigue": ask.roll("intrigue-test", "The Intrigue test, if a Threat is uncovered"),
            "influence": ask.roll("influence-test", "The Influence test, if that fails"),
        }
        twist_dice = twists.roll(force, ask)

    yield from _investigate(force, lead, is_split, ask)
    yield from _confront(force, target, rolls, is_split, ask)
    for threat in threats.active(force):
        yield from threats.change(force, threat, "time", 1, "a battle")
    yield from twists.resolve(force, twist_dice, ask)
    for threat in threats.active(force):
        if threat.time_left <= 0:
            yield from threats.close(force, threat, "fulfilled", -threat.record.number("score"))


def _ask_for_a_lead(force: Force, ask: Ask) -> Lead | None:
    hidden = threats.that_are(force, "hidden")
    if not hidden:
        return None
    return Lead(
        threats.choose(ask, "uncover", "Which Threat do you investigate?", hidden),
        ask.roll("uncover-roll", "The roll to uncover a Threat"),
        ask.roll("plot", "What it is, if it is uncovered"),
    )


def _ask_for_a_target(force: Force, ask: Ask) -> Threat | None:
    if not threats.that_are(force, "uncovered"):
        return None
    label = "Which Threat do you try to thwart, if it is uncovered by then?"
    return threats.choose(ask, "thwart", label, threats.active(force))


def _investigate(force: Force, lead: Lead | None, is_split: bool, ask: Ask) -> Effects:
    among = threats.active(force)
    if not is_split:
        # With nothing left to uncover, it makes no difference which Threat has the points.
        among = [lead.threat] if lead else among[:1]
    with ask.together():
        takers = _ask_who_gets(force, ask, INVESTIGATION, among)
    yield from _allocate(force, INVESTIGATION, "investigation", takers)
    if lead is None:
        return
    record = threats.current(force, lead.threat)
    total = lead.roll + record.number("investigation")
    covert_level = record.number("covert-level")
    if total >= covert_level:
        yield from threats.uncover(force, lead.threat, lead.plot_roll)
    else:
        yield remind(f"{record.name} stays hidden: {total} against {covert_level}+")


def _confront(
    force: Force, wanted: Threat | None, rolls: dict[str, int], is_split: bool, ask: Ask
) -> Effects:
    among = threats.that_are(force, "uncovered")
    if not among:
        return
    if wanted and not is_split:
        among = [threat for threat in among if threat.key == wanted.key] or among
    target = threats.choose(ask, "thwart-now", "Which Threat do you try to thwart?", among)
    open_to = among if is_split else [target]
    with ask.together():
        takers = {tally: _ask_who_gets(force, ask, pool, open_to) for tally, pool in POOLS.items()}
    for tally, pool in POOLS.items():
        yield from _allocate(force, pool, tally, takers[tally])
    for tally, roll in rolls.items():
        if threats.current(force, target).option("status") == "uncovered":
            yield from _test(force, target, tally, roll, ask)


def _ask_who_gets(force: Force, ask: Ask, pool: Number, among: Sequence[Threat]) -> list[Threat]:
    """A Threat for each point in a pool."""
    noun = pool.name(force).removesuffix("s")
    label = f"Which Threat gets an {noun}?"
    return [
        threats.choose(ask, pool.id.removesuffix("-points"), label, among)
        for _ in range(pool.of(force))
    ]


def _allocate(force: Force, pool: Number, column: str, takers: Sequence[Threat]) -> Effects:
    for threat in takers:
        yield pool.add(force, -1, f"Allocated to {threat.record.name}")
        yield from threats.change(force, threat, column, 1, "allocated")


def _test(force: Force, threat: Threat, tally: str, roll: int, ask: Ask) -> Effects:
    record = threats.current(force, threat)
    needed = record.number(f"{tally}-goal") - record.number(tally)
    failure = f"The {tally.title()} test against {record.name} needed a {needed}+"
    asset = force.rules.award[REROLLS[tally]]
    can_reroll = threats.has_asset(force, asset.id) and asset.id not in USED.of(force)
    if roll < needed and can_reroll and ask.yes_no(asset.id, f"{failure}. Use {asset.name}?"):
        yield USED.add(force, asset.id, "a re-roll")
        roll = ask.roll(f"{tally}-reroll", f"The {tally.title()} test, rolled again")
    if roll >= needed:
        yield from threats.close(force, threat, "thwarted", record.number("score"))
    else:
        yield remind(failure)
