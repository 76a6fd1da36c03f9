from threading import Event

import pytest
from django.db import connections
from kombu.exceptions import OperationalError

from campaign_site import waking
from campaign_site.turns import closing, tasks
from campaign_site.turns.serving import start_tickers
from campaign_site.turns.tasks import close_turn, sweep
from tests.drills.processes import wait_for
from tests.site.campaigns import Table


@pytest.fixture
def queue(clock, settings, monkeypatch):
    """What would be sent to Redis, with room for two closings."""
    sent = []
    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(tasks, "WINDOW", 2)
    monkeypatch.setattr(close_turn, "apply_async", lambda attempt, **_: sent.append(attempt))
    return sent


def due_table():
    table = Table(humans=["france"])
    table.france.ready()
    return table


def test_the_queue_holds_a_window_of_turns_each_once_and_oldest_first(queue, clock):
    turns = []
    for _ in range(5):
        turns.append(due_table().turn.pk)
        clock.shift(1)
    for done in range(3):
        sweep()
        sweep()
        assert [turn for turn, _ in queue] == turns[: done + 2]
        close_turn(*queue[done])


def test_a_task_lost_with_redis_is_queued_again_and_is_no_failure(queue, clock, settings):
    turn = due_table().turn.pk
    for _ in range(8):
        sweep()
        clock.shift(settings.PATIENCE_SECONDS / 2)
    assert queue == [(turn, 0)] * 4


def test_a_task_that_came_to_nothing_does_not_delay_the_next(queue):
    table = due_table()
    sweep()
    table.france.ready(False)
    close_turn(*queue.pop())
    table.france.ready()
    sweep()
    assert queue == [(table.turn.pk, 0)]


def test_after_one_failure_requests_do_not_wait_for_redis(
    queue, monkeypatch, django_capture_on_commit_callbacks
):
    calls, table = [], Table(humans=["france"])

    def unreachable(**options):
        calls.append(options)
        raise OperationalError

    monkeypatch.setattr(waking, "_shunned_until", 0)
    monkeypatch.setattr(sweep, "apply_async", unreachable)
    for _ in range(3):
        with django_capture_on_commit_callbacks(execute=True):
            assert table.france.ready().status_code == 302
    assert len(calls) == 1


@pytest.mark.django_db(transaction=True)
def test_on_the_embedded_site_a_slow_closing_holds_up_no_other(settings, monkeypatch):
    settings.SWEEP_SECONDS, settings.PERIODIC_TASKS = 0.05, [sweep.name]
    slow, other, think, release = due_table(), due_table(), closing.think, Event()

    def dawdle(sitting):
        if sitting.campaign == slow.campaign:
            release.wait()
        return think(sitting)

    monkeypatch.setattr(closing, "think", dawdle)
    connections.close_all()
    tickers = start_tickers()
    try:
        wait_for(lambda: other.turn.number == 2, 30)
        assert slow.turn.number == 1
    finally:
        release.set()
        for ticker in tickers:
            ticker.stop()
    assert slow.turn.number == 2
