"""One player's Secondary Missions, two Fixed cards or else a Tactical hand: cells and formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dominatus.engine import hand, lines
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Secondary, deck
from dominatus.engine.lines import BEFORE, ROUNDS, ScoringCell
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
from warledger.core.taps import Cell, Rules, by_name

COUNTS = ("none", "one", "two", "three", "four", "five")


@dataclass(frozen=True)
class Place:
    """One card, in one round of one player's column."""

    side: int
    round: int
    card: Secondary

    def name(self, what: str) -> str:
        return f"{self.side}.{self.round}.{self.card.id}.{what}"

    @property
    def in_hand(self) -> str:
        return self.name("in-hand")

    @property
    def variables(self) -> dict[str, int | str]:
        return {"side": self.side, "round": self.round, "card": self.card.id}

    @property
    def drawing(self) -> Cell:
        """Ticked to name a card from a real deck, and cleared to put any card back."""
        return Cell(
            name=self.name("drawn"),
            label=self.card.name,
            offered=any_of(self.name("drawn"), in_deck(self.side, self.card)),
            before=[when("value", do("name")), when(no("value"), do("put-back"))],
            variables=self.variables,
        )

    @property
    def tactical_lines(self) -> list[ScoringCell]:
        return [
            replace(cell, offered=self.in_hand, before=[do("score")], variables=self.variables)
            for cell in lines.of_tactical(self.side, self.round, self.card.id)
        ]

    @property
    def fixed_lines(self) -> list[ScoringCell]:
        return [
            replace(cell, offered=fixing(self.side, self.card).name)
            for cell in lines.of_fixed(self.side, self.round, self.card.id)
        ]

    @property
    def fates(self) -> list[Cell]:
        """The ways to be rid of a card without scoring it."""
        discard = Cell(
            name=self.name("discarded"),
            label="Discard",
            group=self.name("fate"),
            offered=self.in_hand,
            before=[do("change-fate")],
            variables=self.variables,
        )
        swap = replace(
            discard,
            name=self.name("swapped"),
            label=f"Swap, {mission_deck().scoring.cp_to_swap} CP",
            before=[when("value", do("swap")), do("change-fate")],
            after=[when("value", do("replace"))],
        )
        if not self.card.redraw:
            return [discard, swap]
        redraw = replace(
            discard,
            name=self.name("redrawn"),
            label="Redraw",
            offered=any_of(self.name("redrawn"), self._may_redraw),
            after=[
                when("value", do("reshuffle" if self.card.redraw == "reshuffle" else "replace"))
            ],
        )
        return [discard, swap, redraw]

    @property
    def _may_redraw(self) -> Formula:
        if self.round not in (self.card.redraw_rounds or ROUNDS):
            return 0
        if not self.card.redraw_with:
            return self.name("drawn")
        other = replace(self, card=deck().secondary[self.card.redraw_with])
        return all_of(self.name("drawn"), other.in_hand, no(other.name("swapped")))


def fixable() -> list[Secondary]:
    return [card for card in deck().secondaries if card.fixed]


def fixing(side: int, card: Secondary) -> Cell:
    return Cell(
        name=f"{side}.{BEFORE}.{card.id}.fixed",
        label=card.name,
        before=[when("value", do("fix"))],
        variables={"side": side},
    )


def in_deck(side: int, card: Secondary) -> str:
    return f"{side}.{card.id}.in-deck"


def places(side: int, page: int) -> list[Place]:
    return [Place(side, page, card) for card in deck().secondaries]


def shuffled(side: int, orders: Sequence[Sequence[str]]) -> Rules:
    """A deck's order from the top, and its next order each time that a card is shuffled back."""
    shuffles = hand.SHUFFLES.format(side=side)
    return Rules(formulas={f"{side}.deck": pick(shuffles, quote(orders))})


@cache
def rules(side: int) -> Rules:
    cells = [fixing(side, card) for card in fixable()]
    formulas = dict(_of_the_battle(side))
    for card in deck().secondaries:
        formulas.update(_of_a_card(side, card))
    for page in ROUNDS:
        formulas.update(_of_a_round(side, page))
        for place in places(side, page):
            cells += [*place.tactical_lines, *place.fates, place.drawing, *place.fixed_lines]
    return Rules(by_name(cells), formulas, hand.procedures())


def _of_the_battle(side: int) -> Iterator[tuple[str, Formula]]:
    cards = deck().secondaries
    every_place = [place for page in ROUNDS for place in places(side, page)]
    yield f"{side}.fixed", total(*(fixing(side, card).name for card in fixable()))
    yield f"{side}.tactical", no(f"{side}.fixed")
    yield f"{side}.drawn", any_of(*(f"{side}.{card.id}.drawn-in" for card in cards))
    yield f"{side}.in-deck", total(*(in_deck(side, card) for card in cards))
    yield f"{side}.swaps", total(*(place.name("swapped") for place in every_place))


def _of_a_card(side: int, card: Secondary) -> Iterator[tuple[str, Formula]]:
    rounds = [Place(side, page, card) for page in ROUNDS]

    def round_of(*marks: str) -> Formula:
        return most(*(times(place.name(mark), place.round) for place in rounds for mark in marks))

    drawn, scored, replaced, left = (
        f"{side}.{card.id}.{what}-in" for what in ("drawn", "scored", "replaced", "left")
    )
    scoring = [(cell.name, place.round) for place in rounds for cell in place.tactical_lines]
    yield f"{card.id}.first-round", min(page for _, page in scoring)
    yield drawn, round_of("drawn")
    yield scored, most(*(either(line, page, 0) for line, page in scoring))
    yield replaced, round_of("swapped", "redrawn")
    yield left, most(scored, replaced, round_of("discarded"))
    yield in_deck(side, card), no(any_of(f"{side}.fixed", drawn))
    # A card stays on the sheet for the round in which it left, so that this can be taken back.
    for place in rounds:
        gone = all_of(left, below(left, place.round))
        yield place.in_hand, all_of(drawn, no(below(place.round, drawn)), no(gone))


def _of_a_round(side: int, page: int) -> Iterator[tuple[str, Formula]]:
    def marked(*marks: str) -> Formula:
        return total(*(place.name(mark) for place in places(side, page) for mark in marks))

    kept = minus(marked("drawn"), marked("swapped", "redrawn"))
    wanted = minus(mission_deck().scoring.tactical_draw, kept)
    to_draw = hand.TO_DRAW.format(side=side, round=page)
    yield to_draw, most(0, least(wanted, f"{side}.in-deck"))
    yield f"{to_draw}-in-words", pick(to_draw, quote(COUNTS))
    yield f"{side}.{page}.discards", marked("discarded")
