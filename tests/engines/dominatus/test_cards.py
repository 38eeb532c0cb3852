from collections import Counter

from dominatus.engine.cards import ALLIANCES, DISPOSITIONS, deck


def test_the_decks_are_whole():
    cards = deck()
    assert len(cards.briefings) == 9
    assert sum(len(briefing.outcomes) for briefing in cards.briefings) == 30
    assert (len(cards.agenda), len(cards.location)) == (27, 9)
    assert (len(cards.primary), len(cards.secondary)) == (25, 18)
    assert Counter(card.kind for card in cards.upgrade.values()) == {
        "battle-honour": 11,
        "battle-skill": 9,
        "relic": 15,
    }
    assert sum(bool(card.fixed) for card in cards.secondaries) == 4


def test_each_briefing_charts_its_own_three_agendas():
    for briefing in deck().briefings:
        own = {
            agenda.id
            for agenda in deck().agendas
            if (agenda.alliance, agenda.phase) == (briefing.alliance, briefing.phase)
        }
        charted = [briefing.chart[ours][theirs] for ours in DISPOSITIONS for theirs in DISPOSITIONS]
        assert (set(charted), len(own)) == (own, 3)
    assert all(bool(agenda.second_card) == (agenda.phase == 3) for agenda in deck().agendas)
    assert {slug for row in deck().matrix.values() for slug in row.values()} == set(deck().primary)
    assert all(len(deck().pile[alliance]) == 5 for alliance in ALLIANCES)
