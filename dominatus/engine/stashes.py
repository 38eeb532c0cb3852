"""The cards that a player holds: Upgrades, and Agenda Achieved cards."""

from dominatus.engine import facts
from dominatus.engine.cards import deck
from dominatus.engine.history import Phrase
from dominatus.engine.state import Dominatus, Player
from warledger.core.facts import Severity


def gain_upgrade(state: Dominatus, player: Player, card: str, why: Phrase) -> None:
    if card not in player.cards:
        player.cards.append(card)
        state.add_history(player, Phrase("Gained ", upgrade=card), why)


def lose_upgrade(state: Dominatus, player: Player, card: str, why: Phrase) -> None:
    if card in player.cards:
        player.cards.remove(card)
        state.add_history(player, Phrase("Gave up ", upgrade=card), why)


def gain_agenda_achieved(state: Dominatus, player: Player, cards: int, why: Phrase) -> int:
    """Give a player as many of the cards as the limit allows, and return how many that was."""
    if player.alliance is None or not cards:
        return 0
    gained = min(cards, state.numbers.most_agenda_achieved - len(player.agenda_achieved))
    player.agenda_achieved += [player.alliance] * gained
    lost = f" ({cards - gained} lost to the limit)" if gained < cards else ""
    state.add_history(player, Phrase(f"+{gained} Agenda Achieved{lost}"), why)
    return gained


def _lose_agenda_achieved(state: Dominatus, player: Player, cards: int, why: Phrase) -> None:
    lost = min(cards, len(player.agenda_achieved))
    if lost:
        del player.agenda_achieved[-lost:]
        state.add_history(player, Phrase(f"−{lost} Agenda Achieved"), why)


def change_hand(state: Dominatus, fact: facts.HandChanged) -> None:
    player = state.get_or_add_player(fact.seat)
    name = state.name(fact.seat)
    why = Phrase(fact.reason)
    for card in fact.remove:
        if card not in player.cards:
            message = f"{name} does not hold {deck().upgrade[card].name}."
            state.add_problem("not-held", message, Severity.IMPOSSIBLE)
        lose_upgrade(state, player, card, why)
    for card in fact.add:
        if card in player.cards:
            message = f"{name} already holds {deck().upgrade[card].name}."
            state.add_problem("duplicate-card", message, Severity.IMPOSSIBLE)
        gain_upgrade(state, player, card, why)
    if fact.agenda_achieved > 0:
        gain_agenda_achieved(state, player, fact.agenda_achieved, why)
    else:
        _lose_agenda_achieved(state, player, -fact.agenda_achieved, why)
