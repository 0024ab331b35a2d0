import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_form_submission")]

    operations = [
        migrations.RenameModel("OwedMail", "PendingMail"),
        migrations.AlterModelOptions("pendingmail", {"verbose_name_plural": "pending mail"}),
        migrations.AlterField(
            "pendingmail",
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pending_mail",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
