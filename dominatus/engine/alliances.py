"""Sharing the players among the Alliances."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from dominatus.engine.cards import ALLIANCES, Alliance, deck
from warledger.core.names import slugify

PlayerKey = TypeVar("PlayerKey", bound=Hashable)


def propose(factions: Mapping[PlayerKey, str], count: int) -> dict[PlayerKey, Alliance]:
    """Alliances within one player of each other in size, and by faction as far as that allows."""
    alliances = ALLIANCES[:count]
    suited = {player: _suited_to(faction, alliances) for player, faction in factions.items()}
    vacancies = _sizes(alliances, list(suited.values()))

    proposal: dict[PlayerKey, Alliance] = {}
    for player, alliance in suited.items():
        if alliance and vacancies[alliance]:
            proposal[player] = alliance
            vacancies[alliance] -= 1
    for player in factions:
        if player not in proposal:
            emptiest = max(vacancies, key=lambda alliance: vacancies[alliance])
            proposal[player] = emptiest
            vacancies[emptiest] -= 1
    return proposal


def _suited_to(faction: str, alliances: Sequence[Alliance]) -> Alliance | None:
    slug = slugify(faction)
    if not slug:
        return None
    suited: Alliance = "raiders"
    for alliance, words in deck().suits.items():
        # With the hyphens, "ork" matches only at the start of a word.
        if any(f"-{word}" in f"-{slug}" for word in words):
            suited = alliance
            break
    return suited if suited in alliances else "oppressors"


def _sizes(alliances: Sequence[Alliance], suited: Sequence[Alliance | None]) -> dict[Alliance, int]:
    """Even shares of the players. Any left over go to the Alliances that suit the most."""
    demand = Counter(suited)
    by_demand = sorted(alliances, key=lambda alliance: -demand[alliance])
    share, left_over = divmod(len(suited), len(alliances))
    sizes = dict.fromkeys(by_demand, share)
    for alliance in by_demand[:left_over]:
        sizes[alliance] += 1
    return sizes
