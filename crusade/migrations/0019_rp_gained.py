"""Adds up each force's RP from its stored history, so that its page need not read that."""

from typing import Any

from django.db import migrations, models


def add_up_rp(apps: Any, schema_editor: Any) -> None:
    forces = apps.get_model("crusade", "OrderOfBattle").objects
    for pk in list(forces.values_list("pk", flat=True)):
        force = forces.filter(pk=pk)
        history = force.values_list("history", flat=True).get()
        lines = [line for occasion in history for line in occasion["lines"]]
        rp_changes = [line["amount"] for line in lines if line["total"] == "requisition_points"]
        force.update(rp_gained=sum(amount for amount in rp_changes if amount > 0))

    # A restore migrates in one transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("crusade", "0018_fixture_tables")]

    operations = [
        migrations.AddField(
            model_name="orderofbattle",
            name="rp_gained",
            field=models.IntegerField(default=0),
        ),
        migrations.RunPython(add_up_rp, migrations.RunPython.noop),
    ]
