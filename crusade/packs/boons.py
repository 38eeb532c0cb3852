"""The gifts of the Dark Gods, in the codexes that have them: Boons, Spawndom and ascension.

A codex lists its nine Boons as one family of awards, in the order of the D33.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from crusade.engine import eligibility, facts, picks, requisitions, wargear
from crusade.engine.facts.effects import ReplaceUnit
from crusade.engine.state import Honour, Total
from crusade.engine.tables import Award
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    NotAllowed,
    checks,
    gain_rp,
    honours,
    owe_honours,
    raise_supply,
    remind,
    remove_unit,
    take_honour,
    units,
)
from warledger.datasheets import Datasheet

MOST_BOONS = 3
DAEMON_PRINCES = ("DAEMON PRINCE", "DAEMON PRINCE WITH WINGS")
HIGH_RANKS = ("heroic", "legendary")
MORE_SUPPLY = "increase-supply-limit"
SPAWNDOM = "Spawndom"


@dataclass(frozen=True)
class Boons:
    family: str
    # A unit with any of these keywords gains none.
    not_for: tuple[str, ...] = DAEMON_PRINCES
    # If not, a Chaos Spawn starts with no scars, and with the honours of its rank.
    spawn_keeps_record: bool = True
    # The codex's own rule, for a unit that has just become a Chaos Spawn or been lost instead.
    after_spawndom: Callable[[Force, Card, Ask], Effects] | None = None
    # The id of an honour that lets its holder re-roll a Boon.
    rerolled_by: str = ""

    def count(self, card: Card) -> int:
        return len(honours.of_family(card, self.family))

    def can_gain(self, card: Card) -> bool:
        """Some rules give one to a unit that is no CHARACTER, so that is not checked."""
        return card.progresses and not card.has(*self.not_for) and self.count(card) < MOST_BOONS

    def check(self, card: Card) -> None:
        if not self.can_gain(card):
            raise NotAllowed(f"{card.name} cannot gain another Boon.")

    def roll_for_rank(self, force: Force, card: Card, ask: Ask) -> Effects:
        """The rule of the action that takes a Boon in place of an honour that is owed."""
        self.check(card)
        checks.is_owed_an_honour(card)
        yield from self.roll(force, card, ask, "in place of a Battle Honour", is_owed=True)

    def roll(self, force: Force, card: Card, ask: Ask, why: str, is_owed: bool = False) -> Effects:
        """One that the unit already has brings Spawndom."""
        if not self.can_gain(card):
            yield remind(f"Can gain no Boon ({why})", card)
            return
        boon = self._roll_d33(card, ask)
        if honour := card.honour(self.rerolled_by):
            danger = ", which would bring Spawndom" if card.holds(boon.id) else ""
            if ask.yes_no("reroll-boon", f"{honour.name}: re-roll {boon.name}{danger}?", card):
                boon = self._roll_d33(card, ask)
        if is_owed:
            yield owe_honours(card, -1, "rolled for a Boon")
        if card.holds(boon.id):
            yield remind(f"Rolled {boon.name} a second time", card)
            yield from self.spawndom(force, card, ask)
        else:
            yield from honours.gain(card, facts.AwardChoice(award=boon.id), ask, why)

    def _roll_d33(self, card: Card, ask: Ask) -> Award:
        label = f"A Boon for {card.name}: the tens, then the units"
        tens, ones = ask.dice("boon", label, "2D3", card).dice
        table = honours.table_of(card, self.family)
        return table[3 * (tens - 1) + ones - 1]

    def choose(self, force: Force, card: Card, ask: Ask, why: str) -> Effects:
        if not self.can_gain(card):
            yield remind(f"Can gain no Boon ({why})", card)
            return
        pick = honours.pick_award(card, ask, honours.awards_for(force, card, self.family))
        yield from honours.gain(card, pick, ask, why)

    def spawndom(self, force: Force, card: Card, ask: Ask) -> Effects:
        """The card keeps its name, XP and counters, and its honours are chosen again."""
        [datasheet] = units.datasheets_named(force, "Chaos Spawn")
        profile = units.smallest_profile(force, datasheet)
        yield from _find_supply(force, card, ask, profile.points)
        if not card.removed:
            keeps_record = self.spawn_keeps_record
            yield from units.replace(
                card, profile, SPAWNDOM, keeps_honours=False, keeps_scars=keeps_record
            )
            if not keeps_record:
                yield from units.owe_the_honours_of_its_rank(card, SPAWNDOM)
        if self.after_spawndom:
            yield from self.after_spawndom(force, card, ask)

    def ascend(self, force: Force, card: Card, ask: Ask, why: str) -> Effects:
        """For a unit with three Boons that has just reached a high rank."""
        if self.count(card) < MOST_BOONS:
            raise NotAllowed(f"{card.name} needs three Boons.")
        check_new_high_rank(force, card)
        yield from transform(force, card, ask, daemon_princes(force), why)


def _find_supply(force: Force, card: Card, ask: Ask, points: int) -> Effects:
    """Raise the Supply Limit until the card fits at these points, or else lose the unit."""
    missing = points - card.points - units.free_supply(force)
    if missing <= 0:
        return
    more_supply = force.rules.requisition[MORE_SUPPLY]
    each = more_supply.reward.supply
    purchases = ceil(missing / each) if each else 0
    # A step cannot use a discount up, so it is given none.
    rp = purchases * max(more_supply.rp, requisitions.price(force, more_supply, None))
    options = {"lose": f"Lose {card.name}"}
    if purchases and rp <= force.requisition_points:
        options = {"raise": f"Raise the Supply Limit for {rp} RP"} | options
    if ask.choice("spawn-supply", "The Chaos Spawn does not fit", options, card) == "lose":
        yield remove_unit(card, "Lost to Spawndom, with no supply for a Chaos Spawn")
    else:
        yield gain_rp(-rp, "Increase Supply Limit, for a Chaos Spawn")
        yield raise_supply(purchases * each, "Increase Supply Limit, for a Chaos Spawn")


def check_new_high_rank(force: Force, card: Card) -> None:
    """It must have become Heroic or Legendary in the force's last battle, or since."""
    since = force.lines[force.last_battle.lines_before :] if force.last_battle else force.lines
    gained = sum(line.amount for line in since if line.card == card.id and line.total is Total.XP)
    thresholds = (force.rules.rank[rank_id].xp for rank_id in HIGH_RANKS)
    if not any(card.xp - gained < xp <= card.xp for xp in thresholds):
        raise NotAllowed(f"{card.name} has not just become Heroic or Legendary.")


