"""Gives each force a colour, different from the others' in its campaign while the palette lasts."""

from itertools import cycle
from typing import Any

from django.db import migrations, models

PALETTE = (
    "crimson", "blue", "green", "gold", "purple", "teal", "orange", "grey", "pink", "lime", "sky",
    "brown",
)  # fmt: skip


def give_out_colours(apps: Any, schema_editor: Any) -> None:
    forces = apps.get_model("crusade", "OrderOfBattle").objects
    for campaign_id in set(forces.values_list("campaign", flat=True)):
        in_order = forces.filter(campaign=campaign_id).order_by("void", "created")
        for pk, colour in zip(in_order.values_list("pk", flat=True), cycle(PALETTE)):
            forces.filter(pk=pk).update(colour=colour)

    # A restore migrates in one transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("crusade", "0009_existing_stat_blocks")]

    operations = [
        migrations.AddField(
            model_name="orderofbattle",
            name="colour",
            field=models.CharField(
                choices=[(colour, colour.title()) for colour in PALETTE],
                default="grey",
                max_length=20,
            ),
        ),
        migrations.RunPython(give_out_colours, migrations.RunPython.noop),
    ]
