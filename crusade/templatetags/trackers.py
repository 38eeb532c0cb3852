"""Draws the counters and trackers of a force or a unit from its row, with no fold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import template

from crusade.engine import eligibility, facts, tracker_values
from crusade.engine.state import Card, Force, Occasion
from crusade.engine.tables import NOT_SET, Counter, Kept, Record, Stage, Tracked, Tracker
from crusade.engine.tracker_values import UnitNames
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.packs import catalogue

register = template.Library()

# More pips than this are drawn as a track.
MOST_PIPS = 12
# A track with no end runs on this far past its last stage, as a share of that.
OVERRUN = 1.2


class Mark(NamedTuple):
    stage: Stage
    x: str
    passed: bool


@dataclass(frozen=True)
class Gauge:
    """A counter, as it is drawn."""

    counter: Counter
    value: int
    # Its target, or else its highest value.
    goal: int | None

    @property
    def drawn_as(self) -> str:
        if self.counter.drawn_as == "pips" and 0 < (self.goal or self.value) <= MOST_PIPS:
            return "pips"
        has_a_scale = self.goal or self.counter.stages
        is_a_track = self.counter.drawn_as != "number" or self.counter.target or self.counter.stages
        return "track" if has_a_scale and is_a_track else "number"

    @property
    def pips(self) -> list[bool]:
        return [pip < self.value for pip in range(self.goal or self.value)]

    @property
    def stage(self) -> Stage | None:
        return self.counter.stage_at(self.value)

    @property
    def filled(self) -> str:
        return self._x(self.value)

    @property
    def marks(self) -> list[Mark]:
        stages = [stage for stage in self.counter.stages if stage.at > self.counter.least]
        return [Mark(stage, self._x(stage.at), self.value >= stage.at) for stage in stages]

    def _x(self, value: int) -> str:
        last_stage = max((stage.at for stage in self.counter.stages), default=0)
        end = self.goal or max(last_stage * OVERRUN, self.value, 1)
        share = (value - self.counter.least) / max(end - self.counter.least, 1)
        return f"{min(share, 1):.1%}"


class Tile(NamedTuple):
    """An option or a record."""

    name: str
    effect: str
    held: bool
    # Where it stands on a track.
    x: str = ""
    # A record's columns, in words.
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Board:
    """A tracker, as it is drawn."""

    tracker: Tracker
    value: Tracked
    units: UnitNames

    @property
    def drawn_as(self) -> str:
        if self.tracker.kind in ("flag", "unit"):
            return "words"
        if self.tracker.kind == "records":
            if self.tracker.drawn_as == "grid":
                return "cards"
            return "table" if self.tracker.columns else "list"
        return self.tracker.drawn_as

    @property
    def words(self) -> str:
        return tracker_values.in_words(self.tracker, self.value, self.units)

    @property
    def tiles(self) -> list[Tile]:
        tiles = [
            Tile(
                record.name, self._unit_of(record), held=True, details=tuple(self._details(record))
            )
            for record in self.value.records
        ]
        for place, option in enumerate(self.tracker.options):
            middle = (place + 0.5) / len(self.tracker.options)
            held = option.id in self.value.options
            tiles.append(Tile(option.name, option.effect, held, f"{middle:.1%}"))
        return tiles

    @property
    def held(self) -> list[Tile]:
        return [tile for tile in self.tiles if tile.held]

    @property
    def others(self) -> list[Tile]:
        """Those that are not held, and have something to read."""
        return [tile for tile in self.tiles if tile.effect and not tile.held]

    @property
    def grid(self) -> list[list[Tile | None]]:
        tiles: list[Tile | None] = [*self.tiles]
        across = self.tracker.across or 1
        tiles += [None] * (-len(tiles) % across)
        return [tiles[start : start + across] for start in range(0, len(tiles), across)]

    @property
    def table(self) -> Iterator[tuple[Record, str, list[str]]]:
        """Each record, with the name of its unit and its cells."""
        for record in self.value.records:
            columns = self.tracker.columns
            cells = [tracker_values.cell_in_words(column, record) for column in columns]
            yield record, self._unit_of(record), cells

    def _unit_of(self, record: Record) -> str:
        """Empty for a record that is named after its unit."""
        name = self.units.get(record.unit, "") if record.unit else ""
        return "" if name == record.name else name

    def _details(self, record: Record) -> Iterator[str]:
        """Without the flags and choices that are not set."""
        for column in self.tracker.columns:
            if column.kind == "flag":
                if record.flag(column.id):
                    yield column.name
            elif column.kind == "number" or record.option(column.id):
                yield f"{column.name}: {tracker_values.cell_in_words(column, record)}"


@dataclass(frozen=True)
class Picture:
    # Each is a row's JSON, with the name of its `unit`.
    perks: list[dict[str, Any]]
    # Whether the rules keep anything at all on such a holder.
    can_be_set: bool
    outlook: list[str] = field(default_factory=list)
    numbers: list[Gauge] = field(default_factory=list)
    # The names of the plain numbers that are 0, which share one line.
    at_zero: list[str] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    # Tracks and grids with nothing held, which are folded.
    empty_boards: list[Board] = field(default_factory=list)
    # The name and value of each minor one that is set.
    bookkeeping: list[tuple[str, object]] = field(default_factory=list)

    @property
    def lead(self) -> Gauge | None:
        return next(iter(self.gauges + self.numbers), None)

    def add_counter(self, gauge: Gauge) -> None:
        if gauge.drawn_as != "number":
            self.gauges.append(gauge)
        elif gauge.value:
            self.numbers.append(gauge)
        else:
            self.at_zero.append(gauge.counter.name)


@register.simple_tag
def picture_of(force_row: OrderOfBattle, card_row: CrusadeCard | None = None) -> Picture | None:
    """That of a card, or else of the force."""
    rules = force_row.rules
    kept_on = "unit" if card_row else "force"
    counters = [counter for counter in rules.counters if counter.on == kept_on]
    trackers = [tracker for tracker in rules.trackers if tracker.on == kept_on]
    perks = _perks(force_row, card_row)
    if not (counters or trackers or perks):
        return None

    force = _force_from(force_row)
    card = _card_from(card_row, force) if card_row else None
    holder = card or force

    def applies(kept: Kept) -> bool:
        return not kept.minor and eligibility.allows(force, kept.needs, card)

    picture = Picture(perks, can_be_set=bool(counters or trackers))
    for counter in counters:
        value = holder.counters.get(counter.id, 0)
        goal = holder.counters.get(counter.target) if counter.target else counter.most
        gauge = Gauge(counter, value, goal)
        if counter.minor and value:
            picture.bookkeeping.append((counter.name, value))
        elif value or applies(counter):
            picture.add_counter(gauge)
    for tracker in sorted(trackers, key=lambda tracker: tracker.for_a_battle):
        held = holder.trackers.get(tracker.id, NOT_SET)
        board = Board(tracker, held, _units_named(held, force_row))
        is_set = tracker.id in holder.trackers
        shows_every_option = tracker.options and tracker.drawn_as != "list"
        if tracker.minor and is_set:
            picture.bookkeeping.append((tracker.name, board.words))
        elif is_set:
            picture.boards.append(board)
        elif shows_every_option and applies(tracker):
            picture.empty_boards.append(board)
    if card is None:
        picture.outlook.extend(_outlook(force))
    return picture


@register.filter
def tracked_in_brief(card: CrusadeCard) -> list[str]:
    """A unit's gained keywords, and those of its counters and trackers that are set."""
    rules = card.force.rules
    brief = gained_keywords(card)
    for counter_id, value in card.counters.items():
        counter = rules.counter.get(counter_id)
        if counter and value and not counter.minor:
            brief.append(f"{counter.name}: {value}")
    for tracker_id, held in tracker_values.from_row(card.trackers).items():
        tracker = rules.tracker.get(tracker_id)
        if tracker and not tracker.minor:
            words = tracker_values.in_words(tracker, held, _units_named(held, card.force))
            brief.append(tracker.name if tracker.kind == "flag" else f"{tracker.name}: {words}")
    return brief


