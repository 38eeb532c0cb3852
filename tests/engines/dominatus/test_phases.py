from collections import Counter
from uuid import uuid4

import pytest

from dominatus.engine import facts
from dominatus.engine.cards import deck
from tests.engines.ledger import refused


def take(event, location, phase=1, achieved=None):
    """The Liberators win the phase's only game, and take its Location."""
    event.reach(location, phase)
    event.fight(event.seats[0], achieved)
    event.keep_all()
    return event.end()


def offers(event, seat):
    return [(draw.key.kind, draw.count) for draw in event.draws(seat)]


def test_a_phase_ends_in_the_books_order(event):
    liberator, oppressor = event.seats
    phase = take(event, "the-mannheim-gap", achieved={oppressor: 1})
    assert (phase.ended.control, phase.ascendant) == ("liberators", ["oppressors"])
    assert phase.narrative_points("liberators") == phase.narrative_points("oppressors") == 1
    assert (offers(event, liberator), offers(event, oppressor)) == ([], [("relic", 1)])
    (relic_draw,) = event.draws()
    assert event.offered(relic_draw) == list(deck().pile["oppressors"])
    assert event.player(oppressor).agenda_achieved == []


def test_a_phase_ends_before_the_next_begins(event):
    event.begin("the-mannheim-gap")
    with refused("phase-not-ended"):
        event.begin("cerbera-base")


def test_the_mannheim_gap_adds_a_skill_card(event):
    take(event, "the-mannheim-gap")
    event.begin("cerbera-base")
    event.fight(None)
    liberator, oppressor = event.seats
    assert offers(event, liberator) == [("battle-skill", 2)]
    assert offers(event, oppressor) == [("battle-skill", 1)]


@pytest.mark.parametrize(("achieved", "relics"), [(0, []), (1, [("relic", 2)])])
def test_volcanus_helps_its_own_phases_relic_draw(event, achieved, relics):
    take(event, "volcanus-archipelago", achieved={event.seats[0]: achieved})
    assert offers(event, event.seats[0]) == relics


@pytest.mark.parametrize(
    ("location", "pile", "held", "gained"),
    [
        ("titangrave", "phase-1", 2, 0),
        ("titangrave", "phase-1", 3, 1),
        ("hive-acheron-subsprawl", "skills", 2, 0),
        ("hive-acheron-subsprawl", "skills", 3, 1),
    ],
)
def test_a_big_stash_earns_an_agenda_card(event, location, pile, held, gained):
    for seat in event.seats:
        event.give(seat, *deck().pile[pile][:held])
    assert take(event, location, 3).agenda_achieved == Counter(liberators=gained, oppressors=0)


def test_the_morpheon_line_adds_an_honour_card(event):
    liberator, _ = event.seats
    take(event, "the-morpheon-line")
    event.begin("cerbera-base")
    event.fight(liberator, {liberator: 1})
    assert offers(event, liberator) == [("battle-honour", 3)]


def test_blackfire_swaps_a_card_for_a_chosen_one_of_its_kind(event):
    liberator, _ = event.seats
    event.give(liberator, "kingslayer", "high-strategy")
    take(event, "blackfire-death-pits", 2)
    event.keep(event.draws()[0], "kingslayer")
    (replacement,) = event.draws()
    assert set(event.offered(replacement)) == set(deck().pile["phase-1"]) - {"kingslayer"}
    event.keep(replacement, "grim-veterans")
    event.keep(event.draws()[0], "nothing")
    cards = event.player(liberator).cards
    assert {"grim-veterans", "high-strategy"} <= set(cards)
    assert "kingslayer" not in cards
    assert event.draws() == []


@pytest.mark.parametrize(("achieved", "flagged"), [(0, False), (1, True)])
def test_an_ending_without_away_is_not_flagged_for_a_shared_choice_alone(event, achieved, flagged):
    event.reach("cerbera-base", 2)
    event.fight(event.seats[0])
    absentee = event.seat("liberators")
    event.give(absentee, agenda_achieved=achieved)
    ascendant = ["liberators"] if achieved else ["liberators", "oppressors"]
    phase = event.phase.begun.id
    event.write(
        facts.PhaseEnded(id=uuid4(), phase=phase, control="liberators", ascendant=ascendant)
    )
    assert ("took-no-part" in [flag.rule for flag in event.flags]) is flagged
