"""What a score sheet adds up to, as formulas. The server and the phones work out the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from dominatus.engine import lines, secondaries
from dominatus.engine.battlefields import Caps, mission_deck
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.facts import Result
from dominatus.engine.lines import AFTER, BEFORE, ROUNDS
from dominatus.engine.missions import Setup
from warledger.core.formulas import (
    Formula,
    Spreadsheet,
    any_of,
    below,
    either,
    least,
    minus,
    most,
    no,
    quote,
    times,
    total,
    words,
)

Formulas = Iterator[tuple[str, Formula]]
PRIMARY_PAGES = (*ROUNDS, AFTER)


@dataclass(frozen=True)
class Tally:
    """One round's VP: those that count, and those earned before any cap."""

    scored: int
    earned: int


@dataclass(frozen=True)
class Score:
    total: int
    primary: int
    secondary: int
    battle_ready: int
    other: int
    cp: int
    agenda_achieved: int
    by_vp: bool
    primary_by_round: dict[int, Tally]
    secondary_by_round: dict[int, Tally]


def score(sheet: Spreadsheet, side: int) -> Score:
    def by_round(kind: str, pages: Sequence[int]) -> dict[int, Tally]:
        names = {page: f"{side}.{kind}.{page}" for page in pages}
        return {
            page: Tally(sheet[f"{name}.scored"], sheet[f"{name}.earned"])
            for page, name in names.items()
        }

    sums = ("total", "primary", "secondary", "battle_ready", "other", "cp", "agenda_achieved")
    return Score(
        **{name: sheet[f"{side}.{name}"] for name in sums},
        by_vp=bool(sheet[f"{side}.by_vp"]),
        primary_by_round=by_round("primary", PRIMARY_PAGES),
        secondary_by_round=by_round("secondary", ROUNDS),
    )


def result(sheet: Spreadsheet, side: int) -> Result:
    if sheet[f"{side}.wins"]:
        return "win"
    return "loss" if sheet[f"{1 - side}.wins"] else "draw"


def of_game(setup: Setup, numbers: Numbers) -> dict[str, Formula]:
    one, other = (quote(f"{player.name} wins, ") for player in setup.sides)
    lead = either("0.wins", one, either("1.wins", other, quote("A draw, ")))
    totals = ("0.total", "1.total")
    return {
        "agenda_vp": numbers.agenda_vp,
        "verdict": words(lead, most(*totals), quote("–"), least(*totals)),
        **{f"{side}.starting_cp": player.starting_cp for side, player in enumerate(setup.sides)},
    }


def of_mission(side: int, slug: str) -> dict[str, Formula]:
    return dict(_primary(side, slug)) | dict(_agenda(side, slug))


@cache
def of_side(side: int) -> dict[str, Formula]:
    parts = (f"{side}.{part}" for part in ("primary", "secondary", "battle_ready", "other"))
    ready = mission_deck().scoring.battle_ready
    return {
        f"{side}.battle_ready": times(f"{side}.{BEFORE}.ready", ready),
        f"{side}.other": f"{side}.{AFTER}.other",
        f"{side}.total": most(0, total(*parts)),
        f"{side}.wins": below(f"{1 - side}.total", f"{side}.total"),
        f"{side}.cp": _command_points(side),
        f"{side}.overspent": below(f"{side}.cp", 0),
        **dict(_secondary(side)),
    }


def _room(kind: str, page: int, caps: Caps) -> Formula:
    """VP at the end of the battle belong to no round, so only the game's cap holds them."""
    so_far = total(*(f"{kind}.{earlier}.scored" for earlier in ROUNDS if earlier < page))
    left = minus(caps.a_game, so_far)
    return left if page == AFTER else least(left, caps.a_round)


def _tally(name: str, scored: Formula, earned: Formula) -> Formulas:
    yield f"{name}.scored", most(0, scored)
    yield f"{name}.earned", most(0, earned)
    capped = words(f"{name}.scored", quote(" of "), f"{name}.earned")
    yield name, either(below(f"{name}.scored", f"{name}.earned"), capped, f"{name}.scored")


def _primary(side: int, slug: str) -> Formulas:
    kind = f"{side}.primary"
    for page in PRIMARY_PAGES:
        on_the_card = (cell.vp for cell in lines.of_mission(side, page, slug))
        earned = total(f"{side}.{page}.primary", *on_the_card)
        room = _room(kind, page, mission_deck().scoring.primary)
        yield from _tally(f"{kind}.{page}", least(f"{kind}.{page}.earned", room), earned)
    yield kind, total(*(f"{kind}.{page}.scored" for page in PRIMARY_PAGES))


def _agenda(side: int, slug: str) -> Formulas:
    by_vp = f"{side}.by_vp"
    first, second = (
        [cell.name for cell in lines.of_conditions(side, slug, card)]
        for card in ("first", "second")
    )
    yield by_vp, no(below(f"{side}.primary", "agenda_vp")) if slug in deck().agenda else 0
    yield f"{by_vp}.in-words", either(by_vp, quote("Met"), quote("Not met"))
    yield f"{side}.agenda_achieved", total(any_of(by_vp, *first), any_of(*second))


def _secondary(side: int) -> Formulas:
    kind = f"{side}.secondary"
    rules = mission_deck().scoring
    for page in ROUNDS:
        name = f"{kind}.{page}"
        room = f"{name}.room"
        tactical = (
            cell.vp for place in secondaries.places(side, page) for cell in place.tactical_lines
        )
        yield room, _room(kind, page, rules.secondary)
        yield f"{name}.unfixed", total(f"{side}.{page}.secondary", *tactical)
        earned = [f"{name}.unfixed"]
        counted = [f"{name}.unfixed"]
        # VP that a round's cap holds back do not use up a Fixed card's own.
        for card in secondaries.fixable():
            own = f"{name}.{card.id}"
            vp = total(*(cell.vp for cell in lines.of_fixed(side, page, card.id)))
            earlier = (f"{kind}.{n}.{card.id}.counted" for n in ROUNDS if n < page)
            left_on_card = minus(rules.a_fixed_card, total(*earlier))
            left_in_round = minus(room, total(*counted))
            yield own, times(secondaries.fixing(side, card).name, vp)
            yield f"{own}.counted", most(0, least(own, left_on_card, left_in_round))
            earned.append(own)
            counted.append(f"{own}.counted")
        yield from _tally(name, least(total(*counted), room), total(*earned))
    yield kind, total(*(f"{kind}.{page}.scored" for page in ROUNDS))


def _command_points(side: int) -> Formula:
    rules = mission_deck().scoring
    gains: list[Formula] = [f"{side}.starting_cp", f"{side}.{BEFORE}.cp"]
    costs: list[Formula] = [times(f"{side}.swaps", rules.cp_to_swap)]
    for page in ROUNDS:
        phases = total(f"0.{page}.command", f"1.{page}.command")
        for_discards = either(f"{side}.{page}.discards", rules.cp_for_discarding, 0)
        gains.append(times(phases, rules.cp_a_command_phase))
        gains.append(least(total(f"{side}.{page}.gained", for_discards), rules.other_cp_a_round))
        costs.append(f"{side}.{page}.spent")
    return minus(total(*gains), total(*costs))
