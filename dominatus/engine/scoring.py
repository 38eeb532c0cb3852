"""What a score sheet adds up to."""

from collections import Counter
from dataclasses import dataclass

from dominatus.engine import lines
from dominatus.engine.battlefields import Caps, mission_deck
from dominatus.engine.cards import Agenda, Numbers
from dominatus.engine.facts import Result
from dominatus.engine.lines import AFTER, BEFORE, ROUNDS
from dominatus.engine.missions import Setup
from dominatus.engine.sheet import Column, columns
from warledger.taps import Marks


@dataclass(frozen=True)
class Tally:
    """One round's VP: those that count, and those earned before any cap."""

    scored: int
    earned: int


@dataclass(frozen=True)
class Score:
    primary_by_round: dict[int, Tally]
    secondary_by_round: dict[int, Tally]
    battle_ready: int
    other: int
    cp: int
    by_vp: bool
    agenda_achieved: int

    @property
    def primary(self) -> int:
        return _sum(self.primary_by_round)

    @property
    def secondary(self) -> int:
        return _sum(self.secondary_by_round)

    @property
    def total(self) -> int:
        return max(0, self.primary + self.secondary + self.battle_ready + self.other)


def scores(setup: Setup, marks: Marks, numbers: Numbers) -> list[Score]:
    one, other = columns(setup, marks)
    return [_score(one, other, numbers), _score(other, one, numbers)]


def result(own: Score, theirs: Score) -> Result:
    return "draw" if own.total == theirs.total else "win" if own.total > theirs.total else "loss"


def _score(own: Column, theirs: Column, numbers: Numbers) -> Score:
    primary = _primary(own)
    by_vp = isinstance(own.mission, Agenda) and _sum(primary) >= numbers.agenda_vp
    first, second = (
        any(own.marks.get(cell.name) for cell in own.conditions(card))
        for card in ("first", "second")
    )
    return Score(
        primary_by_round=primary,
        secondary_by_round=_secondary(own),
        battle_ready=own.marked(BEFORE, "ready") * mission_deck().scoring.battle_ready,
        other=own.marked(AFTER, "other"),
        cp=_command_points(own, theirs),
        by_vp=by_vp,
        agenda_achieved=(first or by_vp) + second,
    )


def _sum(tallies: dict[int, Tally]) -> int:
    return sum(tally.scored for tally in tallies.values())


def _room(caps: Caps, page: int, so_far: dict[int, Tally]) -> int:
    """VP at the end of the battle belong to no round, so only the game's cap holds them."""
    left = caps.a_game - _sum(so_far)
    return left if page == AFTER else min(left, caps.a_round)


def _primary(own: Column) -> dict[int, Tally]:
    tallies: dict[int, Tally] = {}
    for page in (*ROUNDS, AFTER):
        on_the_card = sum(cell.vp(own.marks) for cell in own.primary(page))
        earned = max(0, on_the_card + own.marked(page, "primary"))
        tallies[page] = Tally(
            min(earned, _room(mission_deck().scoring.primary, page, tallies)), earned
        )
    return tallies


def _secondary(own: Column) -> dict[int, Tally]:
    rules, fixed, held = mission_deck().scoring, own.hand.fixed, own.hand.tactical
    tallies: dict[int, Tally] = {}
    from_card: Counter[str] = Counter()
    for page in ROUNDS:
        room = _room(rules.secondary, page, tallies)
        tactical = (lines.of_tactical(own.side, page, one.card.slug) for one in held)
        scored = earned = own.marked(page, "secondary") + sum(
            cell.vp(own.marks) for cells in tactical for cell in cells
        )
        for card in fixed:
            vp = sum(cell.vp(own.marks) for cell in lines.of_fixed(own.side, page, card.slug))
            counted = max(0, min(vp, rules.a_fixed_card - from_card[card.slug], room - scored))
            from_card[card.slug] += counted
            scored, earned = scored + counted, earned + vp
        tallies[page] = Tally(max(0, min(scored, room)), max(0, earned))
    return tallies


def _command_points(own: Column, theirs: Column) -> int:
    rules, discards = mission_deck().scoring, own.hand.rounds_with("discarded")
    cp = own.setup.sides[own.side].starting_cp + own.marked(BEFORE, "cp")
    for page in ROUNDS:
        phases = own.marked(page, "command") + theirs.marked(page, "command")
        gained = own.marked(page, "gained") + rules.cp_for_discarding * (page in discards)
        cp += phases * rules.cp_a_command_phase + min(gained, rules.other_cp_a_round)
        cp -= own.marked(page, "spent")
    return cp - rules.cp_to_swap * len(own.hand.rounds_with("swapped"))
