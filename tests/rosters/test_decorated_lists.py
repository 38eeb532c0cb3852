"""However an army is written out and dressed up, it reads as the same army."""

import html
import re
from random import Random

import pytest

from tests.rosters import builders
from tests.rosters.builders import BUILDERS, draw_army, reading, write
from warledger.rosters import RosterError, read_roster

TITLES = [
    "{} {}",
    "{} {}*",
    "{}† {}",
    "{} {} <- just painted",
    "{} {} (in reserves)",
    "{} {} 🔥",
    "⚔️ {} {}",
    "7. {} {}",
    "- {} {}",
    "**{} {}**",
    "**{}** {}",
    "[b]{}[/b] {}",
]
PASTES = {
    "as it is": str,
    "no indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "dashes for bullets": lambda text: re.sub("[•◦]", "-", text),
    "escaped for Reddit": lambda text: re.sub(r"(?m)^([+#])", r"\\\1", text),
    "HTML breaks": lambda text: html.escape(text).replace("\n", "<br>"),
    "a forum's spoiler": lambda text: f"[spoiler=My list]{text}[/spoiler]",
    "a spreadsheet's cell": lambda text: f'"{text}"',
    "in a conversation": lambda text: f"Went 3-2, lost 45-90 to Orks\n\n{text}\n\nAny advice?",
    "Italian prices": lambda text: re.sub(r"(?<=\d) ?(pts|Points)", " punti", text),
}


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize("seed", range(30))
def test_decoration_does_not_change_the_reading(builder, seed):
    dice = Random(f"{builder.__name__} {seed}")
    army = draw_army(dice)
    title = dice.choice(TITLES).format
    paste = dice.choice(list(PASTES.values()))

    roster = read_roster(paste(write(builder, army, title)))

    assert reading(roster) == [unit.reading() for unit in army.units]
    assert (roster.faction, roster.detachments) == (army.faction, (army.detachment,))
    assert roster.points == army.points


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize("seed", range(5))
def test_a_list_with_its_last_units_trimmed_off_is_not_refused(builder, seed):
    army = draw_army(Random(seed))
    whole = army.points
    del army.units[-2:]

    roster = read_roster(write(builder, army).replace(f"{army.points:,}", str(whole)))

    assert reading(roster) == [unit.reading() for unit in army.units]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("joint", [r"(?<=\S)\n *(?=\S)", r"\s*\n\s*"], ids=["paragraphs", "all"])
def test_joined_lines_are_read_right_or_refused(seed, joint):
    army = draw_army(Random(seed))
    text = re.sub(joint, " ", write(builders.app, army))

    try:
        found = reading(read_roster(text))
    except RosterError:
        assert "\n" not in text
    else:
        assert found == [unit.reading() for unit in army.units]
