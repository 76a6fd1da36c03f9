from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from campaign_site.celery import app
from campaign_site.journal.models import Step, Turn
from campaign_site.players.models import Player
from campaign_site.turns.tasks import note_failure, sweep
from tests.site.campaigns import Table
from tests.site.umpiring import log_of, mail_to, rule


@pytest.fixture
def broken(clock, settings):
    """A due campaign whose snapshot cannot be read. `mend` puts it right."""
    settings.CELERY_TASK_EAGER_PROPAGATES = False
    assert not app.conf.task_eager_propagates
    table = Table()
    table.france.march("guard", "ulm")
    head = Step.objects.filter(pk=table.turn.head_id)
    snapshot = head.get().snapshot
    head.update(snapshot=b"?")
    table.mend = lambda: head.update(snapshot=snapshot)
    clock.move_to(table.turn.deadline)
    return table


@pytest.fixture
def set_aside(broken, clock):
    for _ in range(Turn.MOST_FAILURES):
        sweep()
        clock.shift(timedelta(minutes=5))
    broken.mend()
    return broken


def test_a_failed_closing_waits_longer_each_time_and_holds_up_no_other(broken, clock):
    other, tried = Table(turn_length=timedelta(seconds=10)), []
    other.france.march("guard", "ulm")
    for second in range(0, 600, 10):
        sweep()
        if broken.turn.failures > len(tried):
            tried.append(second)
        clock.shift(10)
    assert tried == [0, 10, 40, 130, 400] and broken.turn.is_set_aside
    assert other.turn.number > 1


def test_a_passing_fault_troubles_nobody(broken, clock):
    sweep()
    note_failure(broken.turn.pk, 0)
    assert broken.turn.failures == 1
    broken.mend()
    clock.shift(10)
    sweep()
    assert (broken.turn.number, broken.turn.failures) == (2, 0)
    assert not broken.campaign.rulings.exists()


@pytest.fixture
def operator(db):
    player = Player.without_password(name="Op", email="op@example.org", is_superuser=True)
    return SimpleNamespace(player=player)


def test_everyone_is_told_of_a_campaign_set_aside(operator, set_aside, client, caplog):
    table = set_aside
    assert f"retry {table.campaign.slug}" in mail_to(operator)[-1]
    for person in (table.umpire, table.austria):
        assert "Turn 1 could not be closed" in mail_to(person)[-1]
        assert "Could not be closed" in person.read("play:game")
        assert ("Try again" in person.read("health:set_aside")) == (person is table.umpire)
    assert "could not be closed" in table.umpire.read("play:needs")
    assert "A campaign is set aside." in client.get("/health/").json()["problems"]
    assert any("is set aside" in record.message for record in caplog.get_records("setup"))


def test_the_umpire_tries_again_and_the_orders_run(set_aside):
    table = set_aside
    assert table.france.post("health:set_aside").status_code == 403
    assert table.stranger().get("health:set_aside").status_code == 404
    sweep()
    assert table.turn.number == 1
    for _ in range(2):
        assert table.umpire.post("health:set_aside").status_code == 302
    sweep()
    assert table.turn.number == 2 and "Guard attacked Ulm" in table.france.read("play:report")
    assert log_of(table.russia).count("being tried again") == 1


def test_the_operator_tries_again(set_aside):
    with pytest.raises(CommandError, match="Not set aside: other"):
        call_command("retry", "other")
    call_command("retry", stdout=StringIO())
    sweep()
    assert set_aside.turn.number == 2


def test_resuming_gives_time_and_a_fresh_set_of_attempts(set_aside):
    rule(set_aside.umpire, "resume")
    turn = set_aside.turn
    assert (turn.failures, turn.is_due, turn.paused) == (0, False, None)