@register.filter
def gained_keywords(card: CrusadeCard) -> list[str]:
    changes = card.keyword_changes
    return [keyword for keyword in changes if changes[keyword] and keyword not in card.keywords]


@register.filter
def keywords_in_play(card: CrusadeCard) -> list[str]:
    kept = [keyword for keyword in card.keywords if card.keyword_changes.get(keyword, True)]
    return kept + gained_keywords(card)


def _outlook(force: Force) -> Iterator[str]:
    """The codex's sentences and then the book's, each with its full stop."""
    if not force.rules.systems:
        return
    for system in reversed(catalogue.systems_in(force.rules)):
        for sentences in system.outlooks:
            for sentence in sentences(force):
                yield sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."


def _perks(force: OrderOfBattle, card: CrusadeCard | None) -> list[dict[str, Any]]:
    if card:
        return [perk | {"unit": ""} for perk in force.perks if perk["card"] == str(card.pk)]
    names = {str(unit.pk): unit.name for unit in force.all_cards}
    return [perk | {"unit": names.get(perk["card"], "")} for perk in force.perks]


def _units_named(held: Tracked, force: OrderOfBattle) -> UnitNames:
    """Most trackers name none, which saves a card's page from reading the other cards."""
    named = {held.unit, *(record.unit for record in held.records)} - {None}
    if not named:
        return {}
    return {card.pk: card.name for card in force.all_cards if card.pk in named}


def _force_from(row: OrderOfBattle) -> Force:
    """With only what an entry's `needs` and a system's outlook read."""
    return Force(
        row.pk,
        row.rules,
        Occasion(row.pk, ""),
        faction=row.faction,
        counters=row.counters,
        trackers=tracker_values.from_row(row.trackers),
    )


def _card_from(row: CrusadeCard, force: Force) -> Card:
    profile = facts.Profile(
        datasheet=row.datasheet,
        points=row.points,
        keywords=row.keywords,
        faction_keywords=row.faction_keywords,
    )
    return Card(
        row.pk,
        row.name,
        profile,
        force.rules,
        xp=row.xp,
        counters=row.counters,
        trackers=tracker_values.from_row(row.trackers),
        keyword_changes=row.keyword_changes,
    )
