from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_pictures")]

    operations = [
        migrations.RenameField(model_name="campaign", old_name="rules", new_name="rules_copy"),
        migrations.AlterField(model_name="campaign", name="rules_copy", field=models.TextField()),
    ]
