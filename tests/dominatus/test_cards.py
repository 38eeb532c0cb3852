from collections import Counter

import pytest

from dominatus.engine.cards import ALLIANCES, DISPOSITIONS, deck
from tests.clients import Api, refused, text_of


def test_the_decks_are_whole():
    cards = deck()
    assert (len(cards.briefings), sum(len(b.outcomes) for b in cards.briefings)) == (9, 30)
    assert (len(cards.agenda), len(cards.location), len(cards.primary), len(cards.secondary)) == (
        27,
        9,
        25,
        18,
    )
    assert Counter(card.kind for card in cards.upgrade.values()) == {
        "battle-honour": 11,
        "battle-skill": 9,
        "relic": 15,
    }
    assert sum(bool(card.fixed) for card in cards.secondaries) == 4


def test_each_briefing_charts_its_own_three_agendas():
    for briefing in deck().briefings:
        own = {
            a.id
            for a in deck().agendas
            if (a.alliance, a.phase) == (briefing.alliance, briefing.phase)
        }
        charted = [briefing.chart[ours][theirs] for ours in DISPOSITIONS for theirs in DISPOSITIONS]
        assert (set(charted), len(own)) == (own, 3)
    assert all(bool(agenda.second_card) == (agenda.phase == 3) for agenda in deck().agendas)
    assert {slug for row in deck().matrix.values() for slug in row.values()} == set(deck().primary)
    assert all(len(deck().pile[alliance]) == 5 for alliance in ALLIANCES)


def test_anyone_can_look_up_a_mission(db):
    pair = {"disposition": "take-and-hold", "opponent_disposition": "disruption"}
    found = Api().get("missions/primary/", pair, alliance="liberators", phase=1)
    assert (found["primary"], found["agenda"]) == ("determined-acquisition", "vital-strongpoint")
    with refused(400):
        Api().get("missions/primary/", pair, alliance="liberators")


@pytest.mark.parametrize(
    ("query", "found", "absent"),
    [
        ("FEEL no pain", "Born Survivor", "Kingslayer"),
        ("raiders relic", "Cloak of Shadows", "Ruinator"),
    ],
)
def test_the_library_is_searched(db, client, query, found, absent):
    page = text_of(client.get("/dominatus/cards/", {"q": query}))
    assert (found in page, absent in page) == (True, False)
