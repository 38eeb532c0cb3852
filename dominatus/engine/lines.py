"""A card's scoring lines as the cells of one round of a score sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import MOMENTS, Line, deck
from warledger.core.formulas import Action, Formula, either, least, most, put, times, when
from warledger.core.taps import MOST_IN_A_CELL, Cell

ROUNDS = range(1, mission_deck().scoring.rounds + 1)
# The sheet's first and last pages are numbered like rounds.
BEFORE, AFTER = 0, ROUNDS.stop
PAGES = range(BEFORE, AFTER + 1)


@dataclass(frozen=True, kw_only=True)
class ScoringCell(Cell):
    line: Line
    # The cell that a `plus` line needs.
    above: "ScoringCell | None" = None

    @property
    def vp(self) -> Formula:
        earned = times(self.name, self.line.vp)
        return least(earned, self.line.cap) if self.line.cap else earned

    @property
    def counts_those_above(self) -> bool:
        return self.above is not None and self.line.each and self.above.line.each


def offered(line: Line, page: int) -> bool:
    return page == AFTER if line.when == "battle" else page in (line.rounds or ROUNDS)


@cache
def of_mission(side: int, page: int, slug: str) -> list[ScoringCell]:
    mission = deck().mission.get(slug)
    return _each_turn(f"{side}.{page}.{slug}.", mission.lines if mission else (), page)


@cache
def of_fixed(side: int, page: int, slug: str) -> list[ScoringCell]:
    return _each_turn(f"{side}.{page}.{slug}.fixed-", deck().secondary[slug].fixed, page)


@cache
def of_tactical(side: int, page: int, slug: str) -> list[ScoringCell]:
    """Scoring the card discards it, so it scores once, by one of its lines."""
    card = f"{side}.{page}.{slug}"
    return _cells(f"{card}.", deck().secondary[slug].lines, page, group=card)


def of_conditions(side: int, slug: str, card: str) -> list[Cell]:
    """Those of an Agenda's `first` or `second` Agenda Achieved card."""
    if (agenda := deck().agenda.get(slug)) is None:
        return []
    texts = agenda.achieved_by if card == "first" else agenda.second_card
    prefix = f"{side}.{AFTER}.{slug}.{card}"
    return [Cell(name=f"{prefix}-{entry.id}", label=entry.text) for entry in texts]


def _each_turn(prefix: str, lines: Sequence[Line], page: int) -> list[ScoringCell]:
    def ending(turn: str) -> list[Line]:
        return [
            line.model_copy(update={"when": turn}) if line.when == "any-turn" else line
            for line in lines
        ]

    theirs = _cells(f"{prefix}their-", ending("their-turn"), page)
    twice = {f"{prefix}their-{n}" for n, line in enumerate(lines, 1) if line.when == "any-turn"}
    cells = _cells(prefix, ending("turn"), page) + [cell for cell in theirs if cell.name in twice]
    # In the order of play, with the Command phase first.
    return sorted(
        cells, key=lambda cell: (cell.line.when == "round", "command" not in cell.line.when)
    )


def _cells(prefix: str, lines: Sequence[Line], page: int, group: str = "") -> list[ScoringCell]:
    cells: list[ScoringCell] = []
    for number, line in enumerate(lines, 1):
        if not offered(line, page):
            continue
        name, above = f"{prefix}{number}", cells[-1] if line.link == "plus" else None
        rivals = group or (cells[-1].group if line.link == "or" else name)
        cells.append(
            ScoringCell(
                name=name,
                label=line.text,
                note=_moment(line, page),
                most=MOST_IN_A_CELL if line.each else 1,
                group="" if above else rivals,
                worth=line.vp,
                line=line,
                above=above,
            )
        )
    return [replace(cell, after=_keeping_true(cell, cells)) for cell in cells]


def _moment(line: Line, page: int) -> str:
    last = page == ROUNDS[-1]
    if line.when == "command-or-last-turn":
        return MOMENTS["turn" if last else "command"]
    if line.when == "their-turn-or-end" and not last:
        return MOMENTS["their-turn"]
    return MOMENTS[line.when]


def _keeping_true(cell: ScoringCell, card: Sequence[ScoringCell]) -> list[Action]:
    """What keeps a card's either-or and cumulative lines true to one that has just changed."""
    if marked := list(_once_marked(cell, card)):
        return [when(cell.name, *marked), *_holding_down(cell, card)]
    return list(_holding_down(cell, card))


def _once_marked(cell: ScoringCell, card: Sequence[ScoringCell]) -> Iterator[Action]:
    """A `plus` line raises the one above it, and any other clears its rivals."""
    if above := cell.above:
        needed = cell.name if cell.counts_those_above else 1
        yield put(above.name, most(above.name, needed))
        yield from _once_marked(above, card)
    for rival in card:
        if cell.group and rival.group == cell.group and rival.name != cell.name:
            yield put(rival.name, 0)
            yield from _holding_down(rival, card)


def _holding_down(cell: ScoringCell, card: Sequence[ScoringCell]) -> Iterator[Action]:
    """A `plus` line cannot count more than the one above it allows."""
    for plus in card:
        if plus.above and plus.above.name == cell.name:
            allowed = cell.name if plus.counts_those_above else either(cell.name, plus.most, 0)
            yield put(plus.name, least(plus.name, allowed))
            yield from _holding_down(plus, card)
