"""What a tap does to a Tactical hand: cards are dealt or named, then scored or thrown away.

Each procedure runs with the variables `side`, `round` and `card` of the cell that was tapped.
Besides its cells, a hand keeps these marks:

    side.0.shuffles                 how often a card has been shuffled back
    side.0.card.named               the card came from a real deck
    side.round.card.unreplaced      it was swapped or redrawn, and nothing has come in its place
    side.round.replacing-old.new    what did come in its place
    side.round.asking               the player is to say which card they drew
"""

from collections.abc import Sequence

from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import deck
from dominatus.engine.lines import BEFORE, ROUNDS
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
    when,
    words,
)

SHUFFLES = f"{{side}}.{BEFORE}.shuffles"
TO_DRAW = "{side}.{round}.to-draw"
ASKING = "{side}.{round}.asking"


class Card:
    """The names that concern whichever card a variable holds."""

    def __init__(self, variable: str) -> None:
        self.id = slug = f"{{{variable}}}"
        self.named = f"{{side}}.{BEFORE}.{slug}.named"
        self.first_round = f"{slug}.first-round"
        # Marks, in the round of the tap.
        self.drawn = f"{{side}}.{{round}}.{slug}.drawn"
        self.swapped = f"{{side}}.{{round}}.{slug}.swapped"
        self.redrawn = f"{{side}}.{{round}}.{slug}.redrawn"
        self.unreplaced = f"{{side}}.{{round}}.{slug}.unreplaced"
        # Formulas that give a round, or 0.
        self.drawn_in = f"{{side}}.{slug}.drawn-in"
        self.scored_in = f"{{side}}.{slug}.scored-in"
        self.replaced_in = f"{{side}}.{slug}.replaced-in"
        self.left_in = f"{{side}}.{slug}.left-in"

    def replacing(self, old: "Card") -> str:
        return f"{{side}}.{{round}}.replacing-{old.id}.{self.id}"

    def undiscard(self) -> list[Action]:
        return [put(f"{{side}}.{page}.{self.id}.discarded", 0) for page in ROUNDS]


CARD = Card("card")
OLD = Card("old")
NEW = Card("new")


def procedures() -> dict[str, Sequence[Action]]:
    return {
        "draw": [repeat(TO_DRAW, do("deal"))],
        "deal": [first("new", "{side}.deck", _can_be_dealt(NEW), *_enter(NEW))],
        "fix": [_within_the_fixed_limit()],
        "name": [put(CARD.named, 1), *_enter(CARD)],
        "put-back": [_unscored(), _unreplaced(), *CARD.undiscard(), *_return_to_deck()],
        "score": [_unreplaced(), _unscored(but_for="round"), *CARD.undiscard()],
        "change-fate": [
            _unscored(),
            _unreplaced(but_for="round"),
            *_take_back_replacement(),
            *CARD.undiscard(),
        ],
        "swap": [_first_swap()],
        "replace": [put(CARD.unreplaced, 1), *_draw_another()],
        # Its replacement is dealt first, so that a card never replaces itself.
        "reshuffle": [
            put(SHUFFLES, total(SHUFFLES, 1)),
            *_pass_on_its_place(),
            *_draw_another(),
            put(CARD.redrawn, 0),
            *_return_to_deck(),
        ],
    }


def _each_card() -> Formula:
    return quote(list(deck().secondary))


def _can_be_dealt(card: Card) -> Formula:
    """One that cannot score yet would only be shuffled back."""
    return all_of(no(card.drawn_in), no(below("round", card.first_round)))


def _enter(card: Card) -> list[Action]:
    takes_its_place = [put(card.replacing(OLD), 1), put(OLD.unreplaced, 0)]
    return [
        put(card.drawn, 1),
        put(ASKING, 0),
        first("old", _each_card(), OLD.unreplaced, *takes_its_place),
    ]


def _pass_on_its_place() -> list[Action]:
    """If this card replaced another, the next one drawn does so instead."""
    vacate = [put(CARD.replacing(OLD), 0), put(OLD.unreplaced, 1)]
    return [first("old", _each_card(), CARD.replacing(OLD), *vacate)]


def _return_to_deck() -> list[Action]:
    return [put(CARD.drawn, 0), put(CARD.named, 0), *_pass_on_its_place()]


def _draw_another() -> list[Action]:
    """From the deck that the card itself came from."""
    return [when(TO_DRAW, when(CARD.named, put(ASKING, 1)), when(no(CARD.named), do("deal")))]


def _take_back_replacement() -> list[Action]:
    """Taking back a swap or a redraw takes back the card that it drew."""
    used = quote("The card drawn in its place has been used. Take that back first.")
    back_in_the_deck = [
        refuse(NEW.left_in, "replacement-used", used),
        put(NEW.drawn, 0),
        put(NEW.named, 0),
        put(NEW.replacing(CARD), 0),
    ]
    return [
        first("new", _each_card(), all_of(NEW.replacing(CARD), NEW.drawn), *back_in_the_deck),
        when(CARD.unreplaced, put(CARD.unreplaced, 0), put(ASKING, 0)),
        put(CARD.swapped, 0),
        put(CARD.redrawn, 0),
    ]


def _unscored(but_for: Formula = 0) -> Action:
    return _not_gone(CARD.scored_in, but_for, "already-scored", "It scored, and so was discarded,")


def _unreplaced(but_for: Formula = 0) -> Action:
    return _not_gone(CARD.replaced_in, but_for, "already-replaced", "It was swapped or redrawn")


def _not_gone(gone_in: str, but_for: Formula, rule: str, how: str) -> Action:
    """A card leaves the hand once. `but_for` is a round in which it may have left this way."""
    message = words(quote(f"{how} in round "), gone_in, quote(". Take that back first."))
    return refuse(all_of(gone_in, no(equal(gone_in, but_for))), rule, message)


def _first_swap() -> Action:
    return refuse("{side}.swaps", "one-swap", quote("A card can be swapped once a battle."))


def _within_the_fixed_limit() -> Action:
    limit = mission_deck().scoring.fixed_cards
    message = f"At most {limit} cards are Fixed, and only while no Tactical card is drawn."
    full = no(below("{side}.fixed", limit))
    return refuse(any_of("{side}.drawn", full), "fixed-limit", quote(message))
