"""Tells the entries that the app works out from those that only remind."""

from crusade.engine import tables
from crusade.engine.rules import Rules
from crusade.engine.stat_changes import StatChanges
from crusade.packs import catalogue

NO_REWARD = tables.Reward()
NO_CHANGES = StatChanges()


def is_worked_out(entry: tables.Described, rules: Rules) -> bool:
    """Whether it changes any record or stat by itself. If not, its players must remember it."""
    has_a_reward = isinstance(entry, tables.Rewarding) and entry.reward != NO_REWARD
    has_a_rule = any(entry.id in system.entries for system in catalogue.systems_in(rules))
    return any([has_a_reward, has_a_rule, entry.perks, entry.by_step, _has_sums(entry, rules)])


def _has_sums(entry: tables.Described, rules: Rules) -> bool:
    """Whether it has any of the numbers that only its own kind of entry can have."""
    match entry:
        case tables.Scar() if entry.out_of_action or entry.bars:
            return True
        case tables.CardEffect():
            return entry.changes != NO_CHANGES or entry.adds_weapon is not None
        case tables.Agenda():
            return bool(entry.tallies or entry.army_questions)
        case tables.Blessing():
            rp = entry.rp_for_half_broken + entry.rp_for_all_broken
            return any([entry.extra_agendas, entry.survivor_xp, rp])
        case tables.Requisition():
            return any(entry.id == core.id for core in rules.requisitions.values())
    return False
