from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_inbox")]

    # Tokens from before came from `add_player`, and keep every scope.
    operations = [
        migrations.AddField(
            "token",
            "name",
            models.CharField(default="Command line", max_length=40),
            preserve_default=False,
        ),
        migrations.AddField(
            "token", "scopes", models.JSONField(default=["read", "play", "organise", "webhooks"])
        ),
        migrations.AlterField("token", "scopes", models.JSONField(default=list)),
    ]
