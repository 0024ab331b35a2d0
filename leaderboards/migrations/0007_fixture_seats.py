"""Fixtures get their own results, entries a name, rulings a subject and competitions points."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_moves_by_deadline"),
        ("leaderboards", "0006_uninstalled_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FixtureSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(help_text="From 0.")),
                ("score", models.IntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("forfeit", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["seat"],
            },
        ),
        migrations.AddField(
            model_name="competition",
            name="points",
            field=models.JSONField(
                blank=True,
                help_text="By place at a full table. Null gives the usual ones.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="entered_as",
            field=models.CharField(
                blank=True,
                default="",
                help_text="The name of one who has no account.",
                max_length=80,
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="deal",
            field=models.PositiveIntegerField(
                help_text="Tables of a stage that have the same number here play the same cards.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="number",
            field=models.PositiveIntegerField(
                help_text="Its table's, from 1 in each stage.", null=True
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="places_ruled",
            field=models.BooleanField(default=False, help_text="A ruling has set its places."),
        ),
        migrations.AddField(
            model_name="fixture",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="How often its result has changed."
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="status",
            field=models.CharField(
                choices=[
                    ("playing", "Playing"),
                    ("counted", "Counted"),
                    ("voided", "Voided"),
                    ("aborted", "Aborted"),
                    ("bye", "Bye"),
                ],
                default="playing",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="entry",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to="leaderboards.entry",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="fixture",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to="leaderboards.fixture",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to="games.match",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("entered_as", ""), _connector="XOR"),
                name="an_account_or_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("entry", None), ("fixture", None), ("match", None), _negated=True
                ),
                name="about_something",
            ),
        ),
        migrations.AddField(
            model_name="fixtureseat",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="leaderboards.entry",
            ),
        ),
        migrations.AddField(
            model_name="fixtureseat",
            name="fixture",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="leaderboards.fixture",
            ),
        ),
        migrations.AddConstraint(
            model_name="fixtureseat",
            constraint=models.UniqueConstraint(fields=("fixture", "seat"), name="one_entry_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="fixtureseat",
            constraint=models.UniqueConstraint(
                fields=("fixture", "entry"), name="one_seat_an_entry"
            ),
        ),
    ]
