from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_invitation_expiry"),
        ("cantons", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("listed", True), ("status", "gathering")),
                fields=["founded"],
                name="open_to_all",
            ),
        ),
    ]
