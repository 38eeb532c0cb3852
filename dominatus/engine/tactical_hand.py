"""What a tap does to a Tactical hand: cards are dealt or named, then scored or thrown away.

Each procedure runs with the variables `side`, `round` and `card` of the cell that was tapped.
While it searches the deck, `old` holds a card that has left the hand and `new` its replacement.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import deck
from dominatus.engine.cell_names import CardNames, CardRoundNames, PageNames, SideNames
from warledger.core.formulas import (
    Action,
    Formula,
    all_of,
    any_of,
    below,
    do,
    equal,
    first,
    no,
    put,
    quote,
    refuse,
    repeat,
    total,
    variable,
    when,
    words,
)
from warledger.core.sheet_pages import ROUNDS

PLAYER = SideNames(variable("side"))
ROUND = PageNames(variable("side"), variable("round"))


@dataclass(frozen=True)
class Card:
    """Whichever card a variable holds."""

    id: str

    @property
    def in_battle(self) -> CardNames:
        return CardNames(PLAYER.side, self.id)

    @property
    def this_round(self) -> CardRoundNames:
        return CardRoundNames(PLAYER.side, ROUND.page, self.id)

    def replacing(self, old: "Card") -> str:
        return self.this_round.replacing(old.id)


TAPPED = Card(variable("card"))
OLD = Card(variable("old"))
NEW = Card(variable("new"))


def procedures() -> dict[str, Sequence[Action]]:
    return {
        "draw": [repeat(ROUND.to_draw, do("deal"))],
        "deal": [first("new", PLAYER.deck_order, _can_be_dealt(NEW), *_add_to_hand(NEW))],
        "fix": [_require_room_for_a_fixed_card()],
        "name": [put(TAPPED.in_battle.named, 1), *_add_to_hand(TAPPED)],
        "put-back": [_require_unscored(), _require_unreplaced(), *_undiscard(), *_return_to_deck()],
        "score": [_require_unreplaced(), _require_unscored(unless_in="round"), *_undiscard()],
        "change-fate": [
            _require_unscored(),
            _require_unreplaced(unless_in="round"),
            *_take_back_replacement(),
            *_undiscard(),
        ],
        "swap": [_require_first_swap()],
        "replace": [put(TAPPED.this_round.unreplaced, 1), _draw_another()],
        # The replacement is dealt first, so that a card never replaces itself.
        "reshuffle": [
            put(PLAYER.shuffles, total(PLAYER.shuffles, 1)),
            _stop_replacing(),
            _draw_another(),
            put(TAPPED.this_round.redrawn, 0),
            *_return_to_deck(),
        ],
    }


def _every_card() -> Formula:
    return quote(list(deck().secondary))


def _can_be_dealt(card: Card) -> Formula:
    """A card that cannot score yet is passed over, because it would only be shuffled back."""
    too_early = below("round", card.in_battle.first_scoring_round)
    return all_of(no(card.in_battle.drawn_in), no(too_early))


def _add_to_hand(card: Card) -> list[Action]:
    replace_old = [put(card.replacing(OLD), 1), put(OLD.this_round.unreplaced, 0)]
    return [
        put(card.this_round.drawn, 1),
        put(ROUND.asking, 0),
        first("old", _every_card(), OLD.this_round.unreplaced, *replace_old),
    ]


def _stop_replacing() -> Action:
    """If the tapped card replaced another, the next card drawn replaces that one instead."""
    free_old = [put(TAPPED.replacing(OLD), 0), put(OLD.this_round.unreplaced, 1)]
    return first("old", _every_card(), TAPPED.replacing(OLD), *free_old)


def _return_to_deck() -> list[Action]:
    return [put(TAPPED.this_round.drawn, 0), put(TAPPED.in_battle.named, 0), _stop_replacing()]


def _undiscard() -> list[Action]:
    return [put(CardRoundNames(PLAYER.side, page, TAPPED.id).discarded, 0) for page in ROUNDS]


def _draw_another() -> Action:
    """The next card comes from the same deck as the tapped one: the real deck, or the app's."""
    from_a_real_deck = TAPPED.in_battle.named
    return when(
        ROUND.to_draw,
        when(from_a_real_deck, put(ROUND.asking, 1)),
        when(no(from_a_real_deck), do("deal")),
    )


def _take_back_replacement() -> list[Action]:
    """Taking back a swap or a redraw also takes back the card that it drew."""
    message = quote("The card drawn in its place has been used. Undo that first.")
    is_the_replacement = all_of(NEW.replacing(TAPPED), NEW.this_round.drawn)
    return_to_deck = [
        refuse(NEW.in_battle.left_hand_in, "replacement-used", message),
        put(NEW.this_round.drawn, 0),
        put(NEW.in_battle.named, 0),
        put(NEW.replacing(TAPPED), 0),
    ]
    tapped = TAPPED.this_round
    return [
        first("new", _every_card(), is_the_replacement, *return_to_deck),
        when(tapped.unreplaced, put(tapped.unreplaced, 0), put(ROUND.asking, 0)),
        put(tapped.swapped, 0),
        put(tapped.redrawn, 0),
    ]


def _require_unscored(unless_in: Formula = 0) -> Action:
    how = "It scored, and so was discarded,"
    return _require_not_gone(TAPPED.in_battle.scored_in, unless_in, "already-scored", how)


def _require_unreplaced(unless_in: Formula = 0) -> Action:
    how = "It was swapped or redrawn"
    return _require_not_gone(TAPPED.in_battle.replaced_in, unless_in, "already-replaced", how)


def _require_not_gone(gone_in: str, unless_in: Formula, rule: str, how: str) -> Action:
    """A card leaves the hand once. `unless_in` is a round in which it may have left this way."""
    message = words(quote(f"{how} in round "), gone_in, quote(". Undo that first."))
    return refuse(all_of(gone_in, no(equal(gone_in, unless_in))), rule, message)


def _require_first_swap() -> Action:
    return refuse(PLAYER.swaps, "one-swap", quote("A card can be swapped once a battle."))


def _require_room_for_a_fixed_card() -> Action:
    limit = mission_deck().scoring.fixed_cards
    message = f"At most {limit} cards are Fixed, and only while no Tactical card is drawn."
    is_full = no(below(PLAYER.fixed_cards, limit))
    return refuse(any_of(PLAYER.has_drawn, is_full), "fixed-limit", quote(message))
