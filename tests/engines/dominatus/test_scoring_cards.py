"""Every Agenda and Primary Mission, against numbers worked out from the rules and not our data."""

import pytest

from dominatus.engine.cards import deck
from tests.engines.dominatus.table import Table

PAGES = range(1, 7)
WHEN = {
    "turn": "t",
    "any-turn": "e",
    "command-or-last-turn": "c",
    "command": "k",
    "round": "r",
    "battle": "b",
}
LINK = {None: "", "plus": "+", "or": "/"}

# A row is a card, its lines, and the VP earned in rounds 1 to 5 and at the end of the battle when
# every line is achieved: the best of either-or lines, counts of 2, and both players' turns.
# A line is its LINK, its VP, `x` if it is counted, and its WHEN.
# An Agenda's row ends with its conditions for the first card, 35 VP aside, and for the second.
AGENDAS = [
    ("planetfall", "3t 3c 5c 7c", (3, 18, 18, 18, 18, 0), 1, 0),
    ("vital-strongpoint", "5t 10t 5xc", (15, 25, 25, 25, 25, 0), 2, 0),
    ("secure-perimeter", "5c 5t 3t", (0, 13, 13, 13, 13, 0), 1, 0),
    ("rescue-survivors", "1xt 3t 3t 4c", (8, 12, 12, 12, 12, 0), 1, 0),
    ("hidden-prize", "5xt 10t 5c 10c", (20, 35, 35, 35, 35, 0), 1, 0),
    ("encirclement", "5t 5t 5c", (10, 15, 15, 15, 15, 0), 1, 0),
    ("cast-down-their-idols", "5e 5e +5e 5c 5c", (30, 40, 40, 40, 40, 0), 1, 2),
    ("reclaim-this-world", "1c +1c 6c +6c 4xc +4xc", (0, 30, 30, 30, 30, 0), 1, 1),
    ("slay-the-tyrant", "5t 5c 5t 5b", (5, 15, 15, 15, 15, 5), 1, 1),
    ("loot-and-scoot", "5c 7xb 3xb", (0, 5, 5, 5, 5, 20), 1, 0),
    ("dig-in", "3t 5c 3c 10b", (3, 11, 11, 11, 11, 10), 1, 0),
    ("repel-the-foe", "5t 5t 2xc +3xc", (10, 20, 20, 20, 20, 0), 1, 0),
    ("breakthrough", "5t 10t 5c 5c", (15, 25, 25, 25, 25, 0), 1, 0),
    ("convoy-ambush", "8e +2e 5c 5c", (20, 30, 30, 30, 30, 0), 2, 0),
    ("sabotage-supplies", "4xc 5xb +5xb", (0, 8, 8, 8, 8, 20), 1, 0),
    ("lead-by-example", "5t 4t 6t 4xc", (15, 23, 23, 23, 23, 0), 1, 1),
    ("ash-and-rubble", "3c 5xc 10xb", (0, 13, 13, 13, 13, 20), 1, 1),
    ("a-proper-challenge", "5r 5r +5r 5c", (15, 20, 20, 20, 20, 0), 1, 1),
    ("clandestine-infiltration", "5t 5t 5c 5c 10b", (10, 20, 20, 20, 20, 10), 2, 0),
    ("vanguard-recon", "5t 5c 4xb", (5, 10, 10, 10, 10, 8), 1, 0),
    # Its action can be completed only once, so the agent is silenced or recovered, never both.
    ("establish-contact", "4xc 8b /15b", (0, 8, 8, 8, 8, 15), 1, 0),
    ("a-knife-in-the-dark", "3t 4xc 10b +5b", (3, 11, 11, 11, 11, 15), 1, 0),
    ("a-thief-in-the-night", "8t 5c 5c 5b +5b", (8, 18, 18, 18, 18, 10), 2, 0),
    ("seeds-of-destruction", "5t 10e 5c 5c", (25, 35, 35, 35, 35, 0), 1, 0),
    ("erase-all-trace", "4t 3t +2t 5c", (9, 14, 14, 14, 14, 0), 1, 2),
    ("extraction", "3t 3t 5c", (6, 11, 11, 11, 11, 0), 1, 1),
    ("capture-trophies", "3r 4xc 6xb", (3, 11, 11, 11, 11, 12), 1, 1),
]
PRIMARIES = [
    ("battlefield-dominance", "2t 3xc +2xc", (2, 12, 10, 10, 10, 0)),
    ("meatgrinder", "3t 4c 5t 5t", (3, 17, 17, 17, 17, 0)),
    ("outmanoeuvre", "10t 4xt 5xk 6xt", (18, 20, 20, 22, 22, 0)),
    ("gather-intel", "6t 4c 7xt 5b 5b", (6, 18, 18, 18, 18, 10)),
    ("sabotage", "3xt +2xt 4c", (10, 14, 14, 14, 14, 0)),
    ("unstoppable-force", "3t 4xc 3t 5b", (3, 14, 14, 14, 14, 5)),
    ("punishment", "5e 4c 5c 8b", (10, 19, 19, 19, 19, 8)),
    ("consecrate", "3t /6t 4c 4c 5b", (6, 14, 14, 14, 14, 5)),
    ("destroyers-wrath", "3t 4c 6c 4t", (3, 17, 17, 17, 17, 0)),
    # The second line is known from a fan transcription alone.
    ("death-trap", "2xt +3xt 3t 4c", (13, 17, 17, 17, 17, 0)),
    ("delaying-action", "2xt 4c 3t", (4, 11, 11, 11, 11, 0)),
    ("smoke-and-mirrors", "2xt +2xt 4c 10b", (8, 12, 12, 12, 12, 10)),
    ("locate-and-deny", "4t 4t 4c 5b", (8, 12, 12, 12, 12, 5)),
    ("reconnaissance-sweep", "3t /6t 1xt 3c", (8, 11, 11, 11, 11, 0)),
    ("triangulation", "4c 3t /6t /10t 10b", (0, 14, 14, 14, 14, 10)),
    ("surveil-the-foe", "4t 4c 4c 5t", (4, 17, 17, 17, 17, 0)),
    ("search-and-scour", "3t 2t 4xc 5b", (5, 13, 13, 13, 13, 5)),
    ("secure-asset", "4t 2t 4c 4c", (6, 14, 14, 14, 14, 0)),
    ("vital-link", "2t +1xt 4c +4c 10b", (4, 12, 12, 12, 12, 10)),
    ("extract-relic", "4t 3t 4t 4c 5b", (11, 15, 15, 15, 15, 5)),
    ("vanguard-operation", "4t 2t 4c 10b", (6, 10, 10, 10, 10, 10)),
    ("immovable-object", "3t 5xk 5xt", (3, 13, 13, 13, 13, 0)),
    ("determined-acquisition", "2xt 3xc +3xc", (4, 16, 16, 16, 16, 0)),
    ("purge-and-secure", "3t /3t 4xc 3t", (3, 14, 14, 14, 14, 0)),
    # The first line is known from a fan transcription alone.
    ("inescapable-dominion", "4t 5c 4c 5b", (4, 13, 13, 13, 13, 5)),
]


