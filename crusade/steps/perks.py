"""The perks that several packs grant."""

from crusade.engine.facts.effects import GrantPerk
from crusade.engine.state import Card
from crusade.engine.tables import Perk
from crusade.steps.verbs import Effects, end_perks, grant_perk


def extra_agendas(count: int, why: str) -> GrantPerk:
    """From the codex, for one battle."""
    return grant_perk(Perk(number="codex-agendas", by=count, battles=1), why)


def extra_victor_bonus(why: str) -> GrantPerk:
    """As the battle ends."""
    return grant_perk(Perk(number="victor-bonuses", by=1, battles=1), why)


def forfeit_rp(rp: int, why: str) -> GrantPerk:
    """As the battle ends, out of the RP that it pays."""
    return grant_perk(Perk(number="rp-per-battle", by=-rp, battles=1), why)


def free_purchase(
    requisition_id: str, why: str, card: Card | None = None, uses: int = 1
) -> GrantPerk:
    return grant_perk(Perk(number="price", only=requisition_id, to=0, uses=uses), why, card)


def free_enhancement(card: Card, why: str) -> Effects:
    """Renowned Heroes, once, for no RP and no unspent honour."""
    yield free_purchase("renowned-heroes", why, card)
    yield grant_perk(Perk(number="enhancements-owed", by=1, uses=1), why, card)


def double_kill_xp(card: Card, why: str) -> Effects:
    """A unit that gains it twice for one reason has it once."""
    yield end_perks(why, card)
    yield grant_perk(Perk(number="kill-xp", times=2), why, card)
