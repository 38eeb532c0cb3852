"""One player's Secondary Missions: two Fixed cards, or else a Tactical hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dominatus.engine import lines
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Secondary, deck
from dominatus.engine.lines import BEFORE, ROUNDS
from warledger.facts import Refused
from warledger.taps import Cell, Marks

# These cards from the top down, for a side whose deck has been shuffled so many times.
Shuffle = Callable[[int, int, Sequence[str]], list[str]]
REPLACED = ("swapped", "redrawn")
FATES = ("discarded", *REPLACED)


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
        return [
            Cell(name=f"{card}.{way}", label=label, group=f"{card}.fate")
            for way, label in ways.items()
        ]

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

    def mark(self, cell: Cell, value: int, beside: Sequence[Cell], shuffle: Shuffle) -> None:
        _, number, slug, what = cell.name.split(".")
        page = int(number)
        if value or what == "drawn":
            self._check(page, slug, what)
        lines.mark(cell, value, beside, self.marks)
        if what.startswith("fixed"):
            return

        reshuffled = value and what == "redrawn" and deck().secondary[slug].redraw == "reshuffle"
        put_back = reshuffled or (what == "drawn" and not value)
        for other, card, fate in self._marked():
            # A card leaves the hand once, so what is marked now replaces any other way out.
            if card == slug and (
                put_back or (value and fate in FATES and (other, fate) != (page, what))
            ):
                self.marks[f"{self.side}.{other}.{slug}.{fate}"] = 0
        self._return_replacement(slug)
        if reshuffled:
            self.marks[self._shuffles] = self.marks.get(self._shuffles, 0) + 1
        if value and what in REPLACED and self.to_draw(page):
            for new in [card for card in self.upcoming(page, shuffle) if card != slug][:1]:
                self.marks[self.drawing(deck().secondary[new], page).name] = 1
                self.marks[f"{self.side}.{page}.replacing-{slug}.{new}"] = int(not reshuffled)

    def _check(self, page: int, slug: str, what: str) -> None:
        most = mission_deck().scoring.fixed_cards
        if what == "fixed" and (self.tactical or len(self.fixed) >= most):
            message = f"At most {most} cards are Fixed, and only while no Tactical card is drawn."
            raise Refused.outright("fixed-limit", message)
        if what == "swapped" and self.rounds_with("swapped"):
            raise Refused.outright("one-swap", "A card can be swapped once a battle.")
        scored = {n for n, card, line in self._marked() if card == slug and line.isdecimal()}
        if scored and not (what.isdecimal() and scored == {page}):
            message = (
                f"It scored in round {min(scored)}, which discarded it. Take those VP back first."
            )
            raise Refused.outright("already-scored", message)

    def _return_replacement(self, slug: str) -> None:
        """Taking back a swap or a redraw takes back the card that it drew, if that is unused."""
        marked = self._marked()
        if any(card == slug and what in REPLACED for _, card, what in marked):
            return
        for name in [name for name in self.marks if name.startswith(f"{self.side}.")]:
            _, page, kind, *new = name.split(".")
            if kind == f"replacing-{slug}":
                self.marks[name] = 0
                if [what for _, card, what in marked if [card] == new] == ["drawn"]:
                    self.marks[f"{self.side}.{page}.{new[0]}.drawn"] = 0

    def upcoming(self, page: int, shuffle: Shuffle) -> list[str]:
        """The deck, less any card that cannot score yet and would only be shuffled back."""
        cards = [
            card.slug for card in self.undrawn if lines.of_tactical(self.side, page, card.slug)
        ]
        return shuffle(self.side, self.marks.get(self._shuffles, 0), cards)

    def draw(self, page: int, shuffle: Shuffle) -> None:
        for slug in self.upcoming(page, shuffle)[: self.to_draw(page)]:
            self.marks[self.drawing(deck().secondary[slug], page).name] = 1

    @property
    def _shuffles(self) -> str:
        return f"{self.side}.{BEFORE}.shuffles"
