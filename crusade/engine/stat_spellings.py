"""Typed characteristics, spelled as a datasheet prints them: a Save of `3` is `3+`."""

import re
from typing import NamedTuple

from warledger.core.stats import MELEE

# For a characteristic that a model or a weapon lacks, or that its own rule gives.
_NO_NUMBER = ("-", "*", "N/A")
_PLAIN_SIGNS = str.maketrans("−–—”“″", '---"""')


class Spelling(NamedTuple):
    # What may be typed, in capitals and without spaces.
    pattern: str
    # How it is printed, from the pattern's groups.
    form: str
    example: str


_NUMBER = Spelling(r"(\d{1,3})", r"\1", "4")
_ROLL = Spelling(r"([2-9]|1[0-2])\+?", r"\1+", "3+")
_DICE = Spelling(r"(\d{1,3}|\d{0,2}D[36](?:[+-]\d{1,2})?)", r"\1", "2 or D6+1")
_SPELLINGS = {
    "M": Spelling(r'((?:\d{1,3}|\d?D[36](?:\+\d{1,2})?)\+?)"?', r'\1"', '6"'),
    "T": _NUMBER,
    "Sv": _ROLL,
    "W": _NUMBER,
    "Ld": _ROLL._replace(example="6+"),
    "OC": _NUMBER,
    "range": Spelling(r'(\d{1,3})"?', r'\1"', '24" or Melee'),
    "A": _DICE,
    "skill": _ROLL._replace(example="3+ or N/A"),
    "S": _DICE,
    "AP": Spelling(r"-?([1-9])", r"-\1", "0 or -1"),
    "D": _DICE,
}
_INVULNERABLE = re.compile(r"([2-6])\+{0,2}\s*(ranged|melee|)")


def as_printed(characteristic: str, typed: str) -> str:
    """Raises ValueError, with what to type instead."""
    if characteristic == "invulnerable":
        return _invulnerable(typed)
    text = "".join(typed.upper().translate(_PLAIN_SIGNS).split()) or "-"
    if text in _NO_NUMBER or (characteristic, text) == ("AP", "0"):
        return text
    if (characteristic, text) == ("range", MELEE.upper()):
        return MELEE
    spelling = _SPELLINGS[characteristic]
    match = re.fullmatch(spelling.pattern, text, re.ASCII)
    if match is None:
        raise ValueError(f"write it like {spelling.example}")
    return match.expand(spelling.form)


def _invulnerable(typed: str) -> str:
    if typed in ("", "-"):
        return ""
    saves = []
    for part in typed.lower().split(",", maxsplit=1):
        match = _INVULNERABLE.fullmatch(part.strip())
        if match is None:
            raise ValueError("write it like 4+ or 5+ ranged")
        saves.append(match.expand(r"\1+ \2").strip())
    return ", ".join(saves)
