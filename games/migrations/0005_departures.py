"""An open report keeps its evidence, beside how it will read without deleted names."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_match_opened_rated"),
    ]

    operations = [
        migrations.AddField(
            model_name="quote",
            name="text_once_closed",
            field=models.TextField(default="", help_text="Without deleted names, if any."),
        ),
        migrations.AddField(
            model_name="report",
            name="note_once_closed",
            field=models.TextField(default="", help_text="Without deleted names, if any."),
        ),
    ]
