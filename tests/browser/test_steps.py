"""Four codexes played on a phone, or with ALL_CODEXES set, every one in the catalogue.

`-s` prints the taps that each adds.
"""

import os
import re
from itertools import cycle
from random import Random

import pytest

from crusade.packs import catalogue
from tests.browser.ordinary_battle import PROMOTED, OrdinaryBattle
from tests.browser.test_faster_than_paper import give_the_result, type_the_tests
from tests.browser.thumb import Thumb, small_targets
from tests.crusade.club import CHARACTER, Club

MOST_TAPS_ADDED = 5
# These roll many dice after every battle.
MORE_TAPS_ADDED = {"drukhari": 20, "imperial-agents": 12, "leagues-of-votann": 10}
MOST_STEPS = 30
USUAL_CODEXES = ("necrons", "orks", "space-marines", "tyranids")
CODEXES = [
    codex
    for codex in catalogue.of_kind("codex")
    if codex.id in USUAL_CODEXES or os.environ.get("ALL_CODEXES")
]
BOOKS = catalogue.of_kind("book")


def fill_in(form, random):
    """Types each die, and ticks the fewest options that will do. Gives the taps."""
    inputs = []
    for die in form.locator(".choice:has([value='1'])").all():
        inputs.append(random.choice(die.locator("input:not([value=''])").all()))
    for question in form.locator("fieldset:has(.tick)").all():
        legend = " ".join(question.locator("legend").inner_text().split())
        if "Choose up to" not in legend:
            several = re.search(r"Choose (\d+)( to \d+)?\.$", legend)
            fewest = int(several.group(1)) if several else 1
            inputs += random.sample(question.locator("input").all(), fewest)
    for box in inputs:
        box.check()
    return len(inputs)


def answer_steps(phone):
    """With seeded dice and options, and yes if that takes one tap. Gives the taps."""
    # Some rules roll again until a result is new, so the dice must vary.
    random = Random(0)
    taps = 0
    form = phone.page.locator("form[aria-labelledby=step]")
    for _ in range(MOST_STEPS):
        phone.page.wait_for_load_state()
        if not form.count():
            return taps
        assert small_targets(phone) == []
        taps += fill_in(form, random)
        faces = form.locator(".faces button").all()
        other_button = form.locator("button:not([type=button], [value=no])").first
        with phone.page.expect_navigation():
            (random.choice(faces) if faces else other_button).click()
        taps += 1
    raise AssertionError("The steps do not end.")


@pytest.mark.parametrize("codex", CODEXES, ids=lambda pack: pack.id)
def test_a_codex_adds_few_taps_to_the_ordinary_report(phones, live_server, codex):
    battle = OrdinaryBattle(faction=codex.name, codexes=True)
    battle.tally()
    phone = phones(live_server.url, battle.force.row.seat.account)
    phone.open(f"/{battle.force.path}steps/")
    answer_steps(phone)

    phone.open(f"/{battle.side}table/")
    thumb = Thumb(phone)
    give_the_result(thumb)
    type_the_tests(thumb)
    thumb.tap("Confirm")
    phone.sees("Still to choose")
    added = answer_steps(phone)
    thumb.tap("3:", phone.group(PROMOTED))
    phone.sees("Gained", phone.row(PROMOTED))
    added += answer_steps(phone)
    phone.sees("nothing left to choose")
    print(f"{codex.name} adds {added} taps")
    assert added <= MORE_TAPS_ADDED.get(codex.id, MOST_TAPS_ADDED)


@pytest.mark.parametrize(
    ("codex", "book"), list(zip(CODEXES, cycle(BOOKS))), ids=lambda pack: pack.id
)
def test_three_battles(phones, live_server, codex, book):
    club = Club(codexes=True, book=book.id)
    force = club.force(name=f"The {codex.name}", faction=codex.name)
    force.add(name="The Leader", keywords=[*CHARACTER, "WARBOSS"])
    force.add(name="The Squad")
    phone = phones(live_server.url, force.row.seat.account)
    phone.open(f"/{force.path}steps/")
    answer_steps(phone)

    for number in range(3):
        side, _ = club.plan(force, "A guest")
        phone.open(f"/{side}muster/")
        with phone.page.expect_navigation():
            phone.page.get_by_role("button", name="Agendas").click()
        if number == 0:
            phone.check(f"before-battle-{book.id}")
        answer_steps(phone)
        assert phone.page.url.endswith("/orders/")
        phone.open(f"/{side}report/")
        phone.tick("Victory")
        phone.tap("Confirm")
        phone.sees("gained")
        answer_steps(phone)

    assert (force.battle_tally, force.open_steps, club.differences()) == (3, [], [])
    phone.open(f"/{force.path}")
    phone.check(f"force-{codex.id}")
