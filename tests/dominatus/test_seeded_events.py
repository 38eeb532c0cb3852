"""Whole events through the API, where people leave, arrive late and never report.

Set EVENT_SEEDS to play that many.
"""

import os
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import pytest

from tests.dominatus.event import THREE, Event

LOCATIONS = (
    ("the-mannheim-gap", "volcanus-archipelago", "the-morpheon-line"),
    ("cerbera-base", "victorinius-spaceport", "blackfire-death-pits"),
    ("eyes-of-the-emperor-observatory", "titangrave", "hive-acheron-subsprawl"),
)
ROUNDS = (2, 2, 1)


class Side(NamedTuple):
    seat: str
    alliance: str
    won: bool
    agenda_achieved: int


@dataclass
class Paper:
    """What a Warmaster would note down about one phase."""

    location: str
    # By game: its two sides.
    slips: dict = field(default_factory=dict)
    byes: dict = field(default_factory=dict)
    # As the phase ended.
    alliances: dict = field(default_factory=dict)
    away: set = field(default_factory=set)
    augury: dict = field(default_factory=dict)
    control: str = ""

    @property
    def sides(self):
        return [side for slip in self.slips.values() for side in slip]

    @property
    def took_part(self):
        byes = {seat for seats in self.byes.values() for seat in seats}
        return {side.seat for side in self.sides} | (byes - self.away)

    @property
    def holders(self):
        return {seat for seat in self.took_part if self.alliances[seat] == self.control}

    @property
    def in_play(self):
        fielded = {*self.alliances.values(), *(side.alliance for side in self.sides)}
        return [one for one in THREE if one != "raiders" or one in fielded]


def wins(papers):
    sides = [side for paper in papers for side in paper.sides]
    return Counter(side.alliance for side in sides if side.won)


def best(paper, score):
    return [one for one in paper.in_play if score(one) == max(map(score, paper.in_play))]


def leaders(papers):
    return best(papers[-1], lambda one: (wins(papers[-1:])[one], wins(papers)[one]))


def bonus(papers, seat):
    """Agenda Achieved cards from the Location. Fresh Supplies are always taken as a Skill."""
    won = [[side.won for side in paper.sides if side.seat == seat] for paper in papers]
    match papers[-1].location:
        case "titangrave":
            return int(sum(map(sum, won)) >= 4)
        case "hive-acheron-subsprawl":
            supplied = papers[1].location == "victorinius-spaceport" and seat in papers[1].holders
            return int((won[0] + won[1]).count(False) + supplied >= 3)
        case "eyes-of-the-emperor-observatory":
            return papers[-1].augury[seat]
    return 0


def count(papers):
    """The latest phase by the book, with no help from the app."""
    paper = papers[-1]
    hands = {seat: [] for seat in paper.alliances}
    for side in paper.sides:
        hands[side.seat] += [side.alliance] * side.agenda_achieved
    for seat in paper.holders:
        hands[seat] += [paper.control] * bonus(papers, seat)
    cards = Counter(card for hand in hands.values() for card in hand[:3])
    ascendant = best(paper, cards.__getitem__)
    for_control = 2 if len(papers) == 3 else 1
    result = {
        "honours": {one: wins([paper])[one] for one in paper.in_play},
        "agenda_achieved": {one: cards[one] for one in paper.in_play},
        "control": paper.control,
        "ascendant": ascendant,
        "narrative_points": {
            one: for_control * (one == paper.control) + (one in ascendant) for one in paper.in_play
        },
    }
    relics = {seat for seat, hand in hands.items() if hand and len(papers) < 3}
    return result, relics


