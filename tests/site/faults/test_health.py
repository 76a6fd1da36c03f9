import logging
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from campaign_site.health.logs import hide_secrets
from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.notices.unsubscribing import Subscription
from campaign_site.players.models import SignInLink
from campaign_site.turns.models import Watch
from campaign_site.turns.tasks import sweep
from tests.site.campaigns import Table


def problems(client):
    response = client.get("/health/")
    found = response.json()["problems"]
    assert response.status_code == (503 if found else 200)
    return found


def test_health_gives_figures_and_nothing_else(clock, client):
    table = Table()
    assert problems(client) == ["No sweep has run lately."]
    sweep()
    table.turn.change(due=timezone.now())
    clock.shift(30)
    response = client.get("/health/")
    assert response.json() == {
        "ok": True,
        "problems": [],
        "last_sweep": "2027-01-04T12:00:00Z",
        "most_overdue_turn_seconds": 30,
        "set_aside": 0,
        "mail_backlog": 4,
        "most_overdue_mail_seconds": 30,
    }
    assert "no-store" in response["Cache-Control"] and not response.cookies
    clock.shift(timedelta(minutes=20))
    assert problems(client)[0] == "No sweep has run lately."
    Watch.objects.update(swept=timezone.now())
    assert problems(client) == ["A turn is overdue.", "Mail is not going out."]
    sweep()
    deliver()
    assert problems(client) == []


def test_one_full_mailbox_is_not_ill_health_but_many_are(clock, client):
    table = Table()
    sweep()
    Notice.objects.update(due=timezone.now() + timedelta(hours=1))
    Notice.objects.filter(player=table.france.player).update(attempts=9)
    assert problems(client) == []
    Notice.objects.update(attempts=9)
    assert problems(client) == ["Mail is not going out."]


def test_health_says_no_more_of_a_lost_database_than_that(db, client):
    def refuse(*_):
        raise OperationalError("no route to db.internal")

    with connection.execute_wrapper(refuse):
        assert problems(client) == ["The database cannot be read."]


def logged(text):
    error = ValueError(text)
    record = logging.LogRecord("", 40, "", 0, "Failed: %s", (text,), (ValueError, error, None))
    hide_secrets(record)
    return logging.Formatter().format(record)


def test_the_log_hides_the_sites_own_secrets(table):
    campaign, player = table.campaign, table.france.player
    token, unsubscribe = SignInLink.issue(player), Subscription(player.pk, ["turns"]).url
    assert token not in logged(f"Internal Server Error: /accounts/enter/{token}/")
    assert unsubscribe.rstrip("/")[-20:] not in logged(unsubscribe)
    assert campaign.invitation not in logged(f"/join/{campaign.invitation}/seat/")
    assert campaign.seed not in logged(f"Dice('{campaign.seed}/bot/france')")


@pytest.mark.parametrize(
    "text",
    [
        "redis://:hunter2@localhost:6379/0",
        "postgres://me:p@ss-hunter2@localhost/regency",
        "host=localhost password=hunter2",
        "https://discord.com/api/webhooks/123/hunter2?wait=true",
        "DETAIL:  Failing row contains (1, hunter2).",
        "DETAIL:  Key (email)=(hunter2@example.org) already exists.",
    ],
)
def test_the_log_hides_what_libraries_quote(text):
    assert "hunter2" not in logged(text)


def test_the_log_keeps_what_an_operator_needs():
    text = 'File "/srv/python3.11/a_module_with_quite_a_long_name.py": /campaigns/0a1b2c3d4e/ 100%'
    assert logged(text) == f"Failed: {text}\nValueError: {text}"
