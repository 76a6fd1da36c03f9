from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.utils import timezone
from msgspec.structs import replace

from campaign_site.encounters.models import SealedChoice
from campaign_site.encounters.stories import stories
from campaign_site.notices.tasks import deliver
from campaign_site.rulings.models import Ruling
from tests.site.campaigns import Table
from tests.site.encounters.scenes import (
    CONVENT,
    THRUST,
    before_the_twist,
    contested,
    rule,
    standoff_of,
    text_of,
)

pytestmark = pytest.mark.django_db


def test_an_announced_twist_is_logged_mailed_and_shown_to_all_once():
    table = before_the_twist()
    for _ in range(2):
        assert rule(table, "encounters:announce", **CONVENT, token="once").status_code == 302
    assert Ruling.objects.get().summary.startswith("A twist at Linz: The convent.")
    for person in table.people.values():
        assert "50 Glory at Linz" in text_of(person.read("encounters:list"))
        assert 'class="prize' in person.read("play:game")
        assert "The convent" in person.read("play:canton", id="linz")
    assert "4,000 men, level 1, as announced" in table.austria.read("encounters:list")
    deliver()
    assert sum("A twist at Linz" in m.body for m in mail.outbox) == 3


@pytest.mark.parametrize(
    "wrong", [{"canton": "ulm"}, {"last_turn": 0}, {"men": 0}, {"prize": "many"}, {"title": ""}]
)
def test_a_faulty_announcement_keeps_what_was_typed(wrong):
    table = before_the_twist()
    response = rule(table, "encounters:announce", **CONVENT | wrong)
    assert (response.status_code, table.world.twists) == (422, {})
    assert "Deserters besiege it." in response.text


def test_only_an_umpire_with_no_seat_rules_on_twists():
    table = Table(founder_plays="france")
    for person in (table.france, table.russia):
        assert person.get("encounters:announce").status_code == 403
        assert person.post("encounters:announce", **CONVENT).status_code == 403


@pytest.mark.parametrize("story", stories())
def test_a_ready_story_can_be_announced_as_it_is_with_a_legion_to_fit(story):
    table = before_the_twist()
    form = table.umpire.get("encounters:announce", story=story, canton="linz").context["form"]
    assert rule(table, "encounters:announce", **form.initial).status_code == 302
    neutrals = table.world.at("linz")
    assert neutrals.men < 15_000
    assert 0 < sum(neutrals.values) <= 8


def test_a_lone_contender_fights_the_neutrals_in_zones_without_waiting():
    table = before_the_twist(battles="zones")
    rule(table, "encounters:announce", **CONVENT)
    table.france.march("guard", "linz")
    assert "contends for the prize at Linz" in table.france.read("play:game")
    table.close()
    battle = "encounters:battle", 2, table.world.engagements[0].id
    assert "France attacks the neutrals" in table.russia.read("encounters:list")
    assert "France attacks the neutrals" in table.umpire.read("umpire:console")
    for person in (table.france, table.umpire):
        assert "The neutrals, defender A bot deploys" in text_of(person.read(*battle))
    table.france.post(*battle, **THRUST)
    assert "A bot deployed for Deserters." in table.france.read(*battle)


def test_the_umpire_sees_each_seats_choices_and_may_choose_for_it():
    table = contested(humans=["france"])
    table.umpire.post(*table.standoff, query={"as": table.seat("russia").pk}, round=1, move="gain")
    assert "Russia: round 1, gain a force." in text_of(table.umpire.read(*table.standoff))
    table.france.post(*table.standoff, round=1, move="gain")
    assert "Russia chose to gain a force." in table.france.read(*table.standoff)


def test_a_round_is_played_once_all_have_chosen():
    table = contested()
    assert "Choose for round 1 of the standoff at Linz" in table.france.read("play:needs")
    table.france.post(*table.standoff, round=1, move="attack 1", target="russia")
    table.france.post(*table.standoff, round=1, move="gain")
    assert standoff_of(table).played == 0
    table.russia.post(*table.standoff, round=1, move="gain")
    assert standoff_of(table).played == 1
    assert "France chose to gain a force." in table.austria.read(*table.standoff)
    assert table.russia.post(*table.standoff, round=1, move="gain").status_code == 409
    assert table.russia.post(*table.standoff, round=2, move="gain").status_code == 422
    assert table.austria.post(*table.standoff, round=2, move="gain").status_code == 422
    assert not SealedChoice.objects.exists()


