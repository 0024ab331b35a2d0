from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_hook_format_and_rest"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="lines_sent",
            field=models.PositiveIntegerField(default=0, help_text="Of a long post to Discord."),
        ),
        migrations.AddField(
            model_name="hook",
            name="shared",
            field=models.BooleanField(
                default=False,
                help_text="Added in a console, where any organiser may test or remove it.",
            ),
        ),
    ]
