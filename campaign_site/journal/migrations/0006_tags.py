import json
from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("journal", "Step").objects.using(schema_editor.connection.alias)
    for pk in list(steps.values_list("pk", flat=True)):
        step = steps.filter(pk=pk)
        tags = {event["event"] for _, event in json.loads(step.values_list("events")[0][0])}
        step.update(tags=f" {' '.join(sorted(tags))} ")


class Migration(migrations.Migration):
    dependencies = [("journal", "0005_packed")]

    operations = [
        migrations.AddField("step", "tags", models.TextField(default=""), preserve_default=False),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
