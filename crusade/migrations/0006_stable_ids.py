"""Gives stored rows the ids that a fold of their facts gives them, so that they still verify."""

from collections.abc import Callable
from typing import Any

from django.db import migrations, models

from crusade.engine.upgrades import line_with_counter_id, rules_with_ids
from warledger.core.names import slugify


def add_ids(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects.filter(system="crusade")
    _update(campaigns, "house_rules", rules_with_ids)
    _update(apps.get_model("crusade", "OrderOfBattle").objects, "history", _occasions_with_ids)
    _update(apps.get_model("crusade", "BattleSide").objects, "history", _lines_with_ids)

    battles = apps.get_model("crusade", "Battle").objects
    for mission in set(battles.values_list("mission", flat=True)):
        battles.filter(mission=mission).update(mission_id=slugify(mission))

    # A restore migrates in one transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


def _update(rows: Any, column: str, upgrade: Callable[[Any], Any]) -> None:
    for pk in list(rows.values_list("pk", flat=True)):
        row = rows.filter(pk=pk)
        stored = row.values_list(column, flat=True).get()
        upgraded = upgrade(stored)
        if upgraded != stored:
            row.update(**{column: upgraded})


def _occasions_with_ids(occasions: list[Any]) -> list[Any]:
    return [occasion | {"lines": _lines_with_ids(occasion["lines"])} for occasion in occasions]


def _lines_with_ids(lines: list[Any]) -> list[Any]:
    return [line_with_counter_id(line) for line in lines]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_notices"),
        ("crusade", "0005_calling_off_and_blessings"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="mission_id",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.RunPython(add_ids, migrations.RunPython.noop),
    ]
