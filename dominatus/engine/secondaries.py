"""One player's Secondary Missions: two Fixed cards, or else a Tactical hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dominatus.engine import lines
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Secondary, deck
from dominatus.engine.lines import BEFORE, ROUNDS
from warledger.facts import Refused
from warledger.taps import Cell, Marks

# The top card among these, for a side whose deck has been shuffled so many times.
TopCard = Callable[[int, int, Sequence[str]], str]
REPLACED = ("swapped", "redrawn")


@dataclass(frozen=True)
class Held:
    card: Secondary
    drawn: int
    # The round in which it was scored or thrown away.
    left: int | None

    def in_hand(self, page: int) -> bool:
        return self.drawn <= page <= (self.left or ROUNDS[-1])


@dataclass
class Hand:
    side: int
    marks: Marks

    @property
    def fixed(self) -> list[Secondary]:
        fixable = (card for card in deck().secondaries if card.fixed)
        return [
            card for card in fixable if self.marks.get(f"{self.side}.{BEFORE}.{card.slug}.fixed")
        ]

    @property
    def tactical(self) -> list[Held]:
        if self.fixed:
            return []
        drawn: dict[str, int] = {}
        left: dict[str, int] = {}
        for page, slug, what in self._marked():
            (drawn if what == "drawn" else left)[slug] = page
        held = (Held(deck().secondary[slug], page, left.get(slug)) for slug, page in drawn.items())
        return sorted(held, key=lambda one: (one.drawn, one.card.name))

    @property
    def undrawn(self) -> list[Secondary]:
        drawn = {slug for _, slug, what in self._marked() if what == "drawn"}
        return [card for slug, card in deck().secondary.items() if slug not in drawn]

    def rounds_with(self, fate: str) -> list[int]:
        return [] if self.fixed else [page for page, _, what in self._marked() if what == fate]

    def to_draw(self, page: int) -> int:
        if self.fixed or page not in ROUNDS:
            return 0
        here = [what for marked, _, what in self._marked() if marked == page]
        kept = here.count("drawn") - sum(map(here.count, REPLACED))
        return max(0, min(mission_deck().scoring.tactical_draw - kept, len(self.undrawn)))

    def _marked(self) -> list[tuple[int, str, str]]:
        """The round, the card and what befell it, for each mark on a Tactical card."""
        parts = (name.split(".") for name, value in self.marks.items() if value)
        return [
            (int(part[1]), part[2], part[3])
            for part in parts
            if part[0] == str(self.side)
            and part[2] in deck().secondary
            and not part[3].startswith("fixed")
        ]

    def fixing(self, card: Secondary) -> Cell:
        return Cell(name=f"{self.side}.{BEFORE}.{card.slug}.fixed", label=card.name)

    def drawing(self, card: Secondary, page: int) -> Cell:
        return Cell(name=f"{self.side}.{page}.{card.slug}.drawn", label=card.name)

    def fates(self, held: Held, page: int) -> list[Cell]:
        """The ways to be rid of a card without scoring it."""
        rules, card = mission_deck().scoring, f"{self.side}.{page}.{held.card.slug}"
        ways = {"discarded": "Discard", "swapped": f"Swap, {rules.cp_to_swap} CP"}
        if held.card.redraw and page == held.drawn:
            ways["redrawn"] = "Redraw"
        return [Cell(name=f"{card}.{way}", label=label, group=card) for way, label in ways.items()]

    def cells(self, page: int) -> list[Cell]:
        if page == BEFORE:
            return [self.fixing(card) for card in deck().secondaries if card.fixed]
        if fixed := self.fixed:
            return [cell for card in fixed for cell in lines.of_fixed(self.side, page, card.slug)]
        cells: list[Cell] = []
        for held in (held for held in self.tactical if held.in_hand(page)):
            cells += [*lines.of_tactical(self.side, page, held.card.slug), *self.fates(held, page)]
            cells += [self.drawing(held.card, page)] if held.drawn == page else []
        return cells + [self.drawing(card, page) for card in self.undrawn if page in ROUNDS]

    def mark(self, cell: Cell, value: int, beside: Sequence[Cell], top_card: TopCard) -> None:
        _, number, slug, what = cell.name.split(".")
        page, rules = int(number), mission_deck().scoring
        if what == "fixed" and value and len(self.fixed) >= rules.fixed_cards:
            raise Refused.outright("fixed-limit", f"At most {rules.fixed_cards} cards are Fixed.")
        if what == "swapped" and value and self.rounds_with("swapped"):
            raise Refused.outright("one-swap", "A card can be swapped once a battle.")
        lines.mark(cell, value, beside, self.marks)
        if what.startswith("fixed"):
            return

        reshuffled = what == "redrawn" and deck().secondary[slug].redraw == "reshuffle"
        put_back = (what == "drawn" and not value) or (reshuffled and value)
        for other, card, fate in self._marked():
            # A card leaves the hand once, so what is marked now replaces a later round's marks.
            if card == slug and (put_back or (value and other > page)):
                self.marks[f"{self.side}.{other}.{slug}.{fate}"] = 0
        if value and reshuffled:
            self.marks[self._shuffles] = self.marks.get(self._shuffles, 0) + 1
        if value and what in REPLACED:
            self.draw(page, min(1, self.to_draw(page)), top_card, but=slug)

    def draw(self, page: int, count: int, top_card: TopCard, but: str = "") -> None:
        for _ in range(count):
            # A card that cannot score yet would only be shuffled back.
            cards = [c.slug for c in self.undrawn if lines.of_tactical(self.side, page, c.slug)]
            if cards := [slug for slug in cards if slug != but]:
                slug = top_card(self.side, self.marks.get(self._shuffles, 0), cards)
                self.marks[self.drawing(deck().secondary[slug], page).name] = 1

    @property
    def _shuffles(self) -> str:
        return f"{self.side}.{BEFORE}.shuffles"
