import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("league", "League"), ("event", "Event")], max_length=10
                    ),
                ),
                ("slug", models.SlugField(db_index=False)),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True, default="")),
                ("game", models.CharField(max_length=30)),
                ("seats", models.PositiveSmallIntegerField()),
                ("bank", models.FloatField()),
                ("increment", models.FloatField()),
                (
                    "cap",
                    models.PositiveIntegerField(
                        blank=True, help_text="Further entrants wait.", null=True
                    ),
                ),
                (
                    "check_in",
                    models.BooleanField(
                        default=False, help_text="Only those checked in are paired."
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC", help_text="That of its schedule.", max_length=64
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        blank=True, help_text="When the next stage begins.", null=True
                    ),
                ),
                (
                    "warned_of",
                    models.DateTimeField(
                        blank=True, help_text="The last start foretold.", null=True
                    ),
                ),
                (
                    "stage_minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="From one stage to the next, when bots finish what is left.",
                        null=True,
                    ),
                ),
                (
                    "group_size",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Of a league.", null=True
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("knockout", "Knockout"),
                            ("same-deal", "Same deal"),
                        ],
                        default="",
                        max_length=12,
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Of an event.", null=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for entries"),
                            ("playing", "Being played"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("demo", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "founder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="founded",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "organisers",
                    models.ManyToManyField(related_name="organised", to=settings.AUTH_USER_MODEL),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="leaderboards.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "board",
                    models.CharField(
                        choices=[("players", "Among people"), ("bots", "With bots")], max_length=10
                    ),
                ),
                ("percentile", models.FloatField()),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                (
                    "board",
                    models.CharField(
                        choices=[("players", "Among people"), ("bots", "With bots")], max_length=10
                    ),
                ),
                ("mean", models.FloatField(default=0, help_text="Of their percentiles.")),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        help_text="A digest of what it was paired from.", max_length=64
                    ),
                ),
                ("lineups", models.JSONField(help_text="Entries' ids, by table and seat.")),
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leaderboards.competition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.JSONField(help_text="Entries' ids, the top seed first.")),
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draw",
                        to="leaderboards.competition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("waiting", "On the waiting list"),
                            ("entered", "Entered"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False)),
                (
                    "barred",
                    models.BooleanField(
                        default=False, help_text="Removed: only an invitation undoes it."
                    ),
                ),
                ("team", models.CharField(blank=True, default="", max_length=40)),
                (
                    "tier",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Where a roster has this newcomer begin.", null=True
                    ),
                ),
                ("joined_at", models.DateTimeField()),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leaderboards.competition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["joined_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                (
                    "board",
                    models.CharField(
                        choices=[("players", "Among people"), ("bots", "With bots")], max_length=10
                    ),
                ),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("shown", models.IntegerField(default=1500)),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("finish_order", models.BigIntegerField(default=0, help_text="That of its match.")),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("matches", models.PositiveIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.match",
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="leaderboards.rating",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "by_staff",
                    models.BooleanField(help_text="As it was then. Only these change ratings."),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("void", "Void the match"),
                            ("restore", "Restore the result"),
                            ("set-places", "Set the places"),
                            ("add-time", "Add time"),
                            ("substitute", "Seat a substitute"),
                            ("undo", "Undo a ruling"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField()),
                ("places", models.JSONField(help_text="By seat.", null=True)),
                (
                    "lifts_void",
                    models.BooleanField(
                        default=False,
                        help_text="Any other restoring gives back the places that were earned.",
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("seconds", models.PositiveIntegerField(null=True)),
                (
                    "unrates_seat",
                    models.BooleanField(
                        default=False,
                        help_text="An organiser gave the seat away, and it is rated for nobody.",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="leaderboards.competition",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="Who was given the seat, or the time.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undoing",
                        to="leaderboards.ruling",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "paused_for",
                    models.DurationField(
                        default=datetime.timedelta, help_text="By pauses that have ended."
                    ),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="leaderboards.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tier", models.PositiveSmallIntegerField()),
                (
                    "division",
                    models.PositiveIntegerField(
                        help_text="Its number within the season, from the top."
                    ),
                ),
                ("name", models.CharField(help_text="The division's, such as 2B.", max_length=12)),
                (
                    "team",
                    models.CharField(
                        blank=True, default="", help_text="As it was then.", max_length=40
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placements",
                        to="leaderboards.entry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placements",
                        to="leaderboards.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "lineup",
                    models.JSONField(
                        help_text="Entries' ids by seat. A substitute plays for one of them."
                    ),
                ),
                (
                    "division",
                    models.PositiveIntegerField(default=0, help_text="Its number within a season."),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="fixture",
                        to="games.match",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="leaderboards.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("seats", models.IntegerField(default=0, help_text="How many results are summed.")),
                (
                    "places",
                    models.JSONField(
                        default=dict, help_text="How often each, or each title, was won."
                    ),
                ),
                (
                    "points",
                    models.JSONField(
                        default=dict, help_text="By the categories of the game's board."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        help_text="None for all players together.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "totals",
            },
        ),
        migrations.AddIndex(
            model_name="competition",
            index=models.Index(
                condition=models.Q(("starts_at__isnull", False)),
                fields=["starts_at"],
                name="starting",
            ),
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.UniqueConstraint(fields=("kind", "slug"), name="one_slug_a_kind"),
        ),
        migrations.AddConstraint(
            model_name="dailyresult",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_try_a_deal"),
        ),
        migrations.AddIndex(
            model_name="dailystanding",
            index=models.Index(
                fields=["game", "board", "-mean", "-matches", "id"], name="daily_ranking"
            ),
        ),
        migrations.AddConstraint(
            model_name="dailystanding",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "board"), name="one_mean_a_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("competition", "player"), name="one_entry_a_player"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "board", "-shown", "id"], name="ranking"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "board"), name="one_rating_a_board"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["rating", "finish_order"], name="steps_in_order"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("match", "seat"), name="rated_once"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("competition", "number"), name="started_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("competition",),
                name="one_stage_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="placement",
            constraint=models.UniqueConstraint(
                fields=("stage", "entry"), name="one_division_a_season"
            ),
        ),
        migrations.AddConstraint(
            model_name="totals",
            constraint=models.UniqueConstraint(
                fields=("player", "game"), name="one_total_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="totals",
            constraint=models.UniqueConstraint(
                condition=models.Q(("player", None)), fields=("game",), name="one_total_of_the_site"
            ),
        ),
    ]
