"""One row of a spreadsheet as a unit and its opening balance."""

from typing import Any, NamedTuple
from uuid import uuid4

from crusade import limits
from crusade.engine import facts, paper
from crusade.engine.rules import Rules
from crusade.models import OrderOfBattle
from crusade.services import cards
from crusade.services.spreadsheets.rows import RowReader
from warledger import datasheets
from warledger.core.facts import Refused
from warledger.core.names import slugify

# Each column, and its field in `facts.CardOpened`.
TALLY_COLUMNS = {
    "XP": "xp",
    "Kills": "kills",
    "Battles": "battles_fought",
    "Survived": "battles_survived",
    "Marked": "times_marked",
}
# On one card. It is far above real play.
MOST_HONOURS_OR_SCARS = 20


class UnitFacts(NamedTuple):
    added: facts.UnitAdded
    balance: facts.CardOpened


def read_unit(
    rules: Rules, force: OrderOfBattle, name: str, row: RowReader, serving: list[str]
) -> UnitFacts | None:
    """None if the row cannot be priced, which is then among the report's errors."""
    enhancement = _enhancement(force.faction, row)
    profile = _profile(force.faction, name, enhancement, row, serving)
    if profile is None:
        return None
    added = facts.UnitAdded(
        id=uuid4(), force=force.pk, name=name, profile=profile, lore=row.prose("Lore")
    )
    return UnitFacts(added, _balance(rules, added, enhancement, row))


def _enhancement(faction: str, row: RowReader) -> facts.Enhancement | None:
    name = row.name("Enhancement")
    if not name:
        return None
    published = datasheets.find_enhancement(name, faction) or datasheets.Enhancement(name)
    points = row.number("Enhancement points", limits.POINTS)
    if points is None:
        points = published.points
    if points is None and not row.text("Points"):
        row.add_error(f"No price is known for {name}. Give its Enhancement points, or the Points.")
    return facts.Enhancement(name=name, points=points or 0, upgrade=published.upgrade)


def _profile(
    faction: str,
    name: str,
    enhancement: facts.Enhancement | None,
    row: RowReader,
    serving: list[str],
) -> facts.Profile | None:
    given = _given_details(row)
    datasheet = row.name("Datasheet") or name
    try:
        profile = cards.profile_for(faction, datasheet, serving, **given)
    except Refused as refusal:
        # Points that make no sense have an error of their own.
        if not row.text("Points"):
            row.add_error(str(refusal))
        return None
    if not profile.keywords:
        row.add_note(f"no datasheet is called {datasheet}, so {name} has no keywords.")

    extra = enhancement.points if enhancement else 0
    if "points" not in given:
        plus = f", and {extra} more for its Enhancement" if extra else ""
        row.add_note(f"{name} has no Points, so it costs its datasheet’s {profile.points}{plus}.")
        return profile.model_copy(update={"points": profile.points + extra})
    if extra > profile.points:
        row.add_error(f"Points is {profile.points}, and must include the Enhancement’s {extra}.")
    return profile


def _given_details(row: RowReader) -> dict[str, Any]:
    """The fields of a profile that the row fills in. The datasheet gives the others."""
    details = {
        "points": row.number("Points", limits.POINTS),
        "models": row.number("Models", limits.MODELS, least=1),
        "max_models": row.number("Largest size", limits.MODELS, least=1),
        "outside_progression": row.is_yes("No progression") or None,
        "keywords": row.names("Keywords") or None,
        "faction_keywords": row.names("Faction keywords") or None,
        "weapons": row.names("Weapons") or None,
        "wargear": row.names("Wargear") or None,
    }
    return {field: value for field, value in details.items() if value is not None}


def _balance(
    rules: Rules, added: facts.UnitAdded, enhancement: facts.Enhancement | None, row: RowReader
) -> facts.CardOpened:
    held = _honours_and_abilities(rules, row)
    honours = [honour for honour in held if paper.takes_slot(rules, honour)]
    abilities = [honour for honour in held if not paper.takes_slot(rules, honour)]
    tallies: dict[str, Any] = {
        field: row.number(column) or 0 for column, field in TALLY_COLUMNS.items()
    }

    owed = row.number("Honours to choose")
    earned = rules.experience.ranks_gained(tallies["xp"])
    for_ranks = sum(paper.uses_a_rank(rules, honour) for honour in held)
    used = for_ranks + 1 if enhancement else for_ranks
    if owed is None and earned > used:
        row.add_note(
            f"{added.name} has {for_ranks} of the {earned} honours that its "
            "rank earns. None is owed unless “Honours to choose” says so."
        )

    counts = row.counters("Counters", rules)
    return facts.CardOpened(
        id=uuid4(),
        force=added.force,
        card=added.id,
        honours=tuple(honours),
        abilities=tuple(abilities),
        scars=_scars(rules, row),
        pending_honours=owed or 0,
        veteran=any(tallies.values()) or bool(honours),
        enhancement=enhancement,
        legendary_veterans=row.is_yes("Legendary Veterans"),
        counters={counter.id: count for counter, count in counts if counter.on == "unit"},
        **tallies,
    )


def _honours_and_abilities(rules: Rules, row: RowReader) -> list[facts.HeldHonour]:
    names = paper.rejoin(rules, row.names("Honours", MOST_HONOURS_OR_SCARS))
    honours = [paper.honour_named(rules, name, uuid4()) for name in names if name != "0"]
    for honour in honours:
        if honour.name.isdigit():
            row.add_error(
                f"Honours is {honour.name}: give their names, so that their points are known."
            )
        elif not honour.slugs and honour.crusade_points is None:
            row.add_note(f"“{honour.name}” is not in the rules, so it counts as a trait.")
    return honours


def _scars(rules: Rules, row: RowReader) -> tuple[str | facts.HeldScar, ...]:
    """A name that the rules lack is an error, being more often a slip than the club's own scar."""
    names = [name for name in row.names("Scars", MOST_HONOURS_OR_SCARS) if name != "0"]
    scars = tuple(paper.scar_named(rules, name) for name in names)
    for scar in scars:
        if isinstance(scar, facts.HeldScar) and scar.crusade_points is None:
            usual_points = rules.out_of_action.scar_crusade_points
            row.add_error(
                f"No scar is called “{slugify(scar.name)}”. "
                f"To keep one that the rules lack, write “{scar.name} [scar {usual_points:+}]”."
            )
    return scars
