from django.db import migrations, models

import accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_departures"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=30,
                unique=True,
                validators=[
                    accounts.names.validate_characters,
                    accounts.names.validate_plain,
                    accounts.names.validate_no_bot,
                ],
                verbose_name="name",
            ),
        ),
    ]
