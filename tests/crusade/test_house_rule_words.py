import json
from copy import deepcopy

from crusade.engine.rules import book, book_as_json, from_copy
from tests.tabs import Tab


def copy_with(agenda, change):
    copy = deepcopy(book_as_json())
    change(next(entry for entry in copy["agendas"] if entry["name"] == agenda))
    return from_copy(json.dumps(copy))


def test_a_running_campaign_gets_an_agendas_mended_words():
    rules = copy_with("Eradicate the Masses", lambda agenda: agenda.update(effect="Once a turn."))
    assert "Each time a unit is selected" in rules.agenda["eradicate-the-masses"].effect
    assert rules is book()


def test_a_campaign_keeps_an_agenda_that_paid_otherwise():
    def pay_more(agenda):
        agenda["effect"] = "It gains 5 XP."
        agenda["tallies"][0]["xp"] = 5

    agenda = copy_with("Eradicate the Masses", pay_more).agenda["eradicate-the-masses"]
    assert (agenda.effect, agenda.tallies[0].xp) == ("It gains 5 XP.", 5)


def test_an_entry_gains_the_keys_that_the_books_has_gained():
    rules = copy_with("Headhunters", lambda agenda: agenda["tallies"][1].pop("most_per_opponent"))
    assert [tally.most_per_opponent for tally in rules.agenda["headhunters"].tallies] == [None, 1]


def test_the_rules_page_says_whom_an_honour_is_for(club):
    text = Tab(club.browser, f"/{club.path}rules/").text
    assert "all apply to their attached unit" in text
    assert "one weapon of one model" in text
