"""Crusade Blessings that a rule gives to an army."""

from crusade.engine.facts.effects import GrantPerk
from crusade.engine.tables import Perk
from crusade.steps.ask import Ask
from crusade.steps.battles import Muster
from crusade.steps.verbs import Effects, grant_perk


def one_more(why: str) -> GrantPerk:
    """For the battle that is being mustered."""
    return grant_perk(Perk(number="blessings", by=1, battles=1), why)


def one_for_the_warlord(muster: Muster, ask: Ask, entry_id: str) -> Effects:
    """If its Warlord has this honour, an army that is not the Underdog may still use one."""
    honour = muster.warlord.honour(entry_id) if muster.warlord else None
    if honour and not ask.yes_no(f"{entry_id}-underdog", f"{honour.name}: are you the Underdog?"):
        yield one_more(honour.name)


def one_for_the_underdog(muster: Muster, ask: Ask, name: str, entry_id: str) -> Effects:
    """If any of its units has this honour, the Underdog may use one more."""
    bearers = muster.bearers(entry_id)
    honour = bearers[0].honour(entry_id) if bearers else None
    if honour and ask.yes_no(name, f"{honour.name}: are you the Underdog?"):
        yield one_more(honour.name)
