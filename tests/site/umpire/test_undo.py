"""Undoing steps, and amending a report that has counted."""

import re
from html import unescape

import pytest

from campaign_site.journal.models import Step
from campaign_site.journal.sitting import locked
from campaign_site.orders.sheets import read_sheets
from campaign_site.tabletop.models import Petition
from campaign_site.turns import hooks
from campaign_site.turns.between import take_step
from rules import apply
from rules.briefings.hexes import hex_briefing
from rules.codec import decode_step
from rules.dice import Dice
from rules.field.engagements import Report
from rules.politics.ledger import Scored
from rules.world.pieces import BOARDS
from tests.site.campaigns import Table, road_briefing
from tests.site.queries import counted
from tests.site.umpiring import log_of, mail_to, opened, refusal, rule, send


def check_journal(table):
    """The live steps are the head's line of parents, replay to its world and sum to its boards."""
    sitting = table.sitting
    first, *steps = live = list(sitting.live_steps)
    assert [step.parent for step in steps] == live[:-1] and live[-1] == sitting.turn.head
    world = opening = sitting.world_after(first)
    for step in steps:
        world, _ = apply(world, decode_step(step.input), Dice(sitting.campaign.seed, world.turn))
    assert world == sitting.world
    ledger = [e for step in steps for _, e in step.dispatches if isinstance(e, Scored)]
    for key, state in world.states.items():
        for board in BOARDS:
            entries = sum(e.points for e in ledger if (e.state, e.board) == (key, board))
            assert state.points(board) == opening.states[key].points(board) + entries
    for number in range(1, sitting.turn.number + 1):
        table.france.read("play:report", number)


def sheet(table, command):
    return read_sheets(table.sitting)[table.seat(command).pk]


def test_undoing_a_closing_restores_the_turn_and_says_what_became_of_orders(db):
    table = Table(road_briefing(settings={"luck": True}))
    before, first = table.world, table.turn
    table.france.march("guard", "ulm")
    table.france.ready()
    table.close()
    fought, second = table.world, table.turn
    table.russia.march("cossacks", "lviv")

    rule(table.umpire, "undo", reason="Closed by mistake")
    assert table.world == before and Step.objects.count() == 3
    assert table.turn.pk not in (first.pk, second.pk) and table.turn.due > second.deadline
    assert sheet(table, "france").bodies and not sheet(table, "france").ready
    assert not sheet(table, "russia").bodies and table.seat("russia").missed == 0
    assert "Enemy killed" not in table.france.read("play:boards")
    report = table.russia.read("play:report", 1)
    assert "attacked" not in report and "took the campaign back" in report
    for turn in (first, second):
        assert table.france.post("play:clear", slot=1, turn=turn.pk).status_code == 409

    _, correction = mail_to(table.russia)
    assert "correction" in correction and "Undone: the closing of turn 1" in correction
    for text in (correction, log_of(table.russia)):
        assert re.search("orders for turn 2 are set aside.*Cossacks", text)
    assert "turn 1 are kept" in log_of(table.france) and "Cossacks" not in log_of(table.france)

    table.close()
    assert table.world == fought
    check_journal(table)


def test_several_steps_go_at_once_and_an_undo_can_be_gone_behind(table):
    opening = table.world
    table.france.order("declare_war", target="russia")
    table.close()
    table.france.order("offer_peace", target="austria")
    table.close()
    answer = '{"reply": "accept", "proposal": "peace", "from": "france"}'
    table.austria.post("play:reply", reply=answer)
    third = table.world
    rule(table.umpire, "award", state="russia", glory=5)
    table.close()
    rule(table.umpire, "undo", first=3)
    assert table.world == third and sheet(table, "austria").replies
    assert "Undone</span>" in log_of(table.russia)
    assert not any("is awarded" in letter for letter in mail_to(table.russia))
    check_journal(table)
    rule(table.umpire, "undo", first=1)
    assert table.world == opening and "declare_war" in sheet(table, "france").bodies[1]
    check_journal(table)
    assert table.umpire.get("umpire:undo").status_code == 422


def test_an_order_that_rested_on_what_is_undone_is_kept_and_flagged(table):
    rule(table.umpire, "legion", {"legion": "cossacks"}, canton="krakow")
    table.russia.march("cossacks", "brno")
    assert "would fail" not in table.russia.read("play:game")
    rule(table.umpire, "undo")
    assert "would fail" in table.russia.read("play:game")
    log = log_of(table.france)
    assert "Undone: an amendment to a corps" in log and "Cossacks" not in log


def test_an_undo_spares_other_mail_keeps_a_pause_and_runs_the_hooks(table):
    table.close()
    rule(table.umpire, "announce", reason="Snow falls")
    rule(table.umpire, "pause")
    turns = []
    hooks.UNDOERS.append(lambda sitting: turns.append((sitting.world.turn, sitting.turn.number)))
    try:
        rule(table.umpire, "undo")
    finally:
        hooks.UNDOERS.pop()
    assert turns == [(1, 1)] and table.turn.paused and table.turn.due is None
    assert any("Snow falls" in letter for letter in mail_to(table.france))


