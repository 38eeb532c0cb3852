"""The shape of the mission deck's Twists, Deployments and layouts, and of a battle's numbers."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from dominatus.engine.cards import DISPOSITIONS, Disposition, Rule
from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, by_id

LAYOUTS = ("A", "B", "C")


class Point(NamedTuple):
    """Inches across and down from the top left corner of the board."""

    x: float
    y: float


class Caps(Value):
    """The most VP that count."""

    a_round: int
    a_game: int


class Scoring(Value):
    primary: Caps
    secondary: Caps
    a_fixed_card: int
    fixed_cards: int
    tactical_draw: int
    battle_ready: int
    cp_a_command_phase: int
    other_cp_a_round: int
    cp_for_discarding: int
    cp_to_swap: int


class Twist(Rule):
    # The ids of the Primary Missions, one of which both players then share.
    shares: tuple[str, ...] = ()
    # Whether the players swap Primary Missions.
    swaps: bool = False

    @property
    def changes_primaries(self) -> bool:
        return self.swaps or bool(self.shares)


class Objectives(Value):
    home: Point
    expansion: Point
    central: Point


class Deployment(RuleEntry):
    edge: Literal["top", "left"]
    zone: tuple[Point, ...]
    clear_of_centre: int = 0
    territory_line: tuple[Point, Point]
    objectives: Objectives


class Layout(Value):
    deployment: str
    objectives: Objectives


class MissionDeck(Value):
    scoring: Scoring
    twists: tuple[Twist, ...]
    board: tuple[int, int]
    two_central_on: int
    deployments: tuple[Deployment, ...]
    # By `matchup`, and then by letter.
    layouts: dict[str, dict[str, Layout]]

    @cached_property
    def twist(self) -> dict[str, Twist]:
        return by_id(self.twists)

    @cached_property
    def deployment(self) -> dict[str, Deployment]:
        return by_id(self.deployments)

    @property
    def centre(self) -> Point:
        width, height = self.board
        return Point(width / 2, height / 2)

    @property
    def shareable(self) -> list[str]:
        return [mission_id for twist in self.twists for mission_id in twist.shares]

    def turned(self, point: Point) -> Point:
        """The Defender's counterpart of one of the Attacker's points."""
        width, height = self.board
        return Point(round(width - point.x, 2), round(height - point.y, 2))

    def placed(self, objectives: Objectives) -> Iterator[tuple[str, Point]]:
        """The kind and position of every objective on the board, in both halves."""
        for kind, point in objectives:
            yield kind, point
            if self.turned(point) != point:
                yield kind, self.turned(point)


def matchup(first: Disposition, second: Disposition) -> str:
    """The id of a pair of Force Dispositions, which is the same in either order."""
    return "-vs-".join(sorted((first, second), key=DISPOSITIONS.index))


@cache
def mission_deck() -> MissionDeck:
    return MissionDeck.model_validate(read_rules("dominatus", "battle", "battlefields"))
