"""What is probably a slip of the finger in a battle's header. Its author may insist on it."""

from collections.abc import Iterator
from datetime import date, timedelta

from crusade.engine import facts
from warledger.core.facts import Problem

# The field by which an author insists.
INSIST = "insist"
# Somewhere it is already tomorrow.
LATEST_FOUGHT = timedelta(days=1)
LATEST_PLANNED = timedelta(days=365)
EARLIEST = timedelta(days=3650)


def about_battle(header: facts.BattleFought, today: date) -> list[Problem]:
    return [*about_score(header), *about_date(header.played_on, today, LATEST_FOUGHT)]


def about_score(header: facts.BattleFought) -> Iterator[Problem]:
    """Some missions are not won on Victory Points, so this is never more than a doubt."""
    for side in header.sides:
        scores = [other.victory_points for other in header.opponents_of(side)]
        best_opposing = max((score for score in scores if score is not None), default=None)
        if side.victory_points is None or best_opposing is None or side.result == "loss":
            continue
        drew_ahead = side.result == "draw" and side.victory_points > best_opposing
        if side.victory_points < best_opposing or drew_ahead:
            verb = "won" if side.result == "win" else "drew"
            score = f"{side.victory_points} VP to {best_opposing}"
            yield _doubt("result-against-score", f"{side.name} {verb} with {score}. Is that right?")
            return


def about_date(day: date, today: date, latest: timedelta) -> Iterator[Problem]:
    if not today - EARLIEST <= day <= today + latest:
        when = "is in the future" if day > today else "is over ten years ago"
        yield _doubt("unlikely-date", f"{day.day} {day:%B} {day.year} {when}. Is that right?")


def _doubt(rule: str, message: str) -> Problem:
    return Problem(rule, message, field=INSIST)
