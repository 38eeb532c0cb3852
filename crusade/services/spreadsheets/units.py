"""One row of a spreadsheet as a unit and its opening balance."""

from typing import Any
from uuid import uuid4

from crusade import limits
from crusade.engine import facts, paper
from crusade.engine.rules import Rules
from crusade.models import OrderOfBattle
from crusade.services import cards
from crusade.services.spreadsheets.columns import Cells
from warledger import datasheets
from warledger.core.facts import Refused
from warledger.core.names import slugify

TALLIES = dict(zip(("XP", "Kills", "Battles", "Survived", "Marked"), facts.TALLIES, strict=True))
# Of honours, and of scars. It is far above real play.
MOST_HELD = 20


def read(
    rules: Rules, force: OrderOfBattle, name: str, cells: Cells
) -> tuple[facts.UnitAdded, facts.CardOpened] | None:
    """None if the row cannot be priced, which is then among its faults."""
    enhancement = _enhancement(force.faction, cells)
    profile = _profile(force.faction, name, enhancement, cells)
    if profile is None:
        return None
    added = facts.UnitAdded(
        id=uuid4(), force=force.pk, name=name, profile=profile, lore=cells.prose("Lore")
    )
    return added, _balance(rules, added, enhancement, cells)


def _enhancement(faction: str, cells: Cells) -> facts.Enhancement | None:
    name = cells.text("Enhancement")
    if not name:
        return None
    listed = datasheets.find_enhancement(name, faction)
    points = cells.number("Enhancement points", limits.POINTS)
    if points is None and listed:
        points = listed.points
    if points is None and not cells.raw("Points"):
        cells.fault(f"No price is known for {name}. Give its Enhancement points, or the Points.")
    return facts.Enhancement(name=name, points=points or 0, upgrade=bool(listed and listed.upgrade))


def _profile(
    faction: str, name: str, enhancement: facts.Enhancement | None, cells: Cells
) -> facts.Profile | None:
    details: dict[str, Any] = {
        "points": cells.number("Points", limits.POINTS),
        "models": cells.number("Models", limits.MODELS, 1),
        "max_models": cells.number("Largest size", limits.MODELS, 1),
        "outside_progression": cells.switch("No progression") or None,
        "keywords": cells.names("Keywords") or None,
        "faction_keywords": cells.names("Faction keywords") or None,
        "weapons": cells.names("Weapons") or None,
        "wargear": cells.names("Wargear") or None,
    }
    given = {key: value for key, value in details.items() if value is not None}
    datasheet = cells.text("Datasheet") or name
    try:
        profile = cards.profile_for(faction, datasheet, **given)
    except Refused as refusal:
        # Points that make no sense are a fault already.
        if not cells.raw("Points"):
            cells.fault(str(refusal))
        return None
    if not profile.keywords:
        cells.note(f"no datasheet is called {datasheet}, so {name} has no keywords.")

    extra = enhancement.points if enhancement else 0
    if "points" not in given:
        plus = f", and {extra} more for its Enhancement" if extra else ""
        cells.note(f"{name} has no Points, so it costs its datasheet’s {profile.points}{plus}.")
        return profile.model_copy(update={"points": profile.points + extra})
    if extra > profile.points:
        cells.fault(f"Points is {profile.points}, and must include the Enhancement’s {extra}.")
    return profile


def _balance(
    rules: Rules, added: facts.UnitAdded, enhancement: facts.Enhancement | None, cells: Cells
) -> facts.CardOpened:
    held = _honours(rules, cells)
    honours = [honour for honour in held if honour.kind != "ability"]
    tallies: dict[str, Any] = {
        total: cells.number(column) or 0 for column, total in TALLIES.items()
    }
    owed = cells.number("Honours to choose")
    earned = rules.experience.ranks_gained(tallies["xp"])
    if owed is None and earned > len(honours) + bool(enhancement):
        cells.note(
            f"{added.name} has {len(honours)} of the {earned} honours that its "
            "rank earns. None is owed unless “Honours to choose” says so."
        )
    counted = cells.counters("Counters", rules)
    return facts.CardOpened(
        id=uuid4(),
        force=added.force,
        card=added.id,
        honours=tuple(honours),
        abilities=tuple(honour for honour in held if honour.kind == "ability"),
        scars=_scars(rules, cells),
        pending_honours=owed or 0,
        veteran=any(tallies.values()) or bool(honours),
        enhancement=enhancement,
        legendary_veterans=cells.switch("Legendary Veterans"),
        counters={counter.id: value for counter, value in counted if counter.on == "unit"},
        **tallies,
    )


def _honours(rules: Rules, cells: Cells) -> list[facts.HeldHonour]:
    names = paper.rejoin(rules, cells.names("Honours", MOST_HELD))
    honours = [paper.honour_named(rules, name, uuid4()) for name in names if name != "0"]
    for honour in honours:
        if honour.name.isdigit():
            cells.fault(
                f"Honours is {honour.name}: give their names, so that their points are known."
            )
        elif not honour.slugs and honour.crusade_points is None:
            cells.note(f"“{honour.name}” is not in the rules, so it counts as a trait.")
    return honours


def _scars(rules: Rules, cells: Cells) -> tuple[str | facts.HeldScar, ...]:
    """A name that the rules lack is more often a slip than a scar of the club's own."""
    names = [name for name in cells.names("Scars", MOST_HELD) if name != "0"]
    scars = tuple(paper.scar_named(rules, name) for name in names)
    for scar in scars:
        if isinstance(scar, facts.HeldScar) and scar.crusade_points is None:
            worth = rules.out_of_action.scar_crusade_points
            cells.fault(
                f"No scar is called “{slugify(scar.name)}”. "
                f"To keep one that the rules lack, write “{scar.name} [scar {worth:+}]”."
            )
    return scars
