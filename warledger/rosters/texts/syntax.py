"""Prices, counts and series of wargear, which the list builders write much alike."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from warledger.rosters.lines import Line

_NUMBER = r"\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,9}"
_POINTS = re.compile(rf"(?<![\d.-])({_NUMBER})(?:\.0)? ?(pts?|points?)\b", re.IGNORECASE)
_COSTS = re.compile(r"[(\[](\+? ?-?\d[^()\[\]]{0,150})[)\]]")
_TAG = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_COUNT = re.compile(r"([1-9]\d{0,8}) ?[x×] (.+)")
# Brackets that belong to a name come first, so that they are taken whole.
_PIECE = re.compile(
    r"\[[^\[\]]*\]|\((?:Aura|Psychic|Upgrade|\+? ?\d+ ?(?:pts?|points?))\)|[^,()\[]+|.",
    re.IGNORECASE,
)
_DEEPEST = 4


@dataclass(frozen=True)
class Priced:
    """A name, its price in brackets, and whatever follows."""

    name: str
    points: int
    rest: str
    added: bool  # written `+20 pts`
    abbreviated: bool  # written `pts`, which the official app never does


def points_in(text: str) -> int | None:
    match = _POINTS.search(text)
    return _number(match[1]) if match else None


def priced(text: str) -> Priced | None:
    for costs in _COSTS.finditer(text):
        if match := _POINTS.search(costs[1]):
            return Priced(
                name=text[: costs.start()].strip(),
                points=_number(match[1]),
                rest=text[costs.end() :].strip(),
                added=costs[1].startswith("+"),
                abbreviated=match[2].lower().startswith("pt"),
            )
    return None


def mostly_abbreviated(lines: Iterable[Line]) -> bool:
    prices = list(filter(None, (priced(line.text) for line in lines)))
    return sum(price.abbreviated for price in prices) * 2 >= len(prices)


def without_costs(text: str) -> str:
    return " ".join(_COSTS.sub("", text).split()).replace(" :", ":")


def plain_dashes(text: str) -> str:
    """Word processors lengthen the dashes between the parts of a title."""
    return text.replace(" – ", " - ").replace(" — ", " - ")


def without_tags(text: str) -> str:
    return _TAG.sub("", text).strip()


def counted(text: str) -> tuple[int | None, str]:
    match = _COUNT.fullmatch(text)
    return (int(match[1]), match[2]) if match else (None, text)


def series(text: str) -> Iterator[tuple[int, str]]:
    """Each thing with its count: `2x Drone (Pod), Fist` is two Drones, two Pods and a Fist."""
    holders = [1]
    name = ""
    for piece in (*_PIECE.findall(text), ","):
        if piece not in ("(", ")", ","):
            name += piece
            continue
        count, name = counted(name.strip())
        total = holders[-1] * (count or 1)
        if name:
            yield total, name
        if piece == "(" and len(holders) < _DEEPEST:
            holders.append(total)
        elif piece == ")" and len(holders) > 1:
            holders.pop()
        name = ""


def _number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))
