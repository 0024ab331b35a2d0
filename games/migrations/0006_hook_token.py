import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0005_departures"),
    ]

    operations = [
        migrations.AddField(
            model_name="hook",
            name="token",
            field=models.ForeignKey(
                help_text="The one that added it.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hooks",
                to="accounts.token",
            ),
        ),
    ]
