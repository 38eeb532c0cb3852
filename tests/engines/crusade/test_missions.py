"""The missions of the campaign books: their data, their dice and their score sheets."""

import tomllib
from collections import Counter
from itertools import product

import pytest

from crusade.engine import missions
from crusade.engine.missions.sheet import Sheet
from warledger.core.assets import ASSETS
from warledger.core.facts import Refused
from warledger.core.names import slugify
from warledger.core.taps import Tap

MISSIONS = {"tyrannic-war": 15, "pariah-nexus": 15, "nachmund-gauntlet": 15, "armageddon": 16}
BOOK_FILES = sorted((ASSETS / "rules_data/crusade/books").glob("*.toml"))
every_book = pytest.mark.parametrize("book_id", MISSIONS)


class Game:
    """A sheet for Ann, who is side 0 and attacks, and Bob."""

    def __init__(self, book_id, mission_id, attacker=0):
        book = missions.of_book(book_id)
        self.sheet = Sheet(book, book.mission[mission_id], ["Ann", "Bob"])
        self.marks = {}
        if attacker is not None:
            self.tap(f"{attacker}.0.attacks")

    def tap(self, cell, value=1):
        self.marks = self.sheet.rules.after(Tap("id", cell, "set", value), self.marks)

    def score(self, side, page, **lines):
        for line, value in lines.items():
            self.tap(f"{side}.{page}.{self.sheet.mission.id}.{line.replace('_', '-')}", value)

    def __getitem__(self, name):
        return self.sheet.rules.over(self.marks)[name]

    @property
    def scores(self):
        return self.sheet.scores(self.marks)

    @property
    def totals(self):
        return [score.victory_points for score in self.scores]


@every_book
def test_a_book_is_whole(book_id):
    book = missions.of_book(book_id)
    assert len(book.mission) == len(book.missions) == MISSIONS[book_id]
    for mission in book.missions:
        assert mission.id == slugify(mission.name)
        assert mission.table in book.table
        assert mission.hellscape in (book.hellscapes or [""])
        lines = [line for objective in mission.objectives for line in objective.lines]
        ids = [line.id for line in lines]
        assert len(set(ids)) == len(ids), mission.id
        assert lines or mission.ending
        assert not any(objective.lines[0].link for objective in mission.objectives)


@every_book
def test_every_line_of_every_mission_pays_what_it_says(book_id):
    for mission in missions.of_book(book_id).missions:
        paid = set()
        for attacker in (0, 1):
            game = Game(book_id, mission.id, attacker)
            blank = game.marks
            for cell in game.sheet.columns[0].cells[1:-1]:
                game.marks = blank
                if cell in game.sheet.rules.offered(blank):
                    game.tap(cell.name)
                    above = cell.above.worth if cell.above else 0
                    assert game.totals == [cell.worth + above, 0], cell.name
                    paid.add(cell.line.id)
        assert paid == {line.id for objective in mission.objectives for line in objective.lines}


@pytest.mark.parametrize("path", BOOK_FILES, ids=lambda path: path.stem)
def test_a_books_victor_bonuses_are_for_its_missions(path):
    with_a_bonus = tomllib.loads(path.read_text(encoding="utf-8")).get("missions", [])
    book = missions.of_book(path.stem)
    assert {mission["id"] for mission in with_a_bonus} == set(book.mission if book else [])


def test_the_club_tables_have_no_missions():
    assert missions.of_book("") is None


@every_book
@pytest.mark.parametrize("points", [500, 2500, 3000])
def test_each_mission_for_a_size_is_as_likely_as_another(book_id, points):
    book = missions.of_book(book_id)
    found = Counter()
    for dice in product(range(1, 7), repeat=3):
        try:
            found[missions.roll(book, points, iter(dice)).mission.id] += 1
        except StopIteration:
            continue
    is_onslaught = points == 3000 and "onslaught" in book.table
    expected = {entry.id for entry in book.missions if (entry.table == "onslaught") == is_onslaught}
    assert set(found) == expected
    assert len(set(found.values())) == 1


def test_a_33_switches_table():
    rolled = missions.roll(missions.of_book("armageddon"), 1000, iter([2, 5, 6, 3, 2]))
    assert rolled.steps == [
        "2 on a D6: Table A",
        "33 on a D33: Table B instead",
        "21 on a D33: Trail of Blood",
    ]


def test_a_face_that_names_no_mission_is_rolled_again():
    rolled = missions.roll(missions.of_book("nachmund-gauntlet"), 3000, iter([5, 2]))
    assert rolled.steps == ["5 on a D6: rolled again", "2 on a D6: All-out War"]


