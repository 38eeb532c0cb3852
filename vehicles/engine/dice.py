"""Pools of red and white dice, thrown at the table or by the app."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vehicles.engine.charts import NUMBERS
from warledger.core.facts import Refused

RED = "O"
MOST_DICE = 20
# Dice, then bonuses: OOo+1+P. A space stands for a plus, which turns into one in an address.
NOTATION = re.compile(
    rf"(?P<colours>[Oo]{{1,{MOST_DICE}}})"
    r"(?P<bonuses>(?:[+ ]+(?:[0-9]{1,2}|[Pp])){0,4})"
)
# A die is its faces.
Die = Sequence[int]
# Gives one of a die's faces at random.
RollDie = Callable[[Die], int]


@dataclass(frozen=True)
class Pool:
    colours: str = ""
    bonus: int = 0

    @classmethod
    def parse(cls, notation: str, field: str = "dice") -> "Pool":
        match = NOTATION.fullmatch(notation.strip())
        if match is None:
            message = (
                "Write dice as O for red and o for white, "
                f"up to {MOST_DICE}, then any bonus: OOo+1+P."
            )
            raise Refused.outright("bad-dice", message, field)
        terms = re.findall(r"\w+", match["bonuses"].upper())
        bonus = sum(NUMBERS.penetration if term == "P" else int(term) for term in terms)
        return cls(match["colours"], bonus)

    def __str__(self) -> str:
        if self.bonus:
            return f"{self.colours}+{self.bonus}"
        return self.colours or "no dice"

    def plus(self, bonus: int) -> "Pool":
        return replace(self, bonus=self.bonus + bonus)

    @property
    def dice(self) -> list[Die]:
        return [NUMBERS.dice[colour] for colour in self.colours]


@dataclass(frozen=True)
class Throw:
    pool: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.pool.bonus

    @property
    def fails(self) -> bool:
        """Whether enough dice show their highest face for a weapon to fail."""
        faces_and_dice = zip(self.faces, self.pool.dice, strict=True)
        highest_faces = sum(face == max(die) for face, die in faces_and_dice)
        return highest_faces >= NUMBERS.highest_faces_to_fail

    def __str__(self) -> str:
        faces = ", ".join(map(str, self.faces)) or "nothing"
        bonus = f", plus {self.pool.bonus}" if self.pool.bonus else ""
        return f"{self.pool} rolls {faces}{bonus}: {self.total}"


def typed_or_rolled(
    dice: Sequence[Die], typed: str, roll_die: RollDie, field: str = "rolled"
) -> list[int]:
    """A face for each die: as they were `typed` into `field`, or else as the app rolls them."""
    if not typed.strip():
        return [roll_die(die) for die in dice]
    digits = re.findall(r"[^\s,;+/]", typed)
    if len(digits) != len(dice):
        message = f"This roll takes {len(dice)} dice, and {len(digits)} were typed."
        raise Refused.outright("dice-count", message, field)
    for number, (digit, die) in enumerate(zip(digits, dice, strict=True), start=1):
        if digit not in map(str, die):
            message = (
                f"Die {number} shows {min(die)} to {max(die)}, not {digit}. Red dice come first."
            )
            raise Refused.outright("no-such-face", message, field)
    return [int(digit) for digit in digits]


def throw(pool: Pool, typed: str, roll_die: RollDie, field: str = "rolled") -> Throw:
    faces = typed_or_rolled(pool.dice, typed, roll_die, field)
    return Throw(pool, tuple(faces))
