import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0018_statistics"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="accepted_bank",
            field=models.FloatField(
                blank=True, help_text="Of the clock that they last joined under.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="pendingwork",
            name="kind",
            field=models.CharField(
                choices=[
                    ("seat", "Seat"),
                    ("pause", "Pause"),
                    ("extend", "Extend"),
                    ("notify", "Notify"),
                    ("check-in", "Check In"),
                    ("invite", "Invite"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="That of the round or season.")),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to="leaderboards.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "number"), name="missed_once")
                ],
            },
        ),
    ]
