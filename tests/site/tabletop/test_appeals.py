import pytest

from campaign_site.journal.sitting import locked
from campaign_site.journal.visits import Visit
from campaign_site.rulings.models import Ruling
from campaign_site.tabletop.hearings import open_hearings
from campaign_site.umpire.undoing import amending, graft
from rules.field.engagements import Report
from tests.site.battles import Field, mails
from tests.site.campaigns import legion

pytestmark = pytest.mark.django_db

THREE_STATES = {
    "alliances": [["austria", "russia"]],
    "wars": [["france", "austria"], ["france", "russia"]],
    "legions": [
        legion("guard", "france", "baden", 20_000),
        legion("hussars", "austria", "ulm", 9_000),
        legion("cossacks", "russia", "linz", 12_000),
    ],
}


def fought(briefing=None, **options):
    field = Field(briefing, **options)
    field.send(field.france, winner="draw")
    field.confirm(field.austria)
    return field


def appeal(field, person, glory=3, deed="The charge", state="france", turn=2):
    return person.post("tabletop:fought", turn, field.key, state=state, glory=glory, deed=deed)


def vote(field, person, said):
    return person.post("tabletop:vote", field.campaign.petitions.last().pk, vote=said)


def glory(field):
    return field.world.states["france"].glory


def test_the_umpire_sees_the_vote_and_rules():
    field = fought()
    for _ in "12":
        appeal(field, field.france, glory=8)
    assert "The charge" in mails()[field.austria.player.email].body
    assert field.needs(field.austria) == ["Vote on the appeal for Glory at Ulm"]
    assert vote(field, field.france, "for").status_code == 422
    vote(field, field.austria, "against")
    assert "Austria voted against" in field.russia.read("tabletop:fought", 2, field.key)
    assert "Rule on the appeal for Glory at Ulm" in field.needs(field.umpire)
    assert "Appeal at Ulm" in field.umpire.read("umpire:console")

    pk = field.campaign.petitions.get().pk
    assert field.umpire.post("tabletop:rule", pk, glory=7, token="t").status_code == 422
    for token in "ttu":
        field.umpire.post("tabletop:rule", pk, glory=7, reason="Well done.", token=token)
    assert glory(field) == 7
    assert Ruling.objects.get().summary.endswith("Granted: 7 Glory, where 8 was asked.")
    assert "Appeal after Ulm: “The charge”" in field.russia.read("play:boards")


def test_with_no_umpire_the_vote_decides_up_to_the_limit_of_a_turn():
    field = fought(founder_plays="russia")
    assert appeal(field, field.france, glory=6).status_code == 422
    totals = []
    for deed in ("First", "Second"):
        appeal(field, field.france, deed=deed)
        assert [vote(field, field.austria, "for").status_code for _ in "12"] == [302, 302]
        totals.append(glory(field))
    field.close()
    appeal(field, field.france, deed="Third")
    vote(field, field.austria, "for")
    assert [*totals, glory(field)] == [3, 5, 8]
    assert "3 appeals" in appeal(field, field.france, deed="Fourth").text


def test_one_vote_against_ends_it():
    field = fought(THREE_STATES, founder_plays="france")
    appeal(field, field.france)
    vote(field, field.russia, "against")
    assert "not unanimous" in mails()[field.france.player.email].body
    assert vote(field, field.austria, "for").status_code == 422
    assert glory(field) == 0


def test_the_silent_have_a_whole_turn_to_vote():
    field = fought(THREE_STATES, founder_plays="france")
    appeal(field, field.france)
    vote(field, field.austria, "for")
    field.close()
    assert vote(field, field.france, "count").status_code == 422
    field.close()
    assert field.needs(field.france) == ["Count the votes on the appeal for Glory at Ulm"]
    vote(field, field.france, "count")
    assert glory(field) == 3


@pytest.mark.parametrize(
    ("humans", "said"), [(None, "Make the appeal"), (["france"], "an opponent who")]
)
def test_a_clash_can_be_appealed_if_an_opponent_could_vote(humans, said):
    field = Field({"settings": {"battles": "clash"}}, humans=humans, founder_plays="france")
    url = field.france.get("tabletop:battles").context["past"][0].url
    assert said in field.france.client.get(url).text
    field.france.client.post(url, {"state": "austria", "glory": 1, "deed": "A brave stand"})
    assert field.campaign.petitions.count() == (0 if humans else 1)


def test_undo_reopens_an_appeal_and_then_withdraws_it():
    field = fought()
    appeal(field, field.france)
    pk = field.campaign.petitions.get().pk
    field.umpire.post("tabletop:rule", pk, glory=3, reason="Yes.", token="t")
    field.undo()
    assert glory(field) == 0
    assert "Rule on the appeal for Glory at Ulm" in field.needs(field.umpire)
    field.undo(2)
    assert not field.campaign.petitions.exists()


def test_an_appeal_outlives_an_amendment_of_its_battle():
    field = fought()
    appeal(field, field.france)
    field.umpire.post(
        "tabletop:rule", field.campaign.petitions.get().pk, glory=3, reason="Yes.", token="t"
    )
    with locked(field.campaign.slug) as sitting:
        graft(amending(sitting, sitting.live_steps.get(kind="report"), Report("ulm", "defender")))
    assert "Granted: 3 Glory" in field.russia.read("tabletop:fought", 2, field.key)
    assert glory(field) == 3


def test_a_campaign_of_closings_alone_costs_no_query(django_assert_num_queries):
    field = Field({"settings": {"battles": "clash"}})
    visit = Visit(field.sitting, field.france.player)
    with django_assert_num_queries(0):
        assert open_hearings(visit) == []
