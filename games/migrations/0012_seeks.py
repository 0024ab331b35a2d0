import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_rooms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("seats", models.PositiveSmallIntegerField()),
                ("bank", models.FloatField()),
                ("increment", models.FloatField()),
                ("since", models.DateTimeField()),
                (
                    "seen_at",
                    models.DateTimeField(
                        help_text="When a page that shows it last called.", null=True
                    ),
                ),
                (
                    "expires_at",
                    models.DateTimeField(
                        help_text="If turn-based, so it needs no page.", null=True
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seeks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.DeleteModel(
            name="Seeker",
        ),
        migrations.AddConstraint(
            model_name="seek",
            constraint=models.UniqueConstraint(
                condition=models.Q(("seen_at__isnull", False)),
                fields=("player",),
                name="one_seek_on_show",
            ),
        ),
        migrations.AddConstraint(
            model_name="seek",
            constraint=models.UniqueConstraint(
                condition=models.Q(("match", None)),
                fields=("game", "seats", "bank", "increment", "player"),
                name="once_in_a_queue",
            ),
        ),
    ]
