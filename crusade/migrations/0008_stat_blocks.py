import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("crusade", "0007_weapon_counts"),
    ]

    operations = [
        migrations.AddField(
            model_name="crusadecard",
            name="edited_stats",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="StoredStatBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card", models.UUIDField()),
                ("datasheet", models.CharField(max_length=100)),
                ("content", models.JSONField()),
                (
                    "force",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stat_blocks",
                        to="crusade.orderofbattle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("card", "datasheet"), name="one_stat_block_a_datasheet"
                    )
                ],
            },
        ),
    ]
