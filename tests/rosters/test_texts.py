"""What holds for the text of every list builder."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rosters import pastes
from tests.rosters.exports import ANDROID, IOS
from tests.rosters.text_exports import EXPORTS, HEADER
from warledger.rosters import MAX_UNITS, RosterError, read_roster, texts
from warledger.rosters.lines import clean_lines
from warledger.rosters.texts.formats import FORMATS

PASTES = pastes.OF_TEXT | {
    "long dashes": lambda text: text.replace(" - ", " – "),
    "terminal colours": lambda text: text.replace("Overlord", "\x1b[32mOverlord\x1b[0m"),
    "asterisks for bullets": lambda text: text.replace("•", "*"),
}

every_format = pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)


def format_that_reads(text):
    lines = clean_lines(text.splitlines())
    return next(text_format for text_format in FORMATS if text_format.read(lines))


def test_every_format_has_an_export_that_no_other_format_takes_first():
    exports = [*EXPORTS.values(), IOS]

    assert set(map(format_that_reads, exports)) == set(FORMATS)


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_same_army(name):
    roster = read_roster(EXPORTS[name])
    overlord, warriors, ark = roster.units

    assert roster.faction == "Necrons"
    assert [(unit.name, unit.points, unit.models, unit.warlord) for unit in roster.units] == [
        ("Overlord", 105, 1, True),
        ("Necron Warriors", 90, 10, False),
        ("Doomsday Ark", 150, 1, False),
    ]
    assert (overlord.enhancement.name, overlord.wargear) == ("Veil of Darkness", ("1x Voidscythe",))
    assert "CHARACTER" in overlord.keywords
    assert ark.datasheet.name == "Doomsday Ark"
    assert ark.wargear == ("1x Doomsday cannon", "2x Gauss flayer array")
    assert ark.weapons == ("Doomsday cannon", "Gauss flayer array")
    assert set(roster.unread) <= {"+ PLAYER NAME: Robin Example"}
    if name != "short":
        assert (roster.detachments, roster.points) == (("Awakened Dynasty",), 345)
        assert warriors.wargear == ("10x Gauss flayer", "10x Close combat weapon")


@every_format
@pytest.mark.parametrize("paste", PASTES)
def test_a_paste_reads_like_the_clean_file(text, paste):
    assert read_roster(PASTES[paste](text)) == read_roster(text)


@every_format
@pytest.mark.parametrize("gap", [[], [""]], ids=["adjacent", "apart"])
def test_chatter_is_left_unread(text, gap):
    above = ["Strike Force (2000 points)", "My list (345 pts)", "Is it legal?"]
    below = ["2x wins so far", "- one draw", "Might add a tank (150 pts)", "Thoughts?", "- or not"]
    clean = read_roster(text)

    roster = read_roster("\n".join([*above, *gap, text.strip(), *gap, *below]))

    assert roster.units == clean.units
    assert roster.unread == (*above, *clean.unread, *below)


@pytest.mark.parametrize("name", sorted(EXPORTS.keys() - {"short"}))
def test_two_lists_are_refused(name):
    with pytest.raises(RosterError, match="more than one army list"):
        read_roster(EXPORTS[name] * 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1x Overlord (85 pts)\n" * (MAX_UNITS + 1), "1,000 units"),
        ("1000x Immortals (70 pts)", "999 models"),
        ("1x Overlord (85 pts)\n" + f"• {'x' * 900}\n" * 1200, "1,000,000 characters"),
    ],
    ids=["units", "models", "text"],
)
def test_limits_hold(body, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(HEADER + body)


@pytest.mark.parametrize("text", ["Dear diary", "Milk (2 pts)\nEggs (3 pts): brown", "## Notes"])
def test_other_text_is_not_a_list(text):
    assert texts.read(clean_lines(text.splitlines())) is None


@pytest.mark.parametrize("export", [IOS, ANDROID], ids=["iOS", "Android"])
def test_a_tournament_header_does_not_hide_the_official_app(export):
    assert read_roster(HEADER + export).units == read_roster(export).units


def test_a_counted_remark_is_not_wargear_in_the_official_app():
    listed = IOS[: IOS.index("Exported")].strip()
    roster = read_roster(f"{listed}\n2x wins so far")

    assert (roster.units, roster.unread) == (read_roster(IOS).units, ("2x wins so far",))


LINES = sorted({line for text in EXPORTS.values() for line in text.splitlines()})
PIECES = st.sampled_from(
    [*"()[]:,•.+&", " - ", "0x ", "9999x ", " with ", "5 pts", "Overlord", " "]
)
NOISE = st.sampled_from(LINES) | st.text(max_size=12) | st.lists(PIECES, max_size=9).map("".join)


@st.composite
def damaged_exports(draw):
    lines = draw(st.sampled_from(list(EXPORTS.values()))).splitlines()
    for _ in range(draw(st.integers(1, 8))):
        index = draw(st.integers(0, len(lines) - 1))
        start = lines[index][: draw(st.integers(0, 60))]
        lines[index] = start + draw(st.sampled_from(["", "\n"])) + draw(NOISE)
    return "\n".join(lines)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(damaged_exports() | st.lists(NOISE, max_size=30).map("\n".join))
def test_any_text_gives_a_sound_roster_or_a_roster_error(text):
    with contextlib.suppress(RosterError):
        roster = read_roster(text)
        assert roster.units
        assert all(len(name) <= 100 for name in (roster.name, roster.faction, *roster.detachments))
        for unit in roster.units:
            assert 1 <= len(unit.name) <= 100
            assert 0 <= unit.points <= 99_999
            assert 1 <= unit.models <= 999
