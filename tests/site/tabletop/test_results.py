"""Entering, confirming, disputing and ruling on results."""

import pytest
from msgspec.structs import replace

from campaign_site.rulings.models import Ruling
from tests.site.battles import FRENCH_WIN, Field, mails, text_of
from tests.site.campaigns import legion, road_briefing

pytestmark = pytest.mark.django_db
REASON = {"reason": "I was there.", "token": "t1"}


def strengths(field):
    return field.world.legions["guard"].men, field.world.legions["hussars"].men


def test_a_result_is_previewed_sent_and_counts_once_confirmed():
    field = Field(
        {
            "alliances": [["austria", "russia"]],
            "wars": [["france", "austria"], ["france", "russia"]],
        }
    )
    preview = text_of(field.france.post("tabletop:result", field.key, seal="x", **FRENCH_WIN))
    assert "France +3 −1 0 Austria +1 −3 0 Russia 0 −3 0" in preview
    assert "Hussars withdraws to Linz" in preview
    assert not field.campaign.fixtures.exists()

    seal = field.seal(field.france, "tabletop:result")
    assert [field.send(field.france, seal=seal).status_code for _ in "12"] == [302, 302]
    sent = mails()
    assert set(sent) == {field.austria.player.email, field.umpire.player.email}
    assert "confirm or dispute" in sent[field.austria.player.email].body
    assert field.needs(field.austria) == ["Confirm or dispute the result at Ulm"]
    assert field.needs(field.france) == field.needs(field.russia) == []
    assert field.confirm(field.france, "x").status_code == 422

    seal = field.seal(field.austria)
    assert field.confirm(field.austria, seal).url == field.confirm(field.austria, seal).url
    assert strengths(field) == (18_800, 5_600)
    assert [state.military for state in field.world.states.values()] == [3, 1, 0]
    assert mails()[field.france.player.email].subject.endswith("the result at Ulm counts")


@pytest.mark.parametrize(
    "typed", ["1200", "1,200", "1 200", "1\u202f200", "1.200", "1'200", " 1200 "]
)
def test_losses_are_read_as_people_type_them(typed):
    field = Field()
    field.send(field.umpire, {"winner": "draw", "lost-guard": typed}, **REASON)
    assert strengths(field) == (18_800, 9_000)


def test_bad_figures_are_named_and_the_rest_is_kept():
    field = Field()
    for typed, cause in [
        ("9,001", "only 9,000 men"),
        ("-5", "whole number"),
        ("1,2", "whole number"),
        ("²", "whole number"),
    ]:
        response = field.send(field.france, **{"lost-hussars": typed})
        assert (response.status_code, cause in response.text) == (422, True)
        assert 'value="1,200"' in response.text
    assert field.send(field.france, withdraw_to="kiev").status_code == 422
    assert not field.campaign.fixtures.exists()


def test_only_the_version_that_was_seen_is_confirmed():
    field = Field()
    field.send(field.france)
    seen = field.seal(field.austria)
    field.send(field.france, **{"lost-hussars": "8000"})
    assert "has changed" in field.confirm(field.austria, seen).text
    assert field.is_open


def test_the_other_side_cannot_replace_a_report_before_disputing_it():
    field = Field()
    seal = field.seal(field.austria, "tabletop:result")
    field.send(field.france)
    assert field.send(field.austria, seal=seal, winner="defender").status_code == 422
    field.dispute(field.austria)
    field.send(field.austria, winner="defender")
    field.confirm(field.france)
    assert field.world.legions["hussars"].canton == "ulm"
    assert not field.is_open


def test_the_umpire_amends_a_disputed_report_once():
    field = Field()
    field.send(field.france)
    field.dispute(field.austria, "<b>Only</b> 2,000")
    letter = mails()[field.france.player.email]
    assert "<b>Only</b>" in letter.body
    assert "&lt;b&gt;Only" in letter.alternatives[0].content
    assert "Rule on the disputed result at Ulm" in field.needs(field.umpire)
    assert "Disputed" in field.umpire.read("umpire:console")

    said = {"lost-hussars": "2000", "seal": field.seal(field.umpire, "tabletop:result")}
    assert field.send(field.umpire, token="t1", **said).status_code == 422
    for _ in "12":
        field.send(field.umpire, **said | REASON)
    assert strengths(field) == (18_800, 7_000)
    assert Ruling.objects.get().summary.startswith("The result is amended, and counts.")
    assert "I was there." in mails()[field.austria.player.email].body


