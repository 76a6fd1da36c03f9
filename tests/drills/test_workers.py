import os
import shutil
import signal
import socket
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign_site.journal.models import Step
from tests.drills.players import Player
from tests.drills.processes import Postbox, wait_for
from tests.drills.services import Site
from tests.site.campaigns import Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def site(db):
    """A Redis of its own, and the tests' database."""
    if connection.vendor != "postgresql" or not shutil.which("redis-server"):
        pytest.skip("needs redis-server, and DATABASE_URL set to PostgreSQL")
    database = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])
    with Site() as site:
        site.environment |= {"DATABASE_URL": database.geturl(), "SECRET_KEY": settings.SECRET_KEY}
        site.add_redis()
        yield site


def test_beat_and_a_worker_carry_a_deadline_through_to_the_mail(site):
    table = Table(humans=["france", "austria"])
    table.france.march("guard", "ulm")
    soon = timezone.now() + timedelta(seconds=2)
    table.turn.change(deadline=soon, due=soon)

    with Postbox() as postbox:
        site.environment["EMAIL_URL"] = postbox.url
        site.add_celery(1)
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


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_pages_and_orders_work_without_redis(site, fate):
    table = Table(humans=["france"])
    player = Player(site.port, table, "france")
    site.add_gunicorn()
    wait_for(lambda: player.ask("game")[0] == 200)
    assert player.ask("ready", turn=table.turn.pk, ready=1)[0] == 200
    site.services["redis"].signal(fate)
    order = '{"order": "march", "legion": "guard", "path": ["ulm"]}'
    for _ in range(2):
        assert player.ask("give", turn=table.turn.pk, order=order)[0] == 200
        assert player.ask("ready", turn=table.turn.pk, ready=1)[0] == 200
        assert "Guard marches to Ulm" in player.ask("game")[1]


def test_a_mail_server_that_never_answers_holds_up_no_turn(site):
    table, callers = Table(humans=["france"]), []
    with socket.create_server(("127.0.0.1", 0)) as mute:
        site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{mute.getsockname()[1]}"
        site.add_celery(1)
        mute.settimeout(90)
        callers.append(mute.accept()[0])
        for _ in range(4):
            table.france.ready()
            wait_for(lambda: not table.turn.is_due)
        mute.setblocking(False)
        with suppress(BlockingIOError):
            while True:
                callers.append(mute.accept()[0])
    # Another may have come if the first timed out, but they never filled the worker.
    assert table.turn.number == 5 and len(callers) < 3
    for caller in callers:
        caller.close()


def test_a_worker_keeps_its_connection_and_replaces_one_that_is_cut(site):
    table = Table(humans=["france"])
    ours = "pg_stat_activity WHERE datname = current_database() AND application_name = 'worker'"
    site.python("worker", "-m", "campaign_site", "worker", "-c", "1")
    site.python("beat", "-m", "campaign_site", "beat")
    sessions = []
    for _ in range(2):
        table.france.ready()
        wait_for(lambda: not table.turn.is_due)
        sessions += site.ask(f"SELECT pid FROM {ours}")
    assert sessions[0] == sessions[1]
    site.ask(f"SELECT pg_terminate_backend(pid) FROM {ours}")
    table.france.ready()
    wait_for(lambda: table.turn.number == 4)


def test_a_closing_that_kills_its_process_counts_as_a_failure(site):
    table = Table(humans=["france"])
    table.france.ready()
    fatal = "import os, celery.__main__ as celery, django; django.setup()\n"
    fatal += "from campaign_site.turns import closing; closing.think = lambda _: os._exit(9)\n"
    site.python("worker", "-c", fatal + "celery.main()", "-A", "campaign_site", "worker", "-c", "1")
    site.python("beat", "-m", "celery", "-A", "campaign_site", "beat")
    wait_for(lambda: table.turn.failures)
    assert table.turn.number == 1 and table.turn.retry
