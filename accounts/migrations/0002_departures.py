"""One path for suspended, closed and deleted accounts, and mail when a sanction ends."""

from typing import Any

from django.db import migrations, models


def settle_those_shut_out(apps: Any, schema_editor: Any) -> None:
    """The sweep then frees the seats and competitions that were left waiting for them."""
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    players.filter(is_active=False, deleted_at=None).update(leaving=True)


def keep_unsubscribed(apps: Any, schema_editor: Any) -> None:
    """Whoever switched off all mail does not get the new kind."""
    rows = apps.get_model("accounts", "Preferences").objects.using(schema_editor.connection.alias)
    for player, unwanted in list(rows.values_list("pk", "unwanted_mail")):
        if {"turn", "clock", "invitation", "round"} <= set(unwanted):
            rows.filter(pk=player).update(unwanted_mail=[*unwanted, "standing"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="owedmail",
            name="topic",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn in a turn-based match"),
                    ("clock", "My clock is running low in one"),
                    ("invitation", "I am invited to a table or a competition, or to be friends"),
                    ("round", "A round or season of mine is starting"),
                    ("standing", "A mute or suspension of mine has ended"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="leaving",
            field=models.BooleanField(
                default=False, help_text="Its seats and entries await settling."
            ),
        ),
        migrations.AlterField(
            model_name="staffact",
            name="action",
            field=models.CharField(
                choices=[
                    ("dismiss", "Report dismissed"),
                    ("handled", "Report already handled"),
                    ("mute", "Muted"),
                    ("suspend", "Suspended"),
                    ("unmute", "Mute lifted"),
                    ("reinstate", "Suspension lifted"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(settle_those_shut_out, migrations.RunPython.noop),
        migrations.RunPython(keep_unsubscribed, migrations.RunPython.noop),
    ]
