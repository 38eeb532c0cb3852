"""Pools of red and white dice, thrown at the table or by the app."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vehicles.engine.charts import NUMBERS
from warledger.core.facts import Refused

MOST_DICE = 20
NOTATION = re.compile(rf"([Oo]{{1,{MOST_DICE}}})((?:[+ ]+(?:[0-9]{{1,2}}|[Pp])){{0,4}})")
Faces = Sequence[int]
# Gives one of a die's faces at random.
Shake = Callable[[Faces], int]


@dataclass(frozen=True)
class Pool:
    colours: str = ""
    bonus: int = 0

    @classmethod
    def of(cls, notation: str, field: str = "dice") -> "Pool":
        """A space stands for a plus, because that is what a plus in an address turns into."""
        if not (match := NOTATION.fullmatch(notation.strip())):
            message = (
                "Write dice as O for red and o for white, "
                f"up to {MOST_DICE}, then any bonus: OOo+1+P."
            )
            raise Refused.outright("bad-dice", message, field)
        bonuses = re.findall(r"\w+", match[2].upper())
        return cls(
            match[1], sum(NUMBERS.penetration if one == "P" else int(one) for one in bonuses)
        )

    def __str__(self) -> str:
        return self.colours + (f"+{self.bonus}" if self.bonus else "") or "no dice"

    def plus(self, bonus: int) -> "Pool":
        return replace(self, bonus=self.bonus + bonus)

    @property
    def dice(self) -> list[Faces]:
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
        highest = sum(
            face == max(die) for face, die in zip(self.faces, self.pool.dice, strict=True)
        )
        return highest >= NUMBERS.highest_faces_to_fail

    def __str__(self) -> str:
        bonus = f", plus {self.pool.bonus}" if self.pool.bonus else ""
        return (
            f"{self.pool} rolls {', '.join(map(str, self.faces)) or 'nothing'}{bonus}: {self.total}"
        )


def faces_of(dice: Sequence[Faces], typed: str, shake: Shake, field: str = "rolled") -> list[int]:
    """The dice as they were `typed`, or else as the app rolls them."""
    if not typed.strip():
        return list(map(shake, dice))
    marks = re.findall(r"[^\s,;+/]", typed)
    if len(marks) != len(dice):
        message = f"This roll takes {len(dice)} dice, and {len(marks)} were typed."
        raise Refused.outright("dice-count", message, field)
    for number, (mark, die) in enumerate(zip(marks, dice, strict=True), 1):
        if mark not in map(str, die):
            message = (
                f"Die {number} shows {min(die)} to {max(die)}, not {mark}. Red dice come first."
            )
            raise Refused.outright("no-such-face", message, field)
    return list(map(int, marks))


def throw(pool: Pool, typed: str, shake: Shake, field: str = "rolled") -> Throw:
    return Throw(pool, tuple(faces_of(pool.dice, typed, shake, field)))
