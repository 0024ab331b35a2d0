from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0009_drop_lineups")]

    operations = [
        migrations.AddField(
            model_name="pendingrecount",
            name="game",
            field=models.CharField(blank=True, help_text="That of a ruling.", max_length=30),
        ),
        migrations.AddField(
            model_name="pendingrecount",
            name="finish_order",
            field=models.BigIntegerField(default=0, help_text="That of the next match to refold."),
        ),
        migrations.AlterField(
            model_name="pendingrecount",
            name="release",
            field=models.CharField(
                blank=True, help_text="The one that changed the rules.", max_length=20
            ),
        ),
    ]
