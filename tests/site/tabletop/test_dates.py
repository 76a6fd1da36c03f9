"""Bookings and disputes, and how long they hold a battle open."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from campaign_site.tabletop.company import CHANGES_AN_HOUR
from tests.site.battles import Field, mails

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC)) as traveller:
        yield traveller


def closings_until_settled(field):
    closings = 0
    while field.is_open and closings < 6:
        field.close()
        closings += 1
    return closings


def test_an_unconfirmed_result_holds_nothing():
    field = Field()
    field.send(field.france)
    assert "the dice settle it when turn 4 closes" in field.russia.read("tabletop:battles")
    assert closings_until_settled(field) == 3


def test_a_date_is_typed_and_mailed_in_each_players_time_zone():
    field = Field()
    for person, zone in ((field.france, "Europe/Paris"), (field.austria, "America/New_York")):
        person.player.time_zone = zone
        person.player.save()
    for _ in "12":
        field.france.post("tabletop:book", field.key, date="2027-03-09T19:30", venue="The club")
    assert field.campaign.fixtures.get().date == datetime(2027, 3, 9, 18, 30, tzinfo=UTC)
    assert field.austria.player.notice_set.filter(kind="table").count() == 1
    assert "Tue 9 Mar, 13:30 EST, The club" in mails()[field.austria.player.email].body
    assert "The club" not in field.russia.read("tabletop:engagement", field.key)
    # The past, the far future, and an hour that the clocks skip.
    for date in (
        "2027-02-01T10:00",
        "9999-12-31T23:59",
        "0001-01-01T00:00",
        "2027-03-28T02:30",
        "",
    ):
        assert field.france.post("tabletop:book", field.key, date=date).status_code == 422


def test_a_booking_holds_only_while_its_date_is_to_come(clock):
    field = Field()
    field.book(field.france, days=1)
    field.wait(4)
    assert field.is_open
    clock.shift(timedelta(days=1))
    assert closings_until_settled(field) == 1


@pytest.mark.parametrize(
    ("agrees", "held"), [("france", False), ("austria", True), ("umpire", True)]
)
def test_an_overdue_battle_is_rebooked_only_by_agreement(agrees, held):
    field = Field()
    field.book(field.france)
    field.wait(3)
    seen = field.book(field.france, days=20)
    assert "Agree the date proposed for the battle at Ulm" in field.needs(field.austria)
    getattr(field, agrees).post("tabletop:date", field.key, seen=seen, agree="")
    field.close()
    assert field.is_open == held


def test_the_other_side_can_cancel_the_date_it_saw():
    field = Field()
    first, second = field.book(field.france, 7), field.book(field.france, 50)
    assert field.austria.post("tabletop:date", field.key, seen=first).status_code == 422
    field.austria.post("tabletop:date", field.key, seen=second)
    assert closings_until_settled(field) == 3


def test_a_dispute_waits_for_the_umpire_even_if_the_result_is_entered_again():
    field = Field()
    field.send(field.france)
    field.dispute(field.austria)
    field.send(field.france)
    field.wait(6)
    assert field.is_open


@pytest.mark.parametrize("early", [0, 2])
def test_with_no_umpire_disputes_buy_one_closing_in_all(early):
    field = Field(founder_plays="russia")
    field.wait(2 - early)
    field.send(field.france)
    field.dispute(field.austria)
    assert "when turn 5 closes" in field.france.read("tabletop:engagement", field.key)
    field.wait(1 + early)
    field.send(field.france)
    field.dispute(field.austria)
    assert closings_until_settled(field) == 1


def test_endless_rebooking_is_refused():
    field = Field()
    for minute in range(CHANGES_AN_HOUR + 1):
        date = f"2027-03-09T{10 + minute // 60}:{minute % 60:02}"
        status = field.france.post("tabletop:book", field.key, date=date).status_code
        assert status == (302 if minute < CHANGES_AN_HOUR else 429)
