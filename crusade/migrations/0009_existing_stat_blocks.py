"""Gives each existing card its copy of the library's stat block."""

from typing import Any

from django.db import migrations

from warledger import datasheets
from warledger.core.bounds import batches

ROWS_AT_ONCE = 100


def copy_from_the_library(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("crusade", "StoredStatBlock")
    cards = apps.get_model("crusade", "CrusadeCard").objects
    units = cards.values_list("force", "pk", "datasheet", "force__faction", "faction_keywords")
    rows = (
        stored(
            force_id=force,
            card=card,
            datasheet=datasheet,
            content=datasheets.stat_block(datasheet, faction, keywords).as_json(),
        )
        for force, card, datasheet, faction, keywords in units
    )
    for batch in batches(rows, ROWS_AT_ONCE):
        stored.objects.bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("crusade", "0008_stat_blocks")]

    operations = [migrations.RunPython(copy_from_the_library, migrations.RunPython.noop)]
