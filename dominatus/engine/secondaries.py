"""One player's Secondary Missions on a score sheet: two Fixed cards, or else a Tactical hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from dominatus.engine import lines, tactical_hand
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Secondary, deck
from dominatus.engine.cell_names import CardNames, CardRoundNames, PageNames, SideNames
from warledger.core.formulas import (
    Formula,
    all_of,
    any_of,
    below,
    do,
    either,
    least,
    minus,
    most,
    no,
    pick,
    quote,
    times,
    total,
    when,
)
from warledger.core.scoring_lines import ScoringCell
from warledger.core.sheet_pages import ROUNDS
from warledger.core.taps import Cell, Rules, by_name

COUNTS_IN_WORDS = ("none", "one", "two", "three", "four", "five")


@dataclass(frozen=True)
class CardInRound:
    """The cells of one player's Secondary Mission in one battle round."""

    side: int
    round: int
    card: Secondary

    @cached_property
    def names(self) -> CardRoundNames:
        return CardRoundNames(self.side, self.round, self.card.id)

    @cached_property
    def battle_names(self) -> CardNames:
        return CardNames(self.side, self.card.id)

    @property
    def variables(self) -> dict[str, int | str]:
        return {"side": self.side, "round": self.round, "card": self.card.id}

    @property
    def drawing(self) -> Cell:
        """Ticked to name a card from a real deck, and cleared to put any card back."""
        return Cell(
            name=self.names.drawn,
            label=self.card.name,
            offered=any_of(self.names.drawn, self.battle_names.in_deck),
            before=[when("value", do("name")), when(no("value"), do("put-back"))],
            variables=self.variables,
        )

    @property
    def tactical_lines(self) -> list[ScoringCell]:
        in_hand = self.names.in_hand
        return [
            replace(cell, offered=in_hand, before=[do("score")], variables=self.variables)
            for cell in lines.of_tactical(self.side, self.round, self.card.id)
        ]

    @property
    def fixed_lines(self) -> list[ScoringCell]:
        return [
            replace(cell, offered=self.battle_names.fixed)
            for cell in lines.of_fixed(self.side, self.round, self.card.id)
        ]

    @property
    def fates(self) -> list[Cell]:
        """The ways to be rid of a card without scoring it."""
        discard = Cell(
            name=self.names.discarded,
            label="Discard",
            group=self.names.fates,
            offered=self.names.in_hand,
            before=[do("change-fate")],
            variables=self.variables,
        )
        swap = replace(
            discard,
            name=self.names.swapped,
            label=f"Swap, {mission_deck().scoring.cp_to_swap} CP",
            before=[when("value", do("swap")), do("change-fate")],
            after=[when("value", do("replace"))],
        )
        if not self.card.redraw:
            return [discard, swap]
        procedure = "reshuffle" if self.card.redraw == "reshuffle" else "replace"
        redraw = replace(
            discard,
            name=self.names.redrawn,
            label="Redraw",
            offered=any_of(self.names.redrawn, self._may_redraw),
            after=[when("value", do(procedure))],
        )
        return [discard, swap, redraw]

    @property
    def _may_redraw(self) -> Formula:
        if self.round not in (self.card.redraw_rounds or ROUNDS):
            return 0
        if not self.card.redraw_with:
            return self.names.drawn
        other = CardRoundNames(self.side, self.round, self.card.redraw_with)
        return all_of(self.names.drawn, other.in_hand, no(other.swapped))


def cards_in_round(side: int, page: int) -> list[CardInRound]:
    return [CardInRound(side, page, card) for card in deck().secondaries]


def fixable() -> list[Secondary]:
    return [card for card in deck().secondaries if card.fixed]


def fixing_cells(side: int) -> list[Cell]:
    """The ticks that make a card Fixed."""
    return [
        Cell(
            name=CardNames(side, card.id).fixed,
            label=card.name,
            before=[when("value", do("fix"))],
            variables={"side": side},
        )
        for card in fixable()
    ]


def deck_rules(side: int, orders: Sequence[Sequence[str]]) -> Rules:
    """The deck has the first of `orders`, and the next each time that a card is shuffled back."""
    names = SideNames(side)
    return Rules(formulas={names.deck_order: pick(names.shuffles, quote(orders))})


@cache
def rules(side: int) -> Rules:
    cells = fixing_cells(side)
    formulas = _battle_formulas(side)
    for card in deck().secondaries:
        formulas |= _card_formulas(side, card)
    for page in ROUNDS:
        formulas |= _round_formulas(side, page)
        for held in cards_in_round(side, page):
            cells += [*held.tactical_lines, *held.fates, held.drawing, *held.fixed_lines]
    return Rules(by_name(cells), formulas, tactical_hand.procedures())


def _battle_formulas(side: int) -> dict[str, Formula]:
    names = SideNames(side)
    cards = [CardNames(side, card_id) for card_id in deck().secondary]
    swaps = [held.names.swapped for page in ROUNDS for held in cards_in_round(side, page)]
    return {
        names.fixed_cards: total(*(cell.name for cell in fixing_cells(side))),
        names.is_tactical: no(names.fixed_cards),
        names.has_drawn: any_of(*(card.drawn_in for card in cards)),
        names.cards_in_deck: total(*(card.in_deck for card in cards)),
        names.swaps: total(*swaps),
    }


def _card_formulas(side: int, card: Secondary) -> dict[str, Formula]:
    """The rounds in which a card entered the hand and left it."""
    names = CardNames(side, card.id)
    drawn = []
    replaced = []
    discarded = []
    round_of_line = {}
    in_hand = {}
    for page in ROUNDS:
        marks = CardRoundNames(side, page, card.id)
        drawn.append(times(marks.drawn, page))
        replaced += [times(marks.swapped, page), times(marks.redrawn, page)]
        discarded.append(times(marks.discarded, page))
        for cell in lines.of_tactical(side, page, card.id):
            round_of_line[cell.name] = page
        in_hand[marks.in_hand] = _is_in_hand(names, page)
    return {
        names.first_scoring_round: min(round_of_line.values()),
        names.drawn_in: most(*drawn),
        names.scored_in: most(*(either(line, page, 0) for line, page in round_of_line.items())),
        names.replaced_in: most(*replaced),
        names.left_hand_in: most(names.scored_in, names.replaced_in, most(*discarded)),
        names.in_deck: no(any_of(SideNames(side).fixed_cards, names.drawn_in)),
        **in_hand,
    }


def _is_in_hand(card: CardNames, page: int) -> Formula:
    """A card stays on the sheet for the round in which it left, so that this can be taken back."""
    drawn_later = below(page, card.drawn_in)
    left_earlier = all_of(card.left_hand_in, below(card.left_hand_in, page))
    return all_of(card.drawn_in, no(drawn_later), no(left_earlier))


def _round_formulas(side: int, page: int) -> dict[str, Formula]:
    names = PageNames(side, page)
    cards = [held.names for held in cards_in_round(side, page)]
    drawn = total(*(card.drawn for card in cards))
    replaced = total(*(mark for card in cards for mark in (card.swapped, card.redrawn)))
    wanted = minus(mission_deck().scoring.tactical_draw, minus(drawn, replaced))
    return {
        names.to_draw: most(0, least(wanted, SideNames(side).cards_in_deck)),
        names.to_draw_in_words: pick(names.to_draw, quote(COUNTS_IN_WORDS)),
        names.discards: total(*(card.discarded for card in cards)),
    }
