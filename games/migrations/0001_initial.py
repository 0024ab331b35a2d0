import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.match
import games.models.webhooks


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoryHead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField(default=0)),
                (
                    "gaps",
                    models.JSONField(
                        default=list, help_text="The positions either side of each restore."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("seed", models.CharField(max_length=64)),
                ("seed_chosen", models.BooleanField(default=False)),
                (
                    "sealed",
                    models.BooleanField(default=False, help_text="Others may still play its deal."),
                ),
                ("rated", models.BooleanField()),
                ("private", models.BooleanField()),
                ("hints", models.BooleanField(default=False, help_text="It is a practice match.")),
                (
                    "guided",
                    models.BooleanField(default=False, help_text="Its page teaches the game."),
                ),
                (
                    "invitation",
                    models.CharField(default=games.models.match.new_invitation, max_length=16),
                ),
                (
                    "by_invitation",
                    models.BooleanField(default=False, help_text="Strangers cannot take a seat."),
                ),
                ("league", models.SlugField(db_index=False, default="")),
                ("event", models.SlugField(db_index=False, default="")),
                (
                    "bank",
                    models.FloatField(help_text="Seconds, or nothing for no clock.", null=True),
                ),
                ("increment", models.FloatField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("scoring", "Scoring"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.TextField(
                        default="", help_text="The rules' state as JSON: a cache of the log."
                    ),
                ),
                ("changes", models.PositiveIntegerField(default=0)),
                (
                    "lines",
                    models.PositiveIntegerField(
                        default=0, help_text="How many have been said in its chat."
                    ),
                ),
                (
                    "begun",
                    models.BooleanField(default=False, help_text="A person has made a move."),
                ),
                ("paused", models.BooleanField(default=False)),
                (
                    "finished_by_bots",
                    models.BooleanField(default=False, help_text="It outlasted its deadline."),
                ),
                (
                    "deadline",
                    models.FloatField(
                        help_text="When a clock next runs out, in site time.", null=True
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When a worker next owes it something.", null=True
                    ),
                ),
                (
                    "owed_since",
                    models.DateTimeField(
                        help_text="Its `due_at`, before that was put off.", null=True
                    ),
                ),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Bots' turns begun in vain."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("voided", models.BooleanField(default=False)),
                (
                    "places_ruled",
                    models.BooleanField(default=False, help_text="A ruling has set its places."),
                ),
                ("finish_order", models.BigIntegerField(null=True, unique=True)),
                (
                    "history_position",
                    models.BigIntegerField(
                        help_text="Moves to the end of the history with each correction.",
                        null=True,
                        unique=True,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seen",
                    models.FloatField(
                        help_text="When a server was last up, in seconds since 1970."
                    ),
                ),
                (
                    "lost",
                    models.FloatField(
                        default=0, help_text="The seconds of all outages before that."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("seed", models.CharField(default=games.models.match.new_seed, max_length=64)),
                (
                    "day",
                    models.DateField(
                        help_text="For a daily deal, which anyone may try once.", null=True
                    ),
                ),
                ("closes_at", models.DateTimeField(null=True)),
                ("sealed", models.BooleanField(default=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("sealed", True)), fields=["closes_at"], name="closing"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "day"), name="one_deal_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holidays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=500)),
                (
                    "secret",
                    models.CharField(default=games.models.webhooks.new_secret, max_length=60),
                ),
                ("topics", models.JSONField()),
                ("league", models.SlugField(default="")),
                ("event", models.SlugField(default="")),
                ("active", models.BooleanField(default=True)),
                ("failing_since", models.DateTimeField(null=True)),
                (
                    "busy_until",
                    models.DateTimeField(
                        help_text="A worker has it until then at most.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transcript",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "moves",
                    models.TextField(
                        help_text="A finished match's log as JSON: a cache of its moves."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "bot",
                    models.CharField(
                        default="", help_text="The level of a built-in bot.", max_length=10
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=0)),
                (
                    "unnoticed",
                    models.PositiveIntegerField(
                        default=0, help_text="Moves that others know nothing of."
                    ),
                ),
                (
                    "forfeit",
                    models.CharField(default="", help_text="Why it is placed last.", max_length=10),
                ),
                (
                    "stand_in",
                    models.BooleanField(default=False, help_text="A bot moves for its player."),
                ),
                ("may_return", models.BooleanField(default=False)),
                (
                    "suspended",
                    models.BooleanField(
                        default=False, help_text="Its stand-in is only for the while."
                    ),
                ),
                (
                    "time_left",
                    models.FloatField(
                        default=0, help_text="When its clock last started or stopped."
                    ),
                ),
                ("running_since", models.FloatField(help_text="In site time.", null=True)),
                (
                    "remind_at",
                    models.FloatField(help_text="In site time. Only if turn-based.", null=True),
                ),
                (
                    "away_until",
                    models.DateTimeField(help_text="The end of its player's holiday.", null=True),
                ),
                ("score", models.IntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "earned_place",
                    models.PositiveSmallIntegerField(help_text="Before any ruling.", null=True),
                ),
                ("breakdown", models.JSONField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="deal",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="games.deal",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="previous",
                to="games.match",
            ),
        ),
        migrations.CreateModel(
            name="FormerSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="former_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_seats",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left", models.BigIntegerField()),
                ("taken", models.BigIntegerField(unique=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "room",
                    models.CharField(
                        choices=[("table", "Table"), ("spectators", "Spectators")], max_length=10
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("text", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        help_text="None for a bot.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("turn", models.PositiveIntegerField(null=True)),
                ("move", models.JSONField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        help_text="A match and a line's number, or `profile`.", max_length=30
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Insults, threats or hate"),
                            ("spam", "Spam or advertising"),
                            ("cheating", "Cheating or collusion"),
                            ("stalling", "Stalling or spoiling matches"),
                            ("name", "An offensive or misleading name"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "outcome",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="report",
                        to="accounts.staffact",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Quote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "room",
                    models.CharField(
                        choices=[("table", "Table"), ("spectators", "Spectators")], max_length=10
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("text", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "reported",
                    models.BooleanField(default=False, help_text="The others are its context."),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="None for a bot.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="games.report",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Retelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "up_to",
                    models.BigIntegerField(help_text="The head of the history when the name went."),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seeker",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("pace", models.CharField(max_length=10)),
                ("since", models.DateTimeField()),
                (
                    "seen_at",
                    models.DateTimeField(
                        help_text="When their page last said that they still wait."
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
            ],
        ),
        migrations.CreateModel(
            name="TableInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("declined", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invited",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField(help_text="That of its match in the history.")),
                ("finish_order", models.BigIntegerField()),
                ("game", models.CharField(max_length=30)),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="None if they were replaced.", null=True
                    ),
                ),
                ("voided", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["player", "position", "game", "place", "voided", "finish_order"],
                        name="appearances_by_player",
                    ),
                    models.Index(
                        fields=["position", "player", "place"], name="appearances_by_match"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hint",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hint",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                (
                    "seq",
                    models.PositiveIntegerField(help_text="Of the envelope that it was asked for."),
                ),
                ("asked_at", models.DateTimeField()),
                (
                    "due_at",
                    models.DateTimeField(help_text="Set while a worker owes it.", null=True),
                ),
                ("move", models.JSONField(null=True)),
                ("reason", models.TextField(default="")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="hints_owed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("working", "Working"), ("done", "Done"), ("failed", "Failed")],
                        default="working",
                        max_length=10,
                    ),
                ),
                (
                    "positions",
                    models.JSONField(help_text="Where in the log the seat had a choice."),
                ),
                (
                    "done",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of those have been judged."
                    ),
                ),
                ("decisions", models.JSONField(default=list)),
                (
                    "due_at",
                    models.DateTimeField(help_text="When a worker next owes it a step.", null=True),
                ),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(default=0, help_text="At the next step."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analysis",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="analysis_owed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "message_id",
                    models.CharField(default=games.models.webhooks.new_message_id, max_length=30),
                ),
                ("topic", models.CharField(max_length=20)),
                ("body", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="When it is next tried.", null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("tried_at", models.DateTimeField(null=True)),
                ("http_status", models.PositiveSmallIntegerField(null=True)),
                (
                    "answer",
                    models.TextField(
                        default="", help_text="How the answer began, or why there was none."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "hook",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="games.hook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="undelivered",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("away_until__isnull", False)),
                fields=["away_until"],
                name="away",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("suspended", True)), fields=["suspended"], name="suspended"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("remind_at__isnull", False)),
                fields=["remind_at"],
                name="remind",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_occupant_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="owed"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)), fields=["deadline"], name="ticking"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["league", "history_position"], name="history_by_league"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["event", "history_position"], name="history_by_event"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "-created_at"], name="tables"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["game", "history_position"], name="history_by_game"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["history_position", "finished_at"], name="history_by_time"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("hints", False),
                    models.Q(("deal", None), ("event", ""), ("league", ""), ("rated", False)),
                    _connector="OR",
                ),
                name="hints_only_in_practice",
            ),
        ),
        migrations.AddConstraint(
            model_name="chatline",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="lines_in_order"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                fields=("match", "seat", "turn"), name="one_move_a_turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", None)),
                fields=("reporter", "player", "source"),
                name="reported_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="tableinvitation",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="invited_once"),
        ),
    ]