def test_an_undo_is_stale_after_another_step_and_refused_after_the_end(table):
    rule(table.umpire, "award", state="russia", glory=5)
    data = opened(table.umpire, "undo")
    rule(table.umpire, "drop", {"seat": table.seat("russia").pk})
    assert send(table.umpire, "undo", data).status_code == 409
    data = opened(table.umpire, "undo")
    table.austria.post("play:resign")
    assert "is over" in send(table.umpire, "undo", data).text
    assert not Step.objects.filter(live=False).exists()


@pytest.fixture
def reported(db):
    """France has beaten Austria at Ulm, in step 2."""
    table = Table(road_briefing(settings={"battles": "tabletop"}))
    table.france.march("guard", "ulm")
    table.close()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Report("ulm", "attacker", {"guard": 1_000, "hussars": 4_000}))
    return table


def amend(table, **typed):
    """What the umpire is told beforehand, having then confirmed it twice."""
    data, head = opened(table.umpire, "report", report=2) | typed, table.turn.head
    told = send(table.umpire, "report", data, report=2)
    assert told.status_code == 200 and table.turn.head == head
    data["shown"] = told.context["form"].shown
    for _ in range(2):
        assert send(table.umpire, "report", data, report=2).status_code == 302
    check_journal(table)
    return unescape(told.text)


def test_an_amended_report_corrects_boards_and_ground_and_keeps_later_steps(reported):
    table = reported
    rule(table.umpire, "award", state="russia", glory=5)
    table.russia.march("cossacks", "lviv")
    table.close()
    table.russia.march("cossacks", "krakow")
    assert "battle at Ulm" in table.umpire.read("umpire:reports")
    told = amend(table, winner="defender", lost_0=6_000, lost_1=2_000)
    assert "France: Military 4 becomes 2." in told and "Ulm belongs to Austria." in told
    assert "Every later step is kept" in told
    world = table.world
    assert (world.turn, world.owners["ulm"], world.at("ulm").id) == (3, "austria", "hussars")
    assert [state.military for state in world.states.values()] == [2, 6, 0]
    assert (world.states["russia"].glory, world.at("lviv").id) == (5, "cossacks")
    assert "krakow" in sheet(table, "russia").bodies[1]
    assert "losing 6,000" in table.russia.read("play:report", 2)
    assert "losing 1,000" not in table.russia.read("play:report", 2)
    assert "A report is amended" in log_of(table.russia)
    assert "Undone</span>" not in log_of(table.russia)


def test_the_umpire_is_told_first_of_steps_that_cannot_be_kept(reported):
    table = reported
    table.france.march("guard", "linz")
    table.close()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Report("linz", "draw", {"guard": 1_000}))
    told = amend(table, lost_1=9_000)
    assert "The report of the battle at Linz in turn 3 cannot be kept" in told
    assert "Undone with it: the report of the battle at Linz" in log_of(table.russia)
    assert table.world.at("linz").id == "guard"


def test_the_umpire_is_told_first_of_orders_that_would_now_fail(reported):
    reported.austria.march("hussars", "vienna")
    reported.close()
    assert re.search("Turn 2, now: .*Hussars.* fails", amend(reported, lost_1=9_000))


def test_only_the_report_that_was_shown_is_confirmed(reported):
    umpire, query = reported.umpire, {"report": 2}
    assert "as it stands" in refusal(umpire, "report", query)
    assert "9000" in refusal(umpire, "report", query, lost_1=9_001)
    data = opened(umpire, "report", **query) | {"winner": "draw"}
    data["shown"] = send(umpire, "report", data, **query).context["form"].shown
    assert send(umpire, "report", data | {"lost_0": 0}, **query).status_code == 200
    assert reported.turn.head.number == 2


def appeal(table, deed):
    """France appeals after the battle of the latest step."""
    step = table.turn.head
    battle = step.dispatches[0][1].battle
    table.france.post("tabletop:fought", step.turn, battle, state="france", glory=3, deed=deed)
    return Petition.objects.latest("pk")


def test_an_appeal_follows_its_battle_or_goes_with_it(reported):
    table = reported
    kept = appeal(table, "Stormed the bridge")
    table.france.march("guard", "linz")
    table.close()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Report("linz", "draw", {"guard": 1_000}))
    lost = appeal(table, "Held the ford")
    assert "its battle would not have been fought" in amend(table, lost_1=9_000)
    [standing] = Petition.objects.all()
    assert standing == kept != lost
    assert "Stormed the bridge" in table.austria.read(
        "tabletop:fought", standing.fought, kept.appeal.battle
    )


def queries_to_undo(states, turns):
    table = Table(hex_briefing(states, "undo"))
    for _ in range(turns):
        for command, person in table.people.items():
            legion = table.world.legions_of(table.seat(command).command)[0]
            person.order("muster", legion=legion.id)
        table.close()
    assert {(each.kept, each.missed) for each in table.campaign.tenures.all()} == {(turns, 0)}
    data = opened(table.umpire, "undo") | {"first": 1}
    with counted() as statements:
        assert send(table.umpire, "undo", data).status_code == 302
    assert {(each.kept, each.missed) for each in table.campaign.tenures.all()} == {(0, 0)}
    return len(statements)


def test_an_undo_makes_no_query_for_each_seat_and_one_for_each_turns_sheets(db):
    least = queries_to_undo(states=2, turns=1)
    assert queries_to_undo(states=5, turns=1) == least
    assert queries_to_undo(states=2, turns=3) == least + 2
