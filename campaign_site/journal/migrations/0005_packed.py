from collections.abc import Callable
from typing import Any

import zstandard
from django.db import migrations

from campaign_site.journal.fields import PackedField

FIELDS = ("input", "snapshot", "events")


def rewrite(change: Callable[[bytes], bytes]) -> Callable[[Any, Any], None]:
    def run(apps: Any, schema_editor: Any) -> None:
        steps = apps.get_model("journal", "Step").objects.using(schema_editor.connection.alias)
        for pk in list(steps.values_list("pk", flat=True)):
            step = steps.filter(pk=pk)
            step.update(**{name: change(value) for name, value in step.values(*FIELDS)[0].items()})

    return run


class Migration(migrations.Migration):
    dependencies = [("journal", "0004_stirs")]

    operations = [
        migrations.RunPython(rewrite(zstandard.compress), rewrite(zstandard.decompress)),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("step", name, PackedField()) for name in FIELDS]
        ),
    ]
