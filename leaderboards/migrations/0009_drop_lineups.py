"""Apart from the copying, since PostgreSQL alters no table whose rows await their checks."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0008_copy_results")]

    operations = [
        migrations.RemoveField(
            model_name="fixture",
            name="lineup",
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                fields=("stage", "number"), name="one_fixture_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("match", None), ("number", None), ("status", "bye")),
                    models.Q(models.Q(("status", "bye"), _negated=True), ("number__isnull", False)),
                    _connector="OR",
                ),
                name="a_table_or_a_bye",
            ),
        ),
    ]
