import os
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.utils import timezone

from campaign_site.journal.models import Step
from tests.drills.processes import Postbox, running, wait_for
from tests.site.campaigns import Table


@pytest.mark.django_db(transaction=True)
def test_beat_and_a_worker_carry_a_deadline_through_to_the_mail(tmp_path):
    if connection.vendor != "postgresql" or not os.environ.get("REDIS_URL"):
        pytest.skip("needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL")
    table = Table(humans=["france", "austria"])
    table.france.march("guard", "ulm")
    soon = timezone.now() + timedelta(seconds=2)
    table.turn.change(deadline=soon, due=soon)
    database = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])

    with Postbox() as postbox:
        environment = {
            "DATABASE_URL": database.geturl(),
            "EMAIL_URL": postbox.url,
            "REGENCY_DATA": str(tmp_path),
            "REGENCY_SWEEP_SECONDS": "0.5",
            # Its own queue, so that it takes no work from a real site on the same Redis.
            "REGENCY_QUEUE": connection.settings_dict["NAME"],
        }
        celery = "-m", "celery", "-A", "campaign_site"
        with (
            running(*celery, "worker", "-c", "2", log=tmp_path / "worker", **environment),
            running(*celery, "beat", log=tmp_path / "beat", **environment),
        ):
            # Two players and the umpire, each told of the start and of the closing.
            wait_for(lambda: len(postbox.letters) >= 6)

    assert Step.objects.filter(kind="turn").count() == 1
    assert len(postbox.letters) == 6
    [letter] = [
        letter
        for letter in postbox.letters
        if letter["To"] == table.france.player.email and "closed" in letter["Subject"]
    ]
    for kind in ("plain", "html"):
        assert "Guard attacked Ulm from Baden" in letter.get_body([kind]).get_content()
