"""What a score sheet adds up to, as formulas. The server and the phones work out the same ones."""

from dataclasses import dataclass, replace
from functools import cache

from dominatus.engine import lines, secondaries
from dominatus.engine.battlefields import Caps, mission_deck
from dominatus.engine.cards import Numbers, deck
from dominatus.engine.cell_names import (
    AGENDA_VP,
    VERDICT,
    CardNames,
    CardRoundNames,
    PageNames,
    SideNames,
    TallyNames,
)
from dominatus.engine.facts import Result
from dominatus.engine.missions import Setup
from warledger.core.formulas import (
    Formula,
    Sums,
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
from warledger.core.sheet_pages import END_PAGE, ROUNDS, SIDES

Formulas = dict[str, Formula]
PRIMARY_PAGES = (*ROUNDS, END_PAGE)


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
    # Whether the Agenda has scored enough VP for an Agenda Achieved card.
    by_vp: bool
    primary_by_round: dict[int, Tally]
    secondary_by_round: dict[int, Tally]


def score(sums: Sums, side: int) -> Score:
    def tally(names: TallyNames) -> Tally:
        return Tally(sums[names.scored], sums[names.earned])

    names = SideNames(side)
    return Score(
        total=sums[names.total],
        primary=sums[names.primary],
        secondary=sums[names.secondary],
        battle_ready=sums[names.battle_ready],
        other=sums[names.other],
        cp=sums[names.cp],
        agenda_achieved=sums[names.agenda_achieved],
        by_vp=bool(sums[names.by_vp]),
        primary_by_round={page: tally(TallyNames(side, "primary", page)) for page in PRIMARY_PAGES},
        secondary_by_round={page: tally(TallyNames(side, "secondary", page)) for page in ROUNDS},
    )


def result(sums: Sums, side: int) -> Result:
    if sums[SideNames(side).wins]:
        return "win"
    return "loss" if sums[_opponent_of(side).wins] else "draw"


def game_formulas(setup: Setup, numbers: Numbers) -> Formulas:
    """The formulas that depend on who is playing, and in which campaign."""
    first, second = map(SideNames, SIDES)
    first_player, second_player = setup.sides
    first_wins = quote(f"{first_player.name} wins, ")
    second_wins = quote(f"{second_player.name} wins, ")
    winner = either(first.wins, first_wins, either(second.wins, second_wins, quote("A draw, ")))
    higher = most(first.total, second.total)
    lower = least(first.total, second.total)
    return {
        AGENDA_VP: numbers.agenda_vp,
        VERDICT: words(winner, higher, quote("–"), lower),
        first.starting_cp: first_player.starting_cp,
        second.starting_cp: second_player.starting_cp,
    }


def mission_formulas(side: int, mission_id: str) -> Formulas:
    """The formulas that depend on a side's Primary Mission or Agenda."""
    return _primary_vp(side, mission_id) | _agenda_achieved(side, mission_id)


@cache
def side_formulas(side: int) -> Formulas:
    """The formulas that are the same in every game."""
    names = SideNames(side)
    all_vp = total(names.primary, names.secondary, names.battle_ready, names.other)
    return {
        names.battle_ready: times(names.ready, mission_deck().scoring.battle_ready),
        names.other: names.other_vp,
        names.total: most(0, all_vp),
        names.wins: below(_opponent_of(side).total, names.total),
        names.cp: _command_points(side),
        names.overspent: below(names.cp, 0),
        **_secondary_vp(side),
    }


def _opponent_of(side: int) -> SideNames:
    return SideNames(1 - side)


def _room(tally: TallyNames, caps: Caps) -> Formula:
    """VP at the end of the battle belong to no round, so only the game's cap limits them."""
    earlier = [replace(tally, page=page).scored for page in ROUNDS if page < tally.page]
    left_in_game = minus(caps.a_game, total(*earlier))
    return left_in_game if tally.page == END_PAGE else least(left_in_game, caps.a_round)


def _tally(names: TallyNames, scored: Formula, earned: Formula) -> Formulas:
    is_capped = below(names.scored, names.earned)
    capped = words(names.scored, quote(" of "), names.earned)
    return {
        names.scored: most(0, scored),
        names.earned: most(0, earned),
        names.in_words: either(is_capped, capped, names.scored),
    }


def _primary_vp(side: int, mission_id: str) -> Formulas:
    formulas: Formulas = {}
    tallies = [TallyNames(side, "primary", page) for page in PRIMARY_PAGES]
    for tally in tallies:
        on_the_card = [cell.vp for cell in lines.of_mission(side, tally.page, mission_id)]
        earned = total(PageNames(side, tally.page).other_primary, *on_the_card)
        room = _room(tally, mission_deck().scoring.primary)
        formulas |= _tally(tally, scored=least(tally.earned, room), earned=earned)
    formulas[SideNames(side).primary] = total(*(tally.scored for tally in tallies))
    return formulas


def _agenda_achieved(side: int, mission_id: str) -> Formulas:
    names = SideNames(side)
    for_first_card = [cell.name for cell in lines.of_conditions(side, mission_id, "first")]
    for_second_card = [cell.name for cell in lines.of_conditions(side, mission_id, "second")]
    has_enough_vp = no(below(names.primary, AGENDA_VP))
    cards = total(any_of(names.by_vp, *for_first_card), any_of(*for_second_card))
    return {
        names.by_vp: has_enough_vp if mission_id in deck().agenda else 0,
        names.by_vp_in_words: either(names.by_vp, quote("Met"), quote("Not met")),
        names.agenda_achieved: cards,
    }


def _secondary_vp(side: int) -> Formulas:
    formulas: Formulas = {}
    tallies = [TallyNames(side, "secondary", page) for page in ROUNDS]
    for tally in tallies:
        formulas |= _secondary_round(tally)
    formulas[SideNames(side).secondary] = total(*(tally.scored for tally in tallies))
    return formulas


def _secondary_round(tally: TallyNames) -> Formulas:
    """Tactical VP count first, and then each Fixed card has whatever room is left."""
    side = tally.side
    page = tally.page
    tactical = [
        cell.vp for card_id in deck().secondary for cell in lines.of_tactical(side, page, card_id)
    ]
    formulas = {
        tally.room: _room(tally, mission_deck().scoring.secondary),
        tally.unfixed: total(PageNames(side, page).other_secondary, *tactical),
    }
    earned = [tally.unfixed]
    counted = [tally.unfixed]
    for card in secondaries.fixable():
        formulas |= _fixed_card(side, page, card.id, minus(tally.room, total(*counted)))
        names = CardRoundNames(side, page, card.id)
        earned.append(names.fixed_earned)
        counted.append(names.fixed_counted)
    scored = least(total(*counted), tally.room)
    return formulas | _tally(tally, scored=scored, earned=total(*earned))


def _fixed_card(side: int, page: int, card_id: str, left_in_round: Formula) -> Formulas:
    """VP that a round's cap holds back do not count towards the card's own cap."""
    names = CardRoundNames(side, page, card_id)
    vp = total(*(cell.vp for cell in lines.of_fixed(side, page, card_id)))
    counted_earlier = [
        CardRoundNames(side, earlier, card_id).fixed_counted for earlier in ROUNDS if earlier < page
    ]
    left_on_card = minus(mission_deck().scoring.a_fixed_card, total(*counted_earlier))
    return {
        names.fixed_earned: times(CardNames(side, card_id).fixed, vp),
        names.fixed_counted: most(0, least(names.fixed_earned, left_on_card, left_in_round)),
    }


def _command_points(side: int) -> Formula:
    rules = mission_deck().scoring
    player = SideNames(side)
    gains: list[Formula] = [player.starting_cp, player.other_cp]
    costs: list[Formula] = [times(player.swaps, rules.cp_to_swap)]
    for page in ROUNDS:
        names = PageNames(side, page)
        command_phases = total(*(PageNames(either_side, page).command for either_side in SIDES))
        for_discards = either(names.discards, rules.cp_for_discarding, 0)
        gains.append(times(command_phases, rules.cp_a_command_phase))
        gains.append(least(total(names.gained, for_discards), rules.other_cp_a_round))
        costs.append(names.spent)
    return minus(total(*gains), total(*costs))