class Weekend(Event):
    def __init__(self, seed):
        super().__init__(0)
        self.random = Random(seed)
        self.fielded = THREE[: self.random.choice([2, 3])]
        self.alliances = {}
        self.away = set()
        self.removed = set()
        self.papers = []
        for number in range(self.random.randint(5, 8)):
            self.arrive(self.fielded[number % len(self.fielded)])

    def sometimes(self, chance):
        return self.random.random() < chance

    def arrive(self, alliance):
        seat = self.seat(alliance)
        self.alliances[seat] = alliance
        return seat

    def leave(self, seat):
        self.away.add(seat)
        if self.sometimes(0.5):
            self.api.delete(f"seats/{seat}/")
            self.removed.add(seat)
        else:
            self.api.patch(f"players/{seat}/", sitting_out=True)

    def come_and_go(self):
        """The first two players stay put, so that there is always a game to pair."""
        seat = self.random.choice(self.seats[2:])
        if seat in self.away - self.removed:
            self.api.patch(f"players/{seat}/", sitting_out=False)
            self.away.remove(seat)
        elif seat not in self.away and self.sometimes(0.5):
            self.leave(seat)
        elif seat not in self.away and self.sometimes(0.5):
            self.alliances[seat] = self.random.choice(self.fielded)
            self.api.patch(f"players/{seat}/", alliance=self.alliances[seat])
        if self.sometimes(0.2):
            self.arrive(self.random.choice(self.fielded))

    def file(self, game, **options):
        """A correction leaves each side with the Alliance that it first had."""
        paper = self.papers[-1]
        seats = [side["seat"] for side in game["sides"]]
        earlier = paper.slips.get(game["id"], ())
        alliances = self.alliances | {side.seat: side.alliance for side in earlier}
        winner = self.random.choice([*seats, *seats, None])
        achieved = {seat: self.random.randint(0, 1 + (len(self.papers) == 3)) for seat in seats}
        self.report(game, winner, achieved, **options)
        paper.slips[game["id"]] = [
            Side(seat, alliances[seat], seat == winner, achieved[seat]) for seat in seats
        ]

    def substitute(self, game, seat):
        newcomer = self.arrive(self.alliances[seat])
        swapped = self.api.post(f"rounds/{game['round']}/swap/", seats=[seat, newcomer])
        return next(one for one in swapped["games"] if one["id"] == game["id"])

    def play_a_round(self):
        paired = self.pair(override="The clock")
        byes = self.papers[-1].byes[paired["id"]] = set(paired["byes"])
        seated = {side["seat"] for game in paired["games"] for side in game["sides"]}
        assert seated | byes == set(self.seats) - self.away
        for game in paired["games"]:
            stays, goes = sorted((side["seat"] for side in game["sides"]), key=self.seats.index)
            assert self.alliances[stays] != self.alliances[goes]
            if goes not in self.seats[:2] and self.sometimes(0.2):
                self.leave(goes)
                if self.sometimes(0.5):
                    self.api.post(f"games/{game['id']}/call-off/")
                    byes.add(stays)
                    continue
                game = self.substitute(game, goes)
            if self.sometimes(0.8):
                self.file(game)

    def settle(self):
        """Take back every card that a correction has flagged."""
        while flag := next((flag for flag in self.flags if flag["may_choose_again"]), None):
            self.rule_on(flag["fact"], "choose-again", rule=flag["rule"])

    def choose(self, most):
        while most and (draws := self.draws()[:most]):
            for draw in draws:
                supplies = draw["kind"] == "fresh-supplies"
                self.keep(draw, "battle-skill" if supplies else self.random.choice(draw["offered"]))
            most -= len(draws)

    def close(self, **options):
        paper = self.papers[-1]
        tied = leaders(self.papers)
        paper.control = self.random.choice(tied)
        body = {"close_anyway": True, "augury": paper.augury, **options}
        if len(tied) > 1:
            body["control"] = paper.control
        path = f"phases/{self.phase}/end/"
        preview = self.api.post(f"{path}?dry_run=true", body)
        ended = self.api.post(f"{path}?preview={preview['preview']}", body)
        self.settle()

        result, relics = count(self.papers)
        assert {name: ended[name] for name in result} == result
        assert {name: preview[name] for name in result} == result
        absent = {share["seat"] for share in preview["shares"] if not share["took_part"]}
        assert absent == set(self.seats) - paper.took_part
        draws = self.api.all("draws/", campaign=self.id)
        why = f"End of phase {ended['number']}"
        assert {draw["seat"] for draw in draws if draw["why"] == why} == relics
        if paper.location == "victorinius-spaceport":
            supplied = {draw["seat"] for draw in draws if draw["kind"] == "fresh-supplies"}
            assert supplied == paper.holders
        return ended

    def correct_after(self, ended):
        """The announced result stands, and is flagged exactly when the count now differs."""
        paper = self.papers[-1]
        tied = leaders(self.papers)
        games = self.api.all("games/", phase=self.phase)
        for game in self.random.sample(games, min(2, len(games))):
            self.file(game, reason="Handed in late")
        self.settle()
        now = self.api.get(f"phases/{self.phase}/")
        assert (now["control"], now["ascendant"]) == (ended["control"], ended["ascendant"])
        flagged = {flag["rule"] for flag in self.flags}
        assert ("control-differs" in flagged) == (paper.control not in leaders(self.papers))
        if leaders(self.papers) not in (tied, [paper.control]):
            assert flagged & {"control-differs", "control-tied"}
        if "augury-owed" not in flagged:
            differs = count(self.papers)[0]["ascendant"] != ended["ascendant"]
            assert ("ascendancy-differs" in flagged) == differs

    def play_a_phase(self, location, rounds):
        paper = Paper(location)
        self.papers.append(paper)
        self.begin(location)
        for _ in range(rounds):
            self.come_and_go()
            self.play_a_round()
            self.choose(2)
        self.come_and_go()
        paper.alliances = dict(self.alliances)
        paper.away = set(self.away)
        paper.augury = {seat: self.random.randint(0, 4) for seat in self.seats}
        ended = self.close()
        if self.sometimes(0.7):
            self.choose(2)
            self.correct_after(ended)
            self.close(reason="Counted again")
        if location == "victorinius-spaceport":
            self.choose(1000)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENT_SEEDS", "3"))))
def test_every_phase_agrees_with_a_count_on_paper(db, seed):
    weekend = Weekend(seed)
    for locations, rounds in zip(LOCATIONS, ROUNDS, strict=True):
        weekend.play_a_phase(weekend.random.choice(locations), rounds)
    # Someone who changes Alliance can be left with an unreported game against an ally.
    assert {flag["rule"] for flag in weekend.flags} <= {"allies"}
    assert weekend.differences() == []
