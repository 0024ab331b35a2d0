from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_moves_by_deadline"),
    ]

    operations = [
        migrations.CreateModel(
            name="KnownGame",
            fields=[
                ("slug", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("title", models.TextField()),
                (
                    "luck",
                    models.FloatField(help_text="Nothing for a co-operative game.", null=True),
                ),
                ("ring", models.BooleanField(default=False)),
                ("min_seats", models.PositiveSmallIntegerField()),
                ("max_seats", models.PositiveSmallIntegerField()),
                ("usual_seats", models.PositiveSmallIntegerField()),
                ("minutes", models.PositiveSmallIntegerField(default=30)),
                ("bot_levels", models.JSONField(default=list)),
                ("free_text_options", models.JSONField(default=list)),
                ("category_caption", models.TextField(default="")),
                (
                    "category_names",
                    models.JSONField(default=list, help_text="Pairs, since their order matters."),
                ),
                ("category_titles", models.JSONField(default=list)),
                (
                    "missing",
                    models.BooleanField(
                        default=False, help_text="Until the site next starts with it."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="held_at",
            field=models.DateTimeField(
                help_text="Since when its rules are not installed.", null=True
            ),
        ),
    ]
