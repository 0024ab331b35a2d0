from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import migrations, models

import accounts.models.site


def keep_unsubscribe_links(apps: Any, _editor: Any) -> None:
    """Stores the key that Django's signer derived for them, which does not give the secret key."""
    key = apps.get_model("accounts", "SigningKey")(purpose="unsubscribe")
    if apps.get_model("accounts", "Player").objects.exists():
        key.secret = sha256(f"unsubscribesigner{settings.SECRET_KEY}".encode()).hexdigest()
    key.save()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_names_with_marks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Restore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "known_until",
                    models.DateTimeField(help_text="Changes to accounts up to then were kept."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                ("purpose", models.CharField(max_length=20, primary_key=True, serialize=False)),
                (
                    "secret",
                    models.CharField(default=accounts.models.site.new_secret, max_length=64),
                ),
            ],
        ),
        migrations.RunPython(keep_unsubscribe_links, migrations.RunPython.noop),
    ]
