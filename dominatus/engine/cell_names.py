"""The name of every cell, mark and formula on a score sheet.

Sheets store these names and phones post them, so their text never changes. Only this module
spells them out:

    PageNames(side=0, page=2).spent                        "0.2.spent"
    CardRoundNames(side=1, page=3, card="cleanse").drawn   "1.3.cleanse.drawn"

A side is 0 or 1. A page is a battle round, or the set-up before them or the end after them. Cards
and their lines go by id. Any part can also be a variable, such as "{side}", which an action fills
in when it runs.
"""

from dataclasses import dataclass
from typing import Literal

from warledger.core.sheet_pages import END_PAGE, SET_UP_PAGE

AGENDA_VP = "agenda_vp"
VERDICT = "verdict"

NumberOrVariable = int | str
# Which of an Agenda's two Agenda Achieved cards a condition earns.
AgendaCard = Literal["first", "second"]


@dataclass(frozen=True)
class Pattern:
    """An attribute that reads as this text, filled in with its object's fields."""

    text: str

    def __get__(self, names: object, owner: type) -> str:
        return self.text.format_map(vars(names))


@dataclass(frozen=True)
class SideNames:
    """One player's figures for the whole battle."""

    side: NumberOrVariable

    # Marks on the set-up page and the end page.
    ready = Pattern(f"{{side}}.{SET_UP_PAGE}.ready")
    other_cp = Pattern(f"{{side}}.{SET_UP_PAGE}.cp")
    shuffles = Pattern(f"{{side}}.{SET_UP_PAGE}.shuffles")
    other_vp = Pattern(f"{{side}}.{END_PAGE}.other")

    # Formulas for VP.
    total = Pattern("{side}.total")
    primary = Pattern("{side}.primary")
    secondary = Pattern("{side}.secondary")
    battle_ready = Pattern("{side}.battle_ready")
    other = Pattern("{side}.other")
    wins = Pattern("{side}.wins")

    # Formulas for the Agenda.
    by_vp = Pattern("{side}.by_vp")
    by_vp_in_words = Pattern("{side}.by_vp.in-words")
    agenda_achieved = Pattern("{side}.agenda_achieved")

    # Formulas for CP.
    starting_cp = Pattern("{side}.starting_cp")
    cp = Pattern("{side}.cp")
    overspent = Pattern("{side}.overspent")

    # Formulas for the Secondary Missions.
    deck_order = Pattern("{side}.deck")
    cards_in_deck = Pattern("{side}.in-deck")
    fixed_cards = Pattern("{side}.fixed")
    is_tactical = Pattern("{side}.tactical")
    has_drawn = Pattern("{side}.drawn")
    swaps = Pattern("{side}.swaps")


@dataclass(frozen=True)
class PageNames:
    """What one player has on one page, apart from their cards."""

    side: NumberOrVariable
    page: NumberOrVariable

    # Marks.
    command = Pattern("{side}.{page}.command")
    draw = Pattern("{side}.{page}.draw")
    gained = Pattern("{side}.{page}.gained")
    spent = Pattern("{side}.{page}.spent")
    other_primary = Pattern("{side}.{page}.primary")
    other_secondary = Pattern("{side}.{page}.secondary")
    # The player has still to say which card they drew from a real deck.
    asking = Pattern("{side}.{page}.asking")

    # Formulas.
    to_draw = Pattern("{side}.{page}.to-draw")
    to_draw_in_words = Pattern("{side}.{page}.to-draw-in-words")
    discards = Pattern("{side}.{page}.discards")


@dataclass(frozen=True)
class TallyNames:
    """Formulas for one player's Primary or Secondary VP on one page."""

    side: int
    kind: Literal["primary", "secondary"]
    page: int

    in_words = Pattern("{side}.{kind}.{page}")
    earned = Pattern("{side}.{kind}.{page}.earned")
    scored = Pattern("{side}.{kind}.{page}.scored")
    # The most that the caps let this page score.
    room = Pattern("{side}.{kind}.{page}.room")
    # The VP that no Fixed card earned.
    unfixed = Pattern("{side}.{kind}.{page}.unfixed")


@dataclass(frozen=True)
class CardNames:
    """One player's copy of a Secondary Mission, over the whole battle."""

    side: NumberOrVariable
    card: str

    # Marks. A `named` card came from a real deck.
    fixed = Pattern(f"{{side}}.{SET_UP_PAGE}.{{card}}.fixed")
    named = Pattern(f"{{side}}.{SET_UP_PAGE}.{{card}}.named")

    # Formulas. Each but the first gives a round, or 0.
    in_deck = Pattern("{side}.{card}.in-deck")
    first_scoring_round = Pattern("{card}.first-round")
    drawn_in = Pattern("{side}.{card}.drawn-in")
    scored_in = Pattern("{side}.{card}.scored-in")
    replaced_in = Pattern("{side}.{card}.replaced-in")
    left_hand_in = Pattern("{side}.{card}.left-in")


@dataclass(frozen=True)
class CardRoundNames:
    """One player's copy of a card, on one page."""

    side: NumberOrVariable
    page: NumberOrVariable
    card: str

    # Marks.
    drawn = Pattern("{side}.{page}.{card}.drawn")
    discarded = Pattern("{side}.{page}.{card}.discarded")
    swapped = Pattern("{side}.{page}.{card}.swapped")
    redrawn = Pattern("{side}.{page}.{card}.redrawn")
    # It was swapped or redrawn, and no card has replaced it yet.
    unreplaced = Pattern("{side}.{page}.{card}.unreplaced")

    # Formulas. The last two are a Fixed card's VP, before the caps and after them.
    in_hand = Pattern("{side}.{page}.{card}.in-hand")
    fixed_earned = Pattern("{side}.secondary.{page}.{card}")
    fixed_counted = Pattern("{side}.secondary.{page}.{card}.counted")

    # Groups of cells, of which only one is marked at a time.
    tactical_lines = Pattern("{side}.{page}.{card}")
    fates = Pattern("{side}.{page}.{card}.fate")

    def replacing(self, old_card: str) -> str:
        """The mark that says that this card was drawn to replace another."""
        return f"{self.side}.{self.page}.replacing-{old_card}.{self.card}"

    def line(self, line_id: str, *, fixed: bool = False, their_turn: bool = False) -> str:
        """A line that scores in either player's turn has a second cell, for `their_turn`."""
        fixed_part = "fixed-" if fixed else ""
        turn_part = "their-" if their_turn else ""
        return f"{self.side}.{self.page}.{self.card}.{fixed_part}{turn_part}{line_id}"

    def condition(self, earns: AgendaCard, condition_id: str) -> str:
        return f"{self.side}.{self.page}.{self.card}.{earns}-{condition_id}"
