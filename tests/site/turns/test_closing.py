from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connections
from django.utils import timezone

from campaign_site.journal.models import Step
from campaign_site.journal.sitting import locked
from campaign_site.turns import clock, closing
from campaign_site.turns.between import take_step
from campaign_site.turns.closing import close_if_due
from campaign_site.turns.tasks import sweep
from rules.codec import decode_step
from rules.politics.ledger import Award
from rules.record import CampaignRecord
from tests.site.campaigns import Table, road_briefing


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def in_threads(*jobs):
    def run(job):
        try:
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_a_turn_closes_at_its_deadline_and_not_before(table):
    with later(hours=47):
        sweep()
        assert table.turn.number == 1
    with later(hours=49):
        sweep()
        sweep()
        assert table.turn.number == 2
        assert table.turn.deadline == table.turn.opened + timedelta(days=2)


def test_a_pause_keeps_the_time_that_was_left(table):
    deadline = table.turn.deadline
    with locked(table.campaign.slug) as sitting:
        clock.pause(sitting)
    for person in table.people.values():
        person.ready()
    table.france.ready(False)
    with later(days=10):
        sweep()
        with locked(table.campaign.slug) as sitting:
            clock.resume(sitting)
        assert table.turn.number == 1
        assert abs(table.turn.deadline - deadline - timedelta(days=10)) < timedelta(minutes=1)


@pytest.mark.django_db(transaction=True)
def test_racing_workers_close_a_turn_once():
    table = Table(humans=["france"])
    table.france.ready()
    turn = table.turn.pk
    assert sorted(in_threads(*[lambda: close_if_due(turn)] * 4)) == [False, False, False, True]
    assert Step.objects.filter(kind="turn").count() == 1


@pytest.mark.django_db(transaction=True)
def test_an_order_that_races_the_closing_is_either_run_or_refused():
    table = Table()
    order = '{"order": "muster", "legion": "guard"}'
    for _ in range(8):
        turn = table.turn.pk
        with locked(table.campaign.slug) as sitting:
            clock.close_now(sitting)
        answer, _ = in_threads(
            lambda turn=turn: table.france.post("play:give", turn=turn, order=order),
            lambda turn=turn: close_if_due(turn),
        )
        ran = "france" in decode_step(Step.objects.latest("number").input).orders
        assert (answer.status_code, ran) in [(302, True), (409, False)]


def test_bots_think_again_if_a_step_comes_between(db, monkeypatch):
    table = Table(humans=["france"])
    think, glory_seen = closing.think, []

    def interrupted(sitting):
        glory_seen.append(sitting.world.states["russia"].glory)
        if len(glory_seen) == 1:
            with locked(table.campaign.slug) as meanwhile:
                take_step(meanwhile, Award("russia", 7, "Valour"))
        return think(sitting)

    monkeypatch.setattr(closing, "think", interrupted)
    table.close()
    assert glory_seen == [0, 7]
    assert (table.turn.number, table.world.states["russia"].glory) == (2, 7)


def test_a_step_between_turns_keeps_orders_and_clears_ready_for_those_it_affects(table):
    table.france.march("guard", "ulm")
    table.france.ready()
    table.russia.ready()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Award("france", 5, "Valour"))
    assert "✓ Ready" not in table.france.read("play:game")
    assert "Guard marches to Ulm" in table.france.read("play:game")
    assert "✓ Ready" in table.russia.read("play:game")


def test_with_no_umpire_a_caretaker_plays_after_two_missed_turns(db):
    table = Table(founder_plays="russia")
    for _ in range(2):
        table.close()
        assert table.world.at("baden").id == "guard"
    table.russia.ready()
    sweep()
    assert table.turn.number == 4
    assert table.seat("france").bot == "caretaker"
    assert decode_step(table.turn.head.input).orders["france"][0].legion == "guard"
    table.france.ready()
    table.close()
    assert (table.seat("france").missed, table.seat("france").bot) == (0, "")


def test_the_journal_replays_as_a_record(db):
    briefing = road_briefing(settings={"luck": True, "last_turn": 4, "overtime": 1})
    table = Table(briefing, humans=[])
    while not table.world.outcome:
        table.close()
    steps = [decode_step(step.input) for step in table.sitting.live_steps[1:]]
    assert CampaignRecord(briefing, table.campaign.seed, steps).last_world() == table.world
    assert table.sitting.campaign.is_over
    assert table.turn.due is None


def test_an_open_page_learns_of_the_new_turn(table):
    visit = table.france.get("play:game").context["visit"]
    asking = {"pulse": visit.pulse, "ear": visit.ear, "head": visit.steps_heard, "turn": 1}
    headers = {"HX-Request": "true", "HX-Current-URL": table.url("play:game")}
    assert table.france.get("play:pulse", headers=headers, **asking).status_code == 204
    table.russia.ready()
    assert "1 of 3 ready" in table.france.get("play:pulse", headers=headers, **asking).text
    table.close()
    answer = table.france.get("play:pulse", headers=headers, **asking)
    assert answer["HX-Redirect"] == table.url("play:report", 1)
