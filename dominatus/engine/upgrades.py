"""Which Upgrades a player may give to which units, for one battle."""

from collections.abc import Collection, Iterator, Sequence

from dominatus.engine.cards import Location, Numbers, deck
from dominatus.engine.facts import Given
from warledger.core.facts import Problem, Refused


def most_allowed(numbers: Numbers, location: Location | None) -> int:
    return numbers.upgrades_a_battle + (location.extra_upgrades if location else 0)


def require_allowed(upgrades: Sequence[Given], stash: Collection[str], most: int) -> None:
    problems = list(_problems_together(upgrades, most))
    for given in upgrades:
        problems += _problems_with_one(given, stash)
    if problems:
        raise Refused(problems)


def _problems_together(upgrades: Sequence[Given], most: int) -> Iterator[Problem]:
    if len(upgrades) > most:
        yield Problem("too-many-upgrades", f"At most {most} Upgrades can be given out here.")
    if len({given.unit.casefold() for given in upgrades}) < len(upgrades):
        yield Problem("one-upgrade-a-unit", "Each Upgrade goes to a different unit.")
    if len({given.card for given in upgrades}) < len(upgrades):
        yield Problem("duplicate-card", "Each Upgrade can be given once.")
    if sum("WARLORD" in given.keywords for given in upgrades) > 1:
        yield Problem("one-warlord", "An army has one WARLORD.")


def _problems_with_one(given: Given, stash: Collection[str]) -> Iterator[Problem]:
    card = deck().upgrade[given.card]
    barred = [keyword for keyword in card.not_for if keyword in given.keywords]
    if card.id not in stash:
        yield Problem("not-held", f"{card.name} is not in the stash.")
    elif card.kept_back:
        yield Problem("not-for-a-unit", f"{card.name} cannot be given to a unit.")
    elif "CHARACTER" not in given.keywords:
        message = f"{card.name} needs a CHARACTER, and {given.unit} is not one."
        yield Problem("not-eligible", message)
    elif barred:
        yield Problem("not-eligible", f"{card.name} is not for an {barred[0]}.")
