import pytest
from django.core import mail

from campaign_site.campaigns.models import new_secret
from campaign_site.encounters.models import SealedDeployment
from campaign_site.journal.sitting import locked
from campaign_site.notices.tasks import deliver
from campaign_site.turns.between import take_step
from rules.amendments import AmendLegion
from rules.field.engagements import Settle
from tests.site.campaigns import legion
from tests.site.encounters.scenes import PASSIVE, THRUST, collision, text_of

pytestmark = pytest.mark.django_db
ASKED = "Deploy for the battle at Ulm"


def letters_to(person):
    deliver()
    return {m.subject: m.body for m in mail.outbox if m.to == [person.player.email]}


def test_a_collision_asks_both_principals_and_nobody_else():
    table = collision()
    for person in (table.france, table.austria):
        assert ASKED in person.read("play:needs")
        assert table.url(*table.battle) in letters_to(person)[f"Test campaign: {ASKED}"]
        assert "Each breakthrough kills 900 men" in person.read(*table.battle)
    assert ASKED not in table.russia.read("play:needs")
    assert f"Test campaign: {ASKED}" not in letters_to(table.russia)
    assert "Guard" not in table.russia.read(*table.battle)
    assert table.russia.post(*table.battle, **THRUST).status_code == 422


def test_it_is_fought_the_moment_both_are_in_with_the_last_word_of_the_first():
    table = collision()
    table.france.post(*table.battle, **PASSIVE)
    table.france.post(*table.battle, **THRUST)
    assert table.world.engagements
    assert ASKED not in table.france.read("play:needs")
    assert table.austria.post(*table.battle, **PASSIVE).url == table.url(*table.battle)
    assert (table.turn.number, table.world.legions["hussars"].men) == (2, 6_300)
    for page in (table.battle, ("play:report", 2)):
        assert "Guard won by 3 breakthroughs to 0." in table.austria.read(*page)
        assert "breakthrough" not in table.russia.read(*page)
    news = letters_to(table.france)["Test campaign: the battle at Ulm has been fought"]
    assert "France attacked Austria at Ulm and won" in news
    assert table.france.post(*table.battle, **PASSIVE).status_code == 409
    assert not SealedDeployment.objects.exists()


def test_a_bot_keeps_nobody_waiting():
    table = collision(humans=["france"])
    table.france.post(*table.battle, **THRUST)
    assert "A bot deployed for Hussars." in table.france.read(*table.battle)


def test_the_closing_keeps_the_deployment_that_is_in():
    table = collision()
    table.austria.post(*table.battle, **PASSIVE)
    table.close()
    assert "A bot deployed for Guard." in table.austria.read(*table.battle)
    assert not SealedDeployment.objects.exists()


def test_the_coach_and_a_refused_deployment_save_nothing():
    table = collision()
    assert "The coach suggests" in table.france.post(*table.battle, coach="ask").text
    refused = table.france.post(*table.battle, **THRUST | {"front1_strength": 9})
    assert (refused.status_code, "strength is at most 3, not 9" in refused.text) == (422, True)
    assert table.france.post(*table.battle, turn="soon", **THRUST).status_code == 422
    assert not SealedDeployment.objects.exists()


def test_only_the_command_that_owns_the_legion_deploys():
    states = [{"id": "france", "commands": ["Main", "Flank"]}, {"id": "austria"}, {"id": "russia"}]
    legions = [
        legion("guard", "france", "baden", 20_000),
        legion("hussars", "austria", "ulm", 9_000),
    ]
    table = collision(states=states, legions=legions)
    flank = table.people["france/2"]
    assert ASKED not in flank.read("play:needs")
    assert flank.post(*table.battle, **THRUST).status_code == 422


def test_the_umpire_deploys_for_a_member_with_no_account():
    table = collision(humans=["france"])
    seat = table.seat("austria")
    seat.member, seat.bot = "Mack", ""
    seat.save()
    table.france.post(*table.battle, **THRUST)
    assert f"{ASKED}, for Mack (Austria)" in table.umpire.read("play:needs")
    table.umpire.post(*table.battle, query={"as": seat.pk}, **PASSIVE)
    assert table.world.legions["hussars"].men == 6_300


def test_an_amendment_that_makes_a_deployment_illegal_asks_for_another():
    table = collision()
    table.france.post(*table.battle, **THRUST | {"front1_strength": 3})
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, AmendLegion("guard", melee=0))
    table.austria.post(*table.battle, **PASSIVE)
    assert table.world.engagements
    assert ASKED in table.france.read("play:needs")


def test_after_an_undo_both_deploy_afresh_since_each_has_seen_the_other():
    table = collision()
    table.france.post(*table.battle, **THRUST)
    table.austria.post(*table.battle, **PASSIVE)
    head = table.turn.head.number
    table.umpire.post("umpire:undo", first=head, head=head, reason="A slip", token=new_secret())
    assert table.world.engagements
    for person in (table.france, table.austria):
        assert "Deploy in secret" in text_of(person.read(*table.battle))


def test_a_battle_settled_otherwise_leads_to_the_report_and_one_unheard_of_is_not_there():
    table = collision()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Settle("ulm"))
    assert table.france.get(*table.battle).url == table.url("play:report", 2)
    assert table.france.get("encounters:battle", 10**20, "none").status_code == 404