def daemon_princes(force: Force) -> list[Datasheet]:
    return units.datasheets_where(force, lambda card: card.has(*DAEMON_PRINCES))


def transform(
    force: Force,
    card: Card,
    ask: Ask,
    among: Sequence[Datasheet],
    why: str,
    keeps_enhancement: bool = False,
) -> Effects:
    """A new datasheet, with no scars. Each honour that it loses or gives up is chosen again."""
    supply = units.free_supply(force) + card.points
    if keeps_enhancement and card.enhancement:
        supply -= card.enhancement.points
    profile = units.pick_profile(force, ask, among, card, supply)
    yield from units.lose_all_scars(card, why)
    yield ReplaceUnit(why=why, card=card.id, profile=profile, keeps_enhancement=keeps_enhancement)

    usable = [honour for honour in card.honours if _can_keep(force, card, honour)]
    label = f"Which honours does {card.name} give up, to choose others?"
    given_up = ask.some("given-up", label, usable, most=len(usable), about=card)
    lost = [honour for honour in card.honours if honour in given_up or honour not in usable]
    for honour in lost:
        yield take_honour(card, honour, why)
    yield owe_honours(card, len(lost), why)


def _can_keep(force: Force, card: Card, honour: Honour) -> bool:
    if honour.weapon and not wargear.includes(card.profile.weapons, honour.weapon):
        return False
    entry = card.entry_of(honour)
    if entry is None:
        return True
    if honour.kind == "trait":
        tables = picks.tables_for(force, card)
        return any(trait.id == entry.id for table in tables for trait in table.traits)
    if honour.kind == "relic":
        problems = picks.relic_problems(force, card, *force.rules.relic[entry.id])
        return {problem.rule for problem in problems} <= {"relic-held", "relic-rank"}
    return eligibility.allows(force, entry.needs, card)
