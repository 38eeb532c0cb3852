"""Replaces the names of cards in players' rows and draws with their ids.

The names are those that the rules had when the rows were written, so they are listed here or
turned into ids by the rule of that time, and never looked up.
"""

import re

from django.apps.registry import Apps
from django.db import migrations, models

BONUSES = (
    "Battle-tested",
    "Munitions Vaults",
    "To the Victor",
    "Staging Post",
    "Fresh Supplies",
    "Test of Mettle",
    "Auspicious Augury",
    "The Spoils of War",
    "A Hard-fought Victory",
)
DRAW_KINDS = {
    "Battle Honour": "battle-honour",
    "Battle Skill": "battle-skill",
    "Relic": "relic",
    "Fresh Supplies": "fresh-supplies",
    "Battle Honour to swap": "discard-honour",
    "Battle Skill to swap": "discard-skill",
    "New Battle Honour": "replacement-honour",
    "New Battle Skill": "replacement-skill",
}
JOINED = "Joined the "
NOTHING_LEFT = "nothing left to offer"

Phrase = dict[str, str]


def id_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


def plain(words: str) -> Phrase:
    return {"words": words} if words else {}


def cause(words: str) -> Phrase:
    return {"bonus": id_of(words)} if words in BONUSES else plain(words)


def what_and_why(text: str, by_hand: bool) -> tuple[Phrase, Phrase | None]:
    """A line that the Warmaster wrote `by_hand` ends in their own words, whatever those are."""
    what, _, reason = text.partition(": ")
    why = plain(reason) if by_hand else cause(reason)
    for verb in ("Gained ", "Gave up "):
        if what.startswith(verb):
            return {"words": verb, "upgrade": id_of(what.removeprefix(verb))}, why
    if what.startswith(("+", "−", "Discarded ")):
        return plain(what), why
    if text.startswith(JOINED):
        return {"words": JOINED, "alliance": id_of(text.removeprefix(JOINED))}, None
    if text.endswith(f": {NOTHING_LEFT}"):
        return cause(text.removesuffix(f": {NOTHING_LEFT}")), plain(NOTHING_LEFT)
    return plain(text), None


def store_ids(apps: Apps, schema_editor: object) -> None:
    entries = apps.get_model("campaigns", "Entry").objects.filter(kind="hand-changed")
    by_hand = {str(fact) for fact in entries.values_list("fact", flat=True)}
    for player in apps.get_model("dominatus", "Player").objects.order_by():
        history = []
        for line in player.history:
            what, why = what_and_why(line["text"], line["fact"] in by_hand)
            history.append({"fact": line["fact"], "what": what, "why": why})
        player.history = history
        player.cards = [card["slug"] for card in player.cards]
        player.owed = [DRAW_KINDS[name] for name in player.owed]
        player.save(update_fields=["history", "cards", "owed"])

    draws = apps.get_model("dominatus", "Draw").objects
    for name in BONUSES:
        draws.filter(why=name).update(why="", bonus=id_of(name))


class Migration(migrations.Migration):
    dependencies = [
        ("dominatus", "0003_who_took_part"),
    ]

    operations = [
        migrations.AddField(
            model_name="draw",
            name="bonus",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.RunPython(store_ids),
    ]