def test_ticks_and_paint_add_up():
    game = Game("tyrannic-war", "rotting-biomass", attacker=None)
    game.score(0, 1, one=1, two=1, more=1)
    game.score(1, 1, one=1)
    game.score(1, 6, warlord=1)
    game.tap("0.0.painted")
    assert game.scores == [(25, "win"), (20, "loss")]
    assert game["verdict"] == "Victory for Ann"
    assert not game["roles-missing"]


def test_tyrannic_war_tops_out_at_100():
    game = Game("tyrannic-war", "secure-the-tunnels")
    for page in range(1, 6):
        game.score(0, page, one=1, more=1, entrance=1, more_entrances=1)
    game.tap("0.0.painted")
    assert game.totals == [100, 0]


def test_a_line_is_only_for_its_role():
    game = Game("tyrannic-war", "insurgency", attacker=None)
    assert game["roles-missing"]
    with pytest.raises(Refused):
        game.score(0, 6, primed=1)
    game.tap("0.0.attacks")
    game.score(0, 6, primed=2)
    game.score(1, 6, unprimed=3)
    assert game.totals == [40, 45]
    game.tap("1.0.attacks")
    assert game.totals == [0, 0]
    game.tap("0.0.attacks")
    assert game.totals == [40, 45]


def test_an_outcome_scores_both_sides():
    game = Game("tyrannic-war", "screaming-into-the-void", attacker=1)
    game.tap("both.6.screaming-into-the-void.early")
    game.tap("both.6.screaming-into-the-void.third")
    assert game.totals == [15, 75]


def test_a_plus_line_counts_no_more_than_the_line_above():
    game = Game("tyrannic-war", "scattered-supplies")
    game.score(0, 6, carried=3, home=2)
    assert game.totals == [55, 0]
    game.score(0, 6, carried=1)
    assert game.totals == [20, 0]


def test_only_one_of_a_run_of_or_lines_scores():
    game = Game("armageddon", "into-the-mouth-of-hell")
    game.score(1, 2, held=2, gamma_clear=1, home_clear=1)
    game.score(0, 1, alpha=1, gamma=1)
    assert game.totals == [20, 18]


def test_a_rate_can_change_by_round_and_start_late():
    game = Game("nachmund-gauntlet", "supply-raid")
    with pytest.raises(Refused):
        game.score(0, 1, held=1)
    game.score(0, 3, held=2)
    game.score(0, 4, held_fourth=2)
    game.score(0, 5, held_fifth=2)
    assert game.totals == [14, 0]


def test_a_round_cap_covers_all_of_an_objectives_lines():
    game = Game("armageddon", "fighting-gravity")
    game.score(0, 2, enhanced=1, inverted=2)
    game.score(0, 3, inverted=2)
    assert game.totals == [36, 0]


def test_a_battle_cap_covers_one_objective():
    game = Game("armageddon", "empyric-distortion")
    for page in range(2, 6):
        game.score(0, page, one=1, more=1, both_sides=1, taken=1)
    assert game.totals == [65 + 20, 0]


def test_strategic_advantage_ends_the_battle_and_wins_a_tie():
    game = Game("nachmund-gauntlet", "front-line-warfare")
    game.score(1, 5, no_mans_land=4)
    for page in (2, 3):
        game.score(0, page, no_mans_land=3, enemy_zone=1)
        game.score(1, page, no_mans_land=3)
    game.score(1, 6, both_zones=1)
    game.tap("1.0.painted")
    assert game.scores == [(10, "win"), (10, "loss")]
    assert game["verdict"] == "Victory for Ann on strategic advantage"
    with pytest.raises(Refused):
        game.score(1, 4, no_mans_land=1)


def test_level_scores_are_a_draw_without_strategic_advantage():
    game = Game("nachmund-gauntlet", "front-line-warfare")
    for side in (0, 1):
        game.score(side, 2, no_mans_land=4, enemy_zone=1)
        game.score(side, 6, both_zones=1)
        game.tap(f"{side}.0.painted")
    assert game.scores == [(10, "draw"), (10, "draw")]


def test_the_sheet_asks_who_came_first_when_both_reach_ten_in_one_round():
    game = Game("nachmund-gauntlet", "heralds-of-vengeance")
    for side in (0, 1):
        game.score(side, 3, inside=1, far=2)
        game.score(side, 4, inside=2)
        game.tap(f"{side}.0.painted")
    assert game.scores == [(12, None), (12, None)]
    game.tap("1.6.first")
    assert game.scores == [(12, "loss"), (12, "win")]