def test_queued_choices_are_played_and_one_that_has_become_illegal_is_asked_again():
    table = contested()
    table.france.post(*table.standoff, round=1, move="gain")
    for number, choice in ((2, "attack 1 ~neutrals"), (3, "guess 4"), (4, "gain")):
        table.france.post(*table.standoff, round=number, queued=choice)
    table.france.post(*table.standoff, round=4, withdraw="1")
    page = text_of(table.france.read(*table.standoff))
    assert "Round 2: attack Neutrals with 1 Remove Round 3: guess an attack of 4 Remove In" in page
    table.russia.post(*table.standoff, round=1, move="gain")
    table.russia.post(*table.standoff, round=2, move="attack 1", target="~neutrals")
    assert standoff_of(table).played == 2
    assert "You had queued “guess an attack of 4”, but" in table.france.read(*table.standoff)
    assert "round 3" in table.france.read("play:needs")


def test_mail_for_a_round_waits_and_is_not_sent_to_those_who_have_chosen_meanwhile():
    table = contested()
    deliver()
    assert sum("Choose for round 1" in m.subject for m in mail.outbox) == 2
    for person in (table.france, table.russia):
        person.post(*table.standoff, round=1, move="gain")
    deliver()
    table.france.post(*table.standoff, round=2, move="attack 1", target="russia")
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        deliver()
    asked = [m.to for m in mail.outbox if "Choose for round 2" in m.subject]
    assert asked == [[table.russia.player.email]]


def test_bots_keep_nobody_waiting_and_the_third_closing_ends_it():
    table = contested(humans=["france"])
    table.france.post(*table.standoff, round=1, move="gain")
    assert standoff_of(table).played == 1
    for _ in range(3):
        table.close()
    assert standoff_of(table) is None
    assert "It is over" in table.france.read(*table.standoff)


def test_a_closing_plays_the_choice_that_is_in():
    table = contested()
    table.france.post(*table.standoff, round=1, move="attack 1", target="russia")
    table.close()
    assert "France chose to attack Russia with 1." in table.russia.read(*table.standoff)


def test_the_umpire_sends_the_contenders_to_the_table_and_reports():
    table = contested(battles="tabletop")
    assert "Send them to the table" in table.umpire.read("umpire:console")
    assert "Their standoff stops" in table.umpire.read("encounters:table", table.twist)
    rule(table, "encounters:table", table.twist)
    assert "Sent to the table" in table.france.read(*table.standoff)
    assert "Choose for round" not in table.france.read("play:needs")
    assert table.france.post(*table.standoff, round=1, move="gain").status_code == 422
    assert "Report the fight for the twist at Linz" in table.umpire.read("play:needs")
    losses = {"lost_guard": 2_000, "lost_cossacks": 1_000, f"lost_{table.twist}": 4_000}
    too_many = losses | {"lost_guard": 20_001}
    assert rule(table, "encounters:report", table.twist, **too_many).status_code == 422
    rule(table, "encounters:report", table.twist, winners="russia", **losses)
    russia = table.world.states["russia"]
    assert (russia.glory, russia.military, russia.political) == (50, 6, 99)
    assert "Russia won the prize at Linz: 50 Glory." in table.france.read(*table.standoff)


@pytest.mark.parametrize(
    ("points", "advice"),
    [
        ({"military": 40, "glory": 35}, "40 Glory at Lviv would put Austria ahead on Glory if it"),
        ({"military": 40, "glory": 35}, "and reopen the campaign."),
        ({"military": 40, "political": 300}, "though France would still hold the other two"),
        ({"military": 40, "glory": 5}, None),
    ],
)
def test_the_console_says_when_a_twist_would_reopen_a_one_sided_campaign(points, advice):
    table = before_the_twist(last_turn=3)
    table.rewrite(lambda w: w.states.update(france=replace(w.states["france"], **points)))
    console = text_of(table.umpire.read("umpire:console"))
    assert ("become one-sided" in console) == bool(advice)
    assert (advice or "Announce a twist") in console
