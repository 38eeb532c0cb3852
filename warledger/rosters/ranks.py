"""The Crusade rank that a list builder adds to a unit's name, as in `Overlord (Blooded)`."""

import re

_RANK = re.compile(
    r" ?[(\[](?P<rank>Battle.?ready|Blooded|Battle.?hardened|Heroic|Legendary)[)\]]", re.IGNORECASE
)


def rank_in(name: str) -> str:
    match = _RANK.search(name)
    return match["rank"] if match else ""


def without_rank(name: str) -> str:
    return _RANK.sub("", name).strip()
