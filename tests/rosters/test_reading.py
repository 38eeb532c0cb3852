"""What `read_roster` does with any text or file, before and beyond one format."""

import contextlib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rosters import pastes
from tests.rosters.exports import ANDROID, IOS, export
from warledger.core.bounds import MAX_FILE_BYTES
from warledger.rosters import MAX_UNITS, RosterError, read_roster

PASTES = pastes.OF_TEXT | {
    "control characters": lambda text: text.replace("Captain", "Cap\0tain\x1b\u200b"),
}


@pytest.mark.parametrize("clean", [IOS, ANDROID], ids=["iOS", "Android"])
@pytest.mark.parametrize("paste", PASTES)
def test_a_paste_reads_like_the_clean_file(clean, paste):
    assert read_roster(PASTES[paste](clean)) == read_roster(clean)


@pytest.mark.parametrize("footer", [True, False])
def test_chatter_is_left_unread(footer):
    above = ("Orks", "Strike Force (2000 points)", "Is that what we play on Friday?")
    below = ("- 2x wins so far", "Might add a tank (150 points)", "Thoughts?", "- or more Bikes")
    listed = IOS if footer else IOS[: IOS.index("Exported")]

    roster = read_roster("\n".join([*above, "", listed, *below]))

    assert (roster.name, roster.faction) == ("Night Watch", "Blood Angels")
    assert roster.units == read_roster(IOS).units
    assert roster.unread == above + below


def test_other_text_is_refused_with_the_builders_that_can_be_read():
    with pytest.raises(RosterError, match="app, New Recruit, BattleScribe, ListForge or WarOrgan"):
        read_roster("Dear diary")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        pytest.param(b"", "empty", id="no bytes"),
        pytest.param(" \n\n", "empty", id="blank"),
        pytest.param(export(""), "no units", id="header alone"),
        pytest.param(IOS + ANDROID, "more than one army list", id="two lists"),
        pytest.param("é" * (MAX_FILE_BYTES // 2 + 1), "10 MB", id="long text"),
        pytest.param(b"x" * (MAX_FILE_BYTES + 1), "10 MB", id="large file"),
        pytest.param("x\n" * 100_001, "100,000 lines", id="many lines"),
        pytest.param(export("Overlord (85 points)\n" * (MAX_UNITS + 1)), "1,000 units", id="units"),
        pytest.param(
            export("Immortals (70 points)\n• 1000x Immortal\n◦ 1x Gauss blaster"),
            "Immortals has more than the limit of 999 models",
            id="models",
        ),
    ],
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(source)


def test_a_list_at_the_unit_limit_is_read():
    assert len(read_roster(export("Overlord (85 points)\n" * MAX_UNITS)).units) == MAX_UNITS


@pytest.mark.parametrize(
    "title",
    ["x" * 101 + " (5 points)", "x" * 5000 + " (5 points)", "Monolith (100,000 points)"],
    ids=["long name", "long line", "dear"],
)
def test_a_unit_past_a_limit_is_left_unread_with_its_details(title):
    roster = read_roster(export(f"Overlord (85 points)\n{title}\n• Warlord"))

    assert [(unit.name, unit.warlord) for unit in roster.units] == [("Overlord", False)]
    assert [line[:20] for line in roster.unread] == [title[:20], "• Warlord"]


def test_json_has_the_documented_shape():
    roster = read_roster(export("CHARACTERS\nTomb Clerk (40 points)\n• Enhancement: Quill\nhm"))

    assert roster.as_json() == {
        "faction": "Necrons",
        "detachments": [],
        "points": 500,
        "unread": ["hm"],
        "units": [
            {
                "name": "Tomb Clerk",
                "points": 40,
                "models": 1,
                "warlord": False,
                "enhancement": "Quill",
                "keywords": ["CHARACTER"],
            }
        ],
    }


FRAGMENTS = st.sampled_from(
    [*(IOS + ANDROID).splitlines(), "(5 points)", "A and , B (3 Detachment Points)", "• 0x", "•"]
)
SCRAMBLED = st.lists(FRAGMENTS | st.text(max_size=12), max_size=40).map("\n".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SCRAMBLED | SCRAMBLED.map(export) | st.binary())
def test_any_input_gives_a_sound_roster_or_a_roster_error(source):
    with contextlib.suppress(RosterError):
        roster = read_roster(source)
        texts = [roster.name, roster.faction, *roster.detachments, *roster.unread]
        assert roster.units
        for unit in roster.units:
            assert 1 <= len(unit.name) <= 100
            assert 0 <= unit.points <= 99_999
            assert 1 <= unit.models <= 999
            texts += [unit.name, *unit.wargear]
        assert not any(unicodedata.category(char) in ("Cc", "Cs") for char in "".join(texts))
