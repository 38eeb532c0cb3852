import pytest

from tests.posts.stand_in import length
from warledger.posts.discord_text import escaped, paragraph


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Won 45–30: Da Boyz (Orks), St. Anne", "Won 45–30: Da Boyz (Orks), St. Anne"),
        ("**a** _b_ ||c|| `d` ~~e~~ \\", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~ \\"),
        ("@everyone <@&1>", "@\u200beveryone \\<@\u200b&1\\>"),
        ("[a](https://b.example)", "\\[a\\](https:\u200b//b.example)"),
        ("discord.gg/a", "discord.\u200bgg/a"),
        ("# a\n> b", r"\# a \> b"),
        ("-# a :skull:", r"\-# a \:skull:"),
        ("1. a", r"1\. a"),
    ],
)
def test_text_makes_no_markup_link_or_ping(typed, sent):
    assert escaped(typed, 100) == sent


def test_a_cut_splits_no_emoji_and_leaves_no_escape_open():
    assert escaped("💀" * 9, 6) == "💀💀…"
    assert escaped("*" * 9, 4) == r"\*…"


def test_lines_that_do_not_fit_are_counted():
    text = paragraph(["x" * 99] * 64, 4096)
    assert length(text) <= 4096
    assert text.splitlines()[40:] == ["… and 24 more"]
