"""Draws and choices. Each player settles theirs in order, so no two offer the same card."""

from collections import Counter
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import (
    SKILLS_PILE,
    Choice,
    UpgradeKind,
    deck,
    honours_pile,
    kind_in_pile,
)
from dominatus.engine.state import Dominatus, Draw, Player
from warledger.core.facts import Severity

NOTHING = "nothing"
SUPPLY_PILES = {"battle-skill": SKILLS_PILE, "battle-honour": honours_pile(1)}
DISCARDS: dict[str, tuple[UpgradeKind, facts.DrawKind]] = {
    "discard-honour": ("battle-honour", "replacement-honour"),
    "discard-skill": ("battle-skill", "replacement-skill"),
}


def cards_drawn(
    state: Dominatus, player: Player, pile: str, count: int, source: UUID, why: str
) -> Draw:
    kind = kind_in_pile(pile)
    extra = sum(location.bonus.extra_draw == kind for location in state.held_by(player.alliance))
    return Draw(facts.DrawKey(source, player.enlisted.seat, kind), why, pile, count + extra)


def offer(player: Player, choice: Choice, source: UUID, why: str) -> None:
    player.draws.append(Draw(facts.DrawKey(source, player.enlisted.seat, choice), why))


def options(player: Player, draw: Draw) -> list[str]:
    """All that a draw could offer. The cards dealt are some of these."""
    if draw.pile:
        return [card for card in player.left_in(draw.pile) if card != draw.without]
    if draw.key.kind == "fresh-supplies":
        return [kind for kind, pile in SUPPLY_PILES.items() if player.left_in(pile)]
    held = (deck().upgrade[card] for card in player.cards)
    swappable = [
        c.id for c in held if c.kind == DISCARDS[draw.key.kind][0] and player.left_in(c.pile)
    ]
    return [NOTHING, *swappable] if swappable else []


def offered(state: Dominatus, player: Player) -> list[str]:
    """What the player's first draw offers. With physical cards, whatever they say they drew."""
    draw = player.draws[0]
    possible = options(player, draw)
    if not draw.count or state.physical_cards:
        return possible
    dealt = state.dealt.get(draw.key)
    return [card for card in dealt.cards if card in possible] if dealt else []


def pass_over_empty(state: Dominatus, player: Player) -> None:
    while player.draws and not options(player, player.draws[0]):
        state.note(player, f"{player.draws.pop(0).why}: nothing left to offer")


def keep(state: Dominatus, fact: facts.Kept) -> None:
    player, name = state.player(fact.seat), state.name(fact.seat)
    card = deck().upgrade.get(fact.card)
    draw = next((draw for draw in player.draws if draw.key == fact.key), None)
    if draw is None:
        state.add_problem(
            "not-earned",
            f"{name} no longer has the draw that gave {card.name if card else 'a choice'}.",
        )
        draw = Draw(fact.key, "Kept from before a correction")
    else:
        if fact.card not in options(player, draw):
            state.add_problem(
                "not-on-offer",
                f"{name} could not have {card.name if card else fact.card} from that draw.",
            )
        player.draws.remove(draw)
    draw.kept = fact
    state.settled.append(draw)

    if fact.draw == "fresh-supplies" and fact.card in SUPPLY_PILES:
        pile = SUPPLY_PILES[fact.card]
        player.draws.insert(
            0, cards_drawn(state, player, pile, state.numbers.cards_drawn, fact.source, draw.why)
        )
        if player.alliance and fact.card == "battle-honour":
            state.supplied_honours[player.alliance] += 1
    elif card and fact.draw in DISCARDS:
        lose(state, player, card.id, draw.why)
        key = facts.DrawKey(fact.source, fact.seat, DISCARDS[fact.draw][1])
        player.draws.insert(0, Draw(key, draw.why, card.pile, without=card.id))
    elif card:
        gain(state, player, card.id, draw.why)
    pass_over_empty(state, player)


def gain(state: Dominatus, player: Player, card: str, why: str) -> None:
    if card not in player.cards:
        player.cards.append(card)
        state.note(player, f"Gained {deck().upgrade[card].name}: {why}")


def lose(state: Dominatus, player: Player, card: str, why: str) -> None:
    if card in player.cards:
        player.cards.remove(card)
        state.note(player, f"Gave up {deck().upgrade[card].name}: {why}")


def achieve(state: Dominatus, player: Player, cards: int, why: str) -> int:
    """Give Agenda Achieved cards, up to the limit, and say how many that was."""
    gained = min(cards, state.numbers.most_agenda_achieved - len(player.agenda_achieved))
    if player.alliance is None or not cards:
        return 0
    player.agenda_achieved += [player.alliance] * gained
    lost = f" ({cards - gained} lost to the limit)" if gained < cards else ""
    state.note(player, f"+{gained} Agenda Achieved{lost}: {why}")
    return gained


def held_or_owed(player: Player, kind: UpgradeKind) -> int:
    """A card that is earned counts, though it has not been picked yet."""
    owed = Counter(
        draw.pile for draw in player.draws if draw.pile and kind_in_pile(draw.pile) == kind
    )
    held = sum(deck().upgrade[card].kind == kind for card in player.cards)
    return held + sum(min(count, len(player.left_in(pile))) for pile, count in owed.items())


def change_hand(state: Dominatus, fact: facts.HandChanged) -> None:
    player, name = state.player(fact.seat), state.name(fact.seat)
    for card in fact.remove:
        if card not in player.cards:
            state.add_problem(
                "not-held",
                f"{name} does not hold {deck().upgrade[card].name}.",
                Severity.IMPOSSIBLE,
            )
        lose(state, player, card, fact.reason)
    for card in fact.add:
        if card in player.cards:
            state.add_problem(
                "duplicate-card",
                f"{name} already holds {deck().upgrade[card].name}.",
                Severity.IMPOSSIBLE,
            )
        gain(state, player, card, fact.reason)
    if fact.agenda_achieved > 0:
        achieve(state, player, fact.agenda_achieved, fact.reason)
    elif taken := min(-fact.agenda_achieved, len(player.agenda_achieved)):
        del player.agenda_achieved[-taken:]
        state.note(player, f"−{taken} Agenda Achieved: {fact.reason}")
    pass_over_empty(state, player)