def test_the_umpire_has_it_settled_as_a_clash():
    field = Field()
    for _ in "12":
        assert field.umpire.post("tabletop:settle", field.key, **REASON).status_code == 302
    assert Ruling.objects.get().step.kind == "settle"
    assert not field.is_open


def test_the_preview_stops_short_of_the_garrison_clash():
    cantons = [
        {"id": c.id, "neighbours": c.neighbours, "owner": c.owner} for c in road_briefing().cantons
    ]
    cantons[3]["stronghold"] = {"value": 2, "garrison": {"men": 5_000, "melee": 1}}
    field = Field({"cantons": cantons, "settings": {"deeds": 5, "luck": True}})
    preview = text_of(field.france.post("tabletop:result", field.key, seal="x", **FRENCH_WIN))
    assert "France +3 −1 0 Austria +1 −3 0 The winner then meets the garrison" in preview
    assert "takes" not in preview


def test_the_loser_withdraws_where_the_report_says():
    cantons = [
        {"id": c.id, "neighbours": c.neighbours, "owner": c.owner} for c in road_briefing().cantons
    ]
    field = Field({"cantons": [*cantons, {"id": "trent", "neighbours": ["ulm"]}]})
    field.send(field.france, withdraw_to="trent")
    field.confirm(field.austria)
    assert field.world.legions["hussars"].canton == "trent"


def test_a_report_is_cut_to_the_men_that_are_left_and_must_be_seen_again():
    field = Field()
    field.send(field.france)
    seen = field.seal(field.austria)
    field.rewrite(lambda world: world.place(replace(world.legions["hussars"], men=3_000)))
    assert field.confirm(field.austria, seen).status_code == 422
    field.confirm(field.austria)
    assert "hussars" not in field.world.legions


def test_against_a_bot_the_umpire_confirms():
    field = Field(humans=["france", "russia"])
    field.send(field.france)
    assert field.is_open
    assert "Confirm or dispute the result at Ulm" not in field.needs(field.russia)
    field.send(field.umpire, **REASON)
    assert Ruling.objects.get().summary.startswith("The result is upheld")


def test_the_umpire_can_answer_for_a_seat():
    field = Field()
    field.send(field.france)
    proxy = {"as": field.seat("austria").pk}
    field.umpire.post(
        "tabletop:confirm", field.key, query=proxy, seal=field.seal(field.umpire, **proxy)
    )
    assert strengths(field) == (18_800, 5_600)


def test_with_no_opponent_or_umpire_an_outsider_witnesses_the_public_facts():
    legions = [legion("guard", "france", "baden", 20_000), legion("hussars", None, "ulm", 9_000)]
    legions += [legion("cossacks", "russia", "kiev", 100)]
    field = Field({"legions": legions}, humans=["france", "russia"], founder_plays="france")
    assert "The neutrals" in field.france.read("tabletop:sheet", field.key)
    field.send(field.france)
    page = field.russia.read("tabletop:engagement", field.key)
    assert "1,200 men to their 3,400" in page
    assert "Guard" not in page
    assert "Hussars" not in page
    field.confirm(field.russia)
    assert not field.is_open


def test_with_nobody_else_playing_it_counts_at_once():
    field = Field(humans=["france"], founder_plays="france")
    field.send(field.france)
    assert not field.is_open


def test_an_undone_result_must_be_entered_again():
    field = Field()
    field.send(field.france)
    seal = field.seal(field.austria)
    field.confirm(field.austria, seal)
    field.undo()
    assert field.confirm(field.austria, seal).status_code == 422
    assert 'value="3,400"' in field.austria.read("tabletop:result", field.key)
    assert strengths(field) == (20_000, 9_000)


def test_undoing_the_collision_forgets_what_was_said_of_it():
    field = Field()
    field.send(field.france)
    field.undo()
    field.close()
    assert [each.id for each in field.world.engagements] == [field.key]
    assert "To be fought" in field.austria.read("tabletop:engagement", field.key)
