import django.contrib.auth.models
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models.player
import accounts.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That name is taken."},
                        max_length=30,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A\\w[\\w.-]*\\Z",
                                "Use letters, digits and _ in a name. After its first character, . and - work too.",
                            ),
                            accounts.names.validate_plain,
                            accounts.names.validate_no_bot,
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "spelling",
                    accounts.models.player.NameKey(blank=True, editable=False, unique=True),
                ),
                ("look", accounts.models.player.NameKey(blank=True, editable=False, unique=True)),
                (
                    "is_bot",
                    models.BooleanField(
                        default=False, help_text="A program plays through this account."
                    ),
                ),
                (
                    "is_guest",
                    models.BooleanField(
                        default=False, help_text="Plays bots, and has not signed up."
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        blank=True, default="", help_text="Empty until it is known.", max_length=64
                    ),
                ),
                (
                    "deleted_at",
                    models.DateTimeField(blank=True, help_text="Only results remain.", null=True),
                ),
                (
                    "leaving",
                    models.BooleanField(
                        default=False, help_text="Its deletion is not yet complete."
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="HeldName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "until",
                    models.DateTimeField(
                        help_text="None if the suspension was for good.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Preferences",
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
                ("hide_online", models.BooleanField(default=False)),
                ("sound", models.BooleanField(default=False)),
                (
                    "unwanted_mail",
                    models.JSONField(default=list, help_text="Topics that are switched off."),
                ),
                (
                    "mailed_at",
                    models.DateTimeField(help_text="When a batch was last sent.", null=True),
                ),
                (
                    "sending_until",
                    models.DateTimeField(help_text="A worker’s claim on the next.", null=True),
                ),
            ],
            options={
                "verbose_name_plural": "preferences",
            },
        ),
        migrations.CreateModel(
            name="Presence",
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
                (
                    "seen_at",
                    models.DateTimeField(db_index=True, help_text="When they last used a page."),
                ),
                (
                    "language",
                    models.CharField(help_text="That page’s, and so their mail’s.", max_length=20),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Avoidance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("blocked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="avoidances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Friendship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("accepted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "asked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "asker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "facts",
                    models.JSONField(
                        help_text="What `wording` needs, to put this kind into words."
                    ),
                ),
                ("url", models.CharField(help_text="A path on this site.", max_length=200)),
                (
                    "accept_url",
                    models.CharField(default="", help_text="Takes a POST.", max_length=200),
                ),
                (
                    "decline_url",
                    models.CharField(default="", help_text="Takes a POST.", max_length=200),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("read", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        help_text="A block takes it back.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OwedMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("turn", "It is my turn in a turn-based match"),
                            ("clock", "My clock is running low in one"),
                            (
                                "invitation",
                                "I am invited to a table or a competition, or to be friends",
                            ),
                            ("round", "A round or season of mine is starting"),
                        ],
                        max_length=20,
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "facts",
                    models.JSONField(
                        help_text="What `wording` needs, to put this kind into words."
                    ),
                ),
                ("url", models.CharField(help_text="A path on this site.", max_length=200)),
                (
                    "urgent",
                    models.BooleanField(
                        default=False, help_text="It cannot wait for the next batch."
                    ),
                ),
                (
                    "since",
                    models.DateTimeField(
                        help_text="Whoever has used the site since then has seen it."
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "notice",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.notice",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="owed_mail",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "owed mail",
            },
        ),
        migrations.CreateModel(
            name="StaffAct",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("dismiss", "Report dismissed"),
                            ("mute", "Muted"),
                            ("suspend", "Suspended"),
                            ("unmute", "Mute lifted"),
                            ("reinstate", "Suspension lifted"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "until",
                    models.DateTimeField(help_text="None if a sanction is for good.", null=True),
                ),
                ("in_force", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="staff_acts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="record",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("scopes", models.JSONField(default=list)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_guest", True)), fields=["last_login"], name="guests"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("leaving", True)), fields=["deleted_at"], name="leaving"
            ),
        ),
        migrations.AddConstraint(
            model_name="avoidance",
            constraint=models.UniqueConstraint(
                fields=("player", "other"), name="one_avoidance_a_pair"
            ),
        ),
        migrations.AddConstraint(
            model_name="friendship",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Least("asker", "asked"),
                django.db.models.functions.comparison.Greatest("asker", "asked"),
                name="one_friendship_a_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="friendship",
            constraint=models.CheckConstraint(
                condition=models.Q(("asker", models.F("asked")), _negated=True),
                name="friends_are_two",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(fields=["player", "read", "-id"], name="inbox"),
        ),
        migrations.AddIndex(
            model_name="staffact",
            index=models.Index(
                condition=models.Q(("in_force", True)), fields=["until"], name="running_out"
            ),
        ),
        migrations.AddConstraint(
            model_name="staffact",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_force", True)),
                fields=("player", "action"),
                name="one_sanction_a_kind",
            ),
        ),
    ]
