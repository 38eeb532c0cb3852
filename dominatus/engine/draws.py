"""Draws and choices. Each player settles theirs in order, so that no two offer the same card."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from dominatus.engine import facts, stashes
from dominatus.engine.cards import (
    SKILLS_PILE,
    Choice,
    UpgradeKind,
    deck,
    honours_pile,
    kind_in_pile,
)
from dominatus.engine.history import Phrase
from dominatus.engine.state import Dominatus, Draw, Player


class Swap(NamedTuple):
    """A choice to give up one Upgrade, and the kind of draw that then replaces it."""

    gives_up: UpgradeKind
    replacement: facts.DrawKind


SWAPS: dict[str, Swap] = {
    "discard-honour": Swap("battle-honour", "replacement-honour"),
    "discard-skill": Swap("battle-skill", "replacement-skill"),
}
# The option of swapping no card.
NOTHING = "nothing"
# The options of Fresh Supplies, and the pile that each draws from.
SUPPLY_PILES = {"battle-skill": SKILLS_PILE, "battle-honour": honours_pile(1)}
KIND_NAMES = {
    "battle-honour": "Battle Honour",
    "battle-skill": "Battle Skill",
    "relic": "Relic",
    "discard-honour": "Battle Honour to swap",
    "discard-skill": "Battle Skill to swap",
    "replacement-honour": "New Battle Honour",
    "replacement-skill": "New Battle Skill",
}


def kind_name(kind: str) -> str:
    """Fresh Supplies is called after the Location bonus that has the same id."""
    return KIND_NAMES.get(kind) or deck().bonus[kind].name


def option_name(option: str) -> str:
    """An option is an Upgrade, a kind of Upgrade to draw, or NOTHING."""
    card = deck().upgrade.get(option)
    return card.name if card else KIND_NAMES.get(option, option.capitalize())


def from_pile(
    state: Dominatus, player: Player, pile: str, count: int, source: UUID, why: Phrase
) -> Draw:
    """A draw of `count` cards, and of one more for each Location whose bonus adds one."""
    kind = kind_in_pile(pile)
    extra = sum(location.bonus.extra_draw == kind for location in state.held_by(player.alliance))
    return Draw(facts.DrawKey(source, player.seat, kind), why, pile, count + extra)


def add_choice(player: Player, choice: Choice, source: UUID, why: Phrase) -> None:
    player.draws.append(Draw(facts.DrawKey(source, player.seat, choice), why))


def options(player: Player, draw: Draw) -> list[str]:
    """All that a draw could offer. The cards dealt are some of these."""
    if draw.pile:
        return [card for card in player.left_in(draw.pile) if card != draw.without]
    if draw.key.kind == "fresh-supplies":
        return [kind for kind, pile in SUPPLY_PILES.items() if player.left_in(pile)]
    kind = SWAPS[draw.key.kind].gives_up
    held = [deck().upgrade[card] for card in player.cards]
    swappable = [card.id for card in held if card.kind == kind and player.left_in(card.pile)]
    return [NOTHING, *swappable] if swappable else []


def offered(state: Dominatus, player: Player) -> list[str]:
    """What a player's open draw offers. With physical cards, it is any card that they drew."""
    draw = player.open_draw
    if draw is None:
        return []
    possible = options(player, draw)
    if not draw.count or state.physical_cards:
        return possible
    dealt = state.dealt.get(draw.key)
    return [card for card in dealt.cards if card in possible] if dealt else []


def skip_empty_draws(state: Dominatus, player: Player) -> None:
    while player.open_draw and not options(player, player.open_draw):
        skipped = player.draws.pop(0)
        state.add_history(player, skipped.why, Phrase("nothing left to offer"))


def held_or_owed(player: Player, kind: UpgradeKind) -> int:
    """How many Upgrades of a kind a player has, counting those earned but not yet picked."""
    held = sum(deck().upgrade[card].kind == kind for card in player.cards)
    piles = Counter(
        draw.pile for draw in player.draws if draw.pile and kind_in_pile(draw.pile) == kind
    )
    owed = sum(min(draws, len(player.left_in(pile))) for pile, draws in piles.items())
    return held + owed


def keep(state: Dominatus, fact: facts.Kept) -> None:
    player = state.get_or_add_player(fact.seat)
    draw = _settle(state, player, fact)
    is_an_upgrade = fact.card in deck().upgrade
    if fact.draw == "fresh-supplies" and fact.card in SUPPLY_PILES:
        _take_fresh_supplies(state, player, fact, draw.why)
    elif is_an_upgrade and fact.draw in SWAPS:
        _give_up_for_a_replacement(state, player, fact, draw.why)
    elif is_an_upgrade:
        stashes.gain_upgrade(state, player, fact.card, draw.why)
    skip_empty_draws(state, player)


def _settle(state: Dominatus, player: Player, fact: facts.Kept) -> Draw:
    """Close the draw that a fact settles. The card is kept even if a correction took the draw."""
    name = state.name(fact.seat)
    card = deck().upgrade.get(fact.card)
    draw = next((draw for draw in player.draws if draw.key == fact.key), None)
    if draw is None:
        gave = card.name if card else "a choice"
        state.add_problem("not-earned", f"{name} no longer has the draw that gave {gave}.")
        draw = Draw(fact.key, Phrase("Kept from before a correction"))
    else:
        if fact.card not in options(player, draw):
            option = card.name if card else fact.card
            state.add_problem("not-on-offer", f"{name} could not have {option} from that draw.")
        player.draws.remove(draw)
    draw.kept = fact
    state.settled.append(draw)
    return draw


def _take_fresh_supplies(state: Dominatus, player: Player, fact: facts.Kept, why: Phrase) -> None:
    pile = SUPPLY_PILES[fact.card]
    draw = from_pile(state, player, pile, state.numbers.cards_drawn, fact.source, why)
    player.draws.insert(0, draw)
    if player.alliance and fact.card == "battle-honour":
        state.supplied_honours[player.alliance] += 1


def _give_up_for_a_replacement(
    state: Dominatus, player: Player, fact: facts.Kept, why: Phrase
) -> None:
    stashes.lose_upgrade(state, player, fact.card, why)
    key = facts.DrawKey(fact.source, fact.seat, SWAPS[fact.draw].replacement)
    player.draws.insert(0, Draw(key, why, deck().upgrade[fact.card].pile, without=fact.card))
