from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_uninstalled_games"),
    ]

    operations = [
        migrations.RenameField(
            model_name="match",
            old_name="owed_since",
            new_name="due_since",
        ),
        migrations.RenameIndex(
            model_name="analysis",
            new_name="analyses_due",
            old_name="analysis_owed",
        ),
        migrations.RenameIndex(
            model_name="hint",
            new_name="hints_due",
            old_name="hints_owed",
        ),
        migrations.RenameIndex(
            model_name="match",
            new_name="matches_due",
            old_name="owed",
        ),
        migrations.AddField(
            model_name="analysis",
            name="due_since",
            field=models.DateTimeField(
                help_text="Its `due_at`, before that was put off.", null=True
            ),
        ),
        migrations.AddField(
            model_name="hint",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0, help_text="Claims of its next step."),
        ),
        migrations.AddField(
            model_name="hint",
            name="due_since",
            field=models.DateTimeField(
                help_text="Its `due_at`, before that was put off.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="analysis",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0, help_text="Claims of its next step."),
        ),
        migrations.AlterField(
            model_name="analysis",
            name="due_at",
            field=models.DateTimeField(
                help_text="When a worker should next take it up.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="hint",
            name="due_at",
            field=models.DateTimeField(
                help_text="When a worker should next take it up.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0, help_text="Claims of its next step."),
        ),
        migrations.AlterField(
            model_name="match",
            name="due_at",
            field=models.DateTimeField(
                help_text="When a worker should next take it up.", null=True
            ),
        ),
    ]