def each(rows):
    return [pytest.param(*row, id=row[0]) for row in rows]


def test_the_tables_cover_all_52_cards():
    assert (len(AGENDAS), len(PRIMARIES)) == (27, 25)
    assert {row[0] for row in AGENDAS} == set(deck().agenda)
    assert {row[0] for row in PRIMARIES} == set(deck().primary)


@pytest.mark.parametrize(("slug", "lines", "earned"), each(row[:3] for row in AGENDAS + PRIMARIES))
def test_a_card_scores_its_lines(slug, lines, earned):
    table = Table(slug)
    assert lines.split() == [
        f"{LINK[line.link]}{line.vp}{'x' * line.each}{WHEN[line.when]}"
        for line in table.column.mission.lines
    ]
    for page in PAGES:
        # The best of either-or lines comes last, and replaces the others.
        for cell in table.column.primary(page):
            table.tap(cell.name.removeprefix("0."), min(2, cell.most))
    assert tuple(table.score.primary_by_round[page].earned for page in PAGES) == earned


@pytest.mark.parametrize(("slug", "first", "second"), each(row[:1] + row[3:] for row in AGENDAS))
def test_an_agenda_is_achieved_by_its_conditions_or_35_vp(slug, first, second):
    table = Table(slug)
    assert [len(table.column.conditions(card)) for card in ("first", "second")] == [first, second]
    for cell in table.column.conditions("first") + table.column.conditions("second"):
        assert Table(slug).tap(cell.name.removeprefix("0.")).score.agenda_achieved == 1
        table.tap(cell.name.removeprefix("0."))
    assert table.score.agenda_achieved == (2 if second else 1)

    table = Table(slug).tap("1.primary", 15).tap("2.primary", 15)
    assert table.tap("3.primary", 4).score.agenda_achieved == 0
    assert table.tap("3.primary", 5).score.agenda_achieved == 1
