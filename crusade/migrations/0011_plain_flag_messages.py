"""Gives stored flags the words that a fold of their facts gives them, so that they still verify."""

from typing import Any

from django.db import migrations

# A rule, how its message ended, and how it ends. Names that users typed come before the ending.
ENDINGS = [
    (
        "choice-pending",
        "had a choice to make before fighting.",
        "went into battle with an honour to choose or a failed test to resolve.",
    ),
    ("must-roll", "modifications are rolled.", "modifications must be rolled, not chosen."),
    ("must-roll", "is rolled.", "must be rolled, not chosen."),
    (
        "room-for-honour",
        "has room, so it drops no honour.",
        "has room for this honour, and need not drop one.",
    ),
    (
        "no-honour-owed",
        "has no new rank to trade for it.",
        "has no unspent Battle Honour to swap for an Enhancement.",
    ),
    (
        "force-has-fought",
        "a unit’s earlier record needs the officer.",
        "the officer must approve a unit’s earlier XP.",
    ),
    ("agenda-limit", "” to match.", "” counted at least as many times."),
    (
        "test-differs",
        "which would now go the other way.",
        "but a correction gives that roll the opposite result.",
    ),
    (
        "results-disagree",
        "A battle has a winner and a loser, or is drawn by those who did not lose.",
        "These results do not fit together. Give a winner and a loser, or a draw.",
    ),
    (
        "scar-limit",
        "can bear no more scars, and must take a Devastating Blow.",
        "cannot take another Battle Scar, and must take a Devastating Blow.",
    ),
    (
        "scar-limit",
        "can bear no more scars, and must leave the Order of Battle.",
        "cannot take another Battle Scar, and must leave the Order of Battle.",
    ),
    ("scar-bars-enhancement", ".", ", so it cannot take an Enhancement."),
]


def reword_flags(apps: Any, schema_editor: Any) -> None:
    for model in ("OrderOfBattle", "BattleSide"):
        rows = apps.get_model("crusade", model).objects
        for pk in list(rows.exclude(flags=[]).values_list("pk", flat=True)):
            row = rows.filter(pk=pk)
            flags = row.values_list("flags", flat=True).get()
            row.update(flags=[flag | {"message": _reworded(flag)} for flag in flags])

    # A restore migrates in one transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


def _reworded(flag: dict[str, Any]) -> str:
    message: str = flag["message"]
    for rule, old, new in ENDINGS:
        if flag["rule"] == rule and message.endswith(old) and not message.endswith(new):
            return message.removesuffix(old) + new
    return message


class Migration(migrations.Migration):
    dependencies = [("crusade", "0010_army_colours")]

    operations = [migrations.RunPython(reword_flags, migrations.RunPython.noop)]
